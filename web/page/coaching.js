// Help for the player: checks, hints and the solution.

import * as api from "./api.js";
import { counted } from "./dom.js";
import { completeReview, emptyCells, freeCells, isHinted, write } from "./entries.js";
import { symbolAt } from "./geometry.js";
import { enqueue, state } from "./store.js";
import { spoken } from "./symbols.js";

/** @import {Item, Result, Version} from "./store.js" */
/** @typedef {NonNullable<Result["hint"]> & {version: Version, isTold: boolean}} Hint It is told once its digit shows. */

/** @type {Hint | undefined} */
let lastHint;

/** A hint lasts until the puzzle changes, so that its cells can be visited while it is read. @param {Item} item */
export function hintOn(item) {
  return state.tab === "Solve" && lastHint?.version === item.now ? lastHint : undefined;
}

export function dropHint() {
  lastHint = undefined;
}

/** Shows where the next digit can be found, and the digit itself when asked again. */
export const hint = () =>
  enqueue(async (item) => {
    const shown = hintOn(item);
    if (shown && !shown.isTold) {
      write(item, shown.cell, shown.digit, { isHint: true });
      lastHint = { ...shown, version: item.now, isTold: true };
    } else {
      const version = item.now;
      const next = await api.hint(version.result.puzzle);
      if (item !== state.item) return;
      lastHint = next && { ...next, version, isTold: false };
      if (!next) state.notice = { text: "No cell is left." };
    }
    state.selected = lastHint?.cell;
  });

/** The steps' own texts name digits, so at first only their techniques are given. @param {Hint} hint */
export function hintWords({ cell, digit, steps, isTold, version }) {
  // A step may refer to an earlier one by its number.
  const reasons = steps.map(({ text }, index) => (steps.length > 1 ? `\nStep ${index + 1}: ${text}` : ` ${text}`));
  if (isTold) return `${cell} is ${spoken(version.result.puzzle, digit)}.${reasons.join("")}`;
  const techniques = [...new Set(steps.map(({ technique }) => technique))].join(", then ");
  return `You can work out ${cell} from the yellow cells. Technique: ${techniques}.`;
}

export const toggleSolution = () =>
  enqueue((item) => {
    item.showsSolution = !item.showsSolution;
    dropHint();
  });

export function revealCell() {
  const { selected: cell } = state;
  enqueue((item) => {
    const { solution } = item.now.result;
    if (cell && solution) write(item, cell, symbolAt(solution, cell), { isHint: true });
  });
}

export const check = () =>
  enqueue(async (item) => {
    if (item.now.result.mistakes?.length) await completeReview(item.now);
    item.showsMistakes = true;
    if (item === state.item) state.notice = verdictOn(item.now.result, " ", ": type it in.") ?? completion(item.now);
  });

/**
 * The answer to Check, unless the grid is full and shows no fault.
 * @param {Result} result @param {string} separator Stands between sentences.
 * @param {string} ending Ends the sentence about unclear writing.
 */
export function verdictOn({ puzzle, mistakes = [], broken_rules: broken = [], questions = [] }, separator, ending) {
  const unsure = questions.map(({ cell }) => cell).join(", ");
  const asking = unsure && `The writing in ${unsure} could not be read surely${ending}`;
  if (mistakes.length) {
    const reasons = broken.map(({ cell, message }) => `${cell}: ${message}`);
    const sentences = [`${counted(mistakes.length, "mistake")}: ${mistakes.join(", ")}.`, ...reasons, asking];
    return { text: sentences.join(separator).trim(), tone: "wrong" };
  }
  if (asking) return { text: asking, tone: "doubt" };
  const empty = emptyCells(puzzle).length;
  if (empty === freeCells(puzzle).length) return { text: "Nothing is written in yet." };
  return empty ? { text: `Right so far, with ${counted(empty, "cell")} to go.`, tone: "good" } : undefined;
}

/** What to say of a grid that the player has filled. @param {Version} version */
export function completion(version) {
  const { puzzle, status, solution, finished, mistakes = [] } = version.result;
  const free = freeCells(puzzle);
  if (!free.length || emptyCells(puzzle).length) return undefined;
  if (!solution) return { text: "The grid is full, but cannot be checked until it has one solution.", tone: "doubt" };
  if (mistakes.length)
    return {
      text: `The grid is full, but has ${counted(mistakes.length, "mistake")}. Check shows where.`,
      tone: "wrong",
    };
  if (!finished) return { text: "The grid is full, but some writing is unclear. Check shows where.", tone: "doubt" };
  if (status !== "solved")
    return { text: "The grid is complete and fits the puzzle as read, but the reading is not sure.", tone: "doubt" };
  const hints = free.filter((cell) => isHinted(version, cell)).length;
  return {
    text: `The grid is complete and right${hints ? `, with ${counted(hints, "hint")}` : ""}. Well done!`,
    tone: "good",
  };
}
