// The tools: a panel for each tab, and the line that says what is going on.

import { check, hint, revealCell, toggleSolution } from "./actions.js";
import { answerAt, isOpen, marksHere } from "./board.js";
import { openCorners } from "./corners.js";
import { button, fill, find, html, svg } from "./dom.js";
import { addMark, helpFor, markChip, renderEditor } from "./editor.js";
import { redo, undo } from "./edits.js";
import { exportPanel } from "./exports.js";
import { symbolAt } from "./geometry.js";
import { rulesPanel } from "./rules-panel.js";
import { state, update } from "./store.js";
import { shown, spoken, symbolsOf } from "./symbols.js";
import { type, typesPrint } from "./typing.js";

/** @import {Item, Review} from "./store.js" */

const PANELS = { Solve: solvePanel, Correct: correctPanel, Rules: rulesPanel, Export: exportPanel };
const INTRODUCTIONS = {
  Solve: "Choose a cell to write in it, or to reveal it.",
  Correct: "Choose a digit or mark that was misread.",
  Rules: "Each change is solved again at once.",
  Export: "Links and files include your corrections.",
};

/** @param {Item} item @param {Review} review */
export function renderDock(item, review) {
  const { draft, notice } = state;
  const text = notice?.text ?? (draft ? helpFor(draft) : (describeSelected(item) ?? INTRODUCTIONS[state.tab]));
  const line = find("#notice");
  // Screen readers repeat a status whenever it is set.
  if (line.textContent !== text) line.textContent = text;
  line.dataset.tone = notice?.tone ?? "";
  renderEditor(review.result.puzzle);
  find("#panel").hidden = find("#tabs").hidden = Boolean(draft);
  fill(find("#panel"), ...PANELS[state.tab](item, review));
  fill(find("#tabs"), ...tabs(item));
}

/** @param {Item} item */
function describeSelected(item) {
  const { selected: cell, tab } = state;
  if (!cell || tab === "Rules" || tab === "Export") return undefined;
  const { puzzle } = item.now.result;
  const held = {
    printed: symbolAt(puzzle.givens, cell),
    written: symbolAt(puzzle.entries, cell),
    solution: answerAt(item, cell) ?? ".",
  };
  const parts = Object.entries(held).flatMap(([name, symbol]) =>
    symbol === "." ? [] : `${name} ${spoken(puzzle, symbol)}`,
  );
  return `${cell}: ${parts.join(", ") || "empty"}. Type ${typesPrint(puzzle, cell) ? "what is printed here" : "your digit"}.`;
}

/** @param {Item} item */
function tabs({ past, future }) {
  const names = /** @type {(typeof state.tab)[]} */ (Object.keys(PANELS));
  const step = (/** @type {string} */ label, /** @type {string} */ d, /** @type {() => void} */ go, disabled = false) =>
    button(svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d })), go, {
      class: "history",
      "aria-label": label,
      title: label,
      disabled,
    });
  return [
    ...names.map((tab) =>
      button(tab, () => update({ tab, notice: undefined }), { "aria-pressed": String(tab === state.tab) }),
    ),
    step("Undo", "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3", undo, !past.length),
    step("Redo", "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3", redo, !future.length),
  ];
}

/** @param {Review} review */
function keypad(review) {
  const disabled = !state.selected;
  const { puzzle } = review.result;
  const keys = symbolsOf(review).map((symbol) =>
    button(shown(puzzle, symbol), () => type(symbol), { disabled, "aria-label": spoken(puzzle, symbol) }),
  );
  return html(
    "div",
    { class: "keypad" },
    ...keys,
    button("Erase", () => type("."), { class: "erase", disabled }),
  );
}

/** @param {Item} item @param {Review} review */
function solvePanel(item, review) {
  const { puzzle, solution } = review.result;
  const canReveal = state.selected && isOpen(puzzle, state.selected) && !answerAt(item, state.selected);
  return [
    keypad(review),
    html(
      "div",
      { class: "row even" },
      button("Check", check, { disabled: !solution }),
      button("Hint", hint, { disabled: !solution || item.showsSolution }),
      button("Reveal cell", revealCell, { disabled: !solution || !canReveal }),
      button(item.showsSolution ? "Hide solution" : "Show solution", toggleSolution, {
        class: "primary",
        disabled: !solution,
      }),
    ),
  ];
}

/** @param {Item} item @param {Review} review */
function correctPanel(item, review) {
  return [
    keypad(review),
    html(
      "div",
      { class: "chips" },
      ...marksHere(review).map(markChip),
      button("Add a mark", () => addMark(review.result.puzzle)),
      item.page && button("Move corners", () => openCorners(item.upload, item.page, item)),
      item.page && button("Missed grid", () => openCorners(item.upload, item.page)),
    ),
  ];
}
