// Finds where small squares of a board's ink have moved to, and the movement of the whole board that they vote for.

import { distance } from "../geometry.js";
import { cornersOf, fitted, mapped } from "./homography.js";
import { inkOf, quantile, summed } from "./pixels.js";

/** @import {Point} from "../store.js" */
/** @import {Homography, Size} from "./homography.js" */
/** @import {Pyramid} from "./pixels.js" */
/** @typedef {{from: Point, to: Point, score: number}} Match In cells, with a correlation of at most 1. */
/** @typedef {{from: Point, peaks: Match[], scoreAt: (point: Point) => number}} Search The best peak is first. */

/** In cells, so that patches take in the board's frame. */
const MARGIN = 0.5;
const MOST_PER_SIDE = 6;
const LEAST_SCORE = 0.35;
const FEWEST_MATCHES = 5;

export class Patches {
  /**
   * @param {Pyramid} pyramid @param {Homography} place @param {Size} size
   * @param {number} density In pixels a cell, and even. @param {number} cells A patch's width.
   */
  constructor(pyramid, place, size, density, cells) {
    const { data, width, height } = inkOf(pyramid, place, size, density, MARGIN);
    const side = cells * density;
    const starts = (/** @type {number} */ length) => {
      const count = Math.min(Math.max(Math.round(length / density / 2), 4), MOST_PER_SIDE);
      return Array.from({ length: count }, (_, index) => Math.round((index * (length - side)) / (count - 1)));
    };
    this.size = size;
    this.density = density;
    this.side = side;
    this.all = starts(height).flatMap((top) =>
      starts(width).map((left) => {
        const ink = new Float32Array(side * side).map(
          (_, at) => data[(top + Math.floor(at / side)) * width + left + (at % side)],
        );
        const length = Math.hypot(...ink) || 1;
        const from = /** @type {Point} */ ([left, top].map((start) => (start + side / 2) / density - MARGIN));
        return { left, top, from, ink: ink.map((value) => value / length) };
      }),
    );
  }

  /**
   * Looks for each patch round where `place` puts it.
   * @param {Pyramid} pyramid @param {Homography} place @param {number} reach In pixels. @returns {Search[]}
   */
  search(pyramid, place, reach) {
    const { size, density, side } = this;
    const { data, width, height } = inkOf(pyramid, place, size, density, MARGIN + reach / density);
    const energyIn = summed({ data: data.map((value) => value * value), width, height });
    const span = 2 * reach + 1;
    return this.all.map(({ left, top, from, ink }) => {
      const scores = new Float32Array(span * span);
      for (let at = 0; at < scores.length; at += 1) {
        const x = left + (at % span);
        const y = top + Math.floor(at / span);
        const energy = energyIn(x, y, x + side, y + side);
        if (energy > 1e-3) scores[at] = product(ink, side, data, y * width + x, width) / Math.sqrt(energy);
      }
      const peaks = peaksOf(scores, span).map(({ x, y, score }) => {
        const to = /** @type {Point} */ ([from[0] + (x - reach) / density, from[1] + (y - reach) / density]);
        return { from, to, score };
      });
      const scoreAt = (/** @type {Point} */ point) => {
        const x = Math.round((point[0] - from[0]) * density) + reach;
        const y = Math.round((point[1] - from[1]) * density) + reach;
        return x >= 0 && y >= 0 && x < span && y < span ? scores[y * span + x] : 0;
      };
      return { from, peaks, scoreAt };
    });
  }
}

/** @param {Float32Array} patch @param {number} side @param {Float32Array} plane @param {number} start @param {number} stride */
function product(patch, side, plane, start, stride) {
  let [even, odd] = [0, 0];
  for (let at = 0, row = start; at < patch.length; row += stride) {
    for (let x = row; x < row + side; x += 2, at += 2) {
      even += patch[at] * plane[x];
      odd += patch[at + 1] * plane[x + 1];
    }
  }
  return even + odd;
}

/** The local maxima, to a fraction of a pixel. @param {Float32Array} scores @param {number} span */
function peaksOf(scores, span) {
  const peaks = [];
  const neighbours = [-span - 1, -span, -span + 1, -1, 1, span - 1, span, span + 1];
  for (let y = 1; y < span - 1; y += 1) {
    for (let x = 1; x < span - 1; x += 1) {
      const at = y * span + x;
      const score = scores[at];
      if (score < LEAST_SCORE || neighbours.some((step) => scores[at + step] >= score)) continue;
      const [right, down] = [1, span].map((step) => {
        const [before, after] = [scores[at - step], scores[at + step]];
        return (after - before) / (2 * (2 * score - before - after));
      });
      peaks.push({ x: x + right, y: y + down, score });
    }
  }
  return peaks.sort((a, b) => b.score - a.score);
}

/**
 * The turn, zoom and shift that all the patches together like best. On a grid each has many peaks, and only their sum
 * tells which is meant.
 * @param {Search[]} searches @returns {Homography | undefined}
 */
export function likeliestMove(searches) {
  const matches = searches.flatMap(({ peaks }) => peaks.slice(0, 2));
  let [best, bestTotal] = [/** @type {Homography | undefined} */ (undefined), 0];
  for (const [index, one] of matches.entries()) {
    for (const other of matches.slice(index + 1)) {
      const move = similarity(one, other);
      if (!(Math.hypot(move[0] - 1, move[3]) < 0.3)) continue;
      const total = searches.reduce((sum, { from, scoreAt }) => sum + Math.max(scoreAt(mapped(move, from)), 0) ** 2, 0);
      if (total > bestTotal) [best, bestTotal] = [move, total];
    }
  }
  return best;
}

/** @param {Match} one @param {Match} other @returns {Homography} */
function similarity({ from, to }, other) {
  const [x, y, u, v] = [other.from[0] - from[0], other.from[1] - from[1], other.to[0] - to[0], other.to[1] - to[1]];
  const [cos, sin] = [(x * u + y * v) / (x * x + y * y), (x * v - y * u) / (x * x + y * y)];
  return [cos, -sin, to[0] - cos * from[0] + sin * from[1], sin, cos, to[1] - sin * from[0] - cos * from[1], 0, 0, 1];
}

/** The shift that most patches show. @param {Search[]} searches @returns {Homography} */
export function commonShift(searches) {
  const matches = searches.flatMap(({ peaks }) => peaks.slice(0, 1));
  const along = (/** @type {number} */ axis) =>
    quantile(
      matches.map(({ from, to }) => to[axis] - from[axis]),
      0.5,
    );
  return [1, 0, along(0), 0, 1, along(1), 0, 0, 1];
}

/**
 * Fits a movement to the peaks that lie ever nearer to a first guess at it, so that those under a thumb drop out.
 * @param {Search[]} searches @param {Homography} guess @param {Size} size @param {number[]} tolerances In cells.
 */
export function refinedMove(searches, guess, size, tolerances) {
  // These hold a side of the board that no patch sees.
  const anchors = cornersOf(size).map((from) => ({ from, to: mapped(guess, from), weight: 0.003 }));
  let move = guess;
  for (const tolerance of tolerances) {
    const matches = searches.flatMap(({ from, peaks }) => {
      const expected = mapped(move, from);
      return peaks.find(({ to }) => distance(to, expected) < tolerance) ?? [];
    });
    if (matches.length < FEWEST_MATCHES) return undefined;
    move = fitted([...anchors, ...matches.map(({ from, to, score }) => ({ from, to, weight: score ** 4 }))]);
  }
  return move;
}
