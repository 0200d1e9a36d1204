// The tree as rows that open and close. Only the rows in view exist, so its size does not matter.

import { counted, html } from "./dom.js";

/** @import { Visit, Walk } from "./trace-model.js" */
/** @import { Words } from "./trace-words.js" */

const ROW_HEIGHT = 26;

export class Outline {
  /**
   * @param {HTMLElement} element
   * @param {Walk} walk
   * @param {Words} words
   * @param {(step: number) => void} goTo
   */
  constructor(element, walk, words, goTo) {
    this.element = element;
    this.walk = walk;
    this.words = words;
    this.goTo = goTo;
    this.step = 0;
    /**
     * What the reader has opened or closed. The rest is open only on the way to the step.
     * @type {Map<Visit, boolean>}
     */
    this.choices = new Map();
    this.isAllOpen = false;
    /** @type {Visit[]} */
    this.rows = [];
    this.canvas = element.appendChild(html("div", { role: "none" }));
    element.addEventListener("scroll", () => this.paint());
    element.addEventListener("keydown", (event) => this.onKey(event));
  }

  get current() {
    return this.walk.steps[this.step];
  }

  /**
   * @param {Visit} visit
   * @returns {boolean}
   */
  isOpen(visit) {
    const isOnTheWay = visit.id <= this.current.id && this.current.id < visit.end;
    return visit.hasChildren && (this.choices.get(visit) ?? (this.isAllOpen || isOnTheWay));
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    for (let above = this.current.parent; above; above = above.parent) {
      if (this.choices.get(above) === false) this.choices.delete(above);
    }
    this.list();
    const top = this.rows.indexOf(this.current) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.element;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight) this.element.scrollTop = top - clientHeight / 2;
    this.paint();
  }

  /** @param {boolean} isOpen */
  setAll(isOpen) {
    this.choices.clear();
    this.isAllOpen = isOpen;
    this.show(this.step);
  }

  /**
   * @param {Visit} visit
   * @param {boolean} isOpen
   */
  set(visit, isOpen) {
    this.choices.set(visit, isOpen);
    this.list();
    this.paint();
  }

  list() {
    const visits = this.walk.visits;
    this.rows = [];
    for (let id = 0; id < visits.length; id = this.isOpen(visits[id]) ? id + 1 : visits[id].end) {
      this.rows.push(visits[id]);
    }
    this.canvas.style.height = `${this.rows.length * ROW_HEIGHT}px`;
  }

  paint() {
    const first = Math.floor(this.element.scrollTop / ROW_HEIGHT);
    const inView = this.rows.slice(first, first + Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 1);
    this.canvas.replaceChildren(...inView.map((visit, index) => this.row(visit, first + index)));
    this.element.setAttribute("aria-activedescendant", `${this.element.id}-${this.current.id}`);
  }

  /**
   * @param {Visit} visit
   * @param {number} index
   * @returns {HTMLElement}
   */
  row(visit, index) {
    const { words, step } = this;
    const [isReached, isDone, isOpen] = [visit.firstStep <= step, visit.lastStep <= step, this.isOpen(visit)];
    const more = visit.skipped > visit.namedSkips.split(",").length ? ", …" : "";
    const isPlain = ["horizon", "all_moves", "cutoff"].includes(visit.reason);
    const parts = [
      visit.move || `Depth ${visit.depth}`,
      (!visit.isLeaf || words.view === "mover") && words.level(visit),
      isReached && !visit.isLeaf && words.trace.hasWindows && `[${words.window(visit).join(", ")}]`,
      isDone && `→ ${words.value(visit)}`,
      isDone && visit.isPrincipal && "★",
      visit.isRepeat && "(searched again)",
      isDone && !isPlain && `(${visit.reason.replace("_", " ")})`,
      isDone && visit.skipped > 0 && `✕ ${counted(visit.skipped, "move")} cut off: ${visit.namedSkips}${more}`,
    ];
    const toggle = html("span", { class: "toggle", "aria-hidden": "true" }, visit.hasChildren ? (isOpen ? "▾" : "▸") : "");
    const row = html("div", {
      id: `${this.element.id}-${visit.id}`,
      class: isReached ? "row" : "row ahead",
      role: "treeitem",
      "aria-level": visit.ply + 1,
      "aria-selected": String(visit === this.current),
      ...(visit.hasChildren && { "aria-expanded": String(isOpen) }),
    }, toggle, parts.filter(Boolean).join("  "));
    if (visit.isOnlyHere) row.append(html("mark", {}, "only here"));
    Object.assign(row.style, { top: `${index * ROW_HEIGHT}px`, paddingLeft: `${1.2 * visit.ply}em` });
    row.onclick = (event) => (event.target === toggle ? this.set(visit, !isOpen) : this.goTo(visit.lastStep));
    return row;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const offset = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (offset) {
      const row = this.rows[this.rows.indexOf(this.current) + offset];
      if (!row) return;
      // Moving through the rows must not open or close any.
      for (const visit of [this.current, row]) this.choices.set(visit, this.isOpen(visit));
      this.goTo(row.lastStep);
    } else if (event.key === "Enter") {
      this.set(this.current, !this.isOpen(this.current));
    } else {
      return;
    }
    event.preventDefault();
  }
}
