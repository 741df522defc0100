/** The plain values that the package takes and gives. Where the command's JSON has the same, these are its keys in camel case. */

/** A row and a column, counted from 1. */
export type Cell = [row: number, col: number];
export type Rules = "kata" | "classic" | "modern" | "noguess" | "forgiving" | "strict";
export type Preset = "beginner" | "intermediate" | "expert";
export type Difficulty = "single" | "pair" | "chain" | "total" | "guess";
export type Level = "fast" | "strong" | "max";
export type Status = "playing" | "won" | "lost";
export type Verdict = "safe" | "best_guess" | "worse_guess" | "needless_guess" | "known_mine";
export type Loss = "avoidable" | "forced" | "unknown";
/** From 0 to 2^64 - 1. */
export type Seed = number | bigint | string;

/** Which games are dealt: either `rows`, `cols` and `mines`, or a `preset`. */
export interface Dealing {
  rows?: number;
  cols?: number;
  /** Only `kata` rules do without, and draw their number. */
  mines?: number | null;
  preset?: Preset;
  /** By default the difficulty's own, `modern` with a preset, and otherwise `classic`. */
  rules?: Rules;
  /** Makes every board a puzzle that takes exactly this. */
  difficulty?: Difficulty;
  /** Without one, it is drawn at random. */
  seed?: Seed;
}

/** A position, with what else is known of its game. */
export interface Setup {
  /** Rows joined by `/`, with `.` for a hidden cell and `F` for a flag, and then any ` cut=SIDES`. */
  position: string;
  /** On the whole board, flagged ones included. */
  mines: number | null;
  rules?: Rules;
  knownMines?: Cell[];
  /** What stands for a total that is not known. */
  density?: number | null;
}

/** Text in any position format, rows of numbers with `HIDDEN` and `FLAG`, a game, or anything else that has a `position`. */
export type PositionSource = string | number[][] | (Pick<Setup, "position"> & Partial<Setup>);

export interface PlayerOptions {
  /** `strong` by default. */
  level?: Level;
  /** The milliseconds after which it settles for what it has. */
  timeLimit?: number;
}

export interface PositionOptions extends Partial<Omit<Setup, "position" | "density">> {
  /** The total less the flags, as a game's counter shows it. */
  minesLeft?: number;
  /** The sides beyond which the board goes on, such as `"top,left"` or `"all"`. */
  cut?: string;
}

export interface AnalysisOptions extends PositionOptions, PlayerOptions {
  /** In place of a total, the chance with which each cell was a mine. `"usual"` picks one if the total is unknown. */
  density?: number | "usual";
  /** False leaves out the best step and the chance of winning, which take far longer than the rest. */
  best?: boolean;
  /** How many of the best steps to list. */
  candidates?: number;
  trustFlags?: boolean;
  /** Times a few seconds of work and 1 GiB, up to 2. Past it the chances are estimates. */
  budget?: number;
  /** Adds `words`. */
  words?: boolean;
}

export interface Analysis {
  rows: number;
  cols: number;
  mines: number | null;
  density?: number;
  /** False if the chances are estimates. */
  exact: boolean;
  layoutsLog10: number | null;
  /** Each cell's chance of a mine, null where it is open. There are none without a total or a density. */
  probability: (number | null)[][] | null;
  safe: Cell[];
  certainMines: Cell[];
  wrongFlags: Cell[];
  /** `winChance` is that of perfect play, where that was found. */
  best: { row: number; col: number; safety: number; winChance: number | null } | null;
  winEstimate: number | null;
  candidates?: { row: number; col: number; safety: number; winEstimate: number }[];
  /** The same for people. `labels` has the chance of each undecided cell, in reading order. */
  words?: {
    summary: string;
    best: string | null;
    winning: string | null;
    candidates: string[];
    caveat: string | null;
    labels: string[];
  };
}

/** Its `clues`, and the mine `total` if that is true, prove its `safe` cells and its `mines`. */
export interface Deduction {
  clues: Cell[];
  total: boolean;
  safe: Cell[];
  mines: Cell[];
}

export interface Hint {
  /** Such as `step 3 4`. */
  move: string;
  cell: Cell;
  /** Whether a wrong flag is in the way. */
  unflagsFirst: boolean;
  guess: boolean;
  reason: string;
  /** The move and the reason as a sentence. */
  words: string;
  pattern: string | null;
  proof: (Deduction & { words: string })[];
  /** The deductions before this one only prove flags right, and `reason` leaves them out. */
  firstTold: number;
}

/** Text such as `"flag 1 2; step 3 4"`, a cell to step on, a hint, the best step of an analysis, or many of these. */
export type Moves = OneMove | OneMove[];
type OneMove = string | Cell | Hint | { row: number; col: number };

export interface ReviewedStep {
  move: string;
  fatal: boolean;
  verdict: Verdict | null;
  risk: number | null;
  exact: boolean;
  cost: number | null;
  costExact: boolean;
  guess: boolean;
  needless: boolean;
  better: Cell | null;
  safer: { row: number; col: number; risk: number } | null;
  proof: Deduction[] | null;
  pattern: string | null;
  missed: string | null;
}

export interface Review {
  steps: ReviewedStep[];
  luck: number | null;
  /** Their places in `steps`, the costliest first. */
  mistakes: number[];
  loss: Loss | null;
}

export interface Board {
  /** Its layout and its start on one line, as `Game.load` takes them. */
  text: string;
  /** Rows joined by `/`, with `x` for a mine. */
  layout: string;
  start: Cell | null;
  rows: number;
  cols: number;
  mines: number;
  bbbv: number;
}

/** A paragraph for a person. */
export interface Remark {
  tone: "plain" | "good" | "bad";
  text: string;
}

/** Where the time and the clicks of some games went. */
export interface Tally {
  patterns: { pattern: string; count: number; timeMs: number; errors: number }[];
  wasted: Record<string, number>;
  advice: string[];
}

export interface ReplayReview {
  moves: (Partial<ReviewedStep> & { move: string; timeMs: number; comment: string | null; blind: boolean })[];
  /** Their places in `moves`, the costliest first. */
  mistakes: number[];
  verdicts: Record<string, number>;
  loss: Loss | null;
  judgement: Remark;
  pace: Tally & {
    blindClicks: number;
    blindMs: number;
    pauses: { index: number; timeMs: number; pattern: string }[];
    wastedInWords: string[];
  };
}

export interface Totals {
  /** That of a board, or the first day of a period. */
  name: string;
  games: number;
  won: number;
  aided: number;
  lost: number;
  bestMs: number | null;
  bbbvPerSecond: number | null;
}

export interface History extends Tally {
  games: number;
  won: number;
  lost: number;
  longestStreak: number;
  currentStreak: number;
  boards: Totals[];
  trend: Totals[];
  trendInWords: string | null;
}

export interface Problem extends Setup {
  mines: number;
  comment?: string;
}

export interface Grade {
  /** Whether the step is safe, or a best guess. */
  solved: boolean;
  step: ReviewedStep;
  remark: Remark;
  /** The cell whose proof explains it, if any was safe. */
  safeCell: Cell | null;
}

export interface GameState {
  rows: number;
  cols: number;
  mines: number;
  rules: Rules;
  seed: string | null;
  status: Status;
  flags: number;
  openCells: number;
  canUndo: boolean;
  canRedo: boolean;
  /** What the player sees, with its rows joined by `/`. */
  position: string;
  knownMines: Cell[];
}
