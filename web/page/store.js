// All that the page knows, and the queue through which it changes.

import { CANCELLED } from "./waiting.js";

/**
 * @typedef {string} Cell Such as "r1c1".
 * @typedef {[number, number]} Point
 * @typedef {{type: string} & Record<string, any>} Constraint
 * @typedef {{figure: string, holds: string, unmarked?: string, always?: string, titles?: string[], text?: string,
 *   look?: {colour?: string, shape?: string, label?: string}, parameters?: Record<string, number>}} Definition
 * @typedef {{name: string, definition: Definition}} Rule One that a formula defines.
 * @typedef {{name: string, rule: string, titles: string[], definition: Definition | null}} Kind
 * @typedef {{at: Cell, regions: string[], uneven?: boolean}} Grid
 * @typedef {{figure: string, cells: Cell[], label?: string, colour?: string, shape?: string, circle?: Cell[],
 *   places?: Point[], decoration?: boolean}} Figure
 * @typedef {{cells: Cell[], code?: string, message: string, alternatives: string[]}} Doubt
 * @typedef {{cells: Cell[], from: string, to: string}} Correction
 * @typedef {{cell: Cell, message: string}} Remark A question about a written digit, or the rule that it breaks.
 * @typedef {{page?: number, corners?: Point[], status?: string, doubts?: Doubt[], corrections?: Correction[],
 *   questions?: Remark[]}} Source
 * @typedef {{givens: string[], entries?: string[], layout?: string, grids?: Grid[], constraints: Constraint[],
 *   symbols?: string, rules?: Record<string, Definition>, figures?: Figure[],
 *   answer_lines?: string[], title?: string, rules_text?: string, source?: Source}} Puzzle
 * @typedef {{status: string, puzzle: Puzzle, kinds: string[], doubts: Doubt[], corrections: Correction[],
 *   solution?: string[], answer_key?: string[], conflict?: Cell[], conflict_reason?: string, differing?: Cell[],
 *   mistakes?: Cell[], broken_rules?: Remark[], questions?: Remark[], finished?: boolean,
 *   corners?: Point[], confidence?: number,
 *   hint?: {cell: Cell, digit: string, reason: string, cells: Cell[], steps: Record<string, any>[]}}} Result One puzzle of a report.
 * @typedef {{result: Result, drawing: string, grids: Grid[], json: string,
 *   sudokupad: {link: string, notes: string[]}}} Review
 * @typedef {{number: number, width: number, height: number, jpeg: Blob, url: string}} Page
 * @typedef {{id: string, added: number, file: File, password?: string, isLocked?: boolean, pages: Page[],
 *   pageCount: number, reading: "started" | "stopped" | "finished", stopper?: AbortController, error?: string,
 *   advice?: string, warnings: {page?: number, message: string}[], hasMessage?: boolean}} Upload
 * @typedef {{text: string, tone?: string, isLasting?: boolean}} Message One that is not about a file's reading.
 * @typedef {{corners: Point[], rows: number, cols: number}} Outline
 * @typedef {{result: Result, review?: Review, outline?: Outline, notes?: Record<string, any>}} Version One step of a puzzle's history.
 * @typedef {{upload: Upload, page?: Page, place: number, now: Version, past: Version[], future: Version[],
 *   showsSolution: boolean, showsMistakes: boolean, notes: Record<string, any>}} Item
 *   `place` orders the puzzles of a page.
 */

export const state = {
  /** @type {Upload[]} */ uploads: [],
  /** @type {Item[]} */ items: [],
  /** @type {Item | undefined} */ item: undefined,
  /** @type {Message[]} */ messages: [],
  /** @type {Kind[]} */ kinds: [],
  /** @type {"Solve" | "Correct" | "Rules" | "Export"} */ tab: "Solve",
  /** @type {Cell | undefined} */ selected: undefined,
  /** @type {import("./marks.js").Draft | undefined} */ draft: undefined,
  /** @type {{text: string, tone?: string} | undefined} */ notice: undefined,
  /** @type {Record<string, any>} */ notes: {},
  pendingTasks: 0,
};

/** Announces "change", "files" when only files or messages have changed, and "busy". */
export const events = new EventTarget();

/** @param {"change" | "files" | "busy"} name */
export const announce = (name) => events.dispatchEvent(new Event(name));

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  announce("change");
}

/** @param {Message} message @returns {() => void} Takes it back. */
export function tell(message) {
  state.messages = [...state.messages.filter(({ text }) => text !== message.text), message];
  announce("files");
  return () => retract(message);
}

/** @param {Message} message */
export function retract(message) {
  state.messages = state.messages.filter((other) => other !== message);
  announce("files");
}

/** What the user has cancelled is no fault. @param {any} error @returns {Message} */
export const messageOf = ({ message }) => ({ text: message, tone: message === CANCELLED ? undefined : "wrong" });

let lastTask = Promise.resolve();

/** Waits for the edits that have been asked for. */
export const tasksDone = () => lastTask;

/**
 * Runs a task on the open puzzle after all earlier tasks, so that fast typing loses no edit.
 * @param {(item: Item) => unknown} task
 */
export function enqueue(task) {
  const { item } = state;
  if (!item) return;
  state.pendingTasks += 1;
  announce("busy");
  lastTask = lastTask.then(async () => {
    try {
      // Nothing can be done to a puzzle that was left before it was drawn.
      if (item.now.review || item === state.item) await task(item);
    } catch (error) {
      state.notice = messageOf(error);
    }
    state.pendingTasks -= 1;
    update();
  });
}

/** @param {Upload} upload @param {Page | undefined} page @param {Version} now @returns {Item} */
export function addItem(upload, page, now, place = Date.now()) {
  const item = {
    upload,
    page,
    place,
    now,
    past: [],
    future: [],
    showsSolution: false,
    showsMistakes: false,
    notes: {},
  };
  state.items.push(item);
  return item;
}

/** A file's puzzles, in reading order. @param {Upload} upload */
export const itemsOf = (upload) =>
  state.items
    .filter((item) => item.upload === upload)
    .sort((a, b) => (a.page?.number ?? 0) - (b.page?.number ?? 0) || a.place - b.place);

/** Goes back to the first screen. */
export const closePuzzle = () => update({ item: undefined, selected: undefined, draft: undefined, notice: undefined });

/** @param {Item} item @param {Version} version */
export function advance(item, version) {
  item.past.push(item.now);
  Object.assign(item, { now: version, future: [] });
}
