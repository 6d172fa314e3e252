// Digits that the user types: their own under Solve, and the printed ones under Correct.

import { settleDigits } from "./doubts.js";
import { apply } from "./edits.js";
import { setEntry, write } from "./entries.js";
import { symbolAt, withSymbol } from "./geometry.js";
import { enqueue, state } from "./store.js";

/** @import {Cell, Item} from "./store.js" */

/** Types into the selected cell. @param {string} symbol "." to clear it. */
export function type(symbol) {
  const { selected: cell, tab } = state;
  if (!cell) return;
  enqueue((item) => {
    if (tab === "Correct") return print(item, cell, symbol);
    if (tab !== "Solve")
      state.notice = { text: "Write your digits under Solve, or change printed ones under Correct." };
    else if (symbolAt(item.now.result.puzzle.givens, cell) === ".") write(item, cell, symbol);
    else state.notice = { text: `${cell} is printed. If it was misread, change it under Correct.` };
  });
}

/** @param {Item} item @param {Cell} cell @param {string} symbol */
function print(item, cell, symbol) {
  item.showsMistakes = false;
  return apply(item, (puzzle) => {
    puzzle.givens = withSymbol(puzzle.givens, cell, symbol);
    setEntry(puzzle, cell, ".");
    settleDigits(puzzle, [cell]);
  });
}
