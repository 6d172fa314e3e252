// The ways out: a SudokuPad link, puzzles as JSON, and the picture or the PDF with solutions on it.

import * as api from "./api.js";
import { button, capitalised, html } from "./dom.js";
import { asksPassword, heedFailure } from "./files.js";
import { openPicture } from "./picture.js";
import { ask } from "./question.js";
import { itemsOf, messageOf, tasksDone, tell } from "./store.js";

/** @import {Item, Review, Upload} from "./store.js" */

/** @param {Item} item @param {Review} review */
export function exportPanel(item, { result, sudokupad: { link, notes } }) {
  const { upload, page } = item;
  const ofFile = fileDownloads(upload);
  const spoilers = [
    link && result.solution && "The link holds the solution unseen, for SudokuPad’s check.",
    "solution" in result.puzzle && "The JSON keeps the solution that its file came with.",
  ];
  return [
    html(
      "div",
      { class: "row even" },
      link &&
        html("a", { class: "button primary", href: link, target: "_blank", rel: "noreferrer" }, "Open in SudokuPad"),
      page && result.puzzle.source?.corners && button("See it on the photo", openPicture),
    ),
    html(
      "div",
      { class: "row even" },
      button("Download overlay", () => saveOverlay(item), { disabled: !page }),
      button("Download JSON", () => saveJson(item)),
    ),
    ofFile.length > 0 && html("div", { class: "row even" }, ...ofFile),
    ...[...spoilers, ...notes].filter(Boolean).map((note) => html("p", { class: "aside" }, capitalised(String(note)))),
  ];
}

/** The buttons that take all of a file's puzzles away. @param {Upload} upload */
export function fileDownloads(upload) {
  const { file } = upload;
  const isPdf = upload.pages.length > 0 && (file.type === "application/pdf" || /\.pdf$/i.test(file.name));
  return [
    isPdf && button("Download solved PDF", () => saveDrawn("solved-pdf", itemsOf(upload), stemOf(upload))),
    itemsOf(upload).length > 1 && button("Download all puzzles", () => saveJsonLines(itemsOf(upload), stemOf(upload))),
  ].filter(Boolean);
}

/** The puzzles of one file, or of one page of it. @param {Item} item */
const onSamePage = ({ upload, page }) => itemsOf(upload).filter((other) => other.page === page);

/** Names are those that `gridlift solve` gives. @param {Upload} upload @param {number | false} [page] */
const stemOf = ({ file }, page) =>
  file.name.replace(/\.[^.]*$/, "") + (page ? `.p${String(page).padStart(2, "0")}` : "");

/** @param {Item} item */
const puzzleOf = (item) => item.now.result.puzzle;

/** Whether a puzzle has a solution that is not in view. @param {Item} item */
const isSecret = ({ showsSolution, now: { result } }) =>
  ["solved", "doubtful"].includes(result.status) && !showsSolution && !result.finished;

/** @param {Item} item */
async function saveJson(item) {
  await tasksDone();
  const isOneOfMany = item.upload.pageCount > 1 || onSamePage(item).length > 1;
  const place = isOneOfMany ? `-${onSamePage(item).indexOf(item) + 1}` : "";
  const name = `${stemOf(item.upload, isOneOfMany && (item.page?.number ?? 1))}${place}.json`;
  save(new Blob([item.now.review?.json ?? ""], { type: "application/json" }), name);
}

/** @param {Item[]} items @param {string} stem */
export async function saveJsonLines(items, stem) {
  await tasksDone();
  const lines = items.map((item) => `${JSON.stringify(puzzleOf(item))}\n`);
  save(new Blob(lines, { type: "application/jsonl" }), `${stem}.jsonl`);
}

/** @param {Item} item */
function saveOverlay(item) {
  saveDrawn("overlay", onSamePage(item), stemOf(item.upload, item.upload.pageCount > 1 && item.page?.number));
}

/** @param {"overlay" | "solved-pdf"} form @param {Item[]} items Of one file. @param {string} stem */
async function saveDrawn(form, items, stem) {
  const [{ upload }] = items;
  if (upload.reading === "started" && form === "solved-pdf") {
    return tell({ text: "The PDF is still being read. Download it when all its pages are done." });
  }
  if (asksPassword(upload)) return;
  await tasksDone();
  const draw = async (/** @type {"solution" | "mistakes"} */ reveal) => {
    const name = `${stem}.${reveal === "solution" ? "solved" : "checked"}.${form === "overlay" ? "jpg" : "pdf"}`;
    const retract = tell({ text: `Making ${name}…`, isLasting: true });
    try {
      const { blob, warning } = await api.drawn(form, upload, items.map(puzzleOf), { reveal });
      save(blob, name);
      const lack =
        form === "solved-pdf" && upload.reading === "stopped" && "the pages that were not read are left as they were";
      for (const text of [warning, lack])
        if (text) tell({ text: `${capitalised(text)}.`, tone: "doubt", isLasting: true });
    } catch (error) {
      const message = messageOf(error);
      if (!heedFailure(upload, message.text)) tell(message);
    }
    retract();
  };
  const secrets = items.filter(isSecret).length;
  if (!secrets) return draw("solution");
  const what = secrets > 1 ? `the solutions of ${secrets} puzzles, which are` : "a solution that is";
  ask(
    "This shows a solution",
    `The download has ${what} still hidden. You can have just your wrong digits marked instead.`,
    [
      { label: "Mistakes only", act: () => draw("mistakes") },
      { label: secrets > 1 ? "With the solutions" : "With the solution", act: () => draw("solution") },
    ],
  );
}

/** The last download's URL. Browsers do not say when they are done with one, so it is freed only by the next. */
let saved = "";

/** @param {Blob} contents @param {string} name */
function save(contents, name) {
  URL.revokeObjectURL(saved);
  saved = URL.createObjectURL(contents);
  html("a", { href: saved, download: name }).click();
}
