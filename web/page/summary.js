// Says how a puzzle came out, and lists what needs a look.

import { select } from "./actions.js";
import { button, capitalised, counted, fill, find, html } from "./dom.js";
import { dismiss, isSameDoubt } from "./edits.js";
import { kindLabel } from "./rules.js";
import { state } from "./store.js";

/** @import {Cell, Item, Result} from "./store.js" */

/** @type {Record<string, {label: string, tone: string, advice?: string}>} */
export const STATUSES = {
  solved: { label: "One solution", tone: "good" },
  filled: { label: "Printed complete", tone: "good" },
  doubtful: { label: "Please check", tone: "doubt", advice: "It has one solution, but the reading is not sure." },
  ambiguous: {
    label: "Several solutions",
    tone: "doubt",
    advice: "A clue or rule may be missing. They differ in the violet cells.",
  },
  contradictory: { label: "No solution", tone: "wrong", advice: "Compare the red cells with the picture." },
  unsupported: {
    label: "Unknown rules",
    tone: "doubt",
    advice: "Give each unknown mark a type, call it decoration, or remove it.",
  },
  timeout: { label: "Out of time", tone: "doubt", advice: "A clue or rule may be missing." },
};

/** The doubts that only a change to the puzzle settles. */
const FOLLOW_FROM_PUZZLE = ["unexplained_figure", "unknown_rule"];

/** @param {Result} result */
const kindsOf = ({ puzzle, kinds }) => kinds.map((name) => kindLabel(puzzle, name)).join(", ");

/** @param {Item} item */
export const titleOf = ({ now: { result } }) => result.puzzle.title || kindsOf(result);

/** @param {Item} item */
export function renderSummary(item) {
  const { status, puzzle, answer_key: key } = item.now.result;
  const { label, tone, advice } = STATUSES[status];
  const facts = [`${puzzle.givens.length} × ${puzzle.givens[0].length}`, puzzle.title && kindsOf(item.now.result)];
  const list = find("#findings");
  fill(list, ...findings(item));
  const count = list.children.length;
  const scrollToList = () => list.scrollIntoView({ behavior: "smooth" });
  fill(
    find("#summary"),
    html("h2", { dir: "auto" }, titleOf(item)),
    html("p", { id: "status", "data-tone": tone }, label),
    html("p", { class: "aside" }, advice ?? facts.filter(Boolean).join(" · ")),
    count > 0 && button(`${counted(count, "thing")} to check ↓`, scrollToList, { id: "to-findings", class: "quiet" }),
    item.showsSolution && key && html("p", { class: "aside" }, `Answer key: ${key.join(", ")}`),
  );
}

/** @param {Item} item */
function findings({ now: { result } }) {
  const recorded = [result.puzzle.source?.doubts ?? []].flat();
  return [
    result.conflict_reason && finding("wrong", result.conflict ?? [], result.conflict_reason),
    ...result.doubts.map((doubt) => {
      const text = doubt.message + (doubt.alternatives.length ? ` (or ${doubt.alternatives.join(", ")})` : "");
      const canDismiss =
        !FOLLOW_FROM_PUZZLE.includes(doubt.code ?? "") && recorded.some((other) => isSameDoubt(other, doubt));
      return finding(
        "doubt",
        doubt.cells,
        text,
        canDismiss && button("It’s right", () => dismiss(doubt), { class: "quiet" }),
      );
    }),
    ...result.corrections.map(({ cells, from, to }) =>
      finding("good", cells, `${cells.join(", ")} looked like ${from}, but solves as ${to}`),
    ),
  ];
}

/** @param {string} tone @param {Cell[]} cells @param {string} text @param {Node | false} [action] */
function finding(tone, cells, text, action) {
  const show = () => {
    state.tab = cells.length ? "Correct" : "Rules";
    // Each press goes on to the finding's next cell.
    select(cells[(cells.indexOf(state.selected ?? "") + 1) % cells.length]);
    find("#board").focus();
  };
  return html("li", { "data-tone": tone }, button(/^r\d/.test(text) ? text : capitalised(text), show), action);
}
