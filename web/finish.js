// Usage: node finish.js SITE. Points the page's imports at its copy of the package, and tells the service worker what to keep.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";

process.chdir(process.argv[2]);
const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));
const files = readdirSync(".", { recursive: true })
  .filter((file) => statSync(file).isFile())
  .map((file) => file.replaceAll("\\", "/"))
  .sort();

for (const file of files.filter((file) => /^[^/]+\.js$/.test(file))) {
  rewrite(file, (script) => script.replace(/"demine(?:\/(\w+))?"/g, (_, part = "index") => `"./demine/${part}.js"`));
}
const version = files
  .reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"))
  .digest("hex")
  .slice(0, 16);
rewrite("offline.js", (script) => `const VERSION = "${version}";\nconst FILES = ${JSON.stringify(files)};\n${script}`);
