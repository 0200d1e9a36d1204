// A recorded search, and the steps that walk through it.

/**
 * As `trace/page.rs` packs it.
 * @typedef {[number | null, string, string, number, number[], number, string, number, string, string]} PackedNode
 *
 * @typedef {object} PageTrace
 * @property {string} engine
 * @property {string} summary
 * @property {boolean} hasWindows
 * @property {Record<string, string>} explanations
 * @property {[string, string] | null} pictures
 * @property {PackedNode[]} nodes
 *
 * @typedef {{infinity: number, largestEstimate: number, winNow: number}} Scale
 * @typedef {"max" | "mover"} View
 * @typedef {Scale & {view: View, traces: PageTrace[]}} TraceData
 */

/** One visit. Scores are for its side to move. */
export class Visit {
  /**
   * @param {PackedNode} packed
   * @param {Visit[]} earlier The visits before this one.
   */
  constructor([parent, move, position, depth, scores, bound, reason, skipped, named, marks], earlier) {
    this.id = earlier.length;
    /** @type {Visit | null} */
    this.parent = parent === null ? null : earlier[parent];
    /** @type {number} */
    this.ply = this.parent ? this.parent.ply + 1 : 0;
    this.move = move;
    this.position = position;
    this.side = position.endsWith("w") ? "white" : "black";
    /** @type {boolean} */
    this.isMax = this.side === (earlier[0] ?? this).side;
    this.depth = depth;
    this.alpha = scores[0];
    this.beta = scores[1];
    this.value = scores[2];
    this.bound = bound;
    this.reason = reason;
    this.isLeaf = reason === "horizon" || reason === "game_over";
    this.hasValue = reason !== "stopped" && reason !== "not_refuted";
    this.skipped = skipped;
    this.namedSkips = named;
    this.isRepeat = marks.includes("r");
    this.isPrincipal = marks.includes("p");
    this.isOnlyHere = marks.includes("o");
    /** A scout whose move is searched again next. */
    this.isOverruled = false;
    /** The best that its parent had from earlier children. */
    this.bestBefore = -Infinity;
    /** The id after the last one below it. */
    this.end = this.id + 1;
    this.firstStep = 0;
    this.lastStep = 0;
  }

  get hasChildren() {
    return this.end > this.id + 1;
  }

  /** The best that its parent has once it is done. */
  get bestAfter() {
    return this.hasValue && !this.isOverruled ? Math.max(this.bestBefore, this.valueForParent) : this.bestBefore;
  }

  /** In steps, the same side may move again. */
  get valueForParent() {
    return this.parent?.side === this.side ? this.value : -this.value;
  }

  /** @returns {string[]} The moves from the root. */
  get line() {
    return this.parent ? [...this.parent.line, this.move] : [];
  }
}

export class Walk {
  /** @param {PageTrace} trace */
  constructor(trace) {
    /** @type {Visit[]} */
    this.visits = [];
    /**
     * The visit of each step. One with children has two: as it begins, and as it ends.
     * @type {Visit[]}
     */
    this.steps = [];
    /** @type {{visit: Visit, lastChild: Visit | null}[]} */
    const open = [];
    /** @param {Visit | null} parent */
    const closeUpTo = (parent) => {
      for (let top = open.at(-1); top && top.visit !== parent; top = open.at(-1)) {
        open.pop();
        top.visit.end = this.visits.length;
        if (top.visit.hasChildren) top.visit.lastStep = this.steps.push(top.visit) - 1;
      }
    };
    for (const packed of trace.nodes) {
      const visit = new Visit(packed, this.visits);
      closeUpTo(visit.parent);
      const siblings = open.at(-1);
      const before = siblings?.lastChild;
      if (before) {
        before.isOverruled = visit.isRepeat;
        visit.bestBefore = before.bestAfter;
      }
      if (siblings) siblings.lastChild = visit;
      this.visits.push(visit);
      visit.firstStep = visit.lastStep = this.steps.push(visit) - 1;
      open.push({ visit, lastChild: null });
    }
    closeUpTo(null);
    this.roots = this.visits.filter((visit) => !visit.parent);
  }

  /**
   * @param {Visit} visit
   * @returns {Visit[]}
   */
  childrenOf(visit) {
    const children = [];
    for (let id = visit.id + 1; id < visit.end; id = this.visits[id].end) children.push(this.visits[id]);
    return children;
  }

  /** @param {number} step */
  cutsOffAt(step) {
    return step === this.steps[step].lastStep && this.steps[step].skipped > 0;
  }
}
