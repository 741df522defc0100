/** The game. */

import { type Analysis, type Cell, HIDDEN, TimedGame } from "demine/play";
import { Board } from "./board.js";
import { dailyPuzzle, dealing, habits, setUp } from "./dealing.js";
import {
  type Said,
  attempt,
  button,
  enable,
  find,
  isOn,
  make,
  on,
  say,
  seconds,
  showRemarks,
  tell,
  turn,
  when,
  write,
} from "./dom.js";
import { Jobs } from "./jobs.js";
import { KeptGame } from "./kept-game.js";
import { FOR_PEOPLE, Notes, Proof } from "./notes.js";
import { go } from "./parts.js";
import { type LeftGame, finishedGames, forgetLeftGame, keepLeftGame, leftGame, leftGames, newId } from "./store.js";

/** Under this key a tab remembers which game is its own. */
const OWN_GAME = "demine.game";

const ownGame = tabsOwnGame();
const section = find("#play");
const jobs = new Jobs();
let game = new KeptGame(TimedGame.deal({ preset: "beginner" }));
/** What has been found out about the board as it stands. */
let found: { proof?: Proof; analysis?: Analysis; ending?: Said[] } = {};
let thrownAway: LeftGame | undefined;

const click = (selector: string) => (): void => find(selector).click();
const step = (cell: Cell): void => move(cell, () => game.timed.press(cell));
const mark = (cell: Cell): void => move(cell, () => game.timed.mark(cell, habits()));
const board: Board = new Board(section, {
  press: (cell) => (isOn("#flag-switch") && board.faceAt(cell) < 0 ? mark : step)(cell),
  hold: (cell) => (isOn("#flag-switch") || board.faceAt(cell) >= 0 ? step : mark)(cell),
  mark,
  chord: (cell) => move(cell, () => game.timed.chord(cell)),
  keys: {
    i: click("#hint"),
    m: click("#map"),
    u: click("#undo"),
    y: click("#redo"),
    p: click("#pause"),
    r: click("#restart"),
    n: click("#new"),
  },
});

function tabsOwnGame(): string | null {
  try {
    return sessionStorage.getItem(OWN_GAME);
  } catch {
    // The first move will say that nothing can be kept.
    return null;
  }
}

function move(cell: Cell, play: () => void): void {
  if (isOn("#pause")) return pause(false);
  const before = game.timed.state;
  if (before.status !== "playing") return;
  play();
  changed();
  const opened = game.timed.state.openCells - before.openCells;
  say(`${board.describe(cell)}${opened > 1 ? `, ${opened} cells opened` : ""}`);
}

/** After any change of the board. A game that cannot be kept is drawn all the same. */
function changed(): void {
  turn("#pause", false);
  void attempt(() => {
    game.keep();
    sessionStorage.setItem(OWN_GAME, game.id);
  });
  lookAfresh();
}

function lookAfresh(): void {
  jobs.cancel();
  found = {};
  draw();
  void attempt(game.timed.state.status === "playing" ? findChances : conclude);
}

function draw(): void {
  const [state, isPaused] = [game.timed.state, isOn("#pause")];
  const { proof, analysis, ending = [] } = found;
  const notes = new Notes(state.cols)
    .add(state.marks, { hasQuestionMark: true })
    .add([state.safeStart], { spot: "safe" });
  if (isPaused) board.show({ ...state, faces: state.faces.map(() => HIDDEN) });
  else board.show(state, notes.addAnalysis(analysis).addProof(proof));
  const isOver = state.status !== "playing";
  const chances = [analysis?.words?.winning, analysis?.words?.best, analysis?.words?.caveat];
  showRemarks(
    section,
    isPaused
      ? ["Paused."]
      : [state.score, ...ending, proof?.words, ...chances, state.openCells === 0 && !isOver && state.promise],
  );
  write("#game-name", game.name);
  write("#new", { playing: "New game", won: "Won! Again", lost: "Lost. Again" }[state.status]);
  write("#mines-left", String(state.minesLeft));
  find("#review-this").hidden = find("#drill-this").hidden = !isOver;
  find("#pause").hidden = isOver;
  enable("#hint", !isOver);
  enable("#undo", state.canUndo);
  enable("#redo", state.canRedo);
  showTime();
}

function showTime(): void {
  write("#time", String(Math.floor(game.timed.timeMs / 1000)));
}

function acceptHelp(): void {
  game.timed.noteHelp();
  void attempt(() => game.keep());
}

async function hint(): Promise<void> {
  pause(false);
  acceptHelp();
  const proof = found.proof?.turn() ?? new Proof(await jobs.call("hint", game.timed.saveGame()));
  found.proof = proof;
  draw();
  board.moveTo(proof.hint.cell);
}

async function findChances(): Promise<void> {
  const state = game.timed.state;
  if (!isOn("#map")) return;
  if (state.openCells > 0) acceptHelp();
  found.analysis = await jobs.call("analyze", state, FOR_PEOPLE);
  draw();
}

async function conclude(): Promise<void> {
  const own = found;
  const { replay, ranking } = await game.finish();
  own.ending = [ranking];
  if (own !== found) return;
  draw();
  const review = await jobs.call("reviewReplay", replay);
  own.ending.push(review.judgement, review.pace.advice[0]);
  draw();
}

/** The clock runs while the board can be seen. */
function pause(isPaused = isOn("#pause")): void {
  turn("#pause", isPaused);
  if (isPaused || section.hidden || document.hidden) game.timed.pause();
  else game.timed.resume();
  void attempt(() => game.keepTime());
  draw();
}

function takeUp(next: KeptGame): void {
  game.timed.pause();
  void attempt(() => game.keepTime());
  game = next;
  found = {};
  pause(false);
  lookAfresh();
  void attempt(() => {
    sessionStorage.setItem(OWN_GAME, game.id);
    listLeftGames();
  });
}

/** Goes on from a game of another part of the page. */
export function playOn(from: { save(): string }): void {
  takeUp(new KeptGame(TimedGame.of(from, habits())));
  changed();
  board.element.focus();
}

function dealt(): KeptGame {
  return new KeptGame(TimedGame.deal(dealing(), habits()));
}

function deal(): void {
  takeUp(dealt());
  find("#new").scrollIntoView({ block: "nearest" });
  say(`A new game: ${game.timed.state.name}`);
}

function listLeftGames(): void {
  const entry = (record: LeftGame): HTMLElement => {
    const words = `${record.name} · ${when(record.played)}`;
    const goOn = button(words, () => {
      takeUp(KeptGame.open(leftGame(record.id) ?? record));
      board.element.focus();
    });
    return make(
      "li",
      {},
      goOn,
      Object.assign(
        button("×", () => throwAway(record)),
        { ariaLabel: `Throw away ${words}` },
      ),
    );
  };
  const entries = leftGames()
    .filter(({ id }) => id !== game.id)
    .map(entry);
  if (thrownAway)
    entries.push(
      make(
        "li",
        {},
        button("Bring back the game that you threw away", () => throwAway(undefined)),
      ),
    );
  find("#left-games ul").replaceChildren(...entries);
  find("#left-games").hidden = entries.length === 0;
}

/** Without a record, it brings the latest one back. */
function throwAway(record: LeftGame | undefined): void {
  if (record) forgetLeftGame(record.id);
  else if (thrownAway) keepLeftGame(thrownAway);
  thrownAway = record;
  listLeftGames();
  find("#left-games li:last-child button").focus();
}

export function enter(): void {
  pause();
  void attempt(listLeftGames);
}

export function leave(): void {
  game.timed.pause();
  void attempt(() => game.keepTime());
}

setUp(deal, (isAHabit) => {
  const { isUnderWay, openCells, status } = game.timed.state;
  if (status === "playing" ? !isUnderWay && openCells === 0 : !isAHabit) takeUp(dealt());
});
on("#new", "click", deal);
on("#hint", "click", hint);
on("#flag-switch", "click", () => turn("#flag-switch"));
on("#pause", "click", () => pause(!isOn("#pause")));
on("#map", "click", () => {
  turn("#map");
  if (game.timed.state.status === "playing") lookAfresh();
});
for (const verb of ["undo", "redo"] as const) {
  on(`#${verb}`, "click", () => {
    game.timed[verb]();
    changed();
    say(`${verb} done`);
  });
}
on("#restart", "click", () => {
  const again = TimedGame.restore(game.timed.save());
  again.restart(habits());
  takeUp(new KeptGame(again));
});
on("#daily", "click", async () => {
  const { dealing, start } = dailyPuzzle();
  const isTodays = ({ id }: { id: string }): boolean => id.startsWith(`daily-${dealing.seed}-`);
  const begun = leftGames().find(isTodays);
  takeUp(
    begun ? KeptGame.open(begun) : new KeptGame(TimedGame.deal(dealing, habits()), `daily-${dealing.seed}-${newId()}`),
  );
  board.moveTo(start, true);
  if (!begun) step(start);
  board.element.focus();
  const won = (await finishedGames()).find((one) => isTodays(one) && one.status === "won");
  if (won) tell(`You have solved today's puzzle before, in ${seconds(won.timeMs)} s.`);
});
on("#review-this", "click", async () => (await go("review")).showFile(await game.record()));
on("#drill-this", "click", async () => (await go("train")).drillReplays([await game.record()]));

document.addEventListener("visibilitychange", () => pause());
window.addEventListener("pagehide", leave);
window.addEventListener("blur", () => attempt(() => game.keepTime()));
window.addEventListener("storage", () =>
  attempt(() => {
    if (game.catchUp()) {
      pause();
      jobs.cancel();
      found = {};
      draw();
    }
    listLeftGames();
  }),
);
setInterval(showTime, 200);

void attempt(deal);
void attempt(() => {
  const record = leftGame(ownGame ?? "") ?? (ownGame ? undefined : leftGames()[0]);
  if (record) takeUp(KeptGame.open(record));
});
