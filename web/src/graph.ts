/** The chance of winning over a game's moves. */

import { find } from "./dom.js";

const [WIDTH, HEIGHT, INSET] = [600, 100, 4];
const graph = find<SVGSVGElement>("#graph");

function path(className: string, outline: string): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "path");
  made.setAttribute("class", className);
  made.setAttribute("d", outline);
  return made;
}

export class Graph {
  #moves = 1;
  readonly #now = path("now", "");

  /** A click asks to `seek` so many moves. */
  constructor(seek: (moves: number) => void) {
    graph.addEventListener("click", ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      seek(Math.round((this.#moves * (clientX - left)) / width));
    });
  }

  draw(moves: number, chances: [number, number][], mistakes: number[]): void {
    this.#moves = Math.max(1, moves);
    const points = chances
      .map(([made, chance]) => `${this.#across(made)} ${HEIGHT - INSET - chance * (HEIGHT - 2 * INSET)}`)
      .join("L");
    const curve = points
      ? [path("area", `M${this.#across(chances[0]?.[0] ?? 0)} ${HEIGHT}L${points}V${HEIGHT}Z`), path("", `M${points}`)]
      : [];
    const marks = mistakes.map((index) => `M${this.#across(index)} 0V${HEIGHT}`).join("");
    graph.replaceChildren(path("half", `M0 ${HEIGHT / 2}H${WIDTH}`), ...curve, path("mistake", marks), this.#now);
  }

  point(made: number): void {
    this.#now.setAttribute("d", `M${this.#across(made)} 0V${HEIGHT}`);
  }

  #across(made: number): number {
    return (WIDTH * made) / this.#moves;
  }
}
