// Says how a puzzle came out, and lists what needs a look.

import { select } from "./actions.js";
import { answersTo, clusterAnswers } from "./answers.js";
import { cellsOfCluster, clustersOf, nameOfCluster } from "./clusters.js";
import { button, capitalised, counted, fill, find, html } from "./dom.js";
import { kindsOfferedIn } from "./rule-doubts.js";
import { kindLabel } from "./rules.js";
import { state } from "./store.js";

/** @import {Cell, Doubt, Item, Result} from "./store.js" */
/** @import {Answer} from "./answers.js" */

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
    advice: "Give the unknown marks a rule, or call them decoration.",
  },
  timeout: { label: "Out of time", tone: "doubt", advice: "A clue or rule may be missing." },
};

const MOST_LISTED = 4;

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
function findings(item) {
  const { result, notes } = item.now;
  const doubts = result.doubts.filter(({ code }) => code !== "unexplained_figure");
  return [
    notes?.isUncorrected &&
      finding("doubt", [], "This is another grid, so your corrections were not made again. Undo brings them back."),
    result.conflict_reason && finding("wrong", result.conflict ?? [], result.conflict_reason),
    ...clustersOf(result).map((cluster) => {
      const { members, doubt } = cluster;
      const text = members.length > 1 || !doubt ? `No known rule explains ${nameOfCluster(cluster)}` : doubt.message;
      return finding("doubt", cellsOfCluster(cluster), text, ...clusterAnswers(cluster));
    }),
    ...doubts.map((doubt) => finding("doubt", doubt.cells, wordsOf(result, doubt), ...answersTo(item, doubt))),
    ...result.corrections.map(({ cells, from, to }) =>
      finding("good", cells, `${cells.join(", ")} looked like ${from}, but solves as ${to}`),
    ),
  ];
}

/** A report leaves the place to its cells, and calls kinds by their names in files. @param {Result} result @param {Doubt} doubt */
function wordsOf({ puzzle }, doubt) {
  const { cells, message, alternatives } = doubt;
  const place = cells.length > 0 && !/\b[rc]\d/.test(message) ? `${listed(cells)}: ` : "";
  const others = kindsOfferedIn(doubt) ? [] : alternatives.filter((other) => !message.includes(other));
  const titled = message.replace(
    /(?<=^it solves as |the title names |under the rule )[\w-]+|^[\w-]+(?= was asked for)/g,
    (name) => kindLabel(puzzle, name),
  );
  return place + titled + (others.length ? ` (or ${others.join(", ")})` : "");
}

/** @param {Cell[]} cells */
const listed = (cells) =>
  cells.length > MOST_LISTED ? `${cells[0]} and ${cells.length - 1} other cells` : cells.join(", ");

/** @param {string} tone @param {Cell[]} cells @param {string} text @param {Answer[]} answers */
function finding(tone, cells, text, ...answers) {
  const show = () => {
    state.tab = cells.length ? "Correct" : "Rules";
    // Each press goes on to the finding's next cell.
    select(cells[(cells.indexOf(state.selected ?? "") + 1) % cells.length]);
    find("#board").focus();
  };
  const buttons = answers.map(([label, act]) => button(label, act, { class: "quiet" }));
  return html(
    "li",
    { "data-tone": tone },
    button(/^[rc]\d/.test(text) ? text : capitalised(text), show),
    buttons.length > 0 && html("div", { class: "answers", role: "group", "aria-label": text }, ...buttons),
  );
}
