/** A Minesweeper engine. Cells count from 1, and arrays from 0. */

export { advise, analyze, explain, steps } from "./analysis.js";
export { type Turn, runBot } from "./bot.js";
export { generate, measure, readBoards, readPositions, writeBoards, writePosition } from "./files.js";
export { Game, type Stats } from "./game.js";
export * from "./play.js";
export { Drill, grade, problems, topics } from "./problems.js";
export { Replay, history } from "./replay.js";
export { type Pixels, type Screenshot, readScreenshot } from "./screenshots.js";
