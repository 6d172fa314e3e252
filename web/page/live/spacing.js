// Whether a board's corners are enough to tell where its cells are.

import { inkOf, quantile } from "./pixels.js";

/** @import {Puzzle} from "../store.js" */
/** @import {Homography, Size} from "./homography.js" */
/** @import {Pyramid} from "./pixels.js" */

/** In pixels a cell. */
const DENSITY = 20;

/**
 * A torus may be outlined with its repeated cells, and two linked grids may stand any distance apart. Their lines must
 * lie where even steps from corner to corner put them.
 * @param {Puzzle} puzzle @param {Pyramid} pyramid @param {Homography} place @param {Size} size
 */
export function isEvenlySpaced({ layout, constraints }, pyramid, place, size) {
  if (layout !== "torus" && !constraints.some(({ type }) => type === "matching_boxes")) return true;
  const { data, width, height } = inkOf(pyramid, place, size, DENSITY, 0.5);
  /** @param {number} lines @param {number} across @param {number} length @param {number} along */
  const areInPlace = (lines, across, length, along) =>
    Array.from({ length: lines }, (_, line) =>
      Array.from({ length: DENSITY }, (_, offset) => {
        const start = (line * DENSITY + offset) * across;
        return quantile(
          new Float32Array(length).map((_, at) => data[start + at * along]),
          0.5,
        );
      }),
    ).every((inks) => Math.abs(inks.indexOf(Math.max(...inks)) + 0.5 - DENSITY / 2) < DENSITY / 5);
  return areInPlace(size.cols + 1, 1, height, width) && areInPlace(size.rows + 1, width, width, 1);
}
