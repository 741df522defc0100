#!/usr/bin/env node
// Wins the game of the Campo Minado challenge, with demine as its brain.
//
// Usage: node solve.js path/to/campo-minado.js
//
// The game is used through Tabuleiro(), JogoStatus() and Abrir(row, col) alone. It does not say how
// many mines there are, so demine is asked which cells the numbers decide by themselves.
"use strict";

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const vm = require("node:vm");

const [PLAYING, WON] = [0, 1];

/** The file is a plain script without exports, so it is run, and then asked for its class. */
function loadGame(path) {
  const context = vm.createContext({ console });
  vm.runInContext(fs.readFileSync(path, "utf8"), context, { filename: path });
  return vm.runInContext("new CampoMinado()", context);
}

/** demine's reply to one command. */
function ask(command) {
  const { stdout, error } = spawnSync("demine", ["--json"], { input: command, maxBuffer: Infinity });
  if (error) throw new Error(`cannot run demine; is it on the PATH? (${error.message})`);
  return JSON.parse(stdout);
}

function rowsOf(game) {
  return game.Tabuleiro().trim().split(/\r?\n/);
}

/** When nothing is certain: the best step under the likeliest mine total that fits the position. */
function guess(position, cells) {
  const usual = Math.round(cells / 8);
  const totals = Array.from({ length: cells }, (_, total) => total);
  totals.sort((one, other) => Math.abs(one - usual) - Math.abs(other - usual));
  for (const total of totals) {
    const best = ask(`analyze ${position} mines=${total}`).analysis?.best;
    if (best) return [best.row, best.col];
  }
  throw new Error("the game goes on, but no cell can be safe");
}

function play(game) {
  const record = { opened: [], guesses: 0, mines: [] };
  while (game.JogoStatus() === PLAYING) {
    const position = rowsOf(game).join("/");
    const { analysis, message } = ask(`analyze ${position}`);
    if (!analysis) throw new Error(`demine refused the board: ${message}`);
    record.mines = analysis.certain_mines;

    const steps = analysis.safe;
    if (steps.length === 0) {
      steps.push(guess(position, analysis.rows * analysis.cols));
      record.guesses += 1;
    }
    for (const [row, col] of steps) {
      // An earlier step may have opened this cell too, or ended the game.
      if (game.JogoStatus() === PLAYING && rowsOf(game)[row - 1][col - 1] === "-") {
        game.Abrir(row, col);
        record.opened.push([row, col]);
      }
    }
  }
  return record;
}

/** After a win, these are the mines. */
function cellsWithoutANumber(rows) {
  return rows.flatMap((text, row) =>
    [...text].flatMap((symbol, col) => (/\d/.test(symbol) ? [] : [[row + 1, col + 1]])),
  );
}

function main(path) {
  if (!path) throw new Error("usage: node solve.js path/to/campo-minado.js");
  const game = loadGame(path);
  const { opened, guesses, mines } = play(game);
  const won = game.JogoStatus() === WON;
  const list = (cells) => cells.map((cell) => cell.join(",")).join(" ");
  console.log(`mines found: ${list(won ? cellsWithoutANumber(rowsOf(game)) : mines)}`);
  console.log(`cells opened: ${list(opened)}`);
  console.log(`guesses: ${guesses}`);
  console.log(rowsOf(game).join("\n"));
  console.log(won ? "won" : "lost");
  return won ? 0 : 1;
}

try {
  process.exitCode = main(process.argv[2]);
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
