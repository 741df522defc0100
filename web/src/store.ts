/**
 * What is kept in the browser. It is stored data: keys may be added, and what an earlier release wrote must still be read.
 *
 * Each game has a record of its own, so tabs do not overwrite one another's. Unfinished ones are in `localStorage`, which
 * is written at once. Finished ones are in IndexedDB, which has more room.
 */

export interface LeftGame {
  id: string;
  name: string;
  /** In Unix time. */
  played: number;
  /** It changes with every move, so that a tab can tell whether another has played on. */
  revision: string;
  /** What `TimedGame.save` gave. */
  saved: string;
}

export interface FinishedGame {
  id: string;
  name: string;
  played: number;
  status: string;
  timeMs: number;
  ranksAs: string | null;
  /** An EVF file. */
  replay: Uint8Array;
}

const [GAME, SETTINGS, FINISHED] = ["demine.game.", "demine.settings", "finished"];

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** A browser may refuse all storage, and what is there may be damaged. */
function read(key: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

export function settings(): Record<string, unknown> {
  return read(SETTINGS) ?? {};
}

export function keepSettings(changed: Record<string, unknown>): void {
  try {
    localStorage.setItem(SETTINGS, JSON.stringify({ ...settings(), ...changed }));
  } catch {
    // They hold until the page is left. A game that cannot be kept says so.
  }
}

export function isLeftGame(record: unknown): record is LeftGame {
  const { id, name, played, revision, saved } = (record ?? {}) as LeftGame;
  return [id, name, revision, saved].every((text) => typeof text === "string") && Number.isFinite(played);
}

export function leftGame(id: string): LeftGame | undefined {
  const record = read(GAME + id);
  return isLeftGame(record) && record.id === id ? record : undefined;
}

/** The latest first. */
export function leftGames(): LeftGame[] {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(GAME));
  return ids.flatMap((key) => leftGame(key.slice(GAME.length)) ?? []).sort(latestFirst);
}

export function keepLeftGame(game: LeftGame): void {
  try {
    localStorage.setItem(GAME + game.id, JSON.stringify(game));
  } catch {
    throw new Error("this browser has no room to keep the game; it goes on, but will not outlive a reload");
  }
}

export function forgetLeftGame(id: string): void {
  if (read(GAME + id)) localStorage.removeItem(GAME + id);
}

function latestFirst(one: { played: number }, other: { played: number }): number {
  return other.played - one.played;
}

let database: Promise<IDBDatabase> | undefined;

async function transact<T>(mode: IDBTransactionMode, work: (games: IDBObjectStore) => T): Promise<T> {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("demine.games", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FINISHED, { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(FINISHED, mode);
  const outcome = work(transaction.objectStore(FINISHED));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(outcome);
    transaction.onabort = () =>
      reject(new Error(`the browser's store of finished games failed: ${transaction.error?.message}`));
  });
}

/** The latest first. */
export async function finishedGames(): Promise<FinishedGame[]> {
  const all = await transact("readonly", (games) => games.getAll());
  return (all.result as FinishedGame[]).sort(latestFirst);
}

/** Adds those whose ids are new. */
export async function keepFinishedGames(finished: FinishedGame[]): Promise<void> {
  await transact("readwrite", (games) => {
    for (const game of finished)
      games.add(game).onerror = (event) =>
        (event.target as IDBRequest).error?.name === "ConstraintError" && event.preventDefault();
  });
}

/** The best time of each kind of game. */
export function bestTimes(games: FinishedGame[]): Map<string, FinishedGame> {
  const best = new Map<string, FinishedGame>();
  for (const game of games) {
    if (game.ranksAs && game.timeMs < (best.get(game.ranksAs)?.timeMs ?? Infinity)) best.set(game.ranksAs, game);
  }
  return best;
}
