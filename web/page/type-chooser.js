// The choice of a mark's type, and what a mark in the editor keeps when it gets another.

import { html } from "./dom.js";
import { switchRule } from "./edits.js";
import { directionOf } from "./geometry.js";
import { INWARDS, nameOf } from "./mark-places.js";
import { MARK_TYPES, switchesFor, UNEXPLAINED } from "./mark-types.js";
import { mostCells, typeOf } from "./marks.js";
import { picksOf, sharedValues } from "./rule-marks.js";
import { FIGURES, fitsSort } from "./rule-types.js";
import { reads, ruleOf, rulesFor, ruleTitle, ruleWords } from "./rules.js";
import { searchAmong } from "./search.js";
import { state, update } from "./store.js";

/** @import {Puzzle} from "./store.js" */
/** @import {Draft, Mark, Typed} from "./marks.js" */

/** @param {string} wanted */
const codedKind = (wanted) => state.kinds.find(({ name, definition }) => !definition && name === wanted);

/** These rules are no marks, but a search for one should lead to its switch. @param {Puzzle} puzzle */
const switchChoices = (puzzle) =>
  switchesFor(puzzle).map(({ label, constraint }) => ({
    value: label,
    label,
    constraint,
    titles: codedKind(constraint.type)?.titles,
    words: "A switch under Rules.",
  }));

/** @param {Puzzle} puzzle @param {Mark} [original]
 * @returns {(import("./search.js").Choice & {typed: Typed, group: string})[]} */
export function typeChoices(puzzle, original) {
  const builtIn = Object.entries(MARK_TYPES)
    .filter(([type]) => !UNEXPLAINED.includes(type) || type === original?.type)
    // A rule of the same name would be given the mark, and could not read its fields.
    .filter(([type, { pool }]) => !ruleOf(puzzle, pool?.[0] ?? type) || type === original?.type)
    .map(([type, { label, pool, kind: name = pool?.[0] ?? type }]) => {
      const kind = codedKind(name);
      return { typed: { type }, label, group: "Common", titles: kind?.titles, words: kind?.rule };
    });
  const sort = original?.type === "figure" && original.printed?.figure;
  const defined = rulesFor(puzzle)
    .filter((rule) => !sort || fitsSort(rule, sort))
    .map((rule) => ({
      typed: { type: "rule", rule },
      label: ruleTitle(rule),
      group: Object.hasOwn(puzzle.rules ?? {}, rule.name) ? "In this puzzle" : FIGURES[rule.definition.figure].group,
      titles: [rule.name, ...(rule.definition.titles ?? [])],
      words: ruleWords(rule),
    }))
    .sort((a, b) => a.label.localeCompare(b.label));
  return [...builtIn, ...defined].map((choice) => ({ ...choice, value: nameOf(choice.typed) }));
}

/** A list of the types, a field to search them, and its finds.
 * @param {Puzzle} puzzle @param {Draft} draft @param {(draft: Draft) => void} onListed @param {(draft: Draft) => void} onFound */
export function typeChooser(puzzle, draft, onListed, onFound) {
  const choices = typeChoices(puzzle, draft.original);
  const chosen = (/** @type {string} */ key) =>
    retyped(puzzle, draft, choices.find(({ value }) => value === key)?.typed ?? draft);
  const groups = ["In this puzzle", "Common", ...Object.values(FIGURES).map(({ group }) => group)].map((name) => {
    const options = choices
      .filter(({ group }) => group === name)
      .map(({ value, label }) => html("option", { value, selected: value === nameOf(draft) }, label));
    return options.length > 0 && html("optgroup", { label: name }, ...options);
  });
  const onchange = (/** @type {any} */ { target }) => onListed(chosen(target.value));
  const switches = switchChoices(puzzle);
  const { field, list } = searchAmong([...choices, ...switches], (key) => {
    const found = switches.find(({ value }) => value === key);
    if (!found) return onFound(chosen(key));
    update({ draft: undefined, notice: undefined, tab: "Rules" });
    if (draft.answers) switchRule(found.constraint, true, draft.answers);
  });
  return [
    html("label", { class: "wide" }, "Type", html("select", { name: "type", onchange }, ...groups)),
    html("label", { class: "wide" }, "Search", field),
    list,
  ];
}

/** The draft under another type, with as many of its cells and fields as still make sense.
 * @param {Puzzle} puzzle @param {Draft} draft @param {Typed} typed @returns {Draft} */
export function retyped(puzzle, draft, { type, rule }) {
  const { original, texts, answers } = draft;
  // A clue in the margin is picked by one cell under some types, and by all of its line under others.
  const isUnmoved = original?.printed && String(draft.cells) === String(original.cells);
  const cells = (isUnmoved && original.printed?.cells) || draft.cells;
  if (!rule) {
    const label = draft.rule ? texts.label : undefined;
    /** @type {Record<string, string>} */
    const numbers = label === undefined ? {} : { sum: label, value: label, digits: label };
    // A loop lists its first cell twice, and an arrow only one cell of its circle.
    const picks = [...new Set([...((isUnmoved && original.printed?.circle) || []), ...cells])];
    return { type, original, answers, cells: picks.slice(0, mostCells({ type })), texts: { ...texts, ...numbers } };
  }
  const { figure, look } = rule.definition;
  const printed = { ...(isUnmoved && original.printed), figure, cells };
  const hadCells = mostCells(draft) > 0 || !state.selected;
  const picks = figure === "given" ? [] : hadCells ? picksOf(printed) : [state.selected ?? ""];
  const number = typeOf(draft).fields?.find(({ name }) => ["label", "sum", "value", "digits"].includes(name));
  const takesLabel = typeOf({ type, rule }).fields?.some(({ name }) => name === "label") || draft.type === "figure";
  const shared = Object.entries(sharedValues(puzzle, rule)).map(([name, value]) => [name, String(value)]);
  return {
    type,
    rule,
    original,
    answers,
    cells: picks.slice(0, mostCells({ type, rule })),
    texts: {
      ...texts,
      ...Object.fromEntries(shared),
      label: (takesLabel && number && texts[number.name]) || "",
      direction: texts.direction || INWARDS[texts.side] || directionOf(printed) || "→",
      // Formulas do not see the usual look, so a new mark must state it.
      colour: texts.colour || (!original && reads(rule, "colour") && look?.colour) || "",
      shape: texts.shape || (!original && reads(rule, "shape") && look?.shape) || "",
    },
  };
}
