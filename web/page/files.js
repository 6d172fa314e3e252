// Sends files to be read, and lists their progress and their puzzles.

import { open } from "./actions.js";
import * as api from "./api.js";
import { openCorners } from "./corners.js";
import { button, capitalised, counted, fill, find, html } from "./dom.js";
import { addItem, announce, state } from "./store.js";
import { STATUSES, titleOf } from "./summary.js";

/** @import {Item, Page, Result, Upload} from "./store.js" */

/** Reads files in turn, and opens the first puzzle found in them. @param {File[]} files */
export async function addFiles(files) {
  /** @type {Upload[]} */
  const uploads = files.map((file) => ({ file, pages: [], pageCount: 0, isDone: false, warnings: [] }));
  state.uploads = [...state.uploads.filter(({ error }) => !error), ...uploads];
  announce("files");
  for (const upload of uploads) await read(upload, uploads);
}

/** @param {Upload} upload @param {Upload[]} batch */
async function read(upload, batch) {
  const add = (/** @type {Result[]} */ results, /** @type {Page | undefined} */ page) => {
    const isFirst = !state.items.some((item) => batch.includes(item.upload));
    const [first] = results.map((result) => addItem(upload, page, { result }));
    if (first && isFirst) open(first);
  };
  try {
    const report = await api.read(upload, {}, (page, pageCount, results) => {
      upload.pages.push(page);
      upload.pageCount = pageCount;
      add(results, page);
      announce("files");
    });
    upload.warnings = report.warnings;
    upload.advice = report.advice;
    if (!upload.pages.length) add(report.puzzles, undefined);
  } catch (error) {
    upload.error = /** @type {Error} */ (error).message;
  }
  upload.isDone = true;
  announce("files");
}

/** @type {WeakMap<Upload | Item, {key: string, element: HTMLElement}>} */
const rows = new WeakMap();

/**
 * Rebuilds only the rows that have changed, so that a booklet's progress disturbs no click or typing.
 * @template {Upload | Item} T
 * @param {HTMLElement} list @param {T[]} owners @param {(owner: T) => HTMLElement} build
 */
function refresh(list, owners, build) {
  const elements = owners.map((owner) => {
    const element = build(owner);
    if (rows.get(owner)?.key !== element.outerHTML) rows.set(owner, { key: element.outerHTML, element });
    return rows.get(owner)?.element ?? element;
  });
  if ([...list.children].some((child, index) => child !== elements[index])) fill(list, ...elements);
  else list.append(...elements.slice(list.children.length));
}

export function renderFiles() {
  const noteworthy = state.uploads.filter(
    (upload) => !upload.isDone || upload.error || upload.warnings.length || !countIn(upload),
  );
  refresh(find("#uploads"), noteworthy, uploadRow);
  refresh(find("#puzzles"), state.items, puzzleRow);
  find("#puzzles").hidden = state.items.length < 2;
  find("#files").hidden = !noteworthy.length && state.items.length < 2;
}

/** @param {Upload} upload */
const countIn = (upload) => state.items.filter((item) => item.upload === upload).length;

/** @param {Upload} upload */
function uploadRow(upload) {
  const { file, pages, pageCount, isDone, error, advice, warnings } = upload;
  const count = countIn(upload);
  const done = pages.at(-1)?.number ?? 0;
  const progress = pageCount > 1 ? `Read ${done} of ${pageCount} pages: ${counted(count, "puzzle")}` : "Reading…";
  const outcome = count ? counted(count, "puzzle") : "No grid was found.";
  const notes = warnings.map(({ page, message }) =>
    html("li", {}, capitalised(page && pageCount > 1 ? `page ${page}: ${message}` : message)),
  );
  return html(
    "div",
    { class: "upload", "data-tone": error ? "wrong" : "" },
    html("b", { dir: "auto" }, file.name),
    html("span", {}, error ? capitalised(error) : isDone ? outcome : progress),
    !isDone && html("progress", { "aria-label": "Pages read", ...(pageCount > 1 && { value: done, max: pageCount }) }),
    advice && !count && html("span", {}, `${capitalised(advice)}.`),
    isDone && !count && pages.length > 0 && button("Mark its corners", () => openCorners(upload), { class: "primary" }),
    error?.includes("PDF is locked") && passwordForm(upload),
    notes.length > 0 &&
      html("details", {}, html("summary", {}, counted(notes.length, "warning")), html("ul", {}, ...notes)),
  );
}

/** @param {Upload} upload */
function passwordForm(upload) {
  const input = html("input", { type: "password", "aria-label": "Password", placeholder: "Password" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    Object.assign(upload, { password: input.value, isDone: false, error: undefined });
    announce("files");
    read(upload, [upload]);
  };
  return html("form", { class: "row", onsubmit }, input, html("button", {}, "Unlock"));
}

/** @param {Item} item */
function puzzleRow(item) {
  const { label, tone } = STATUSES[item.now.result.status];
  const page = item.page && item.upload.pageCount > 1 ? `p. ${item.page.number} · ` : "";
  const attributes = {
    "aria-current": String(item === state.item),
    title: item.upload.file.name,
    onclick: () => open(item),
  };
  const text = [html("span", { dir: "auto" }, titleOf(item)), html("small", { "data-tone": tone }, page + label)];
  return html("li", {}, html("button", attributes, ...text));
}
