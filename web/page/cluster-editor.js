// The form in which a cluster of figures takes its rule: one from a list, or a formula.

import {
  callDecoration,
  cellsOfCluster,
  choicesFor,
  explainCluster,
  isPossibleArrow,
  nameOfCluster,
  sidesWithoutArrows,
  SLANTS_AT,
  slantsIn,
} from "./clusters.js";
import { button, html } from "./dom.js";
import { closeEditor, openEditor } from "./editor.js";
import { finishWith } from "./edits.js";
import { EXHAUSTIVE } from "./mark-types.js";
import { typeOf } from "./marks.js";
import { dropRuleDoubt, sentenceOf } from "./rule-doubts.js";
import { searchAmong } from "./search.js";
import { state, update } from "./store.js";

/** @import {Cluster, Slants} from "./clusters.js" */
/** @import {Draft, Typed} from "./marks.js" */
/** @import {Doubt, Grid, Puzzle} from "./store.js" */

/** The names of the rules that the user has typed. */
export const FORMULA_NAME = /^formula_\d+$/;

/** @type {Record<string, string | undefined>} */
const EXAMPLES = {
  line: "all(abs(a - b) >= 5 for a, b in pairwise(cells))",
  edge: "abs(cells[0] - cells[1]) == 1",
  cell: "cells[0] % 2 == 1",
  shading: "distinct(cells)",
};

/** @param {Cluster} cluster @param {Doubt} [answers] The doubt about a printed rule that its rule settles. */
export const openCluster = (cluster, answers) =>
  openEditor({ type: "figure", cells: cellsOfCluster(cluster), texts: { step: "list" }, cluster, answers });

/** @param {Draft} draft @param {Cluster} cluster */
export function clusterHelp({ texts: { step } }, cluster) {
  if (step === "arrows") return "No arrows were read at these clues. Which way do they point?";
  return `${step === "list" ? "Choose the rule of" : "Type what holds for each of"} ${nameOfCluster(cluster)}.`;
}

/** @param {Puzzle} puzzle @param {Draft} draft @param {Cluster} cluster */
export function clusterFields(puzzle, draft, cluster) {
  const grid = /** @type {Grid} */ (state.item?.now.review?.grids[0]);
  const goTo = (/** @type {Draft["texts"]} */ texts) => openEditor({ ...draft, texts });
  const back = button("Back", () => goTo({ step: "list" }));
  if (draft.texts.step === "formula") return formulaFields(puzzle, draft, cluster, back);
  const choices = choicesFor(puzzle, grid, cluster);
  const typedAs = (/** @type {string} */ key) => choices.find(({ value }) => value === key)?.typed ?? draft;
  if (draft.texts.step === "arrows")
    return arrowFields(puzzle, cluster, typedAs(draft.texts.key), slantsIn(puzzle, grid), back);
  const choose = (/** @type {string} */ key) =>
    sidesWithoutArrows(cluster, typedAs(key)).length ? goTo({ step: "arrows", key }) : explain(cluster, typedAs(key));
  const { field, list } = searchAmong(choices, choose, true);
  const decorate = () => finishWith((puzzle) => callDecoration(puzzle, grid, cluster));
  return [
    field,
    list,
    actions(
      button("Formula…", () => goTo({ step: "formula" })),
      button("Decoration", decorate),
      button("Cancel", closeEditor),
    ),
  ];
}

/** @param {...Node} buttons */
const actions = (...buttons) => html("div", { class: "row even" }, ...buttons);

/** Enter in a field presses it. @param {() => unknown} act */
const applyButton = (act) => button("Apply", act, { type: "submit", class: "primary" });

/** @param {Cluster} cluster @param {Typed} typed @param {Slants} [slants] */
const explain = (cluster, typed, slants = {}) =>
  finishWith((puzzle, review, { answers }) => {
    const misfits = explainCluster(puzzle, review, cluster, typed, slants);
    if (answers) dropRuleDoubt(puzzle, answers);
    const { label, pool } = typeOf(typed);
    const { length } = cluster.members;
    if (misfits.length)
      return { text: `${label} fits ${length - misfits.length} of ${length}. ${misfits[0]}`, tone: "doubt" };
    const hasConverse = typed.rule ? typed.rule.definition.unmarked : EXHAUSTIVE[pool?.[0] ?? ""];
    const advice = hasConverse ? " If all such marks are given, say so under Rules." : "";
    return { text: `${label} now explains ${nameOfCluster(cluster)}.${advice}` };
  });

/** @param {Puzzle} puzzle @param {Cluster} cluster @param {Typed} typed @param {Slants} seen @param {Node} back */
function arrowFields(puzzle, cluster, typed, seen, back) {
  const sides = sidesWithoutArrows(cluster, typed);
  const choosers = sides.map((side) => {
    const arrows = [...SLANTS_AT[side]];
    const likeliest = [seen[side], ...arrows].find((arrow) => arrow && isPossibleArrow(puzzle, cluster, side, arrow));
    const options = arrows.map((arrow) => html("option", { selected: arrow === (likeliest ?? seen[side]) }, arrow));
    return html("select", {}, ...options);
  });
  const slants = () => Object.fromEntries(sides.map((side, at) => [side, choosers[at].value]));
  return [
    ...sides.map((side, at) => html("label", {}, `At the ${side}`, choosers[at])),
    actions(
      back,
      applyButton(() => explain(cluster, typed, slants())),
    ),
  ];
}

/** @param {Record<string, unknown>} attributes */
export const formulaField = (attributes) =>
  html("input", { class: "formula", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

/** @param {Puzzle} puzzle @param {Draft} draft @param {Cluster} cluster @param {Node} back */
function formulaFields({ rules = {} }, { answers }, cluster, back) {
  const { figure: sort, label } = cluster.members[0].printed;
  const example = (!label && EXAMPLES[sort]) || (label ? "sum(cells) == value" : "cells[0] == sum(cells[1:])");
  const field = formulaField({ placeholder: example });
  let number = 1;
  while (`formula_${number}` in rules) number += 1;
  const use = () => {
    if (!field.value.trim()) return update({ notice: { text: "“Formula” is missing.", tone: "wrong" } });
    const text = answers && sentenceOf(answers);
    const definition = { figure: sort === "words" ? "none" : sort, holds: field.value.trim(), text };
    explain(cluster, { type: "rule", rule: { name: `formula_${number}`, definition } });
  };
  return [
    html("label", { class: "wide" }, "Formula", field),
    html(
      "p",
      { class: "aside" },
      "Written as in Python. “cells” are a mark’s digits in order, “value” is its number, and “n” is the grid’s size.",
    ),
    actions(back, applyButton(use)),
  ];
}
