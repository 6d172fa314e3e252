// Says how the reading of files goes, and what has gone wrong outside a puzzle.

import { openCorners } from "./corners.js";
import { arrange, button, capitalised, counted, find, html, icon, memory, sentence } from "./dom.js";
import { dismiss, isUnreadable, lacksPassword, read, unlock } from "./files.js";
import { itemsOf, retract, state } from "./store.js";

/** @import {Child} from "./dom.js" */
/** @import {Message, Upload} from "./store.js" */

const LIFETIME_MS = 20_000;

const remembered = memory();

/** @param {boolean} isOverPuzzle */
export function renderMessages(isOverPuzzle) {
  // Over a puzzle, the bar takes over once the files that were added together have given one.
  const fruitful = new Set(isOverPuzzle ? state.items.map(({ upload }) => upload.added) : []);
  const awaited = state.uploads.filter(({ reading, added }) => reading === "started" && !fruitful.has(added));
  const rows = [
    ...state.messages.map((message) => remembered(message, [], () => messageRow(message))),
    ...state.uploads
      .filter(({ hasMessage }) => hasMessage)
      .map((upload) => remembered(upload, [outcomeOf(upload), lacksPassword(upload)], () => outcomeRow(upload))),
    ...awaited.slice(0, 1).map((upload) => progressRow(upload, awaited)),
  ];
  find("#messages").classList.toggle("is-floating", isOverPuzzle);
  arrange(find("#messages"), rows);
}

/** @param {{tone?: string, isLasting?: boolean}} manner @param {() => void} close @param {...Child} children */
function row({ tone = "", isLasting }, close, ...children) {
  const closer = button(icon("m6 6 12 12M18 6 6 18"), close, { class: "quiet", "aria-label": "Dismiss" });
  const element = html("div", { class: "upload", "data-tone": tone }, html("div", {}, ...children), closer);
  const expire = () => {
    if (!element.isConnected) return;
    if (document.hidden || element.matches(":focus-within, :has([open])")) setTimeout(expire, LIFETIME_MS);
    else close();
  };
  if (!isLasting) setTimeout(expire, LIFETIME_MS);
  return element;
}

/** @param {Message} message */
const messageRow = (message) => row(message, () => retract(message), html("span", {}, sentence(message.text)));

/** @param {Upload} upload */
export function progressOf({ pages, pageCount }) {
  const done = pages.at(-1)?.number ?? 0;
  return {
    text: pageCount > 1 ? `Read ${done} of ${pageCount} pages` : "Reading…",
    bar: html("progress", { "aria-label": "Pages read", ...(pageCount > 1 && { value: done, max: pageCount }) }),
  };
}

/** @param {Upload} upload @param {Upload[]} awaited It and those that wait for it. */
function progressRow(upload, awaited) {
  const stop = () => awaited.forEach(({ stopper }) => stopper?.abort());
  const element = remembered(upload, [awaited.length], () =>
    html("div", { class: "upload" }, html("div"), button("Stop", stop, { class: "quiet" })),
  );
  const { text, bar } = progressOf(upload);
  const more = awaited.length > 1 ? ` (${counted(awaited.length - 1, "file")} to go)` : "";
  const shown = remembered(element, [text], () =>
    html("div", {}, html("b", { dir: "auto" }, upload.file.name), html("span", {}, text + more), bar),
  );
  if (element.firstChild !== shown) element.firstChild?.replaceWith(shown);
  return element;
}

/** What came of a file, in a sentence. @param {Upload} upload */
export function outcomeOf(upload) {
  const { reading, error, pages, pageCount, advice } = upload;
  const count = itemsOf(upload).length;
  if (error) return sentence(error);
  if (reading === "finished")
    return count ? `${counted(count, "puzzle")}.` : `No grid was found. ${advice ? sentence(advice) : ""}`;
  const after = pages.length && pageCount > 1 ? `after page ${pages.at(-1)?.number} of ${pageCount}` : "before the end";
  return `The reading was stopped ${after}.`;
}

/** The ways to get more out of a file. @param {Upload} upload @returns {Child[]} */
export function remediesFor(upload) {
  const { reading, pages } = upload;
  if (reading === "stopped" && lacksPassword(upload)) return [passwordForm(upload)];
  if (reading === "stopped") {
    return isUnreadable(upload) ? [] : [button(pages.length ? "Read the rest" : "Read it again", () => read([upload]))];
  }
  const isEmpty = reading === "finished" && pages.length > 0 && !itemsOf(upload).length;
  return isEmpty ? [button("Mark its corners", () => openCorners(upload), { class: "primary" })] : [];
}

/** @param {Upload} upload */
export function warningsOf({ warnings, pageCount }) {
  const notes = warnings.map(({ page, message }) =>
    html("li", {}, capitalised(page && pageCount > 1 ? `page ${page}: ${message}` : message)),
  );
  const summary = html("summary", {}, counted(notes.length, "warning"));
  return notes.length > 0 && html("details", {}, summary, html("ul", {}, ...notes));
}

/** It may go unanswered, since the list then offers the same remedies. @param {Upload} upload */
function outcomeRow(upload) {
  const isLockedAgain = upload.reading === "finished" && lacksPassword(upload);
  const remedies = isLockedAgain ? [passwordForm(upload)] : remediesFor(upload);
  const request = "Its password was not kept. Enter it, then try again.";
  return row(
    { tone: upload.error && "wrong" },
    () => dismiss(upload),
    html("b", { dir: "auto" }, upload.file.name),
    html("span", {}, isLockedAgain && !upload.error ? request : outcomeOf(upload)),
    ...remedies,
    !isLockedAgain && warningsOf(upload),
  );
}

/** @param {Upload} upload */
function passwordForm(upload) {
  const input = html("input", { type: "password", "aria-label": "Password", placeholder: "Password" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const password = input.value;
    input.value = "";
    unlock(upload, password);
  };
  return html("form", { class: "row", onsubmit }, input, html("button", {}, "Unlock"));
}
