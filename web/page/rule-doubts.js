// Doubts about a puzzle's rules, and the printed sentences that it has no rule for. A change of rules may settle them.

import { dropDoubt, settleDoubts } from "./doubts.js";
import { marksOf, replaceMark } from "./marks.js";
import { kindLabel, ruleOf } from "./rules.js";
import { state } from "./store.js";

/** @import {Doubt, Puzzle, Result} from "./store.js" */

/** Words that do not tell one rule from another. */
const PLAIN_WORDS = new Set(
  `a an the of in on to by and or that which its it their each every all any no not never cannot can may must is are be
  s t digit number cell sudoku rule normal apply contain hold have same equal identical different differ repeat appear
  separated apart away move chess single from given indicated shown`.split(/\s+/),
);

/** The printed words that it says may state a rule. @param {Doubt} doubt */
export function sentenceOf({ code = "", message }) {
  if (code === "rule_left_out") return message.replace("no figure stands for ", "");
  return ["rules_differ", "unknown_rule"].includes(code) ? /(?:text|title|rule) "(.*)"/s.exec(message)?.[1] : undefined;
}

/** The kind that it says was applied, and the one that it says was wanted. @param {Doubt} doubt */
export const kindsNamedIn = ({ message }) => ({
  applied: /^it solves as ([\w-]+),/.exec(message)?.[1],
  wanted: /the title names ([\w-]+)$|^([\w-]+) was asked for/.exec(message)?.slice(1).find(Boolean),
});

/** The kinds that it offers instead. @param {Doubt} doubt */
export const kindsOfferedIn = ({ code = "", alternatives }) =>
  ["rule_would_fit", "other_rules_fit", "search_cut_short"].includes(code) ? alternatives?.[0]?.split(",") : undefined;

/** The mark that a doubt of an unknown rule stands for. @param {Puzzle} puzzle @param {Doubt} doubt */
export function unknownMarkOf(puzzle, { code, message, cells }) {
  const named = marksOf(puzzle).filter(
    ({ type, values: { note } }) =>
      type === "unknown" &&
      (message.endsWith(` explains ${note || "this mark"}`) || message.includes(`type "${note}"`)),
  );
  return code === "unknown_rule" ? (named.find((mark) => String(mark.cells) === String(cells)) ?? named[0]) : undefined;
}

/** @param {Puzzle} puzzle Is changed. @param {Doubt} doubt */
export function dropRuleDoubt(puzzle, doubt) {
  const mark = unknownMarkOf(puzzle, doubt);
  if (mark) replaceMark(puzzle, [], mark);
  dropDoubt(puzzle, doubt);
}

/** @param {string} text */
export const tellingWords = (text) =>
  (
    text
      .toLowerCase()
      .replace(/\b(may|can) repeat/g, "repeatable")
      .match(/\p{L}+|\d+/gu) ?? []
  )
    .map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""))
    .filter((word) => !PLAIN_WORDS.has(word));

/** A rule and its opposite have the same telling words. @param {string} sentence */
const forbids = (sentence) =>
  /\b(no|not|never|cannot)\b|n['’]t\b/i.test(sentence) !== /\b(differ|different|distinct)\b/i.test(sentence);

/** Whether a sentence says nothing that a kind's titles and rule do not. @param {Puzzle} puzzle @param {string} name @param {string} sentence */
function isStatedBy(puzzle, name, sentence) {
  const [own, kind] = [ruleOf(puzzle, name)?.definition, state.kinds.find((kind) => kind.name === name)];
  const rule = (own ? own.text : kind?.rule) ?? "";
  const known = tellingWords([kindLabel(puzzle, name), (own ?? kind)?.titles, rule].join(" "));
  const said = tellingWords(sentence);
  const isTitle = !/\b(must|may|can|cannot|is|are|have|has|contains?|holds?)\b/i.test(sentence) && !forbids(sentence);
  const agrees = isTitle || rule.split(". ").some((part) => forbids(part) === forbids(sentence));
  return agrees && said.length > 0 && said.every((word) => known.includes(word));
}

/** @param {Puzzle} puzzle */
export const idleShadingOf = (puzzle) =>
  marksOf(puzzle).filter(({ printed, values }) => printed?.figure === "shading" && values.meaning === "decoration");

/** @param {Doubt} doubt @param {Result} before @param {Result} after */
function isSettled(doubt, before, after) {
  const added = after.kinds.filter((kind) => !before.kinds.includes(kind));
  const dropped = before.kinds.filter((kind) => !after.kinds.includes(kind));
  const [sentence, offered, { applied, wanted }] = [sentenceOf(doubt), kindsOfferedIn(doubt), kindsNamedIn(doubt)];
  if (sentence) return added.some((kind) => isStatedBy(after.puzzle, kind, sentence));
  if (offered) return added.length + dropped.length > 0 && String(offered.sort()) === String(after.kinds.toSorted());
  if (wanted) return added.includes(wanted);
  if (applied) return dropped.includes(applied);
  /** By how many the change has raised a count. */
  const gain = (/** @type {(puzzle: Puzzle) => unknown[]} */ all) =>
    all(after.puzzle).length - all(before.puzzle).length;
  const said = /say that (not )?all marks are given/.exec(doubt.message);
  if (said) return gain(({ constraints }) => constraints.filter((own) => own.exhaustive)) === (said[1] ? -1 : 1);
  const isOfDecoration = doubt.code === "unclear_shading" && !doubt.cells.length;
  return isOfDecoration && gain(idleShadingOf) < 0 && !idleShadingOf(after.puzzle).length;
}

/** The changed puzzle without the doubts that its new rules settle, if they settle any.
 * @param {Result} before @param {Result} after */
export function withRulesSettled(before, after) {
  const settled = after.doubts.filter((doubt) => !doubt.cells.length && isSettled(doubt, before, after));
  if (!settled.length) return undefined;
  const puzzle = structuredClone(after.puzzle);
  for (const doubt of settled) dropRuleDoubt(puzzle, doubt);
  return puzzle;
}

/** The answer line that it is about, such as "r3". @param {Doubt} doubt */
export const answerLineIn = ({ code, message }) => (code === "unclear_answer_line" ? message.split(" ")[0] : undefined);

/** Whether it says that a second answer line may have been missed. @param {Doubt} doubt */
export const missesAnswerLine = ({ message }) => message.includes("only answer line");

/** @param {Puzzle} puzzle Is changed. @param {string} line @param {boolean} isOn */
export function setAnswerLine(puzzle, line, isOn) {
  puzzle.answer_lines = [...(puzzle.answer_lines ?? []).filter((other) => other !== line), ...(isOn ? [line] : [])];
  settleDoubts(puzzle, (doubt) => answerLineIn(doubt) === line || (isOn && missesAnswerLine(doubt)));
}
