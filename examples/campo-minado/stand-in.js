// A stand-in for the challenge's campo-minado.js, with its interface and its board.
/* exported CampoMinado */
class CampoMinado {
  #mines = [
    "........x",
    ".........",
    ".........",
    ".xx......",
    "...xx.x..",
    "....xx.x.",
    "........x",
    ".........",
    ".........",
  ];
  #shown = this.#mines.map((row) => [...row].fill("-"));
  #hasExploded = false;

  constructor() {
    this.Abrir(1, 1);
  }

  /** The board: - for a hidden cell, and CRLF between the rows. */
  Tabuleiro() {
    return this.#shown.map((row) => row.join("")).join("\r\n");
  }

  /** 0 while playing, 1 after a win, and 2 once a mine is opened, even after a win. */
  JogoStatus() {
    if (this.#hasExploded) return 2;
    const hidden = this.#shown.flat().filter((symbol) => symbol === "-");
    return hidden.length === this.#mines.join("").replaceAll(".", "").length ? 1 : 0;
  }

  /** Opens a cell, counting from 1. */
  Abrir(row, col) {
    if (this.#shown[row - 1]?.[col - 1] !== "-") return;
    if (this.#isMine(row, col)) {
      this.#hasExploded = true;
      return;
    }
    const block = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [row + down, col + right]));
    const number = block.filter((cell) => this.#isMine(...cell)).length;
    this.#shown[row - 1][col - 1] = String(number);
    if (number === 0) block.forEach((cell) => this.Abrir(...cell));
  }

  #isMine(row, col) {
    return this.#mines[row - 1]?.[col - 1] === "x";
  }
}
