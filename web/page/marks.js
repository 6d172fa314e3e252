// A puzzle's constraints as marks that can be tapped one at a time: one dot, not "the kropki constraint".

import { editedFigure, markOfFigure, ownCells } from "./figures.js";
import { cellAt, centreOf, placeOf, pointAt, UNIT } from "./geometry.js";
import { inReadingOrder, MARK_TYPES, SWITCHES } from "./mark-types.js";
import { addUse, markOfUse, removeUse } from "./rule-marks.js";
import { FIGURES, typeOfRule } from "./rule-types.js";
import { isMarkless, ruleOf, ruleTitle } from "./rules.js";

/** @import {Cell, Constraint, Doubt, Figure, Grid, Point, Puzzle, Rule} from "./store.js" */
/**
 * @typedef {{type: string, rule?: Rule}} Typed The type is "rule" where a formula defines it.
 * @typedef {Typed & {cells: Cell[], values: Record<string, any>, index: number, placeInPool?: number,
 *   printed?: Figure, placeInFigures?: number}} Mark `index` is its constraint's, and -1 for an unexplained figure.
 *   Such a figure has `printed`, and so has the mark of a rule.
 * @typedef {Typed & {cells: Cell[], texts: Record<string, string>, original?: Mark, answers?: Doubt,
 *   cluster?: import("./clusters.js").Cluster}} Draft A mark in the editor, with its fields as typed, or a whole cluster.
 *   `answers` is the doubt about a printed rule that saving it settles.
 */

/** @param {Typed & {texts?: Draft["texts"], original?: Mark}} typed */
export const typeOf = ({ type, rule, texts, original }) =>
  rule ? typeOfRule(rule, Boolean(texts?.label || original?.printed?.label)) : MARK_TYPES[type];

/** Unlike `typeOf`, it reads no formula. @param {Typed} typed */
const siteOf = ({ type, rule }) => (rule ? FIGURES[rule.definition.figure] : MARK_TYPES[type]).site;

/** @param {Puzzle} puzzle @returns {Mark[]} */
export function marksOf(puzzle) {
  const explained = puzzle.constraints.flatMap((constraint, index) => {
    const rule = ruleOf(puzzle, constraint.type);
    if (!rule) return marksIn(constraint, index);
    return isMarkless(constraint) ? [] : markOfUse(puzzle, rule, index);
  });
  return [...explained, ...(puzzle.figures ?? []).map(markOfFigure)];
}

/** @param {Constraint} constraint @param {number} index @returns {Mark[]} */
function marksIn(constraint, index) {
  if (SWITCHES.some((rule) => rule.constraint.type === constraint.type)) return [];
  const pooled = Object.entries(MARK_TYPES).filter(([, { pool }]) => pool?.[0] === constraint.type);
  if (pooled.length) {
    return pooled.flatMap(([type, { pool = [] }]) =>
      /** @type {(Cell | Cell[])[]} */ (constraint[pool[1] ?? ""]).map((member, placeInPool) => ({
        type,
        cells: [member].flat(),
        values: {},
        index,
        placeInPool,
      })),
    );
  }
  const isListed = Object.hasOwn(MARK_TYPES, constraint.type);
  if (!isListed) return [{ type: "unknown", cells: [], values: { note: constraint.type }, index }];
  const { cells = [], ...values } = { ...constraint, ...MARK_TYPES[constraint.type].read?.(constraint) };
  return [{ type: constraint.type, cells, values, index }];
}

/** @param {Mark} mark */
export function labelOf({ type, rule, values, printed: figure }) {
  if (rule) return `${ruleTitle(rule)} ${values.label}`.trim();
  if (figure) return `${figure.decoration ? "Decorative" : "Unknown"} ${figure.figure} ${values.label}`.trim();
  const { label, fields = [] } = MARK_TYPES[type];
  const printed = fields.filter(({ name }) => ["sum", "value", "op", "digits", "count", "note"].includes(name));
  return [label, ...printed.flatMap(({ name }) => values[name] ?? [])].join(" ");
}

/** The row and column just outside the first grid, at a margin clue. @param {Grid} grid @param {Record<string, any>} clue @returns {Point} */
function marginPlace(grid, { side, index }, distance = 1) {
  const [top, left] = placeOf(grid.at);
  const across = side === "top" || side === "left" ? -distance : grid.regions.length - 1 + distance;
  return side === "top" || side === "bottom" ? [top + across, left + index - 1] : [top + index - 1, left + across];
}

/** The cells from which a mark is reached. @param {Grid} grid @param {Mark} mark */
export function cellsTouching(grid, { type, cells, values, printed }) {
  if (printed) return ownCells(printed);
  const { site } = MARK_TYPES[type];
  if (site === "margin") return [cellAt(...marginPlace(grid, values, 0))];
  if (site !== "corner") return cells;
  return cells.map(placeOf).flatMap(([row, col]) => [0, 1, 2, 3].map((i) => cellAt(row + (i >> 1), col + (i & 1))));
}

/**
 * Where a tap means this mark rather than the cell beneath it. Lines and shading have no such place.
 * @param {Puzzle} puzzle @param {Grid} grid @param {Mark} mark @returns {{value: Mark, at: Point, reach: number}[]}
 */
export function targetsOf(puzzle, grid, mark) {
  const site = siteOf(mark);
  const { figure: sort, cells } = mark.printed ?? { cells: mark.cells };
  const target = (/** @type {Point} */ at, reach = 0.26) => ({ value: mark, at, reach });
  if (site === "margin") {
    return [0.95, 1.4, 1.8].map((distance) => target(pointAt(puzzle, marginPlace(grid, mark.values, distance)), 0.45));
  }
  if (mark.type === "cage" || sort === "cage") {
    const [x, y] = centreOf(puzzle, cells.toSorted(inReadingOrder)[0]);
    return [target([x - 0.3 * UNIT, y - 0.33 * UNIT])];
  }
  const [first, second] = cells.map(placeOf);
  const along = (/** @type {number} */ share) =>
    pointAt(puzzle, [first[0] + (second[0] - first[0]) * share, first[1] + (second[1] - first[1]) * share]);
  if (site === "corner" || sort === "corner") return [target(pointAt(puzzle, [first[0] + 0.5, first[1] + 0.5]), 0.3)];
  if (site === "pair" || sort === "edge") return [target(along(0.5))];
  return (mark.type === "little_killer" || sort === "margin") && second ? [target(along(-1), 0.55)] : [];
}

/** @param {Mark} mark @returns {Draft} */
export function draftOf(mark) {
  const texts = Object.entries(mark.values).map(([name, value]) => [name, [value].flat().join(" ")]);
  return { type: mark.type, rule: mark.rule, cells: [...mark.cells], texts: Object.fromEntries(texts), original: mark };
}

/** A draft's fields as a constraint holds them. @param {Draft} draft */
export function valuesOf(draft) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const { name, label, kind, choices, isOptional } of typeOf(draft).fields ?? []) {
    const text = (draft.texts[name] ?? choices?.[0] ?? "").trim();
    if (!text && isOptional) {
      values[name] = undefined;
      continue;
    }
    if (!text) throw new Error(`“${label}” is missing.`);
    if (kind === "number" && !/^-?\d+$/.test(text)) throw new Error(`“${label}” must be a whole number.`);
    if (kind.startsWith("number") && /\d{10}/.test(text)) throw new Error(`“${label}” is too large.`);
    if (kind === "numbers" && !/^\d[\d\s,]*$/.test(text)) throw new Error(`“${label}” must be digits.`);
    const words = text.split(/[\s,]+/).filter(Boolean);
    // A phone's number pad has no space bar, so "137" is three digits.
    const numbers = (words.length > 1 || text.endsWith(",") ? words : [...text]).map(Number);
    values[name] = { number: Number(text), numbers, words, text, choice: text, switch: true }[kind];
  }
  return values;
}

/** The most cells that a mark of this type takes. @param {Typed} typed */
export const mostCells = (typed) =>
  ({ cells: Infinity, cell: 1, pair: 2, corner: 1, margin: 0, nowhere: 0 })[siteOf(typed)];

/**
 * Puts `draft` in the place of `original`. Either may be absent.
 * @param {Puzzle} puzzle Is changed. @param {Grid[]} grids @param {Mark | undefined} original @param {Draft} [draft]
 */
export function replaceMark(puzzle, grids, original, draft) {
  const { constraints } = puzzle;
  if (original?.type === "figure" && original.printed) {
    const isKept = draft?.type === "figure";
    const kept = isKept ? [editedFigure(original.printed, draft.cells, valuesOf(draft))] : [];
    puzzle.figures?.splice(original.placeInFigures ?? 0, 1, ...kept);
    if (draft && !isKept) addMark(puzzle, grids, draft, constraints.length);
    return;
  }
  const pool = original && typeOf(original).pool;
  if (pool) constraints[original.index][pool[1]].splice(original.placeInPool, 1);
  else if (original?.rule) removeUse(constraints, original.index);
  else if (original) constraints.splice(original.index, 1);
  if (draft) addMark(puzzle, grids, draft, original?.index ?? constraints.length);
  const isInUse = new Set(marksOf(puzzle).map(({ index }) => index));
  puzzle.constraints = puzzle.constraints.filter(({ type }, index) => type !== pool?.[0] || isInUse.has(index));
}

/** @param {Puzzle} puzzle @param {Grid[]} grids @param {Draft} draft @param {number} index */
function addMark(puzzle, grids, draft, index) {
  if (draft.rule) return addUse(puzzle, draft.rule, draft, valuesOf(draft), index);
  const { pool, site, write = (values) => values } = MARK_TYPES[draft.type];
  const most = mostCells(draft);
  const cells = draft.cells.slice(0, most);
  if (cells.length < (site === "pair" ? 2 : Math.min(most, 1))) throw new Error("Pick its cells on the drawing first.");
  if (draft.type === "region_swap") {
    puzzle.grids = withRegionsExchanged(grids, cells);
  } else if (pool) {
    const [type, list] = pool;
    if (!puzzle.constraints.some((constraint) => constraint.type === type)) puzzle.constraints.push({ type });
    const shared = /** @type {Record<string, any>} */ (
      puzzle.constraints.find((constraint) => constraint.type === type)
    );
    for (const { pool: other } of Object.values(MARK_TYPES)) if (other?.[0] === type) shared[other[1]] ??= [];
    const added = site === "pair" ? [cells.sort(inReadingOrder)] : cells;
    shared[list] = [...new Map([...shared[list], ...added].map((member) => [String(member), member])).values()];
  } else {
    puzzle.constraints.splice(index, 0, {
      type: draft.type,
      ...write({ ...(most ? { cells } : {}), ...valuesOf(draft) }),
    });
  }
}

/** @param {Grid[]} grids @param {Cell[]} pair */
function withRegionsExchanged(grids, pair) {
  return grids.map((grid) => {
    const { at, regions } = grid;
    const map = regions.map((line) => [...line]);
    const [[r1, c1], [r2, c2]] = pair.map((cell) => placeOf(cell).map((index, axis) => index - placeOf(at)[axis]));
    if (map[r1]?.[c1] && map[r2]?.[c2]) [map[r1][c1], map[r2][c2]] = [map[r2][c2], map[r1][c1]];
    return { ...grid, regions: map.map((line) => line.join("")) };
  });
}
