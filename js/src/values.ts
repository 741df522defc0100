/** The forms that values take on their way to and from a module. */

import { DemineError, type Module } from "./module.js";
import type { Seed } from "./types.js";

/** The `given` seed, or else one drawn at random. */
export function seedOf(given?: Seed): string {
  if (typeof given === "number" && !Number.isSafeInteger(given)) {
    throw new DemineError("bad-argument", `a seed is a safe integer, a bigint or a string, not ${given}`);
  }
  return String(given ?? crypto.getRandomValues(new BigUint64Array(1))[0]);
}

/** What a cell shows, if not a number. The last four are seen only after a loss. */
export const HIDDEN = -1,
  FLAG = -2,
  MINE = -3,
  EXPLODED = -4,
  FLAGGED_MINE = -5,
  WRONG_FLAG = -6;

/** The faces in a module's latest reply, in reading order. */
export function faces(module: Module): Int8Array {
  return new Int8Array(module.bytes).map((code) => (code > 8 ? 8 - code : code));
}
