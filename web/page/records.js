// The format in which work is kept on the device. Every later release must open all of version 1 as it is written
// here, so a change to a record's fields takes a new `version`, and a reader for the old one stays.

import { addItem } from "./store.js";
import { STATUSES } from "./summary.js";

/** @import {Item, Outline, Page, Puzzle, Upload, Version} from "./store.js" */

/**
 * @typedef {{version: 1, key: [file: string], name: string, added: number, page_count: number, locked: boolean,
 *   reading: "started" | "stopped" | "finished", advice?: string, warnings: {page?: number, message: string}[]}} FileRecord
 *   `added` is in milliseconds since 1970. `advice` and `warnings` are the report's. A password is never kept.
 * @typedef {{version: 1, key: [file: string, "contents"], bytes: Blob}} ContentsRecord The file as it was given.
 * @typedef {{version: 1, key: [file: string, "page", number: number], width: number, height: number, jpeg: Blob}} PageRecord
 *   `width` and `height` are in the pixels of a puzzle's `source.corners`. The JPEG may be smaller.
 * @typedef {{puzzle: Puzzle, outline?: Outline, notes?: Record<string, any>}} Step
 *   Puzzle JSON, which holds corrections and entries, and the corners that were placed by hand. `notes` may have
 *   `hinted`, the digit that a hint gave in each cell, and what reading again needs: the `rules` that were asked for,
 *   the `reading` before it was corrected, earlier `rounds` of a `reading` and its `corrected` form, and `isUncorrected`
 *   if none of those was made on this grid. Other notes are kept as they are.
 * @typedef {{version: 1, key: [file: string, "puzzle", page: number, place: number], steps: Step[], step: number,
 *   status: string, kinds: string[], shows_solution: boolean, shows_mistakes: boolean,
 *   notes: Record<string, any>}} PuzzleRecord
 *   `page` is 0 in a file without pictures. `steps` is the history for undo, and `step` the index of the present one.
 *   `status` and `kinds` are its report's, for the list; the puzzle is solved anew when it is opened.
 * @typedef {{version: 1, key: ["open"], puzzle: PuzzleRecord["key"]}} OpenRecord The puzzle last open, unless it was closed.
 */

const VERSION = 1;
/** @type {OpenRecord["key"]} */
export const OPEN_KEY = ["open"];
/** Of undo, besides the first reading. */
const MOST_STEPS_BACK = 100;

/** @param {Item} item @returns {PuzzleRecord["key"]} */
export const keyOf = ({ upload, page, place }) => [upload.id, "puzzle", page?.number ?? 0, place];

/** @param {Upload} upload @returns {FileRecord} */
export const fileRecord = ({ id, file, added, pageCount, isLocked = false, reading, advice, warnings }) => ({
  version: VERSION,
  key: [id],
  name: file.name,
  added,
  page_count: pageCount,
  locked: isLocked,
  reading,
  advice,
  warnings,
});

/** @param {Upload} upload @returns {ContentsRecord} */
export const contentsRecord = ({ id, file }) => ({ version: VERSION, key: [id, "contents"], bytes: file });

/** @param {Upload} upload @param {Page} page @returns {PageRecord} */
export const pageRecord = ({ id }, { number, width, height, jpeg }) => ({
  version: VERSION,
  key: [id, "page", number],
  width,
  height,
  jpeg,
});

/** @param {Item} item @returns {PuzzleRecord} */
export function puzzleRecord(item) {
  const { now, future, showsSolution, showsMistakes, notes } = item;
  const past = item.past.filter((_, index, { length }) => !index || index >= length - MOST_STEPS_BACK);
  const versions = [...past, now, ...future.toReversed()];
  return {
    version: VERSION,
    key: keyOf(item),
    steps: versions.map(({ result, outline, notes }) => ({ puzzle: result.puzzle, outline, notes })),
    step: past.length,
    status: now.result.status,
    kinds: now.result.kinds,
    shows_solution: showsSolution,
    shows_mistakes: showsMistakes,
    notes,
  };
}

/** @param {Item} item @returns {OpenRecord} */
export const openRecord = (item) => ({ version: VERSION, key: OPEN_KEY, puzzle: keyOf(item) });

/** @param {unknown} list */
const areTexts = (list) => Array.isArray(list) && list.every((part) => typeof part === "string");

/** @type {Record<string, (record: any) => boolean>} */
const CHECKS = {
  open: ({ puzzle }) => Array.isArray(puzzle),
  file: ({ name, added, reading, warnings }) =>
    areTexts([name, reading]) &&
    Number.isFinite(added) &&
    Array.isArray(warnings) &&
    areTexts(warnings.map((warning) => warning?.message)),
  contents: ({ bytes }) => bytes instanceof Blob,
  page: ({ width, height, jpeg }) => width > 0 && height > 0 && jpeg instanceof Blob,
  puzzle: ({ steps, step, status, kinds, notes }) =>
    Array.isArray(steps) &&
    steps.every((one) => areTexts(one?.puzzle?.givens) && one.puzzle.givens.length > 0) &&
    Number.isInteger(step) &&
    step in steps &&
    Object.hasOwn(STATUSES, status) &&
    areTexts(kinds) &&
    notes instanceof Object,
};

/** Which record this is, if it is one that this release can read. @param {any} record @returns {string | undefined} */
export function kindOf(record) {
  if (record.version !== VERSION || !Array.isArray(record.key)) return undefined;
  const kind = record.key[1] ?? (record.key[0] === "open" ? "open" : "file");
  return Object.hasOwn(CHECKS, kind) && CHECKS[kind](record) ? kind : undefined;
}

/** @param {any} record */
export const isNewer = (record) => record.version > VERSION;

/** @param {FileRecord} record @param {ContentsRecord} contents @returns {Upload} */
export const uploadFrom = ({ key: [id], name, added, page_count, locked, reading, advice, warnings }, { bytes }) => ({
  id,
  added,
  file: new File([bytes], name, { type: bytes.type }),
  isLocked: locked,
  pages: [],
  pageCount: page_count,
  reading,
  advice,
  warnings,
});

/** @param {PageRecord} record @returns {Page} */
export const pageFrom = ({ key, width, height, jpeg }) => ({
  number: key[2],
  width,
  height,
  jpeg,
  url: URL.createObjectURL(jpeg),
});

/** Adds a kept puzzle to the list. @param {PuzzleRecord} record @param {Upload} upload @returns {Item} */
export function addItemFrom(record, upload) {
  const { key, steps, step, status, kinds } = record;
  /** @type {Version[]} */
  const versions = steps.map(({ puzzle, outline, notes }) => ({
    result: { puzzle, status, kinds, doubts: [], corrections: [] },
    outline,
    notes,
  }));
  const page = upload.pages.find(({ number }) => number === key[2]);
  return Object.assign(addItem(upload, page, versions[step], key[3]), {
    past: versions.slice(0, step),
    future: versions.slice(step + 1).reverse(),
    showsSolution: record.shows_solution,
    showsMistakes: record.shows_mistakes,
    notes: record.notes,
  });
}
