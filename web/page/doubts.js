// What a doubt is about, and which corrections settle it. A change to anything else must leave it standing.

import { markOfFigure } from "./figures.js";
import { cellsNaming, isOfSort, isSamePlace, marksOnlyIn, PATHS, writingOn } from "./mark-places.js";
import { marksOf } from "./marks.js";

/** @import {Cell, Figure, Grid, Puzzle} from "./store.js" */
/** @import {Mark} from "./marks.js" */
/** @typedef {import("./store.js").Doubt & {figure?: Figure, given?: string}} Doubt */

/** The words for readings that tell where a mark runs, and the sorts of figure that they speak of.
 * @type {[RegExp, string[]][]} */
const COURSES = [
  [/\b(line|arrowhead|fork|crossing)\b/, PATHS],
  [/cage outline/, ["cage"]],
  [/shade/, ["shading"]],
];

/** @type {[RegExp, string[]][]} The same for the readings of a whole mark. */
const CLUES = [
  [/outside clue|pointing/, ["margin"]],
  [/no sum|cage or a sum/, ["cage"]],
  [/other pair/, ["edge"]],
  [/no label/, ["cell"]],
];

/** Users edit a source by hand, so a doubt in it may have any form. @param {Puzzle} puzzle @returns {Doubt[]} */
export const recordedIn = ({ source }) => [source?.doubts ?? []].flat();

/** @param {Doubt} a @param {Doubt} b */
export const isSameDoubt = (a, b) => a.message === b.message && String(a.cells ?? []) === String(b.cells ?? []);

/** What was read, in a doubt that offers another reading of one place. @param {Doubt} doubt */
export const readingOf = ({ message }) => /^read as (.*), but it may be /.exec(message)?.[1];

/** Whether each of its cells is in doubt by itself, as under a thumb. @param {Doubt} doubt */
export const isOfEachCell = ({ alternatives }) => !alternatives?.length;

/** @param {Doubt} doubt */
const isOfMarks = ({ code = "", given }) => ["unclear_mark", "missed_mark", "unclear_shading"].includes(code) && !given;

/** @param {[RegExp, string[]][]} table @param {Doubt} doubt */
const lookUp = (table, { message }) => table.find(([words]) => words.test(message))?.[1];

/** Whether it asks where a line, an outline or shading runs. @param {Doubt} doubt */
const isOfCourse = (doubt) => Boolean(lookUp(COURSES, doubt));

/** The sorts of figure that it may be about. @param {Doubt} doubt */
export function sortsInDoubt(doubt) {
  const named = lookUp([...COURSES, ...CLUES], doubt) ?? (doubt.figure && [doubt.figure.figure]);
  if (named) return doubt.code === "unclear_shading" ? ["shading"] : named;
  if (doubt.cells.length > 1) return doubt.cells.length === 2 ? ["edge"] : ["corner"];
  return /\d/.test(doubt.message) ? ["cage", "margin", "cell"] : ["cell", "pointer", ...PATHS];
}

/** @param {Puzzle} puzzle @param {Grid} grid @param {Doubt} doubt @param {Mark} mark */
function liesAt(puzzle, grid, doubt, mark) {
  const own = cellsNaming(puzzle, grid, mark);
  const holds = (/** @type {Cell} */ cell) => own.includes(cell);
  const isOfBorder = doubt.code === "unclear_shading" || /outline|change of/.test(doubt.message);
  return isOfSort(mark, sortsInDoubt(doubt)) && (isOfBorder ? doubt.cells.some(holds) : doubt.cells.every(holds));
}

/** Whether a mark is the one whose reading is doubted.
 * @param {Puzzle} puzzle @param {Grid} grid @param {Doubt} doubt @param {Mark} mark */
export function isAbout(puzzle, grid, doubt, mark) {
  if (!isOfMarks(doubt) || !doubt.cells?.length || !liesAt(puzzle, grid, doubt, mark)) return false;
  const number = /^[\d ]+(?=$|, pointing)/.exec(readingOf(doubt) ?? "")?.[0].replaceAll(" ", "");
  if (number && number !== writingOn(mark)) return false;
  // Two clues that look along the sides of a corner cell are both named by it.
  const isStraight = doubt.figure?.figure === "margin" && mark.values.side && !doubt.message.includes("pointing");
  return !(isStraight && doubt.figure) || isSamePlace(grid, mark, markOfFigure(doubt.figure, 0));
}

/** @param {Puzzle} puzzle @param {Grid} grid @param {Doubt} doubt */
export const marksInDoubt = (puzzle, grid, doubt) =>
  marksOf(puzzle).filter((mark) => isAbout(puzzle, grid, doubt, mark));

/**
 * Takes out of each doubt what has been settled.
 * @param {Puzzle} puzzle Is changed. @param {(doubt: Doubt) => boolean | Cell[]} settled All of it, or some cells.
 */
export function settleDoubts(puzzle, settled) {
  if (!puzzle.source?.doubts) return;
  puzzle.source.doubts = recordedIn(puzzle).flatMap((doubt) => {
    const done = doubt?.message ? settled({ ...doubt, cells: doubt.cells ?? [] }) : false;
    if (!Array.isArray(done)) return done ? [] : doubt;
    const cells = doubt.cells?.filter((cell) => !done.includes(cell));
    return cells?.length === doubt.cells?.length ? doubt : cells.length ? { ...doubt, cells } : [];
  });
}

/** With it go the other doubts of the same reading. @param {Puzzle} puzzle Is changed. @param {Doubt} doubt */
export function dropDoubt(puzzle, doubt) {
  const subjectOf = (/** @type {Doubt} */ own) => JSON.stringify([readingOf(own), own.cells, own.figure?.cells]);
  const isOfSameReading = (/** @type {Doubt} */ other) => readingOf(doubt) && subjectOf(other) === subjectOf(doubt);
  settleDoubts(puzzle, (other) => Boolean(isSameDoubt(other, doubt) || isOfSameReading(other)));
}

/** @param {Puzzle} puzzle Is changed. @param {Cell[]} cells */
function dropCorrections({ source }, cells) {
  if (!Array.isArray(source?.corrections)) return;
  source.corrections = source.corrections.filter((made) => made.cells?.some((cell) => !cells.includes(cell)) ?? true);
}

/** Settles what typing the printed digits of these cells does. @param {Puzzle} puzzle Is changed. @param {Cell[]} cells */
export function settleDigits(puzzle, cells) {
  dropCorrections(puzzle, cells);
  settleDoubts(puzzle, (doubt) => {
    if (doubt.given || ["hidden_cells", "unclear_entries"].includes(doubt.code ?? "")) return cells;
    if (!isOfMarks(doubt) || doubt.figure || doubt.code === "unclear_shading" || lookUp(CLUES, doubt)) return false;
    const mayBeDigit =
      doubt.code === "missed_mark" && doubt.cells.length === 1 && doubt.alternatives?.[0]?.length === 1;
    return (isOfEachCell(doubt) || mayBeDigit) && cells;
  });
}

/** Settles what adding, changing or removing a mark does.
 * @param {Puzzle} puzzle Is changed. @param {Puzzle} before @param {Grid} grid */
export function settleMarks(puzzle, before, grid) {
  const isMeant = (/** @type {Mark} */ mark) => mark.values.meaning !== "decoration";
  const [gone, come] = [marksOnlyIn(before, puzzle).filter(isMeant), marksOnlyIn(puzzle, before).filter(isMeant)];
  const [left, taken] = [gone, come].map((marks) => marks.flatMap((mark) => cellsNaming(puzzle, grid, mark)));
  const moved = [...left, ...taken].filter((cell) => left.includes(cell) !== taken.includes(cell));
  const isReread = !gone.length || !come.length || !saysTheSame(gone[0], come[0]);
  const changed = [...moved, ...(isReread ? [...left, ...taken].slice(0, isCage(come[0]) ? 1 : undefined) : [])];
  dropCorrections(puzzle, changed);
  settleDoubts(puzzle, (doubt) => {
    if (!isOfMarks(doubt)) return false;
    if (isOfEachCell(doubt) && !doubt.figure) return cellsSettled(doubt, come, changed, taken);
    const wasBlank = doubt.code === "missed_mark" || readingOf(doubt)?.startsWith("no ") || isOfCourse(doubt);
    const isTouched =
      gone.some((mark) => isAbout(puzzle, grid, doubt, mark)) ||
      (wasBlank && doubt.cells.length > 0 && come.some((mark) => liesAt(puzzle, grid, doubt, mark)));
    const hasMoved = doubt.cells.some((cell) => moved.includes(cell));
    return isTouched && (isOfCourse(doubt) ? hasMoved : isReread || (hasMoved && !/\d/.test(doubt.message)));
  });
}

/** @param {Mark} [mark] */
const isCage = (mark) => Boolean(mark && isOfSort(mark, ["cage"]));

/** Whether an edit has left a mark's print as it was read, but for the course of a long one.
 * @param {Mark} before @param {Mark} after */
function saysTheSame(before, after) {
  if (writingOn(before) !== writingOn(after)) return false;
  if (before.type === "figure" || isOfSort(before, ["cage", "shading", ...PATHS])) return true;
  const printOf = (/** @type {Mark} */ { type, cells, values: { side, index, op, colour, shape } }) =>
    JSON.stringify([type, cells, side, index, op, colour, shape]);
  return printOf(before) === printOf(after);
}

/** @param {Doubt} doubt @param {Mark[]} come @param {Cell[]} changed @param {Cell[]} taken */
function cellsSettled(doubt, come, changed, taken) {
  if (doubt.code === "unclear_mark") return changed;
  const sorts = lookUp(CLUES, doubt);
  if (!sorts) return changed.filter((cell) => taken.includes(cell));
  return come.some((mark) => isOfSort(mark, sorts) && (!isCage(mark) || writingOn(mark))) && taken;
}

/**
 * The back end drops a doubt once its figure is drawn in any other way, as it is when it only takes a rule.
 * So the doubts about these marks that are still open cease to name their figures.
 * @param {Puzzle} puzzle Is changed. @param {Grid} grid @param {Doubt[]} open @param {Mark[]} marks
 */
export function keepOpen(puzzle, grid, open, marks) {
  for (const doubt of recordedIn(puzzle)) {
    const figure = doubt?.figure && open.some((other) => isSameDoubt(other, doubt)) && markOfFigure(doubt.figure, 0);
    if (figure && marks.some((mark) => isSamePlace(grid, mark, figure))) delete doubt.figure;
  }
}

/** @param {Puzzle} puzzle Is changed. @param {Cell[]} cells Those that have changed their region. */
export const settleRegions = (puzzle, cells) =>
  settleDoubts(puzzle, (doubt) => doubt.code === "unclear_regions" && (!doubt.cells.length || cells));
