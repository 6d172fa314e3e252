// Says that a request is still being waited for, and lets the user give it up.

import { button, html } from "./dom.js";

export const CANCELLED = "You stopped waiting, so this was not done";
const PATIENCE_MS = 4000;
const WORDS = "Still waiting. The first start, a large file or a hard puzzle can take a while.";

/** @type {Set<AbortController>} */
const overdue = new Set();
const words = html("span", { role: "status" });
const stop = button("Stop waiting", () => overdue.forEach((request) => request.abort(new Error(CANCELLED))));
const banner = html("div", { id: "waiting" }, words, stop);

function render() {
  // All that lies outside a modal dialog is inert.
  const parent = document.querySelector("dialog:modal") ?? document.body;
  if (banner.parentNode !== parent) parent.prepend(banner);
  const text = overdue.size ? WORDS : "";
  if (words.textContent !== text) words.textContent = text;
  stop.hidden = !overdue.size;
}

/**
 * Runs a request, and shows the banner whenever it has been silent for some seconds.
 * @template T @param {(signal: AbortSignal, onProgress: () => void) => Promise<T>} run @returns {Promise<T>}
 */
export async function watched(run) {
  const request = new AbortController();
  const { signal } = request;
  let timer = 0;
  const rest = () => {
    clearTimeout(timer);
    if (overdue.delete(request)) render();
  };
  const onProgress = () => {
    signal.throwIfAborted();
    rest();
    timer = setTimeout(() => {
      overdue.add(request);
      render();
    }, PATIENCE_MS);
  };
  onProgress();
  try {
    return await new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      run(signal, onProgress).then(resolve, reject);
    });
  } finally {
    rest();
  }
}

new MutationObserver(render).observe(document.body, { subtree: true, attributeFilter: ["open"] });
render();
