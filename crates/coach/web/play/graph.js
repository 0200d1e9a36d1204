// The course of a game: white's share of the point after each move.

import { svg } from "../dom.js";

const [WIDTH, HEIGHT] = [330, 96];

/**
 * @param {{whiteShare: number, isProved: boolean, mistake: object | null}[]} moves
 * @param {number} current The number of the move to mark.
 * @param {(number: number) => void} onChoice
 */
export function drawGraph(moves, current, onChoice) {
  const xOf = (/** @type {number} */ number) => (WIDTH * (number - 0.5)) / moves.length;
  const points = moves.map(({ whiteShare }, index) => [xOf(index + 1), 4 + (HEIGHT - 8) * (1 - whiteShare)]);
  const outline = [[0, HEIGHT], [0, points[0][1]], ...points, [WIDTH, points[points.length - 1][1]], [WIDTH, HEIGHT]];
  const dots = moves.map(({ isProved, mistake }, index) => {
    const [cx, cy] = points[index];
    return svg("circle", {
      cx,
      cy,
      r: mistake ? 4 : 2.4,
      class: `${isProved ? "proved" : ""} ${mistake ? "flawed" : ""}`,
    });
  });
  const x = Math.max(0, xOf(current));
  const graph = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "White's share of the point after each move" },
    svg("rect", { class: "black", width: WIDTH, height: HEIGHT }),
    svg("polygon", { class: "white", points: outline.join(" ") }),
    svg("line", { class: "even", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    svg("line", { class: "cursor", x1: x, x2: x, y2: HEIGHT }),
    ...dots,
  );
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    onChoice(Math.min(moves.length, Math.max(1, Math.ceil((moves.length * (clientX - left)) / width))));
  });
  return graph;
}
