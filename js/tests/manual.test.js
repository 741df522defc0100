import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PROJECT } from "./support.js";

for (const page of ["docs/javascript.md", "docs/guide.md"]) {
  test(`the examples in ${page} give the values in their comments`, () => {
    const blocks = [...readFileSync(join(PROJECT, page), "utf8").matchAll(/```js\n(.*?)```/gs)];
    assert.ok(blocks.length > 0);
    for (const [, code] of blocks) {
      const checked = code.replace(/^(.*); \/\/ (["[\d].*)$/gm, "assert.deepEqual($1, $2);");
      const program = `import assert from "node:assert/strict";\n${checked}`;
      execFileSync(process.execPath, ["--input-type=module", "--eval", program], {
        cwd: PROJECT,
        input: "umi\nnewgame 1 6 2 classic 1\nposition 1.1...\ngo movetime 1000\nquit\n",
      });
    }
  });
}
