// A field that finds one among hundreds of kinds, by its titles or by the words of its rule.

import { button, fill, html } from "./dom.js";

/** @typedef {{value: string, label: string, words?: string, titles?: string[], isSecondary?: boolean}} Choice */

const MOST_SHOWN = 30;

/** The choices that hold every word, those that have them in a title first and the secondary ones last. @param {Choice[]} choices @param {string} query */
function matching(choices, query) {
  const plain = (/** @type {string} */ text) =>
    text
      .toLowerCase()
      .replace(/[\s_-]+/g, " ")
      .trim();
  const wanted = plain(query);
  const holdsAll = (/** @type {string} */ text) => wanted.split(" ").every((word) => text.includes(word));
  const rank = (/** @type {Choice} */ { label, titles = [], words = "" }) => {
    const names = [label, ...titles].map(plain);
    const tests = [
      names.includes(wanted),
      names[0].startsWith(wanted),
      holdsAll(names.join(" ")),
      holdsAll([...names, plain(words)].join(" ")),
    ];
    return tests.indexOf(true);
  };
  const tier = (/** @type {Choice} */ { isSecondary }) => Number(isSecondary ?? false);
  const ranked = choices.map((choice) => ({ choice, rank: rank(choice) })).filter(({ rank }) => rank >= 0);
  return ranked.sort((a, b) => tier(a.choice) - tier(b.choice) || a.rank - b.rank).map(({ choice }) => choice);
}

/** The field, and the list of what it finds.
 * @param {Choice[]} choices @param {(value: string) => void} choose @param {boolean} [isAlwaysListed] */
export function searchAmong(choices, choose, isAlwaysListed = false) {
  const list = html("div", { class: "found", hidden: true });
  const entry = (/** @type {Choice} */ { value, label, words }) =>
    button(html("span", {}, html("b", {}, label), " ", words), () => {
      field.value = "";
      oninput();
      // Else a phone's keyboard would stay up, over the drawing.
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      choose(value);
    });
  const oninput = () => {
    const found = matching(choices, field.value);
    const rest = found.length
      ? found.length > MOST_SHOWN && "Type more to see the others."
      : "No kind has these words.";
    fill(list, ...found.slice(0, MOST_SHOWN).map(entry), rest && html("p", { class: "aside" }, rest));
    list.hidden = !isAlwaysListed && !field.value.trim();
    list.scrollTop = 0;
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (field.value.trim()) list.querySelector("button")?.click();
  };
  const field = html("input", {
    type: "search",
    "aria-label": "Search the kinds",
    placeholder: isAlwaysListed ? "Search by title or words" : "Title or words",
    autocomplete: "off",
    oninput,
    onkeydown,
  });
  if (isAlwaysListed) oninput();
  return { field, list };
}
