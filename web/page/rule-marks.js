// The uses of rules that formulas define, as marks: from a constraint to the editor's picks and fields, and back.

import { valuesOfFigure } from "./figures.js";
import { cellAt, DIRECTIONS, directionOf, placeOf, rayFrom } from "./geometry.js";
import { inReadingOrder } from "./mark-types.js";
import { fitsSort, isOnlyLabel, PARAMETER } from "./rule-types.js";
import { isExhaustive, setExhaustive, usesOf } from "./rules.js";

/** @import {Cell, Constraint, Figure, Puzzle, Rule} from "./store.js" */
/** @import {Draft, Mark} from "./marks.js" */
/** @import {Values} from "./mark-types.js" */

/** @param {Puzzle} puzzle @param {Rule} rule @param {number} index Of its constraint. @returns {Mark} */
export function markOfUse(puzzle, rule, index) {
  const { type, parameters, exhaustive, ...look } = puzzle.constraints[index];
  const printed = { cells: [], ...look, figure: rule.definition.figure };
  const values = { ...valuesOfFigure(printed), ...sharedValues(puzzle, rule, parameters) };
  return { type: "rule", rule, printed, cells: picksOf(printed), values, index };
}

/** The fields that a mark has in common with the rule's others.
 * @param {Puzzle} puzzle @param {Rule} rule @param {Record<string, number>} [parameters] @returns {Values} */
export function sharedValues(puzzle, { name, definition }, parameters = usesOf(puzzle, name)[0]?.parameters) {
  const numbers = Object.entries(parameters ?? definition.parameters ?? {});
  return {
    ...Object.fromEntries(numbers.map(([parameter, number]) => [PARAMETER + parameter, number])),
    exhaustive: isExhaustive(puzzle, name) ? "on" : "",
  };
}

/** The cells that one would pick to make a figure. @param {Figure} figure */
export function picksOf({ figure, cells, circle = [] }) {
  if (["corner", "margin", "pointer"].includes(figure)) return cells.slice(0, 1);
  if (figure === "line" && cells.length > 2 && cells[0] === cells.at(-1)) return cells.slice(0, -1);
  return [...circle.filter((cell) => cell !== cells[0]), ...cells];
}

/** @param {Puzzle} puzzle Is changed. @param {Rule} rule @param {Draft} draft @param {Values} values @param {number} index */
export function addUse(puzzle, rule, { cells: picks, original }, values, index) {
  const { name, definition } = rule;
  const names = Object.keys(definition.parameters ?? {});
  const parameters = names.length ? Object.fromEntries(names.map((key) => [key, values[PARAMETER + key]])) : undefined;
  const printed = original?.printed && fitsSort(rule, original.printed.figure) ? original.printed : undefined;
  const needsCells = !["none", "given"].includes(definition.figure);
  puzzle.rules = { ...puzzle.rules, [name]: definition };
  // That all marks are given says something even where there are none.
  if (picks.length || !needsCells || !values.exhaustive) {
    if (needsCells && !picks.length) throw new Error("Pick its cells on the drawing first.");
    const uses = placed(puzzle, definition.figure, picks, values, printed).map((place) => ({
      type: name,
      ...lookOf(rule, values, printed, place),
      parameters,
    }));
    puzzle.constraints.splice(index, 0, ...uses);
  }
  if (definition.unmarked) setExhaustive(puzzle, name, Boolean(values.exhaustive), parameters);
}

/** A figure keeps the look in which it was printed, but for what the editor has a field for.
 * @param {Rule} rule @param {Values} values @param {Figure | undefined} printed @param {Partial<Figure>} place */
function lookOf(rule, values, printed, place) {
  const { figure, decoration, circle, places, ...kept } = printed ?? /** @type {Partial<Figure>} */ ({});
  const typed = ["label", "colour", "shape"].filter((name) => name in values).map((name) => [name, values[name]]);
  const hasMoved = String(place.cells) !== String(kept.cells);
  const look = { ...kept, places: hasMoved ? undefined : places, ...Object.fromEntries(typed), ...place };
  if (isOnlyLabel(rule) && !look.label && !look.shape && !look.colour) throw new Error("“Label” is missing.");
  return look;
}

/**
 * Where the figures stand that these picks make, with their cells in the order that formulas expect.
 * @param {Puzzle} puzzle @param {string} sort @param {Cell[]} picks @param {Values} values @param {Figure} [printed]
 * @returns {Partial<Figure>[]}
 */
function placed(puzzle, sort, picks, { label, direction, loop, circled = 1 }, printed) {
  const isUnmoved = printed && String(picks) === String(picksOf(printed));
  const step = DIRECTIONS.get(direction) ?? [0, 0];
  const isUnturned = isUnmoved && direction === directionOf(printed);
  switch (sort) {
    case "none":
      return [{ cells: printed?.cells ?? [] }];
    case "cell":
      return picks.map((cell) => ({ cells: [cell] }));
    case "edge":
      return [{ cells: isUnmoved && label === printed.label ? picks : alongSign(picks, label) }];
    case "corner": {
      const [row, col] = placeOf(picks[0]);
      return [{ cells: [0, 1, 2, 3].map((i) => cellAt(row + (i >> 1), col + (i & 1))) }];
    }
    case "pointer": {
      const cells = isUnturned ? printed.cells : rayFrom(puzzle, picks[0], step);
      // Its label may be the arrow itself, and must be where no second cell shows the way.
      const isArrow = DIRECTIONS.has(label) || (!label && cells.length < 2);
      return [{ cells, ...(isArrow && { label: direction }) }];
    }
    case "margin": {
      const [start] = rayFrom(puzzle, picks[0], [-step[0], -step[1]]).slice(-1);
      return [{ cells: isUnturned ? printed.cells : rayFrom(puzzle, start, step) }];
    }
    case "line":
    case "thermo":
    case "link":
    case "arrow": {
      const count = Math.max(circled, 1);
      const cells = [...picks.slice(count - 1), ...(loop ? [picks[0]] : [])];
      if (cells.length < 2 && !isUnmoved) throw new Error("Pick two cells or more.");
      return [{ cells, circle: count > 1 ? picks.slice(0, count).sort(inReadingOrder) : undefined }];
    }
    default:
      return [{ cells: isUnmoved ? picks : picks.toSorted(inReadingOrder) }];
  }
}

/** Two cells in reading order, unless the sign between them points the other way. @param {Cell[]} picks @param {string} [label] */
function alongSign(picks, label) {
  const pair = picks.toSorted(inReadingOrder);
  const [[row, col], [nextRow, nextCol] = []] = pair.map(placeOf);
  if (!nextRow && !nextCol) throw new Error("Pick the two cells that it stands between.");
  if (Math.max((nextRow ?? 0) - row, Math.abs((nextCol ?? 0) - col)) > 1) throw new Error("These cells do not touch.");
  const [forwards, backwards] = row === nextRow ? "><" : "v^";
  if (/^[<>^v]$/.test(label ?? "") && label !== forwards && label !== backwards) {
    throw new Error(`A sign between these cells is ${forwards} or ${backwards}.`);
  }
  return label === backwards ? pair.reverse() : pair;
}

/** @param {Constraint[]} constraints Are changed. @param {number} index */
export function removeUse(constraints, index) {
  const [{ type, parameters, exhaustive }] = constraints.splice(index, 1);
  // The rule's other marks are still all that there are.
  if (exhaustive) constraints.push({ type, parameters, exhaustive });
}
