// A person at the page, by either transport.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { actions } from "./actions.js";
import { browser, program } from "./browser.js";
import { SITE, servePage } from "./host.js";

export { SITE };
/** The options of a test that is for one transport alone. */
export const ON_SITE = { skip: !SITE };
export const ON_SERVER = { skip: Boolean(SITE) };
export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

after(() => browser.close());

/**
 * Serves the page for the length of a test, and opens it at a link such as `#play?blackLevel=3`.
 * `flags` are the program's, `prepare` runs in each page before its scripts, and `launch` starts another browser.
 * The other options are the profile's.
 */
export async function visit(test, link = "", { flags = [], prepare, launch, ...options } = {}) {
  const [contexts, errors, own] = [[], [], await launch?.()];
  test.after(async () => {
    for (const context of contexts) await context.close();
    await own?.close();
    assert.deepEqual(errors, []);
  });
  const host = await servePage(test, flags);
  const newProfile = async () => {
    const context = await (own ?? browser).newContext({ reducedMotion: "reduce", ...options });
    contexts.push(context);
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 90_000));
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(new URL(host.address).origin))
        errors.push(request.url());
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
    read: (name) => readFileSync(join(host.workingFolder, name), "utf8"),
    run: (words, input) => execFileSync(program, words, { cwd: host.workingFolder, input, stdio: "pipe" }).toString(),
  };
}
