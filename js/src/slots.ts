/**
 * Nothing needs freeing, because a module holds only the games that were used last.
 * Any other is its save, which JavaScript collects as usual, and is restored when it is next used.
 */

import { type Bytes, DemineError, type Module } from "./module.js";

const SLOTS = 128;

/** What stands for one game. */
export interface Ticket {
  /** While the game has no slot. */
  saved?: string;
}

export class Slots {
  /** The games that have one, the longest unused first. */
  readonly #held = new Map<Ticket, number>();

  /** Each call's name follows the `prefix`. */
  constructor(
    private readonly module: Module,
    private readonly prefix = "",
  ) {
    module.onReset = () => this.#held.clear();
  }

  begin(values: object, payload?: string | Bytes, ticket: Ticket = {}): Ticket {
    const [oldest, slot] =
      this.#held.size < SLOTS ? [undefined, this.#held.size] : (this.#held.entries().next().value as [Ticket, number]);
    const saved = oldest && this.#ask<string>("save", slot);
    this.#ask("begin", slot, values, payload);
    if (oldest) {
      oldest.saved = saved;
      this.#held.delete(oldest);
    }
    ticket.saved = undefined;
    this.#held.set(ticket, slot);
    return ticket;
  }

  call<T>(ticket: Ticket, call: string, values?: object, payload?: string): T {
    if (!this.#held.has(ticket)) {
      if (ticket.saved === undefined) throw new DemineError("internal", "this game was lost when the engine failed");
      this.begin({ from: "save" }, ticket.saved, ticket);
    }
    const slot = this.#held.get(ticket) as number;
    this.#held.delete(ticket);
    this.#held.set(ticket, slot);
    return this.#ask(call, slot, values, payload);
  }

  #ask<T>(call: string, slot: number, values?: object, payload?: string | Bytes): T {
    return this.module.call({ ...values, call: this.prefix + call, slot }, payload);
  }
}
