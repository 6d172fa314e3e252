// Makes the user's corrections again on a new reading of the same picture.

import { isAbout, isSameDoubt, recordedIn, settleDigits, settleDoubts } from "./doubts.js";
import { setEntry } from "./entries.js";
import { cellsOf, distance, symbolAt, withSymbol } from "./geometry.js";
import { isSamePlace, marksOnlyIn, nameOf, writingOn } from "./mark-places.js";
import { EXHAUSTIVE, isSameRule, SWITCHES, UNEXPLAINED } from "./mark-types.js";
import { draftOf, marksOf, replaceMark } from "./marks.js";
import { setAnswerLine } from "./rule-doubts.js";
import { isExhaustive, ruleOf, setExhaustive, usesOf } from "./rules.js";
import { retyped } from "./type-chooser.js";

/** @import {Cell, Grid, Item, Puzzle} from "./store.js" */
/** @import {Mark} from "./marks.js" */
/** @typedef {{reading: Puzzle, corrected: Puzzle}} Round A puzzle as a reading left it, and as the user then did. */

/** The puzzle as it stood before the user changed it. @param {Item} item @returns {Puzzle} */
export function lastReadingOf({ now, past }) {
  const [{ result, notes } = now] = past;
  // A first step that has notes is no reading: the steps before it, which only wrote entries, were not stored.
  return now.notes?.reading ?? (notes ? { ...result.puzzle, entries: undefined } : result.puzzle);
}

/** Whether the cells of one are those of the other. @param {Puzzle} a @param {Puzzle} b */
export function isSameBoard(a, b) {
  const [own, other] = [a, b].map(({ source }) => source?.corners ?? []);
  // Corners that have all moved this far are those of another grid, or turn this one round.
  const isElsewhere =
    own.length > 2 &&
    own.every((corner, at) => at in other && distance(corner, other[at]) > distance(own[0], own[2]) / 3);
  return !isElsewhere && String([cellsOf(a), a.symbols]) === String([cellsOf(b), b.symbols]);
}

/** @param {Puzzle} puzzle The new reading, which is changed. @param {Grid} grid @param {Round} round
 * @param {boolean} hasNewRules Whether the user has just chosen its kinds. */
export function carryOver(puzzle, grid, round, hasNewRules) {
  const { reading, corrected } = round;
  carryDigits(puzzle, round);
  carryMarks(puzzle, grid, round, hasNewRules);
  carrySwitches(puzzle, round);
  carryAnswers(puzzle, round);
  if (JSON.stringify(reading.grids) !== JSON.stringify(corrected.grids)) puzzle.grids = corrected.grids;
  const [read = [], kept = []] = [reading.answer_lines, corrected.answer_lines];
  for (const line of [...read, ...kept]) {
    if (read.includes(line) !== kept.includes(line)) setAnswerLine(puzzle, line, kept.includes(line));
  }
}

/** @param {Puzzle} puzzle @param {Round} round */
function carryDigits(puzzle, { reading, corrected }) {
  const typedIn = (/** @type {"givens" | "entries"} */ rows) =>
    cellsOf(puzzle).filter((cell) => symbolAt(reading[rows], cell) !== symbolAt(corrected[rows], cell));
  const doubted = (/** @type {Puzzle} */ own) => recordedIn(own).flatMap(({ given, cells }) => (given ? cells : []));
  const confirmed = doubted(reading).filter((cell) => !doubted(corrected).includes(cell));
  const [printed, written] = [[...typedIn("givens"), ...confirmed], typedIn("entries")];
  for (const cell of printed) puzzle.givens = withSymbol(puzzle.givens, cell, symbolAt(corrected.givens, cell));
  for (const cell of [...written, ...printed]) {
    setEntry(puzzle, cell, symbolAt(puzzle.givens, cell) === "." ? symbolAt(corrected.entries, cell) : ".");
  }
  settleDigits(puzzle, printed);
}

/** Wherever the user has changed a mark, their marks take the place of those that are read.
 * @param {Puzzle} puzzle @param {Grid} grid @param {Round} round @param {boolean} hasNewRules */
function carryMarks(puzzle, grid, round, hasNewRules) {
  const { reading, corrected } = round;
  const changed = [...marksOnlyIn(reading, corrected), ...marksOnlyIn(corrected, reading)];
  const isChanged = (/** @type {Mark} */ mark) => changed.some((other) => isSamePlace(grid, other, mark));
  const fresh = marksOf(puzzle);
  const [replaced, own] = [fresh, marksOf(corrected)].map((marks) => marks.filter(isChanged));
  /** @param {Mark[]} marks @returns {(doubt: import("./store.js").Doubt) => boolean} */
  const isOfOne = (marks) => (doubt) => marks.some((mark) => isAbout(puzzle, grid, doubt, mark));
  settleDoubts(puzzle, (doubt) => doubt.alternatives?.length > 0 && isOfOne(replaced)(doubt));
  puzzle.source?.doubts?.push(...recordedIn(corrected).filter(isOfOne(own)));
  // From the last, so that the others keep their places in the lists.
  for (const mark of replaced.toReversed()) replaceMark(puzzle, [], mark);
  for (const mark of own) {
    const heir = heirOf(mark, grid, fresh, round, hasNewRules);
    try {
      if (heir?.type === "figure") copyMark(puzzle, corrected, relabelled(heir, mark));
      else if (heir) replaceMark(puzzle, [], undefined, retyped(puzzle, draftOf(mark), heir));
      else copyMark(puzzle, corrected, mark);
    } catch {
      // It lacks what the new type needs, such as a number.
      copyMark(puzzle, corrected, mark);
    }
  }
}

/** @param {Mark} figure @param {Mark} mark Whose number it takes. @returns {Mark} */
const relabelled = (figure, mark) => ({
  ...figure,
  printed: figure.printed && { ...figure.printed, label: writingOn(mark) },
});

/** @param {Puzzle} puzzle Is changed. @param {Puzzle} from @param {Mark} mark */
function copyMark(puzzle, from, mark) {
  if (mark.type === "figure" && mark.printed) (puzzle.figures ??= []).push(mark.printed);
  else if (mark.type === "unknown") puzzle.constraints.push(from.constraints[mark.index]);
  else replaceMark(puzzle, [], undefined, draftOf(mark));
}

/** A mark of the type that the new reading has for the marks like this one, if that is another.
 * @param {Mark} mark @param {Grid} grid @param {Mark[]} fresh @param {Round} round @param {boolean} hasNewRules */
function heirOf(mark, grid, fresh, { reading, corrected }, hasNewRules) {
  const isAlike = (/** @type {Mark} */ other) => nameOf(other) === nameOf(mark);
  const isUsersChoice = !hasNewRules && !marksOf(reading).some(isAlike);
  if (isUsersChoice || mark.values.meaning === "decoration") return undefined;
  const peers = mark.type === "figure" ? [mark] : marksOf(corrected).filter(isAlike);
  const heirs = fresh.filter((other) => peers.some((peer) => isSamePlace(grid, peer, other)));
  // One mark that the user has given another type must not take back the type that is read.
  const isNew = (/** @type {Mark} */ heir) => !marksOf(reading).some((read) => nameOf(read) === nameOf(heir));
  const typed = heirs.find((heir) => !UNEXPLAINED.includes(heir.type) && isNew(heir));
  // Where no rule explains its peers any longer, a mark whose number was mended is a figure like them.
  const isRenumbered =
    writingOn(mark) && marksOf(reading).some((read) => isAlike(read) && String(read.cells) === String(mark.cells));
  const figure = isRenumbered
    ? heirs.find((heir) => heir.type === "figure" && isSamePlace(grid, mark, heir))
    : undefined;
  return heirs.some(isAlike) ? undefined : (typed ?? figure);
}

/** @param {Puzzle} puzzle @param {Round} round */
function carrySwitches(puzzle, { reading, corrected }) {
  for (const { constraint } of SWITCHES) {
    const [was, is] = [reading, corrected].map((own) => own.constraints.some((rule) => isSameRule(rule, constraint)));
    if (was === is) continue;
    puzzle.constraints = puzzle.constraints.filter((rule) => !isSameRule(rule, constraint));
    if (is) puzzle.constraints.push(constraint);
  }
  for (const name of new Set([...Object.keys(EXHAUSTIVE), ...Object.keys(puzzle.rules ?? {})])) {
    const isOn = isExhaustive(corrected, name);
    if (isOn === isExhaustive(reading, name)) continue;
    if (ruleOf(puzzle, name)) setExhaustive(puzzle, name, isOn);
    else for (const use of usesOf(puzzle, name)) use.exhaustive = isOn;
  }
}

/** A doubt that the user has settled does not come back in the same words, at the same cells.
 * One without cells is about its whole reading, and so is asked again, unless it quotes the page.
 * @param {Puzzle} puzzle @param {Round} round */
function carryAnswers(puzzle, { reading, corrected }) {
  settleDoubts(puzzle, (doubt) => {
    const [asked, open] = [reading, corrected].map((own) =>
      recordedIn(own).filter((other) => other.message === doubt.message),
    );
    if (doubt.alternatives?.length || !doubt.cells.length) {
      const [wasAsked, isOpen] = [asked, open].map((all) => all.some((other) => isSameDoubt(other, doubt)));
      return wasAsked && !isOpen && (doubt.cells.length > 0 || doubt.message.includes('"'));
    }
    const isOpen = (/** @type {Cell} */ cell) => open.some(({ cells }) => cells.includes(cell));
    return asked.flatMap(({ cells }) => cells).filter((cell) => !isOpen(cell));
  });
}
