/** What can be known of a position, and what the built-in player does there. */

import { askAbout, engine } from "./engine.js";
import type { Analysis, AnalysisOptions, Cell, Hint, PlayerOptions, PositionOptions, PositionSource } from "./types.js";

/** Every certain cell, every hidden cell's chance of a mine, the best step and the chance of winning. */
export function analyze(position: PositionSource, options: AnalysisOptions = {}): Analysis {
  const found = askAbout<Analysis>("analysis.analyze", position, options);
  if (engine.bytes.length > 0) {
    const chances = new DataView(engine.bytes.buffer, engine.bytes.byteOffset);
    found.probability = [];
    for (let row = 0, at = 0; row < found.rows; row++) {
      const line = new Array<number | null>(found.cols).fill(null);
      for (let col = 0; col < found.cols; col++, at += 8) {
        const chance = chances.getFloat64(at, true);
        if (!Number.isNaN(chance)) line[col] = chance;
      }
      found.probability.push(line);
    }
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
