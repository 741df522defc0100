// Usage: node web/bench.js, after web/build. Times the page in Chromium, with the processor slowed four times.
import { DESKTOP, start, visit } from "./tests/support.js";

/** As long as a quick finger holds the button. */
const HELD_MS = 60;

const site = await start();
const quantiles = (times) =>
  [0.5, 0.95]
    .map((share) => times.toSorted((one, other) => one - other)[Math.floor(share * times.length)].toFixed(1))
    .join(" and ");

await visit(site, DESKTOP, async (page, context) => {
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
  );
  console.log(`loaded before the first move: ${Math.round(bytes / 1000)} KB`);
  await page.selectOption("[name=preset]", "expert");
  await page.selectOption("[name=kind]", "modern");
  await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.evaluate(() => {
    window.times = [];
    // A task that a frame's callback starts runs once that frame is painted.
    const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));
    window.addEventListener(
      "mouseup",
      ({ timeStamp }) => afterPaint(() => window.times.push(performance.now() - timeStamp)),
      true,
    );
  });
  for (let click = 0; click < 100; click++) {
    if (await page.isVisible("#review-this")) await page.$eval("#new", (button) => button.click());
    const hidden = await page.locator("#play [aria-label=hidden]").all();
    await hidden[(click * 97) % hidden.length].click({ delay: HELD_MS });
  }
  console.log(
    `a click on expert, median and 95th percentile: ${quantiles(await page.evaluate(() => window.times))} ms`,
  );
});

await visit(site, DESKTOP, async (page) => {
  await page.selectOption("[name=preset]", "");
  for (const [name, value] of Object.entries({ rows: "255", cols: "255", mines: "9000" }))
    await page.fill(`#dealing [name=${name}]`, value);
  await page.click("#dealing [type=submit]");
  await page.click("#play-128-128");
  const frames = await page.$eval("#play [role=grid]", async (grid) => {
    const times = [];
    for (let frame = 0; frame < 200; frame++) {
      grid.scrollBy(9, 9);
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, before) => time - times[before]);
  });
  console.log(`a frame while 255 by 255 scrolls, at full speed: ${quantiles(frames)} ms`);
});
await site.stop();
