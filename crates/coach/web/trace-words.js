// A trace in numbers and sentences, from MAX's side or the mover's.

import { counted } from "./dom.js";

/** @import { PageTrace, Scale, View, Visit, Walk } from "./trace-model.js" */

export class Words {
  /**
   * @param {PageTrace} trace
   * @param {Walk} walk
   * @param {Scale} scale
   * @param {View} view
   */
  constructor(trace, walk, scale, view) {
    this.trace = trace;
    this.walk = walk;
    this.scale = scale;
    this.view = view;
  }

  /**
   * @param {Visit} visit
   * @returns {boolean} Whether its scores are shown negated, so that it lowers β.
   */
  minimises(visit) {
    return this.view === "max" && !visit.isMax;
  }

  /**
   * @param {Visit} visit
   * @param {number} score For that visit's side to move.
   * @returns {string}
   */
  number(visit, score) {
    const shown = this.minimises(visit) ? -score : score;
    const size = Math.abs(shown);
    const short = this.scale.infinity - size;
    if (short <= 0) return shown > 0 ? "∞" : "−∞";
    if (size >= this.scale.winNow) return shown > 0 ? `∞−${short}` : `−∞+${short}`;
    if (size > this.scale.largestEstimate) return `${shown > 0 ? "W" : "L"}${this.scale.winNow - size}`;
    return shown < 0 ? `−${size}` : `${size}`;
  }

  /**
   * @param {Visit} visit
   * @param {Visit} viewer The visit from whose side it is seen.
   * @returns {string}
   */
  value(visit, viewer = visit) {
    if (!visit.hasValue) return "?";
    const sign = viewer.side === visit.side ? 1 : -1;
    const bound = this.minimises(viewer) ? -sign * visit.bound : sign * visit.bound;
    return ["≤", "", "≥"][bound + 1] + this.number(viewer, sign * visit.value);
  }

  /**
   * @param {Visit} visit
   * @param {number} best What it has found so far.
   * @returns {string[]} α and β.
   */
  window(visit, best = -Infinity) {
    const ends = [Math.max(visit.alpha, best), visit.beta].map((end) => this.number(visit, end));
    return this.minimises(visit) ? ends.reverse() : ends;
  }

  /**
   * @param {Visit} visit
   * @returns {string}
   */
  level(visit) {
    return visit.isMax ? "MAX" : "MIN";
  }

  /**
   * @param {Visit} visit
   * @returns {boolean} Whether its numbers are shown from another side than its parent's.
   */
  changesSide(visit) {
    return this.view === "mover" && visit.parent !== null && visit.parent.side !== visit.side;
  }

  /**
   * @param {Visit} visit A visit that has children, as it begins.
   * @returns {string}
   */
  beginning(visit) {
    const [who, depth] = [`${this.level(visit)} (${visit.side})`, visit.depth];
    const isNull = visit.beta - visit.alpha === 1;
    const question = `asks only whether ${who} can get ${this.number(visit, visit.beta)} or better`;
    if (!visit.parent) {
      const roots = this.walk.roots;
      const pass = roots.length > 1 ? `Pass ${roots.indexOf(visit) + 1} of ${roots.length}` : "The search";
      return isNull ? `${pass}, at depth ${depth}, ${question}.` : `${pass} begins at depth ${depth}, with ${who} to move.`;
    }
    const mover = this.level(visit.parent);
    if (visit.reason === "undo_refuted" || visit.reason === "not_refuted") {
      return `Before any twist of ${visit.move} is searched, ${who} tries to refute all eight with a stone of its own, turning back whichever block ${mover} twists.`;
    }
    if (visit.isRepeat) {
      return `The scout showed that ${visit.move} is better for ${mover}, but not by how much, so it is searched again in the full window.`;
    }
    if (isNull) return `${mover} tries ${visit.move} with a null window, which ${question}.`;
    const turned = this.changesSide(visit) && this.trace.hasWindows ? " From its side, α and β change places and signs." : "";
    return `${mover} tries ${visit.move}, and ${who} is to move at depth ${depth}.${turned}`;
  }

  /**
   * @param {Visit} visit
   * @returns {string} Its value, and what that does to its parent, to end a sentence.
   */
  result(visit) {
    const parent = visit.parent;
    if (!parent) return this.value(visit);
    const who = this.level(parent);
    if (!this.changesSide(visit)) return `${this.value(visit)}, ${this.effect(visit, parent, who)}`;
    const forParent = `${this.value(visit, parent)} for ${who}`;
    return `${this.value(visit)} for ${this.level(visit)}. That is ${forParent}, ${this.effect(visit, parent, "it")}`;
  }

  /**
   * @param {Visit} visit
   * @param {Visit} parent
   * @param {string} who What to call the parent in a comparison.
   * @returns {string}
   */
  effect(visit, parent, who) {
    const value = visit.valueForParent;
    const [end, moves] = this.minimises(parent) ? ["β", "lowers"] : ["α", "raises"];
    if (visit.isOverruled) return "which is more than the scout's window can measure";
    if (value <= visit.bestBefore && visit.bestBefore >= parent.alpha) {
      return `which is no better for ${who} than the ${this.number(parent, visit.bestBefore)} that it has`;
    }
    if (!this.trace.hasWindows) return `the best for ${who} so far`;
    if (value <= parent.alpha) return `which is no better for ${who} than ${end} = ${this.number(parent, parent.alpha)}`;
    return `so ${this.level(parent)} ${moves} ${end} to ${this.number(parent, value)}`;
  }

  /**
   * @param {Visit} visit
   * @returns {string}
   */
  cutoff(visit) {
    const [who, other] = visit.isMax ? ["MAX", "MIN"] : ["MIN", "MAX"];
    const value = this.number(visit, visit.value);
    const spared = visit.skipped
      ? `${counted(visit.skipped, "move")} ${visit.skipped === 1 ? "is" : "are"} cut off`
      : "it stops, though no move was left to cut off";
    if (visit.value < visit.beta) return `${who} wins at once, and nothing can be better, so ${spared}.`;
    if (visit.beta - visit.alpha === 1) return `${who} can get ${value} here, which answers the null window, so ${spared}.`;
    const limit = `${this.minimises(visit) ? "α" : "β"} = ${this.number(visit, visit.beta)}`;
    const root = this.walk.roots.filter(({ id }) => id <= visit.id).at(-1) ?? visit;
    if (visit.beta === (visit.isMax ? root.beta : -root.alpha)) {
      return `${who} can get ${value} here, which reaches ${limit}, the end of the window that this pass began with, so ${spared}.`;
    }
    return `${who} can get ${value} here, but ${other} ${this.view === "max" ? "is already sure of" : "can hold it to"} ${limit} by another line and will never come this way, so ${spared}.`;
  }

  /**
   * @param {Visit} visit
   * @returns {string}
   */
  ending(visit) {
    const result = this.result(visit);
    switch (visit.reason) {
      case "horizon":
        return `After ${visit.move} no depth is left, and the heuristic says ${result}.`;
      case "game_over":
        return `${visit.move} ends the game with the value ${result}.`;
      case "all_moves":
        return `${this.level(visit)} has tried all its moves here and returns ${result}.`;
      case "rest_refuted":
        return `Replies that are already known refute the other moves without a visit, so ${this.level(visit)} returns ${result}.`;
      case "not_refuted":
        return `No reply that turns the block back refutes ${visit.move}, so its twists are searched one by one.`;
      case "cutoff":
        return this.cutoff(visit);
      case "stopped":
        return "A limit stopped the search here, so this node has no value.";
      default:
        return `${this.trace.explanations[visit.reason].slice(0, -1)}: ${result}.`;
    }
  }

  /**
   * @param {number} step
   * @returns {{sentence: string, window: string[], owner: Visit}} The window is that of `owner`,
   *   the one that the sentence speaks of: the visit's own, or its parent's once that has its value.
   */
  at(step) {
    const visit = this.walk.steps[step];
    if (step < visit.lastStep) return { sentence: this.beginning(visit), window: this.window(visit), owner: visit };
    const sentence = this.ending(visit);
    if (visit.parent && visit.reason !== "cutoff") {
      return { sentence, window: this.window(visit.parent, visit.bestAfter), owner: visit.parent };
    }
    return { sentence, window: this.window(visit, visit.hasValue ? visit.value : -Infinity), owner: visit };
  }
}
