/** Boards and positions: dealt, read and written. */

import { askAbout, engine } from "./engine.js";
import type { Bytes } from "./module.js";
import type { Board, Cell, Dealing, Difficulty, PositionOptions, PositionSource, Setup } from "./types.js";
import { seedOf } from "./values.js";

/** The boards of `demine generate`, one at a time. A `count` of `Infinity` deals for ever. */
export function* generate({
  count = 1,
  ...options
}: Dealing & { start?: Cell; count?: number }): Generator<Board, void> {
  const seed = seedOf(options.seed);
  for (let number = 1; number <= count; number++) {
    yield engine.call({ ...options, seed, number, call: "files.deal" });
  }
}

/** Those of a file. Its `format` is told from the content, and a `legend` says what a pasted grid's symbols mean. */
export function readBoards(file: string | Bytes, options: { format?: string; legend?: string } = {}): Board[] {
  return engine.call({ ...options, call: "files.readBoards" }, file);
}

/** The position of a file in any format of text, or its many, one a line. */
export function readPositions(file: string | Bytes, options: { legend?: string; cut?: string } = {}): Setup[] {
  return engine.call({ ...options, call: "files.readPositions" }, file);
}

/** The bytes of a file in a format of `demine convert`. */
export function writeBoards(boards: Iterable<Board>, format = "layout"): Uint8Array {
  engine.call({ format, call: "files.writeBoards" }, Array.from(boards, (board) => `${board.text}\0`).join(""));
  return engine.bytes.slice();
}

/** On one line, with its mine total. */
export function writePosition(
  position: PositionSource,
  options: PositionOptions & { format?: "position" | "analysis-link" } = {},
): string {
  return askAbout("files.writePosition", position, { format: "position", ...options });
}

/** What it takes to clear a board. `minClicks` is null past the budget, and `difficulty` without a start. */
export function measure(board: Board): { zini: number; minClicks: number | null; difficulty: Difficulty | null } {
  return engine.call({ call: "files.measure" }, board.text);
}
