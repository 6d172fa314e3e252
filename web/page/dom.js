// Builds elements. Text only ever becomes text nodes, so nothing from a file can turn into markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, unknown>} Attributes Functions become listeners: `onclick` for `click`. */

/** @param {string} selector @returns {any} */
export const find = (selector) => document.querySelector(selector);

/** @param {string} tag @param {Attributes} [attributes] @param {...Child} children @returns {any} */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} [attributes] @param {...Child} children @returns {any} */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick: () => onclick(), ...attributes }, label);

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => void} set */
export function checkbox(label, checked, set) {
  const onchange = (/** @type {any} */ { target }) => set(target.checked);
  return html("label", { class: "switch" }, html("input", { type: "checkbox", checked, onchange }), label);
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {Element} element @param {Attributes} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * Replaces an element's children, and keeps the keyboard's focus at its place among their controls.
 * @param {Element} parent @param {...Child} children
 */
export function fill(parent, ...children) {
  const controls = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("a, button, input, select")]);
  const place = controls().findIndex((control) => control === document.activeElement);
  parent.replaceChildren(...present(children));
  controls()[place]?.focus({ preventScroll: true });
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
