/** What can be known of a position, and what the built-in player does there. */

import { askAbout, engine } from "./engine.js";
import type { Analysis, AnalysisOptions, Cell, Hint, PlayerOptions, PositionOptions, PositionSource } from "./types.js";

/** Every certain cell, every hidden cell's chance of a mine, the best step and the chance of winning. */
export function analyze(position: PositionSource, options: AnalysisOptions = {}): Analysis {
  const found = askAbout<Analysis>("analysis.analyze", position, options);
  const { bytes } = engine;
  const reply = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  for (const cells of [found.safe, found.certainMines, found.wrongFlags]) {
    for (let row; (row = reply.getUint8(at++));) cells.push([row, reply.getUint8(at++)]);
  }
  while (at < bytes.length) {
    const line = new Array<number | null>(found.cols);
    for (let col = 0; col < line.length; col++, at += 8) {
      const chance = reply.getFloat64(at, true);
      line[col] = Number.isNaN(chance) ? null : chance;
    }
    (found.probability ??= []).push(line);
  }
  return found;
}

/** The player's next steps: cells that are proved safe, or else one guess. */
export function steps(position: PositionSource, options: PositionOptions & PlayerOptions = {}): Cell[] {
  return askAbout("analysis.steps", position, options);
}

/** Its next moves, flags included, each with its proof. */
export function advise(position: PositionSource, options: PositionOptions & PlayerOptions = {}): Hint[] {
  return askAbout("analysis.advise", position, options);
}

/** The proof that a cell is safe, if it is. */
export function explain(position: PositionSource, cell: Cell, options: PositionOptions = {}): Hint | null {
  return askAbout("analysis.explain", position, { ...options, cell });
}
