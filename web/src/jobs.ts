/** Work off the page's own thread. */

import { EngineWorker, type Tasks } from "demine/play";

const worker = new EngineWorker();

/** A line of calls of which only the latest are wanted. */
export class Jobs {
  #wanted = new AbortController();

  /** Those that have no answer yet are rejected, as aborted. */
  cancel(): void {
    this.#wanted.abort();
    this.#wanted = new AbortController();
  }

  call<Name extends keyof Tasks>(
    name: Name,
    ...given: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return worker.call(name, given, this.#wanted.signal);
  }
}
