// The ways out: a SudokuPad link, the puzzle's JSON, and the picture with its solution.

import * as api from "./api.js";
import { button, capitalised, html } from "./dom.js";
import { enqueue, state } from "./store.js";

/** @import {Item, Review} from "./store.js" */

/** @param {Item} item @param {Review} review */
export function exportPanel(item, { sudokupad: { link, notes } }) {
  return [
    link &&
      html("a", { class: "button primary", href: link, target: "_blank", rel: "noreferrer" }, "Open in SudokuPad"),
    ...notes.map((note) => html("p", { class: "aside" }, capitalised(note))),
    html(
      "div",
      { class: "row even" },
      button("Download overlay", () => enqueue(saveOverlay), { disabled: !item.page }),
      button("Download JSON", () => enqueue(saveJson)),
    ),
  ];
}

/** The puzzles of one file, or of one page of it. @param {Item} item */
const onSamePage = ({ upload, page }) => state.items.filter((other) => other.upload === upload && other.page === page);

/** Names are those that `gridlift solve` gives. @param {Item} item @param {boolean} isNumbered */
function stemOf({ upload, page }, isNumbered) {
  const stem = upload.file.name.replace(/\.[^.]*$/, "");
  return isNumbered ? `${stem}.p${String(page?.number ?? 1).padStart(2, "0")}` : stem;
}

/** @param {Item} item */
function saveJson(item) {
  const isOneOfMany = item.upload.pageCount > 1 || onSamePage(item).length > 1;
  const place = isOneOfMany ? `-${onSamePage(item).indexOf(item) + 1}` : "";
  save(
    new Blob([item.now.review?.json ?? ""], { type: "application/json" }),
    `${stemOf(item, isOneOfMany)}${place}.json`,
  );
}

/** @param {Item} item */
async function saveOverlay(item) {
  const { outline } = item.now;
  // Within an outline the server sees that one board and no other.
  const drawn = outline ? [item] : onSamePage(item).filter(({ now }) => !now.outline);
  const jpeg = await api.drawn(
    "overlay",
    item.upload,
    drawn.map(({ now }) => now.result.puzzle),
    { outline },
  );
  save(jpeg, `${stemOf(item, item.upload.pageCount > 1)}.solved.jpg`);
}

/** The last download's URL. Browsers do not say when they are done with one, so it is freed only by the next. */
let saved = "";

/** @param {Blob} contents @param {string} name */
function save(contents, name) {
  URL.revokeObjectURL(saved);
  saved = URL.createObjectURL(contents);
  html("a", { href: saved, download: name }).click();
}
