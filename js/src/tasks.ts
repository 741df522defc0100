/** The calls that a worker takes. A game reaches it as its save, and a replay as its file. */

import { advise, analyze, explain, steps } from "./analysis.js";
import { generate, measure } from "./files.js";
import { Game } from "./game.js";
import type { Bytes } from "./module.js";
import { grade, problems } from "./problems.js";
import { Replay, history } from "./replay.js";
import { readPicture } from "./screenshots.js";
import type { Board, Hint, Level, PlayerOptions, Problem, ReplayReview, Review } from "./types.js";

export const tasks = {
  analyze,
  steps,
  advise,
  explain,
  problems,
  grade,
  history,
  measure,
  readScreenshot: readPicture,
  generate: (options: Parameters<typeof generate>[0]): Board[] => [...generate(options)],
  hint: (saved: string, options?: PlayerOptions): Hint => Game.restore(saved).hint(options),
  review: (saved: string): Review => Game.restore(saved).review(),
  /** Gives the save of the finished game. */
  playOut(saved: string, level?: Level): string {
    const game = Game.restore(saved);
    game.playOut(level);
    return game.save();
  },
  /** Gives the file of `Replay.of`. */
  record: (saved: string): Uint8Array => Replay.of(saved).file,
  reviewReplay: (file: Bytes): ReplayReview => Replay.read(file).review(),
  replayProblems: (file: Bytes): Problem[] => Replay.read(file).problems(),
  winChances: (file: Bytes): [number, number][] => Replay.read(file).winChances(),
};

export type Tasks = typeof tasks;
