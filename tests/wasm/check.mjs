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
  const [{ solve }, host] = engine(1000);
  assert.equal(solve(6, 5), -1);
  assert.equal(host.questions, 1001);
  host.questions = 0;
  assert.equal(solve(2, 1), 0.25);
});

test("a time limit goes by the host's clock", () => {
  const [{ use_the_hosts_clock, steps_within }, host] = engine(5000);
  assert.ok(use_the_hosts_clock());
  assert.ok(steps_within(1000) > 0);
  assert.ok(host.questions >= 1000 && host.questions < 1100, `${host.questions} ms`);
  assert.equal(steps_within(1e6), 0, "without the limit it goes on until it is cancelled");
});

test("without a clock, a time limit goes by the work done", () => {
  const [{ steps_within }, host] = engine(5000);
  assert.ok(steps_within(50) > 0);
  assert.ok(host.questions >= 1000 && host.questions < 1100, `${host.questions} times 50 µs`);
});
