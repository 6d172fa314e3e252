// Perspective maps as matrices, which unlike functions can be joined, inverted and fitted.

import { distance } from "../geometry.js";

/** @import {Point} from "../store.js" */
/** @typedef {number[]} Homography Nine numbers, row by row. */
/** @typedef {{from: Point, to: Point, weight?: number}} Pair */
/** @typedef {{rows: number, cols: number}} Size A board's own coordinates are in cells, from its top left corner. */

/** @param {number} scale @param {number} [right] @param {number} [down] @returns {Homography} */
export const scaling = (scale, right = 0, down = 0) => [scale, 0, right, 0, scale, down, 0, 0, 1];

/** @param {Homography} map @param {Point} point @returns {Point} */
export function mapped([a, b, c, d, e, f, g, h, i], [x, y]) {
  const depth = g * x + h * y + i;
  return [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth];
}

/** The last map is applied first. @param {...Homography} maps @returns {Homography} */
export const joined = (...maps) =>
  maps.reduce((outer, inner) =>
    outer.map((_, at) => {
      const [row, col] = [at - (at % 3), at % 3];
      return outer[row] * inner[col] + outer[row + 1] * inner[col + 3] + outer[row + 2] * inner[col + 6];
    }),
  );

/** @param {Homography} map @returns {Homography} */
export function inverse([a, b, c, d, e, f, g, h, i]) {
  const adjugate = [
    [e * i - f * h, c * h - b * i, b * f - c * e],
    [f * g - d * i, a * i - c * g, c * d - a * f],
    [d * h - e * g, b * g - a * h, a * e - b * d],
  ].flat();
  const determinant = a * adjugate[0] + b * adjugate[3] + c * adjugate[6];
  return adjugate.map((value) => value / determinant);
}

/** The map that suits four or more pairs best, by least squares. @param {Pair[]} pairs @returns {Homography} */
export function fitted(pairs) {
  const system = Array.from({ length: 8 }, () => new Float64Array(9));
  for (const { from, to, weight = 1 } of pairs) {
    const [[x, y], [u, v]] = [from, to];
    const across = [x, y, 1, 0, 0, 0, -u * x, -u * y, u];
    const down = [0, 0, 0, x, y, 1, -v * x, -v * y, v];
    for (let row = 0; row < 8; row += 1) {
      for (let col = 0; col < 9; col += 1) {
        system[row][col] += weight * (across[row] * across[col] + down[row] * down[col]);
      }
    }
  }
  // Normal equations are positive definite, so they need no pivoting.
  for (const [step, pivot] of system.entries()) {
    for (const row of system.filter((row) => row !== pivot)) {
      const factor = row[step] / pivot[step];
      for (let col = step; col < 9; col += 1) row[col] -= factor * pivot[col];
    }
  }
  return [...system.map((row, step) => row[8] / row[step]), 1];
}

/** Clockwise from the top left. @param {Size} size @returns {Point[]} */
export const cornersOf = ({ rows, cols }, margin = 0) => [
  [-margin, -margin],
  [cols + margin, -margin],
  [cols + margin, rows + margin],
  [-margin, rows + margin],
];

/** The map from a board to the picture in which it has these corners. @param {Size} size @param {Point[]} corners */
export const placedAt = (size, corners) => fitted(cornersOf(size).map((from, index) => ({ from, to: corners[index] })));

/** How many pixels wide a cell in the middle of a board is. @param {Homography} place @param {Size} size */
export function cellWidth(place, { rows, cols }) {
  const at = (right = 0, down = 0) => mapped(place, [cols / 2 + right, rows / 2 + down]);
  return Math.sqrt(distance(at(), at(1, 0)) * distance(at(), at(0, 1)));
}
