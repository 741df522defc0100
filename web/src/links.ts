/** Links to a position. They are stored data, so `#analyse?position=ROWS&mines=N&cut=SIDES` keeps its meaning. */

import { type Setup, readPositions } from "demine";

export function queryOf({ position, mines }: Setup): string {
  const [rows, cut] = position.split(" cut=");
  return [`position=${rows}`, mines !== null && `mines=${mines}`, cut && `cut=${cut}`].filter(Boolean).join("&");
}

export function setupIn(query: URLSearchParams): Setup {
  const settings = ["mines", "cut"].filter((name) => query.has(name)).map((name) => ` ${name}=${query.get(name)}`);
  try {
    return readPositions((query.get("position") ?? "") + settings.join(""))[0] as Setup;
  } catch (error) {
    throw new Error(`the link has no position that can be read: ${(error as Error).message}`, { cause: error });
  }
}
