// The Search tab. Traces and exercises are shown by the scripts of their stand-alone pages.

import { html } from "../dom.js";
import { showExercise } from "../exercise.js";
import { currentView, setAddress } from "../play/address.js";
import { ask } from "../play/api.js";
import { keep, recall } from "../play/store.js";
import { capitalised } from "../play/words.js";
import { showTrace } from "../trace.js";
import { showCounts } from "./counts.js";
import { Form } from "./form.js";
import { Spec } from "./spec.js";
import { addressOf, EXAMPLE, isSeed, readWish } from "./wish.js";

/** @import { Bookmark } from "../trace.js" */
/** @import { Algorithm } from "./spec.js" */
/** @import { Wish } from "./wish.js" */

/** Shown for an AI whose own search is too large, or of a kind that cannot be traced. */
const SUBSTITUTE = "alphabeta:depth=4,width=4,merge=on,order=heuristic";
/** Browsers refuse to rewrite the address many times a second. */
const ADDRESS_DELAY = 350;

const status = html("p", { id: "search-status", role: "status" });
const viewer = html("div", { id: "search-viewer" });
const counts = html("div", { id: "search-counts" });
/** The stand-alone pages' markup and style would clash with this page's, so they have a shadow root. */
const stage = html("div", {});
const styled = new Promise((resolve) => {
  const link = html("link", { rel: "stylesheet", href: new URL("../style.css", import.meta.url).href });
  link.onload = link.onerror = resolve;
  viewer.attachShadow({ mode: "open" }).append(link, stage);
});

/** @type {Algorithm[]} */
let algorithms = [];
/** @type {Form | undefined} */
let form;
/** A reload on another tab of the page must not lose the seed of an exercise that is half done. */
let wish = recall("search", EXAMPLE);
let showing = new AbortController();

/**
 * @param {HTMLElement} root
 * @param {URLSearchParams} link Empty for what was shown last.
 */
export async function showSearch(root, link) {
  const signal = clear();
  if (!form) {
    root.replaceChildren(status, viewer, counts);
    const [known] = await Promise.all([request({ algorithms: {} }, signal), styled]);
    if (!isWanted(signal)) return;
    algorithms = known;
    form = new Form(algorithms, change);
    root.prepend(form.element);
  }
  try {
    if (link.size > 0) wish = readWish(link);
  } catch (error) {
    form.fill(wish);
    return complain(/** @type {Error} */ (error).message);
  }
  await show(signal, link.has("ai")).catch((error) => signal.aborted || complain(`This link cannot be shown: ${error.message}`));
}

/** @param {Partial<Wish>} changes */
function change(changes) {
  if (!isSeed(changes.seed ?? wish.seed)) return complain("a seed is a whole number, such as 7");
  wish = { ...wish, ...changes, bookmark: { ...EXAMPLE.bookmark, view: wish.bookmark.view } };
  const signal = clear();
  show(signal).catch((error) => signal.aborted || complain(error.message));
}

/** @returns {AbortSignal} For whatever is shown next. */
function clear() {
  showing.abort();
  showing = new AbortController();
  say("Loading…");
  stage.replaceChildren();
  counts.replaceChildren();
  return showing.signal;
}

function stop() {
  showing.abort();
  say("The search has stopped.");
  offer("Search again", () => change({}));
}

/** @param {AbortSignal} signal */
function isWanted(signal) {
  return !signal.aborted && currentView() === "search";
}

/**
 * @param {object} search See answers/tracing.rs.
 * @param {AbortSignal} signal
 */
function request(search, signal) {
  return ask({ search }, () => isWanted(signal));
}

/** @param {Wish} shown */
function remember(shown) {
  keep("search", shown);
  setAddress(addressOf(shown));
}

/** @param {string} text */
function say(text) {
  Object.assign(status, { textContent: text, className: "" });
}

/**
 * Adds a button to what is said.
 * @param {string} label
 * @param {() => void} onclick
 */
function offer(label, onclick) {
  status.append(" ", Object.assign(html("button", { class: "link" }, label), { onclick }));
}

/** @param {string} reason */
function complain(reason) {
  Object.assign(status, { textContent: capitalised(reason), className: "problem" });
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} isOfAi
 */
async function show(signal, isOfAi = false) {
  form?.fill(wish);
  say("Searching…");
  offer("Stop", stop);
  await (wish.show === "exercise" ? exercise(signal) : trace(signal, isOfAi));
}

/** @param {AbortSignal} signal */
async function exercise(signal) {
  const { seed, depth, width } = wish;
  const answer = await request({ exercise: { seed, depth, width } }, signal);
  if (!answer) return;
  say("");
  remember(wish);
  stage.innerHTML = answer.markup;
  stage.prepend(html("h2", {}, `Alpha-beta exercise ${seed}`));
  showExercise(stage, answer.data, signal);
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} isOfAi
 */
async function trace(signal, isOfAi) {
  const spec = new Spec(wish.engine, algorithms);
  const pruning = spec.name === "minimax" ? spec.comparedWith("alphabeta") : wish.engine;
  const engines = wish.show === "pair" ? [spec.comparedWith("minimax"), pruning] : [wish.engine];
  const asked = request({ trace: { position: wish.position || "start", engines, seed: wish.seed } }, signal);
  const answer = await (isOfAi ? asked.catch(() => ({})) : asked);
  if (!answer) return;
  if (isOfAi && !answer.data) {
    wish = { ...wish, engine: SUBSTITUTE };
    await show(signal);
    if (isWanted(signal)) say("The AI's own search cannot be shown here. This smaller one stands in, and may choose another move.");
    return;
  }

  const { position } = answer;
  const writeAddress = () => isWanted(signal) && remember({ ...wish, position });
  writeAddress();
  if (answer.tooLarge) {
    say(answer.tooLarge);
  } else {
    let timer = 0;
    /** @param {Bookmark} bookmark */
    const onMove = (bookmark) => {
      wish = { ...wish, bookmark };
      clearTimeout(timer);
      timer = setTimeout(writeAddress, ADDRESS_DELAY);
    };
    say("");
    stage.innerHTML = answer.markup;
    showTrace(stage, JSON.parse(answer.data), { from: wish.bookmark, onMove, signal });
    if (spec.get("width") !== "0" && stage.querySelector("#search-2 .only-here-key:not([hidden])")) {
      say("The second search comes to nodes that minimax does not. Where only some moves are kept, their order decides which, so the two values may differ.");
    }
  }
  if (wish.show !== "pair") return;
  offer("To the table of node counts ↓", () => counts.scrollIntoView());
  const counted = new Set(["minimax", "alphabeta", String(spec.unlimited())]);
  await showCounts(counts, position, [...counted], () => isWanted(signal));
}
