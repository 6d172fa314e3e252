// Opening a puzzle, and moving about in it.

import { completeReview, isReviewed } from "./entries.js";
import { closePuzzle, enqueue, events, messageOf, state, tell, update } from "./store.js";

/** @import {Cell, Item, Upload, Version} from "./store.js" */

/** The file under which the user chose Correct, rather than being taken there. @type {Upload | undefined} */
let correcting;

/** @param {Item} item */
export function open(item) {
  const before = { item: state.item, tab: state.tab };
  // Whoever is correcting a file must not find that their next digit has become an entry.
  if (item.upload !== correcting) correcting = undefined;
  const isSound = ["solved", "filled"].includes(item.now.result.status);
  const tab = item === state.item ? state.tab : isSound && !correcting ? "Solve" : "Correct";
  update({ item, tab, selected: undefined, draft: undefined, notice: undefined });
  enqueue(async () => {
    try {
      if (!item.now.review) await completeReview(item.now);
    } catch (error) {
      if (state.item !== item) return;
      tell(messageOf(error));
      if (before.item?.now.review && state.items.includes(before.item)) Object.assign(state, before);
      else closePuzzle();
    }
  });
}

/** @param {typeof state.tab} tab */
export function chooseTab(tab) {
  correcting = tab === "Correct" ? state.item?.upload : undefined;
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
