// What lies on the paper: drawn flat, as the page draws a board, and put in perspective by the browser.

import { isOpen } from "../board.js";
import { svg } from "../dom.js";
import { borderOf, cellsOf, centreOf, pointAt, shareOfBoard, symbolAt, UNIT } from "../geometry.js";
import { shown } from "../symbols.js";
import { cornersOf, fitted, joined, scaling } from "./homography.js";
import { sizeOf } from "./scanner.js";

/** @import {Hint} from "../coaching.js" */
/** @import {Cell, Puzzle, Result} from "../store.js" */
/** @import {Homography} from "./homography.js" */
/** @typedef {{showsSolution: boolean, showsMistakes: boolean, hint?: Hint}} Choices */

export const overlay = svg("svg", { id: "live-overlay", "aria-hidden": "true" });

/** From the overlay's pixels to the board. */
let toBoard = scaling(1);

/** @param {Result} result @param {Choices} choices */
export function drawOverlay(result, choices) {
  const { puzzle, mistakes = [], questions = [] } = result;
  const { hint, showsMistakes } = choices;
  const centres = cellsOf(puzzle).map((cell) => centreOf(puzzle, cell));
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const along = centres.map((centre) => centre[axis]);
    return [Math.min(...along) - UNIT, Math.ceil(Math.max(...along) - Math.min(...along)) + 2 * UNIT];
  });
  for (const [name, value] of Object.entries({ width, height, viewBox: [left, top, width, height].join(" ") }))
    overlay.setAttribute(name, value);
  const { rows, cols } = sizeOf(result);
  toBoard = fitted(
    cornersOf({ rows: height, cols: width }).map((from) => {
      const [across, down] = shareOfBoard(puzzle, [left + from[0], top + from[1]]);
      return { from, to: [across * cols, down * rows] };
    }),
  );
  const cellsByClass = {
    reason: hint?.cells ?? [],
    next: hint ? [hint.cell] : [],
    unsure: showsMistakes ? questions.map(({ cell }) => cell) : [],
    mistake: showsMistakes || choices.showsSolution ? mistakes : [],
  };
  const frames = Object.entries(cellsByClass).flatMap(([name, cells]) =>
    cells.map((cell) => svg("polygon", { class: name, "data-cell": cell, points: borderOf(puzzle, cell) })),
  );
  const asked = choices.showsSolution ? cellsOf(puzzle) : hint?.isTold ? [hint.cell] : [];
  overlay.classList.toggle("has-sums", hasCornerLabels(puzzle));
  overlay.replaceChildren(outlineOf(puzzle), ...frames, ...asked.flatMap((cell) => digitIn(result, cell)));
}

/** @param {Puzzle} puzzle */
const hasCornerLabels = ({ constraints, figures = [] }) =>
  constraints.some(({ type, label }) => type === "cage" || label) || figures.some(({ label }) => label);

/** Shows which board was read, and that it is followed. @param {Puzzle} puzzle */
function outlineOf(puzzle) {
  const corners = cornersOf(
    { rows: puzzle.givens.length, cols: puzzle.givens[0].length },
    puzzle.layout === "hex" ? 0.25 : 0.12,
  );
  const points = corners.map(([x, y]) => pointAt(puzzle, [y - 0.5, x - 0.5])).join(" ");
  return svg("polygon", { class: "outline", points });
}

/** @param {Result} result @param {Cell} cell */
function digitIn({ puzzle, solution }, cell) {
  const [answer, given] = [symbolAt(solution, cell), symbolAt(puzzle.givens, cell)];
  const held = given === "." ? symbolAt(puzzle.entries, cell) : given;
  if (!isOpen(puzzle, cell) || answer === held) return [];
  const [x, y] = centreOf(puzzle, cell);
  const offset = held === "." ? { dy: "0.36em" } : { class: "beside", dx: 22, dy: 30 };
  return svg("text", { "data-cell": cell, x, y, ...offset }, shown(puzzle, answer));
}

/** @param {Homography | undefined} toStage From the board. Without it the overlay is hidden. */
export function placeOverlay(toStage) {
  overlay.style.visibility = toStage ? "visible" : "hidden";
  if (!toStage) return;
  const [a, b, c, d, e, f, g, h, i] = joined(toStage, toBoard);
  overlay.style.transform = `matrix3d(${[a, d, 0, g, b, e, 0, h, 0, 0, 1, 0, c, f, 0, i]})`;
}
