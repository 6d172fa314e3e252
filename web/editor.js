// The form in which one mark is added, changed or removed. Its cells are picked on the drawing.

import { button, fill, find, html } from "./dom.js";
import { finishDraft } from "./edits.js";
import { MARK_TYPES, UNEXPLAINED } from "./mark-types.js";
import { marksOf, mostCells } from "./marks.js";
import { state, update } from "./store.js";

/** @import {Cell, Puzzle} from "./store.js" */
/** @import {Draft} from "./marks.js" */

const HELP = {
  cells: "Pick its cells on the drawing; pick one again to drop it.",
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
  // On a phone, focus in a field would raise the keyboard over the drawing.
  if (!matchMedia("(pointer: coarse)").matches) {
    const field = (draft.original && form.querySelector("input")) || form.querySelector("select");
    field.focus();
    field.select?.();
  }
}

/** Starts a mark of the puzzle's usual type, in the selected cell. @param {Puzzle} puzzle @param {string} [type] */
export function addMark(
  puzzle,
  type = marksOf(puzzle).find(({ type }) => !UNEXPLAINED.includes(type))?.type ?? "cage",
) {
  openEditor({ type, cells: state.selected && mostCells(type) ? [state.selected] : [], texts: {} });
}

export const closeEditor = () => update({ draft: undefined, notice: undefined });

/** @param {Cell} cell */
export function pickCell(cell) {
  const { draft } = state;
  if (!draft || !mostCells(draft.type)) return;
  const others = draft.cells.filter((other) => other !== cell);
  draft.cells = others.length < draft.cells.length ? others : [...others, cell].slice(-mostCells(draft.type));
  update({ selected: cell, notice: undefined });
}

/** @param {Draft} draft */
export const helpFor = ({ type }) => MARK_TYPES[type].help ?? HELP[MARK_TYPES[type].site];

export function renderEditor() {
  const { draft } = state;
  if (draft === built) return;
  const wasFocused = form.contains(document.activeElement);
  built = draft;
  form.hidden = !draft;
  if (draft) build(draft);
  else if (wasFocused) find("#board").focus({ preventScroll: true });
}

/** @param {Draft} draft */
function build(draft) {
  const types = Object.entries(MARK_TYPES).filter(
    ([type]) => !UNEXPLAINED.includes(type) || type === draft.original?.type,
  );
  const onchange = (/** @type {any} */ { target: { value: type } }) =>
    update({ draft: { ...draft, type, cells: draft.cells.slice(0, mostCells(type)) }, notice: undefined });
  const options = types.map(([value, { label }]) => html("option", { value, selected: value === draft.type }, label));
  fill(
    form,
    html("label", { class: "wide" }, "Type", html("select", { name: "type", onchange }, ...options)),
    ...(MARK_TYPES[draft.type].fields ?? []).map((field) => html("label", {}, field.label, control(draft, field))),
    html(
      "div",
      { class: "row even" },
      draft.original && button("Remove", () => finishDraft("remove"), { class: "danger" }),
      button("Cancel", closeEditor),
      html("button", { class: "primary" }, draft.original ? "Save" : "Add"),
    ),
  );
}

/** @param {Draft} draft @param {import("./mark-types.js").Field} field */
function control({ type, texts }, { name, kind, choices }) {
  const oninput = (/** @type {any} */ { target }) => (texts[name] = target.value);
  if (choices) {
    const options = choices.map((choice) => html("option", { selected: choice === texts[name] }, choice));
    return html("select", { name, oninput }, ...options);
  }
  // A determinant may be negative, and number pads have no minus.
  const inputmode = kind.startsWith("number") && type !== "determinant" ? "numeric" : "text";
  return html("input", { name, value: texts[name], inputmode, autocomplete: "off", oninput });
}

form.addEventListener("submit", (/** @type {Event} */ event) => {
  event.preventDefault();
  finishDraft("save");
});
