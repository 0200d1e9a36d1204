// What a person does on the page.

import { readFileSync } from "node:fs";

/** The keys that lead clockwise round the board from each arrow. */
const CLOCKWISE = {
  "1R": "Right",
  "2L": "Right",
  "2R": "Down",
  "4L": "Down",
  "4R": "Left",
  "3L": "Left",
  "3R": "Up",
  "1L": "Up",
};

export function actions(page) {
  const at = (name) => page.locator(`#board [data-name="${name}"]`);
  const focused = () => page.evaluate(() => document.activeElement.dataset.name);
  const position = () => page.getAttribute("#board", "data-position");
  const place = (name) => {
    const [block, offset] = name.split("/").map((number) => number - 1);
    return [3 * (block >> 1) + Math.floor(offset / 3), 3 * (block % 2) + (offset % 3)];
  };
  const repeat = async (key, times) => {
    for (let press = 0; press < times; press++) await page.keyboard.press(key);
  };
  /** Makes a move with `choose`, when the board takes one, and waits until it shows. */
  const mover = (choose) => async (move) => {
    await page.waitForSelector('.cell[aria-disabled="false"]');
    const before = await position();
    for (const name of move.split(" ")) await choose(name);
    await page.waitForSelector(`#board:not([data-position="${before}"])`);
  };
  /** Presses a button, and returns the path of the file that it gives. */
  const download = async (name, within = "body") => {
    const pressed = page.locator(within).getByRole("button", { name, exact: true }).click();
    const [file] = await Promise.all([page.waitForEvent("download"), pressed]);
    return file.path();
  };
  return {
    page,
    at,
    position,
    focused,
    /** Waits until an element has some text. */
    sees: (selector, hasText) => page.locator(selector, { hasText }).first().waitFor(),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    go: (name) => page.getByRole("link", { name, exact: true }).click(),
    byMouse: mover((name) => at(name).click()),
    byTouch: mover((name) => at(name).tap()),
    byKeyboard: mover(async (name) => {
      while (!(await focused())) await page.keyboard.press("Tab");
      if (name in CLOCKWISE) {
        await page.keyboard.press("ArrowRight");
        for (let at; (at = await focused()) !== name;) await page.keyboard.press(`Arrow${CLOCKWISE[at]}`);
      } else {
        const [from, to] = [place(await focused()), place(name)];
        await repeat(to[0] > from[0] ? "ArrowDown" : "ArrowUp", Math.abs(to[0] - from[0]));
        await repeat(to[1] > from[1] ? "ArrowRight" : "ArrowLeft", Math.abs(to[1] - from[1]));
      }
      await page.keyboard.press("Enter");
    }),
    download,
    transcript: async () => readFileSync(await download("Output.txt"), "utf8"),
    link: () => page.evaluate(() => location.hash),
    follow: (link) => page.evaluate((link) => void (location.hash = link), link),
    async paste(text) {
      await page.getByRole("button", { name: "Open", exact: true }).click();
      await page.fill("textarea", text);
      await page.click("#open-dialog .main");
    },
  };
}
