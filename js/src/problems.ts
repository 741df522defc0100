/** Positions in which one step is to be found. */

import { askAbout, engine } from "./engine.js";
import type { Cell, Dealing, Grade, PositionSource, Problem, Remark } from "./types.js";
import { seedOf } from "./values.js";

/** Each kind of problem, the simplest first: the patterns with their pictures, `chain` and `guess`. */
export function topics(): { name: string; words: string; picture: string | null }[] {
  return engine.call({ call: "coach.topics" });
}

/** Those of `demine problems`: ten from expert games, unless the options say otherwise. */
export function problems(kind: string, options: Dealing & { count?: number } = {}): Problem[] {
  const usual = options.rows === undefined && { preset: "expert" };
  return engine.call({
    ...usual,
    rules: "modern",
    ...options,
    kind,
    seed: seedOf(options.seed),
    call: "coach.problems",
  });
}

/** What the reviewer makes of a step. */
export function grade(problem: PositionSource, cell: Cell): Grade {
  return askAbout("coach.grade", problem, { cell });
}

interface Progress {
  order: string;
  place: number | null;
  solved: number;
  prompt: Remark;
}

/** Sets problems one by one, and brings missed ones back. */
export class Drill {
  #progress: Progress;

  constructor(readonly problems: readonly Problem[]) {
    this.#progress = engine.call({ count: problems.length, call: "coach.drill" });
  }

  /** The one to answer now, unless all are solved. */
  get problem(): Problem | undefined {
    return this.problems[this.#progress.place ?? -1];
  }

  get solved(): number {
    return this.#progress.solved;
  }

  /** What to do now, or how it went. */
  get prompt(): Remark {
    return this.#progress.prompt;
  }

  goOn(solved: boolean): void {
    this.#progress = engine.call({ order: this.#progress.order, solved, call: "coach.drill" });
  }
}
