// The form in which a search or an exercise is chosen.

import { find, html } from "../dom.js";
import { Spec } from "./spec.js";
import { EXAMPLE } from "./wish.js";

/** @import { Algorithm, Key } from "./spec.js" */
/** @import { Wish } from "./wish.js" */

const SHOWN = { trace: "One search", pair: "Beside minimax", exercise: "Exercise" };
const HEURISTICS = ["lines", "runs", "twists", "cells", "none", "learned", "seasoned"];
const ORDERS = ["natural", "heuristic", "random", "rows", "blocks"];
/** These have fields of their own, or are left to the spec. */
const NOT_SWITCHES = ["depth", "width", "order", "heuristic", "nodes", "time", "threads", "name"];
const MOST_LEAVES = 81;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function labelled(label, control) {
  return html("label", { class: "field" }, label, control);
}

/**
 * @param {string} name
 * @param {string[]} values
 */
function select(name, values) {
  return html("select", { name }, ...values.map((value) => new Option(value)));
}

/** @param {string} name */
function textBox(name) {
  return html("input", { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
}

/** @param {Key} key */
function switchFor({ name, values, help }) {
  const control =
    values === "on|off" ? html("input", { name, type: "checkbox" })
    : values.includes("|") ? select(name, values.split("|"))
    : html("input", { name, type: "number", min: 0 });
  return html("label", {}, control, html("span", {}, html("b", {}, name), " ", html("span", { class: "note" }, help)));
}

function sizeOptions() {
  const options = [];
  for (let depth = 2; 2 ** depth <= MOST_LEAVES; depth++) {
    for (let width = 2; width ** depth <= MOST_LEAVES; width++) {
      options.push(new Option(`${depth} plies of ${width} moves: ${width ** depth} leaves`, `${depth}×${width}`));
    }
  }
  return options;
}

export class Form {
  /**
   * @param {Algorithm[]} algorithms
   * @param {(changes: Partial<Wish>) => void} onChange
   */
  constructor(algorithms, onChange) {
    this.algorithms = algorithms;
    this.spec = new Spec("", algorithms);
    /** @type {(label: string, changes: () => Partial<Wish>) => HTMLElement} */
    const button = (label, changes) =>
      Object.assign(html("button", { type: "button", class: "link" }, label), { onclick: () => onChange(changes()) });
    const copyLink = () => html("button", { type: "button", class: "link copy-link" }, "Copy link");
    const onBoard = () => find(document, "#board", HTMLElement).dataset.position ?? "start";
    const choices = Object.entries(SHOWN).map(([value, label]) =>
      html("label", {}, html("input", { type: "radio", name: "show", value }), label),
    );

    this.switches = html("div", { class: "switches" });
    this.search = html("div", { class: "fields" },
      html("div", { class: "wide" },
        labelled("Position, as moves or as rows", textBox("position")),
        html("p", { class: "links" },
          button("Example", () => ({ position: EXAMPLE.position })),
          button("Empty board", () => ({ position: "start" })),
          button("From the board", () => ({ position: onBoard() })),
          copyLink(),
        ),
      ),
      labelled("Algorithm", select("algorithm", algorithms.map(({ name }) => name))),
      labelled("Depth", html("input", { name: "depth", type: "number", min: 1 })),
      labelled("Moves per node", html("input", { name: "width", type: "number", min: 0, placeholder: "all" })),
      labelled("Order of moves", select("order", ORDERS)),
      html("details", {},
        html("summary", {}, "Heuristic and switches"),
        html("div", { class: "fields" }, labelled("Heuristic", select("heuristic", HEURISTICS))),
        this.switches,
        labelled("The whole spec, as pentago trace --engine takes it", textBox("engine")),
      ),
    );
    this.exercise = html("div", { class: "fields" },
      html("div", { class: "wide" },
        labelled("Seed: the same one gives the same tree", Object.assign(textBox("seed"), { inputMode: "numeric" })),
        html("p", { class: "links" },
          button("Another exercise", () => ({ seed: String(Math.floor(1e6 * Math.random())) })),
          copyLink(),
        ),
      ),
      html("div", { class: "wide" }, labelled("Size", html("select", { name: "size" }, ...sizeOptions()))),
    );
    const shown = html("fieldset", { class: "choices", "aria-label": "What to show" }, ...choices);
    this.element = html("form", { class: "card", novalidate: "" }, shown, this.search, this.exercise);
    this.element.onsubmit = (event) => event.preventDefault();
    this.element.onchange = ({ target }) => onChange(this.changesBy(/** @type {HTMLInputElement} */ (target)));
  }

  /**
   * @param {HTMLInputElement} control
   * @returns {Partial<Wish>}
   */
  changesBy({ name, value, type, checked }) {
    if (["show", "position", "engine", "seed"].includes(name)) return { [name]: value.trim() };
    if (name === "algorithm") return { engine: String(this.spec.searchedBy(value)) };
    if (name !== "size") return { engine: String(this.spec.set(name, type === "checkbox" ? (checked ? "on" : "off") : value)) };
    const [depth, width] = value.split("×").map(Number);
    return { depth, width };
  }

  /** @param {Wish} wish */
  fill({ show, position, engine, seed, depth, width }) {
    const spec = new Spec(engine, this.algorithms);
    const switches = spec.keys.filter(({ name }) => !NOT_SWITCHES.includes(name));
    if (spec.name !== this.spec.name) this.switches.replaceChildren(...switches.map(switchFor));
    this.spec = spec;
    this.search.hidden = show === "exercise";
    this.exercise.hidden = show !== "exercise";
    const values = {
      ...Object.fromEntries(["depth", "order", "heuristic", ...switches.map(({ name }) => name)].map((key) => [key, spec.get(key)])),
      ...{ show, position, engine, seed, size: `${depth}×${width}`, algorithm: spec.name },
      width: spec.get("width") === "0" ? "" : spec.get("width"),
    };
    for (const [name, value] of Object.entries(values)) {
      const control = /** @type {HTMLInputElement} */ (this.element.elements.namedItem(name));
      if (control.type === "checkbox") control.checked = /^(on|true)$/i.test(value);
      else control.value = value;
    }
  }
}
