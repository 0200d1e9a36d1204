// Opens the view that the address names.

import { showAnalysis } from "./analysis.js";
import { showEditor } from "./editor.js";
import { followGame, showGame } from "./game.js";
import "./open.js";
import { complain, currentView, openView } from "./page.js";
import { showPuzzles } from "./puzzles.js";
import { showReview } from "./review.js";
import { analyseWith, catchUp, reviewWith } from "./study.js";

/** @type {Map<string, () => unknown>} */
const VIEWS = new Map(
  Object.entries({
    play: showGame,
    analysis: () => analyseWith(showAnalysis),
    review: () => reviewWith(showReview),
    editor: showEditor,
    puzzles: showPuzzles,
  }),
);

let view = currentView();

function showView() {
  if (view === "play") catchUp();
  view = currentView();
  const show = VIEWS.get(view);
  if (!show) return openView("play");
  for (const part of document.querySelectorAll("[data-view]"))
    part.toggleAttribute("hidden", !part.matches(`[data-view~="${view}"]`));
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.matches(`[href="#${view === "editor" ? "analysis" : view}"]`) ? "page" : null;
  show();
}

for (const cancel of document.querySelectorAll("dialog .cancel"))
  cancel.addEventListener("click", () => cancel.closest("dialog")?.close());

// Whatever the program refuses ends up here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason.message);
});
addEventListener("hashchange", showView);
showView();
followGame();
