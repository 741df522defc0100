import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

const WEB = join(import.meta.dirname, "..");

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

export const data = (path) => join(WEB, "../tests/data", path);

/** The built site under a sub-path, and a browser. */
export async function start() {
  const programs = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? programs.find(existsSync) });
  const server = spawn(process.execPath, [join(WEB, "serve.js"), join(WEB, "dist"), "0", "/some/path/"]);
  const address = String(await once(server.stdout, "data")).trim();
  return { address, browser, server, stop: () => (server.kill(), browser.close()) };
}

/** Runs `use` with a page of a new visitor. Nothing may go wrong on it unseen, and it may ask no other host. */
export async function visit({ address, browser }, device, use, hash = "") {
  const [context, faults] = [await browser.newContext({ serviceWorkers: "block", ...device }), []];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (fault) => faults.push(fault.error()));
  context.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(new URL(address).origin) || faults.push(request.url()),
  );
  try {
    const page = await context.newPage();
    await page.goto(address + hash);
    await page.waitForSelector("section:not([hidden])");
    await use(page, context);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export const sees = (page, words) => page.getByText(words).filter({ visible: true }).first().waitFor();

export async function enter(page, part) {
  await page.click(`nav [href="#${part}"]`);
  await page.waitForSelector(`#${part}`);
}

/** What a screen reader is told of each cell that is an element. */
export const cells = (page, part = "play") =>
  page.$$eval(`#${part} [role=gridcell]`, (all) => all.map((cell) => cell.ariaLabel).join());

/** Starts a game at a position that only one layout fits. Its mines are in columns 2, 7 and 12. */
export async function playSmallGame(page) {
  await page.goto(`${page.url().split("#")[0]}#analyse?position=1.1..1.1..1.1&mines=3`);
  await sees(page, "1 layout");
  await page.click("#play-on");
  await sees(page, "from a position");
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
