/** A Minesweeper engine. Cells count from 1, and arrays from 0. */

import { engine } from "./engine.js";
import type { Bytes } from "./module.js";
import { packed } from "./packed.js";
import { type Pixels, type Screenshot, readPicture, reader } from "./screenshots.js";

export { advise, analyze, explain, steps } from "./analysis.js";
export { type Turn, runBot } from "./bot.js";
export { generate, measure, readBoards, readPositions, writeBoards, writePosition } from "./files.js";
export { Game, type Stats } from "./game.js";
export * from "./play.js";
export { Drill, grade, problems, topics } from "./problems.js";
export { Replay, history } from "./replay.js";
export type { Pixels, Screenshot };

await engine.load(await packed("engine"));

/** The position in a PNG, JPEG or WebP file, or in pixels. What is in doubt is read as less. */
export async function readScreenshot(picture: Bytes | Blob | Pixels): Promise<Screenshot> {
  if (!reader.isLoaded) await reader.load(await packed("reader"));
  return readPicture(picture);
}
