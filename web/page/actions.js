// Opening a puzzle, and moving about in it.

import { completeReview, isReviewed } from "./entries.js";
import { enqueue, events, state, update } from "./store.js";

/** @import {Cell, Item, Version} from "./store.js" */

/** Whether the user chose Correct, rather than being taken there by a puzzle that needs it. */
let hasChosenCorrect = false;

/** @param {Item} item */
export function open(item) {
  const before = { item: state.item, tab: state.tab };
  // Whoever is correcting a file must not find that their next digit has become an entry.
  hasChosenCorrect &&= state.tab === "Correct" && item.upload === state.item?.upload;
  const isSound = ["solved", "filled"].includes(item.now.result.status);
  const tab = item === state.item ? state.tab : isSound && !hasChosenCorrect ? "Solve" : "Correct";
  update({ item, tab, selected: undefined, draft: undefined, notice: undefined });
  enqueue(async () => {
    try {
      if (!item.now.review) await completeReview(item.now);
    } catch (error) {
      if (state.item !== item) return;
      if (before.item?.now.review && state.items.includes(before.item)) {
        Object.assign(state, before);
        throw error;
      }
      // With nothing drawn yet, only the list of files can show it.
      item.upload.error = /** @type {Error} */ (error).message;
    }
  });
}

/** @param {typeof state.tab} tab */
export function chooseTab(tab) {
  hasChosenCorrect = tab === "Correct";
  update({ tab, notice: undefined });
}

/** @param {Cell | undefined} selected */
export const select = (selected) => update({ selected, notice: undefined });

/** Asked about only once while it is in view, so that a failure does not repeat. @type {Version | undefined} */
let underExport;

// The link under Export holds the entries, so it is made anew when it comes into view.
events.addEventListener("change", () => {
  const version = state.tab === "Export" ? state.item?.now : undefined;
  if (version === underExport) return;
  underExport = version;
  if (version?.review && !isReviewed(version)) enqueue(() => completeReview(version));
});
