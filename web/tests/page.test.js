import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Game } from "demine";
import { DESKTOP, PHONE, assertAccessible, cells, data, enter, playSmallGame, sees, start, visit } from "./support.js";

const site = await start();
after(site.stop);

const SAFE = [4, 5, 9, 10];
const onFile = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const touch = (page, selector) => (device.hasTouch ? page.tap(selector) : page.click(selector));

  test(`${name}: a game is hinted, lost, undone, won, reviewed, drilled and counted`, () =>
    visit(site, device, async (page) => {
      await assertAccessible(page);
      await playSmallGame(page);
      await touch(page, "#hint");
      await sees(page, "has all its mines");
      await touch(page, "#map");
      await sees(page, "Chance of winning: 100%");
      await assertAccessible(page);
      await touch(page, "#play-1-7");
      await sees(page, "could have been avoided");
      await assertAccessible(page);
      await touch(page, "#drill-this");
      await sees(page, "Your mistakes");
      await touch(page, "#train-1-4");
      await sees(page, "Solved: risk 0%");
      await enter(page, "play");
      await touch(page, "#undo");
      for (const col of SAFE) await touch(page, `#play-1-${col}`);
      await sees(page, "Every step was safe");
      await touch(page, "#review-this");
      await sees(page, "Above is the estimated chance");
      await touch(page, "#watch");
      await page.waitForSelector("#review .remarks :text('Won in')");
      await assertAccessible(page);
      await enter(page, "stats");
      await sees(page, "Finished: 2. Won: 1.");
      await assertAccessible(page);
    }));

  test(`${name}: a screenshot is read, corrected, explained and shared`, () =>
    visit(
      site,
      device,
      async (page, context) => {
        await page.setInputFiles("#position-file", data("screenshots/page-light.png"));
        await sees(page, "Your picture");
        await sees(page, "Best: step");
        await assertAccessible(page);
        await touch(page, "#safe-cells button");
        await sees(page, "Back to the chances");
        await page.check("#brush [value='8']");
        await touch(page, "#analyse-1-1");
        await sees(page, "the number at 1 1 cannot be met");
        await touch(page, "#unedit");
        await sees(page, "Best: step");
        const other = await context.newPage();
        await other.goto(page.url());
        await sees(other, "Best: step");
        assert.equal(await cells(other, "analyse"), await cells(page, "analyse"));
      },
      "#analyse",
    ));

  test(`${name}: a pattern is drilled, and a miss is explained`, () =>
    visit(
      site,
      device,
      async (page) => {
        await page.selectOption("#practice select", "guess");
        await touch(page, "#practice .main");
        await touch(page, "#train [aria-label=hidden]");
        await sees(page, "Best: step");
        await assertAccessible(page);
        await touch(page, "#next-problem");
        await sees(page, "Make the best step");
      },
      "#train",
    ));
}

test("the mouse flags, marks and chords as in the classic game", () =>
  visit(site, DESKTOP, async (page) => {
    await page.check("[name=questionMarks]");
    await playSmallGame(page);
    for (const col of [2, 7, 12, 12]) await page.click(`#play-1-${col}`, { button: "right" });
    await page.hover("#play-1-3");
    for (const [action, button] of [
      ["down", "right"],
      ["down", "left"],
      ["up", "left"],
      ["up", "right"],
    ])
      await page.mouse[action]({ button });
    await page.click("#play-1-6", { button: "middle" });
    await page.click("#play-1-8");
    assert.equal(await cells(page), "1,flag,1,empty,empty,1,flag,1,empty,empty,1,flag,1");
  }));

test("on a phone a long press flags, the switch turns that round, and expert scrolls with large cells", () =>
  visit(site, PHONE, async (page, context) => {
    await page.selectOption("[name=preset]", "expert");
    const side = async () => (await page.locator("#play-8-15").boundingBox()).width;
    assert.ok((await side()) > 30 && (await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
    await page.tap("#play [aria-label='Zoom out']");
    assert.ok((await side()) < 30);
    await playSmallGame(page);
    const [fingers, { x, y }] = [await context.newCDPSession(page), await page.locator("#play-1-2").boundingBox()];
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 9, y: y + 9 }] });
    await page.waitForSelector("#play-1-2.flag");
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.tap("#flag-switch");
    await page.tap("#play-1-7");
    assert.match(await cells(page), /^1,flag,1,hidden,hidden,1,flag,/);
  }));

test("the daily puzzle is won by the keyboard alone, on the board that its seed deals everywhere", () =>
  visit(site, DESKTOP, async (page) => {
    await page.clock.setFixedTime(new Date(2027, 0, 2, 12));
    await page.check("[name=automaticFlags]");
    await page.focus("#daily");
    await page.keyboard.press("Enter");
    const game = new Game("intermediate", { difficulty: "chain", seed: 20270102 });
    game.step(8, 8);
    game.playOut();
    let at = [8, 8];
    for (const cell of game.history.slice(1).map((move) => move.split(" ").slice(1).map(Number))) {
      const keys = [
        ["ArrowUp", "ArrowDown"],
        ["ArrowLeft", "ArrowRight"],
      ].flatMap((pair, axis) => Array(Math.abs(cell[axis] - at[axis])).fill(pair[+(cell[axis] > at[axis])]));
      for (const key of [...keys, "Space"]) await page.keyboard.press(key);
      at = cell;
    }
    await sees(page, "Won in");
    assert.equal(await page.getAttribute("#play [role=grid]", "aria-activedescendant"), `play-${at.join("-")}`);
  }));

test("games outlive a reload and two tabs, and a win without help ranks", () =>
  visit(site, DESKTOP, async (page, context) => {
    await playSmallGame(page);
    await page.click("#play-1-4");
    const other = await context.newPage();
    await other.goto(site.address);
    await other.click("#play-1-2", { button: "right" });
    await page.waitForSelector("#play-1-2.flag");
    await other.selectOption("[name=preset]", "");
    await other.selectOption("[name=kind]", "classic");
    for (const [name, value] of Object.entries({ rows: "1", cols: "2", mines: "1" }))
      await other.fill(`#dealing [name=${name}]`, value);
    await other.click("#dealing [type=submit]");
    await other.click("#play-1-1");
    await sees(other, "Your first win");
    const before = await cells(page);
    await page.reload();
    await page.waitForSelector("#play-1-2.flag");
    assert.equal(await cells(page), before);
    await enter(page, "stats");
    await sees(page, "1x2 1 classic");
  }));

test("the time that another tab spent counts, and a board stays when an option is ticked or the page reloaded", () =>
  visit(site, DESKTOP, async (page, context) => {
    await playSmallGame(page);
    await page.check("[name=questionMarks]");
    await page.reload();
    await page.click("#play-1-4");
    const other = await context.newPage();
    await other.goto(`${site.address}#stats`);
    await sees(other, "Your games");
    await page.waitForFunction(() => Number(document.querySelector("#time").textContent) >= 2);
    await enter(page, "stats");
    await other.waitForFunction(() => Number(document.querySelector("#time").textContent) >= 2);
    await enter(other, "play");
    for (const col of SAFE.slice(1)) await other.click(`#play-1-${col}`);
    await sees(other, "It is not ranked");
  }));

test("the kata is dealt on a preset, and the daily puzzle goes on where it was left", () =>
  visit(site, DESKTOP, async (page) => {
    await page.selectOption("[name=kind]", "kata");
    await sees(page, "kata rules");
    await page.click("#daily");
    await page.click("#play [aria-label=hidden]", { button: "right" });
    const before = await cells(page);
    await page.click("#new");
    await page.click("#daily");
    await sees(page, "daily puzzle of");
    assert.equal(await cells(page), before);
  }));

test("a part of a board has its reasons, and Enter in a field keeps the position", () =>
  visit(
    site,
    DESKTOP,
    async (page) => {
      await page.fill("[name=text]", "22. cut=top");
      await page.click("#source [type=submit]");
      await page.click("[aria-label='Why is 1 3 safe?']");
      await sees(page, "beyond the cut");
      await page.fill("#facts [name=cols]", "4");
      await page.keyboard.press("Enter");
      await sees(page, "1 by 4, cut at the top");
    },
    "#analyse",
  ));

test("what the first release stored, exported and linked still opens", () =>
  visit(site, DESKTOP, async (page) => {
    const stored = JSON.parse(readFileSync(data("page-1.2/storage.json")));
    await page.evaluate(async ({ local, finished }) => {
      Object.entries(local).forEach(([key, value]) => localStorage.setItem(key, value));
      const opening = indexedDB.open("demine.games", 1);
      opening.onupgradeneeded = () =>
        opening.result
          .createObjectStore("finished", { keyPath: "id" })
          .add({ ...finished, replay: Uint8Array.from(finished.replay) });
      await new Promise((resolve) => (opening.onsuccess = resolve));
      sessionStorage.clear();
    }, stored);
    await page.reload();
    await page.waitForSelector("#play-1-2.flag");
    assert.equal(await page.inputValue("[name=preset]"), "expert");
    await enter(page, "stats");
    await sees(page, "Finished: 1. Won: 1.");
    await page.setInputFiles("#import", data("page-1.2/export.json"));
    await sees(page, "Finished: 2. Won: 2.");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")]);
    const [exported, imported] = [await download.path(), data("page-1.2/export.json")].map((file) =>
      JSON.parse(readFileSync(file)),
    );
    assert.deepEqual(
      [exported.left.length, exported.finished.find(({ id }) => id === imported.finished[0].id)],
      [2, imported.finished[0]],
    );
    for (const [link, words] of JSON.parse(readFileSync(data("page-1.2/links.json")))) {
      await page.goto(site.address + link);
      await sees(page, words);
    }
  }));

test("a bad file or link gets a message and costs no game, and a file's text stays text", () =>
  visit(site, DESKTOP, async (page) => {
    await page.click("#play-5-5");
    const before = await cells(page);
    await page.goto(`${site.address}#analyse?position=<img src=x>&mines=%`);
    await sees(page, "The link has no position");
    await page.setInputFiles(
      "#position-file",
      onFile("<b>.png", readFileSync(data("screenshots/page-light.png")).subarray(0, 999)),
    );
    await sees(page, "The file <b>.png cannot be used");
    await enter(page, "review");
    await page.setInputFiles(
      "#replay-file",
      onFile(
        "game.rawvf",
        "Player: <img src=x>\nWidth: 3\nHeight: 1\nBoard:\n0*0\nEvents:\n0.00 lc (8 8)\n0.00 lr (8 8)\n",
      ),
    );
    await sees(page, "by <img src=x>");
    await enter(page, "stats");
    await page.setInputFiles("#import", onFile("games.json", "{}"));
    await sees(page, "is no whole export");
    await enter(page, "play");
    assert.deepEqual([await cells(page), await page.locator("img[src=x]").count()], [before, 0]);
  }));

test("the largest board has few elements, and is played at its far corner", () =>
  visit(site, DESKTOP, async (page) => {
    await page.selectOption("[name=preset]", "");
    for (const [name, value] of Object.entries({ rows: "255", cols: "255", mines: "12000" }))
      await page.fill(`#dealing [name=${name}]`, value);
    await page.click("#dealing [type=submit]");
    await page.$eval("#play [role=grid]", (grid) => grid.scrollTo(1e5, 1e5));
    await page.click("#play-255-255");
    assert.equal(await page.getAttribute("#play-255-255", "aria-label"), "empty");
    assert.ok((await page.locator("#play [role=gridcell]").count()) < 2500);
  }));

test("the first move needs under 600 KB, and after one visit all works offline", async () => {
  await visit(site, DESKTOP, async (page) => {
    await page.click("#play-5-5");
    const bytes = await page.evaluate(() =>
      performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
    );
    assert.ok(bytes > 100e3 && bytes < 600e3, `${bytes} bytes`);
  });
  await visit(site, { ...DESKTOP, serviceWorkers: "allow" }, async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.server.kill();
    await page.reload();
    await playSmallGame(page);
    await page.click("#hint");
    await sees(page, "has all its mines");
  });
});
