// What only the static site has: downloads, workers, a cache, and little memory.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "./browser.js";
import { ON_SITE, PHONE, SITE, visit } from "./visit.js";

test("the first move takes at most 1 MB, and a network comes when it is needed", ON_SITE, async (t) => {
  const { page, host, byMouse, sees, press } = await visit(t);
  const networks = () => new Set(host.sent.map(({ path }) => path).filter((path) => path.endsWith(".net"))).size;
  await byMouse("1/5 1L");
  await sees("#game-moves li:nth-child(2)", "2");
  await page.waitForSelector("#offline");
  const bytes = host.sent.reduce((sum, { bytes }) => sum + bytes, 0);
  t.diagnostic(`${bytes} bytes in ${host.sent.length} requests`);
  assert.ok(bytes <= 1e6, `${bytes} bytes`);
  assert.equal(networks(), 0);
  await press("Hint");
  await sees("#hint-words", /^\d\/\d/);
  assert.equal(networks(), 1);
});

test("after a visit it works offline, with the networks that it has used or was told to keep", ON_SITE, async (t) => {
  const { page, stop, byMouse, sees, press, follow, stranger, address } = await visit(t, "#play?blackLevel=8");
  await page.waitForSelector("#offline");
  const keen = await stranger(address);
  await keen.press("Download them now");
  await keen.page.waitForSelector("#offline-networks", { state: "hidden" });
  stop();

  await page.reload();
  await byMouse("1/5 1L");
  await sees("#game-moves li:nth-child(2)", "2");
  await press("Hint");
  await sees("#hint-words", "could not be downloaded");
  await follow("#play?blackLevel=9");
  await sees("#complaint", "could not be downloaded");
  await sees("#players", "Level 8");

  await keen.page.reload();
  await keen.press("Hint");
  await keen.sees("#hint-words", /^\d\/\d/);
});

test("a reload takes an update, which then works offline and keeps the game", ON_SITE, async (t) => {
  const { page, host, byMouse, sees } = await visit(t, "#play?white=Ann&black=Ben");
  await byMouse("1/5 1L");
  await page.waitForSelector("#offline");

  const folder = mkdtempSync(join(tmpdir(), "pentago-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(SITE, folder, { recursive: true });
  const app = readdirSync(folder).find((name) => name.startsWith("app-"));
  renameSync(join(folder, app), join(folder, "app-2"));
  for (const file of ["index.html", "service-worker.js", "app-2/play/index.html"].map((name) => join(folder, name)))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(app, "app-2").replace("<title>", "<title>New "));
  host.folder = folder;

  await page.reload();
  assert.equal(await page.title(), "New Pentago");
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  host.stop();
  await page.reload();
  assert.equal(await page.title(), "New Pentago");
  await byMouse("2/5 1L");
  await sees("#game-moves", /1\/5 1L.*2\/5 1L/);
});

test("a store of version 1 opens, and a damaged game in it is reported", ON_SITE, async (t) => {
  const { page, sees, press, byMouse } = await visit(t);
  const reloadWith = async (entries) => {
    await page.evaluate((entries) => {
      for (const [key, text] of Object.entries(entries))
        localStorage.setItem(`pentago ${location.pathname} ${key}`, text);
    }, entries);
    await page.reload();
  };
  await reloadWith(JSON.parse(readFileSync("../formats/v1-site/store.json", "utf8")));
  await sees("#players", /Ann\s*AI\s*Level 3/);
  await sees("#game-moves li:nth-child(2)", "2");
  await press("Earlier games");
  await sees("#earlier-list", /Ann – Ben.*resigns/);

  await reloadWith({ "current game": "{", "game 1": "null", "game 2": "[" });
  await sees("#complaint", "The stored game cannot be read");
  await byMouse("1/5 1L");
  await press("Earlier games");
  assert.equal(await page.locator("#earlier-list li").count(), 2);
});

test("Stop ends the worker that searches", ON_SITE, async (t) => {
  const { page, press, sees } = await visit(t, "#review?moves=151L-251L-351L-451L-121L-221L-321L-421L");
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await press("Stop");
  await ended;
  await sees("#headline", "stopped");
});

test("a phone proves less, and says so", ON_SITE, async (t) => {
  const { sees } = await visit(t, "#analysis?moves=151L", PHONE);
  await sees("#analysis-memory", /Memory is short.* 19 stones/);
});

test("a browser that refuses memory is asked for less", ON_SITE, async (t) => {
  const launch = () => launchChromium([`--js-flags=--wasm-max-mem-pages=${(160 * 2 ** 20) / 2 ** 16}`]);
  const { page, sees } = await visit(t, "#analysis?moves=151L", { launch });
  await sees("#analysis-memory", "Memory is short");
  await page.waitForSelector("#searching", { state: "hidden" });
  assert.ok(await page.isHidden("#analyse-again"));
});
