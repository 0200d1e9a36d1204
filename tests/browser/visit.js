// A person at the page of `play --browser`, which runs in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { browser, program } from "./browser.js";

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
const RING = ["1R", "2L", "2R", "4L", "4R", "3L", "3R", "1L"];

after(() => browser.close());

/** Starts the program for the length of a test, and opens its page. */
export async function visit(test, flags, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "pentago-"));
  const server = spawn(program, ["play", "--browser", "--no-open", ...flags], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(90_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  const stop = async () => {
    server.kill("SIGINT");
    return (await ended)[0];
  };
  test.after(async () => {
    await context.close();
    await stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });
  const [address] = await once(createInterface(server.stdout), "line");
  const openTab = async () => {
    const page = await context.newPage();
    await page.goto(address);
    await page.waitForSelector("#board[data-position]");
    return actions(page);
  };
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const run = (words, input) => execFileSync(program, words, { cwd: folder, input, stdio: "pipe" }).toString();
  return { ...(await openTab()), openTab, address, read, run, stop };
}

function actions(page) {
  const at = (name) => page.locator(`#board [data-name="${name}"]`);
  const focused = () => page.evaluate(() => document.activeElement.dataset.name);
  const position = () => page.getAttribute("#board", "data-position");
  const place = (name) => {
    const [block, offset] = name.split("/").map((number) => number - 1);
    return [3 * (block >> 1) + Math.floor(offset / 3), 3 * (block % 2) + (offset % 3)];
  };
  const repeat = async (key, times) => {
    for (let press = 0; press < times; press++) await page.keyboard.press(key);
  };
  /** Makes a move with `choose`, when the board takes one, and waits until it shows. */
  const mover = (choose) => async (move) => {
    await page.waitForSelector('.cell[aria-disabled="false"]');
    const before = await position();
    for (const name of move.split(" ")) await choose(name);
    await page.waitForSelector(`#board:not([data-position="${before}"])`);
  };
  return {
    page,
    at,
    position,
    /** Waits until an element has some text. */
    sees: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    go: (name) => page.getByRole("link", { name, exact: true }).click(),
    byMouse: mover((name) => at(name).click()),
    byTouch: mover((name) => at(name).tap()),
    byKeyboard: mover(async (name) => {
      while (!(await focused())) await page.keyboard.press("Tab");
      if (RING.includes(name)) {
        await page.keyboard.press("ArrowRight");
        await repeat("ArrowLeft", (RING.indexOf(await focused()) - RING.indexOf(name) + 8) % 8);
      } else {
        const [from, to] = [place(await focused()), place(name)];
        await repeat(to[0] > from[0] ? "ArrowDown" : "ArrowUp", Math.abs(to[0] - from[0]));
        await repeat(to[1] > from[1] ? "ArrowRight" : "ArrowLeft", Math.abs(to[1] - from[1]));
      }
      await page.keyboard.press("Enter");
    }),
    /** Presses a button, and returns the path of the file that it gives. */
    async download(name) {
      const pressed = page.getByRole("button", { name, exact: true }).click();
      const [file] = await Promise.all([page.waitForEvent("download"), pressed]);
      return file.path();
    },
    async paste(text) {
      await page.getByRole("button", { name: "Open", exact: true }).click();
      await page.fill("textarea", text);
      await page.click("#open-dialog .main");
    },
  };
}
