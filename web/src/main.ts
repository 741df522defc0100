/** Starts the page, and takes what is pasted or dropped anywhere on it. */

import { attempt, find, on, tell } from "./dom.js";
import { followTheAddress, go } from "./parts.js";
import "./play.js";
import { keepSettings, settings } from "./store.js";

const theme = find<HTMLSelectElement>("#theme");
document.documentElement.dataset.theme = theme.value = String(settings().theme ?? "");
on(theme, "change", () => keepSettings({ theme: (document.documentElement.dataset.theme = theme.value) }));
on("#notice button", "click", () => undefined);

function take(event: Event, given: DataTransfer | null): void {
  const [file, text] = [given?.files[0], given?.getData("text/plain")];
  const isForAField = (event.target as Element).matches?.(
    "input:not([type=radio], [type=checkbox], [type=file]), textarea",
  );
  if (!file && (!text || isForAField)) return;
  event.preventDefault();
  tell();
  void attempt(async () => {
    const { open } = await import("./opening.js");
    await open(file ?? (text as string));
  });
}

document.addEventListener("paste", (event) => take(event, event.clipboardData));
document.addEventListener("drop", (event) => take(event, event.dataTransfer));
document.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("hashchange", () => {
  tell();
  void attempt(followTheAddress);
});

// If a part cannot be loaded, the game still can.
void attempt(() =>
  followTheAddress().catch(async (error: unknown) => {
    if (!document.querySelector("main > section:not([hidden])")) await go("play");
    throw error;
  }),
);
// Without it, as on a host that is not secure, the page only needs to be online.
navigator.serviceWorker?.register("offline.js").catch(() => undefined);
