// Takes files and shortcuts from the browser, and redraws the page when its state changes.

import { select } from "./actions.js";
import * as api from "./api.js";
import { PRIVACY, start } from "./backend.js";
import { renderBoard } from "./board.js";
import { find } from "./dom.js";
import { closeEditor } from "./editor.js";
import { redo, undo } from "./edits.js";
import { completeReview } from "./entries.js";
import { addFiles } from "./files.js";
import { restore } from "./keeping.js";
import { focusInList, renderBar, renderList } from "./list.js";
import { renderMessages } from "./messages.js";
import { startNavigation } from "./navigation.js";
import { renderDock } from "./panels.js";
import { renderPhoto } from "./photo.js";
import { renderPicture } from "./picture.js";
import { closePuzzle, enqueue, events, messageOf, state, tell, update } from "./store.js";
import { renderSummary } from "./summary.js";

/** @import {Item, Version} from "./store.js" */

const main = find("#review");
/** @type {Item | undefined} */
let drawnItem;
/** @type {Version | undefined} */
let openVersion;

/**
 * A step that was only read or restored has no drawing yet. Failing that, and with no other puzzle to stay on, the
 * user is taken to the list.
 * @param {Version} version
 */
async function complete(version) {
  const retract = main.hidden && tell({ text: "Opening…", isLasting: true });
  try {
    await completeReview(version);
  } catch (error) {
    tell(messageOf(error));
    if (state.item?.now === version) closePuzzle();
  }
  if (retract) retract();
}

function renderBusy() {
  main.ariaBusy = String(state.pendingTasks > 0);
}

function renderFiles() {
  renderMessages(!main.hidden);
  renderBar(main.hidden ? undefined : state.item);
  renderList(main.hidden);
}

function render() {
  const { item } = state;
  const version = item?.now;
  const isAlone = !drawnItem || drawnItem === item;
  if (version && !version.review && version !== openVersion && isAlone) enqueue(() => complete(version));
  openVersion = version;

  const left = item ? undefined : drawnItem;
  if (!item || version?.review) {
    if (!drawnItem !== !item) scrollTo(0, 0);
    drawnItem = item;
  }
  // Until a newly opened puzzle is drawn, the one before it stays in view and must take no input.
  main.inert = item !== drawnItem;
  main.hidden = find("#header-actions").hidden = find("#to-list").hidden = !drawnItem;
  find("#welcome").hidden = Boolean(drawnItem);
  renderBusy();
  renderFiles();
  if (left) focusInList(left);
  if (!item || !version?.review) return;
  renderPhoto(item, renderBoard(item, version.review).viewBox.baseVal);
  renderPicture();
  renderSummary(item);
  renderDock(item, version.review);
}

/** @param {Event} event */
const isInField = ({ target }) =>
  target instanceof Element && Boolean(target.closest("input:not([type=checkbox]), dialog"));

events.addEventListener("change", render);
events.addEventListener("files", renderFiles);
events.addEventListener("busy", renderBusy);

for (const picker of document.querySelectorAll("[data-pick]")) {
  picker.addEventListener("click", () => find(`#${picker.getAttribute("data-pick")}`).click());
}
for (const input of [find("#camera"), find("#chooser")]) {
  input.addEventListener("change", () => {
    addFiles([...input.files]);
    input.value = "";
  });
}

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("is-drop-target");
});
addEventListener("dragleave", () => document.body.classList.remove("is-drop-target"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("is-drop-target");
  addFiles([...(event.dataTransfer?.files ?? [])]);
});

addEventListener("paste", (event) => {
  if (isInField(event) || !event.clipboardData) return;
  const [files, text] = [[...event.clipboardData.files], event.clipboardData.getData("text")];
  if (files.length || text.trim()) addFiles(files.length ? files : [new File([text], "pasted.txt")]);
});

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (key === "escape" && !find("dialog[open]")) {
    if (state.draft) closeEditor();
    else select(undefined);
  } else if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key) && !isInField(event)) {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
});

find("#privacy").textContent = PRIVACY;
restore().then(startNavigation);
start(addFiles);
api.kinds().then((kinds) => update({ kinds }));
