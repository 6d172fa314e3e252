// The digits that the player writes. They cannot change the solution, so they are judged here, without the back end.

import { versionOf } from "./edits.js";
import { cellsOf, symbolAt, withSymbol } from "./geometry.js";
import { advance } from "./store.js";

/** @import {Cell, Item, Puzzle, Review, Version} from "./store.js" */

/** These lack what only the back end can say of the entries: the link, and the rules that they break.
 * @type {WeakSet<Review>} */
const partialReviews = new WeakSet();

/** @param {Puzzle} puzzle */
const entriesOf = (puzzle) => puzzle.entries ?? puzzle.givens.map((line) => line.replace(/[^#]/g, "."));

/** The cells without a printed digit. @param {Puzzle} puzzle */
export const freeCells = (puzzle) => cellsOf(puzzle).filter((cell) => symbolAt(puzzle.givens, cell) === ".");

/** @param {Puzzle} puzzle */
export const emptyCells = (puzzle) => freeCells(puzzle).filter((cell) => symbolAt(puzzle.entries, cell) === ".");

/** Whether a cell's entry came from a hint, or was revealed. @param {Version} version @param {Cell} cell */
export const isHinted = ({ result, notes }, cell) => notes?.hinted?.[cell] === symbolAt(result.puzzle.entries, cell);

/** Sets a cell's entry, which answers any question about it. @param {Puzzle} puzzle @param {Cell} cell @param {string} symbol */
export function setEntry(puzzle, cell, symbol) {
  if (symbol !== symbolAt(puzzle.entries, cell)) puzzle.entries = withSymbol(entriesOf(puzzle), cell, symbol);
  if (Array.isArray(puzzle.source?.questions))
    puzzle.source.questions = puzzle.source.questions.filter((question) => question.cell !== cell);
}

/**
 * Writes in a cell, as one step of undo. A given that may be false takes no entry, so its hint is only noted.
 * @param {Item} item @param {Cell} cell @param {string} symbol "." to clear it. @param {{isHint?: boolean}} [options]
 */
export function write(item, cell, symbol, { isHint = false } = {}) {
  const { result: old, review: oldReview, notes } = item.now;
  const puzzle = structuredClone(old.puzzle);
  if (symbolAt(puzzle.givens, cell) === ".") setEntry(puzzle, cell, symbol);
  if (!isHint && JSON.stringify(puzzle) === JSON.stringify(old.puzzle)) return;

  const hinted = { ...notes?.hinted, [cell]: symbol };
  if (!isHint) delete hinted[cell];
  const result = { ...old, puzzle, ...judged(puzzle, old, cell) };
  const json = `${JSON.stringify(puzzle, null, 2)}\n`;
  const review = oldReview && { ...oldReview, result, json, sudokupad: { link: "", notes: [] } };
  if (review) partialReviews.add(review);
  advance(item, { ...item.now, result, review, notes: { ...notes, hinted } });
  item.showsMistakes = false;
}

/** What a report says of the entries, once one cell has changed.
 * @param {Puzzle} puzzle @param {Version["result"]} old @param {Cell} changed */
function judged(puzzle, { solution, questions: oldQuestions = [] }, changed) {
  const questions = oldQuestions.filter(({ cell }) => cell !== changed);
  if (!solution) return { questions };
  const wrong = freeCells(puzzle).filter((cell) => symbolAt(puzzle.entries, cell) !== symbolAt(solution, cell));
  const isSure = (/** @type {Cell} */ cell) =>
    symbolAt(puzzle.entries, cell) !== "." && questions.every((question) => question.cell !== cell);
  return { questions, mistakes: wrong.filter(isSure), broken_rules: [], finished: !wrong.length };
}

/** @param {Version} version */
export const isReviewed = ({ review }) => Boolean(review && !partialReviews.has(review));

/** Asks the back end for whatever a version's review lacks. @param {Version} version */
export async function completeReview(version) {
  if (!isReviewed(version)) Object.assign(version, await versionOf(version.result.puzzle, version.outline));
}
