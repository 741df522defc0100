import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPLODED, FLAG, Game, HIDDEN, Replay, TimedGame } from "demine";
import { data, native, parsed, refuses } from "./support.js";

const lastLine = (text) => text.trim().split("\n").at(-1);

test("seeds, moves, saves and reviews are the native ones under every rule set", () => {
  for (const rules of ["classic", "modern", "noguess", "forgiving", "strict"]) {
    const game = new Game("intermediate", { rules, seed: 2n ** 64n - 1n });
    game.step(8, 8);
    while (game.status === "playing") game.play(game.hint());
    const script = `new intermediate rules=${rules} seed=${game.seed}\n${game.history.join("\n")}\n`;
    assert.equal(JSON.parse(lastLine(native("--json", `${script}save`))).saved, game.save());
    assert.deepEqual(game.review(), parsed(lastLine(native("--json", `${script}review`))).review);
  }
});

test("the player wins the games that the native one does, by the same steps", () => {
  for (let seed = 1; seed <= 5; seed++) {
    const game = new Game(16, 30, 99, { seed });
    const status = game.playOut("strong");
    const [bot] = JSON.parse(native(`arena --bot builtin:strong --seed ${seed} --games 1 --json`)).bots;
    assert.deepEqual([status === "won", game.history.length], [bot.wins === 1, bot.moves]);
  }
});

test("a game is played, undone, restored and drawn", () => {
  const game = Game.load("..x.x.");
  assert.equal(game.play([[1, 1], "flag 1 3"]), "playing");
  assert.deepEqual(game.tiles, [[0, 1, FLAG, HIDDEN, HIDDEN, HIDDEN]]);
  assert.equal(game.step(1, 5), "lost");
  assert.equal(game.tiles[0][4], EXPLODED);
  refuses(() => game.step(1, 4), "game-over", "over");
  game.undo();
  assert.equal(String(Game.restore(game.save())).trim(), "01F...");
  assert.deepEqual([game.stats().bbbv, game.board().layout, game.canRedo], [3, "..x.x.", true]);
  assert.equal(Game.fromPosition(".1.", { mines: 1, rules: "strict" }).step(1, 1), "won");
});

test("any number of games stay whole in level memory", () => {
  const games = Array.from({ length: 1000 }, (_, seed) => new Game("beginner", { seed }));
  games.forEach((game) => game.step(5, 5));
  const saves = games.map((game) => game.save());
  games.forEach((game) => game.undo());
  games.forEach((game) => game.redo());
  assert.deepEqual(
    games.map((game, seed) => [game.position, game.seed === String(seed)]),
    saves.map((saved) => [Game.restore(saved).position, true]),
  );
  const before = process.memoryUsage().rss;
  for (let seed = 0; seed < 2000; seed++) new Game(200, 200, 20, { seed }).step(1, 1);
  assert.ok(process.memoryUsage().rss - before < 400e6);
});

test("a timed game ranks only without help, and its save is what the terminal's game keeps", () => {
  const win = (game) => (game.press([1, 1]), game.state);
  const dealing = { rows: 1, cols: 2, mines: 1 };
  assert.equal(win(TimedGame.deal(dealing)).ranksAs, "1x2 1 classic");
  assert.equal(win(TimedGame.deal({ ...dealing, seed: 1 })).ranksAs, null);
  const helped = TimedGame.deal(dealing);
  helped.noteHelp();
  assert.deepEqual([win(helped).ranksAs, Replay.of(helped).stats().mode], [null, "cheat"]);
  const left = TimedGame.restore(String(data("play-1.2/1798675300000000-1.json")));
  assert.deepEqual([left.timeMs, left.state.marks, left.state.minesLeft], [47250, [[1, 7]], 2]);
});
