/** The one engine of this thread, and what its callers share. */

import { DemineError, Module } from "./module.js";
import type { PositionOptions, PositionSource, Setup } from "./types.js";
import { FLAG, HIDDEN } from "./values.js";

/** `index.ts` loads it, or else a worker's first call. */
export const engine = new Module();

export function setupOf(source: PositionSource): Partial<Setup> & Pick<Setup, "position"> {
  if (typeof source === "string") return { position: source };
  if (Array.isArray(source) && source.every(Array.isArray)) {
    const symbol = (tile: number): string =>
      tile === HIDDEN ? "." : tile === FLAG ? "F" : ("012345678"[tile] ?? refuse(tile));
    return { position: source.map((row) => row.map(symbol).join("")).join("/") };
  }
  const { position, mines, rules, knownMines, density } = (source ?? {}) as Setup;
  if (typeof position === "string") return { position, mines, rules, knownMines, density };
  throw new DemineError("bad-argument", "a position is text, rows of numbers, a game, or an object with a position");
}

/** Asks about a position, with `options` in place of what that says itself. */
export function askAbout<T>(call: string, source: PositionSource, options: object): T {
  const { position, mines, rules, knownMines, density } = setupOf(source);
  const { mines: total, minesLeft } = (options ?? {}) as PositionOptions;
  const own = { mines, rules, knownMines, density: (total ?? minesLeft ?? null) === null ? density : undefined, call };
  return engine.call(overridden(own, options), position);
}

/** `values`, with each of the `options` that is not undefined. */
export function overridden(values: Record<string, unknown>, options: object | undefined): object {
  for (const name in options) {
    const value = (options as typeof values)[name];
    if (value !== undefined && name !== "call") values[name] = Number.isNaN(value) ? "NaN" : value;
  }
  return values;
}

function refuse(tile: unknown): never {
  throw new DemineError("bad-board", `a tile is 0 to 8, HIDDEN or FLAG, not ${tile}`);
}

export function inRows<T>(cells: ArrayLike<T>, cols: number): T[][] {
  return Array.from({ length: cells.length / cols }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cells[row * cols + col] as T),
  );
}
