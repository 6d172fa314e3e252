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

/** @param {string} text */
export const sentence = (text) => capitalised(text).replace(/(?<![.?!…])$/, ".");

/** @param {string} d The path, in a square of 24. */
export const icon = (d) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

/**
 * Gives a function that builds an owner's element again only when the facts that it shows have changed, so that a
 * booklet's progress disturbs no click or typing.
 */
export function memory() {
  /** @type {WeakMap<object, {key: string, element: HTMLElement}>} */
  const built = new WeakMap();
  return (/** @type {object} */ owner, /** @type {unknown[]} */ facts, /** @type {() => HTMLElement} */ make) => {
    const [key, last] = [JSON.stringify(facts), built.get(owner)];
    const element = last?.key === key ? last.element : make();
    built.set(owner, { key, element });
    return element;
  };
}

/** Makes these an element's children, and leaves alone those that are there. @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
