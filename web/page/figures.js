// A puzzle's figures, which no rule explains, as marks that can be given a type.

import { directionOf, placeOf } from "./geometry.js";

/** @import {Cell, Figure} from "./store.js" */
/** @import {Mark} from "./marks.js" */

/** @type {Record<string, string | undefined>} The side of a clue, by the step from it onto the board. */
const SIDES = { "1,0": "top", "-1,0": "bottom", "0,1": "left", "0,-1": "right" };

/** @param {Figure} figure @param {number} placeInFigures @returns {Mark} */
export function markOfFigure(figure, placeInFigures) {
  const values = { ...valuesOfFigure(figure), meaning: figure.decoration ? "decoration" : "unknown" };
  return { type: "figure", cells: figure.cells, values, index: -1, printed: figure, placeInFigures };
}

/** They fill the fields of whichever type it is given, so that nothing need be typed again. @param {Figure} figure */
export function valuesOfFigure(figure) {
  const { cells, label = "", colour = "", shape = "", circle = [] } = figure;
  const [, result, sign] = /^(\d+)([-+x/])$/.exec(label) ?? [];
  return {
    ...{ label, sum: label, value: result ?? label, digits: label, words: label },
    ...(sign && { op: sign.replace("x", "*") }),
    colour,
    shape,
    circled: circle.length || "",
    direction: directionOf(figure) ?? "",
    loop: cells.length > 2 && cells[0] === cells.at(-1) ? "on" : "",
    ...marginOf(figure),
  };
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
