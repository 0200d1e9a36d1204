// Opens the view that the address names, and follows a link to it.

import { addressFields, currentView, damagedLink, isLink, openView } from "./address.js";
import { showAnalysis } from "./analysis.js";
import "./earlier-games.js";
import { showEditor } from "./editor.js";
import { followGame } from "./game.js";
import { announce, complain, reasonOf } from "./notices.js";
import { part } from "./page.js";
import { followGameLink, showGame } from "./play.js";
import { followPuzzleLink, showPuzzles } from "./puzzles.js";
import { showReview } from "./review.js";
import { analyseWith, catchUp, followStudyLink, reviewWith } from "./study.js";
import { IS_SERVED } from "./transport.js";

/** @type {Map<string, {show: () => unknown, follow?: (link: URLSearchParams) => Promise<unknown>}>} */
const VIEWS = new Map(
  Object.entries({
    play: { show: showGame, follow: followGameLink },
    analysis: { show: () => analyseWith(showAnalysis), follow: followStudyLink },
    review: { show: () => reviewWith(showReview), follow: followStudyLink },
    editor: { show: showEditor },
    puzzles: { show: showPuzzles, follow: followPuzzleLink },
    search: { show: showSearch },
  }),
);

let shown = currentView();
/** Counts the changes of the address, so that work for an old one can tell. */
let visits = 0;

/** Its scripts are loaded only now, as a player may never need them. */
async function showSearch() {
  const tab = await import("../search/main.js");
  if (currentView() === "search") await tab.showSearch(part("search"), addressFields());
}

/** @param {unknown} error */
function explain(error) {
  complain(reasonOf(error), Infinity);
}

/** @param {boolean} [hasMoved] The browser went to another entry of its history. */
async function showView(hasMoved) {
  const [name, link, visit] = [currentView(), addressFields(), ++visits];
  // Back may lead from one link of a view to another. A game is never taken back that way.
  const isOtherLink = hasMoved && name === shown && name !== "play";
  if (shown === "play") catchUp();
  const view = VIEWS.get((shown = name));
  if (!view) {
    history.replaceState(null, "", "#play");
    openView("play");
    return explain(damagedLink("it names no part of this page"));
  }
  for (const section of document.querySelectorAll("[data-view]"))
    section.toggleAttribute("hidden", !section.matches(`[data-view~="${name}"]`));
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = tab.matches(`[href="#${name === "editor" ? "analysis" : name}"]`) ? "page" : null;
  scrollTo(0, 0);
  if (link.size > 0 && (isOtherLink || isLink(visit === 1))) await view.follow?.(link).catch(explain);
  if (visit === visits) await view.show();
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    announce(IS_SERVED ? "Link copied. It works on this machine, while the program runs." : "Link copied.");
  } catch {
    // Without HTTPS, a page has no clipboard.
    prompt("Copy this link:", location.href);
  }
}

addEventListener("click", (event) => {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return;
  if (target.matches(".copy-link")) copyLink();
  if (target.matches("dialog .cancel")) target.closest("dialog")?.close();
});
addEventListener("hashchange", (event) => {
  complain("");
  showView(event instanceof HashChangeEvent).catch(explain);
});
showView().catch(explain);
followGame();
