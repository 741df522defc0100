/** A game as a person plays it, with the clock, the clicks and the ranking of `demine play`. */

import { Module } from "./module.js";
import packed from "./play-wasm.js";
import { Slots, type Ticket } from "./slots.js";
import type { Cell, Dealing, Difficulty, GameState, Remark } from "./types.js";
import { faces, seedOf } from "./values.js";

const module = await new Module().load(packed);
const slots = new Slots(module);

export interface TimedState extends GameState {
  /** Such as `expert, modern rules`. */
  name: string;
  difficulty: Difficulty | null;
  /** What each cell shows, in reading order. */
  faces: Int8Array;
  minesLeft: number;
  /** The cells with a question mark. */
  marks: Cell[];
  /** After a restart, the cell that is known to be safe. */
  safeStart: Cell | null;
  /** Whether it has begun and not ended. */
  isUnderWay: boolean;
  isRunning: boolean;
  /** If it was won without aid, the kind of game among whose best times it counts. */
  ranksAs: string | null;
  /** What its rules promise, for before the first step. */
  promise: string;
  /** How it went, once it has ended. */
  score: Remark | null;
}

export interface Habits {
  /** Whether a flag turns into a question mark before it goes. */
  questionMarks?: boolean;
  /** Whether a game that has not begun will flag each mine that a single number shows. */
  automaticFlags?: boolean;
}

export class TimedGame {
  readonly #ticket: Ticket;
  #known?: TimedState;

  private constructor(values: object, { automaticFlags }: Habits, payload?: string) {
    this.#ticket = slots.begin({ ...values, automaticFlags }, payload);
  }

  /** Its time can rank only if the seed is left to chance. */
  static deal(dealing: Dealing, habits: Habits = {}): TimedGame {
    const from = dealing.seed === undefined ? "chance" : "seed";
    return new TimedGame({ ...dealing, seed: seedOf(dealing.seed), from }, habits);
  }

  /** One that goes on from a `Game` that has had no step yet, such as one from a position or a replay. Its time does not rank. */
  static of(game: { save(): string }, habits: Habits = {}): TimedGame {
    return new TimedGame({ from: "game" }, habits, game.save());
  }

  /** Its clock stands still until `resume`, or the next move. */
  static restore(saved: string): TimedGame {
    return new TimedGame({ from: "save" }, {}, saved);
  }

  get state(): TimedState {
    return (this.#known ??= { ...slots.call<TimedState>(this.#ticket, "state"), faces: faces(module) });
  }

  get timeMs(): number {
    return slots.call(this.#ticket, "time");
  }

  /** A click: a step on a hidden cell, and a chord on any other. */
  press(cell: Cell): void {
    this.#change("press", { cell });
  }
  /** A right click. */
  mark(cell: Cell, { questionMarks }: Habits = {}): void {
    this.#change("mark", { cell, questionMarks });
  }
  chord(cell: Cell): void {
    this.#change("chord", { cell });
  }
  undo(): void {
    this.#change("undo");
  }
  redo(): void {
    this.#change("redo");
  }
  restart({ automaticFlags }: Habits = {}): void {
    this.#change("restart", { automaticFlags });
  }
  pause(): void {
    this.#change("pause");
  }
  resume(): void {
    this.#change("resume");
  }
  /** Notes that its player has had a hint or the chances. */
  noteHelp(): void {
    this.#change("helped");
  }
  /** Notes that its board may have been seen elsewhere. */
  noteSeen(): void {
    this.#change("seen");
  }

  /** How its time compares with the best of its kind before, or why it does not rank. */
  ranking(bestMs: number | null): Remark {
    return slots.call(this.#ticket, "ranking", { best: bestMs });
  }

  /** As `demine play` keeps a game that was left. */
  save(): string {
    return slots.call(this.#ticket, "save");
  }

  /** Without its clock, as `Game.restore` and a worker take it. */
  saveGame(): string {
    return slots.call(this.#ticket, "saveGame");
  }

  #change(call: string, values?: object): void {
    this.#known = undefined;
    slots.call(this.#ticket, call, values);
  }
}
