// The answers that a doubt can be given. "No" makes the correction if the doubt says which, and else leads to it.

import { select } from "./actions.js";
import { openCluster } from "./cluster-editor.js";
import { callDecoration, clustersOf } from "./clusters.js";
import { find } from "./dom.js";
import {
  dropDoubt,
  isOfEachCell,
  isSameDoubt,
  marksInDoubt,
  readingOf,
  recordedIn,
  settleDigits,
  sortsInDoubt,
} from "./doubts.js";
import { addMark, openEditor } from "./editor.js";
import { apply, edit, readAs, saveMark, switchAnswerLine, switchRule } from "./edits.js";
import { setEntry } from "./entries.js";
import { symbolAt, withSymbol } from "./geometry.js";
import { inReadingOrder, MARK_TYPES, SWITCHES } from "./mark-types.js";
import { draftOf, typeOf } from "./marks.js";
import {
  answerLineIn,
  dropRuleDoubt,
  idleShadingOf,
  kindsNamedIn,
  kindsOfferedIn,
  missesAnswerLine,
  sentenceOf,
  unknownMarkOf,
} from "./rule-doubts.js";
import { kindLabel, usesOf } from "./rules.js";
import { enqueue, state, update } from "./store.js";
import { shown, symbolsOf } from "./symbols.js";

/** @import {Cluster} from "./clusters.js" */
/** @import {Doubt} from "./doubts.js" */
/** @import {Draft, Mark} from "./marks.js" */
/** @import {Cell, Item, Puzzle, Review} from "./store.js" */
/** @typedef {[label: string, act: () => unknown]} Answer */

/** @type {Record<string, string | undefined>} The type of each mark between two cells, by a doubt's words for it. */
const EDGE_MARKS = {
  "a white dot": "white",
  "a black dot": "black",
  "a bar": "bar",
  "an X": "x",
  "a V": "v",
  "a > sign": "greater",
  "a < sign": "greater",
};

/** Makes a change only to the puzzle that its button was drawn for, so that a second tap does no harm.
 * @param {Review} review @param {(puzzle: Puzzle) => void} change */
const once = (review, change) => () =>
  enqueue(async (item) => {
    if (item.now.review !== review) return;
    await apply(item, change);
    state.draft = undefined;
  });

/** @param {Cluster} cluster @returns {Answer[]} */
export function clusterAnswers(cluster) {
  const review = /** @type {Review} */ (state.item?.now.review);
  const isOne = cluster.members.length === 1;
  return [
    [isOne ? "Give it a rule" : "Give them a rule", () => openCluster(cluster)],
    [
      isOne ? "Decoration" : "All decoration",
      once(review, (puzzle) => callDecoration(puzzle, review.grids[0], cluster)),
    ],
  ];
}

/** @param {Item} item @param {Doubt} doubt @returns {Answer[]} */
export function answersTo(item, doubt) {
  const review = /** @type {Review} */ (item.now.review);
  const { puzzle } = review.result;
  const drop = () => edit((puzzle) => dropRuleDoubt(puzzle, doubt));
  const unknown = unknownMarkOf(puzzle, doubt);
  if (unknown?.cells.length) {
    return [
      ["Give it a rule", () => openEditor(draftOf(unknown))],
      ["Remove it", drop],
    ];
  }
  if (unknown || sentenceOf(doubt)) {
    const [cluster] = clustersOf(review.result);
    return [
      ["Add its rule", () => (cluster ? openCluster(cluster, doubt) : addMark(puzzle, { answers: doubt }))],
      ["Nothing to add", drop],
    ];
  }
  if (doubt.code === "unknown_rule") return [["They pair up", () => switchRule({ type: "paired_regions" }, true)]];
  if (!recordedIn(puzzle).some((other) => other && isSameDoubt(other, doubt))) return [];
  const other = otherRules(item, doubt);
  if (doubt.code === "rule_would_fit") return [...(other ? [other] : []), ["No", drop]];
  const no = other ?? lineFix(puzzle, doubt) ?? digitFix(review, doubt) ?? markFix(review, doubt);
  // To a doubt that something is missing, "It's right" could mean either.
  const isOfGap = doubt.code === "missed_mark" || missesAnswerLine(doubt);
  const [yes, correct] = isOfGap ? ["Nothing is missing", "Add it"] : ["It’s right", "No, correct it"];
  return [[yes, drop], no ?? [correct, () => leadTo(review, doubt)]];
}

/** @param {Item} item @param {Doubt} doubt @returns {Answer | undefined} */
function otherRules({ now: { result }, page }, doubt) {
  const { applied, wanted } = kindsNamedIn(doubt);
  const instead = applied && wanted ? result.kinds.map((kind) => (kind === applied ? wanted : kind)) : undefined;
  const kinds = kindsOfferedIn(doubt) ?? instead;
  if (!kinds) return undefined;
  const titles = (/** @type {string[]} */ names) => names.map((name) => kindLabel(result.puzzle, name)).join(", ");
  if (doubt.code !== "rule_would_fit") return page && [`No, read as ${titles(kinds)}`, () => readAs(kinds.join())];
  const missing = kinds.filter((kind) => !result.kinds.includes(kind));
  const rule = SWITCHES.find(({ constraint }) => doubt.message.includes(`rule ${constraint.type},`));
  if (rule) return [`Add ${rule.label}`, () => switchRule(rule.constraint, true, doubt)];
  return page && [`Add ${titles(missing)}`, () => readAs(kinds.join())];
}

/** @param {Puzzle} puzzle @param {Doubt} doubt @returns {Answer | undefined} */
function lineFix({ answer_lines: lines = [] }, doubt) {
  const line = answerLineIn(doubt);
  if (!line || missesAnswerLine(doubt)) return undefined;
  return [lines.includes(line) ? "No, remove it" : "No, add it", () => switchAnswerLine(line, !lines.includes(line))];
}

/** @param {Review} review @param {Doubt} doubt @returns {Answer | undefined} */
function digitFix(review, doubt) {
  const { puzzle } = review.result;
  const { cells, code, given, alternatives } = doubt;
  /** @param {(cell: Cell) => string[]} symbolsFor What is printed in a cell, and what is written. */
  const put = (symbolsFor) =>
    once(review, (changed) => {
      for (const cell of cells) {
        const [printed, written] = symbolsFor(cell);
        changed.givens = withSymbol(changed.givens, cell, printed);
        setEntry(changed, cell, written);
      }
      settleDigits(changed, cells);
    });
  if (code === "unclear_entries" && cells.length) {
    return ["No, they are written in", put((cell) => [".", symbolAt(puzzle.givens, cell)])];
  }
  if (!given) return undefined;
  if (alternatives[0] === "empty") return ["No, it’s empty", put(() => [".", "."])];
  const [, byHand, symbol] = /^(a handwritten )?(.)$/.exec(alternatives[0] ?? "") ?? [];
  if (!symbolsOf(review).includes(symbol)) return undefined;
  const label = `No, it’s ${byHand ?? (readingOf(doubt)?.includes("handwritten") ? "a printed " : "")}`;
  return [label + shown(puzzle, symbol), put(() => (byHand ? [".", symbol] : [symbol, "."]))];
}

/** @param {Review} review @param {Doubt} doubt @returns {Answer | undefined} */
function markFix(review, doubt) {
  const { puzzle } = review.result;
  const marks = marksInDoubt(puzzle, review.grids[0], doubt);
  const [mark] = marks;
  const [other = ""] = doubt.alternatives;
  /** @param {Mark[]} originals @param {Draft} [draft] */
  const replace = (originals, draft) =>
    once(review, (changed) => {
      if (draft) saveMark(changed, review, originals[0], draft);
      else for (const original of originals.toReversed()) saveMark(changed, review, original);
      dropDoubt(changed, doubt);
    });
  if (doubt.code === "unclear_shading" && mark) return ["No, remove it", replace(marks)];
  if (marks.length > 1 || isOfEachCell(doubt)) return undefined;
  const isSmall = mark && (mark.cells.length === 1 || !["line", "cage", "shading"].includes(sortsInDoubt(doubt)[0]));
  const isWhole = isSmall && (!typeOf(mark).isOrdered || other === "no outside clue" || typeOf(mark).site === "pair");
  if (isWhole && ["no mark", "no outside clue", "not shaded"].includes(other)) return ["No, remove it", replace(marks)];
  const field = mark && typeOf(mark).fields?.find(({ name }) => ["label", "sum", "value", "digits"].includes(name));
  const [, text, aim] = /^([\d ]+|no sum|no label)(, pointing .*)?$/.exec(other) ?? [];
  if (field && text && aim === /, pointing .*/.exec(readingOf(doubt) ?? "")?.[0]) {
    const draft = draftOf(mark);
    draft.texts[field.name] = text.startsWith("no ") ? "" : text;
    return [text.startsWith("no ") ? `No, it has ${text}` : `No, it’s ${text}`, replace(marks, draft)];
  }
  const type = EDGE_MARKS[other];
  // In a puzzle that has no such mark, it may stand for any rule.
  if (!type || !usesOf(puzzle, MARK_TYPES[type].pool?.[0] ?? type).length) return undefined;
  const pair = doubt.cells.toSorted(inReadingOrder);
  const draft = { type, cells: other === "a < sign" ? pair.reverse() : pair, texts: {} };
  return [`No, it’s ${other}`, replace(marks, draft)];
}

/** Opens the place where a doubt can be put right. @param {Review} review @param {Doubt} doubt */
function leadTo({ result: { puzzle }, grids }, doubt) {
  const { cells, code, given } = doubt;
  const marks = isOfEachCell(doubt) ? [] : marksInDoubt(puzzle, grids[0], doubt);
  const shading = /** @type {Cluster["members"]} */ (code === "unclear_shading" ? idleShadingOf(puzzle) : []);
  const isOfPrint = code === "unclear_entries" || code === "missed_mark" || (cells.length > 0 && !answerLineIn(doubt));
  Object.assign(state, { tab: isOfPrint ? "Correct" : "Rules", draft: undefined });
  select(cells[0]);
  find("#board").focus();
  if (shading.length) openCluster({ members: shading, noun: "shading" });
  else if (code === "unclear_regions") openEditor({ type: "region_swap", cells: [], texts: {} });
  else if (marks.length === 1) openEditor(draftOf(marks[0]));
  else if (answerLineIn(doubt)) find("#answer-lines select").focus();
  else if (kindsNamedIn(doubt).wanted) addMark(puzzle);
  else if (!isOfPrint)
    update({ notice: { text: "Switch the rules here, or read the picture again as another kind." } });
  else if (!given && !isOfEachCell(doubt) && !marks.length && (doubt.alternatives[0].length > 1 || readingOf(doubt))) {
    addMark(puzzle, { cells: [...cells] }, sortsInDoubt(doubt));
  } else update({ notice: { text: "Compare with the picture: type what is printed, or add or change a mark." } });
}
