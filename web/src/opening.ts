/** Gives a file or some text to the part of the page that reads it. */

import { DemineError, Replay, readPositions } from "demine";
import { bytesOf } from "./dom.js";
import { Jobs } from "./jobs.js";
import { setupIn } from "./links.js";
import { go } from "./parts.js";

const jobs = new Jobs();

/** Nothing on the page changes unless it can be read. */
export async function open(given: File | string): Promise<void> {
  jobs.cancel();
  if (typeof given === "string") {
    const query = /#analyse\?(\S*)/.exec(given)?.[1];
    return query === undefined
      ? openBytes(new TextEncoder().encode(given))
      : (await go("analyse")).show(setupIn(new URLSearchParams(query)));
  }
  try {
    await openBytes(await bytesOf(given), /\.(avf|rmv|evfs?|mvf|rawvf)$/i.test(given.name));
  } catch (error) {
    throw error instanceof DemineError ? new Error(`The file ${given.name} cannot be used: ${error.message}`) : error;
  }
}

async function openBytes(bytes: Uint8Array, isNamedAsAReplay = false): Promise<void> {
  if (/^(.PNG|\xff\xd8\xff|RIFF....WEBP)/s.test(String.fromCharCode(...bytes.subarray(0, 12)))) {
    const screenshot = await jobs.call("readScreenshot", bytes);
    return (await go("analyse")).show(screenshot, screenshot.notes, screenshot);
  }
  let replays: Replay[] | undefined;
  try {
    replays = Replay.readAll(bytes);
  } catch (error) {
    if (isNamedAsAReplay) throw error;
  }
  if (replays) return (await go("review")).show(replays);
  const [first, ...others] = readPositions(bytes);
  if (first)
    (await go("analyse")).show(first, others.length ? [`this is the first of ${others.length + 1} positions`] : []);
}
