// What a puzzle is filled with, and how that is shown and typed.

/** @import {Puzzle, Review} from "./store.js" */

/** @param {Puzzle} puzzle Another tool may have put its own data under `symbols`. */
const listed = ({ symbols }) => (typeof symbols === "string" ? symbols : "");

/** Each symbol that a cell may hold, once. @param {Review} review */
export function symbolsOf({ result: { puzzle }, grids }) {
  if (listed(puzzle)) return [...new Set(listed(puzzle))];
  const size = grids[0].regions[0].replaceAll("#", "").length;
  const stars = puzzle.constraints.find(({ type }) => type === "stars")?.count ?? 0;
  return [..."123456789ABCDEFG".slice(0, size - stars), ...(stars ? "*" : "")];
}

/** As the drawing prints it. @param {Puzzle} puzzle @param {string} symbol As in its givens. */
export function shown(puzzle, symbol) {
  if (symbol === "*") return "★";
  if (symbol === "_") return "–";
  return listed(puzzle) ? symbol : String(parseInt(symbol, 17));
}

/** As a sentence or a screen reader says it. @param {Puzzle} puzzle @param {string} symbol */
export const spoken = (puzzle, symbol) => (symbol === "_" ? "blank" : shown(puzzle, symbol));

/** What a key types: a symbol, "." to clear the cell, or nothing. @param {Review} review @param {string} key */
export function typedBy(review, key) {
  const symbol = ["-", " "].includes(key) ? "_" : key.toUpperCase();
  if (symbolsOf(review).includes(symbol)) return symbol;
  return ["Backspace", "Delete", "0", "."].includes(key) ? "." : undefined;
}
