// What only the page of `play --browser` has: flags, files on the disk, a secret, and an end.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { browser } from "./browser.js";
import { ON_SERVER, visit } from "./visit.js";

const TWO = { flags: ["--two-players", "--name", "Ann", "--name", "Ben"] };

test("the transcript is on the disk, where a new game keeps the last one", ON_SERVER, async (t) => {
  const { press, sees, byMouse, read, transcript } = await visit(t, "", TWO);
  await byMouse("1/5 1L");
  await press("New game");
  await sees("#replaced", "Output-1.txt");
  await press("Start");
  await sees("#notice", "Earlier games");
  await byMouse("2/5 1L");
  assert.equal(read("Output.txt"), await transcript());
  assert.match(read("Output-1.txt"), /Ann \(w\) plays 1\/5 1L/);
});

test(
  "after the program has ended, the page still gives the game that it shows, if there is one",
  ON_SERVER,
  async (t) => {
    const unplayed = await visit(t, "", TWO);
    await unplayed.stop();
    await unplayed.page.waitForSelector("#gone");
    assert.doesNotMatch(await unplayed.page.innerText("#gone"), /resume/);

    const { byMouse, paste, press, sees, stop, download, run } = await visit(t, "", TWO);
    await byMouse("1/5 1L");
    await paste("3/8 1R; 2/4 3R");
    await press("Play from here");
    await press("Start");
    await sees("#game-moves", "2/4 3R");
    assert.equal(await stop(), 130);
    for (const file of [await download("save this game"), await download("Output.txt"), "Output.txt"])
      assert.deepEqual(JSON.parse(run(["replay", file, "--json"])).moves, ["3/8 1R", "2/4 3R"]);
  },
);

test("when the program ends, the page says so and stops searching", ON_SERVER, async (t) => {
  const { page, go, sees, stop } = await visit(t, "#analysis?moves=151L");
  await sees("#searching", "searching");
  await stop();
  await sees("#complaint", "The program has ended");
  await page.waitForSelector("#searching", { state: "hidden" });
  await go("Review");
  await sees("#detail", "The program has ended");
});

test(
  "the page answers while an engine from the command line thinks, and undo ends the search",
  ON_SERVER,
  async (t) => {
    const { byMouse, sees, press, page } = await visit(t, "", { flags: ["--engine", "alphabeta:depth=12"] });
    await byMouse("1/5 1L");
    await sees("#headline", "AI is thinking");
    await press("Undo");
    await sees("#headline", "Your move");
    assert.equal(await page.locator(".cell[data-stone]").count(), 0);
  },
);

test("the server refuses an address without the secret, and a page of another site", ON_SERVER, async (t) => {
  const { page, address, openTab } = await visit(t, "", TWO);
  const secret = new URL(address).pathname.slice(1, -1);
  await (await openTab("#play?moves=151L")).sees("#game-moves", "1/5 1L");
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(secret));
  assert.equal((await page.goto(new URL(address).origin)).status(), 403);

  const site = createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1");
  t.after(() => site.close());
  await once(site, "listening");
  const other = await browser.newPage();
  t.after(() => other.close());
  await other.goto(`http://127.0.0.1:${site.address().port}/`);
  const body = JSON.stringify({ play: { revision: 2, move: "2/5 1L" } });
  await other.evaluate(
    ([url, body]) => fetch(url, { method: "POST", mode: "no-cors", body }),
    [`${address}call`, body],
  );
  assert.doesNotMatch((await (await openTab()).position()).slice(0, -1), /b/);
});
