// The Rules tab: which rules apply, and the switches and numbers that hold for a whole puzzle.

import { button, capitalised, checkbox, html } from "./dom.js";
import { markChip } from "./editor.js";
import { isSameRule, readAs, setParameter, switchAllGiven, switchExhaustive, switchRule } from "./edits.js";
import { EXHAUSTIVE, switchesFor } from "./mark-types.js";
import { marksOf, typeOf } from "./marks.js";
import { isExhaustive, kindLabel, rulesFor, ruleOf, ruleTitle, ruleWords, usesOf } from "./rules.js";
import { searchAmong } from "./search.js";
import { state } from "./store.js";

/** @import {Item, Puzzle, Review, Rule} from "./store.js" */

/** @param {string} title @param {string} words */
const statement = (title, words) => html("p", {}, html("b", {}, `${title}. `), words);

/** @param {Item} item @param {Review} review */
export function rulesPanel(item, { result: { puzzle, kinds } }) {
  const marks = marksOf(puzzle);
  const unplaced = marks.filter(
    (mark) =>
      mark.type === "unknown" ||
      mark.values.meaning === "unknown" ||
      (!mark.cells.length && typeOf(mark).site !== "margin"),
  );
  const words = marks.filter(({ type }) => type === "crossnumber").flatMap(({ values }) => values.words);
  const builtIn = state.kinds.filter(({ name }) => kinds.includes(name) && !ruleOf(puzzle, name));
  const defined = rulesFor(puzzle).filter(({ name }) => ruleOf(puzzle, name) && usesOf(puzzle, name).length);
  return [
    ...builtIn.map(({ name, rule }) => statement(kindLabel(puzzle, name), capitalised(rule))),
    ...defined.flatMap((rule) => definedRule(puzzle, rule)),
    words.length > 0 && statement("Words", words.join(", ")),
    puzzle.rules_text && html("p", { class: "aside" }, `As printed: ${puzzle.rules_text}`),
    unplaced.length > 0 && html("div", { class: "chips" }, ...unplaced.map(markChip)),
    html("h3", {}, "Further rules"),
    html("div", { class: "switches" }, ...switches(puzzle)),
    ...(item.page ? [html("h3", {}, "Read the picture again as"), ...kindChooser(puzzle, kinds)] : []),
  ];
}

/** A rule is stated once for each set of numbers that its marks have. @param {Puzzle} puzzle @param {Rule} rule */
function definedRule(puzzle, rule) {
  const { name, definition } = rule;
  const sets = new Map(usesOf(puzzle, name).map(({ parameters }) => [JSON.stringify(parameters), parameters]));
  const stated = [...sets.values()].flatMap((parameters) => {
    const fields = Object.entries(parameters ?? {}).map(([key, value]) => {
      const onchange = (/** @type {any} */ { target }) => setParameter(name, parameters, key, target.value);
      return html("label", {}, key, html("input", { value, autocomplete: "off", onchange }));
    });
    return [
      statement(ruleTitle(rule), ruleWords(rule, parameters)),
      fields.length > 0 && html("div", { class: "fields" }, ...fields),
    ];
  });
  const label = `All ${ruleTitle(rule)} marks are given`;
  const set = (/** @type {boolean} */ isOn) => switchAllGiven(name, isOn);
  return [...stated, definition.unmarked && checkbox(label, isExhaustive(puzzle, name), set)];
}

/** @param {Puzzle} puzzle */
function switches(puzzle) {
  const { constraints } = puzzle;
  return [
    ...Object.entries(EXHAUSTIVE).flatMap(([type, label = ""]) => {
      const [own] = usesOf(puzzle, type);
      return own && !ruleOf(puzzle, type)
        ? checkbox(label, own.exhaustive, (isOn) => switchExhaustive(type, isOn))
        : [];
    }),
    ...switchesFor(puzzle).map(({ label, constraint }) =>
      checkbox(
        label,
        constraints.some((other) => isSameRule(other, constraint)),
        (isOn) => switchRule(constraint, isOn),
      ),
    ),
  ];
}

/** @param {Puzzle} puzzle @param {string[]} kinds */
function kindChooser(puzzle, kinds) {
  const choices = state.kinds
    .map(({ name, titles, rule }) => ({ value: name, label: kindLabel(puzzle, name), titles, words: rule }))
    .sort((a, b) => a.label.localeCompare(b.label));
  /** @type {(label: string, chosen: string | undefined, ...first: Node[]) => HTMLSelectElement} */
  const chooser = (label, chosen, ...first) => {
    const options = choices.map(({ value, label }) => html("option", { value, selected: value === chosen }, label));
    return html("select", { "aria-label": label }, ...first, ...options);
  };
  const choosers = [chooser("Kind", kinds[0]), chooser("Second kind", kinds[1], html("option", { value: "" }, "only"))];
  const read = () => readAs(choosers.flatMap(({ value }) => value || []).join());
  const { field, list } = searchAmong(choices, (name) => (choosers[0].value = name));
  return [field, list, html("div", { class: "row even" }, ...choosers, button("Read again", read))];
}
