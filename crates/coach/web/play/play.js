// The view of the game that is being played.

import { html } from "../dom.js";
import { currentView, setAddress } from "./address.js";
import { leadsTo, written } from "./api.js";
import { isArchived } from "./archive.js";
import { board } from "./board.js";
import { framesOf, gameFields, playersOf } from "./game-link.js";
import { command, files, game, gameVersion, onGameChange } from "./game.js";
import { place, placedCell } from "./move-input.js";
import { button, listMoves, offerFile, part, present, write } from "./page.js";
import { SIDES, isStockName, opponents, withStockNames } from "./players.js";
import { CURRENT_GAME } from "./store.js";
import { SIDE_NAMES, capitalised, other } from "./words.js";
/** @import {Side} from "./api.js" */
/** @import {Caption} from "./page.js" */

const DOUBLE_CLICK_TIME = 500;

/** @param {Side} side */
function isPerson(side) {
  return game.players[side].opponent === null;
}

/** @param {Side} side */
function isYou(side) {
  return isPerson(side) && !SIDES.every(isPerson);
}

/** @returns {Caption} */
function caption() {
  const { players, frames, outcome, result, trouble } = game;
  const { side } = frames[frames.length - 1];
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

/** @returns {Caption} What is said while the last move is played out on the board. */
function captionMeanwhile() {
  const mover = other(game.frames[game.frames.length - 1].side);
  if (isPerson(mover) && game.isThinking) return caption();
  return { headline: isYou(mover) ? "You move…" : `${game.players[mover].name} moves…`, token: mover };
}

export async function showGame() {
  const { frames, revision, hint } = game;
  const onMove = isPersonToMove() ? (/** @type {string} */ move) => command("play", { revision, move }) : undefined;
  const offer = { onMove, occasion: gameVersion(), advice: hint?.line[0]?.move };
  showAddress();
  if (await present({ frames, ...caption(), meanwhile: captionMeanwhile(), ...offer })) showPanel();
}

function isResigned() {
  return game.outcome !== null && game.frames[game.frames.length - 1].outcome === null;
}

/** The game that a first visit opens on needs no link, so a bookmark of it replaces no later game. */
function showAddress() {
  const fields = gameFields(game.frames, game.players, { resigned: isResigned() ? 1 : null });
  const { blackLevel, ...others } = fields;
  const isUsual = blackLevel === opponents.list[opponents.usual].key && !Object.values(others).some(Boolean);
  setAddress(isUsual ? {} : fields, CURRENT_GAME);
}

/**
 * A link to a later state of a game between two people goes on with that game. Any other begins a new one.
 * @param {URLSearchParams} link
 */
export async function followGameLink(link) {
  const [frames, person] = [await framesOf(link), { name: "", opponent: null }];
  const players = playersOf(link) ?? withStockNames({ w: person, b: person });
  const isSamePlayer = (/** @type {Side} */ side) => {
    const [linked, present] = [players[side], game.players[side]];
    const isSameName = linked.name === present.name || (isStockName(linked.name) && isStockName(present.name));
    return isSameName && linked.opponent === present.opponent;
  };
  const isAhead = frames.length > game.frames.length;
  const goesOn =
    SIDES.every(isSamePlayer) &&
    leadsTo(game.frames, frames) &&
    (!isAhead || SIDES.every(isPerson)) &&
    (!isResigned() || (!isAhead && link.has("resigned")));
  const wouldBeLost = game.frames.length > 1 && !isArchived(game) && !leadsTo(game.frames, frames);
  if (wouldBeLost && !confirm("This browser cannot keep the present game. Replace it with that of the link?")) return;
  if (!goesOn) await command("newGame", { game: written(frames), ...players });
  else
    for (const { move } of frames.slice(game.frames.length)) await command("play", { revision: game.revision, move });
  if (link.has("resigned") && isPersonToMove()) await command("resign", { revision: game.revision });
}

function isPersonToMove() {
  return !game.outcome && isPerson(game.frames[game.frames.length - 1].side);
}

function awaitsHint() {
  return isPersonToMove() && game.isThinking;
}

function showPanel() {
  const { frames, players, hint, trouble } = game;
  const [isOver, isWatched] = [game.outcome !== null, !SIDES.some(isPerson)];
  button("undo").hidden = isWatched;
  button("hint").hidden = button("resign").hidden = isOver || isWatched;
  button("undo").disabled =
    !placedCell() && !isResigned() && !frames.slice(0, -1).some((frame) => isPerson(frame.side));
  button("hint").disabled = button("resign").disabled = !isPersonToMove();
  button("pause").hidden = isOver || !(isWatched || trouble);
  button("review-game").hidden = !isOver;
  write("pause", trouble ? "Try again" : game.isPaused ? "Go on" : "Pause");
  write("hint", awaitsHint() ? "Stop" : "Hint");
  write("resign", "Resign");

  const line = hint && hint.line.length > 1 ? `\nExpected: ${hint.line.map((frame) => frame.move).join("; ")}` : "";
  part("hint-words").hidden = !hint && !awaitsHint();
  write("hint-words", hint ? hint.words + line : "Looking for a good move…");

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

onGameChange(() => currentView() === "play" && showGame());
board.addEventListener("placement", showPanel);
button("undo").onclick = () => (placedCell() ? place(null) : command("undo", { revision: game.revision }));
button("hint").onclick = () => (awaitsHint() ? command("pause", false) : command("hint", { revision: game.revision }));
button("pause").onclick = () => command("pause", !game.isPaused && !game.trouble);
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
button("save").onclick = button("save-to-resume").onclick = () => offerFile("saved-game.txt", files.saved);
button("transcript").onclick = () => offerFile("Output.txt", files.transcript);
