// node tests/wasm/check.mjs FILE.wasm, where the file is the package in this folder.
// The engine asks whether a job is unwanted at even steps of work, so the questions count the work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));

/** An engine that is cancelled after `patience` questions, with a clock that gains 1 ms at each. */
function engine(patience) {
  const host = {
    questions: 0,
    is_unwanted: () => ++host.questions > patience,
    milliseconds: () => host.questions,
  };
  return [new WebAssembly.Instance(module, { host }).exports, host];
}

test("an endless search is cancelled, and the engine goes on", () => {
  const [{ solve }, host] = engine(400);
  assert.equal(solve(5, 5, 0), -1);
  assert.equal(host.questions, 401);
  host.questions = 0;
  assert.equal(solve(2, 1, 0), 0.25);
});

test("a time limit goes by the host's clock", () => {
  const [{ use_the_hosts_clock, solve }, host] = engine(400);
  assert.ok(use_the_hosts_clock());
  assert.ok(solve(5, 5, 200) > 0);
  assert.ok(host.questions >= 200 && host.questions < 260, `${host.questions} ms`);
});

test("without a clock, a time limit goes by the work done", () => {
  const [{ solve }, host] = engine(400);
  assert.ok(solve(5, 5, 10) > 0);
  assert.ok(host.questions >= 200 && host.questions < 260, `${host.questions} times 50 µs`);
});
