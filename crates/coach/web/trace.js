// The controls of the trace page. Two searches share them, and so run a race.

import { find, html, pageData } from "./dom.js";
import { Panel } from "./trace-panel.js";

/** @import { PageTrace, Scale, View } from "./trace-model.js" */

/** Faster play takes several steps at a time. */
const MOST_PAINTS_A_SECOND = 25;

function startTrace() {
  const data = /** @type {Scale & {view: View, traces: PageTrace[]}} */ (pageData());
  const slider = find(document, "#slider", HTMLInputElement);
  const play = find(document, "#play", HTMLButtonElement);
  const speed = find(document, "#speed", HTMLSelectElement);
  const view = find(document, "#view", HTMLSelectElement);
  let step = 0;
  let timer = 0;

  const panels = data.traces.map((trace, index) => {
    const parts = find(document, "#panel", HTMLTemplateElement).content.cloneNode(true);
    const element = html("section", { id: `search-${index + 1}` }, parts);
    return new Panel(find(document, "main", HTMLElement).appendChild(element), trace, data, jump);
  });
  const last = Math.max(...panels.map((panel) => panel.walk.steps.length)) - 1;

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(wanted, last));
    slider.valueAsNumber = step;
    const [now, all] = [step + 1, last + 1].map((count) => count.toLocaleString("en"));
    find(document, "#count", HTMLElement).textContent = `Step ${now} of ${all}`;
    for (const panel of panels) panel.show(step);
    if (step === last) setPlaying(false);
  }

  /** @param {number} wanted */
  function jump(wanted) {
    setPlaying(false);
    show(wanted);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    const rate = Number(speed.value);
    const stride = Math.ceil(rate / MOST_PAINTS_A_SECOND);
    timer = isPlaying ? setInterval(() => show(step + stride), (1000 * stride) / rate) : 0;
    play.textContent = isPlaying ? "Pause" : "Play";
    // A screen reader would fall behind.
    for (const panel of panels) panel.part(".sentence").ariaLive = isPlaying ? "off" : "polite";
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => jump(0),
    back: () => jump(step - 1),
    forward: () => jump(step + 1),
    last: () => jump(last),
    cutoff: () => jump(Math.min(...panels.map((panel) => panel.nextCutoff(step)))),
    play: () => {
      if (step === last) show(0);
      setPlaying(!timer);
    },
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", c: "cutoff", " ": "play" };

  for (const [id, action] of Object.entries(actions)) find(document, `#${id}`, HTMLButtonElement).onclick = action;
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isTheirs = target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
    if (isTheirs || !(key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[key]]();
  });
  slider.max = String(last);
  slider.oninput = () => jump(slider.valueAsNumber);
  speed.onchange = () => setPlaying(Boolean(timer));
  const showView = () => {
    for (const panel of panels) panel.setView(view.value === "max" ? "max" : "mover");
    show(step);
  };
  view.value = data.view;
  view.onchange = showView;
  showView();
}

startTrace();
