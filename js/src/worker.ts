/** Long calls on another thread. */

import { setupOf } from "./engine.js";
import { DemineError } from "./module.js";
import { builtin, isNode } from "./node.js";
import { packed } from "./packed.js";
import type { Tasks } from "./tasks.js";
import type { Request } from "./thread.js";
import type { Setup } from "./types.js";

/** A cancelled call gets this many milliseconds to end by itself, which is quicker than a new thread. */
const GRACE = 150;

interface Call {
  request: Request;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

interface Thread {
  postMessage(message: unknown): void;
  terminate(): unknown;
  ref?(): void;
  unref?(): void;
}

type Reply = "ready" | { value?: unknown; failure?: DemineError };

/** Takes one call after another, on a thread that it starts when needed. An idle one keeps no program from ending. */
export class EngineWorker {
  readonly #waiting: Call[] = [];
  #running?: Call;
  #thread?: Promise<Thread>;
  /** The modules that the thread has been sent. */
  readonly #sent = new Set<string>();

  /** As the function of that name would, in time. Once `signal` is aborted, it rejects with the reason and its work is stopped. */
  call<Name extends keyof Tasks>(
    name: Name,
    given: Parameters<Tasks[Name]>,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const cancel = (call: Call): void => {
      call.reject(signal?.reason);
      if (this.#waiting.includes(call)) this.#waiting.splice(this.#waiting.indexOf(call), 1);
      else setTimeout(() => this.#running === call && this.#stop(signal?.reason), GRACE);
    };
    let onAbort: () => void;
    const answer = new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const call: Call = { request: [name, given.map(cloneable)], resolve, reject };
      signal?.addEventListener("abort", (onAbort = () => cancel(call)));
      this.#waiting.push(call);
      this.#goOn();
    });
    return answer.finally(() => signal?.removeEventListener("abort", onAbort)) as never;
  }

  /** Ends the thread, and rejects every call that has no answer yet. */
  close(): void {
    const reason = new DOMException("the worker was closed", "AbortError");
    this.#waiting.splice(0).forEach((call) => call.reject(reason));
    this.#stop(reason);
  }

  #goOn(): void {
    if (this.#running) return;
    const call = (this.#running = this.#waiting.shift());
    if (call) this.#thread ??= this.#start();
    const started = this.#thread;
    const send = async (thread: Thread): Promise<void> => {
      const needed = call?.request[0] === "readScreenshot" ? "reader" : "engine";
      const module = call && !this.#sent.has(needed) ? await packed(needed) : undefined;
      if (this.#thread !== started || this.#running !== call) return;
      if (!call) return thread.unref?.();
      thread.ref?.();
      thread.postMessage([...call.request, module]);
      this.#sent.add(needed);
    };
    started?.then(send).catch((error: unknown) => this.#thread === started && this.#stop(error));
  }

  #stop(reason: unknown): void {
    this.#thread?.then(
      (thread) => thread.terminate(),
      () => undefined,
    );
    this.#running?.reject(reason);
    this.#thread = this.#running = undefined;
    this.#sent.clear();
    this.#goOn();
  }

  #start(): Promise<Thread> {
    const started: Promise<Thread> = new Promise((resolve, reject) => {
      const hear = (thread: Thread, reply: Reply): void => {
        if (reply === "ready") return resolve(thread);
        if (this.#thread !== started) return;
        const { value, failure } = reply;
        if (failure) this.#running?.reject(new DemineError(failure.code, failure.message, failure.cell));
        else this.#running?.resolve(value);
        this.#running = undefined;
        this.#goOn();
      };
      const fail = (cause: unknown): void => {
        const error = new DemineError(
          "internal",
          `the worker failed: ${(cause as Error)?.message ?? "its script could not be loaded"}`,
        );
        reject(error);
        if (this.#thread === started) this.#stop(error);
      };
      spawn(hear, fail).catch(fail);
    });
    return started;
  }
}

/** A game is sent as its position, and a replay as its file. */
function cloneable(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(cloneable);
  if (value instanceof Object && "file" in value) return value.file;
  return value instanceof Object && "position" in value ? setupOf(value as Setup) : value;
}

async function spawn(hear: (thread: Thread, reply: Reply) => void, fail: (cause: unknown) => void): Promise<void> {
  if (isNode) {
    const threads = await builtin<typeof import("node:worker_threads")>("worker_threads");
    const script = "./thread.js";
    const thread = new threads.Worker(new URL(script, import.meta.url), { execArgv: [] });
    thread.on("message", (reply: Reply) => hear(thread, reply)).on("error", fail);
  } else {
    // Bundlers know this form.
    const thread = new Worker(new URL("./thread.js", import.meta.url), { type: "module" });
    thread.onmessage = (event: MessageEvent<Reply>) => hear(thread, event.data);
    thread.onerror = fail;
  }
}
