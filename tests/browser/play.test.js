// Games on the page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, visit } from "./visit.js";

const TWO = "#play?white=Ann&black=Ben";
const OPENING = "1/1 3L;1/4 3L;1/2 3L;1/5 3L;1/3 3L;1/6 3L";
const FULL_BOARD = `2/5 3R;1/5 1L;4/5 1L;3/5 2L;3/6 4R;2/4 2L;1/8 3L;4/2 1L;3/8 1R;1/9 3L;1/3 3L;1/2 3L;\
1/4 3L;4/4 3L;4/6 3L;3/1 3L;4/8 3R;4/1 3R;4/3 4L;4/3 4R;3/2 4L;2/2 4R;2/1 2L;3/1 2R;\
2/9 3L;2/3 3R;2/7 4R;4/1 4L;3/9 3R;3/1 3L;1/6 1R;2/4 2R;1/3 2L;3/8 3R;2/6 2L;1/1 2L`;

/** The moves, the headline, the reason, and how many lines are struck through. */
const ENDINGS = [
  [`${OPENING};2/1 3L;4/5 3L;2/2`, "Ann wins", "five in a row by the placement", 1],
  [`${OPENING};2/7 3L;4/5 3L;2/4 2R`, "Ann wins", "five in a row after the twist", 1],
  [`${OPENING};2/7 3L;4/5 3L;2/4 3L;4/1 2R`, "Ann wins", "the twist by Ben (b) gave it five", 1],
  [`${OPENING};2/7 3L;2/8 3L;2/4 3L;2/5 2R`, "A tie", "both sides have five in a row", 2],
  [FULL_BOARD, "A tie", "the board is full", 0],
];

for (const way of ["byMouse", "byKeyboard"]) {
  for (const [moves, headline, reason, fives] of ENDINGS) {
    test(`a whole game ${way}: ${reason}`, async (t) => {
      const tab = await visit(t, TWO);
      for (const move of moves.split(";")) await tab[way](move);
      await tab.sees("#headline", headline);
      await tab.sees("#detail", reason);
      assert.equal(await tab.page.locator(".fives line").count(), fives);
      assert.equal(await tab.page.locator(".cell.five").count(), 5 * fives);
      const file = await tab.download("Output.txt");
      assert.deepEqual(readFileSync(file, "utf8").match(/(?<=plays ).*/g), moves.split(";"));
      assert.ok(tab.run(["replay", file]).includes(reason));
    });
  }

  test(`a game ${way} that is resigned, after a question`, async (t) => {
    const tab = await visit(t, TWO);
    await tab[way]("1/5 1L");
    const resign = () => (way === "byMouse" ? tab.page.click("#resign") : tab.page.press("#resign", "Enter"));
    await resign();
    await tab.sees("#resign", "Really resign?");
    assert.equal(await tab.page.textContent("#headline"), "Ben to move");
    await resign();
    await tab.sees("#detail", "Ann (w) wins, as Ben (b) resigns.");
    assert.match(await tab.transcript(), /Resignation: black\nResult: Ann/);
  });
}

test("a double click, a double tap or a key that is held down does not resign", async (t) => {
  const { page, byMouse, sees, transcript } = await visit(t, TWO);
  const twoTaps = (resign) => [1, 1].forEach((detail) => resign.dispatchEvent(new MouseEvent("click", { detail })));
  const holdEnter = async () => {
    await page.focus("#resign");
    for (const action of ["down", "down", "up"]) await page.keyboard[action]("Enter");
  };
  for (const [slip, move] of [
    [holdEnter, "1/5 1L"],
    [() => page.$eval("#resign", twoTaps), "2/5 1L"],
    [() => page.dblclick("#resign"), "3/5 1L"],
  ]) {
    await slip();
    await sees("#resign", "Really resign?");
    await byMouse(move);
    assert.doesNotMatch(await transcript(), /Resignation/);
  }
});

test("a saved game opens with its moves from a position, its level and its resignation", async (t) => {
  const { page, press, sees, byMouse, download } = await visit(t, "#play?blackLevel=3&position=1/5 1L; 2/5 1L");
  await byMouse("3/5 1L");
  await sees("#game-moves li:nth-child(2)", "2");
  await press("Resign");
  await press("Really resign?");
  await sees("#headline", "AI wins");
  const file = await download("Save");
  await press("Open");
  await page.setInputFiles('[name="file"]', file);
  await page.click("#open-dialog .main");
  await sees("#result", "Human (w) resigns");
  await sees("#study-moves li:first-child", "3/5 1L");
  await press("Play from here");
  assert.match(await page.textContent('[name="b"] option:checked'), /^Level 3/);
});

test("on a phone, a tap places or twists but never both, and no view is too wide", async (t) => {
  const { page, at, byTouch, sees, go, position } = await visit(t, "#play?blackLevel=best", PHONE);
  await at("1/1").tap();
  await at("1/1").tap({ force: true });
  await at("4/9").tap();
  assert.deepEqual(
    await page.locator(".cell[data-stone]").evaluateAll((cells) => cells.map((cell) => cell.dataset.name)),
    ["4/9"],
  );
  assert.match(await position(), /^[./]+ w$/);
  const tray = await page.locator(".tray").boundingBox();
  for (const arrow of await page.locator(".twist").all()) {
    const { x, y, width, height } = await arrow.boundingBox();
    assert.ok(
      x + width < tray.x + 1 || x > tray.x + tray.width - 1 || y + height < tray.y + 1 || y > tray.y + tray.height - 1,
    );
  }
  await byTouch("1/5 2R");
  await sees("#game-moves li:nth-child(2)", "2");
  for (const view of ["Analysis", "Review", "Puzzles", "Search", "Play"]) {
    await go(view);
    await page.waitForSelector(`nav [aria-current]:text("${view}")`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, view);
  }
});

test("an arrow previews its twist, and the last move is marked and spoken", async (t) => {
  const { page, at, sees } = await visit(t, TWO, { reducedMotion: "no-preference" });
  const target = await at("1/3").boundingBox();
  await at("1/1").click();
  await at("1R").hover();
  await page.waitForFunction(({ x, y }) => {
    const stone = document.querySelector(".cell.placed").getBoundingClientRect();
    return Math.hypot(stone.x - x, stone.y - y) < 1;
  }, target);
  await at("1R").click();
  await sees("#last-move", "White played 1/1 1R.");
  assert.equal(await page.getAttribute(".cell.last", "aria-label"), "1/3, row 1, column 3, white");
  assert.equal(await page.getAttribute(".twist.last", "aria-label"), "Twist block 1 right, clockwise");
});

test("a reload keeps the game and a stone that waits, and the terminal goes on with it", async (t) => {
  const tab = await visit(t, "#play?blackLevel=easy");
  await tab.byMouse("1/5 1L");
  await tab.sees("#game-moves li:nth-child(2)", "2");
  const before = await tab.position();
  await tab.at("3/1").click();
  await tab.page.reload();
  await tab.sees("#detail", "Now twist");
  assert.equal(await tab.position(), before);
  await tab.at("4L").click();
  await tab.sees("#game-moves li:nth-child(4)", "4");

  assert.match(
    tab.run(["play", "--resume", await tab.download("Output.txt"), "--output", "other.txt"], "quit\n"),
    /Move 3: Human \(w\) plays 3\/1 4L[^]*Move 4: AI[^]*Your move, Human/,
  );
});

test("hint, undo and save", async (t) => {
  const { page, press, sees, byMouse, position, run, download } = await visit(
    t,
    `${TWO}&position=wwww../bbb.../....../....../....../.....b b`,
  );
  const start = await position();
  await press("Hint");
  await sees("#hint-words", /^\d\/\d \d[LR]\. .*threatens/);
  const advised = await page
    .locator(".advised")
    .evaluateAll((parts) => parts.map((part) => part.dataset.name).join(" "));
  assert.ok((await page.textContent("#hint-words")).startsWith(advised));
  await byMouse(advised);
  const file = await download("Save");
  const resumed = run(["play", "--two-players", "--resume", file, "--output", "other.txt"], "quit\n");
  assert.ok(resumed.includes(`Start: ${start}`) && resumed.includes(`plays ${advised}`));
  await press("Undo");
  await page.waitForSelector(`#board[data-position="${start}"]`);
});

test("a new game with another side and level has the focus and no waiting stone, and a name stays text", async (t) => {
  const { page, at, press, sees, focused, transcript } = await visit(t, TWO);
  await at("1/5").click();
  await press("New game");
  await page.fill('[name="w-name"]', "Cy");
  await press("Start");
  await sees("#headline", "Cy to move");
  assert.equal(await page.locator(".cell[data-stone]").count(), 0);
  assert.equal(await focused(), "1/5");

  await press("New game");
  await page.selectOption('[name="w"]', { index: 3 });
  await page.fill('[name="b-name"]', "<img src=x>");
  await press("Start");
  await sees("#headline", "Your move");
  await sees("#players", /AI\s*Level 3\s*<img src=x>/);
  assert.equal(await page.locator("#players img").count(), 0);
  assert.match(await transcript(), /Player 1: AI \(w\)\nEngine \(w\): .*\nPlayer 2: <img src=x> \(b\)/);
});

test("two engines can be watched, paused and seen to the end", async (t) => {
  const late = FULL_BOARD.replaceAll(/[/ ]/g, "").split(";").slice(0, 28).join("-");
  const { page, press, sees, transcript } = await visit(t, `#play?whiteLevel=6&blackLevel=6&moves=${late}`);
  await press("Pause");
  await sees("#headline", "Paused");
  const moves = await page.locator("#game-moves li").count();
  await page.waitForTimeout(1500);
  assert.equal(await page.locator("#game-moves li").count(), moves);
  await press("Go on");
  await sees("#review-game", "Review");
  assert.match(await transcript(), /^Result: /m);
});

test("a second tab follows the game, and cannot move in a position that is past", async (t) => {
  const first = await visit(t, TWO);
  const second = await first.openTab();
  await first.byMouse("1/5 1L");
  await second.sees("#headline", "Ben to move");

  // The second tab's timers stand still from its next pause on.
  await second.page.evaluate(() => new Promise((resolve) => (window.setTimeout = resolve.bind(null, 0))));
  await first.byMouse("2/5 1L");
  await second.at("3/5").click();
  await second.at("1L").click();
  await second.sees("#complaint", "The game has moved on");
  assert.equal(await second.page.locator(".cell[data-stone]").count(), 1);
  assert.deepEqual((await first.transcript()).match(/(?<=plays ).*/g), ["1/5 1L", "2/5 1L"]);
});

test("every level moves, and the named ones stand among the numbers", async (t) => {
  const { page, press, follow, sees } = await visit(t);
  await press("New game");
  const names = (await page.locator('[name="b"] optgroup option').allTextContents()).map((text) => text.split(":")[0]);
  const levels = names.map((name) => name.replace("Level ", ""));
  assert.equal(levels.join(" "), "1 2 3 4 Easy 5 6 7 Medium 8 Hard 9 10");
  await press("Cancel");
  for (const level of levels) {
    await follow(`#play?white=${level}&blackLevel=${level}&moves=151L`);
    await sees("#players", new RegExp(`^${level}AI`));
    await sees("#game-moves li:nth-child(2)", "2");
  }
});

test("a lost game and a resignation can be taken back, and a move is explained", async (t) => {
  const { press, sees, byMouse, position } = await visit(
    t,
    "#play?blackLevel=easy&position=.wwww./bbbb../....../....../....../...... w",
  );
  const start = await position();
  await byMouse("4/5 3L");
  await sees("#headline", "AI wins");
  await sees("#game-moves-key", /^\d\/\d.* means a stone in block \d, cell \d/);
  await press("Undo");
  await sees("#headline", "Your move");
  await press("Resign");
  await press("Really resign?");
  await sees("#headline", "AI wins");
  await press("Undo");
  await sees("#headline", "Your move");
  assert.equal(await position(), start);
});

test("the caption stops asking for a twist as soon as one is chosen", async (t) => {
  const { page, at, sees } = await visit(t, "#play?blackLevel=1", { reducedMotion: "no-preference" });
  await at("1/5").click();
  await sees("#detail", "Now twist");
  await at("1L").click();
  assert.doesNotMatch(await page.textContent("#detail"), /Now twist/);
  await sees("#game-moves li:nth-child(2)", "2");
});

test("among the arrows, each key moves the way that it points", async (t) => {
  const { at, focused } = await visit(t, TWO);
  await at("1/5").click();
  for (const [from, key, to] of [
    ["3L", "Right", "4R"],
    ["4R", "Left", "3L"],
    ["3R", "Down", "3L"],
    ["3R", "Up", "1L"],
    ["1R", "Right", "2L"],
    ["2R", "Right", "2R"],
  ]) {
    await at(from).press(`Arrow${key}`);
    assert.equal(await focused(), to, `${key} from ${from}`);
  }
});

for (const [width, height] of [
  [667, 320],
  [320, 568],
]) {
  test(`at ${width}×${height} the board and the whole caption are on the screen`, async (t) => {
    const { page, at, go, press, sees } = await visit(t, `${TWO}&moves=151L`, {
      ...PHONE,
      viewport: { width, height },
    });
    const areInView = async () => {
      for (const id of ["#board", "#headline", "#detail"]) {
        const box = await page.locator(id).boundingBox();
        assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, id);
      }
      assert.ok(await page.$eval("#status", (status) => status.scrollHeight <= status.clientHeight));
    };
    await press("New game");
    await press("Start");
    await sees("#headline", "Ann to move");
    await areInView();
    await at("1/5").tap();
    await areInView();
    await go("Analysis");
    await sees("#detail", "An estimate");
    await areInView();
  });
}
