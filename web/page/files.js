// Sends files to be read, and takes files and puzzles off the page.

import { open } from "./actions.js";
import * as api from "./api.js";
import { addItem, announce, closePuzzle, events, itemsOf, state } from "./store.js";
import { watched } from "./waiting.js";

/** @import {Item, Page, Result, Upload} from "./store.js" */

const LOCKED = "PDF is locked";

/** Reads files in turn, and opens the first puzzle found in them. @param {File[]} files */
export async function addFiles(files) {
  const added = Date.now();
  const [salt] = crypto.getRandomValues(new Uint32Array(1));
  /** @type {Upload[]} */
  const uploads = files.map((file, index) => ({
    // Kept files come back in the order of their ids.
    id: `${added}-${salt}-${String(index).padStart(5, "0")}`,
    added,
    file,
    pages: [],
    pageCount: 0,
    reading: "started",
    warnings: [],
  }));
  for (const upload of state.uploads.filter(({ hasMessage }) => hasMessage)) dismiss(upload);
  state.uploads.unshift(...uploads);
  await read(uploads);
}

/** Reads files, or what is left of them. @param {Upload[]} batch */
export async function read(batch) {
  for (const upload of batch) {
    Object.assign(upload, { reading: "started", stopper: new AbortController(), error: undefined, hasMessage: false });
  }
  announce("files");
  for (const upload of batch) await readOne(upload, batch);
}

/** @param {Upload} upload @param {Upload[]} batch */
async function readOne(upload, batch) {
  const stopper = /** @type {AbortController} */ (upload.stopper);
  const { signal } = stopper;
  const add = (/** @type {Result[]} */ results, /** @type {Page | undefined} */ page) => {
    const isFirst = !state.items.some((item) => batch.includes(item.upload));
    const [first] = results.map((result, place) => addItem(upload, page, { result }, place));
    if (first && isFirst) open(first);
  };
  const addPage = (/** @type {Page} */ page, /** @type {number} */ pageCount, /** @type {Result[]} */ results) => {
    // The rest of a file is read from its start, since earlier pages say how later ones are read.
    if (upload.pages.some(({ number }) => number === page.number)) return URL.revokeObjectURL(page.url);
    upload.pages.push(page);
    upload.pageCount = pageCount;
    add(results, page);
    announce("files");
  };
  try {
    const report = await watched((givenUp, onProgress) => {
      givenUp.addEventListener("abort", () => stopper.abort());
      return api.read(upload, { signal }, (...arrived) => {
        signal.throwIfAborted();
        onProgress();
        addPage(...arrived);
      });
    });
    signal.throwIfAborted();
    Object.assign(upload, { reading: "finished", warnings: report.warnings, advice: report.advice });
    if (!upload.pages.length) add(report.puzzles, undefined);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    Object.assign(upload, { reading: "stopped", error: signal.aborted ? undefined : message });
    upload.isLocked ||= message.includes(LOCKED);
    if (message.includes(LOCKED)) upload.password = undefined;
  }
  upload.hasMessage = upload.reading === "stopped" || upload.warnings.length > 0 || !itemsOf(upload).length;
  announce("files");
}

/** A picture that failed is kept, since the camera's may be its only copy. @param {Upload} upload */
export const isUnreadable = ({ reading, error, pages, file, isLocked }) =>
  reading === "stopped" && Boolean(error) && !pages.length && !isLocked && !/^image\/|\/pdf$/.test(file.type);

/** Takes away the message about a file. @param {Upload} upload */
export function dismiss(upload) {
  upload.hasMessage = false;
  if (isUnreadable(upload)) remove([upload], []);
  announce("files");
}

/** A password is not kept, so it is needed again after a reload. @param {Upload} upload */
export const lacksPassword = ({ isLocked, password }) => Boolean(isLocked) && password === undefined;

/** Asks for a file's password if that is needed, and says whether it did. @param {Upload} upload */
export function asksPassword(upload) {
  if (!lacksPassword(upload)) return false;
  upload.hasMessage = true;
  announce("files");
  return true;
}

/** Asks for the password if it was for want of it that something failed. @param {Upload} upload @param {string} text */
export function heedFailure(upload, text) {
  if (!text.includes(LOCKED)) return false;
  Object.assign(upload, { password: undefined, error: text });
  return asksPassword(upload);
}

/** @param {Upload} upload @param {string} password */
export function unlock(upload, password) {
  Object.assign(upload, { password, error: undefined });
  if (upload.reading === "finished") dismiss(upload);
  else read([upload]);
}

/** @param {Upload[]} uploads They go with all their puzzles. @param {Item[]} items */
export function remove(uploads, items) {
  for (const { stopper, pages } of uploads) {
    stopper?.abort();
    for (const { url } of pages) URL.revokeObjectURL(url);
  }
  state.uploads = state.uploads.filter((upload) => !uploads.includes(upload));
  state.items = state.items.filter((item) => !items.includes(item) && !uploads.includes(item.upload));
  if (state.item && !state.items.includes(state.item)) closePuzzle();
  announce("files");
}

events.addEventListener("change", () => {
  if (state.item && state.notice && heedFailure(state.item.upload, state.notice.text)) state.notice = undefined;
});
