// Changes to a puzzle. Each is solved anew, and can be undone.

import * as api from "./api.js";
import { cellsTouching, replaceMark } from "./marks.js";
import { setExhaustive, usesOf } from "./rules.js";
import { advance, enqueue, state } from "./store.js";

/** @import {Cell, Constraint, Doubt, Grid, Item, Outline, Page, Puzzle, Upload, Version} from "./store.js" */

/** @param {Puzzle} puzzle @param {Outline} [outline] @returns {Promise<Version>} */
export async function versionOf(puzzle, outline) {
  const review = await api.review(puzzle);
  const { source } = review.result.puzzle;
  // A saved puzzle must not still say how its first reading came out.
  if (source?.status && source.status !== review.result.status) {
    return versionOf({ ...puzzle, source: { ...source, status: review.result.status } }, outline);
  }
  return { result: review.result, review, outline };
}

/** @param {Item} item @param {(puzzle: Puzzle, grids: Grid[]) => void} change */
export async function apply(item, change) {
  const puzzle = structuredClone(item.now.result.puzzle);
  change(puzzle, item.now.review?.grids ?? []);
  if (JSON.stringify(puzzle) === JSON.stringify(item.now.result.puzzle)) return;
  advance(item, { ...item.now, ...(await versionOf(puzzle, item.now.outline)) });
  state.notice = undefined;
}

/** @param {(puzzle: Puzzle) => void} change */
const edit = (change) => enqueue((item) => apply(item, change));

/** Drops the doubts and corrections that an edit of these cells settles. @param {Puzzle} puzzle @param {Cell[]} cells */
export function settle({ source }, cells) {
  const isOpen = (/** @type {{cells?: Cell[]}} */ note) =>
    !note.cells?.length || note.cells.some((cell) => !cells.includes(cell));
  if (Array.isArray(source?.doubts)) source.doubts = source.doubts.filter(isOpen);
  if (Array.isArray(source?.corrections)) source.corrections = source.corrections.filter(isOpen);
}

/** Closes the editor once its mark is accepted. @param {"save" | "remove"} outcome */
export function finishDraft(outcome) {
  const { draft } = state;
  enqueue(async (item) => {
    if (!draft || draft !== state.draft) return;
    await apply(item, (puzzle, grids) => {
      replaceMark(puzzle, grids, draft.original, outcome === "save" ? draft : undefined);
      settle(puzzle, [...draft.cells, ...(draft.original ? cellsTouching(grids[0], draft.original) : [])]);
    });
    state.draft = undefined;
  });
}

/** @param {Doubt} doubt */
export const dismiss = (doubt) =>
  edit(({ source }) => {
    if (source) source.doubts = [source.doubts ?? []].flat().filter((other) => !isSameDoubt(other, doubt));
  });

/** @param {Doubt} a @param {Doubt} b */
export const isSameDoubt = (a, b) => a.message === b.message && String(a.cells ?? []) === String(b.cells ?? []);

/** @param {Constraint} a @param {Constraint} b */
export const isSameRule = (a, b) => a.type === b.type && a.direction === b.direction;

/** @param {Constraint} rule @param {boolean} isOn */
export const switchRule = (rule, isOn) =>
  edit((puzzle) => {
    puzzle.constraints = [...puzzle.constraints.filter((other) => !isSameRule(other, rule)), ...(isOn ? [rule] : [])];
  });

/** @param {string} type @param {boolean} exhaustive */
export const switchExhaustive = (type, exhaustive) =>
  edit(({ constraints }) => {
    for (const constraint of constraints) if (constraint.type === type) constraint.exhaustive = exhaustive;
  });

/** Of a rule that a formula defines. @param {string} name @param {boolean} isOn */
export const switchAllGiven = (name, isOn) => edit((puzzle) => setExhaustive(puzzle, name, isOn));

/** Changes one number for all the marks of a rule that have these parameters.
 * @param {string} name @param {Record<string, number>} parameters @param {string} key @param {string} text */
export const setParameter = (name, parameters, key, text) =>
  edit((puzzle) => {
    if (!/^-?\d+$/.test(text.trim())) throw new Error(`“${key}” must be a whole number.`);
    const alike = usesOf(puzzle, name).filter((use) => JSON.stringify(use.parameters) === JSON.stringify(parameters));
    for (const use of alike) use.parameters[key] = Number(text);
  });

/** Reads the grid within an outline.
 * @param {Upload} upload @param {Page} page @param {Outline} outline @param {Item} [item] The one that it replaces. */
export async function readOutline(upload, page, outline, item) {
  const { puzzles, warnings } = await api.read(upload, { pages: page.number, outline });
  if (!puzzles.length) throw new Error(warnings[0]?.message ?? "no sudoku of this size lies within these corners");
  return { notes: item?.now.notes, ...(await versionOf(puzzles[0].puzzle, outline)) };
}

/** Reads the open puzzle from its picture again, under these kinds. @param {string} rules */
export const readAs = (rules) =>
  enqueue(async (item) => {
    const { outline, result } = item.now;
    const [x, y] = result.puzzle.source?.corners?.[0] ?? [0, 0];
    const distance = (/** @type {Puzzle} */ { source }) => {
      const [otherX, otherY] = source?.corners?.[0] ?? [0, 0];
      return Math.hypot(otherX - x, otherY - y);
    };
    const { puzzles } = await api.read(item.upload, { pages: item.page?.number, outline, rules });
    const [same] = puzzles.map(({ puzzle }) => puzzle).sort((a, b) => distance(a) - distance(b));
    if (!same) throw new Error("The picture shows no puzzle of that kind.");
    advance(item, await versionOf(same, outline));
    state.notice = undefined;
  });

/** @param {"past" | "future"} from @param {"past" | "future"} to */
const travel = (from, to) => () =>
  enqueue((item) => {
    const version = item[from].pop();
    if (!version) return;
    item[to].push(item.now);
    item.now = version;
    Object.assign(state, { draft: undefined, notice: undefined });
  });

export const undo = travel("past", "future");
export const redo = travel("future", "past");
