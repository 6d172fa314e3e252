// The tools: a panel for each tab, and the line that says what is going on.

import { check, hint, revealCell, toggleSolution } from "./actions.js";
import { answerAt, marksHere, symbolsOf } from "./board.js";
import { openCorners } from "./corners.js";
import { button, capitalised, fill, find, html, svg } from "./dom.js";
import { addMark, helpFor, openEditor, renderEditor } from "./editor.js";
import { isSameRule, readAs, redo, switchExhaustive, switchRule, type, typesPrint, undo } from "./edits.js";
import { exportPanel } from "./exports.js";
import { shown, symbolAt } from "./geometry.js";
import { EXHAUSTIVE, MARK_TYPES, SWITCHES } from "./mark-types.js";
import { draftOf, labelOf, marksOf } from "./marks.js";
import { state, update } from "./store.js";
import { kindLabel } from "./summary.js";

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
  renderEditor();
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
  const parts = Object.entries(held).flatMap(([name, symbol]) => (symbol === "." ? [] : `${name} ${shown(symbol)}`));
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
  const keys = symbolsOf(review).map((symbol) => button(shown(symbol), () => type(symbol), { disabled }));
  return html(
    "div",
    { class: "keypad" },
    ...keys,
    button("Erase", () => type("."), { class: "erase", disabled }),
  );
}

/** @param {import("./marks.js").Mark} mark */
const markChip = (mark) => button(labelOf(mark), () => openEditor(draftOf(mark)), { class: "mark" });

/** @param {Item} item @param {Review} review */
function solvePanel(item, review) {
  const { puzzle, solution } = review.result;
  const isOpen = state.selected && symbolAt(puzzle.givens, state.selected) === "." && !answerAt(item, state.selected);
  return [
    keypad(review),
    html(
      "div",
      { class: "row even" },
      button("Check", check, { disabled: !solution }),
      button("Hint", hint, { disabled: !solution || item.showsSolution }),
      button("Reveal cell", revealCell, { disabled: !solution || !isOpen }),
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

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => void} set */
function checkbox(label, checked, set) {
  const onchange = (/** @type {any} */ { target }) => set(target.checked);
  return html("label", { class: "switch" }, html("input", { type: "checkbox", checked, onchange }), label);
}

/** @param {Item} item @param {Review} review */
function rulesPanel(item, { result: { puzzle, kinds } }) {
  const { constraints } = puzzle;
  const marks = marksOf(puzzle);
  const unplaced = marks.filter(
    ({ type, cells, values }) =>
      type === "unknown" || values.meaning === "unknown" || (!cells.length && MARK_TYPES[type].site !== "margin"),
  );
  const words = marks.filter(({ type }) => type === "crossnumber").flatMap(({ values }) => values.words);
  const applied = state.kinds.filter(({ name }) => kinds.includes(name));
  return [
    ...applied.map(({ name, rule }) => html("p", {}, html("b", {}, `${kindLabel(name)}. `), capitalised(rule))),
    words.length > 0 && html("p", {}, html("b", {}, "Words. "), words.join(", ")),
    puzzle.rules_text && html("p", { class: "aside" }, `As printed: ${puzzle.rules_text}`),
    unplaced.length > 0 && html("div", { class: "chips" }, ...unplaced.map(markChip)),
    html("h3", {}, "Further rules"),
    html(
      "div",
      { class: "switches" },
      ...Object.entries(EXHAUSTIVE).flatMap(([type, label = ""]) => {
        const own = constraints.find((constraint) => constraint.type === type);
        return own ? checkbox(label, own.exhaustive, (isOn) => switchExhaustive(type, isOn)) : [];
      }),
      ...SWITCHES.filter(({ layout }) => !layout || layout === puzzle.layout).map(({ label, constraint }) =>
        checkbox(
          label,
          constraints.some((other) => isSameRule(other, constraint)),
          (isOn) => switchRule(constraint, isOn),
        ),
      ),
    ),
    item.page && html("h3", {}, "Read the picture again as"),
    item.page && kindChooser(kinds),
  ];
}

/** @param {string[]} kinds */
function kindChooser(kinds) {
  const chooser = (
    /** @type {string} */ label,
    /** @type {string | undefined} */ chosen,
    /** @type {Node[]} */ ...first
  ) => {
    const options = state.kinds.map(({ name }) =>
      html("option", { value: name, selected: name === chosen }, kindLabel(name)),
    );
    return html("select", { "aria-label": label }, ...first, ...options);
  };
  const choosers = [chooser("Kind", kinds[0]), chooser("Second kind", kinds[1], html("option", { value: "" }, "only"))];
  const read = () =>
    readAs(
      choosers
        .map(({ value }) => value)
        .filter(Boolean)
        .join(),
    );
  return html("div", { class: "row even" }, ...choosers, button("Read again", read));
}
