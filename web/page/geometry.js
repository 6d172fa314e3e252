// Where cells lie in the server's drawing, and in the picture.

/** @import {Cell, Figure, Point, Puzzle} from "./store.js" */

/** A cell's width in the drawing's units. */
export const UNIT = 72;
const HEX_ROW = Math.sqrt(3) / 2;

/** @param {number} row @param {number} col Both from 0. @returns {Cell} */
export const cellAt = (row, col) => `r${row + 1}c${col + 1}`;

/** @param {Cell} cell @returns {Point} Its row and column, from 0. */
export const placeOf = (cell) =>
  /** @type {Point} */ (
    cell
      .slice(1)
      .split("c")
      .map((index) => Number(index) - 1)
  );

/** @param {string[] | undefined} rows @param {Cell} cell */
export function symbolAt(rows, cell) {
  const [row, col] = placeOf(cell);
  return rows?.[row]?.[col] ?? ".";
}

/** @param {string[]} rows @param {Cell} cell @param {string} symbol */
export function withSymbol(rows, cell, symbol) {
  const [row, col] = placeOf(cell);
  return rows.with(row, rows[row].slice(0, col) + symbol + rows[row].slice(col + 1));
}

/** @param {Puzzle} puzzle @returns {Cell[]} */
export const cellsOf = (puzzle) =>
  puzzle.givens.flatMap((line, row) => [...line].flatMap((symbol, col) => (symbol === "#" ? [] : cellAt(row, col))));

/** @type {Map<string, Point>} The step down and right for each arrow. */
export const DIRECTIONS = new Map([
  ["→", [0, 1]],
  ["↓", [1, 0]],
  ["←", [0, -1]],
  ["↑", [-1, 0]],
  ["↘", [1, 1]],
  ["↙", [1, -1]],
  ["↖", [-1, -1]],
  ["↗", [-1, 1]],
]);

/** The way that a figure runs from its first cell, as an arrow. @param {Figure} figure */
export function directionOf({ figure, cells, label = "" }) {
  const [first, second] = cells.map(placeOf);
  if (!first) return undefined;
  if (!second && figure !== "margin") return DIRECTIONS.has(label) ? label : undefined;
  // A diagonal of one cell cuts a corner off.
  const step = first.map((at, axis) => (second ? Math.sign(second[axis] - at) : (at ? 1 : -1) * (axis ? 1 : -1)));
  return [...DIRECTIONS].find(([, own]) => String(own) === String(step))?.[0];
}

/** A cell and those ahead of it, as far as the frame. @param {Puzzle} puzzle @param {Cell} cell @param {Point} step */
export function rayFrom({ givens }, cell, [down, right]) {
  const [row, col] = placeOf(cell);
  const ray = [cell];
  const next = () => /** @type {Point} */ ([row + down * ray.length, col + right * ray.length]);
  while ((down || right) && (givens[next()[0]]?.[next()[1]] ?? "#") !== "#") ray.push(cellAt(...next()));
  return ray;
}

/** @param {Puzzle} puzzle @param {Point} place A row and a column, not always whole. @returns {Point} */
export const pointAt = (puzzle, [row, col]) =>
  puzzle.layout === "hex" ? [(col - row / 2) * UNIT, row * HEX_ROW * UNIT] : [(col + 0.5) * UNIT, (row + 0.5) * UNIT];

/** @param {Puzzle} puzzle @param {Cell} cell */
export const centreOf = (puzzle, cell) => pointAt(puzzle, placeOf(cell));

/** A cell's border, for a polygon's `points`. @param {Puzzle} puzzle @param {Cell} cell */
export function borderOf(puzzle, cell) {
  const [x, y] = centreOf(puzzle, cell);
  const [sides, radius] = puzzle.layout === "hex" ? [6, 0.56] : [4, 0.69];
  const angles = Array.from({ length: sides }, (_, side) => ((side + 0.5) * 2 * Math.PI) / sides);
  return angles.map((angle) => [x + UNIT * radius * Math.cos(angle), y + UNIT * radius * Math.sin(angle)]).join(" ");
}

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * The choice nearest `point`, if one is within its own reach, which is in cell widths.
 * @template T @param {{value: T, at: Point, reach: number}[]} choices @param {Point} point @returns {T | undefined}
 */
export function nearest(choices, point) {
  const measured = choices.map((choice) => ({ ...choice, away: distance(choice.at, point) }));
  return measured.filter(({ away, reach }) => away < reach * UNIT).sort((a, b) => a.away - b.away)[0]?.value;
}

/**
 * The perspective map that takes the unit square to four corners, clockwise from the top left.
 * @param {Point[]} corners @returns {(u: number, v: number) => Point}
 */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || 1;
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / determinant;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / determinant;
  return (u, v) => {
    const depth = g * u + h * v + 1 || 1;
    return [
      ((x1 - x0 + g * x1) * u + (x3 - x0 + h * x3) * v + x0) / depth,
      ((y1 - y0 + g * y1) * u + (y3 - y0 + h * y3) * v + y0) / depth,
    ];
  };
}

/** A point of the drawing, as shares of the board's width and height. @param {Puzzle} puzzle @param {Point} point */
export function shareOfBoard(puzzle, [x, y]) {
  const isHex = puzzle.layout === "hex";
  const row = isHex ? y / UNIT / HEX_ROW : y / UNIT - 0.5;
  const col = isHex ? x / UNIT + row / 2 : x / UNIT - 0.5;
  return /** @type {Point} */ ([(col + 0.5) / puzzle.givens[0].length, (row + 0.5) / puzzle.givens.length]);
}

/** Where a pointer is, in an SVG's own units. @param {SVGSVGElement} element @param {MouseEvent} event @returns {Point} */
export function pointerIn(element, event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());
  return [x, y];
}

/** @type {Record<string, Point | undefined>} The step right and down for each arrow key. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
