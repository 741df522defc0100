/** What runs in a worker. It neither awaits at its top level nor loads a script, as bundlers allow a worker neither. */

import { engine } from "./engine.js";
import type { DemineError } from "./module.js";
import { builtin, isNode } from "./node.js";
import { reader } from "./screenshots.js";
import { type Tasks, tasks } from "./tasks.js";

/** With the first call that needs a module comes that module. */
export type Request = [name: keyof Tasks, given: unknown[], packed?: string];

function serve(port: MessagePort): void {
  port.onmessage = async ({ data: [name, given, packed] }: MessageEvent<Request>): Promise<void> => {
    try {
      if (packed) await (name === "readScreenshot" ? reader : engine).load(packed);
      if (!Object.hasOwn(tasks, name)) throw new RangeError(`a worker has no call ${name}`);
      port.postMessage({ value: await (tasks[name] as (...given: unknown[]) => unknown)(...given) });
    } catch (error) {
      const { code = "bad-argument", message, cell } = error as DemineError;
      port.postMessage({ failure: { code, message, cell } });
    }
  };
  // A browser drops what is sent before this.
  port.postMessage("ready");
}

if (isNode) void builtin<{ parentPort: MessagePort }>("worker_threads").then(({ parentPort }) => serve(parentPort));
else serve(self as unknown as MessagePort);
