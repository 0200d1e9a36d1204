// Links, and what the browser keeps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { visit } from "./visit.js";

const TWO = "#play?white=Ann&black=Ben";

test("two friends play by sending a link to and fro, to the end", async (t) => {
  const start = "wwww..-bbb...-......-......-......-.....b-b";
  const ann = await visit(t, `${TWO}&position=${start}`, { permissions: ["clipboard-read", "clipboard-write"] });
  // Each has a page of their own, so only the part after the # is passed on.
  const ben = await visit(t);
  await ann.byMouse("4/5 3L");
  await ann.press("Copy link");
  await ann.sees("#notice", "Link copied");
  await ben.paste(await ann.page.evaluate(() => navigator.clipboard.readText()));
  await ben.sees("#headline", "Ann to move");
  assert.equal(await ben.position(), await ann.position());
  await ben.byMouse("2/2");
  await ben.sees("#headline", "Ann wins");
  await ann.follow(await ben.link());
  await ann.sees("#headline", "Ann wins");
  await ann.press("Earlier games");
  await ann.page.waitForSelector("#no-earlier");
});

test("a resigned game, a variation, a review's move and a puzzle each come back from their address", async (t) => {
  const first = await visit(t, "#play?white=%3Cb%3E%26%23&blackLevel=1&moves=151L-251L");
  const second = await visit(t);
  const isBroughtBack = async (headline) => {
    await first.sees("#headline", headline);
    await second.follow(await first.link());
    await second.sees("#headline", headline);
    await second.page.waitForSelector(`#board[data-position="${await first.position()}"]`);
    assert.equal(await second.link(), await first.link());
  };
  await first.press("Resign");
  await first.press("Really resign?");
  await isBroughtBack("AI wins");
  await second.sees("#players", /<b>&#\s*AI\s*Level 1/);

  await first.follow("#analysis?position=.wwww.-bbbb..-......-......-......-......-w");
  await first.sees("#headline", "White wins in 1");
  await first.byMouse("4/5 3L");
  await isBroughtBack("Black wins in 1");
  await first.follow("#review?position=.wwww.-bbbb..-......-......-......-......-w&moves=453L-25");
  await first.press("Next mistake");
  await isBroughtBack("threw away a win");
  await first.go("Puzzles");
  await isBroughtBack("Win in 3");
});

test("the links of version 1 give what they gave", async (t) => {
  const { page, follow } = await visit(t);
  for (const line of readFileSync("../formats/v1-site/links.txt", "utf8").trim().split("\n")) {
    const [link, position] = line.split("\t");
    await follow(link);
    await page.waitForSelector(`#board[data-position="${position}"]`);
    assert.ok(await page.isHidden("#complaint"), link);
  }
});

test("a damaged link says why, and leaves the game alone", async (t) => {
  const { page, follow, go, sees, byMouse } = await visit(t, TWO);
  await byMouse("1/5 1L");
  const empty = "......-......-......-......-......-......-w";
  for (const [link, reason] of [
    ["#play?count=3&moves=151L-251L", "2 of its 3 moves"],
    ["#play?count=2&moves=151L-25", "needs a twist"],
    ["#play?moves=151L-151L", "move 2, 1/5 1L: cell 1/5 is taken"],
    ["#play?moves=%3Cimg%3E", "<img>"],
    ["#play?blackLevel=ugi:cmd=x", "there is no level"],
    ["#play?cou", "no game"],
    ["#analysis?position=ww....-......-......-......-......-......-w", "2 white and 0 black"],
    ["#review?at=9&moves=151L", "no move 9"],
    ["#puzzles?theme=win&seed=4", "its grade"],
    [`#puzzles?theme=win&plies=9&position=${empty}`, "no such puzzle"],
    [`#puzzles?theme=defence&plies=10&position=${empty}`, "no such puzzle"],
    ["#nowhere", "no part of this page"],
  ]) {
    await follow(link);
    await sees("#complaint", reason);
    assert.match(await page.textContent("#complaint"), /^This link is damaged: (?!.*column \d)/);
    await page.click("#complaint button");
  }
  await go("Play");
  await sees("#game-moves", "1/5 1L");
});

test("a reload or the Back button does not take an old address for a link", async (t) => {
  const first = await visit(t, TWO);
  await first.byMouse("1/5 1L");
  await first.go("Puzzles");
  await (await first.openTab()).byMouse("2/5 1L");
  await first.page.reload();
  await first.page.goBack();
  await first.sees("#game-moves", "2/5 1L");
});

test("the Back button leads from one link of a view to the one before", async (t) => {
  for (const links of [
    ["#analysis?moves=151L", "#analysis?moves=151L-251L"],
    ["#puzzles?theme=win&seed=1&grade=1", "#puzzles?theme=win&seed=2&grade=1"],
  ]) {
    const { page, position } = await visit(t, links[0]);
    await page.waitForSelector('#board[data-position*="/"]:not([data-position^="....../....../"])');
    const before = await position();
    await page.evaluate((hash) => (location.hash = hash), links[1]);
    await page.waitForSelector(`#board:not([data-position="${before}"])`);
    await page.goBack();
    await page.waitForSelector(`#board[data-position="${before}"]`);
  }
});

test("a game that is replaced is listed, opened, downloaded and deleted", async (t) => {
  const { page, press, sees, byMouse, download } = await visit(t, "#play?white=%3Cimg+src%3Dx%3E&black=Ben");
  await byMouse("1/5 1L");
  await press("New game");
  await sees("#replaced", "Earlier games");
  await press("Start");
  await sees("#notice", "Earlier games");
  await page.reload();
  await press("Earlier games");
  await sees("#earlier-list li", /<img src=x> – Ben.*1 move/);
  assert.match(readFileSync(await download("Output.txt", "#earlier-list"), "utf8"), /plays 1\/5 1L/);
  await page.click("#earlier-list button:text('Open')");
  await sees("#study-moves", "1/5 1L");

  await page.click('nav a[href="#play"]');
  await press("Earlier games");
  page.once("dialog", (dialog) => dialog.accept());
  await press("Delete");
  await page.waitForSelector("#no-earlier");
});

function blockTheStore() {
  const refuse = () => {
    throw new DOMException("denied", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
}

function fillTheStore() {
  let filler = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {
      // A smaller piece may fit.
    }
  }
}

for (const [prepare, message] of [
  [blockTheStore, "blocks"],
  [fillTheStore, "is full"],
]) {
  test(`the game goes on in a browser whose store ${message}, and the page says so`, async (t) => {
    const { page, press, sees, byMouse, follow } = await visit(t, "#play?blackLevel=1", { prepare });
    await byMouse("1/5 1L");
    await sees("#game-moves li:nth-child(2)", "2");
    await sees("#unstored", message);
    await Promise.all([page.waitForEvent("dialog").then((dialog) => dialog.dismiss()), follow(TWO)]);
    await page.waitForURL(/blackLevel=1&moves=151L/);
    await press("New game");
    await sees("#replaced", "cannot keep");
  });

  test(`a reload takes the game and the puzzle from the address if the store ${message}`, async (t) => {
    const { page, sees, byMouse, follow, position } = await visit(t, TWO, { prepare });
    await sees("#headline", "Ann to move");
    await byMouse("1/5 1L");
    await page.reload();
    await sees("#game-moves", "1/5 1L");
    await follow("#puzzles?theme=win&seed=7&grade=1");
    await sees("#headline", "Win in 1");
    const puzzle = await position();
    await page.reload();
    await sees("#headline", "Win in 1");
    assert.equal(await position(), puzzle);
  });
}
