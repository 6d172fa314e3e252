// The list of files and puzzles on the first screen, and the bar that leads from one puzzle to the next.

import { open } from "./actions.js";
import { arrange, button, counted, fill, find, html, icon, memory } from "./dom.js";
import { fileDownloads, saveJsonLines } from "./exports.js";
import { isUnreadable, remove } from "./files.js";
import { clearDevice } from "./keeping.js";
import { outcomeOf, progressOf, remediesFor, warningsOf } from "./messages.js";
import { ask } from "./question.js";
import { closePuzzle, itemsOf, state } from "./store.js";
import { STATUSES, titleOf } from "./summary.js";
import { thumbnail } from "./thumbnail.js";

/** @import {Item, Upload} from "./store.js" */

const BIN = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";

const [sections, headings, cards, bars] = [memory(), memory(), memory(), memory()];

const inOrder = () => state.uploads.flatMap(itemsOf);

/** @param {Item} item */
const needsLook = ({ now }) => STATUSES[now.result.status].tone !== "good";

/** @param {number} count */
const needing = (count) => `${count} need${count === 1 ? "s" : ""} a look`;

/** @param {Item | undefined} item The one in view. */
export function renderBar(item) {
  const bar = find("#files");
  const items = item ? inOrder() : [];
  const reading = state.uploads.find(
    ({ reading, added }) => reading === "started" && items.some(({ upload }) => upload.added === added),
  );
  bar.hidden = items.length < 2 && !reading;
  if (!item || bar.hidden) return bar.replaceChildren();
  const [place, count] = [items.indexOf(item) + 1, items.filter(needsLook).length];
  // The buttons stay as they are while more puzzles arrive, so that no press is lost.
  const [list, look, next] = /** @type {HTMLButtonElement[]} */ ([...bars(bar, [], barButtons).children]);
  list.textContent = `${place} of ${items.length}${reading ? "…" : ""}`;
  list.ariaLabel = `Puzzle ${place} of ${items.length}. Show all`;
  look.textContent = needing(count);
  look.hidden = !count;
  next.disabled = items.length < 2;
  arrange(bar, [bars(bar, [], barButtons), ...(reading ? [progressOf(reading).bar] : [])]);
}

const barButtons = () =>
  html(
    "div",
    { class: "row" },
    button("", closePuzzle, { class: "quiet" }),
    button("", () => openNext(needsLook), { class: "quiet", "data-tone": "doubt", title: "Go to the next of them" }),
    button("Next", () => openNext(() => true), { class: "quiet" }),
  );

/** Goes round from the last to the first. @param {(item: Item) => boolean} isWanted */
function openNext(isWanted) {
  const items = inOrder();
  const next = items.slice(items.findIndex((item) => item === state.item) + 1).find(isWanted) ?? items.find(isWanted);
  if (next) open(next);
}

/** @param {boolean} isInView */
export function renderList(isInView) {
  // A file without puzzles is listed once its message has gone.
  const isListed = (/** @type {Upload} */ upload) =>
    itemsOf(upload).length > 0 || !(upload.hasMessage || upload.reading === "started" || isUnreadable(upload));
  const uploads = isInView ? state.uploads.filter(isListed) : [];
  find("#library").hidden = !uploads.length;
  if (!isInView) return;
  const count = state.items.filter(needsLook).length;
  fill(
    find("#tally"),
    html("span", { class: "aside" }, counted(state.items.length, "puzzle")),
    count > 0 && button(needing(count), () => openNext(needsLook), { class: "quiet", "data-tone": "doubt" }),
  );
  find("#save-everything").hidden = !state.items.length || uploads.length < 2;
  arrange(find("#puzzles"), uploads.map(section));
}

/** Puts the keyboard, and so the screen, where the user came from. @param {Item} item */
export function focusInList(item) {
  card(item).querySelector("button")?.focus();
}

/** @param {Upload} upload */
function section(upload) {
  const items = itemsOf(upload);
  const element = sections(upload, [], () => html("section", { "aria-label": upload.file.name }, html("ul")));
  const list = /** @type {Element} */ (element.lastElementChild);
  const facts = [upload.reading, upload.hasMessage, upload.reading !== "started" && outcomeOf(upload)];
  arrange(list, items.map(card));
  arrange(element, [headings(upload, facts, () => heading(upload, items.length)), list]);
  element.classList.toggle("is-booklet", items.length > 1);
  return element;
}

/** @param {Upload} upload @param {number} count Of its puzzles. */
function heading(upload, count) {
  const { file, reading, hasMessage } = upload;
  const isTroubled = !hasMessage && (reading === "stopped" || !count);
  const isAlone = count === 1 && reading === "finished";
  return html(
    "div",
    { class: "file" },
    html("h3", { dir: "auto" }, file.name),
    !isAlone && deleteButton(file.name, () => askToDeleteFile(upload)),
    isTroubled && html("p", { class: "aside" }, outcomeOf(upload)),
    html(
      "div",
      { class: "row" },
      ...(isTroubled ? remediesFor(upload) : []),
      ...(count > 1 && reading !== "started" ? fileDownloads(upload) : []),
    ),
    !hasMessage && warningsOf(upload),
  );
}

/** @param {Item} item */
function card(item) {
  const { status, puzzle } = item.now.result;
  const { label, tone } = STATUSES[status];
  const title = titleOf(item);
  const page = item.page && item.upload.pageCount > 1 ? `p. ${item.page.number} · ` : "";
  const text = [html("span", { dir: "auto" }, title), html("small", { "data-tone": tone }, page + label)];
  return cards(item, [title, label, puzzle.givens, puzzle.source?.corners], () =>
    html(
      "li",
      {},
      html("button", { class: "puzzle", onclick: () => open(item) }, thumbnail(item), ...text),
      deleteButton(title, () => askToDeletePuzzle(item)),
    ),
  );
}

/** @param {string} name @param {() => void} onclick */
const deleteButton = (name, onclick) =>
  button(icon(BIN), onclick, { class: "quiet delete", "aria-label": `Delete ${name}`, title: "Delete" });

/** @param {string} what @param {string} text @param {() => void} act */
function askToDelete(what, text, act) {
  const andRefocus = () => {
    act();
    find("#library-title").focus({ preventScroll: true });
  };
  ask(`Delete ${what}?`, `${text} This cannot be undone.`, [{ label: "Delete", style: "danger", act: andRefocus }]);
}

/** @param {Item} item */
function askToDeletePuzzle(item) {
  const { upload } = item;
  const isLast = itemsOf(upload).length === 1 && upload.reading === "finished";
  const text = `Your corrections and digits go with it${isLast ? `, and so does the copy of “${upload.file.name}”` : ""}.`;
  askToDelete(`“${titleOf(item)}”`, text, () => remove(isLast ? [upload] : [], [item]));
}

/** @param {Upload} upload */
function askToDeleteFile(upload) {
  const text = `The copy kept here goes, with its ${counted(itemsOf(upload).length, "puzzle")} and your work on them.`;
  askToDelete(`“${upload.file.name}”`, itemsOf(upload).length ? text : "The copy kept here goes.", () =>
    remove([upload], []),
  );
}

find("#to-list").addEventListener("click", closePuzzle);
find("#save-everything").addEventListener("click", () => saveJsonLines(inOrder(), "puzzles"));
find("#delete-everything").addEventListener("click", () =>
  askToDelete("everything", "All that gridlift keeps on this device goes, also what is not listed in this tab.", () => {
    clearDevice();
    remove(state.uploads, []);
  }),
);
