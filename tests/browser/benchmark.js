// The static site's engine in headless Chromium beside the native build, each on one thread:
//
//     SITE=FOLDER PENTAGO=../../target/release/pentago node benchmark.js
//
// It fails if the two find different things, or the browser has less than a quarter of the speed.

import assert from "node:assert/strict";
import { browser } from "./browser.js";
import { hostSite } from "./host.js";
import { findings, inBrowser, inProgram } from "./two-builds.js";

const TARGET = 0.25;
const ROUNDS = Number(process.env.ROUNDS ?? 5);
const OPENINGS = [
  "....../....../....../....../....../...... w",
  "....../...b../.w..../....../w...../...... b",
  ".w..../.w..b./..b.../....w./.b..../...... w",
];
const searches = (engine) => OPENINGS.map((position) => ({ analyze: { position, engine, seed: 1 } }));
const WORK = {
  "minimax, 3 plies": searches("minimax:depth=3"),
  "best, 5 million nodes": searches("best:nodes=5000000"),
  "fastest, 7 plies": searches("fastest:depth=7"),
  "sweep, 18 stones": [{ solve: { position: "wb.wwb/w.bw../...b../bb...w/....b./b.wwwb b", memory: 1000 } }],
};

assert(process.env.SITE && process.env.PENTAGO, "set SITE to the site's folder, and PENTAGO to a release build");
const host = await hostSite(process.env.SITE);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
try {
  const page = await browser.newPage();
  await page.goto(host.address);
  await page.waitForSelector("#board[data-position]");
  console.log(`${`Median of ${ROUNDS}`.padEnd(24)}    native   Chromium ${browser.version().split(".")[0]}   speed`);
  for (const [name, tasks] of Object.entries(WORK)) {
    const [native, web] = [Array(ROUNDS).fill(0), Array(ROUNDS).fill(0)];
    // The two take turns, so that noise on the machine hits them alike.
    for (let round = 0; round < ROUNDS; round++) {
      for (const task of tasks) {
        const [own, other] = [inProgram(task), await inBrowser(page, task)];
        assert.deepEqual(findings(other), findings(own));
        native[round] += own.seconds;
        web[round] += other.seconds;
      }
    }
    const speed = median(native) / median(web);
    const [own, other] = [native, web].map((times) => `${median(times).toFixed(3)} s`);
    console.log(name.padEnd(24) + own.padStart(10) + other.padStart(15) + speed.toFixed(2).padStart(8));
    if (speed < TARGET) process.exitCode = 1;
  }
} finally {
  await browser.close();
  host.stop();
}
