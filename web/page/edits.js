// Changes to a puzzle. Each is solved anew, and can be undone.

import * as api from "./api.js";
import { carryOver, isSameBoard, lastReadingOf } from "./carry-over.js";
import { keepOpen, settleMarks, settleRegions } from "./doubts.js";
import { distance } from "./geometry.js";
import { checkMark, checkRoom, plainly } from "./mark-checks.js";
import { marksOnlyIn } from "./mark-places.js";
import { isSameRule } from "./mark-types.js";
import { replaceMark } from "./marks.js";
import { dropRuleDoubt, setAnswerLine, withRulesSettled } from "./rule-doubts.js";
import { setExhaustive, usesOf } from "./rules.js";
import { advance, enqueue, state } from "./store.js";

/** @import {Constraint, Doubt, Grid, Item, Outline, Page, Point, Puzzle, Review, Upload, Version} from "./store.js" */
/** @import {Draft, Mark} from "./marks.js" */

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

/** @param {Version} before @param {Puzzle} puzzle As the user has changed it. */
async function changedVersionOf({ result, outline }, puzzle) {
  const changed = await versionOf(puzzle, outline).catch((error) => {
    throw plainly(error);
  });
  const settled = withRulesSettled(result, changed.result);
  return settled ? versionOf(settled, outline) : changed;
}

/** @param {Item} item @param {(puzzle: Puzzle, grids: Grid[]) => void} change */
export async function apply(item, change) {
  const { result, review, notes } = item.now;
  const puzzle = structuredClone(result.puzzle);
  change(puzzle, review?.grids ?? []);
  if (JSON.stringify(puzzle) === JSON.stringify(result.puzzle)) return;
  const reading = item.page && lastReadingOf(item);
  const changed = await changedVersionOf(item.now, puzzle);
  advance(item, { ...item.now, ...changed, notes: { ...notes, reading, isUncorrected: undefined } });
  state.notice = undefined;
}

/** Closes the editor too, since its mark may have moved or gone. @param {(puzzle: Puzzle, grids: Grid[]) => void} change */
export const edit = (change) =>
  enqueue(async (item) => {
    await apply(item, change);
    state.draft = undefined;
  });

/** Puts a draft in the place of a mark, and settles the doubts that this answers. Either may be absent.
 * @param {Puzzle} puzzle Is changed. @param {Review} review @param {Mark | undefined} original @param {Draft} [draft] */
export function saveMark(puzzle, { grids, result }, original, draft) {
  const before = structuredClone(puzzle);
  if (draft) checkMark(puzzle, grids, draft);
  replaceMark(puzzle, grids, original, draft);
  checkRoom(puzzle, grids[0], marksOnlyIn(puzzle, before), original);
  settleMarks(puzzle, before, grids[0]);
  keepOpen(puzzle, grids[0], result.doubts, marksOnlyIn(before, puzzle));
  if (draft?.type === "region_swap") settleRegions(puzzle, draft.cells);
}

/** Closes the editor once the change is accepted.
 * @param {(puzzle: Puzzle, review: Review, draft: Draft) => typeof state.notice | void} change It may give a notice. */
export function finishWith(change) {
  const { draft } = state;
  enqueue(async (item) => {
    const { review } = item.now;
    if (!draft || draft !== state.draft || !review) return;
    let notice;
    await apply(item, (puzzle) => (notice = change(puzzle, review, draft)));
    Object.assign(state, { draft: undefined, notice });
  });
}

/** @param {"save" | "remove"} outcome */
export const finishDraft = (outcome) =>
  finishWith((puzzle, review, draft) => {
    saveMark(puzzle, review, draft.original, outcome === "save" ? draft : undefined);
    if (draft.answers) dropRuleDoubt(puzzle, draft.answers);
  });

/** @param {Constraint} rule @param {boolean} isOn @param {Doubt} [answers] The doubt that this settles. */
export const switchRule = (rule, isOn, answers) =>
  edit((puzzle) => {
    puzzle.constraints = [...puzzle.constraints.filter((other) => !isSameRule(other, rule)), ...(isOn ? [rule] : [])];
    if (answers) dropRuleDoubt(puzzle, answers);
  });

/** @param {string} line Such as "r3". @param {boolean} isOn */
export const switchAnswerLine = (line, isOn) => edit((puzzle) => setAnswerLine(puzzle, line, isOn));

/** @param {string} name Of one of the puzzle's own rules. @param {string} holds */
export const setFormula = (name, holds) =>
  edit(({ rules }) => {
    if (!holds.trim()) throw new Error("“Formula” is missing.");
    if (rules) rules[name].holds = holds;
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
    if (/\d{10}/.test(text)) throw new Error(`“${key}” is too large.`);
    const alike = usesOf(puzzle, name).filter((use) => JSON.stringify(use.parameters) === JSON.stringify(parameters));
    for (const use of alike) use.parameters[key] = Number(text);
  });

/**
 * A new reading with the corrections that were made to the earlier ones. Each round of them is kept,
 * since a reading that happens to agree with a correction must not make the next one forget it.
 * @param {Item} item @param {Puzzle} read @param {Outline} [outline] @param {string} [rules] The kinds chosen.
 * @returns {Promise<Version>}
 */
async function withCorrections(item, read, outline, rules) {
  const { result, notes = {} } = item.now;
  const last = { reading: lastReadingOf(item), corrected: result.puzzle };
  const isCorrected = JSON.stringify(last.reading) !== JSON.stringify(last.corrected);
  /** @type {import("./carry-over.js").Round[]} */
  const rounds = [...(notes.rounds ?? []), ...(isCorrected ? [last] : [])];
  const fresh = await versionOf(read, outline);
  // Rounds that were made on another grid wait for a reading that returns to it.
  const own = structuredClone(rounds).filter(({ corrected }) => isSameBoard(corrected, read));
  const puzzle = structuredClone(fresh.result.puzzle);
  const [grid] = /** @type {Review} */ (fresh.review).grids;
  for (const round of own) carryOver(puzzle, grid, round, Boolean(rules));
  const version = own.length ? await changedVersionOf(fresh, puzzle) : fresh;
  const isUncorrected = rounds.length > 0 && !own.length;
  return { ...version, notes: { ...notes, rules, rounds, reading: version.result.puzzle, isUncorrected } };
}

/** Reads the grid within an outline.
 * @param {Upload} upload @param {Page} page @param {Outline} outline @param {Item} [item] Whose corrections to keep. */
export async function readOutline(upload, page, outline, item) {
  const rules = item?.now.notes?.rules;
  const { puzzles, warnings } = await api.read(upload, { pages: page.number, outline, rules });
  if (!puzzles.length) throw new Error(warnings[0]?.message ?? "no sudoku of this size lies within these corners");
  return item ? withCorrections(item, puzzles[0].puzzle, outline, rules) : versionOf(puzzles[0].puzzle, outline);
}

/** Reads the open puzzle from its picture again, under these kinds. @param {string} rules */
export const readAs = (rules) =>
  enqueue(async (item) => {
    const { outline, result } = item.now;
    /** @param {Puzzle} puzzle @returns {Point} */
    const cornerOf = ({ source }) => source?.corners?.[0] ?? [0, 0];
    const away = (/** @type {Puzzle} */ puzzle) => distance(cornerOf(puzzle), cornerOf(result.puzzle));
    const { puzzles } = await api.read(item.upload, { pages: item.page?.number, outline, rules });
    const [same] = puzzles.map(({ puzzle }) => puzzle).sort((a, b) => away(a) - away(b));
    if (!same) throw new Error("The picture shows no puzzle of that kind.");
    advance(item, await withCorrections(item, same, outline, rules));
    const { rounds, isUncorrected } = item.now.notes ?? {};
    const notice = rounds.length && !isUncorrected ? { text: "Read again, with your corrections kept." } : undefined;
    Object.assign(state, { draft: undefined, notice });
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
