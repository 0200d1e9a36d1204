// Analysis, review and puzzles on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { visit } from "./visit.js";

/** White wins at once on 1/1 or 2/3, and else black does on 2/5. */
const RACE = ".wwww./bbbb../....../....../....../...... w";
const LATE = readFileSync("../../experiments/suites/late.csv", "utf8").match(/[wb./]{41} [wb]/)[0];

/** The label of each cell or arrow that is rated. */
function ratings(page, kind) {
  return page
    .locator(`${kind}:has(.mark:not(:empty))`)
    .evaluateAll((parts) => parts.map((part) => [part.dataset.name, part.ariaLabel]));
}

test("analysis marks cells and twists as solve does", async (t) => {
  const { page, paste, sees, at, run } = await visit(t);
  const values = Object.entries(JSON.parse(run(["solve", "--position", LATE, "--all-moves", "--json"])).move_values);
  await paste(LATE);
  await sees("#detail", "Proved");
  await page.waitForSelector("#searching", { state: "hidden" });
  const cells = await ratings(page, ".cell");
  assert.equal(cells.length, LATE.match(/\./g).length);
  for (const [cell, label] of cells) {
    const best = ["win", "tie", "loss"].find((verdict) =>
      values.some(([move, value]) => move.startsWith(cell) && value === verdict),
    );
    assert.ok(label.includes(`proved ${best}`), label);
  }
  const [cell] = values.find(([move]) => move.includes(" "))[0].split(" ");
  await at(cell).click();
  const twists = await ratings(page, ".twist");
  assert.equal(twists.length, 8);
  for (const [twist, label] of twists)
    assert.ok(label.includes(`proved ${Object.fromEntries(values)[`${cell} ${twist}`]}`), label);
});

test("an estimate is called one, and a variation outlives a reload but leaves the game alone", async (t) => {
  const { page, go, sees, press, byMouse, position } = await visit(t, "#play?blackLevel=easy");
  await byMouse("1/5 1L");
  await sees("#game-moves li:nth-child(2)", "2");
  const played = await position();
  await go("Analysis");
  await sees("#detail", "An estimate");
  assert.equal((await ratings(page, ".cell")).filter(([, label]) => /estimated \d+%/.test(label)).length, 34);

  await page.click("#trace");
  await sees("#search .sentence", "begins at depth 1");
  await page.goBack();

  await press("First position");
  await page.waitForSelector('#board[data-position^="....../....../....../....../....../......"]');
  await byMouse("4/1 2R");
  await page.reload();
  await sees("#study-moves .variation", "4/1 2R");
  await press("Leave the variation");
  await page.keyboard.press("End");
  await page.waitForSelector(`#board[data-position="${played}"]`);
  await go("Play");
  await sees("#game-moves", "1/5 1L");
});

test("a variation outlives a visit to review, with its lines and a reload", async (t) => {
  const { page, go, sees, press, byMouse, position } = await visit(t, `#play?position=${RACE}`);
  for (const move of ["4/5 3L", "2/5"]) await byMouse(move);
  await go("Analysis");
  await press("First position");
  await page.waitForSelector(`#board[data-position="${RACE}"]`);
  await byMouse("4/1 3R");
  const tried = await position();
  await go("Play");
  await press("Review the game");
  await press("Next mistake");
  await press("Better move");
  await sees("#headline", "Better was");
  await page.reload();
  await page.waitForSelector("#graph circle");
  assert.equal(await page.locator("#study-moves .variation").count(), 0);
  await go("Analysis");
  await sees("#study-moves .variation", "4/1 3R");
  await page.waitForSelector(`#board[data-position="${tried}"]`);
});

test("the line of a win runs to its end, and a stone tried in analysis stays there", async (t) => {
  const { page, go, sees, at } = await visit(
    t,
    "#play?blackLevel=1&position=.bw.w./.b.wb./..b.../.w.w../b.w.../...b.. w",
  );
  await go("Analysis");
  await sees("#headline", "White wins in 3");
  await page.waitForSelector("#searching", { state: "hidden" });
  await at("1/1").click();
  await go("Play");
  await sees("#headline", "Your move");
  assert.equal(await page.locator(".cell.placed").count(), 0);
  await go("Analysis");
  await page.click("#lines li:first-child button:nth-of-type(3)");
  await sees("#headline", "White has won");
});

test("a position is set up, checked and played on", async (t) => {
  const { page, go, press, at, sees, position, transcript } = await visit(t, "#play?blackLevel=easy");
  await go("Analysis");
  await press("Set up");
  await sees("#headline", "Set up");
  for (const cell of ["1/5", "2/5"]) await at(cell).click();
  await press("Analyse");
  await sees("#complaint", "2 white and 0 black stones cannot come from taking turns");
  assert.doesNotMatch(await page.textContent("#complaint"), /column/);
  await at("2/5").click();
  await press("Analyse");
  await press("Play from here");
  await press("Start");
  await sees("#headline", "Your move");
  assert.equal(await position(), "....../.w..b./....../....../....../...... w");
  await press("Resign");
  await press("Really resign?");
  await sees("#headline", "AI wins");
  assert.match(await transcript(), /^Start: \.{6}\/\.w\.\.b\./m);
});

test("files that replay reads are opened, and a bad one says why", async (t) => {
  const { page, press, paste, sees, run } = await visit(t);
  for (const [file, game] of [["saved-game.txt"], ["transcript.txt"], ["selfplay/games.csv", "2"]]) {
    const path = `${process.cwd()}/../formats/v1/${file}`;
    const replayed = JSON.parse(run(["replay", path, "--json", ...(game ? ["--game", game] : [])]));
    await press("Open");
    await page.setInputFiles('[name="file"]', path);
    await page.fill('[name="game"]', game ?? "");
    await page.click("#open-dialog .main");
    await page.waitForSelector("#open-dialog", { state: "hidden" });
    await page.waitForSelector(`#board[data-position^="${replayed.final_position}"]`);
  }
  const saved = "Zoë\nBen\nW\nB\n1\n" + "......\n".repeat(6);
  const utf16 = Buffer.from(`\ufeff${saved}`, "utf16le");
  for (const [index, buffer] of [utf16, Buffer.from(utf16).swap16(), Buffer.from(saved, "latin1")].entries()) {
    await paste(`${index + 1}/5 1L`);
    await sees("#study-moves", `${index + 1}/5 1L`);
    await press("Open");
    await page.setInputFiles('[name="file"]', { name: "game.txt", mimeType: "text/plain", buffer });
    await page.click("#open-dialog .main");
    await sees("#subject", "Zoë – Ben");
  }
  await paste("1/5 1L\n1/5 2R");
  await sees("#open-problem", /^The text, line 2: .*cell 1\/5 is taken/);
});

test("a review finds the mistake, plays out its punishment, and takes any move that is as good", async (t) => {
  const { page, press, sees, byMouse, byKeyboard, go } = await visit(t, `#play?position=${RACE}`);
  for (const move of ["4/5 3L", "2/5"]) await byMouse(move);
  await press("Review the game");
  await sees("#conclusion", "lost the game with move 1, 4/5 3L");
  assert.equal(await page.locator("#graph circle.proved").count(), 2);
  assert.equal(await page.locator("#graph circle.flawed").count(), 1);
  await press("Next mistake");
  await sees("#headline", "4/5 3L threw away a win");
  await press("Show why");
  await sees("#headline", "Why 4/5 3L");
  await page.waitForSelector('.cell.five[data-stone="b"]');

  for (const [move, verdict] of [
    ["4/9 3R", "is not good enough"],
    ["1/1", "is as good"],
    ["2/3", "is as good"],
  ]) {
    await press("Try again");
    await sees("#headline", "Try move 1 again");
    await byKeyboard(move);
    await sees("#headline", `${move} ${verdict}`);
  }
  await go("Play");
  await sees("#headline", "Human 2 wins");
});

test("a review calls no losing move better, and says where a line stops early", async (t) => {
  const { page, press, sees, byMouse } = await visit(t, `#play?position=${RACE}`);
  for (const move of ["4/5 3L", "2/5"]) await byMouse(move);
  for (const name of ["Review the game", "Next mistake"]) await press(name);
  // Only a long review gives these, so they are set in a short one, which the tab keeps for a reload.
  await page.evaluate(() => {
    for (const [key, text] of Object.entries(sessionStorage))
      sessionStorage.setItem(key, text.replace(/(isBetterCutShort|onlyHastensLoss)":false/g, '$1":true'));
  });
  await page.reload();
  await press("Better move");
  await sees("#headline", "loses too");
  await sees("#detail", "stops early");
});

test("a winning puzzle refutes a wrong move, outlives a reload, and is solved against the defence", async (t) => {
  const { page, go, press, sees, byMouse, position, run } = await visit(t);
  const solve = async (...flags) => JSON.parse(run(["solve", "--position", await position(), "--json", ...flags]));
  await go("Puzzles");
  await sees("#headline", "Win in 3");
  const earlier = await position();
  await page.fill('[name="seed"]', "1000001");
  await page.press('[name="seed"]', "Tab");
  await page.waitForSelector(`#board:not([data-position="${earlier}"])`);
  const [start, { best_move: winner }] = [await position(), await solve("--within", "3")];
  const idle = await page.getAttribute(`.cell:not([data-stone], [data-name="${winner.split(" ")[0]}"])`, "data-name");
  await byMouse(`${idle} 1L`);
  await sees("#headline", "Not that one");
  await press("Try again");
  await page.waitForSelector(`#board[data-position="${start}"]`);

  await byMouse(winner);
  await sees("#detail", "Right. The reply was");
  await page.reload();
  await sees("#headline", "Win in 1");
  await byMouse((await solve("--within", "1")).best_move);
  await sees("#headline", "Solved!");
});

test("a defence is found with hints, and the next puzzle's solution is shown", async (t) => {
  const { page, go, press, sees, byKeyboard } = await visit(t);
  await go("Puzzles");
  await page.check('[name="theme"][value="defence"]');
  await sees("#headline", "Find the only defence");
  await press("Hint");
  await sees("#detail", "The cell is marked");
  await press("Hint");
  await sees("#detail", "The move is");
  await byKeyboard((await page.textContent("#detail")).match(/\d\/\d \d[LR]/)[0]);
  await sees("#headline", "Solved!");
  await press("Next puzzle");
  await sees("#headline", "Find the only defence");
  await press("Solution");
  await sees("#headline", "The solution");
  await page.waitForSelector(".cell.last");
});

test("missed wins of the game and of a pasted one come back as puzzles, in a list and by a link", async (t) => {
  const { page, go, paste, press, sees, byMouse, position, link, follow } = await visit(
    t,
    "#play?position=www.../bbb.../....../...w../....../.....b w",
  );
  for (const move of ["2/7 3L", "4/5 3L", "3/5 3L"]) await byMouse(move);
  await paste("1/1 3L; 1/4 3L; 1/2 3L; 1/5 3L; 1/3 3L; 1/6 3L; 2/1 3L; 4/5 3L; 3/5 3L");
  await sees("#study-moves li:nth-child(9)", "3/5 3L");
  await go("Puzzles");
  await press("Find puzzles");
  await page.locator("#own-puzzles button", { hasText: /Move 9: win in 1\s*missed/ }).waitFor();
  await page.locator("#own-puzzles button", { hasText: /Move 3: win in 1\s*missed/ }).click();
  await sees("#headline", "Win in 1");
  const [start, address] = [await position(), await link()];
  await byMouse("2/4 2R");
  await sees("#headline", "Solved!");
  await press("Next puzzle");
  await page.waitForSelector("#puzzle-hint");
  assert.match(await link(), /position=/);
  assert.notEqual(await link(), address);
  await follow(address);
  await page.waitForSelector(`#board[data-position="${start}"]`);
  await sees("#headline", "Win in 1");
});

test("analysis follows the game, takes a stone back by a click, and can be stopped", async (t) => {
  const { page, at, go, press, sees, byMouse, openTab } = await visit(t, "#play?white=Ann&black=Ben");
  await byMouse("1/5 1L");
  await go("Analysis");
  await (await openTab()).byMouse("2/5 1L");
  await sees("#study-moves [aria-current]", "2/5 1L");
  await sees("#detail", "White to move");
  await press("Stop");
  await page.waitForSelector("#analyse-again");
  await at("3/5").click();
  await sees("#detail", "Now twist");
  await at("3/5").click();
  assert.equal(await page.locator(".cell[data-stone]").count(), 2);
});

test("after Play from here, Review still has the game that it had", async (t) => {
  const { go, press, sees, byMouse } = await visit(t, `#review?white=Ann&black=Ben&position=${RACE}&moves=453L-25`);
  await sees("#conclusion", "4/5 3L");
  for (const name of ["First position", "Play from here", "Start"]) await press(name);
  await sees("#headline", "Ann to move");
  await byMouse("2/3");
  await go("Review");
  await sees("#conclusion", "4/5 3L");
  await press("Current game");
  await sees("#study-moves", "2/3");
});

test("a list of moves can be said to begin with black", async (t) => {
  const { page, press, sees } = await visit(t);
  await press("Open");
  await page.fill("textarea", "3/8 1R\n2/4 3R");
  await page.check('#open-dialog [name="first"][value="b"]');
  await page.click("#open-dialog .main");
  await sees("#detail", "Black to move");
});
