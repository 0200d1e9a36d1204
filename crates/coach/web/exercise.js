// An alpha-beta exercise to fill in and check.

import { drawBoard } from "./board.js";
import { counted, find, html, svg } from "./dom.js";

/**
 * @typedef {object} ExerciseNode
 * @property {number | null} parent
 * @property {string} move
 * @property {boolean} isLeaf
 * @property {boolean} isMax
 * @property {string} board
 * @property {string[] | null} answers α, β and the value, with ≥ or ≤ if it is a bound; `null` if alpha-beta never comes here.
 *
 * @typedef {{task: string, nodes: ExerciseNode[], sheet: string[], answers: string[], legend: string}} ExerciseData
 */

const HINTS = [
  "α is the most that MAX is sure of at any node above, from the moves to the left.",
  "β is the least that MIN is sure of at any node above, from the moves to the left.",
  "A node returns the best of the children that it searched: the highest for MAX, the lowest for MIN. " +
    "A sign is optional: ≥ says that the true value may be higher, and ≤ that it may be lower.",
];

/**
 * @param {string} typed
 * @returns {string} As the answers are written, but in lower case.
 */
function standardForm(typed) {
  const text = typed.trim().toLowerCase().replace(/[−–]/, "-").replace(">=", "≥").replace("<=", "≤");
  const [, bound, sign, size] = /^([≤≥]?)\s*([+-]?)\s*(\S+)$/.exec(text) ?? ["", "", "", ""];
  if (/^\d+$/.test(size)) return bound + Number(sign + size);
  return bound + sign.replace("+", "") + size.replace(/^(inf|infinity|oo)$/, "∞");
}

/**
 * The sign of a bound may be left out, but a wrong one is wrong.
 * @param {string} typed
 * @param {string} answer
 */
function isRight(typed, answer) {
  return [answer, answer.replace(/[≤≥]/, "")].map(standardForm).includes(standardForm(typed));
}

/**
 * Fills the boxes with what was stored for this exercise.
 * @param {string} key
 * @param {HTMLInputElement[]} inputs
 */
function restoreAnswers(key, inputs) {
  try {
    /** @type {[string, boolean][]} */
    const stored = JSON.parse(localStorage.getItem(key) ?? "[]");
    stored.forEach(([value, checked], index) => Object.assign(inputs[index], { value, checked }));
  } catch {
    // The exercise begins empty. A blocked store is reported once there is an answer to lose.
  }
}

/**
 * @param {string} key
 * @param {HTMLInputElement[]} inputs
 * @returns {boolean} Whether the browser took them.
 */
function storeAnswers(key, inputs) {
  try {
    localStorage.setItem(key, JSON.stringify(inputs.map(({ value, checked }) => [value, checked])));
    return true;
  } catch {
    return false;
  }
}

/** The boxes of one node on the sheet. */
class Question {
  /**
   * @param {ExerciseNode} node
   * @param {SVGGElement[]} groups Its drawing in each part of the sheet. The first takes the boxes.
   * @param {Question | null} parent
   */
  constructor(node, groups, parent) {
    this.node = node;
    this.groups = groups;
    this.parent = parent;
    /** @type {string[]} */
    this.moves = parent ? [...parent.moves, node.move] : [];
    this.name = parent ? `after ${this.moves.join("; ")}` : "at the root";
    const [left, top] = node.isLeaf ? [-10, 18] : [24, -18];
    this.cut = parent && this.place({ type: "checkbox", "aria-label": `Cut off ${this.moves.join("; ")}` }, left, top, 20);
    /** @type {[string, number, number, number][]} */
    const boxes = [["α", -41, 21, 40], ["β", 1, 21, 40], ["Value", -18, node.isMax ? -4 : -16, 36]];
    this.fields = (node.isLeaf ? [] : boxes).map(([label, x, y, width]) => {
      const placeholder = label.length === 1 ? label : "";
      return this.place({ "aria-label": `${label} ${this.name}`, placeholder, autocomplete: "off", autocapitalize: "off" }, x, y, width);
    });
  }

  /**
   * @param {Record<string, string>} attributes
   * @param {number} left From the node's centre, as is `top`.
   * @param {number} top
   * @param {number} width
   * @returns {HTMLInputElement}
   */
  place(attributes, left, top, width) {
    const input = html("input", attributes);
    const [group] = this.groups;
    const [x, y] = [Number(group.dataset.x) + left, Number(group.dataset.y) + top];
    group.append(svg("foreignObject", { x, y, width, height: 20 }, input));
    return input;
  }

  /** @returns {boolean} */
  get isStruckOut() {
    return Boolean(this.cut?.checked || this.parent?.isStruckOut);
  }

  /** @returns {[HTMLInputElement, string][]} Each wrong box, with a hint. */
  mistakes() {
    const answers = this.node.answers;
    if (this.cut && !answers) {
      const isMissed = !this.isStruckOut && this.parent?.node.answers;
      return isMissed ? [[this.cut, "Alpha-beta never comes here: its parent has α ≥ β by then."]] : [];
    }
    if (this.cut?.checked) return [[this.cut, "This move is searched: its parent still has α < β."]];
    if (this.isStruckOut || !answers) return [];
    return this.fields.flatMap((field, index) => (isRight(field.value, answers[index]) ? [] : [[field, HINTS[index]]]));
  }
}

/**
 * @param {ParentNode} root Holds the markup of exercise.html.
 * @param {ExerciseData} data
 * @param {AbortSignal} [signal] Says when the markup is gone.
 */
export function showExercise(root, data, signal) {
  const part = (/** @type {string} */ selector) => find(root, selector, HTMLElement);
  const [sheet, answers, verdict] = ["#sheet", "#answers", "#verdict"].map(part);
  part("#task").textContent = data.task;
  part("#legend").textContent = data.legend;
  // The program drew these, and has escaped all text in them.
  sheet.innerHTML = data.sheet.join("");
  part("#answers .picture").innerHTML = data.answers.join("");

  /** @param {ExerciseNode} node */
  const showBoard = (node) => part(".board-place").replaceChildren(drawBoard(node.board, node.move));
  showBoard(data.nodes[0]);
  addEventListener("beforeprint", () => showBoard(data.nodes[0]), { signal });

  /** @type {Question[]} */
  const questions = [];
  for (const [id, node] of data.nodes.entries()) {
    const groups = /** @type {SVGGElement[]} */ ([...sheet.querySelectorAll(`[data-node="${id}"]`)]);
    questions.push(new Question(node, groups, node.parent === null ? null : questions[node.parent]));
    groups[0].addEventListener("focusin", () => showBoard(node));
  }
  const showCutoffs = () => {
    for (const question of questions) {
      for (const group of question.groups) group.classList.toggle("struck", question.isStruckOut);
      for (const field of question.fields) field.disabled = question.isStruckOut;
      if (question.cut) question.cut.disabled = Boolean(question.parent?.isStruckOut);
    }
  };
  const inputs = [...sheet.querySelectorAll("input")];
  // Pages that are opened from files may share one storage, so the key is the tree itself.
  const key = `pentago exercise ${data.nodes.map((node) => node.board + node.move).join()}`;
  restoreAnswers(key, inputs);
  showCutoffs();
  /** @param {Element[]} changed */
  const showChange = (changed) => {
    for (const input of changed) input.removeAttribute("aria-invalid");
    verdict.textContent = "";
    showCutoffs();
  };
  /** @param {Element[]} changed */
  const onChange = (changed) => {
    showChange(changed);
    part("#unkept").hidden = storeAnswers(key, inputs);
  };
  /** @param {StorageEvent} event */
  const followOtherTab = (event) => {
    if (event.key !== key) return;
    restoreAnswers(key, inputs);
    showChange(inputs);
  };
  // A tab stores all its boxes at once, so one that fell behind would erase the answers of another.
  addEventListener("storage", followOtherTab, { signal });
  for (const input of inputs) input.oninput = () => onChange([input]);
  part("#erase").onclick = () => {
    if (!confirm("Erase all your answers to this exercise?")) return;
    for (const input of inputs) Object.assign(input, { value: "", checked: false });
    onChange(inputs);
  };

  part("#check").onclick = () => {
    for (const input of inputs) input.removeAttribute("aria-invalid");
    const mistakes = questions.flatMap((question) => question.mistakes());
    for (const [input] of mistakes) input.setAttribute("aria-invalid", "true");
    if (mistakes.length === 0) {
      verdict.textContent = "All right: every window, value and cutoff.";
      return;
    }
    const [input, hint] = mistakes[0];
    verdict.textContent = `${counted(mistakes.length, "answer")} wrong or missing, each in a dashed frame. ${input.ariaLabel}: ${hint}`;
  };
  const reveal = part("#reveal");
  reveal.onclick = () => {
    const isFolded = answers.classList.toggle("folded");
    reveal.ariaExpanded = String(!isFolded);
    reveal.textContent = isFolded ? "Show the answers" : "Hide the answers";
  };
}
