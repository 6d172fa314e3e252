// Where a mark is printed and as what, whichever type it has: so a doubt or a second reading can find it.

import { cellAt, DIRECTIONS, directionOf, placeOf } from "./geometry.js";
import { MARK_TYPES } from "./mark-types.js";
import { cellsTouching, marksOf } from "./marks.js";

/** @import {Grid, Puzzle} from "./store.js" */
/** @import {Mark, Typed} from "./marks.js" */

/** The sorts of figure that run from cell to cell. */
export const PATHS = ["line", "thermo", "arrow", "link"];

/** @type {Record<string, string | undefined>} The way that a clue looks from each side. */
export const INWARDS = { top: "↓", bottom: "↑", left: "→", right: "←" };

/** @type {Record<string, string[] | undefined>} */
const SORTS_AT = { pair: ["edge"], corner: ["corner"], margin: ["margin"] };

/** The sorts of figure as which it may be printed. @param {Typed & Pick<Mark, "printed">} mark @returns {string[]} */
export function sortsOf({ type, rule, printed }) {
  const sort = rule?.definition.figure ?? printed?.figure;
  if (sort) return rule && sort === "cell" ? ["cell", "shading"] : [sort];
  return MARK_TYPES[type].sorts ?? SORTS_AT[MARK_TYPES[type].site] ?? [];
}

/** @param {Typed} mark @param {string[]} sorts */
export const isOfSort = (mark, sorts) => sortsOf(mark).some((sort) => sorts.includes(sort));

/** What is written on it, without spaces. @param {Mark} mark */
export const writingOn = ({ values: { label, sum, value, digits } }) =>
  String(label ?? sum ?? value ?? digits ?? "").replace(/[\s,]/g, "");

/** The way that a clue in the margin looks, as an arrow. @param {Mark} mark */
export const aimOf = ({ values, cells, printed }) =>
  (printed ? directionOf(printed) : (INWARDS[values.side] ?? directionOf({ figure: "margin", cells }))) ?? "";

/** @param {Mark} mark */
export const isSlanted = (mark) => isOfSort(mark, ["margin"]) && !Object.values(INWARDS).includes(aimOf(mark));

/** The row and column of a clue in the margin, just off the board. @param {Grid} grid @param {Mark} mark */
export function spotOf(grid, mark) {
  const step = DIRECTIONS.get(aimOf(mark)) ?? [0, 0];
  return placeOf(cellsTouching(grid, mark)[0]).map((at, axis) => at - step[axis]);
}

/** The cells by which a doubt names it. For a clue in the margin that is the nearest one.
 * @param {Puzzle} puzzle @param {Grid} grid @param {Mark} mark */
export function cellsNaming({ givens }, grid, mark) {
  if (!isOfSort(mark, ["margin"])) return cellsTouching(grid, mark);
  const limits = [givens.length, givens[0].length];
  const [row, col] = spotOf(grid, mark).map((at, axis) => Math.min(Math.max(at, 0), limits[axis] - 1));
  return [cellAt(row, col)];
}

/** Whether two marks are readings of the same ink. @param {Grid} grid @param {Mark} a @param {Mark} b */
export function isSamePlace(grid, a, b) {
  const [own, other] = [a, b].map((mark) => [...new Set(cellsTouching(grid, mark))].sort());
  if (!own.length || !sortsOf(a).length) return nameOf(a) === nameOf(b) && a.values.note === b.values.note;
  if (!other.length || !isOfSort(a, sortsOf(b))) return false;
  if (isOfSort(a, ["margin"])) {
    // Two arrows may leave one spot, and a clue whose arrow was missed may be either.
    const areApart = aimOf(a) !== aimOf(b) && isSlanted(a) && isSlanted(b);
    return !areApart && String(spotOf(grid, a)) === String(spotOf(grid, b));
  }
  return isOfSort(a, ["cage"]) ? own.some((cell) => other.includes(cell)) : String(own) === String(other);
}

/** A rule may have the name of a built-in type. @param {Typed} typed */
export const nameOf = ({ type, rule }) => (rule ? `rule:${rule.name}` : type);

/** That all marks are given is said of a rule, and not of each mark. @param {Mark} mark */
function contentOf(mark) {
  const values = Object.entries(mark.values).filter(([name, value]) => name !== "exhaustive" && value !== undefined);
  return JSON.stringify([nameOf(mark), mark.cells, values.sort()]);
}

/** The marks of one puzzle that another lacks. @param {Puzzle} puzzle @param {Puzzle} other */
export function marksOnlyIn(puzzle, other) {
  const shared = new Set(marksOf(other).map(contentOf));
  return marksOf(puzzle).filter((mark) => !shared.has(contentOf(mark)));
}
