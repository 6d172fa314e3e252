// The tools: a panel for each tab.

import { chooseTab } from "./actions.js";
import { answerAt, isOpen, marksHere } from "./board.js";
import { check, hint, hintOn, revealCell, toggleSolution } from "./coaching.js";
import { openCorners } from "./corners.js";
import { button, fill, find, html, svg } from "./dom.js";
import { addMark, markChip, renderEditor } from "./editor.js";
import { redo, undo } from "./edits.js";
import { exportPanel } from "./exports.js";
import { symbolAt } from "./geometry.js";
import { renderNotice } from "./notices.js";
import { rulesPanel } from "./rules-panel.js";
import { state } from "./store.js";
import { shown, spoken, symbolsOf } from "./symbols.js";
import { type } from "./typing.js";

/** @import {Item, Review} from "./store.js" */

const PANELS = { Solve: solvePanel, Correct: correctPanel, Rules: rulesPanel, Export: exportPanel };
const CAPTIONS = {
  Solve: "Solving. Your digits are green, and hinted ones blue.",
  Correct: "Correcting the print. Click a digit or mark that was misread.",
  Rules: "As read. Click a mark to correct it.",
  Export: "As read. Click a mark to correct it.",
};

/** @param {Item} item @param {Review} review */
export function renderDock(item, review) {
  const { draft, tab } = state;
  find("#review").dataset.tab = tab;
  find("#reading figcaption").textContent = CAPTIONS[tab];
  renderNotice(item);
  renderEditor(review.result.puzzle);
  find("#panel").hidden = find("#tabs").hidden = Boolean(draft);
  fill(find("#panel"), ...PANELS[tab](item, review));
  fill(find("#tabs"), ...tabs(item));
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
    ...names.map((tab) => button(tab, () => chooseTab(tab), { "aria-pressed": String(tab === state.tab) })),
    step("Undo", "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3", undo, !past.length),
    step("Redo", "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3", redo, !future.length),
  ];
}

/** @param {Review} review */
function keypad(review) {
  const { selected, tab } = state;
  const { puzzle } = review.result;
  const disabled = !selected || (tab === "Solve" && symbolAt(puzzle.givens, selected) !== ".");
  const keys = symbolsOf(review).map((symbol) =>
    button(shown(puzzle, symbol), () => type(symbol), { disabled, "aria-label": spoken(puzzle, symbol) }),
  );
  return html(
    "div",
    { class: "keypad", role: "group", "aria-label": tab === "Solve" ? "Your digit" : "The printed digit" },
    ...keys,
    button("Erase", () => type("."), { class: "erase", disabled }),
  );
}

/** @param {Item} item @param {Review} review */
function solvePanel(item, review) {
  const { puzzle, solution, finished } = review.result;
  const canReveal = state.selected && isOpen(puzzle, state.selected) && !answerAt(item, state.selected);
  return [
    keypad(review),
    html(
      "div",
      { class: "row even" },
      button("Check", check, { disabled: !solution }),
      button(hintOn(item)?.isTold === false ? "Show digit" : "Hint", hint, {
        disabled: !solution || finished || item.showsSolution,
      }),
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
