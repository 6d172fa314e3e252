// Digits that the user types: their own, or the printed ones.

import { apply, settle } from "./edits.js";
import { placeOf, symbolAt } from "./geometry.js";
import { enqueue, state } from "./store.js";

/** @import {Cell, Puzzle} from "./store.js" */

/** @param {string[]} rows @param {Cell} cell @param {string} symbol */
export function withSymbol(rows, cell, symbol) {
  const [row, col] = placeOf(cell);
  return rows.with(row, rows[row].slice(0, col) + symbol + rows[row].slice(col + 1));
}

/** @param {Puzzle} puzzle */
export const entriesOf = (puzzle) => puzzle.entries ?? puzzle.givens.map((line) => line.replace(/[^#]/g, "."));

/** Whether typing in a cell changes what is printed there, not what is written. @param {Puzzle} puzzle @param {Cell} cell */
export const typesPrint = (puzzle, cell, tab = state.tab) => tab === "Correct" || symbolAt(puzzle.givens, cell) !== ".";

/** Types into the selected cell. @param {string} symbol "." to clear it. */
export function type(symbol) {
  const { selected: cell, tab } = state;
  if (!cell) return;
  enqueue((item) => {
    item.revealed.delete(cell);
    item.showsMistakes = false;
    return apply(item, (puzzle) => {
      const isPrint = typesPrint(puzzle, cell, tab);
      if (isPrint) puzzle.givens = withSymbol(puzzle.givens, cell, symbol);
      if (!isPrint || puzzle.entries) puzzle.entries = withSymbol(entriesOf(puzzle), cell, isPrint ? "." : symbol);
      if (isPrint) settle(puzzle, [cell]);
      // Typing a digit answers any question about what was written there.
      if (Array.isArray(puzzle.source?.questions))
        puzzle.source.questions = puzzle.source.questions.filter((question) => question.cell !== cell);
    });
  });
}
