/** One game. */

import { engine, inRows, overridden, setupOf } from "./engine.js";
import { type Bytes, DemineError } from "./module.js";
import { Slots, type Ticket } from "./slots.js";
import type {
  Board,
  Cell,
  Dealing,
  GameState,
  Hint,
  Level,
  Moves,
  PlayerOptions,
  PositionSource,
  Preset,
  Review,
  Rules,
  Seed,
  Status,
} from "./types.js";
import { faces, seedOf } from "./values.js";

const slots = new Slots(engine, "game.");

export interface Stats {
  bbbv: number;
  bbbvSolved: number;
  openings: number;
  clicks: number;
  undos: number;
}

type GameOptions = Pick<Dealing, "rules" | "seed" | "difficulty">;

/** How the engine is to make a game. */
export class Origin {
  constructor(
    readonly values: object,
    readonly payload?: string | Bytes,
  ) {}
}

/** The same settings, seed and first step give the same layout as everywhere else in demine. Each move gives the status. */
export class Game implements GameState {
  readonly #ticket: Ticket;
  #known?: GameState;

  constructor(rows: number, cols: number, mines: number | null, options?: GameOptions);
  constructor(preset: Preset, options?: GameOptions);
  /** @internal */
  constructor(origin: Origin);
  constructor(
    first: number | Preset | Origin,
    second?: number | GameOptions,
    mines?: number | null,
    options?: GameOptions,
  ) {
    const dealing: Dealing =
      typeof first === "string"
        ? { ...(second as GameOptions), preset: first }
        : { ...options, rows: first as number, cols: second as number, mines };
    const { values, payload } =
      first instanceof Origin ? first : new Origin({ ...dealing, seed: seedOf(dealing.seed), from: "seed" });
    this.#ticket = slots.begin(values, payload);
  }

  /** A game on a board, or on its text in any format. A start cell is stepped on at once. */
  static load(board: Board | string, { rules }: { rules?: Rules } = {}): Game {
    return new Game(new Origin({ from: "board", rules }, typeof board === "string" ? board : board?.text));
  }

  /** A game that begins at a position, on a layout that is drawn from those that fit, each equally likely. */
  static fromPosition(position: PositionSource, options: { mines?: number; rules?: Rules; seed?: Seed } = {}): Game {
    const { position: text, ...known } = setupOf(position);
    return new Game(new Origin({ ...overridden(known, options), seed: seedOf(options.seed), from: "position" }, text));
  }

  /** The game that `save` wrote, here or in any other of demine's interfaces. */
  static restore(saved: string): Game {
    return new Game(new Origin({ from: "save" }, saved));
  }

  get #state(): GameState {
    return (this.#known ??= slots.call<GameState>(this.#ticket, "state"));
  }

  get rows(): number {
    return this.#state.rows;
  }
  get cols(): number {
    return this.#state.cols;
  }
  get mines(): number {
    return this.#state.mines;
  }
  get rules(): Rules {
    return this.#state.rules;
  }
  get seed(): string | null {
    return this.#state.seed;
  }
  get status(): Status {
    return this.#state.status;
  }
  get flags(): number {
    return this.#state.flags;
  }
  get openCells(): number {
    return this.#state.openCells;
  }
  get canUndo(): boolean {
    return this.#state.canUndo;
  }
  get canRedo(): boolean {
    return this.#state.canRedo;
  }
  get position(): string {
    return this.#state.position;
  }
  get knownMines(): Cell[] {
    return this.#state.knownMines;
  }

  /** What each cell shows: its number, `HIDDEN` or `FLAG`, and after a loss the mines. */
  get tiles(): number[][] {
    const { cols } = this;
    slots.call(this.#ticket, "faces");
    return inRows(faces(engine), cols);
  }

  /** The moves that changed the board. */
  get history(): string[] {
    return slots.call(this.#ticket, "history");
  }

  step(row: number, col: number): Status {
    return this.#change("step", { cell: [row, col] });
  }
  flag(row: number, col: number): Status {
    return this.#change("flag", { cell: [row, col] });
  }
  unflag(row: number, col: number): Status {
    return this.#change("unflag", { cell: [row, col] });
  }
  chord(row: number, col: number): Status {
    return this.#change("chord", { cell: [row, col] });
  }
  undo(): Status {
    return this.#change("undo");
  }
  redo(): Status {
    return this.#change("redo");
  }
  restart(): Status {
    return this.#change("restart");
  }

  /** Tells hints and proofs that a cell is a mine, as after a lost life. */
  revealMine(row: number, col: number): Status {
    return this.#change("reveal", { cell: [row, col] });
  }

  /** All the moves are checked before any is played. */
  play(moves: Moves): Status {
    return this.#change("play", {}, lineOf(moves));
  }

  /** Lets the built-in player finish the game. */
  playOut(level?: Level): Status {
    return this.#change("playOut", { level });
  }

  /** Its next move, with the proof. */
  hint(options: PlayerOptions = {}): Hint {
    return slots.call(this.#ticket, "hint", options);
  }

  /** Each step's risk, cost and verdict. */
  review(): Review {
    return slots.call(this.#ticket, "review");
  }

  stats(): Stats {
    return slots.call(this.#ticket, "stats");
  }

  /** Where the mines are. */
  board(): Board {
    return slots.call(this.#ticket, "board");
  }

  /** One word that holds the game with its history. */
  save(): string {
    return slots.call(this.#ticket, "save");
  }

  toString(): string {
    return slots.call(this.#ticket, "text");
  }

  #change(call: string, values?: object, payload?: string): Status {
    this.#known = undefined;
    return slots.call(this.#ticket, call, values, payload);
  }
}

/** As a line of the protocol. */
export function lineOf(moves: Moves): string {
  if (typeof moves === "string") return moves;
  if (Array.isArray(moves))
    return typeof moves[0] === "number" ? `step ${moves.join(" ")}` : (moves as Moves[]).map(lineOf).join("; ");
  if (moves instanceof Object && "move" in moves)
    return moves.unflagsFirst ? `unflag ${moves.cell.join(" ")}; ${moves.move}` : moves.move;
  if (moves instanceof Object && "row" in moves) return `step ${moves.row} ${moves.col}`;
  throw new DemineError("bad-argument", `${String(moves)} is no move`);
}
