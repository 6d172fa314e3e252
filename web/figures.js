// A puzzle's figures, which no rule explains, as marks that can be given a type.

import { placeOf } from "./geometry.js";

/** @import {Cell, Figure} from "./store.js" */
/** @import {Mark} from "./marks.js" */

/** @type {Record<string, string | undefined>} The side of a clue, by the step from it onto the board. */
const SIDES = { "1,0": "top", "-1,0": "bottom", "0,1": "left", "0,-1": "right" };

/** Its values fill the fields of whichever type it is given, so that its number need not be typed again.
 * @param {Figure} figure @param {number} placeInFigures @returns {Mark} */
export function markOfFigure(figure, placeInFigures) {
  const { cells, label = "", decoration } = figure;
  const meaning = decoration ? "decoration" : "unknown";
  const values = { label, meaning, sum: label, value: label, digits: label, words: label, ...marginOf(figure) };
  return { type: "figure", cells, values, index: -1, figure, placeInFigures };
}

/** @param {Figure} figure */
function marginOf({ figure, cells }) {
  if (figure !== "margin" || cells.length < 2) return {};
  const [[row, col], [nextRow, nextCol]] = cells.map(placeOf);
  const side = SIDES[String([nextRow - row, nextCol - col])];
  return side ? { side, index: 1 + (row === nextRow ? row : col) } : {};
}

/** Its cells without those that it only points at. @param {Figure} figure */
export const ownCells = ({ figure, cells }) => (["margin", "pointer"].includes(figure) ? cells.slice(0, 1) : cells);

/** The figure with what the editor holds. It keeps its look.
 * @param {Figure} figure @param {Cell[]} cells @param {Record<string, any>} values @returns {Figure} */
export function editedFigure(figure, cells, { label, meaning }) {
  const places = String(cells) === String(figure.cells) ? figure.places : undefined;
  return { ...figure, cells, label, places, decoration: meaning === "decoration" || undefined };
}
