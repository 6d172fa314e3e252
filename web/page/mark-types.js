// Each type of mark that has a constraint of its own, and how it stands there. See rule-types.js for all others.

import { placeOf } from "./geometry.js";

/** @import {Cell, Constraint, Puzzle} from "./store.js" */
/**
 * @typedef {{name: string, label: string, kind: "number" | "numbers" | "words" | "text" | "choice" | "switch",
 *   choices?: string[], isOptional?: boolean}} Field
 * @typedef {Record<string, any>} Values
 * @typedef {object} MarkType
 * @property {string} label
 * @property {"cells" | "cell" | "pair" | "corner" | "margin" | "nowhere"} site
 * @property {string[]} [sorts] The sorts of figure as which it is printed, where the site does not say.
 * @property {{colour?: string, shape?: string, label?: string}} [look] As it is usually printed.
 * @property {string} [kind] The kind whose titles and words find it in a search, if that has another name.
 * @property {string} [help] Which cells to pick, where the site does not say.
 * @property {boolean} [isOrdered] Whether the order of picking matters.
 * @property {Field[]} [fields]
 * @property {[string, string]} [pool] For marks that share one constraint: its type, and the list that holds them.
 * @property {(constraint: Constraint) => Values} [read] Its `cells` and fields, where the constraint has others.
 * @property {(values: Values) => Values} [write] The other way.
 */

/** @param {string} name @param {string} label @returns {Field} */
const number = (name, label) => ({ name, label, kind: "number" });
/** @type {Field} */
const DIGITS = { name: "digits", label: "Digits", kind: "numbers" };
const IN_CELLS = ["shading", "cell"];
/** @type {Field[]} */
const MARGIN = [
  { name: "side", label: "Side", kind: "choice", choices: ["top", "bottom", "left", "right"] },
  number("index", "Row or column"),
];
/** @type {Pick<MarkType, "site" | "read" | "write">} */
const AT_CORNER = {
  site: "corner",
  read: ({ at }) => ({ cells: [at] }),
  write: ({ cells, ...values }) => ({ at: cells[0], ...values }),
};

/** @param {Cell} a @param {Cell} b */
export const inReadingOrder = (a, b) => placeOf(a)[0] - placeOf(b)[0] || placeOf(a)[1] - placeOf(b)[1];

/** @param {Cell[]} cells @param {number} count */
function inEqualParts(cells, count) {
  const size = cells.length / count;
  if (!Number.isInteger(size) || size < 1) throw new Error(`These cells do not make ${count} equal groups.`);
  return Array.from({ length: count }, (_, part) => cells.slice(part * size, (part + 1) * size).sort(inReadingOrder));
}

/** @type {Record<string, MarkType>} By the constraint's `type`, unless it has a pool. */
export const MARK_TYPES = {
  cage: {
    label: "Cage",
    kind: "killer",
    site: "cells",
    sorts: ["cage"],
    fields: [{ ...number("sum", "Sum"), isOptional: true }],
  },
  white: { label: "White dot", site: "pair", pool: ["kropki", "white"], look: { colour: "white", shape: "circle" } },
  black: { label: "Black dot", site: "pair", pool: ["kropki", "black"], look: { colour: "black", shape: "circle" } },
  bar: { label: "Consecutive", site: "pair", pool: ["consecutive", "pairs"], look: { shape: "bar" } },
  x: { label: "X", site: "pair", pool: ["xv", "x"], look: { label: "X" } },
  v: { label: "V", site: "pair", pool: ["xv", "v"], look: { label: "V" } },
  greater: {
    label: "Greater than",
    site: "pair",
    look: { label: "<>^v" },
    isOrdered: true,
    help: "Pick the greater cell, then the smaller.",
  },
  odd: { label: "Odd", site: "cells", sorts: IN_CELLS, pool: ["odd", "cells"], look: { shape: "circle" } },
  even: { label: "Even", site: "cells", sorts: IN_CELLS, pool: ["even", "cells"], look: { shape: "square" } },
  fortress: { label: "Fortress", site: "cells", sorts: IN_CELLS, pool: ["fortress", "cells"] },
  extra_region: { label: "Extra region", site: "cells", sorts: IN_CELLS },
  renban: { label: "Renban", site: "cells", sorts: ["line", "shading"], look: { colour: "purple" } },
  thermo: {
    label: "Thermometer",
    site: "cells",
    sorts: ["thermo"],
    isOrdered: true,
    help: "Pick its cells in order, from the bulb.",
  },
  palindrome: {
    label: "Palindrome",
    site: "cells",
    sorts: ["line"],
    look: { colour: "grey" },
    isOrdered: true,
    help: "Pick its cells in order along the line.",
  },
  arrow: {
    label: "Arrow",
    site: "cells",
    sorts: ["arrow"],
    isOrdered: true,
    help: "Pick the circle, then the arrow’s cells in order.",
    fields: [{ ...number("circled", "Circled cells"), isOptional: true }],
    read: ({ circle, path }) => ({ cells: [...circle, ...path], circled: circle.length }),
    write: ({ cells, circled = 1 }) => ({ circle: cells.slice(0, circled), path: cells.slice(circled) }),
  },
  little_killer: {
    label: "Little killer",
    site: "cells",
    sorts: ["margin"],
    isOrdered: true,
    help: "Pick the diagonal’s first two cells, from the clue.",
    fields: [number("sum", "Sum")],
  },
  quadruple: { label: "Quadruple", ...AT_CORNER, fields: [DIGITS] },
  determinant: { label: "Determinant", ...AT_CORNER, fields: [number("value", "Value")] },
  product_digit: {
    label: "Product digit",
    kind: "point_spread",
    site: "pair",
    fields: [number("value", "Last digit")],
  },
  arithmetic: {
    label: "Arithmetic",
    kind: "one_on_one",
    site: "pair",
    fields: [number("value", "Result"), { name: "op", label: "Operator", kind: "choice", choices: [..."+-*/"] }],
  },
  equation: {
    label: "Equation",
    kind: "on_the_bubble",
    site: "cells",
    isOrdered: true,
    help: "Pick its cells in reading order. Each _ takes one: __+_=__",
    fields: [{ name: "pattern", label: "Pattern", kind: "text" }],
  },
  outside: {
    label: "Outside",
    site: "margin",
    fields: [...MARGIN, DIGITS, { ...number("depth", "Depth"), isOptional: true }],
  },
  skyscraper: { label: "Skyscraper", site: "margin", fields: [...MARGIN, number("value", "Count")] },
  x_sum: { label: "X-sum", site: "margin", fields: [...MARGIN, number("value", "Sum")] },
  sandwich: { label: "Sandwich", site: "margin", fields: [...MARGIN, number("value", "Sum")] },
  clone: {
    label: "Clones",
    site: "cells",
    sorts: ["shading"],
    isOrdered: true,
    help: "Pick the cells of one shape, then those of the next.",
    fields: [number("shapes", "Shapes")],
    read: ({ groups }) => ({ cells: groups.flat(), shapes: groups.length }),
    write: ({ cells, shapes }) => ({ groups: inEqualParts(cells, shapes) }),
  },
  matching_boxes: {
    label: "Matching boxes",
    site: "cells",
    isOrdered: true,
    help: "Pick the top left of each left box, then of each right box.",
    read: ({ left, right }) => ({ cells: [...left, ...right] }),
    write: ({ cells }) => ({ left: inEqualParts(cells, 2)[0], right: inEqualParts(cells, 2)[1] }),
  },
  crossnumber: {
    label: "Crossnumber",
    site: "cells",
    help: "Pick the shaded cells.",
    fields: [{ name: "words", label: "Words", kind: "words" }],
    read: ({ shaded }) => ({ cells: shaded }),
    write: ({ cells, words }) => ({ shaded: cells, words }),
  },
  stars: { label: "Stars", site: "nowhere", fields: [number("count", "Stars in a row")] },
  // An exchange keeps every region at its size, so that each step is a valid puzzle.
  region_swap: {
    label: "Region border",
    site: "pair",
    sorts: [],
    help: "Pick two cells that should exchange regions.",
  },
  figure: {
    label: "Printed figure",
    site: "cells",
    help: "Say what type it is, call it decoration, or remove it.",
    fields: [
      { name: "label", label: "Label", kind: "text", isOptional: true },
      { name: "meaning", label: "Meaning", kind: "choice", choices: ["unknown", "decoration"] },
    ],
  },
  unknown: {
    label: "Unknown mark",
    site: "cells",
    help: "Say what type it is, or remove it.",
    fields: [{ name: "note", label: "Note", kind: "text", isOptional: true }],
  },
};

/** The types of what has no rule. They can be changed, but no new mark has one. */
export const UNEXPLAINED = ["figure", "unknown"];

/** @type {{label: string, constraint: Constraint, layout?: string}[]} Rules that are simply on or off. */
export const SWITCHES = [
  { label: "Falling diagonal", constraint: { type: "diagonal", direction: "down" } },
  { label: "Rising diagonal", constraint: { type: "diagonal", direction: "up" } },
  { label: "Anti-knight", constraint: { type: "anti_knight" } },
  { label: "Anti-king", constraint: { type: "anti_king" } },
  { label: "Regions pair up", constraint: { type: "paired_regions" } },
  { label: "No repeats along slants", constraint: { type: "slants" }, layout: "hex" },
];

/** @param {Constraint} a @param {Constraint} b */
export const isSameRule = (a, b) => a.type === b.type && a.direction === b.direction;

/** @param {Puzzle} puzzle */
export const switchesFor = (puzzle) => SWITCHES.filter(({ layout }) => !layout || layout === puzzle.layout);

/** @type {Record<string, string | undefined>} The constraints that may be exhaustive, and what that says. */
export const EXHAUSTIVE = {
  kropki: "All dots are given",
  consecutive: "All consecutive pairs are marked",
  xv: "All X and V are given",
};
