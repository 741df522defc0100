/** Gives a file or some text to the part of the page that reads it. */

import { DemineError, Replay, readPositions } from "demine";
import { bytesOf, tell } from "./dom.js";
import { Jobs } from "./jobs.js";
import { setupIn } from "./links.js";
import { go } from "./parts.js";

const jobs = new Jobs();

/** Nothing on the page changes unless it can be read. */
export async function open(given: File | string, isAReplay = false): Promise<void> {
  jobs.cancel();
  if (typeof given === "string") {
    const query = /#analyse\?(\S*)/.exec(given)?.[1];
    return query === undefined
      ? openBytes(new TextEncoder().encode(given))
      : (await go("analyse")).show(setupIn(new URLSearchParams(query)));
  }
  try {
    const bytes = await bytesOf(given);
    const head = String.fromCharCode(...bytes.subarray(0, 30));
    if (head.includes('"demine-page"')) throw new Error(`the file ${given.name} is an export; import it under Stats`);
    if (given.type.startsWith("image/") || /^(.PNG|\xff\xd8\xff|RIFF....WEBP)/s.test(head)) await openPicture(bytes);
    else await openBytes(bytes, isAReplay || /\.(avf|rmv|evfs?|mvf|rawvf)$/i.test(given.name));
  } catch (error) {
    throw error instanceof DemineError ? new Error(`The file ${given.name} cannot be used: ${error.message}`) : error;
  }
}

async function openPicture(bytes: Uint8Array): Promise<void> {
  tell("Reading the picture.");
  const screenshot = await jobs.call("readScreenshot", bytes);
  tell();
  (await go("analyse")).show(screenshot, screenshot.notes, screenshot);
}

async function openBytes(bytes: Uint8Array, isNamedAsAReplay = false): Promise<void> {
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
