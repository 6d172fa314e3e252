// Takes files and shortcuts from the browser, and redraws the page when its state changes.

import { select } from "./actions.js";
import * as api from "./api.js";
import { PRIVACY, start } from "./backend.js";
import { renderBoard } from "./board.js";
import { find } from "./dom.js";
import { closeEditor } from "./editor.js";
import { redo, undo } from "./edits.js";
import { addFiles, renderFiles } from "./files.js";
import { renderDock } from "./panels.js";
import { renderPhoto } from "./photo.js";
import { events, state, update } from "./store.js";
import { renderSummary } from "./summary.js";

const main = find("#review");

function renderBusy() {
  main.ariaBusy = String(state.pendingTasks > 0);
}

function render() {
  const { item } = state;
  const review = item?.now.review;
  renderBusy();
  renderFiles();
  // Until a newly opened puzzle is drawn, the one before it stays in view and must take no input.
  main.inert = !review;
  if (!item || !review) return;
  main.hidden = find("#header-actions").hidden = false;
  find("#welcome").hidden = true;
  renderPhoto(item, renderBoard(item, review).viewBox.baseVal);
  renderSummary(item);
  renderDock(item, review);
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
  if (key === "escape" && !find("#corners").open) {
    if (state.draft) closeEditor();
    else select(undefined);
  } else if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key) && !isInField(event)) {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
});

find("#privacy").textContent = PRIVACY;
start(addFiles);
api.kinds().then((kinds) => update({ kinds }));
