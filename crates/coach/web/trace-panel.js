// All that the page shows of one engine's search at a step.

import { drawBoard } from "./board.js";
import { counted, find, html } from "./dom.js";
import { Walk } from "./trace-model.js";
import { Outline } from "./trace-outline.js";
import { Words } from "./trace-words.js";

/** @import { PageTrace, Scale, View, Visit } from "./trace-model.js" */
/** @import { Place } from "./trace-pair.js" */

/** @param {Visit} visit */
function whereIs(visit) {
  return visit.parent ? `after ${visit.line.join("; ")}` : "at the root";
}

export class Panel {
  /**
   * @param {HTMLElement} element A copy of the page's template, in its place.
   * @param {PageTrace} trace
   * @param {Scale} scale
   * @param {(step: number) => void} goTo
   */
  constructor(element, trace, scale, goTo) {
    this.element = element;
    this.trace = trace;
    this.walk = new Walk(trace);
    this.words = new Words(trace, this.walk, scale, "max");
    this.step = 0;
    this.part(".outline").id = `${element.id}-tree`;
    this.outline = new Outline(this.part(".outline"), this.walk, this.words, goTo);
    for (const name of element.querySelectorAll(".engine")) {
      name.append(...trace.engine.split(/(?<=,)/).flatMap((key) => [key, html("wbr", {})]));
    }
    this.part(".summary").textContent = trace.summary;
    this.part(".window").hidden = !trace.hasWindows;
    for (const part of [".picture", ".key"]) this.part(part).hidden = !trace.pictures;
    this.part(".picture").onclick = ({ target }) => {
      const id = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
      if (id) goTo(this.walk.visits[Number(id)].lastStep);
    };
    this.part(".open-all").onclick = () => this.outline.setAll(true);
    this.part(".close-all").onclick = () => this.outline.setAll(false);
    const differs = this.walk.visits.some((visit) => visit.isOnlyHere);
    this.part(".next-difference").hidden = !differs;
    this.part(".only-here-key").hidden = !differs;
    this.part(".next-difference").onclick = () => {
      const begins = (/** @type {Visit} */ visit) => visit.isOnlyHere && !visit.parent?.isOnlyHere;
      const differences = this.walk.visits.filter(begins);
      goTo((differences.find((visit) => visit.firstStep > this.step) ?? differences[0]).firstStep);
    };
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  part(selector) {
    return find(this.element, selector, HTMLElement);
  }

  /** @param {View} view */
  setView(view) {
    this.words.view = view;
    // The program drew this, and has escaped all text in it.
    this.part(".picture").innerHTML = this.trace.pictures?.[view === "max" ? 0 : 1] ?? "";
  }

  /** @param {Place} place */
  show({ step, missed }) {
    this.step = step;
    const visit = this.walk.steps[step];
    const { sentence, window, owner } = this.words.at(step);
    const visited = step === visit.lastStep ? visit.end : visit.id + 1;
    this.part(".sentence").textContent = missed ? `This search does not go on to ${missed}. ${sentence}` : sentence;
    this.part(".alpha").textContent = window[0];
    this.part(".beta").textContent = window[1];
    this.part(".owner").textContent = `${this.words.level(owner)}'s window ${whereIs(owner)}`;
    this.part(".path").textContent = `The board ${whereIs(visit)}`;
    this.part(".progress").textContent = `${counted(visited, "node")} visited so far`;
    this.part(".board-place").replaceChildren(drawBoard(visit.position, visit.move));
    this.outline.show(step);
    this.reveal(step);
  }

  /** @param {number} step The picture gives away nothing that comes after this. */
  reveal(step) {
    const picture = this.part(".picture");
    for (const group of picture.querySelectorAll("g")) {
      const { node, cut } = group.dataset;
      const visit = this.walk.visits[Number(node ?? cut)];
      group.classList.toggle("ahead", step < (cut ? visit.lastStep : visit.firstStep));
      group.classList.toggle("unfinished", step < visit.lastStep);
      group.classList.toggle("current", !cut && visit === this.walk.steps[step]);
    }
    picture.classList.toggle("unsettled", step < this.walk.steps.length - 1);
    const [frame, current] = [picture, picture.querySelector(".current [data-shape]")].map((box) => box?.getBoundingClientRect());
    if (!frame || !current) return;
    const offCentre = current.left + current.width / 2 - (frame.left + frame.width / 2);
    if (Math.abs(offCentre) > frame.width / 4) picture.scrollLeft += offCentre;
    if (current.top < frame.top || current.bottom > frame.bottom) picture.scrollTop += current.top - frame.top - frame.height / 2;
  }
}
