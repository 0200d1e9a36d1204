// The site's engine runs the simd128 kernels, and finds on them exactly what the program does on its own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { findings, inBrowser, inProgram } from "./two-builds.js";
import { ON_SITE, visit } from "./visit.js";

function randomPositions(run, stones, count) {
  const rows = run(["suite", "--stones", stones, "--count", String(count), "--seed", "1"]).trim().split("\n");
  return rows.slice(1).map((row) => row.split(",")[1]);
}

async function assertSame(page, task) {
  assert.deepEqual(findings(await inBrowser(page, task)), findings(inProgram(task)), JSON.stringify(task));
}

test("every search finds the same value, line and node count in WebAssembly", ON_SITE, async (t) => {
  const { page, run } = await visit(t);
  assert.equal((await inBrowser(page, { codePath: {} })).name, "simd128");
  for (const position of randomPositions(run, "2-20", 6)) {
    for (const engine of [
      "alphabeta:depth=3",
      "pvs:depth=4,hash=1",
      "fastest:depth=5,hash=1",
      "pvs:depth=3,hash=1,heuristic=twists",
      "pvs:depth=2,hash=1,heuristic=seasoned",
      "best:nodes=200000,solver=off",
      "pns:nodes=5000",
      "mcts:nodes=500",
    ]) {
      await assertSame(page, { analyze: { position, engine, seed: 5 } });
    }
  }
});

test("a sweep gives every move the same value, also where it has to pack its levels", ON_SITE, async (t) => {
  const { page } = await visit(t);
  for (const position of [
    "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b",
    ".wbwbb/.wwwbw/...b../.bwbww/..b.../.wb.b. b",
  ]) {
    // With 20 stones, one pass takes about 80 MiB, and a pass for each question over 40 unless it packs.
    for (const memory of [200, 40]) await assertSame(page, { solve: { position, memory } });
  }
});
