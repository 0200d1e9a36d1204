// The Search tab, on the server and on the static site.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { ON_SITE, PHONE, visit } from "./visit.js";

const EMPTY = "......-......-......-......-......-......-w";

function link(fields) {
  return `#search?${new URLSearchParams(fields)}`;
}

function rowsOf(page, index) {
  const rows = page.locator("#search table").nth(index).locator("tbody tr");
  return rows.evaluateAll((all) => all.map((row) => [...row.cells].slice(1).map((cell) => cell.textContent)));
}

async function type(page, name, text) {
  await page.fill(`#search [name=${name}]`, text);
  await page.press(`#search [name=${name}]`, "Enter");
}

test("the form chooses the search that trace would show, and its address brings back the step", async (t) => {
  const { page, go, sees, run, stranger } = await visit(t);
  await go("Search");
  await sees(".sentence", "depth 3");
  await type(page, "position", "3/8 1R; 2/4 3R; 1/5 2L");
  await page.selectOption("#search [name=algorithm]", "pvs");
  await type(page, "depth", "4");
  await page.click("#search summary");
  await page.uncheck("#search [name=killers]");
  const engine = "pvs:depth=4,width=3,killers=off";
  await sees("h2.engine", engine);
  for (const untraceable of ["threads", "beam", "null_move"]) assert.equal(await page.locator(`[name=${untraceable}]`).count(), 0);

  const expected = JSON.parse(run(["trace", "--position", "3/8 1R; 2/4 3R; 1/5 2L", "--engine", engine, "--json"]));
  await page.click("#search #last");
  assert.equal(parseInt(await page.textContent(".progress")), expected.nodes_visited);
  await page.press("#search [name=position]", "ArrowLeft");
  assert.ok((await page.textContent(".sentence")).replace("−", "-").endsWith(` ${expected.value}.`));

  await page.click("#search #first");
  await page.keyboard.press("c");
  await page.selectOption("#search #view", "mover");
  await page.waitForURL(/values=mover&step=\d+$/);
  const other = await stranger(page.url());
  await other.sees(".sentence", await page.textContent(".sentence"));
  assert.equal(await other.page.inputValue("#search [name=position]"), expected.position);

  await page.click("#search #play");
  await go("Play");
  await page.keyboard.press("End");
  await go("Search");
  await sees("h2.engine", engine);
  assert.equal(await page.textContent("#search #play"), "Play");
});

test("minimax stands beside alpha-beta, with the assignment's counts", async (t) => {
  const { page, sees, press } = await visit(t, link({ show: "pair", position: EMPTY, engine: "alphabeta:depth=2,width=4" }));
  await sees("#search table", "Count");
  assert.deepEqual(await page.locator("h2.engine").allTextContents(), ["minimax:depth=2,width=4", "alphabeta:depth=2,width=4"]);
  // These are the rows of Readme.txt.
  assert.deepEqual((await rowsOf(page, 0)).slice(0, 3), [
    ["1", "289", "288"],
    ["289", "80,929", "80,640"],
    ["80,929", "22,015,009", "21,934,080"],
  ]);
  assert.deepEqual((await rowsOf(page, 1)).slice(1), [
    ["289", "6,297", "6,008"],
    ["13,188", "540,719", "527,531"],
    ["551,364", "10,800,314", "10,248,950"],
  ]);
  await press("Count");
  await page.locator("#search table").getByRole("button", { name: "Stop" }).click();
  await sees("#search table", "Count");
});

test("a deeper count is made when it is asked for, even of a tree that is too large to show", async (t) => {
  const position = "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b";
  const { page, sees, press, run } = await visit(t, link({ show: "pair", position, engine: "alphabeta:depth=72" }));
  await sees("#search-status", "100,000");
  await press("Count");
  const found = JSON.parse(run(["analyze", "--position", position, "--engine", "minimax:depth=4", "--json"]));
  await sees("#search table td", found.nodes_visited.toLocaleString("en"));
  assert.equal(await page.locator(".sentence").count(), 0);
});

test("an exercise has an address, is the program's for its seed, and keeps its answers", async (t) => {
  const { page, sees, run, stranger } = await visit(t, "#search", PHONE);
  await page.check("#search [value=exercise]");
  await page.selectOption("#search [name=size]", "4×2");
  await type(page, "seed", "18446744073709551615");
  await sees("h2", "exercise 18446744073709551615");
  const sheet = run(["trace", "--exercise", "--seed", "18446744073709551615", "--depth", "4", "--width", "2"]).split("answers")[0];
  const leaves = [...sheet.matchAll(/ {2}→ (\S+)/g)].map(([, value]) => value.replace("-", "−"));
  const field = (page) => page.getByLabel("β at the root");
  await field(page).fill("inf");
  await page.reload();
  assert.equal(await field(page).inputValue(), "inf");
  const other = (await stranger(page.url())).page;
  assert.equal(await field(other).inputValue(), "");
  assert.deepEqual(await other.locator("#sheet .value").allTextContents(), leaves);
});

test("an exercise keeps the answers of two tabs, and is still there after a reload elsewhere", async (t) => {
  const exercise = link({ show: "exercise", seed: 7 });
  const { page, go, openTab } = await visit(t, exercise);
  const other = (await openTab(exercise)).page;
  const field = (page, name) => page.getByLabel(`${name} at the root`);
  await field(other, "α").waitFor();
  await field(page, "β").fill("inf");
  await other.waitForFunction((input) => input.value === "inf", await field(other, "β").elementHandle());
  await field(other, "α").fill("-inf");
  await go("Play");
  await page.reload();
  await go("Search");
  assert.deepEqual([await field(page, "α").inputValue(), await field(page, "β").inputValue()], ["-inf", "inf"]);
});

test("a slow search is stopped, and begun again", ON_SITE, async (t) => {
  const engine = "minimax:depth=20,width=2,order=heuristic,heuristic=seasoned";
  const { page, press } = await visit(t, link({ engine }));
  for (const name of ["Stop", "Search again", "Stop"]) await press(name);
  assert.equal(await page.locator("#slider").count(), 0);
});

test("every heuristic and every size in the form can be shown, within a phone's width", async (t) => {
  const { page, sees } = await visit(t, link({ show: "pair", engine: "alphabeta:depth=2,width=2" }), PHONE);
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  const optionsOf = (name) => page.locator(`#search [name=${name}] option`).evaluateAll((all) => all.map(({ value }) => value));
  await sees("#search table", "Count");
  await page.click("#search summary");
  assert.equal(await overflow(), 0);
  await page.check("#search [value=trace]");
  for (const heuristic of (await optionsOf("heuristic")).slice(1)) {
    await page.selectOption("#search [name=heuristic]", heuristic);
    await sees("h2.engine", heuristic);
  }
  await page.check("#search [value=exercise]");
  for (const size of await optionsOf("size")) {
    const [depth, width] = size.split("×");
    await page.selectOption("#search [name=size]", size);
    await page.waitForURL(new RegExp(`depth=${depth}&width=${width}`));
    assert.deepEqual([await page.locator("#sheet .value").count(), await overflow()], [width ** depth, 0]);
  }
});

test("a link that is damaged or asks too much is refused with its reason, and starts no program", async (t) => {
  const { page, sees, follow } = await visit(t, "#search");
  const touched = join(tmpdir(), `pentago-${process.pid}`);
  await sees(".sentence", "depth 3");
  for (const [fields, reason] of [
    [{ show: "tra" }, "damaged"],
    [{ position: EMPTY.slice(0, 20) }, "link"],
    [{ position: "wwwww.-bbbb..-......-......-......-......-b" }, "over"],
    [{ step: "-1" }, "step"],
    [{ engine: "alphabeta:dep" }, "dep"],
    [{ engine: "<b>bold</b>" }, "<b>bold</b>"],
    [{ engine: `ugi:cmd=touch ${touched}` }, '"ugi"'],
    [{ engine: `oneshot:cmd=touch ${touched}`, show: "pair" }, '"oneshot"'],
    [{ engine: "pvs:hash=65536" }, "hash"],
    [{ engine: "pvs:threads=64" }, "thread"],
    [{ engine: "pvs:heuristic=weights.toml" }, "weights.toml"],
    [{ engine: "pvs:heuristic=python:evaluate" }, "built-in"],
    [{ show: "exercise", depth: 3 }, "seed"],
    [{ show: "exercise", seed: "18446744073709551616" }, "seed"],
    [{ show: "exercise", seed: 1, depth: 30 }, "81"],
  ]) {
    await page.locator("#search-status").evaluate((status) => (status.textContent = ""));
    await follow(link(fields));
    await sees("#search-status.problem", reason);
  }
  assert.ok(!existsSync(touched));
  await follow(link({ engine: "minimax:time=100h" }));
  await sees("#search-status", "100,000");
  await type(page, "depth", "1");
  await sees(".sentence", "depth 1");
});

test("the AI's search is shown, or else a smaller one with a word that says so", async (t) => {
  const { page, sees, follow } = await visit(t, link({ position: EMPTY, ai: "alphabeta:depth=1,ties=random", seed: 9 }));
  await sees("h2.engine", "ties=random");
  assert.equal(await page.textContent("#search-status"), "");
  await follow(link({ position: EMPTY, ai: "best:time=1s" }));
  await sees("#search-status", "stands in");
  await sees(".sentence", "depth 4");
});
