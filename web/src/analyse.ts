/** The analysis board. */

import {
  type Analysis,
  type Cell,
  DemineError,
  FLAG,
  Game,
  HIDDEN,
  type Screenshot,
  type Setup,
  writePosition,
} from "demine";
import { Board } from "./board.js";
import {
  type Said,
  attempt,
  button,
  enable,
  field,
  find,
  make,
  on,
  onFile,
  paragraphs,
  say,
  sentence,
  showRemarks,
  tell,
} from "./dom.js";
import { Jobs } from "./jobs.js";
import { queryOf, setupIn } from "./links.js";
import { FOR_PEOPLE, type Grid, Notes, Proof, gridOf } from "./notes.js";
import { open } from "./opening.js";
import { go } from "./parts.js";

const SIDES = ["top", "bottom", "left", "right"];
const [MOST_EDITS, MOST_SAFE_CELLS, CANDIDATES] = [1000, 12, 3];
/** In the order in which taps go through them. */
const TILES = [HIDDEN, 0, 1, 2, 3, 4, 5, 6, 7, 8, FLAG];

const [section, form, picture] = [find("#analyse"), find("#source"), find<HTMLImageElement>("#shot img")];
const jobs = new Jobs();
let setup: Setup = { position: "0001..../1112..../......../......../........", mines: 8 };
/** What was said of the picture or the file that it came from, and the picture. */
let reading: { notes: string[]; doubtful: Cell[]; picture?: Blob } = { notes: [], doubtful: [] };
let pictureShown: Blob | undefined;
const earlier: [Setup, typeof reading][] = [];
let found: { analysis?: Analysis; fault?: DemineError; proof?: Proof } = {};

const setTo =
  (tile: number) =>
  (cell: Cell): void =>
    edit(cell, tile);
function press(cell: Cell): unknown {
  const brush = find<HTMLInputElement>("#brush :checked").value;
  if (brush === "reason") return explain(cell);
  return edit(cell, brush === "next" ? (TILES[TILES.indexOf(board.faceAt(cell)) + 1] ?? HIDDEN) : Number(brush));
}
const board: Board = new Board(
  section,
  {
    press,
    mark: (cell) => edit(cell, board.faceAt(cell) === FLAG ? HIDDEN : FLAG),
    keys: {
      ...Object.fromEntries(TILES.slice(1, -1).map((tile) => [tile, setTo(tile)])),
      ".": setTo(HIDDEN),
      backspace: setTo(HIDDEN),
      delete: setTo(HIDDEN),
      i: explain,
      u: undo,
    },
  },
  240,
);

/** Shows a position that was read, with the `notes` on that. */
export function show(read: Setup, notes: string[] = [], screenshot?: Screenshot): void {
  const picture = screenshot && new Blob([screenshot.picture as BlobPart], { type: "image/png" });
  change(read, { notes: notes.map(sentence), doubtful: screenshot?.doubtful ?? [], picture });
}

function change({ position, mines }: Setup, read: typeof reading): void {
  earlier.push([setup, reading]);
  earlier.splice(0, earlier.length - MOST_EDITS);
  [setup, reading] = [{ position, mines }, read];
  refresh();
}

function undo(): void {
  [setup, reading] = earlier.pop() ?? [setup, reading];
  refresh();
}

function refresh(): void {
  const { rows, cols } = gridOf(setup.position);
  Object.entries({ rows, cols, mines: setup.mines ?? "" }).forEach(
    ([name, value]) => (field(form, name).value = String(value)),
  );
  SIDES.forEach((side) => (field(form, side).checked = setup.position.includes(side)));
  find("#shot").hidden = !reading.picture;
  if (reading.picture && reading.picture !== pictureShown) {
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL((pictureShown = reading.picture));
  }
  find(".pair").style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  if (earlier.length > 0 && !section.hidden) history.replaceState(null, "", `#analyse?${queryOf(setup)}`);
  jobs.cancel();
  found = {};
  draw();
  void attempt(analyse);
}

async function analyse(): Promise<void> {
  try {
    // The chances come at once, and the best steps may take a search.
    for (const wanted of [{ best: false }, setup.mines === null ? {} : { candidates: CANDIDATES }]) {
      found.analysis = await jobs.call("analyze", setup, { ...FOR_PEOPLE, density: "usual", ...wanted });
      draw();
    }
  } catch (error) {
    if (!(error instanceof DemineError)) throw error;
    found.fault = error;
    draw();
  }
}

async function explain(cell: Cell): Promise<void> {
  const isShown = String(found.proof?.hint.cell) === String(cell);
  const hint = isShown ? found.proof?.turn().hint : await jobs.call("explain", setup, cell);
  if (!hint) return tell(`Nothing proves cell ${cell.join(" ")} safe.`);
  if (!isShown) found.proof = new Proof(hint);
  draw();
  board.moveTo(cell);
  board.element.scrollIntoView({ block: "nearest" });
  find("#reason").scrollIntoView({ block: "nearest" });
}

function draw(): void {
  const [grid, { analysis, fault, proof }] = [gridOf(setup.position), found];
  const notes = proof
    ? new Notes(grid.cols).addProof(proof)
    : new Notes(grid.cols).addAnalysis(analysis).add(reading.doubtful, { isInDoubt: true });
  board.show(grid, notes.add([fault?.cell], { spot: "wrong" }));
  const { words, safe = [] } = analysis ?? {};
  const verdict: Said[] = fault
    ? [{ tone: "bad", text: sentence(fault.message) }]
    : [words?.summary ?? "Thinking.", words?.winning, words?.best && { tone: "good", text: words.best }];
  showRemarks(section, [...verdict, ...reading.notes]);
  find("#candidates").replaceChildren(
    ...(safe.length ? [] : (words?.candidates ?? [])).map((one) => make("li", {}, one)),
  );
  const listed = safe.slice(0, MOST_SAFE_CELLS);
  const list = find("#safe-cells");
  const why = (cell: Cell): HTMLElement =>
    Object.assign(
      button(cell.join(" "), () => explain(cell)),
      { ariaLabel: `Why is ${cell.join(" ")} safe?` },
    );
  if (list.dataset.cells !== String(listed))
    list.replaceChildren(
      ...paragraphs([listed.length > 0 && "Choose a safe cell for its reason:"]),
      ...listed.map(why),
    );
  list.dataset.cells = String(listed);
  find("#reason").replaceChildren(...(proof ? [proof.words, " ", button("Back to the chances", hideProof)] : []));
  enable("#unedit", earlier.length > 0);
}

function hideProof(): void {
  found.proof = undefined;
  draw();
  board.element.focus();
}

function edit(cell: Cell, tile: number): void {
  const grid = gridOf(setup.position);
  grid.faces[(cell[0] - 1) * grid.cols + cell[1] - 1] = tile;
  rewrite(grid, grid.rows, grid.cols, cell);
  say(board.describe(cell));
}

/** Makes the position that of `grid` at this size, with the form's total and cuts. An `edited` cell is no longer in doubt. */
function rewrite(grid: Grid, rows: number, cols: number, edited?: Cell): void {
  if (![rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= 255))
    throw new Error("a board has 1 to 255 rows and columns");
  const tile = (row: number, col: number): number =>
    (col < grid.cols ? grid.faces[row * grid.cols + col] : undefined) ?? HIDDEN;
  const tiles = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => tile(row, col)));
  const cut = SIDES.filter((side) => field(form, side).checked).join() || undefined;
  const total = field(form, "mines");
  const isAsRead = rows === grid.rows && cols === grid.cols;
  const doubtful = reading.doubtful.filter((cell) => String(cell) !== String(edited));
  change(
    { position: writePosition(tiles, { cut }), mines: total.value === "" ? null : total.valueAsNumber },
    isAsRead ? { ...reading, notes: [], doubtful } : { notes: [], doubtful: [] },
  );
}

/** So that pictures can be read offline too. */
function fetchTheReader(): void {
  fetch("demine/reader-wasm.js")
    .then((reader) => reader.blob())
    .catch(() => undefined);
}

export function enter(query: URLSearchParams): void {
  refresh();
  const linked = query.has("position") && setupIn(query);
  if (linked && queryOf(linked) !== queryOf(setup)) show(linked);
}

const brushes = [
  ["next", "Count up"],
  ["reason", "Why"],
  [HIDDEN, "Hide"],
  [FLAG, "Flag"],
  ...TILES.slice(1, -1).map((tile) => [tile, tile]),
];
find("#brush").append(
  ...brushes.map(([value, name], place) =>
    make(
      "label",
      {},
      make("input", { type: "radio", name: "brush", value: String(value), checked: place === 0 }),
      String(name),
    ),
  ),
);
if (navigator.serviceWorker?.controller) fetchTheReader();
navigator.serviceWorker?.addEventListener("controllerchange", fetchTheReader);
onFile("#position-file", (file) => open(file));
on(picture, "click", (event) => {
  const [{ offsetX, offsetY }, { rows, cols }] = [event as MouseEvent, board.grid];
  board.moveTo([Math.floor((offsetY / picture.height) * rows) + 1, Math.floor((offsetX / picture.width) * cols) + 1]);
  return press(board.cursor);
});
on(form, "submit", () => field(form, "text").value.trim() && open(field(form, "text").value));
on("#facts", "change", () =>
  rewrite(gridOf(setup.position), field(form, "rows").valueAsNumber, field(form, "cols").valueAsNumber),
);
on("#unedit", "click", undo);
on("#play-on", "click", async () => {
  if (setup.mines === null) return tell("A game needs the whole board, and its number of mines under All mines.");
  const game = Game.fromPosition(setup, { rules: "modern" });
  (await go("play")).playOn(game);
});
on("#share", "click", async () => {
  history.replaceState(null, "", `#analyse?${queryOf(setup)}`);
  const isCopied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  tell(isCopied ? "The link is copied." : "The link is in the address bar.");
});
