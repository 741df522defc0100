/** What is drawn over a board's cells: chances, and the cells of a proof. */

import { type Analysis, type AnalysisOptions, type Cell, FLAG, HIDDEN, type Hint } from "demine/play";

/** Why a cell is pointed out, with the words for a screen reader. */
export const SPOTS = {
  clue: "a clue of the proof",
  safe: "safe",
  proved: "a proved mine",
  best: "the best step",
  next: "the next move",
  wrong: "at fault",
} as const;

export interface Note {
  spot?: keyof typeof SPOTS;
  chance?: { label: string; share: number; isExact: boolean };
  hasQuestionMark?: boolean;
  /** Whether it could not be made out in a picture. */
  isInDoubt?: boolean;
}

/** The analysis that the page asks for. */
export const FOR_PEOPLE: AnalysisOptions = { words: true, timeLimit: 3000 };

export class Notes {
  readonly #notes = new Map<number, Note>();

  constructor(private readonly cols: number) {}

  /** That of the cell at this place in reading order. */
  at(index: number): Note | undefined {
    return this.#notes.get(index);
  }

  add(cells: readonly (Cell | null | undefined)[], note: Note): this {
    for (const cell of cells) {
      const index = cell ? (cell[0] - 1) * this.cols + cell[1] - 1 : -1;
      this.#notes.set(index, { ...this.#notes.get(index), ...note });
    }
    return this;
  }

  addAnalysis(analysis: Analysis | undefined): this {
    if (!analysis) return this;
    analysis.probability?.flat().forEach((share, index) => {
      const label = analysis.words?.labels[index];
      if (label && share !== null)
        this.#notes.set(index, { ...this.#notes.get(index), chance: { label, share, isExact: analysis.exact } });
    });
    this.add([analysis.best && [analysis.best.row, analysis.best.col]], { spot: "best" });
    return this.add(analysis.safe, { spot: "safe" }).add(analysis.certainMines, { spot: "proved" });
  }

  addProof(proof: Proof | undefined): this {
    if (!proof) return this;
    const { hint, focus } = proof;
    for (const { clues, safe, mines } of focus === undefined
      ? hint.proof.slice(hint.firstTold)
      : hint.proof.slice(focus, focus + 1)) {
      this.add(clues, { spot: "clue" }).add(safe, { spot: "safe" }).add(mines, { spot: "proved" });
    }
    return hint.proof.length ? this : this.add([hint.cell], { spot: "best" });
  }
}

/** A hint, shown whole or one deduction at a time. */
export class Proof {
  focus?: number;

  constructor(readonly hint: Hint) {}

  get words(): string {
    return this.hint.proof[this.focus ?? -1]?.words ?? this.hint.words;
  }

  turn(): this {
    const next = (this.focus ?? -1) + 1;
    this.focus = this.hint.proof.length > 1 && next < this.hint.proof.length ? next : undefined;
    return this;
  }
}

export interface Grid {
  rows: number;
  cols: number;
  /** In reading order. */
  faces: Int8Array;
}

/** That of a position as the engine writes it, whatever follows its rows. */
export function gridOf(position: string): Grid {
  const rows = (position.split(" ")[0] ?? "").split("/").filter(Boolean);
  const faces = Int8Array.from(rows.join(""), (symbol) =>
    symbol === "." ? HIDDEN : symbol === "F" ? FLAG : Number(symbol),
  );
  return { rows: rows.length, cols: faces.length / rows.length, faces };
}
