// A game and its review in Firefox. FIREFOX names the browser if it is not on the path as firefox-esr.
// Playwright drives only its own build of Firefox, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { onPath, servePage } from "./host.js";

test("a game against a level and its review, in Firefox", async (t) => {
  const { address } = await servePage(t);
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 90_000 });
  t.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.message));
  const click = (selector) => page.locator(selector).click();
  const sees = (selector, text) =>
    page.waitForFunction(
      (selector, text) => document.querySelector(selector)?.textContent.includes(text),
      {},
      selector,
      text,
    );
  const play = async (cell, twist) => {
    await click(`.cell[aria-disabled="false"][data-name="${cell}"]`);
    if (twist) await click(`.twist:enabled[data-name="${twist}"]`);
  };

  // White wins at once on 1/1 or 2/3, and else black does on 2/5.
  await page.goto(`${address}#play?blackLevel=9&position=.wwww.-bbbb..-......-......-......-......-w`);
  await sees("#players", "Level 9");
  await play("4/5", "3L");
  await sees("#headline", "AI wins");
  await page.reload();
  await sees("#headline", "AI wins");
  await click("#review-game");
  await sees("#conclusion", "lost the game with move 1, 4/5 3L");
  await click("#next-mistake");
  await click("#try-again:enabled");
  await play("2/3");
  await sees("#headline", "2/3 is as good");
  assert.deepEqual(errors, []);
});
