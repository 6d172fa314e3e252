// The type of mark of a rule that a formula defines. It follows from the rule's figure and from what the formula reads.

import { DIRECTIONS } from "./geometry.js";
import { reads, ruleTitle } from "./rules.js";

/** @import {Field, MarkType} from "./mark-types.js" */
/** @import {Rule} from "./store.js" */

/** @type {Record<string, Pick<MarkType, "site" | "help" | "isOrdered"> & {group: string}>} */
export const FIGURES = {
  line: { group: "Lines", site: "cells", isOrdered: true, help: "Pick its cells in order along the line." },
  thermo: { group: "From a bulb", site: "cells", isOrdered: true, help: "Pick its cells in order, from the bulb." },
  arrow: { group: "Arrows", site: "cells", isOrdered: true, help: "Pick its cells in order, from its start." },
  link: {
    group: "Between two shapes",
    site: "cells",
    isOrdered: true,
    help: "Pick its cells in order, ends included.",
  },
  cage: { group: "Cages", site: "cells" },
  shading: { group: "Shading", site: "cells" },
  cell: { group: "In a cell", site: "cells", help: "Pick each cell that has this mark; pick one again to drop it." },
  pointer: { group: "Arrows in a cell", site: "cell", help: "Pick the cell that holds the arrow." },
  edge: { group: "Between two cells", site: "pair" },
  corner: { group: "On a corner", site: "corner" },
  margin: { group: "Outside the grid", site: "cell", help: "Pick a cell on its line, and say which way it looks." },
  none: { group: "Without marks", site: "nowhere" },
  given: {
    group: "Printed digits",
    site: "cells",
    help: "Pick the printed digits that it speaks of, or none for all.",
  },
};

const COLOURS = ["white", "grey", "black", "red", "orange", "yellow", "green", "blue", "purple", "pink"];
const SHAPES = ["circle", "square", "diamond", "triangle", "hexagon", "star", "cross", "bar", "slash", "backslash"];
/** What a parameter's field is called, so that it takes the name of no other field. */
export const PARAMETER = "parameter ";

/** Whether a mark would be invisible without a label. @param {Rule} rule */
export const isOnlyLabel = ({ definition: { figure, look } }) =>
  ["edge", "corner", "margin", "cell"].includes(figure) &&
  !(look?.shape || look?.label || (figure === "cell" && look?.colour));

/** @param {Rule} rule @param {boolean} hasLabel Whether the mark in hand has one. @returns {MarkType} */
export function typeOfRule(rule, hasLabel) {
  const { figure, parameters = {}, unmarked } = rule.definition;
  const readsLabel = figure !== "given" && reads(rule, "label", "value", "numbers", "digits", "labels", "values");
  const needsLabel = isOnlyLabel(rule) && !reads(rule, "shape");
  /** @type {(name: string, label: string, kind: Field["kind"], choices?: string[]) => Field} */
  const optional = (name, label, kind, choices) => ({ name, label, kind, choices, isOptional: true });
  /** @type {(Field | false)[]} */
  const fields = [
    (readsLabel || needsLabel || hasLabel) && optional("label", "Label", "text"),
    FIGURES[figure].site === "cell" && {
      name: "direction",
      label: "Direction",
      kind: "choice",
      choices: [...DIRECTIONS.keys()],
    },
    reads(rule, "colour") && optional("colour", "Colour", "choice", ["", ...COLOURS]),
    reads(rule, "shape") && optional("shape", "Shape", "choice", ["", ...SHAPES]),
    figure === "arrow" && reads(rule, "circle") && optional("circled", "Circled cells", "number"),
    ...Object.keys(parameters).map((name) => ({ ...optional(PARAMETER + name, name, "number"), isOptional: false })),
    figure === "line" && optional("loop", "Closed loop", "switch"),
    Boolean(unmarked) && optional("exhaustive", "All marks are given", "switch"),
  ];
  return { ...FIGURES[figure], label: ruleTitle(rule), fields: fields.filter((field) => field !== false) };
}

/** Whether a rule can explain a printed figure of this sort. @param {Rule} rule @param {string} sort */
export const fitsSort = ({ definition: { figure } }, sort) =>
  figure === sort || (figure === "cell" && sort === "shading") || (figure === "none" && sort === "words");
