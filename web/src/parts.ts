/** The parts of the page. Each but the game is loaded when it is first shown. */

import { find } from "./dom.js";

const PARTS = {
  play: () => import("./play.js"),
  analyse: () => import("./analyse.js"),
  review: () => import("./review.js"),
  train: () => import("./train.js"),
  stats: () => import("./stats.js"),
};

type Name = keyof typeof PARTS;

interface Part {
  enter?(query: URLSearchParams): unknown;
  leave?(): unknown;
}

let shown: { name: Name; part: Part } | undefined;

/** Shows a part, and gives its module. */
export async function go<N extends Name>(name: N): Promise<Awaited<ReturnType<(typeof PARTS)[N]>>> {
  if (shown?.name !== name) {
    history.pushState(null, "", `#${name}`);
    await followTheAddress();
  }
  return PARTS[name]() as never;
}

export async function followTheAddress(): Promise<void> {
  const address = location.hash;
  const [wanted = "", query = ""] = address.slice(1).split(/\?(.*)/s);
  const name = Object.hasOwn(PARTS, wanted) ? (wanted as Name) : "play";
  const part = (await PARTS[name]()) as Part;
  if (address !== location.hash) return;
  shown?.part.leave?.();
  shown = { name, part };
  for (const other of Object.keys(PARTS)) {
    find(`#${other}`).hidden = other !== name;
    find(`nav [href="#${other}"]`).ariaCurrent = other === name ? "page" : null;
  }
  document.title = `${find(`#${name}`).ariaLabel} · demine`;
  await part.enter?.(new URLSearchParams(query));
}
