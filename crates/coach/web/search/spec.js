// An engine's spec, such as `alphabeta:depth=3,width=3`, taken apart so that a form can change it.

/**
 * As answers/tracing.rs describes them.
 * @typedef {{name: string, values: string, default: string, help: string}} Key
 * @typedef {{name: string, help: string, keys: Key[]}} Algorithm
 */

/** The keys that decide which tree there is, and not how it is searched. */
const TREE_KEYS = ["depth", "width", "unit", "heuristic", "merge", "order"];

export class Spec {
  /**
   * The program judges a spec, so any text is taken here.
   * @param {string} text
   * @param {Algorithm[]} algorithms
   */
  constructor(text, algorithms) {
    const [, name, rest] = /^([^:]*):?(.*)$/s.exec(text) ?? [];
    this.algorithms = algorithms;
    this.name = name.trim().toLowerCase();
    this.keys = algorithms.find((algorithm) => algorithm.name === this.name)?.keys ?? [];
    /** @type {Map<string, string>} */
    this.given = new Map();
    for (const pair of rest.match(/("[^"]*"|'[^']*'|[^,])+/g) ?? []) {
      const [key, ...value] = pair.split("=");
      this.given.set(key.trim().toLowerCase(), value.join("=").trim());
    }
  }

  /** @param {string} key */
  defaultOf(key) {
    return this.keys.find(({ name }) => name === key)?.default ?? "";
  }

  /** @param {string} key */
  get(key) {
    return this.given.get(key) ?? this.defaultOf(key);
  }

  /**
   * @param {string} key
   * @param {string} value A default is left unsaid, except for the depth.
   */
  set(key, value) {
    if (value === "" || (value === this.defaultOf(key) && key !== "depth")) this.given.delete(key);
    else this.given.set(key, value);
    return this;
  }

  /**
   * @param {string} name
   * @returns {Spec} Another algorithm, with its own defaults for all that does not shape the tree.
   */
  searchedBy(name) {
    return TREE_KEYS.reduce((spec, key) => spec.set(key, this.get(key)), new Spec(name, this.algorithms));
  }

  /**
   * @param {string} name
   * @returns {string} An algorithm to compare it with, which leaves out the same mirror images too.
   */
  comparedWith(name) {
    return String(this.searchedBy(name).set("symmetry", this.get("symmetry")));
  }

  /** @returns {Spec} The same search with every move, and with no limit. */
  unlimited() {
    const copy = new Spec(String(this), this.algorithms);
    return ["depth", "width", "nodes", "time", "name"].reduce((spec, key) => spec.set(key, ""), copy);
  }

  toString() {
    const pairs = [...this.given].map(([key, value]) => `${key}=${value}`);
    return pairs.length ? `${this.name}:${pairs.join(",")}` : this.name;
  }
}
