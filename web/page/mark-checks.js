// Refuses in plain words a mark that no puzzle could have, before the puzzle is sent.

import { capitalised, counted } from "./dom.js";
import { cellAt, placeOf, rayFrom, symbolAt } from "./geometry.js";
import { isOfSort, isSamePlace, PATHS } from "./mark-places.js";
import { MARK_TYPES } from "./mark-types.js";
import { labelOf, marksOf, typeOf, valuesOf } from "./marks.js";
import { reads } from "./rules.js";

/** @import {Cell, Grid, Puzzle} from "./store.js" */
/** @import {Draft, Mark} from "./marks.js" */
/** @import {Values} from "./mark-types.js" */

/** The types whose digits all differ. */
const DISTINCT = ["cage", "extra_region", "renban", "thermo"];
/** The types that say nothing about one cell alone. */
const SEVERAL = ["extra_region", "renban", "thermo", "palindrome", "arrow"];
/** No symbol counts for more. */
const HIGHEST_VALUE = 26;

/** @param {unknown} isSo @param {string} message */
function refuseIf(isSo, message) {
  if (isSo) throw new Error(message);
}

/** @param {Grid} grid */
const sizeOf = (grid) => grid.regions[0].replaceAll("#", "").length;

/** Throws if the draft cannot be saved. @param {Puzzle} puzzle @param {Grid[]} grids @param {Draft} draft */
export function checkMark(puzzle, grids, draft) {
  const values = valuesOf(draft);
  // A course that was read stands as it is, so that its number can be mended or its rule be given.
  const isAsRead = draft.cells.every((cell, index) => cell === draft.original?.cells[index]);
  if (draft.cells.length) checkCells(puzzle, grids, draft);
  if (draft.cells.length && !isAsRead) checkCourse(puzzle, draft, values);
  if (draft.rule && reads(draft.rule, "value", "numbers", "digits") && !reads(draft.rule, "label")) {
    refuseIf(/^\D+$|\d\.\d/.test(values.label ?? ""), "“Label” must hold a whole number.");
    refuseIf(!reads(draft.rule, "digits") && /\d{19}/.test(values.label ?? ""), "“Label” is too large.");
  }
  if (draft.cells.length || ["margin", "nowhere"].includes(typeOf(draft).site)) {
    checkNumbers(puzzle, grids[0], draft, values);
  }
}

/** @param {Puzzle} puzzle @param {Grid[]} grids @param {Draft} draft */
function checkCells(puzzle, grids, draft) {
  const { type, cells } = draft;
  const { label, site } = typeOf(draft);
  const size = Math.max(...grids.map(sizeOf));
  refuseIf(SEVERAL.includes(type) && cells.length < 2, `${label}: pick two cells or more.`);
  refuseIf(site === "pair" && cells.length < 2, "Pick two cells.");
  const mayRepeat = puzzle.symbols?.includes?.("_") || puzzle.constraints.some((own) => own.type === "stars");
  const isTooLong = DISTINCT.includes(type) && !mayRepeat && cells.length > Math.max(size, puzzle.symbols?.length ?? 0);
  refuseIf(isTooLong, `${label}: its digits all differ, so it has at most ${size} cells, not ${cells.length}.`);
  const side = site === "corner" ? 2 : type === "matching_boxes" ? 3 : 1;
  for (const cell of cells) {
    const isOff = rayFrom(puzzle, cell, [1, 1]).length < side;
    refuseIf(isOff, `The ${side} × ${side} cells from ${cell} are not all on the board. Pick their top left one.`);
  }
  if (draft.rule?.definition.figure === "given") {
    const empty = cells.find((cell) => symbolAt(puzzle.givens, cell) === ".");
    refuseIf(empty, `No digit is printed in ${empty}.`);
  }
  const isUnchanged = draft.original?.type === type && String(draft.original.cells) === String(cells);
  if (type === "little_killer" && !isUnchanged) checkDiagonal(puzzle, cells);
  if (type === "region_swap") {
    const [first, second] = cells.map((cell) => regionsOf(grids, cell));
    refuseIf(first === second, `${cells.join(" and ")} are in the same region already.`);
  }
}

/** @param {Grid[]} grids @param {Cell} cell */
function regionsOf(grids, cell) {
  const [row, col] = placeOf(cell);
  return String(grids.map(({ at, regions }) => regions[row - placeOf(at)[0]]?.[col - placeOf(at)[1]]));
}

/** The whole diagonal that starts with these cells, if they start one. @param {Puzzle} puzzle @param {Cell[]} cells */
export function diagonalFrom(puzzle, cells) {
  const [[row, col], [nextRow, nextCol]] = [cells[0], cells[1] ?? cells[0]].map(placeOf);
  const [down, right] = [nextRow - row, nextCol - col];
  const isStart = Math.abs(down * right) === 1 && rayFrom(puzzle, cells[0], [-down, -right]).length === 1;
  return isStart ? rayFrom(puzzle, cells[0], [down, right]) : undefined;
}

/** @param {Puzzle} puzzle @param {Cell[]} cells */
function checkDiagonal(puzzle, cells) {
  const [rows, cols] = [puzzle.givens.length, puzzle.givens[0].length];
  const corners = [0, rows - 1].flatMap((row) => [cellAt(row, 0), cellAt(row, cols - 1)]);
  const isWhole = corners.includes(String(cells)) || String(diagonalFrom(puzzle, cells)) === String(cells);
  refuseIf(!isWhole, "A little killer runs along a whole diagonal, from the clue to the far side.");
}

/** @param {Puzzle} puzzle @param {Draft} draft @param {Values} values */
function checkCourse({ layout, givens }, draft, { circled = 1, shapes, loop }) {
  const { type, cells } = draft;
  const touch = (/** @type {Cell} */ a, /** @type {Cell} */ b) =>
    [givens.length, givens[0].length].every((length, axis) => {
      const distance = Math.abs(placeOf(a)[axis] - placeOf(b)[axis]);
      return distance <= 1 || (layout === "torus" && distance === length - 1);
    });
  const { site, isOrdered } = typeOf(draft);
  if ((site === "pair" && type !== "region_swap") || (isOrdered && isOfSort(draft, PATHS))) {
    const path = loop ? [...cells, cells[0]] : cells;
    // An arrow may leave from any cell of its circle.
    const earlier = (/** @type {number} */ index) => path.slice(index <= circled ? 0 : index - 1, index);
    const gap = path.findIndex((cell, index) => index > 0 && !earlier(index).some((other) => touch(cell, other)));
    refuseIf(gap > 0, `${path[gap - 1]} and ${path[gap]} do not touch.`);
  } else if (isOfSort(draft, ["cage"])) {
    const joined = new Set([cells[0]]);
    for (const cell of joined) for (const other of cells) if (touch(cell, other)) joined.add(other);
    const apart = cells.find((cell) => !joined.has(cell));
    refuseIf(apart, `A cage is in one piece, but ${apart} is not joined to ${cells[0]}.`);
  } else if (type === "clone" && Number.isInteger(cells.length / shapes) && shapes > 1) {
    const shapeOf = (/** @type {Cell[]} */ group) =>
      String(group.map((cell) => placeOf(cell).map((at, axis) => at - placeOf(group[0])[axis])));
    const groups = MARK_TYPES.clone.write?.({ cells, shapes }).groups;
    refuseIf(new Set(groups.map(shapeOf)).size > 1, "Clones have the same shape, and these do not.");
  }
}

/** @param {Puzzle} puzzle @param {Grid} grid @param {Draft} draft @param {Values} values */
function checkNumbers(puzzle, grid, draft, values) {
  const [size, count] = [sizeOf(grid), draft.cells.length];
  const hasUsualDigits = !puzzle.symbols && !puzzle.constraints.some(({ type }) => type === "stars");
  const [low, high] = hasUsualDigits ? [1, size] : [0, HIGHEST_VALUE];
  /** The least and the greatest sum of so many different digits. */
  const sums = (/** @type {number} */ many) => {
    const spread = hasUsualDigits ? (many * (many - 1)) / 2 : 0;
    return [many * low + spread, many * high - spread];
  };
  /** @type {Record<string, number[] | undefined>} By field, or by type and field. */
  const ranges = {
    "cage sum": sums(count),
    "little_killer sum": [count * low, count * high],
    "skyscraper value": [1, size],
    "x_sum value": [low, sums(size)[1]],
    "sandwich value": [0, sums(size)[1] - low - high],
    "determinant value": [low * low - high * high, high * high - low * low],
    "product_digit value": [0, 9],
    "arithmetic value": [0, { "+": 2 * high, "*": high * high }[String(values.op)] ?? high],
    digits: [1, Math.min(high, 16)],
    index: [1, grid.regions.length],
    depth: [1, size],
    circled: [1, Math.min(count - 1, 4)],
    shapes: [2, Math.max(count, 2)],
    count: [1, Math.floor(size / 4)],
  };
  for (const { name, label } of typeOf(draft).fields ?? []) {
    const [least, most] = ranges[`${draft.type} ${name}`] ?? ranges[name] ?? [-Infinity, Infinity];
    const wrong = [values[name]].flat().find((number) => number < least || number > most);
    const cause = name === "sum" ? ` for ${counted(count, "cell")}` : "";
    const allowed = least === most ? least : `from ${least} to ${most}`;
    refuseIf(wrong !== undefined, `“${label}” must be ${allowed}${cause}, not ${wrong}.`);
  }
  const room = { quadruple: 4, outside: values.depth ?? 3 }[draft.type] ?? Infinity;
  refuseIf(values.digits?.length > room, `${counted(room, "cell")} cannot hold ${values.digits?.length} digits.`);
}

/** Throws if a new mark stands where another does that leaves no room for it.
 * @param {Puzzle} puzzle With the new marks. @param {Grid} grid @param {Mark[]} added @param {Mark} [original] */
export function checkRoom(puzzle, grid, added, original) {
  const familyOf = (/** @type {Mark} */ { type }) => (type === "even" ? "odd" : (MARK_TYPES[type].pool?.[0] ?? type));
  const isTyped = (/** @type {Mark} */ { printed, type }) => !printed && type !== "unknown";
  const isUnmoved = (/** @type {Mark} */ mark) =>
    original && familyOf(mark) === original.type && mark.cells.length && String(mark.cells) === String(original.cells);
  const marks = marksOf(puzzle).filter(isTyped);
  for (const mark of added.filter((mark) => isTyped(mark) && !isUnmoved(mark))) {
    const other = marks.find(
      (other) =>
        (other.index !== mark.index || other.type !== mark.type) &&
        familyOf(other) === familyOf(mark) &&
        isSamePlace(grid, mark, other),
    );
    const shared = other?.cells.filter((cell) => mark.cells.includes(cell)).join(", ");
    if (other)
      throw new Error(`“${labelOf(other)}” is ${shared ? `at ${shared}` : "there"} already: change that first.`);
  }
}

/** The back end names the field of the JSON that it refuses, which the user has never seen. @param {Error} error */
export function plainly(error) {
  const [, path, cause] = /^([a-z_]+(?:\[\d+\]|\.[\w-]+)*): (.*)$/s.exec(error.message) ?? [];
  if (!path) return error;
  const field = `“${capitalised(/([a-z_]*)(\[\d+\])*$/.exec(path)?.[1].replaceAll("_", " ") ?? "")}”`;
  const [, column, fault] = /^line \d+, column (\d+): (.*)$/s.exec(cause) ?? [];
  const words = () => {
    if (fault) return `The formula fails at character ${column}: ${fault}`;
    if (/^invalid |expected [ui](\d+|size)/.test(cause)) return `${field} cannot have that value`;
    if (/^(has|is|must|needs|does) /.test(cause)) return `${field === "“Type”" ? "This rule" : field} ${cause}`;
    return /^r\d/.test(cause) ? cause : capitalised(cause);
  };
  return new Error(
    words()
      .replace(/`([^`]*)`/g, "“$1”")
      .replace(/[^.?!]$/, "$&."),
  );
}
