// Asks before something that cannot be taken back.

import { button, fill, find } from "./dom.js";

const dialog = find("#question");

/**
 * Cancel has the focus, so that a key pressed twice does no harm.
 * @param {string} title @param {string} text @param {{label: string, style?: string, act: () => unknown}[]} answers
 */
export function ask(title, text, answers) {
  find("#question-title").textContent = title;
  find("#question-text").textContent = text;
  const choose = (/** @type {() => unknown} */ act) => () => {
    dialog.close();
    act();
  };
  fill(
    find("#question .answers"),
    ...answers.map(({ label, style, act }) => button(label, choose(act), { class: style })),
    button("Cancel", () => dialog.close(), { autofocus: true }),
  );
  dialog.showModal();
}
