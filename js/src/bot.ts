/** A function as a bot for the arena, in Node. */

import { lineOf } from "./game.js";
import { builtin } from "./node.js";
import type { Moves, Rules, Setup } from "./types.js";
import { FLAG, HIDDEN } from "./values.js";

export interface Turn extends Setup {
  mines: number;
  /** The same position as rows of numbers, with `HIDDEN` and `FLAG`. */
  tiles: number[][];
  /** The game's number, from which a bot can seed its own randomness. */
  game: number;
  /** The milliseconds for this answer, which may be `Infinity`. */
  movetime: number;
}

type Answer = Moves | null | undefined;

/**
 * Speaks UMI on standard input and output, until the arena says `quit`. `choose` gives what `Game.play` takes,
 * or nothing to resign. Meanwhile `console.log` writes to standard error.
 */
export async function runBot(
  choose: (turn: Turn) => Answer | Promise<Answer>,
  { name = "javascript" }: { name?: string } = {},
): Promise<void> {
  const { createInterface } = await builtin<typeof import("node:readline")>("readline");
  const say = (line: string): boolean => process.stdout.write(`${line.replace(/[\r\n]/g, " ")}\n`);
  const usual = globalThis.console;
  let [told, position] = [[] as string[], ""];
  globalThis.console = new console.Console(process.stderr);
  try {
    for await (const line of createInterface({ input: process.stdin })) {
      const [word, ...rest] = line.trim().split(/\s+/);
      if (word === "quit") break;
      if (word === "umi") [`id name ${name}`, "umiok"].forEach(say);
      if (word === "newgame") told = rest;
      if (word === "position") position = rest[0] ?? "";
      if (word === "go") {
        const tiles = position
          .split("/")
          .map((row) =>
            Array.from(row, (symbol) => (symbol === "." ? HIDDEN : symbol === "F" ? FLAG : Number(symbol))),
          );
        const movetime = rest[0] === "movetime" ? Number(rest[1]) : Infinity;
        const answer = await choose({
          position,
          tiles,
          mines: Number(told[2]),
          rules: told[3] as Rules,
          game: Number(told[4]),
          movetime,
        });
        say(lineOf(answer ?? "") || "resign");
      }
    }
  } finally {
    globalThis.console = usual;
    process.stdin.destroy();
  }
}
