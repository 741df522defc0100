// Usage: node js/bench.js, after js/build. Times the package beside the native library, which take turns.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Game, analyze } from "demine";

const [GAMES, ROUNDS, TURNS] = [2000, 20, 5];
const project = new URL("..", import.meta.url);
const positions = readFileSync(new URL("benches/peers/data/expert-positions.txt", project), "utf8").trim().split("\n");

function microsecondsEach(count, work) {
  const before = process.cpuUsage();
  for (let number = 0; number < count; number++) work(number);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / count;
}

const turns = Array.from({ length: TURNS }, (_, turn) => ({
  native: String(
    execFileSync("cargo", ["bench", "--quiet", "--no-default-features", "--bench", "native", "--", String(turn)], {
      cwd: project,
    }),
  )
    .split(" ")
    .map(Number),
  own: [
    microsecondsEach(GAMES, (game) => new Game(16, 30, 99, { seed: GAMES * turn + game }).playOut("strong")),
    microsecondsEach(ROUNDS * positions.length, (number) =>
      analyze(positions[number % positions.length], { mines: 99, best: false }),
    ),
  ],
}));
["a game of strong", "all chances"].forEach((work, place) => {
  const [native, own] = ["native", "own"].map((side) => Math.min(...turns.map((turn) => turn[side][place])));
  console.log(
    `${work}: ${own.toFixed(1)} µs, and ${native.toFixed(1)} µs natively: ${(own / native).toFixed(2)} times the time`,
  );
});
