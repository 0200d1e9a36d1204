// The controls of a trace. Of two searches, one takes the steps and the other follows it from node to node.

import { find, html } from "./dom.js";
import { follow } from "./trace-pair.js";
import { Panel } from "./trace-panel.js";

/** @import { TraceData, View } from "./trace-model.js" */
/** @import { Place } from "./trace-pair.js" */

/**
 * @typedef {object} Bookmark How far a reader has come.
 * @property {number} step
 * @property {View} view
 * @property {number} leader The search whose steps are taken.
 *
 * @typedef {object} Host A page that has more on it than the trace.
 * @property {Bookmark} from
 * @property {(bookmark: Bookmark) => void} onMove
 * @property {AbortSignal} signal Says when the markup is gone.
 */

/** Faster play takes several steps at a time. */
const MOST_PAINTS_A_SECOND = 25;

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", c: "cutoff", " ": "play" };

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the browser, or the control that has the focus, needs this key.
 */
function isTaken(event) {
  const [target] = event.composedPath();
  if (event.altKey || event.ctrlKey || event.metaKey) return true;
  const controls = `select, textarea, input:not(#slider)${event.key === " " ? ", button, summary" : ""}`;
  return target instanceof Element && target.matches(controls);
}

/**
 * @param {ParentNode} root Holds the markup of trace.html.
 * @param {TraceData} data
 * @param {Host} [host]
 */
export function showTrace(root, data, host) {
  const part = (/** @type {string} */ selector) => find(root, selector, HTMLElement);
  const slider = find(root, "#slider", HTMLInputElement);
  const [speed, view, leader] = ["#speed", "#view", "#leader"].map((id) => find(root, id, HTMLSelectElement));
  let step = 0;
  let last = 0;
  let timer = 0;
  /**
   * For each search, where it stands at each step.
   * @type {Place[][]}
   */
  let places = [];

  const isPair = data.traces.length === 2;
  part("#pair").hidden = !isPair;
  part(".searches").classList.toggle("pair", isPair);
  const panels = data.traces.map((trace, index) => {
    const parts = find(root, "#panel", HTMLTemplateElement).content.cloneNode(true);
    const element = part(".searches").appendChild(html("section", { id: `search-${index + 1}` }, parts));
    return new Panel(element, trace, data, (wanted) => lead(index, wanted));
  });
  const placesByLeader = panels.map(({ walk }) =>
    panels.map((panel) => (panel.walk === walk ? walk.steps.map((_, step) => ({ step })) : follow(walk, panel.walk))),
  );
  const chosenView = () => (view.value === "max" ? "max" : "mover");

  /**
   * @param {number} index Of the search that is to take the steps.
   * @param {number} wanted One of its steps.
   */
  function lead(index, wanted) {
    leader.selectedIndex = index;
    places = placesByLeader[index];
    last = places[index].length - 1;
    slider.max = String(last);
    jump(wanted);
  }

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(wanted, last));
    slider.valueAsNumber = step;
    const [now, all] = [step + 1, last + 1].map((count) => count.toLocaleString("en"));
    part("#count").textContent = `Step ${now} of ${all}`;
    panels.forEach((panel, index) => panel.show(places[index][step]));
    if (step === last || !slider.checkVisibility()) setPlaying(false);
    host?.onMove({ step, view: chosenView(), leader: leader.selectedIndex });
  }

  /** @param {number} wanted */
  function jump(wanted) {
    setPlaying(false);
    show(wanted);
  }

  /** @returns {number} The next step at which either search comes to a cutoff. */
  function nextCutoff() {
    /** @type {(at: number) => boolean} */
    const cutsOff = (at) =>
      places.some((own, index) => own[at].step !== own[at - 1].step && panels[index].walk.cutsOffAt(own[at].step));
    let next = step + 1;
    while (next < last && !cutsOff(next)) next++;
    return next;
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    const rate = Number(speed.value);
    const stride = Math.ceil(rate / MOST_PAINTS_A_SECOND);
    timer = isPlaying ? setInterval(() => show(step + stride), (1000 * stride) / rate) : 0;
    part("#play").textContent = isPlaying ? "Pause" : "Play";
    // A screen reader would fall behind.
    for (const panel of panels) panel.part(".sentence").ariaLive = isPlaying ? "off" : "polite";
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => jump(0),
    back: () => jump(step - 1),
    forward: () => jump(step + 1),
    last: () => jump(last),
    cutoff: () => jump(nextCutoff()),
    play: () => {
      if (step === last) show(0);
      setPlaying(!timer);
    },
  };
  for (const [id, action] of Object.entries(actions)) part(`#${id}`).onclick = action;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (!(event.key in KEYS) || isTaken(event) || !slider.checkVisibility()) return;
    event.preventDefault();
    actions[KEYS[event.key]]();
  };
  addEventListener("keydown", onKey, { signal: host?.signal });
  host?.signal.addEventListener("abort", () => clearInterval(timer));
  slider.oninput = () => jump(slider.valueAsNumber);
  speed.onchange = () => setPlaying(Boolean(timer));
  leader.onchange = () => lead(leader.selectedIndex, panels[leader.selectedIndex].step);
  view.onchange = () => {
    for (const panel of panels) panel.setView(chosenView());
    show(step);
  };

  // The longer search leads, as it comes to more of the nodes.
  const longer = isPair && panels[1].walk.steps.length > panels[0].walk.steps.length ? 1 : 0;
  const from = host?.from ?? { step: 0, view: data.view, leader: longer };
  view.value = from.view;
  for (const panel of panels) panel.setView(from.view);
  lead(isPair ? from.leader : 0, from.step);
}
