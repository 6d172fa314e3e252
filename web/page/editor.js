// The form in which one mark is added, changed or removed. Its cells are picked on the drawing.

import { clusterFields, clusterHelp, openCluster } from "./cluster-editor.js";
import { clustersOf } from "./clusters.js";
import { button, checkbox, fill, find, html } from "./dom.js";
import { finishDraft } from "./edits.js";
import { diagonalFrom } from "./mark-checks.js";
import { isOfSort } from "./mark-places.js";
import { MARK_TYPES, UNEXPLAINED } from "./mark-types.js";
import { draftOf, labelOf, marksOf, mostCells, typeOf } from "./marks.js";
import { sentenceOf } from "./rule-doubts.js";
import { PARAMETER } from "./rule-types.js";
import { ruleWords } from "./rules.js";
import { state, update } from "./store.js";
import { retyped, typeChooser } from "./type-chooser.js";

/** @import {Cell, Puzzle} from "./store.js" */
/** @import {Draft, Mark} from "./marks.js" */

const HELP = {
  cells: "Pick its cells on the drawing; pick one again to drop it.",
  cell: "Pick its cell.",
  pair: "Pick the two cells that it stands between.",
  corner: "Pick the top left of its four cells.",
  margin: "Rows and columns count from 1 at the top left.",
  nowhere: "It holds for the whole puzzle.",
};

const form = find("#editor");
/** @type {Draft | undefined} The form is built once for each draft, so that typing in it is never disturbed. */
let built;

/** @param {Draft} draft */
export function openEditor(draft) {
  update({ draft, notice: undefined });
  // It may have been opened from a finding, far below.
  find("#board").scrollIntoView({ block: "nearest" });
  // On a phone, focus in a field would raise the keyboard over the drawing.
  if (!matchMedia("(pointer: coarse)").matches) {
    const field = (draft.original && form.querySelector("input[name]")) || form.querySelector("select, input");
    field.focus();
    field.select?.();
  }
}

/** @param {Mark} mark */
export const markChip = (mark) => button(labelOf(mark), () => openEditor(draftOf(mark)), { class: "mark" });

/** Starts a mark of the puzzle's usual type, in the selected cell.
 * @param {Puzzle} puzzle @param {Partial<Draft>} [known] What is known of it. @param {string[]} [sorts] Of its figure. */
export function addMark(puzzle, known, sorts) {
  const blank = { type: "cage", cells: state.selected ? [state.selected] : [], texts: {}, ...known };
  const types = [...marksOf(puzzle), ...Object.keys(MARK_TYPES).map((type) => ({ type }))];
  const usual = types.find((typed) => !UNEXPLAINED.includes(typed.type) && (!sorts || isOfSort(typed, sorts)));
  openEditor(retyped(puzzle, blank, usual ?? blank));
}

export const closeEditor = () => update({ draft: undefined, notice: undefined });

/** @param {Cell} cell */
export function pickCell(cell) {
  const { draft } = state;
  if (!draft || draft.cluster || !mostCells(draft)) return;
  const others = draft.cells.filter((other) => other !== cell);
  draft.cells = others.length < draft.cells.length ? others : [...others, cell].slice(-mostCells(draft));
  const puzzle = state.item?.now.result.puzzle;
  if (puzzle && draft.type === "little_killer" && others.length === 1 && draft.cells.length === 2) {
    draft.cells = diagonalFrom(puzzle, draft.cells) ?? draft.cells;
  }
  update({ selected: cell, notice: undefined });
}

/** @param {Draft} draft */
export function helpFor(draft) {
  const help = draft.cluster ? clusterHelp(draft, draft.cluster) : (typeOf(draft).help ?? HELP[typeOf(draft).site]);
  const sentence = draft.answers && sentenceOf(draft.answers);
  return sentence ? `${help} This will stand for “${sentence}”` : help;
}

/** @param {Puzzle} puzzle */
export function renderEditor(puzzle) {
  const { draft } = state;
  if (draft === built) return;
  const wasFocused = form.contains(document.activeElement);
  built = draft;
  form.hidden = !draft;
  if (draft?.cluster) fill(form, ...clusterFields(puzzle, draft, draft.cluster));
  else if (draft) build(puzzle, draft);
  else if (wasFocused) find("#board").focus({ preventScroll: true });
}

/** @param {Puzzle} puzzle @param {Draft} draft */
function build(puzzle, draft) {
  const words = html("p", { class: "aside words" });
  const quote = () => {
    const typed = Object.entries(draft.texts).filter(([name, text]) => name.startsWith(PARAMETER) && text);
    const parameters = Object.fromEntries(typed.map(([name, text]) => [name.slice(PARAMETER.length), text]));
    if (draft.rule) words.textContent = ruleWords(draft.rule, parameters);
  };
  quote();
  form.oninput = quote;
  const place = draft.original?.placeInFigures;
  const alike = (state.item ? clustersOf(state.item.now.result) : []).find(
    ({ members }) => members.length > 1 && members.some(({ placeInFigures }) => placeInFigures === place),
  );
  fill(
    form,
    ...typeChooser(puzzle, draft, (draft) => update({ draft, notice: undefined }), openEditor),
    draft.rule && words,
    ...(typeOf(draft).fields ?? []).map((field) => labelled(draft, field)),
    html(
      "div",
      { class: "row even" },
      draft.original && button("Remove", () => finishDraft("remove"), { class: "danger" }),
      alike && button(`All ${alike.members.length} alike`, () => openCluster(alike)),
      button("Cancel", closeEditor),
      html("button", { class: "primary" }, draft.original ? "Save" : "Add"),
    ),
  );
}

/** @param {Draft} draft @param {import("./mark-types.js").Field} field */
function labelled(draft, field) {
  const { name, label, kind } = field;
  if (kind !== "switch") return html("label", {}, label, control(draft, field));
  return checkbox(label, Boolean(draft.texts[name]), (isOn) => (draft.texts[name] = isOn ? "on" : ""));
}

/** @param {Draft} draft @param {import("./mark-types.js").Field} field */
function control({ type, texts }, { name, kind, choices }) {
  const oninput = (/** @type {any} */ { target }) => (texts[name] = target.value);
  if (choices) {
    // A colour that was measured in the picture is none of the usual ones.
    const offered = [...new Set([...choices, texts[name] || choices[0]])];
    const options = offered.map((value) => html("option", { value, selected: value === texts[name] }, value || "none"));
    return html("select", { name, oninput }, ...options);
  }
  // A determinant or a parameter may be negative, and number pads have no minus.
  const inputmode =
    kind.startsWith("number") && type !== "determinant" && !name.startsWith(PARAMETER) ? "numeric" : "text";
  return html("input", { name, value: texts[name], inputmode, autocomplete: "off", oninput });
}

form.addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  if (!state.draft?.cluster) finishDraft("save");
});
