// The list of puzzles from the game that is being played, and from one that was opened.

import { counted, html } from "../dom.js";
import { currentView } from "./address.js";
import { ask, leadsTo, written } from "./api.js";
import { game } from "./game.js";
import { button, part, write } from "./page.js";
import { keep, recall } from "./store.js";
import { study } from "./study.js";
import { puzzleTitle } from "./words.js";
/** @import {Frame} from "./api.js" */
/** @import {Puzzle} from "./puzzles.js" */

/** @type {{title: string, moveCount: number, puzzles: Puzzle[]}[]} */
let lists = recall("own puzzles", []);
/** @type {object | null} Stands for the search that is running. */
let search = null;
/** @type {(puzzle: Puzzle) => unknown} */
let choose = () => null;

/** @param {(puzzle: Puzzle) => unknown} listener */
export function onOwnPuzzleChosen(listener) {
  choose = listener;
}

/**
 * @param {Frame} start Of a puzzle.
 * @returns {Puzzle | undefined} The one after it, if it is in the list.
 */
export function nextOwnPuzzle(start) {
  const all = lists.flatMap((list) => list.puzzles);
  const index = all.findLastIndex((puzzle) => puzzle.frame.position === start.position);
  return index < 0 ? undefined : all[index + 1];
}

export function showOwnPuzzles() {
  write("find-puzzles", search ? "Stop" : "Find puzzles");
  part("own-puzzles").replaceChildren(
    ...lists.flatMap(({ title, moveCount, puzzles }) => [
      html("p", { class: "note" }, `${title}: ${counted(puzzles.length, "puzzle")} in ${counted(moveCount, "move")}.`),
      ...puzzles.map(offer),
    ]),
  );
}

/** @param {Puzzle} puzzle */
function offer(puzzle) {
  const note = html("span", { class: "note" }, puzzle.inGame?.wasMissed ? "missed" : "found");
  const entry = html("button", {}, `Move ${puzzle.inGame?.moveNumber}: ${puzzleTitle(puzzle.key).toLowerCase()}`, note);
  entry.onclick = () => choose(puzzle);
  return entry;
}

function sources() {
  const opened = leadsTo(study.frames, game.frames) ? [] : [{ title: "The opened game", frames: study.frames }];
  return [{ title: "Your game", frames: game.frames }, ...opened].filter(({ frames }) => frames.length > 1);
}

async function findPuzzles() {
  const [mine, games] = [(search = {}), sources()];
  lists = [];
  try {
    for (const { title, frames } of games) {
      showOwnPuzzles();
      const moveCount = frames.length - 1;
      const puzzles = await ask(
        { ownPuzzles: written(frames) },
        () => search === mine && currentView() === "puzzles",
        (done) => write("own-note", `Looking at move ${done} of ${moveCount}…`),
      );
      if (!puzzles) break;
      keep("own puzzles", (lists = [...lists, { title, moveCount, puzzles }]));
    }
  } finally {
    if (search === mine) endSearch(games.length > 0 ? "" : "Play some moves first, or open a game.");
  }
}

/** @param {string} note */
function endSearch(note) {
  search = null;
  write("own-note", note);
  showOwnPuzzles();
}

button("find-puzzles").onclick = () => (search ? endSearch("") : findPuzzles());
