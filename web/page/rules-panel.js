// The Rules tab: which rules apply, and the switches and numbers that hold for a whole puzzle.

import { FORMULA_NAME, formulaField, openCluster } from "./cluster-editor.js";
import { clustersOf, nameOfCluster } from "./clusters.js";
import { button, capitalised, checkbox, html } from "./dom.js";
import { markChip } from "./editor.js";
import {
  readAs,
  setFormula,
  setParameter,
  switchAllGiven,
  switchAnswerLine,
  switchExhaustive,
  switchRule,
} from "./edits.js";
import { EXHAUSTIVE, isSameRule, switchesFor } from "./mark-types.js";
import { marksOf, typeOf } from "./marks.js";
import { isExhaustive, kindLabel, rulesFor, ruleOf, ruleTitle, ruleWords, usesOf } from "./rules.js";
import { searchAmong } from "./search.js";
import { state } from "./store.js";

/** @import {Item, Puzzle, Review, Rule} from "./store.js" */

/** @param {string} title @param {string} words */
const statement = (title, words) => html("p", {}, html("b", {}, `${title}. `), words);

/** @param {Item} item @param {Review} review */
export function rulesPanel(item, { result }) {
  const { puzzle, kinds } = result;
  const clusters = clustersOf(result).filter(({ members }) => members.length > 1);
  const clustered = clusters.flatMap(({ members }) => members.map(({ placeInFigures }) => placeInFigures));
  const marks = marksOf(puzzle).filter(({ placeInFigures }) => !clustered.includes(placeInFigures));
  const unplaced = marks.filter(
    (mark) =>
      mark.type === "unknown" ||
      mark.values.meaning === "unknown" ||
      (!mark.cells.length && typeOf(mark).site !== "margin"),
  );
  const words = marks.filter(({ type }) => type === "crossnumber").flatMap(({ values }) => values.words);
  const builtIn = state.kinds.filter(({ name }) => kinds.includes(name) && !ruleOf(puzzle, name));
  const defined = rulesFor(puzzle).filter(({ name }) => ruleOf(puzzle, name) && usesOf(puzzle, name).length);
  const chips = [
    ...clusters.map((cluster) => button(nameOfCluster(cluster), () => openCluster(cluster), { class: "mark" })),
    ...unplaced.map(markChip),
  ];
  return [
    ...builtIn.map(({ name, rule }) => statement(kindLabel(puzzle, name), capitalised(rule))),
    ...defined.flatMap((rule) => definedRule(puzzle, rule)),
    words.length > 0 && statement("Words", words.join(", ")),
    puzzle.rules_text && html("p", { class: "aside" }, `As printed: ${puzzle.rules_text}`),
    chips.length > 0 && html("div", { class: "chips" }, ...chips),
    html("h3", {}, "Further rules"),
    html("div", { class: "switches" }, ...switches(puzzle)),
    ...(item.page ? [html("h3", {}, "Read the picture again as"), ...kindChooser(puzzle, kinds)] : []),
    html("h3", {}, "Answer lines"),
    html("div", { class: "chips", id: "answer-lines" }, ...answerLines(puzzle)),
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
  const onchange = (/** @type {any} */ { target }) => setFormula(name, target.value);
  const formula =
    FORMULA_NAME.test(name) &&
    html("div", { class: "fields" }, html("label", {}, "Formula", formulaField({ value: definition.holds, onchange })));
  return [...stated, formula, definition.unmarked && checkbox(label, isExhaustive(puzzle, name), set)];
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

/** The rows and columns that a contest asks for. @param {Puzzle} puzzle */
function answerLines({ givens, answer_lines: lines = [] }) {
  const spelt = (/** @type {string} */ line) =>
    line.replace(/^[rc]/, (letter) => (letter === "r" ? "row " : "column "));
  const all = [...givens.map((_, row) => `r${row + 1}`), ...[...givens[0]].map((_, col) => `c${col + 1}`)];
  const others = all.filter((line) => !lines.includes(line));
  const onchange = (/** @type {any} */ { target }) => switchAnswerLine(target.value, true);
  return [
    ...lines.map((line) =>
      button(`${capitalised(spelt(line))} ✕`, () => switchAnswerLine(line, false), {
        "aria-label": `Remove ${spelt(line)}`,
      }),
    ),
    html(
      "select",
      { "aria-label": "Add an answer line", onchange },
      html("option", { value: "" }, "Add…"),
      ...others.map((value) => html("option", { value }, capitalised(spelt(value)))),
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
  // The reader knows no rule that is the puzzle's own, such as a formula. Its marks are carried over as corrections.
  const [first = "classic", second, ...others] = kinds.filter((kind) => choices.some(({ value }) => value === kind));
  const choosers = [
    chooser("Kind", first),
    chooser("Second kind", second, html("option", { value: "" }, others.length ? "none" : "only")),
    ...others.map((kind) => chooser("Further kind", kind, html("option", { value: "" }, "none"))),
  ];
  const read = () => readAs(choosers.flatMap(({ value }) => value || []).join());
  const { field, list } = searchAmong(choices, (name) => (choosers[0].value = name));
  return [field, list, html("div", { class: "row even" }, ...choosers, button("Read again", read))];
}
