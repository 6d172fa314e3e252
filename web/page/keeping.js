// Keeps the files and puzzles on the device as they change, and brings them back when the page loads.

import { answerTo, keysUnder, transact } from "./database.js";
import { counted, find } from "./dom.js";
import { isUnreadable } from "./files.js";
import * as records from "./records.js";
import { announce, events, state, tell } from "./store.js";
import { titleOf } from "./summary.js";

/** @import {Item, Upload} from "./store.js" */

/**
 * What this tab last read or wrote, as JSON: how it would write it, and how it lay in the store. A record that now
 * lies there otherwise has been changed by another tab.
 * @typedef {{key: IDBValidKey, own: string, stored: string}} Seen
 */

/** @type {Map<Upload, {file: string, pageCount: number, puzzles: Map<Item, Seen>}>} */
const kept = new Map();
/** Only a puzzle that has been open since the last save can have changed. @type {Set<Item>} */
const opened = new Set();
/** @type {string | undefined} */
let keptOpen;

const promise = find("#kept");
const PROMISE = promise.textContent;
/** Takes back the message that work is not kept. @type {(() => void) | undefined} */
let retractFailure;
let hasAskedToPersist = false;

/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();
let isSaveWaiting = false;

/** Runs a job on the store after the earlier ones. @template T @param {() => Promise<T>} job */
function inTurn(job) {
  promise.ariaBusy = "true";
  const turn = lastJob
    .then(job)
    .catch(reportFailure)
    .finally(() => (promise.ariaBusy = String(turn !== lastJob)));
  lastJob = turn;
  return turn;
}

/** @param {Error} error @returns {undefined} */
function reportFailure({ name }) {
  const cause = name === "QuotaExceededError" ? "This device’s storage is full" : "This browser refuses to store data";
  promise.textContent = `${cause}, so new work is not kept.`;
  const text = `${promise.textContent} Download what you need before you leave.`;
  retractFailure ??= tell({ text, tone: "wrong", isLasting: true });
}

/** Adds what is kept to the page, and keeps each change from now on. Gives the key of the puzzle that was open. */
export function restore() {
  events.addEventListener("change", saveSoon);
  events.addEventListener("files", saveSoon);
  return inTurn(async () => {
    const all = await transact("readonly", (store) => answerTo(store.getAll()));
    const byKind = grouped(all, records.kindOf);
    const taken = new Set([...adopt(byKind), ...(byKind.get("open") ?? [])]);
    mentionLeft(all.filter((record) => !taken.has(record)));
    announce("files");
    return byKind.get("open")?.[0].puzzle;
  });
}

/** Puts records on the page, and gives those that it took. @param {Map<string | undefined, any[]>} byKind */
function* adopt(byKind) {
  const [contents, pages, puzzles] = ["contents", "page", "puzzle"].map((kind) =>
    grouped(byKind.get(kind) ?? [], ({ key }) => key[0]),
  );
  for (const file of (byKind.get("file") ?? []).sort((a, b) => b.added - a.added)) {
    const [id] = file.key;
    const [bytes] = contents.get(id) ?? [];
    if (!bytes) continue;
    const upload = records.uploadFrom(file, bytes);
    const seen = new Map();
    yield* [file, bytes];
    for (const record of pages.get(id) ?? []) {
      upload.pages.push(records.pageFrom(record));
      yield record;
    }
    for (const record of puzzles.get(id) ?? []) {
      const item = records.addItemFrom(record, upload);
      const own = JSON.stringify(records.puzzleRecord(item));
      seen.set(item, { key: record.key, own, stored: JSON.stringify(record) });
      yield record;
    }
    kept.set(upload, {
      file: JSON.stringify(records.fileRecord(upload)),
      pageCount: upload.pages.length,
      puzzles: seen,
    });
    // It is not read again unasked, since it may be what brought the page down.
    if (upload.reading === "started") Object.assign(upload, { reading: "stopped", hasMessage: true });
    state.uploads.push(upload);
  }
}

/** @param {any[]} left */
function mentionLeft(left) {
  if (!left.length) return;
  const cause = left.some(records.isNewer) ? "needs a newer gridlift" : "cannot be read";
  tell({
    text: `Some of the work kept here ${cause} (${counted(left.length, "record")}). It is left as it is.`,
    tone: "doubt",
  });
}

function saveSoon() {
  if (state.item) opened.add(state.item);
  if (isSaveWaiting) return;
  isSaveWaiting = true;
  inTurn(save);
}

async function save() {
  isSaveWaiting = false;
  const uploads = state.uploads.filter((upload) => !isUnreadable(upload));
  const left = state.pendingTasks ? [] : [...opened].filter((item) => item !== state.item);
  const items = grouped(state.items, ({ upload }) => upload);
  // Deletions go first, to make room. A file that does not fit must not cost the others their changes.
  for (const upload of kept.keys()) await deleteGone(upload, new Set(items.get(upload)), uploads.includes(upload));
  const outcomes = await Promise.allSettled([
    ...uploads.map((upload) => saveChanges(upload, items.get(upload) ?? [])),
    saveOpen(),
  ]);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  if (!isSaveWaiting) for (const item of left) opened.delete(item);
  if (!retractFailure || !kept.size) return;
  retractFailure();
  retractFailure = undefined;
  promise.textContent = PROMISE;
}

/** What another tab has changed or added since stays, and so does its file. @param {Upload} upload @param {Set<Item>} items @param {boolean} isWanted */
async function deleteGone(upload, items, isWanted) {
  const puzzles = kept.get(upload)?.puzzles ?? new Map();
  const gone = [...puzzles].filter(([item]) => !items.has(item));
  if (isWanted && !gone.length) return;
  const isAllGone = await transact("readwrite", async (store) => {
    let isAllGone = true;
    for (const [, { key, stored }] of gone) {
      const found = await answerTo(store.get(key));
      if (!found || JSON.stringify(found) === stored) store.delete(key);
      else isAllGone = false;
    }
    if (isWanted) return isAllGone;
    const rest = await answerTo(store.getAll(keysUnder(upload.id)));
    const isNeeded = rest.some((record) => ["puzzle", undefined].includes(records.kindOf(record)));
    if (!isNeeded) store.delete(keysUnder(upload.id));
    return !isNeeded;
  });
  for (const [item] of gone) puzzles.delete(item);
  if (!isWanted) kept.delete(upload);
  if (!isAllGone) tell({ text: `“${upload.file.name}” has work that this tab has not seen. That work is still kept.` });
}

/** @param {Upload} upload @param {Item[]} items */
async function saveChanges(upload, items) {
  const { file: lastFile, pageCount, puzzles = new Map() } = kept.get(upload) ?? {};
  const [file, pages] = [records.fileRecord(upload), [...upload.pages]];
  const changed = items
    .filter((item) => opened.has(item) || !puzzles.has(item))
    .map((item) => ({ item, own: JSON.stringify(records.puzzleRecord(item)) }))
    .filter(({ item, own }) => own !== puzzles.get(item)?.own);
  if (!changed.length && pages.length === pageCount && JSON.stringify(file) === lastFile) return;

  // These are looked for each time, since another tab may have deleted them.
  const fixed = [records.contentsRecord(upload), ...pages.map((page) => records.pageRecord(upload, page))];
  const written = await transact("readwrite", async (store) => {
    const found = await answerTo(store.get(file.key));
    if (!found || (records.kindOf(found) && found.reading !== "finished")) store.put(file);
    await Promise.all(fixed.map(async (record) => (await answerTo(store.count(record.key))) || store.put(record)));
    return Promise.all(changed.map(({ item, own }) => putPuzzle(store, JSON.parse(own), puzzles.get(item))));
  });

  changed.forEach(({ item }, index) => {
    const [record, own] = [written[index], JSON.stringify(written[index])];
    puzzles.set(item, { key: record.key, own, stored: own });
    if (record.steps.length > 1) askToPersist();
    if (record.key[3] === item.place) return;
    item.place = record.key[3];
    const text = `“${titleOf(item)}” was also changed in another tab. Both are kept, and listed after a reload.`;
    tell({ text, tone: "doubt" });
  });
  kept.set(upload, { file: JSON.stringify(file), pageCount: pages.length, puzzles });
}

/**
 * Writes a puzzle, beside what another tab has made of it and never over that.
 * @param {IDBObjectStore} store @param {records.PuzzleRecord} record @param {Seen} [seen]
 */
async function putPuzzle(store, record, seen) {
  const found = await answerTo(store.get(record.key));
  if (found && ![seen?.stored, JSON.stringify(record)].includes(JSON.stringify(found))) {
    record.key[3] = Date.now() + Math.random();
  }
  store.put(record);
  return record;
}

async function saveOpen() {
  const record = state.item && records.openRecord(state.item);
  if (JSON.stringify(record) === keptOpen) return;
  await transact("readwrite", async (store) => {
    const found = await answerTo(store.get(records.OPEN_KEY));
    if (found && !records.kindOf(found)) return;
    if (record) store.put(record);
    else store.delete(records.OPEN_KEY);
  });
  keptOpen = JSON.stringify(record);
}

/** @template T, K @param {T[]} list @param {(member: T) => K} groupOf */
function grouped(list, groupOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map(list.map((member) => [groupOf(member), []]));
  for (const member of list) groups.get(groupOf(member))?.push(member);
  return groups;
}

/** Firefox asks the user, so this waits until there is work to lose. Plain HTTP has no `navigator.storage`. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist();
  hasAskedToPersist = true;
}

/** Also deletes what other tabs and other releases have kept. */
export const clearDevice = () =>
  inTurn(async () => {
    await transact("readwrite", (store) => answerTo(store.clear()));
    kept.clear();
  });
