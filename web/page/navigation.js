// Lets Back close a dialog, then a mark, then the puzzle. Each of these layers has an entry in the browser's history.

import { open } from "./actions.js";
import { closeEditor } from "./editor.js";
import { keyOf } from "./records.js";
import { closePuzzle, events, state } from "./store.js";

/** While the page and the history are being brought together, neither follows the other. */
let isStepping = false;

/** How to close each thing that is open, from the lowest up. */
const layers = () => [
  ...(state.item ? [closePuzzle] : []),
  ...(state.draft ? [closeEditor] : []),
  ...[...document.querySelectorAll("dialog")].filter(({ open }) => open).map((dialog) => () => dialog.close()),
];

/** An entry that was made elsewhere is taken for that of the top layer. */
const depthInHistory = () => history.state?.depth ?? layers().length;

function followPage() {
  if (isStepping) return;
  const [depth, puzzle] = [layers().length, state.item && String(keyOf(state.item))];
  if (depthInHistory() > depth) {
    isStepping = true;
    history.go(depth - depthInHistory());
    return;
  }
  while (depthInHistory() < depth) history.pushState({ depth: depthInHistory() + 1, puzzle }, "");
  if (history.state?.depth !== depth || history.state.puzzle !== puzzle) history.replaceState({ depth, puzzle }, "");
}

function followHistory() {
  if (!isStepping) {
    isStepping = true;
    for (const close of layers().slice(depthInHistory()).reverse()) close();
    if (!state.item) reopen(history.state?.puzzle);
  }
  isStepping = false;
  followPage();
}

/** @param {unknown} key */
function reopen(key) {
  const item = state.items.find((item) => String(keyOf(item)) === String(key));
  if (item) open(item);
}

/** A tab that is reloaded opens its own puzzle. @param {unknown} lastOpen The key of the one last open in any tab. */
export function startNavigation(lastOpen) {
  if (!state.item) reopen(history.state ? history.state.puzzle : lastOpen);
  if (!history.state) history.replaceState({ depth: 0 }, "");
  addEventListener("popstate", followHistory);
  for (const name of ["change", "files"]) events.addEventListener(name, followPage);
  new MutationObserver(followPage).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  followPage();
}
