/** The part of the package with which a game can begin: timed games, and the worker for all else. It is a small download. */

export { type Bytes, DemineError, type ErrorCode } from "./module.js";
export type { Tasks } from "./tasks.js";
export { type Habits, TimedGame, type TimedState } from "./timed-game.js";
export type * from "./types.js";
export { EXPLODED, FLAG, FLAGGED_MINE, HIDDEN, MINE, WRONG_FLAG } from "./values.js";
export { EngineWorker } from "./worker.js";
