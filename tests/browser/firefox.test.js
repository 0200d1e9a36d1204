// A game and its review in Firefox. FIREFOX names the browser if it is not on the path as firefox-esr.

import { test } from "node:test";
import { launchFirefox } from "./browser.js";
import { visit } from "./visit.js";

test("a game against a level and its review, in Firefox", async (t) => {
  const from = await launchFirefox();
  const link = "#play?blackLevel=9&position=.wwww.-bbbb..-......-......-......-......-w";
  const { page, byMouse, press, sees } = await visit(t, link, { from });
  t.after(() => from.close());
  await byMouse("4/5 3L");
  await sees("#headline", "AI wins");
  await page.reload();
  await press("Review the game");
  await sees("#conclusion", "lost the game with move 1, 4/5 3L");
  await press("Next mistake");
  await press("Try again");
  await byMouse("2/3");
  await sees("#headline", "2/3 is as good");
});
