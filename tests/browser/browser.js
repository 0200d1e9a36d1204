// Real browsers for the tests. PENTAGO names the program, and CHROMIUM the browser if it is not on the path.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { chromium, firefox } from "playwright-core";

export const program = resolve(process.env.PENTAGO ?? "../../target/debug/pentago");

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`]).toString().trim();

export function launchChromium(args = []) {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}

/** This channel drives an ordinary Firefox, where the default needs Playwright's own build. */
export function launchFirefox() {
  return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") });
}

export const browser = await launchChromium();
