// The game that is being played. It lives in the program, and every tab follows it.

import { html } from "../dom.js";
import { call, pause } from "./api.js";
import { board } from "./board.js";
import { place, placedCell } from "./move-input.js";
import { button, currentView, listMoves, part, present, write } from "./page.js";
import { SIDE_NAMES, capitalised } from "./words.js";
/** @import {Frame, Players, Side} from "./api.js" */

/**
 * @typedef {object} Game
 * @property {number} revision
 * @property {Players} players
 * @property {Frame[]} frames
 * @property {Side | "tie" | null} outcome
 * @property {string | null} result
 * @property {boolean} isThinking
 * @property {boolean} isPaused
 * @property {{words: string, line: Frame[]} | null} hint
 * @property {string | null} trouble
 */

const WHILE_THINKING = 80;
const WHILE_IDLE = 600;
const DOUBLE_CLICK_TIME = 500;
const SIDES = /** @type {const} */ (["w", "b"]);

/** @type {{list: {name: string, description: string}[], usual: number}} */
export const opponents = await call("opponents");
/** @type {Game} */
export let game = await call("game");
/** @type {string} The game as a file. It is fetched ahead, so that it can be saved after the program has ended. */
let saved = await call("save");
/** @type {Promise<unknown>} Calls go one at a time, so that no answer overtakes another. */
let lastCall = Promise.resolve();

/**
 * @param {string} name
 * @param {unknown} [details]
 */
export async function command(name, details) {
  const answer = lastCall.then(async () => {
    const latest = await call(name, details);
    if (latest.revision !== game.revision) saved = await call("save");
    return latest;
  });
  lastCall = answer.catch(() => {});
  const latest = await answer;
  if (JSON.stringify(latest) === JSON.stringify(game)) return;
  game = latest;
  if (currentView() === "play") showGame();
}

/** Keeps up with the engines, and with other tabs. */
export async function followGame() {
  for (let asked = 0; ; await pause(WHILE_THINKING)) {
    if (!game.isThinking && Date.now() - asked < WHILE_IDLE) continue;
    asked = Date.now();
    part("gone").hidden = await command("game").then(
      () => true,
      () => false,
    );
    part("how-to-resume").hidden = game.outcome !== null || !game.frames.some(hasStones);
  }
}

/** @param {Frame} frame */
function hasStones(frame) {
  return Object.keys(frame.stones).length > 0;
}

/** @param {Side} side */
function isPerson(side) {
  return game.players[side].opponent === null;
}

function caption() {
  const { players, frames, outcome, result, trouble } = game;
  const { side } = frames[frames.length - 1];
  const isYou = (/** @type {Side} */ who) => isPerson(who) && !SIDES.every(isPerson);
  if (outcome) {
    const headline = outcome === "tie" ? "A tie" : isYou(outcome) ? "You win!" : `${players[outcome].name} wins`;
    return { headline, detail: capitalised(result ?? ""), token: outcome };
  }
  if (trouble) return { headline: "The game cannot go on", detail: capitalised(trouble) };
  if (game.isPaused) return { headline: "Paused", token: side };
  if (!isPerson(side)) return { headline: `${players[side].name} is thinking…`, token: side };
  const detail = frames.length > 2 ? "Place a stone." : "Five in a row wins. Place a stone, then twist a block.";
  return { headline: isYou(side) ? "Your move" : `${players[side].name} to move`, detail, token: side };
}

export async function showGame() {
  const { frames, revision, hint } = game;
  const onMove = isPersonToMove() ? (/** @type {string} */ move) => command("play", { revision, move }) : undefined;
  if (await present({ frames, ...caption(), onMove, advice: hint?.line[0].move })) showPanel();
}

function isPersonToMove() {
  return !game.outcome && isPerson(game.frames[game.frames.length - 1].side);
}

function showPanel() {
  const { frames, players, hint } = game;
  const [isOver, isWatched] = [game.outcome !== null, !SIDES.some(isPerson)];
  for (const id of ["undo", "hint", "resign"]) button(id).hidden = isOver || isWatched;
  button("undo").disabled = !placedCell() && !frames.slice(0, -1).some((frame) => isPerson(frame.side));
  button("hint").disabled = button("resign").disabled = !isPersonToMove();
  button("pause").hidden = isOver || !isWatched;
  button("review-game").hidden = !isOver;
  write("pause", game.isPaused ? "Go on" : "Pause");
  write("resign", "Resign");

  const line = hint && hint.line.length > 1 ? `\nExpected: ${hint.line.map((frame) => frame.move).join("; ")}` : "";
  part("hint-words").hidden = !hint && !(isPersonToMove() && game.isThinking);
  write("hint-words", hint ? `${hint.line[0].move}. ${hint.words}${line}` : "Looking for a good move…");

  part("players").replaceChildren(
    ...SIDES.map((side) => {
      const { name, opponent } = players[side];
      const token = html("span", { class: `token ${side}`, role: "img", "aria-label": SIDE_NAMES[side] });
      return html(
        "li",
        {},
        token,
        name,
        html("span", { class: "note" }, opponent === null ? "" : opponents.list[opponent].name),
      );
    }),
  );
  listMoves("game-moves", frames, frames.length - 1);
}

board.addEventListener("placement", showPanel);
button("undo").onclick = () => (placedCell() ? place(null) : command("undo", { revision: game.revision }));
button("hint").onclick = () => command("hint", { revision: game.revision });
button("pause").onclick = () => command("pause", !game.isPaused);
button("resign").onblur = () => write("resign", "Resign");
// Neither a key that is held down nor the second half of a double click answers the question.
button("resign").onkeydown = (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
};
button("resign").onclick = ({ detail: clickCount }) => {
  const resign = button("resign");
  if (clickCount > 1 || resign.ariaDisabled) return;
  if (resign.textContent !== "Resign") return command("resign", { revision: game.revision });
  write("resign", "Really resign?");
  if (clickCount === 0) return;
  resign.ariaDisabled = "true";
  setTimeout(() => (resign.ariaDisabled = null), DOUBLE_CLICK_TIME);
};
button("save").onclick = button("save-to-resume").onclick = () => {
  const href = URL.createObjectURL(new Blob([saved], { type: "text/plain" }));
  html("a", { href, download: "saved-game.txt" }).click();
};
