// All that the page knows, and the queue through which it changes.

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
 * @typedef {{number: number, width: number, height: number, url: string}} Page
 * @typedef {{file: File, password?: string, pages: Page[], pageCount: number, isDone: boolean, error?: string,
 *   advice?: string, warnings: {page?: number, message: string}[]}} Upload
 * @typedef {{corners: Point[], rows: number, cols: number}} Outline
 * @typedef {{result: Result, review?: Review, outline?: Outline, notes?: Record<string, any>}} Version One step of a puzzle's history.
 * @typedef {{upload: Upload, page?: Page, now: Version, past: Version[], future: Version[], revealed: Set<Cell>,
 *   showsSolution: boolean, showsMistakes: boolean, notes: Record<string, any>}} Item
 */

export const state = {
  /** @type {Upload[]} */ uploads: [],
  /** @type {Item[]} */ items: [],
  /** @type {Item | undefined} */ item: undefined,
  /** @type {Kind[]} */ kinds: [],
  /** @type {"Solve" | "Correct" | "Rules" | "Export"} */ tab: "Solve",
  /** @type {Cell | undefined} */ selected: undefined,
  /** @type {import("./marks.js").Draft | undefined} */ draft: undefined,
  /** @type {{text: string, tone?: string} | undefined} */ notice: undefined,
  /** @type {Record<string, any>} */ notes: {},
  pendingTasks: 0,
};

/** Announces "change", "files" when only the list has changed, and "busy". */
export const events = new EventTarget();

/** @param {"change" | "files" | "busy"} name */
export const announce = (name) => events.dispatchEvent(new Event(name));

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  announce("change");
}

let lastTask = Promise.resolve();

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
      await task(item);
    } catch (error) {
      state.notice = { text: /** @type {Error} */ (error).message, tone: "wrong" };
    }
    state.pendingTasks -= 1;
    update();
  });
}

/** @param {Upload} upload @param {Page | undefined} page @param {Version} now @returns {Item} */
export function addItem(upload, page, now) {
  const item = {
    upload,
    page,
    now,
    past: [],
    future: [],
    revealed: new Set(),
    showsSolution: false,
    showsMistakes: false,
    notes: {},
  };
  state.items.push(item);
  return item;
}

/** @param {Item} item @param {Version} version */
export function advance(item, version) {
  item.past.push(item.now);
  Object.assign(item, { now: version, future: [] });
}
