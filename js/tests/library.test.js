import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as demine from "demine";
import { PROJECT, data, native, parsed, refuses } from "./support.js";

const {
  Drill,
  EngineWorker,
  Game,
  Replay,
  analyze,
  generate,
  grade,
  problems,
  readBoards,
  readPositions,
  readScreenshot,
} = demine;
const HARD = String(data("hard-lattice.txt"));
const hardMines = () => Math.round(readPositions(HARD)[0].position.replaceAll(/[^.]/g, "").length * 0.3);

test("an analysis is the command's, of text, of numbers and of a game", () => {
  const position = "01..../12..../F21.../......";
  assert.deepEqual(
    analyze(position, { mines: 5, candidates: 2 }),
    parsed(native("analyze - --mines 5 --candidates 2 --json", position)),
  );
  assert.equal(analyze([[-1, 1, -1, 1, -1, -1, -1]], { mines: 2 }).probability[0][2], 2 / 3);
  assert.deepEqual(analyze(Game.load(".x..x./ start=1,1")).certainMines, [[1, 2]]);
  assert.deepEqual(
    [analyze("1./..", { cut: "top", density: "usual" }).density, analyze("1.").probability],
    [0.206, null],
  );
  assert.equal(demine.explain("1.1...", [1, 4], { mines: 2 }).pattern, "basic");
  assert.match(demine.explain("22. cut=top", [1, 3]).reason, /beyond the cut/);
  assert.equal(analyze({ position: "1./..", density: 0.2 }).best.row, 1);
  assert.deepEqual(demine.steps("1.1... mines=2"), [[1, 4]]);
  assert.throws(() => analyze(".3.", { mines: 2 }), { code: "impossible", cell: [1, 2] });
});

test("a time limit gives an estimate that says so", () => {
  assert.equal(analyze(HARD, { mines: hardMines(), timeLimit: 1, best: false }).exact, false);
});

test("boards are dealt, written and read as the command does", () => {
  const boards = [...generate({ preset: "beginner", difficulty: "chain", seed: 3, count: 3 })];
  assert.equal(
    new TextDecoder().decode(demine.writeBoards(boards)),
    native("generate --preset beginner --difficulty chain --seed 3 --count 3"),
  );
  assert.equal(readBoards(demine.writeBoards(boards.slice(0, 1), "mbf"))[0].layout, boards[0].layout);
  assert.equal(demine.measure(boards[0]).difficulty, "chain");
  assert.deepEqual(readPositions(demine.writePosition("1./..", { mines: 1, format: "analysis-link" })), [
    { position: "1./..", mines: 1 },
  ]);
});

test("a replay has the command's figures, its pointer and its problems", () => {
  const [file, path] = [data("replays-1.1/v4.evf"), join(PROJECT, "tests/data/replays-1.1/v4.evf")];
  const [replay, expected] = [Replay.read(file), parsed(native(["review", path, "--json"]))];
  assert.deepEqual(
    [replay.stats().bbbvPerSecond, replay.review().mistakes, replay.review().pace.patterns],
    [expected.bbbvPerSecond, expected.mistakes, expected.pace.patterns],
  );
  assert.equal(replay.problems().length, native(["problems", path]).split("\n").length - 1);
  assert.deepEqual(replay.winChances().at(-1), [replay.moves.length, Number(expected.won)]);
  assert.ok(replay.pointer().length >= 3 && replay.gameAfter(1).position === replay.positionAfter(1).position);
  assert.equal(demine.history(Replay.readAll(data("replays-1.2/two-games.evfs"))).games, 2);
});

test("problems are the command's, and a missed one comes back", () => {
  const some = problems("1-2-1", { seed: 1, count: 2 });
  assert.equal(
    some.map((one) => `${one.position} mines=99  # 1-2-1\n`).join(""),
    native("problems --kind 1-2-1 --seed 1 --count 2"),
  );
  const drill = new Drill(some);
  drill.goOn(false);
  drill.goOn(grade(drill.problem, demine.steps(drill.problem)[0]).solved);
  assert.deepEqual([drill.problem, drill.solved, drill.prompt.text.includes("missed")], [some[0], 1, true]);
});

test("a screenshot is read as the command reads it", async () => {
  const read = await readScreenshot(data("screenshots/page-dark.jpg"));
  assert.equal(
    read.position,
    native(["convert", join(PROJECT, "tests/data/screenshots/page-dark.jpg"), "--to", "position"])
      .trim()
      .split(" mines=")[0],
  );
  await assert.rejects(readScreenshot({ width: 50, data: new Uint8ClampedArray(4 * 50 * 50) }), /no board was found/);
  await assert.rejects(readScreenshot(data("screenshots/page-light.png").subarray(0, 900)), { code: "bad-board" });
});

test("errors name their cause", () => {
  refuses(() => new Game(9, 9, 99), "bad-mine-count", "9 by 9");
  refuses(() => new Game(9, 9, 10, { rules: "modem" }), "bad-argument", "modern");
  refuses(() => new Game(9, 9, 10, { seed: -1 }), "bad-argument", "seed cannot be -1");
  refuses(() => new Game(9, 9, 10).step(0, 1), "out-of-range", "row 0");
  refuses(() => new Game(9, 9, 10).step(1.5, 1), "bad-argument", "[1.5,1]");
  refuses(() => Game.restore("demine1.x"), "bad-save", "save");
  refuses(() => Replay.read(new Blob()), "bad-argument", "arrayBuffer");
  refuses(() => new Game("beginner", { rule: "noguess" }), "bad-argument", "no option rule");
  refuses(() => analyze(".1.", { mines: NaN }), "bad-argument", "NaN");
});

test("no input traps it", () => {
  const odd = [
    undefined,
    null,
    NaN,
    -1,
    0,
    1,
    2 ** 32 - 1,
    2 ** 53,
    "",
    "\ud800",
    "x".repeat(3000),
    ".1.",
    [],
    [[]],
    [1, 1],
    {},
    true,
    new Uint8Array(9),
  ];
  const [game, replay, timed] = [
    new Game(9, 9, 10),
    Replay.read(data("replays-1.1/v4.evf")),
    demine.TimedGame.deal({ preset: "beginner" }),
  ];
  const options = [
    "mines",
    "minesLeft",
    "knownMines",
    "cut",
    "density",
    "candidates",
    "budget",
    "timeLimit",
    "level",
    "rules",
  ];
  const calls = [
    ...["analyze", "steps", "explain", "grade", "readBoards", "readPositions", "writePosition", "history"].map(
      (name) => demine[name],
    ),
    ...options.map((name) => (one) => analyze(".1./...", { mines: 1, [name]: one })),
    ...["step", "chord", "revealMine", "play", "hint"].map((name) => (one, other) => game[name](one, other)),
    ...["positionAfter", "gameAfter", "toBytes"].map((name) => (one) => replay[name](one)),
    ...["press", "mark", "ranking"].map((name) => (one) => timed[name](one)),
    (one, other) => new Game(one, other, 1),
    Game.load,
    Game.restore,
    Game.fromPosition,
    Replay.read,
    Replay.readAll,
    Replay.of,
    demine.TimedGame.restore,
  ];
  let refusals = 0;
  for (const call of calls) {
    for (const [one, other] of odd.flatMap((one) => odd.map((other) => [one, other]))) {
      try {
        call(one, other);
      } catch (error) {
        assert.notEqual(error.code, "internal", `${call}: ${error}`);
        refusals++;
      }
    }
  }
  assert.ok(refusals > 5000 && game.rows === 9);
});

test("a worker answers in order, and a cancelled call stops for the next", async () => {
  const [worker, wanted] = [new EngineWorker(), new AbortController()];
  const endless = worker.call(
    "generate",
    [{ rows: 255, cols: 255, mines: 13000, rules: "noguess", count: 1e6 }],
    wanted.signal,
  );
  const next = worker.call("analyze", [Game.load(".x..x./ start=1,1")]);
  setTimeout(() => wanted.abort(), 500);
  await assert.rejects(endless, { name: "AbortError" });
  assert.deepEqual((await next).certainMines, [[1, 2]]);
  await assert.rejects(worker.call("analyze", [".3."]), { name: "DemineError", code: "impossible" });
});

test("a bot passes the arena's check, and plays as the built-in player does", () => {
  const folder = mkdtempSync(join(tmpdir(), "demine-"));
  const script = `import { runBot, steps } from ${JSON.stringify(import.meta.resolve("demine"))};
    await runBot(async (turn) => (console.log("thinking"), steps(turn, { level: "fast" })), { name: "mine" });`;
  writeFileSync(join(folder, "bot.mjs"), script);
  const bot = `"${process.execPath}" "${join(folder, "bot.mjs")}"`;
  const flags = "--bot builtin:fast --preset beginner --games 20 --seed 1 --jobs 1 --movetime 20000 --json".split(" ");
  const { bots } = JSON.parse(native(["arena", "--bot", bot, ...flags]));
  assert.deepEqual([bots[0].name, bots[0].wins, bots[0].moves], ["mine", bots[1].wins, bots[1].moves]);
  native(["check-bot", bot, "--movetime", "20000"]);
  rmSync(folder, { recursive: true });
});
