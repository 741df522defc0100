/** Drills. */

import { type Analysis, type Cell, Drill, FLAG, type Grade, HIDDEN, type Problem, topics } from "demine";
import { Board, lookOf } from "./board.js";
import { enable, field, find, make, on, showRemarks, tell } from "./dom.js";
import { Jobs } from "./jobs.js";
import { FOR_PEOPLE, type Grid, Notes, Proof, gridOf } from "./notes.js";
import { finishedGames } from "./store.js";

const [PROBLEMS, LATEST_GAMES] = [10, 20];

interface Sitting {
  drill: Drill;
  /** The problem, with the flags that the person has set on it. */
  grid: Grid;
  answer?: Cell;
  grade?: Grade;
  proof?: Proof;
  analysis?: Analysis;
}

const [section, form] = [find("#train"), find<HTMLFormElement>("#practice")];
const [jobs, kinds] = [new Jobs(), topics()];
const board = new Board(section, { press: answer, mark, keys: { n: goOn, i: turnProof } }, 170);
let sitting: Sitting | undefined;

/** A drill of the mistakes and the long pauses in these replays. */
export async function drillReplays(files: Uint8Array[]): Promise<void> {
  jobs.cancel();
  const problems = (await Promise.all(files.map((file) => jobs.call("replayProblems", file)))).flat();
  if (problems.length) begin("Your mistakes", problems);
  else
    tell(
      files.length
        ? "There is no mistake and no long pause to drill."
        : "Finish a game first, or open a replay under Review.",
    );
}

function begin(name: string, problems: Problem[]): void {
  section.querySelectorAll<HTMLElement>(".table > *, #drill").forEach((part) => (part.hidden = part.matches(".empty")));
  find("#drill-name").textContent = name;
  pose(new Drill(problems));
  board.element.focus();
}

function pose(drill: Drill): void {
  jobs.cancel();
  sitting = { drill, grid: drill.problem ? gridOf(drill.problem.position) : board.grid };
  draw();
  // On a board that scrolls, the view goes to where the numbers meet the hidden cells.
  const { faces, cols } = sitting.grid;
  const edge = [...faces.keys()].filter(
    (at) => faces[at] === HIDDEN && [-1, 1, -cols, cols].some((away) => (faces[at + away] ?? 0) > 0),
  );
  const middle = edge[edge.length >> 1] ?? 0;
  board.moveTo([Math.floor(middle / cols) + 1, (middle % cols) + 1], true);
}

async function answer(cell: Cell): Promise<void> {
  const [own, problem] = [sitting, sitting?.drill.problem];
  if (own?.grade) return goOn();
  if (!own || !problem || own.answer || board.faceAt(cell) !== HIDDEN) return;
  own.answer = cell;
  own.grade = await jobs.call("grade", problem, cell);
  draw();
  const hint = own.grade.safeCell && (await jobs.call("explain", problem, own.grade.safeCell));
  if (hint) own.proof = new Proof(hint);
  else own.analysis = await jobs.call("analyze", problem, FOR_PEOPLE);
  draw();
}

function mark([row, col]: Cell): void {
  const face = board.faceAt([row, col]);
  if (!sitting || sitting.answer || face >= 0) return;
  sitting.grid.faces[(row - 1) * sitting.grid.cols + col - 1] = face === FLAG ? HIDDEN : FLAG;
  draw();
}

function goOn(): void {
  if (!sitting?.drill.problem) return;
  sitting.drill.goOn(sitting.grade?.solved ?? false);
  pose(sitting.drill);
}

function turnProof(): void {
  sitting?.proof?.turn();
  draw();
}

function draw(): void {
  if (!sitting) return;
  const { drill, grid, answer, grade, proof, analysis } = sitting;
  const notes = new Notes(grid.cols).addAnalysis(analysis).addProof(proof);
  board.show(grid, grade?.solved === false ? notes.add([answer], { spot: "wrong" }) : notes);
  const left =
    drill.problem && `Mines left: ${drill.problem.mines - grid.faces.filter((face) => face === FLAG).length}.`;
  showRemarks(section, [grade?.remark ?? drill.prompt, proof?.words, analysis?.words?.best, left]);
  Object.assign(find("progress", section), {
    max: drill.problems.length,
    value: drill.solved + Number(grade?.solved ?? false),
  });
  find("#next-problem").textContent = grade ? "Next" : "Skip";
  enable("#next-problem", drill.problem !== undefined);
  enable("#proof", (proof?.hint.proof.length ?? 0) > 1);
}

function showPattern(): void {
  const rows =
    kinds
      .find(({ name }) => name === field(form, "kind").value)
      ?.picture?.trimEnd()
      .split("\n") ?? [];
  const cols = Math.max(0, ...rows.map((row) => (row.length + 1) / 2));
  const cell = (symbol = " "): HTMLElement => {
    const { className, text } = lookOf("xo.".includes(symbol) ? HIDDEN : Number(symbol), {
      spot: symbol === "x" ? "proved" : symbol === "o" ? "safe" : undefined,
    });
    return make("div", { className: `cell ${className}` }, text);
  };
  const ariaLabel = `An example, in which x is a mine and o is safe: ${rows.join("; ")}`;
  const picture = make(
    "div",
    { className: "pattern", role: "img", ariaLabel },
    ...rows.flatMap((row) => Array.from({ length: cols }, (_, col) => cell(row[2 * col]))),
  );
  picture.style.setProperty("--cols", String(cols));
  find("#pattern").replaceChildren(...(rows.length ? [picture] : []));
}

field(form, "kind").append(...kinds.map(({ name, words }) => new Option(words, name, false, name === "1-2-1")));
showPattern();
on(form, "change", showPattern);
on(form, "submit", async () => {
  const kind = kinds.find(({ name }) => name === field(form, "kind").value);
  jobs.cancel();
  if (kind)
    begin(kind.words, await jobs.call("problems", kind.name, { rows: 12, cols: 12, mines: 28, count: PROBLEMS }));
});
on("#own-mistakes", "click", async () =>
  drillReplays((await finishedGames()).slice(0, LATEST_GAMES).map(({ replay }) => replay)),
);
on("#next-problem", "click", goOn);
on("#proof", "click", turnProof);
