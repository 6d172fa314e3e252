// What the user can do that leaves the puzzle as it is.

import * as api from "./api.js";
import { counted } from "./dom.js";
import { versionOf } from "./edits.js";
import { cellsOf, symbolAt } from "./geometry.js";
import { enqueue, state, update } from "./store.js";
import { spoken } from "./symbols.js";
import { entriesOf, withSymbol } from "./typing.js";

/** @import {Cell, Item} from "./store.js" */

/** @param {Item} item */
export function open(item) {
  const tab = ["solved", "filled"].includes(item.now.result.status) ? "Solve" : "Correct";
  update({ item, tab, selected: undefined, draft: undefined, notice: undefined });
  enqueue(async () => {
    try {
      if (!item.now.review) item.now = await versionOf(item.now.result.puzzle);
    } catch (error) {
      // With nothing drawn yet, only the list of files can show it.
      item.upload.error = /** @type {Error} */ (error).message;
    }
  });
}

/** @param {Cell | undefined} selected */
export const select = (selected) => update({ selected, notice: undefined });

export const toggleSolution = () =>
  enqueue((item) => {
    item.showsSolution = !item.showsSolution;
    item.revealed.clear();
  });

export function revealCell() {
  const { selected } = state;
  enqueue((item) => selected && item.revealed.add(selected));
}

export const check = () =>
  enqueue((item) => {
    const { puzzle, mistakes = [], broken_rules: broken = [], questions = [] } = item.now.result;
    const open = cellsOf(puzzle).filter((cell) => symbolAt(puzzle.givens, cell) === ".");
    const empty = open.filter((cell) => symbolAt(puzzle.entries, cell) === ".").length;
    item.showsMistakes = true;
    const reasons = broken.map(({ cell, message }) => ` ${cell}: ${message}`).join("");
    const unsure = questions.map(({ cell }) => cell).join(", ");
    const asking = unsure && `The writing in ${unsure} could not be read surely: type it in.`;
    if (mistakes.length) {
      const text = `${counted(mistakes.length, "mistake")}: ${mistakes.join(", ")}.${reasons} ${asking}`;
      state.notice = { text: text.trim(), tone: "wrong" };
    } else if (asking) state.notice = { text: asking };
    else if (empty === open.length) state.notice = { text: "Nothing is written in yet." };
    else
      state.notice = {
        text: empty ? `Right so far, with ${counted(empty, "cell")} to go.` : "All right. Well done!",
        tone: "good",
      };
  });

export const hint = () =>
  enqueue(async (item) => {
    const { puzzle, solution } = item.now.result;
    const revealed = cellsOf(puzzle).filter((cell) => item.revealed.has(cell) && symbolAt(puzzle.givens, cell) === ".");
    const entries = revealed.reduce(
      (rows, cell) => withSymbol(rows, cell, symbolAt(solution, cell)),
      entriesOf(puzzle),
    );
    const next = await api.hint({ ...puzzle, entries });
    state.notice = {
      text: next ? `${next.cell} is ${spoken(puzzle, next.digit)}. ${next.reason}.` : "No cell is left.",
      tone: "good",
    };
    if (next) item.revealed.add(next.cell);
    state.selected = next?.cell;
  });
