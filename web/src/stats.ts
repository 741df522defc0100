/** Totals, best times and the trend, and all that is kept as one file. */

import { Replay, TimedGame, type Totals } from "demine";
import { coaching } from "./coaching.js";
import { bytesOf, download, find, make, on, onFile, paragraphs, seconds, table, tell, when } from "./dom.js";
import { Jobs } from "./jobs.js";
import * as store from "./store.js";

/** The coach looks at so many of the latest games. */
const COACHED = 50;
const FORMAT = "demine-page";

/** This is stored data. A replay is in base 64. */
interface Export {
  format: typeof FORMAT;
  version: 1;
  left: store.LeftGame[];
  finished: (Omit<store.FinishedGame, "replay"> & { replay: string })[];
}

const jobs = new Jobs();

export async function enter(): Promise<void> {
  jobs.cancel();
  const [box, games] = [find("#totals"), await store.finishedGames()];
  const title = make("h2", {}, "Your games");
  if (games.length === 0)
    return box.replaceChildren(
      title,
      ...paragraphs(["Once you have finished a game, its time and its trend are here."]),
    );
  const replays = games.map(({ replay }) => replay);
  const all = await jobs.call("history", replays, { review: false });
  const totals = (rows: Totals[]): (string | number)[][] =>
    rows.map((one) => [one.name, one.games, one.won, seconds(one.bestMs), one.bbbvPerSecond?.toFixed(2) ?? "–"]);
  const titles = ["Games", "Won", "Best", "3BV/s"];
  const best = [...store.bestTimes(games)].map(([kind, { timeMs, played }]) => [kind, seconds(timeMs), when(played)]);
  box.replaceChildren(
    title,
    ...paragraphs([
      `Finished: ${all.games}. Won: ${all.won}. Wins in a row: ${all.currentStreak}, and at most ${all.longestStreak}.`,
      all.trendInWords,
    ]),
    ...table("Best times, without help", ["Kind of game", "Seconds", "When"], best),
    ...table("By board", ["Board", ...titles], totals(all.boards)),
    ...table(`The trend on ${all.boards[0]?.name}`, ["From", ...titles], totals(all.trend)),
  );
  box.append(...coaching(await jobs.call("history", replays.slice(0, COACHED))));
}

on("#export", "click", async () => {
  const encoded = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const finished = (await store.finishedGames()).map((game) => ({ ...game, replay: encoded(game.replay) }));
  const all: Export = { format: FORMAT, version: 1, left: store.leftGames(), finished };
  download("demine-games.json", JSON.stringify(all));
});

/** All of it is checked before any is kept. */
function read(text: string): { left: store.LeftGame[]; finished: store.FinishedGame[] } {
  const { format, version, left, finished } = JSON.parse(text) as Export;
  if (format !== FORMAT || version !== 1 || !left.every(store.isLeftGame)) throw new Error("its format is another");
  left.forEach(({ saved }) => TimedGame.restore(saved));
  const decoded = ({
    id,
    name,
    played,
    status,
    timeMs,
    ranksAs,
    replay,
  }: Export["finished"][0]): store.FinishedGame => {
    if (
      ![id, name, status, ranksAs ?? ""].every((one) => typeof one === "string") ||
      ![played, timeMs].every(Number.isFinite)
    )
      throw new Error("a game's record is damaged");
    return {
      id,
      name,
      played,
      status,
      timeMs,
      ranksAs,
      replay: Replay.read(Uint8Array.from(atob(replay), (letter) => letter.charCodeAt(0))).file,
    };
  };
  return { left, finished: finished.map(decoded) };
}

onFile("#import", async (file) => {
  let given;
  try {
    given = read(new TextDecoder().decode(await bytesOf(file)));
  } catch (error) {
    throw new Error(`The file ${file.name} is no whole export of this page: ${(error as Error).message}`, {
      cause: error,
    });
  }
  const known = (await store.finishedGames()).map(({ id }) => id);
  const finished = given.finished.filter(({ id }) => !known.includes(id));
  // A game that is here already may have gone on since, or ended.
  const left = given.left.filter(
    ({ id }) => !store.leftGame(id) && !known.some((other) => other.startsWith(`${id}-won`)),
  );
  await store.keepFinishedGames(finished);
  left.forEach(store.keepLeftGame);
  await enter();
  tell(`Imported what was new. Finished games: ${finished.length}. Unfinished ones: ${left.length}.`);
});
