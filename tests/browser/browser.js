// A real browser for the tests. CHROMIUM names it if it is not on the path.

import { chromium } from "playwright-core";
import { onPath } from "./host.js";

export { program } from "./host.js";

export function launchChromium(args = []) {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}

export const browser = await launchChromium();
