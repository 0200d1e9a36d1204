// Keeps a second search at the node that the first has come to.

/** @import { Visit, Walk } from "./trace-model.js" */

/**
 * @typedef {object} Place Where a search stands.
 * @property {number} step
 * @property {string} [missed] The move that the other search has made here, and this one does not.
 */

/**
 * The pass of the same depth. Of several, the last goes with the last.
 * @param {Visit} root
 * @param {Walk} leader
 * @param {Walk} follower
 * @returns {Visit}
 */
function matchingRoot(root, leader, follower) {
  const [own, others] = [leader, follower].map((walk) => walk.roots.filter(({ depth }) => depth === root.depth));
  return others.at(own.indexOf(root) - own.length) ?? others[0] ?? follower.roots[follower.roots.length - 1];
}

/**
 * @param {Walk} leader
 * @param {Walk} follower
 * @returns {Place[]} For each of the leader's steps, the follower's at the same node. Where it has
 *   no such node, it stays at the end of the last one that they share, which says why.
 */
export function follow(leader, follower) {
  /** @type {{twin: Visit, missed?: string}[]} */
  const matches = new Array(leader.visits.length);
  for (const root of leader.roots) matches[root.id] = { twin: matchingRoot(root, leader, follower) };
  for (const visit of leader.visits.filter(({ hasChildren }) => hasChildren)) {
    const { twin, missed } = matches[visit.id];
    // A move is searched twice if its scout is overruled.
    const others = missed ? [] : follower.childrenOf(twin);
    const [scouts, finals] = [true, false].map(
      (isOverruled) => new Map(others.filter((other) => other.isOverruled === isOverruled).map((other) => [other.move, other])),
    );
    for (const child of leader.childrenOf(visit)) {
      const other = (child.isOverruled && scouts.get(child.move)) || finals.get(child.move);
      matches[child.id] = other ? { twin: other } : { twin, missed: missed ?? child.move };
    }
  }
  return leader.steps.map((visit, step) => {
    const { twin, missed } = matches[visit.id];
    return { step: step < visit.lastStep && !missed ? twin.firstStep : twin.lastStep, missed };
  });
}
