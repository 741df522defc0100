/** What runs in a worker. */

import type { DemineError } from "./module.js";
import { builtin, isNode } from "./node.js";
import { type Tasks, tasks } from "./tasks.js";

const port = (isNode
  ? (await builtin<typeof import("node:worker_threads")>("worker_threads")).parentPort
  : self) as unknown as MessagePort;

port.onmessage = async ({ data: [name, given] }: MessageEvent<[keyof Tasks, unknown[]]>): Promise<void> => {
  try {
    port.postMessage({ value: await (tasks[name] as (...given: unknown[]) => unknown)(...given) });
  } catch (error) {
    const { code = "bad-argument", message, cell } = error as DemineError;
    port.postMessage({ failure: { code, message, cell } });
  }
};
// A browser drops what is sent before this.
port.postMessage("ready");
