/** Recorded games. */

import { engine } from "./engine.js";
import { Game, Origin } from "./game.js";
import { type Bytes, bytesOf } from "./module.js";
import type { Board, Cell, History, Problem, Remark, ReplayReview, Rules, Setup, Status } from "./types.js";
import { faces } from "./values.js";

export class Replay {
  declare readonly player: string;
  declare readonly rules: Rules;
  declare readonly board: Board;
  /** Those that changed the board. */
  declare readonly moves: { move: string; cell: Cell; timeMs: number }[];
  /** How many of them only set up the position at which the game began. */
  declare readonly givenMoves: number;
  declare readonly score: Remark;

  private constructor(readonly file: Uint8Array) {
    Object.assign(this, this.#ask("outline"));
  }

  /** That of an AVF, RMV, EVF, MVF or RAWVF file, told apart by its content. */
  static read(file: Bytes | string): Replay {
    return new Replay(typeof file === "string" ? new TextEncoder().encode(file) : bytesOf(file).slice());
  }

  /** That of a `TimedGame`, or of its save. */
  static of(game: { save(): string } | string): Replay {
    engine.call({ call: "coach.record" }, typeof game === "string" ? game : game.save());
    return new Replay(engine.bytes.slice());
  }

  /** Each game of a set of Metasweeper's, or the only one of any other file. */
  static readAll(file: Bytes): Replay[] {
    const games = engine.call<[number, number][]>({ call: "coach.split" }, file);
    return games.map(([first, length]) => Replay.read(bytesOf(file).subarray(first, first + length)));
  }

  /** The statistics of `demine review --json --no-moves`. */
  stats(): Record<string, unknown> {
    return this.#ask("figures");
  }

  /** Each move's verdict, the mistakes, and the coach's advice. */
  review(): ReplayReview {
    return this.#ask("review");
  }

  /** One of each mistake and each long pause. */
  problems(): Problem[] {
    return this.#ask("mistakes");
  }

  /** The estimated chance of winning after each move, or in a long game after evenly spaced ones. */
  winChances(): [moves: number, chance: number][] {
    return this.#ask("winChances");
  }

  /** Three numbers for each of its places: the milliseconds, and how far across and down it was, in cells. */
  pointer(): Float32Array {
    this.#ask("pointer");
    return new Float32Array(engine.bytes.slice().buffer);
  }

  /** What the player saw after so many moves. `faces` are in reading order. */
  positionAfter(moves: number): Setup & { status: Status; faces: Int8Array } {
    return { ...this.#ask<Setup & { status: Status }>("after", { moves }), faces: faces(engine) };
  }

  /** A game that goes on from there, with the same mines. */
  gameAfter(moves: number): Game {
    return new Game(new Origin({ from: "replay", moves }, this.file));
  }

  toBytes(format: "evf" | "rawvf" = "evf"): Uint8Array {
    this.#ask("write", { format });
    return engine.bytes.slice();
  }

  #ask<T>(call: string, values?: object): T {
    return engine.call({ ...values, call: `coach.${call}` }, this.file);
  }
}

/** The totals, streaks and trend of many games. Without `review` it is far quicker, and has no patterns or advice. */
export function history(replays: Iterable<Replay | Bytes>, options: { review?: boolean } = {}): History {
  const files = Array.from(replays, (one) => (one instanceof Replay ? one.file : bytesOf(one)));
  const all = new Uint8Array(files.reduce((length, file) => length + file.length, 0));
  files.reduce((at, file) => (all.set(file, at), at + file.length), 0);
  return engine.call({ ...options, lengths: files.map((file) => file.length), call: "coach.history" }, all);
}
