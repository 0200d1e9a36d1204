// An alpha-beta exercise to fill in and check.

import { drawBoard } from "./board.js";
import { counted, find, html, pageData, svg } from "./dom.js";

/**
 * @typedef {object} ExerciseNode
 * @property {number | null} parent
 * @property {string} move
 * @property {boolean} isLeaf
 * @property {boolean} isMax
 * @property {string} board
 * @property {string[] | null} answers α, β and the value, with ≥ or ≤ if it is a bound; `null` if alpha-beta never comes here.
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
 * Fills the boxes with what was stored for this exercise. A browser may refuse all use of its storage.
 * @param {string} key
 * @param {HTMLInputElement[]} inputs
 */
function restoreAnswers(key, inputs) {
  try {
    /** @type {[string, boolean][]} */
    const stored = JSON.parse(localStorage.getItem(key) ?? "[]");
    stored.forEach(([value, checked], index) => Object.assign(inputs[index], { value, checked }));
  } catch {
    // The exercise begins empty.
  }
}

/**
 * @param {string} key
 * @param {HTMLInputElement[]} inputs
 */
function storeAnswers(key, inputs) {
  try {
    localStorage.setItem(key, JSON.stringify(inputs.map(({ value, checked }) => [value, checked])));
  } catch {
    // The answers last as long as the page.
  }
}

/** The boxes of one node on the sheet. */
class Question {
  /**
   * @param {ExerciseNode} node
   * @param {SVGGElement} group
   * @param {Question | null} parent
   */
  constructor(node, group, parent) {
    this.node = node;
    this.group = group;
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
      return this.place({ "aria-label": `${label} ${this.name}`, placeholder, autocomplete: "off" }, x, y, width);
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
    const [x, y] = [Number(this.group.dataset.x) + left, Number(this.group.dataset.y) + top];
    this.group.append(svg("foreignObject", { x, y, width, height: 20 }, input));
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

function startExercise() {
  const data = /** @type {{task: string, nodes: ExerciseNode[], sheet: string, answers: string}} */ (pageData());
  const [sheet, answers, verdict] = ["#sheet", "#answers", "#verdict"].map((id) => find(document, id, HTMLElement));
  find(document, "#task", HTMLElement).textContent = data.task;
  // The program drew these, and has escaped all text in them.
  sheet.innerHTML = data.sheet;
  answers.innerHTML = data.answers;

  /** @param {ExerciseNode} node */
  const showBoard = (node) => find(document, ".board-place", HTMLElement).replaceChildren(drawBoard(node.board, node.move));
  showBoard(data.nodes[0]);
  addEventListener("beforeprint", () => showBoard(data.nodes[0]));

  /** @type {Question[]} */
  const questions = [];
  for (const [id, node] of data.nodes.entries()) {
    const group = find(sheet, `[data-node="${id}"]`, SVGGElement);
    questions.push(new Question(node, group, node.parent === null ? null : questions[node.parent]));
    group.addEventListener("focusin", () => showBoard(node));
  }
  const showCutoffs = () => {
    for (const question of questions) {
      question.group.classList.toggle("struck", question.isStruckOut);
      for (const field of question.fields) field.disabled = question.isStruckOut;
      if (question.cut) question.cut.disabled = Boolean(question.parent?.isStruckOut);
    }
  };
  const inputs = [...sheet.querySelectorAll("input")];
  // Pages that are opened from files may share one storage, so the key is the tree itself.
  const key = `pentago exercise ${data.nodes.map((node) => node.board + node.move).join()}`;
  restoreAnswers(key, inputs);
  showCutoffs();
  sheet.oninput = ({ target }) => {
    if (target instanceof Element) target.removeAttribute("aria-invalid");
    verdict.textContent = "";
    showCutoffs();
    storeAnswers(key, inputs);
  };

  find(document, "#check", HTMLButtonElement).onclick = () => {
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
  const reveal = find(document, "#reveal", HTMLButtonElement);
  reveal.onclick = () => {
    const isFolded = answers.classList.toggle("folded");
    reveal.ariaExpanded = String(!isFolded);
    reveal.textContent = isFolded ? "Show the answers" : "Hide the answers";
  };
}

startExercise();
