// The same work for the program and for the static site's engine, which runs in a worker in Chromium.

import { execFileSync } from "node:child_process";
import { program } from "./browser.js";

/** The program's answer to `{ analyze: { position, engine, seed } }` or `{ solve: { position, memory } }`. */
export function inProgram(task) {
  const [[command, flags]] = Object.entries(task);
  const words = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  if (command === "solve") words.push("--all-moves", "--threads", "1");
  return JSON.parse(execFileSync(program, [command, ...words, "--json"], { stdio: "pipe" }));
}

/** The same from the site that `page` shows. Where the engine does not time itself, the whole request is timed. */
export function inBrowser(page, task) {
  return page.evaluate(async (benchmark) => {
    const { Runner } = await import(new URL("../site/runner.js", document.querySelector("script[type=module]").src));
    window.runner ??= new Runner();
    const started = performance.now();
    const answer = await window.runner.run({ benchmark }, "");
    return { seconds: (performance.now() - started) / 1000, ...answer };
  }, task);
}

/** What must be the same in both. */
export function findings({ value, line, nodes_visited, leaves, move_values }) {
  return move_values ?? { value, line, nodes_visited, leaves };
}
