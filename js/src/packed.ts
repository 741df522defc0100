/** The modules that are loaded only when they are needed. */

import { DemineError } from "./module.js";

export async function packed(module: "engine" | "reader"): Promise<string> {
  try {
    return (await (module === "engine" ? import("./engine-wasm.js") : import("./reader-wasm.js"))).default;
  } catch {
    throw new DemineError("internal", `demine's ${module} could not be loaded; the network may be down`);
  }
}
