// A person at the page. SITE names the folder of the static site; without it, `play --browser` serves the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { actions } from "./actions.js";
import { browser, program } from "./browser.js";
import { hostSite } from "./host.js";

export const SITE = process.env.SITE;
/** The options of a test that is for one transport alone. */
export const ON_SITE = { skip: !SITE };
export const ON_SERVER = { skip: Boolean(SITE) };
export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

after(() => browser.close());

async function startProgram(flags, folder) {
  const server = spawn(program, ["play", "--browser", "--no-open", ...flags], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const [address] = await once(createInterface(server.stdout), "line");
  const stop = async () => {
    server.kill("SIGINT");
    return (await ended)[0];
  };
  return { address, stop };
}

/**
 * Serves the page for the length of a test, and opens it at a link such as `#play?blackLevel=3`.
 * `flags` are the program's, `prepare` runs in each page before its scripts, and the other options are the profile's.
 */
export async function visit(test, link = "", { flags = [], prepare, from = browser, ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "pentago-"));
  const host = await (SITE ? hostSite(SITE) : startProgram(flags, folder));
  const [contexts, errors] = [[], []];
  test.after(async () => {
    for (const context of contexts) await context.close();
    await host.stop();
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });
  const newProfile = async () => {
    const context = await from.newContext({ reducedMotion: "reduce", ...options });
    contexts.push(context);
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 90_000));
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(new URL(host.address).origin)) errors.push(request.url());
    });
    if (prepare) await context.addInitScript(prepare);
    return context;
  };
  const open = async (context, address) => {
    const page = await context.newPage();
    await page.goto(address);
    await page.waitForSelector("#board[data-position], #search > *", { state: "attached" });
    return actions(page);
  };
  const context = await newProfile();
  const openTab = (link = "") => open(context, host.address + link);
  return {
    ...(await openTab(link)),
    host,
    address: host.address,
    stop: host.stop,
    openTab,
    /** Opens an address in another profile, which has nothing stored. */
    stranger: async (address) => open(await newProfile(), address),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    run: (words, input) => execFileSync(program, words, { cwd: folder, input, stdio: "pipe" }).toString(),
  };
}
