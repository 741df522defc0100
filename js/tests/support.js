import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DemineError } from "demine";

export const PROJECT = process.env.DEMINE_PROJECT ?? join(import.meta.dirname, "../..");
export const COMMAND = resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug/demine");

/** What the native command prints. */
export function native(words, input = "") {
  return execFileSync(COMMAND, Array.isArray(words) ? words : words.split(" "), {
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export function data(path) {
  return readFileSync(join(PROJECT, "tests/data", path));
}

/** JSON of the command's, with its keys in camel case. */
export function parsed(json) {
  return JSON.parse(json.replace(/"\w+":/g, (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase())));
}

export function refuses(call, code, words) {
  assert.throws(
    call,
    (error) => error instanceof DemineError && error.code === code && error.message.includes(words),
    `${call}`,
  );
}
