/** The viewer of replays. */

import { type Analysis, Replay, type ReplayReview } from "demine";
import { Board } from "./board.js";
import { coaching } from "./coaching.js";
import {
  type Said,
  attempt,
  button,
  download,
  enable,
  find,
  isOn,
  make,
  on,
  onFile,
  paragraphs,
  seconds,
  showRemarks,
  tell,
  turn,
  when,
} from "./dom.js";
import { Graph } from "./graph.js";
import { Jobs } from "./jobs.js";
import { FOR_PEOPLE, Notes, Proof } from "./notes.js";
import { open } from "./opening.js";
import { go } from "./parts.js";
import { finishedGames } from "./store.js";

const MOST_LISTED = 20;

interface Viewing {
  replay: Replay;
  pointer: Float32Array;
  review?: ReplayReview;
  chances?: [number, number][];
  /** The moves that are on the board. */
  made: number;
  timeMs: number;
  proof?: Proof;
  analysis?: Analysis;
}

const [section, slider] = [find("#review"), find<HTMLInputElement>("#seek")];
const [gameJobs, moveJobs] = [new Jobs(), new Jobs()];
const pointer = make("div", { className: "pointer" });
const graph = new Graph(seek);
const board = new Board(
  section,
  { press: () => watch(!isOn("#watch")), keys: { n: () => seekBy(1), b: () => seekBy(-1), i: explain } },
  310,
);
let viewing: Viewing | undefined;
/** The other games of a set. */
let set: Replay[] = [];
let frame = 0;

export function showFile(file: Uint8Array): Promise<void> {
  return show([Replay.read(file)]);
}

export async function show(replays: Replay[]): Promise<void> {
  set = replays.length > 1 ? replays : [];
  await Promise.all([list(), replays[0] && view(replays[0])]);
}

async function view(replay: Replay): Promise<void> {
  const own: Viewing = (viewing = { replay, pointer: replay.pointer(), made: 0, timeMs: 0 });
  const { rows, cols, mines } = replay.board;
  gameJobs.cancel();
  section
    .querySelectorAll<HTMLElement>(".needs-replay, .empty")
    .forEach((part) => (part.hidden = part.matches(".empty")));
  find("#replay-name").textContent = `${rows} by ${cols}, ${mines} mines${replay.player && `, by ${replay.player}`}`;
  find("#coach").replaceChildren(...paragraphs([replay.score, "Reviewing the game."]));
  Object.assign(slider, { min: replay.givenMoves, max: replay.moves.length });
  graph.draw(replay.moves.length, [], []);
  const isLost = replay.positionAfter(replay.moves.length).status === "lost";
  seek(isLost ? replay.moves.length - 1 : 0);
  own.review = await gameJobs.call("reviewReplay", replay.file);
  showReview(replay, own.review);
  draw();
  own.chances = await gameJobs.call("winChances", replay.file);
  graph.draw(replay.moves.length, own.chances, errorsOf(own.review));
  draw();
}

/** The mistakes after the blind clicks with which the game began. */
function errorsOf({ mistakes, moves }: ReplayReview): number[] {
  return mistakes.filter((index) => !moves[index]?.blind);
}

function showReview(replay: Replay, review: ReplayReview): void {
  const { judgement, mistakes, moves, pace } = review;
  const jumps = (title: string, entries: [number, string][]): HTMLElement[] => {
    const items = entries.slice(0, MOST_LISTED).map(([index, words]) =>
      make(
        "li",
        {},
        button(`Move ${index + 1}: ${words}`, () => seek(index)),
      ),
    );
    return items.length ? [make("h3", {}, title), make("ul", { className: "list" }, ...items)] : [];
  };
  const errors = errorsOf(review);
  find("#coach").replaceChildren(
    ...paragraphs([
      replay.score,
      judgement,
      errors.length < mistakes.length && "The blind clicks that opened the board are left out below.",
    ]),
    ...jumps(
      "Mistakes, the costliest first",
      errors.map((index) => [index, `${moves[index]?.move}, ${moves[index]?.verdict?.replace("_", " ")}`]),
    ),
    ...coaching(pace),
    ...jumps(
      "The longest pauses",
      pace.pauses.map(({ index, timeMs, pattern }) => [index, `${seconds(timeMs)} s, ${pattern}`]),
    ),
    ...paragraphs([pace.wastedInWords.length > 0 && `Wasted: ${pace.wastedInWords.join("; ")}.`]),
  );
}

/** Stops after so many moves. */
function seek(moves: number): void {
  if (!viewing) return;
  const { replay } = viewing;
  const made = Math.max(replay.givenMoves, Math.min(replay.moves.length, moves));
  watch(false);
  viewing.timeMs = replay.moves[made - 1]?.timeMs ?? 0;
  showAfter(viewing, made);
  board.moveTo(replay.moves[made]?.cell ?? board.cursor);
}

function seekBy(moves: number): void {
  seek((viewing?.made ?? 0) + moves);
}

function showAfter(own: Viewing, made: number): void {
  Object.assign(own, { made, proof: undefined, analysis: undefined });
  moveJobs.cancel();
  draw();
  const position = own.replay.positionAfter(made);
  if (!isOn("#replay-map") || position.status !== "playing") return;
  void attempt(async () => {
    own.analysis = await moveJobs.call("analyze", position, FOR_PEOPLE);
    draw();
  });
}

function watch(isWatching: boolean): void {
  const own = viewing;
  cancelAnimationFrame(frame);
  if (isWatching && own?.made === own?.replay.moves.length) seek(0);
  turn("#watch", isWatching);
  // Nobody could listen to every move.
  find(".remarks", section).ariaLive = isWatching ? "off" : "polite";
  if (!isWatching || !own) return;
  let latest = performance.now();
  const goOn = (): void => {
    const [now, { moves }] = [performance.now(), own.replay];
    own.timeMs += Math.min(now - latest, 200) * Number(find<HTMLSelectElement>("#speed").value);
    latest = now;
    let due = own.made;
    while ((moves[due]?.timeMs ?? Infinity) <= own.timeMs) due++;
    if (due === moves.length) return seek(due);
    if (due > own.made) showAfter(own, due);
    movePointer(own);
    frame = requestAnimationFrame(goOn);
  };
  frame = requestAnimationFrame(goOn);
}

function movePointer({ pointer: places, timeMs }: Viewing): void {
  let at = 0;
  while ((places[at + 3] ?? Infinity) <= timeMs) at += 3;
  pointer.style.setProperty("--across", String(places[at + 1] ?? -1));
  pointer.style.setProperty("--down", String(places[at + 2] ?? -1));
}

function draw(): void {
  if (!viewing) return;
  const { replay, review, chances, made, proof, analysis } = viewing;
  const [next, judged] = [replay.moves[made], review?.moves[made]];
  const isMistake = review?.mistakes.includes(made) ?? false;
  const notes = new Notes(replay.board.cols)
    .addAnalysis(analysis)
    .add([next?.cell], { spot: isMistake ? "wrong" : "next" });
  if (isMistake) notes.add([judged?.better], { spot: judged?.proof ? "safe" : "best" });
  board.show({ ...replay.board, faces: replay.positionAfter(made).faces }, notes.addProof(proof));
  const comment: Said = next && {
    tone: isMistake ? "bad" : "plain",
    text: `Next: ${next.move}${judged?.comment ? `, ${judged.comment}` : ""}.`,
  };
  showRemarks(section, [proof?.words ?? comment ?? replay.score, analysis?.words?.winning, analysis?.words?.best]);
  find("#progress").textContent =
    `Move ${made} of ${replay.moves.length}, ${seconds(replay.moves[made - 1]?.timeMs ?? 0)} s${chances ? ". Above is the estimated chance of winning" : ""}`;
  slider.value = String(made);
  enable("#why", next !== undefined);
  graph.point(made);
  movePointer(viewing);
}

/** Proves the next step, or the safe cell that it passed over. */
async function explain(): Promise<void> {
  const own = viewing;
  if (!own) return;
  watch(false);
  if (!own.proof?.turn()) {
    const judged = own.review?.moves[own.made];
    const [position, cell] = [
      own.replay.positionAfter(own.made),
      (judged?.proof && judged.better) || own.replay.moves[own.made]?.cell,
    ];
    const hint =
      (cell && (await moveJobs.call("explain", position, cell))) ??
      (await moveJobs.call("advise", position)).find((one) => one.proof.length);
    if (!hint) return tell("Nothing is proved here. The chances show the best guess.");
    own.proof = new Proof(hint);
  }
  draw();
}

async function list(): Promise<void> {
  const ofTheSet = set.map((replay, place) =>
    button(`Game ${place + 1} of the set: ${replay.score.text}`, () => view(replay)),
  );
  const finished = set.length ? [] : (await finishedGames()).slice(0, MOST_LISTED);
  const own = finished.map(({ name, status, played, replay }) =>
    button(`${name}, ${status} · ${when(played)}`, () => view(Replay.read(replay))),
  );
  find("#replays").replaceChildren(...[...ofTheSet, ...own].map((one) => make("li", {}, one)));
}

export const enter = list;

export function leave(): void {
  watch(false);
}

board.sheet.append(pointer);
onFile("#replay-file", (file) => open(file, true));
on(slider, "input", () => seek(slider.valueAsNumber));
on("#back", "click", () => seekBy(-1));
on("#forward", "click", () => seekBy(1));
on("#watch", "click", () => watch(!isOn("#watch")));
on("#why", "click", explain);
on("#replay-map", "click", () => {
  turn("#replay-map");
  if (viewing) showAfter(viewing, viewing.made);
});
on("#download", "click", () => viewing && download("demine.evf", viewing.replay.toBytes()));
on("#drill-replay", "click", async () => viewing && (await go("train")).drillReplays([viewing.replay.file]));
on("#try-again", "click", async () => {
  // After the end, it is the last move that is tried again.
  const game = viewing?.replay.gameAfter(Math.max(0, Math.min(viewing.made, viewing.replay.moves.length - 1)));
  if (game) (await go("play")).playOn(game);
});
