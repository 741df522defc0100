/** A board on the page. It is a grid for screen readers, and only the cells in sight are elements. */

import { type Cell, EXPLODED, FLAG, FLAGGED_MINE, HIDDEN, MINE, WRONG_FLAG } from "demine/play";
import { find, make, on } from "./dom.js";
import { type Handlers, listen } from "./gestures.js";
import { type Grid, type Note, Notes, SPOTS } from "./notes.js";

/** A cell's side in pixels. A board that does not fit scrolls, with cells that are comfortable. */
const [SMALLEST, LARGEST, FITTING, FOR_A_MOUSE, FOR_A_FINGER] = [10, 72, 21, 24, 34];
/** So many cells beyond those in sight are elements too, or all on a board with few. */
const [MARGIN, FEW] = [5, 1000];
/** The width of the rulers, as in the style sheet. */
const RULER = 19;
/** The chances at which the heat map's colour changes. */
const HEATS = [0.12, 0.25, 0.45, 0.7];

const FACES: Record<number, [className: string, words: string]> = {
  [HIDDEN]: ["closed", "hidden"],
  [FLAG]: ["closed flag", "flag"],
  [MINE]: ["closed mine", "mine"],
  [EXPLODED]: ["closed exploded", "exploded mine"],
  [FLAGGED_MINE]: ["closed flag", "flagged mine"],
  [WRONG_FLAG]: ["closed wrong-flag", "wrong flag"],
};

type Span = [first: number, end: number];
interface Drawn {
  element: HTMLElement;
  look?: string;
}
interface Row extends Drawn {
  cells: Map<number, Drawn>;
}

export class Board {
  readonly element: HTMLElement;
  readonly sheet = make("div", { className: "sheet", role: "rowgroup" });
  grid: Grid = { rows: 0, cols: 0, faces: new Int8Array() };
  cursor: Cell = [1, 1];
  #notes = new Notes(0);
  #pressed: Cell[] = [];
  #side = FOR_A_MOUSE;
  #zoom = 1;
  #spans: [Span, Span] = [
    [0, 0],
    [0, 0],
  ];
  readonly #rows = new Map<number, Row>();
  /** The numbers of the rows, and of the columns. */
  readonly #rulers = [0, 1].map(() => ({ element: make("div"), marks: new Map<number, Drawn>() }));
  readonly #host: HTMLElement;

  /** It goes into the `.board` of `section`, and leaves `room` pixels of the window's height to what is around it. */
  constructor(
    private readonly section: HTMLElement,
    handlers: Handlers,
    private readonly room = 220,
  ) {
    this.element = make("div", { className: "grid", role: "grid", tabIndex: 0, ariaLabel: "Board" }, this.sheet);
    const rulers = this.#rulers.map(({ element }, axis) =>
      make("div", { className: `ruler ${axis ? "across" : "down"}`, ariaHidden: "true" }, element),
    );
    (this.#host = find(".board", section)).append(make("div", { className: "ruled" }, ...rulers, this.element));
    this.element.addEventListener("scroll", () => this.#follow(), { passive: true });
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.#host);
    window.addEventListener("resize", () => this.#fit());
    section
      .querySelectorAll<HTMLElement>("[data-zoom]")
      .forEach((one) => on(one, "click", () => this.zoom(Number(one.dataset.zoom))));
    listen(this, handlers);
  }

  show(grid: Grid, notes = new Notes(grid.cols)): void {
    const isAnother = grid.rows !== this.grid.rows || grid.cols !== this.grid.cols;
    [this.grid, this.#notes] = [grid, notes];
    if (!isAnother) return this.#paint();
    Object.assign(this.element, { ariaRowCount: String(grid.rows), ariaColCount: String(grid.cols) });
    this.sheet.style.setProperty("--rows", String(grid.rows));
    this.sheet.style.setProperty("--cols", String(grid.cols));
    this.#rows.forEach((row) => row.element.remove());
    this.#rows.clear();
    [this.#zoom, this.#spans] = [
      1,
      [
        [0, 0],
        [0, 0],
      ],
    ];
    this.#fit();
    this.moveTo([Math.ceil(grid.rows / 2), Math.ceil(grid.cols / 2)], true);
  }

  /** Moves the cursor, and scrolls to it: as little as will do, or until it is in the middle. */
  moveTo([row, col]: Cell, isCentred = false): void {
    const within = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
    this.cursor = [within(row, 1, this.grid.rows), within(col, 1, this.grid.cols)];
    const scroll = (line: number, now: number, view: number): number =>
      isCentred
        ? (line - 0.5) * this.#side - view / 2
        : within(now, (line + 1) * this.#side - view, (line - 2) * this.#side);
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    this.element.scrollTo(
      scroll(this.cursor[1], scrollLeft, clientWidth),
      scroll(this.cursor[0], scrollTop, clientHeight),
    );
    this.#follow();
    this.#paint();
  }

  /** Shows these cells as held down. */
  press(cells: Cell[]): void {
    const changed = [...this.#pressed, ...cells];
    this.#pressed = cells;
    this.#paint(changed.map(([row]) => row - 1));
  }

  cellAt({ clientX, clientY }: { clientX: number; clientY: number }): Cell | undefined {
    const [sheet, view] = [this.sheet.getBoundingClientRect(), this.element.getBoundingClientRect()];
    const [across, down] = [clientX - view.left - this.element.clientLeft, clientY - view.top - this.element.clientTop];
    const isInSight = across >= 0 && down >= 0 && across < this.element.clientWidth && down < this.element.clientHeight;
    const [row, col] = [
      Math.floor((clientY - sheet.top) / this.#side) + 1,
      Math.floor((clientX - sheet.left) / this.#side) + 1,
    ];
    return isInSight && row >= 1 && col >= 1 && row <= this.grid.rows && col <= this.grid.cols ? [row, col] : undefined;
  }

  faceAt([row, col]: Cell): number {
    return this.grid.faces[(row - 1) * this.grid.cols + col - 1] ?? HIDDEN;
  }

  /** What a screen reader says of a cell. */
  describe(cell: Cell): string {
    return lookOf(this.faceAt(cell), undefined).words;
  }

  /** What is in the middle of the view stays there. */
  zoom(factor: number): void {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.element;
    const [across, down] = [(scrollLeft + clientWidth / 2) / this.#side, (scrollTop + clientHeight / 2) / this.#side];
    this.#zoom *= factor;
    this.#fit();
    this.element.scrollTo(
      across * this.#side - this.element.clientWidth / 2,
      down * this.#side - this.element.clientHeight / 2,
    );
  }

  #fit(): void {
    const { rows, cols } = this.grid;
    if (rows === 0 || this.#host.clientWidth === 0) return;
    // Where the panel is below the board, its first lines stay in sight.
    const isStacked = getComputedStyle(this.section).flexDirection === "column";
    const [tallest, border] = [Math.max(220, window.innerHeight - this.room - (isStacked ? 90 : 0)), 6];
    const fitting = Math.min((this.#host.clientWidth - border - RULER) / cols, (tallest - border) / rows, 52);
    const usual = fitting >= FITTING ? fitting : matchMedia("(pointer: coarse)").matches ? FOR_A_FINGER : FOR_A_MOUSE;
    // Thousands of tiny cells would be slow.
    const least = rows * cols > 5 * FEW ? 1.6 * SMALLEST : SMALLEST;
    this.#zoom = Math.max(least / usual, Math.min(LARGEST / usual, this.#zoom));
    this.#side = Math.floor(usual * this.#zoom);
    this.element.style.setProperty("--tallest", `${tallest}px`);
    this.#host.style.setProperty("--cell", `${this.#side}px`);
    this.#follow();
  }

  /** Makes elements of the cells that have come near. */
  #follow(): void {
    const { rows, cols } = this.grid;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const span = (held: Span, scroll: number, view: number, lines: number): Span => {
      const [first, end] = [Math.floor(scroll / this.#side), Math.min(lines, Math.ceil((scroll + view) / this.#side))];
      if (rows * cols <= FEW) return [0, lines];
      return held[0] <= first && end <= held[1] ? held : [Math.max(0, first - MARGIN), Math.min(lines, end + MARGIN)];
    };
    const [down, across] = [
      span(this.#spans[0], scrollTop, clientHeight, rows),
      span(this.#spans[1], scrollLeft, clientWidth, cols),
    ];
    this.#rulers.forEach(({ element, marks }, axis) => {
      element.style.translate = axis ? `${-scrollLeft}px` : `0 ${-scrollTop}px`;
      slide(element, marks, axis ? across : down, (line) => ({ element: make("span", {}, String(line + 1)) }));
    });
    if (String([down, across]) === String(this.#spans)) return;
    this.#spans = [down, across];
    slide(this.sheet, this.#rows, down, (row) => ({
      element: make("div", { role: "row", ariaRowIndex: String(row + 1) }),
      cells: new Map(),
    }));
    this.#rows.forEach(({ element, cells }, row) =>
      slide(element, cells, across, (col) => ({
        element: make("div", { role: "gridcell", ariaColIndex: String(col + 1), id: this.#idOf([row + 1, col + 1]) }),
      })),
    );
    this.#paint();
  }

  /** All rows, or `only` these. */
  #paint(only?: number[]): void {
    const { cols, faces } = this.grid;
    const placeOf = ([row, col]: Cell): number => (col >= 1 && col <= cols ? (row - 1) * cols + col - 1 : -1);
    const [cursor, pressed] = [placeOf(this.cursor), this.#pressed.map(placeOf)];
    this.#rows.forEach(
      ({ cells }, row) =>
        (only?.includes(row) ?? true) &&
        cells.forEach((cell, col) => {
          const index = row * cols + col;
          const [face, note] = [faces[index] ?? HIDDEN, this.#notes.at(index)];
          const extra =
            (index === cursor ? " cursor" : "") + (face === HIDDEN && pressed.includes(index) ? " pressed" : "");
          const look = face + extra + (note ? JSON.stringify(note) : "");
          if (look === cell.look) return;
          const { className, text, words } = lookOf(face, note);
          cell.look = look;
          Object.assign(cell.element, { className: `cell ${className}${extra}`, textContent: text, ariaLabel: words });
        }),
    );
    if (this.#rows.get(this.cursor[0] - 1)?.cells.has(this.cursor[1] - 1))
      this.element.setAttribute("aria-activedescendant", this.#idOf(this.cursor));
    else this.element.removeAttribute("aria-activedescendant");
  }

  #idOf([row, col]: Cell): string {
    return `${this.section.id}-${row}-${col}`;
  }
}

/** Makes the children of `parent` those of `span`, in order. */
function slide<T extends Drawn>(
  parent: HTMLElement,
  held: Map<number, T>,
  [first, end]: Span,
  draw: (at: number) => T,
): void {
  held.forEach(({ element }, at) => (at < first || at >= end) && held.delete(at) && element.remove());
  for (let at = end - 1, next: HTMLElement | null = null; at >= first; at--) {
    let drawn = held.get(at);
    if (!drawn) {
      held.set(at, (drawn = draw(at)));
      drawn.element.style.setProperty("--at", String(at));
      parent.insertBefore(drawn.element, next);
    }
    next = drawn.element;
  }
}

export function lookOf(face: number, note: Note | undefined): { className: string; text: string; words: string } {
  const [className, words] = FACES[face] ?? [`n${face}`, face === 0 ? "empty" : String(face)];
  const { spot, hasQuestionMark, isInDoubt } = note ?? {};
  const chance = face === HIDDEN && spot !== "safe" && spot !== "proved" ? note?.chance : undefined;
  const heat = chance && `chance heat${HEATS.filter((step) => chance.share >= step).length}`;
  const mark =
    spot === "safe" ? "✓" : spot === "proved" ? "" : (chance?.label.replace("%", "") ?? (hasQuestionMark ? "?" : ""));
  const told = chance && `${chance.isExact ? "" : "about "}${chance.label} chance of a mine`;
  return {
    className: [className, heat, spot, isInDoubt && "doubt"].filter(Boolean).join(" "),
    text: face > 0 ? String(face) : face === HIDDEN ? mark : "",
    words: [words, isInDoubt && "in doubt", hasQuestionMark && "question mark", told, spot && SPOTS[spot]]
      .filter(Boolean)
      .join(", "),
  };
}
