// The pages of `trace` in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, program } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "pentago-"));
const complaints = [];
let pages = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(complaints, []);
});

function trace(...words) {
  return execFileSync(program, ["trace", ...words], { stdio: "pipe", maxBuffer: 1 << 28 }).toString();
}

async function open(...words) {
  const file = join(folder, `${pages++}.html`);
  trace(...words, "--out", file);
  const page = await browser.newPage({ offline: true });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** What the page shows at every step. */
function everyStep(page) {
  return page.evaluate(() => {
    const steps = [];
    for (let step = 0; step <= Number(document.querySelector("#slider").max); step++) {
      steps.push([".sentence", ".alpha", ".beta"].map((part) => document.querySelector(part).textContent));
      document.querySelector("#forward").click();
    }
    return steps;
  });
}

test("the keyboard steps through a search, and the picture gives nothing away", async () => {
  const page = await open();
  const root = JSON.parse(trace("--json")).passes[0];
  assert.match(await page.textContent(".sentence"), /begins at depth 3, with MAX \(white\)/);
  assert.equal(await page.locator(".picture .value:visible").count(), 0);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  const leaf = root.children[0].children[0].children[0];
  assert.match(await page.textContent(".sentence"), new RegExp(`^After ${leaf.move} no depth is left.*raises α`));
  assert.equal((await page.textContent(".alpha")).replace("−", "-"), String(0 - leaf.value));
  assert.equal(await page.locator(".board .w, .board .b").count(), 9);
  assert.equal(await page.locator(".picture .value:visible").count(), 1);
  await page.keyboard.press("c");
  assert.match(await page.textContent(".sentence"), /will never come this way, so \d moves? (is|are) cut off/);
  await page.keyboard.press("End");
  assert.match((await page.textContent(".sentence")).replace("−", "-"), new RegExp(`returns ${root.value}\\.$`));
  await page.keyboard.press("Home");
  await page.keyboard.press(" ");
  await page.waitForFunction(() => document.querySelector("#slider").valueAsNumber >= 2);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.textContent("#play"), "Play");
});

test("subtrees open and close, by mouse and by keyboard", async () => {
  const page = await open();
  const rows = page.getByRole("treeitem");
  assert.equal(await rows.count(), 4);
  await page.locator(".toggle").nth(1).click();
  assert.equal(await rows.count(), 7);
  await page.locator(".outline").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.equal(await rows.count(), 4);
  assert.equal(await rows.nth(1).getAttribute("aria-selected"), "true");
});

test("every step has its sentence, in both views, and each kind of reason comes up", async () => {
  const late = ["--position", "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b"];
  let said = "";
  for (const words of [
    ["--engine", "pvs:depth=4,width=3,order=random"],
    ["--engine", "mtdf:depth=4,width=2,unit=step", "--values", "mover"],
    ["--engine", "minimax:depth=2,width=3"],
    ["--engine", "alphabeta:depth=3,width=4,nodes=20"],
    ["--engine", "pvs:depth=4,width=3", ...late],
  ]) {
    const page = await open(...words);
    const steps = await everyStep(page);
    for (const step of steps) assert.match(step.join(" "), /^(?!.*(undefined|NaN|null\b(?! window))).{20,}\. \S+ \S+$/);
    said += steps.join("\n");
  }
  for (const reason of ["searched again", "the table's answer", "answers the null window", "lowers β", "so far", "stopped"]) {
    assert.ok(said.includes(reason), reason);
  }
});

test("for the side to move, each comparison is of the parent's numbers, and its window is the one shown", async () => {
  const page = await open("--values", "mover");
  const number = (text) => Number(text.replace("−", "-").replace("∞", "Infinity"));
  const counts = { raises: 0, "no better": 0 };
  for (const [sentence, alpha] of await everyStep(page)) {
    const [, own, forParent, effect, limit] =
      /(−?\d+) for M..\. That is [≤≥]?(−?\d+) for M.., .*(raises|no better)\D*?(−?\d+)/.exec(sentence) ?? [];
    if (!effect) continue;
    counts[effect]++;
    assert.equal(number(own) + number(forParent), 0, sentence);
    if (effect === "raises") assert.deepEqual([limit, alpha], [forParent, forParent], sentence);
    else assert.ok(number(forParent) <= number(limit) && number(limit) <= number(alpha), sentence);
  }
  // The manual's tree has 25 nodes below the root, and the sentences of 4 are about their cutoffs.
  assert.deepEqual(counts, { raises: 13, "no better": 8 });
});

test("of two searches, the second is at the first one's node, or at the cutoff that spared it", async () => {
  for (const order of ["heuristic", "random"]) {
    const keys = `depth=3,width=3,merge=on,order=${order}`;
    const page = await open("--position", "1/5 1L; 2/5 1L", "--engine", `alphabeta:${keys}`, "--engine", `minimax:${keys}`);
    const steps = await page.evaluate(() =>
      Array.from({ length: Number(document.querySelector("#slider").max) + 1 }, () => {
        const [pruned, whole] = [...document.querySelectorAll(".path")].map((path) => path.textContent.match(/\d\/\d \d[LR]/g) ?? []);
        const isShaded = document.querySelector("#search-2 .current [data-shape]").getAttribute("fill") !== "white";
        const sentence = document.querySelector("#search-1 .sentence").textContent;
        document.querySelector("#forward").click();
        return { pruned, whole, isShaded, sentence };
      }),
    );
    assert.equal(steps.length, 40 + 13);
    assert.ok(steps.some(({ isShaded }) => isShaded));
    for (const { pruned, whole, isShaded, sentence } of steps) {
      assert.deepEqual(pruned, whole.slice(0, pruned.length));
      assert.equal(pruned.length < whole.length, isShaded);
      if (isShaded) assert.ok(sentence.includes(whole[pruned.length]), sentence);
    }
    assert.ok(await page.locator("#search-2 .only-here-key").isVisible());
    await page.locator("#search-1 [data-node='2'] [data-shape]").click({ position: { x: 5, y: 35 } });
    assert.equal(await page.inputValue("#leader"), "the first search");
  }
});

test("two searches stand side by side, and names stay text", async () => {
  const name = "</script><b>x";
  const page = await open("--engine", `minimax:depth=2,width=4,name=${name}`, "--engine", "alphabeta:depth=2,width=4");
  assert.deepEqual(await page.locator("h2").allTextContents(), [name, "alphabeta:depth=2,width=4"]);
  await page.locator("#search-1 .next-difference").click();
  assert.equal(await page.locator("#search-1 [aria-selected=true] mark").textContent(), "only here");
  assert.ok(await page.locator("#search-2 .next-difference").isHidden());
});

test("a search of 100,000 nodes keeps only the rows in view", async () => {
  const page = await open("--engine", "minimax:depth=3,width=46");
  await page.click(".open-all");
  await page.locator("#slider").fill("90000");
  assert.equal(await page.textContent("#count"), "Step 90,001 of 101,662");
  assert.ok(await page.locator("[aria-selected=true]").isVisible());
  assert.ok((await page.locator("body *").count()) < 300);
});

test("an exercise checks windows, values and cutoffs", async () => {
  const page = await open("--exercise", "--seed", "5");
  const cuts = [];
  async function solve(node, moves) {
    const place = moves.length ? `after ${moves.join("; ")}` : "at the root";
    const forMax = node.side === "w" ? [node.alpha, node.beta, node.value] : [-node.beta, -node.alpha, -node.value];
    for (const [index, label] of (node.children.length ? ["α", "β", "Value"] : []).entries()) {
      const text = String(forMax[index]).replace("1000101", "inf");
      await page.getByLabel(`${label} ${place}`, { exact: true }).fill(text);
    }
    for (const child of node.children) await solve(child, [...moves, child.move]);
    cuts.push(...node.skipped.map((move) => page.getByLabel(`Cut off ${[...moves, move].join("; ")}`, { exact: true })));
  }
  await solve(JSON.parse(trace("--seed", "5", "--json")).passes[0], []);
  await page.click("#check");
  assert.match(await page.textContent("#verdict"), new RegExp(`^${cuts.length} answers wrong.*never comes here`));
  for (const cut of cuts) await cut.check();
  await page.click("#check");
  assert.match(await page.textContent("#verdict"), /^All right/);
  await page.reload();
  await page.click("#check");
  assert.match(await page.textContent("#verdict"), /^All right/);
  await page.getByLabel("β at the root").fill("7");
  assert.equal(await page.textContent("#verdict"), "");
  await page.click("#check");
  assert.match(await page.textContent("#verdict"), /^1 answer wrong.*β at the root/);
  assert.ok(await page.locator("#answers").isHidden());
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.locator("#answers").isVisible());
});

test("a large exercise keeps its digits legible, and prints what was filled in", async () => {
  const page = await open("--exercise", "--depth", "4", "--width", "3");
  const [field, cut] = [page.getByLabel("β at the root"), page.getByRole("checkbox").first()];
  await field.fill("7");
  await cut.check();
  for (const [media, width] of [["screen", 320], ["screen", 1280], ["print", 1000]]) {
    await page.emulateMedia({ media });
    await page.setViewportSize({ width, height: 720 });
    const digits = await page.locator("#sheet .value").evaluateAll((all) => all.map((text) => 14 * text.getScreenCTM().a));
    assert.equal(digits.length, 81);
    assert.ok(Math.min(...digits) >= 9, `${media} ${width}: ${Math.min(...digits)}`);
    assert.ok((await field.isVisible()) && (await cut.isVisible()));
  }
  await page.emulateMedia({ media: "screen" });
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#erase");
  await page.reload();
  assert.deepEqual([await field.inputValue(), await cut.isChecked()], ["", false]);
});

test("an exercise takes a bound with its own sign or none", async () => {
  const page = await open("--exercise");
  // The manual's example: this node returns ≥-2, and the root exactly 2.
  const [bound, exact] = ["Value after 4/4 2L; 4/9 4R", "Value at the root"];
  for (const [label, isRight, texts] of [
    [bound, true, ["-2", "≥-2", ">= −2"]],
    [bound, false, ["≤-2", "<=-2", ">-2", "≥2", ""]],
    [exact, true, ["2", " +2 "]],
    [exact, false, ["≥2", "≤2", "2+"]],
    ["α at the root", true, ["-inf", "−∞"]],
    ["α at the root", false, ["≤-inf", "inf"]],
  ]) {
    const field = page.getByLabel(label, { exact: true });
    for (const text of texts) {
      await field.fill(text);
      await page.click("#check");
      assert.equal((await field.getAttribute("aria-invalid")) === null, isRight, `${label}: ${text}`);
    }
  }
});

test("an exercise keeps its answers to itself, and works where storage is blocked", async () => {
  const page = await open("--exercise", "--seed", "5");
  const [first, other] = [page.url(), (await open("--exercise", "--seed", "6")).url()];
  const field = page.getByLabel("β at the root");
  await field.fill("7");
  await page.goto(other);
  assert.equal(await field.inputValue(), "");
  await field.fill("8");
  await page.goto(first);
  assert.equal(await field.inputValue(), "7");

  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );
  await page.reload();
  await field.fill("inf");
  assert.ok(await page.locator("#unkept").isVisible());
  await page.click("#check");
  assert.equal(await field.getAttribute("aria-invalid"), null);
  assert.match(await page.textContent("#verdict"), /wrong or missing/);
});
