// A frame in grey at several sizes, and a board's ink lifted flat out of it.

import { cellWidth, joined, scaling } from "./homography.js";

/** @import {Homography, Size} from "./homography.js" */
/** @typedef {{data: Uint8ClampedArray<ArrayBuffer>, width: number, height: number}} Pixels Red, green, blue and alpha. */
/** @typedef {{data: Uint8Array, width: number, height: number, scale: number}} Level */
/** @typedef {Level[]} Pyramid Each level is half as wide as the one before. `scale` is relative to the whole frame. */
/** @typedef {{data: Float32Array, width: number, height: number}} Plane */

const LEVELS = 5;

/** @param {ArrayLike<number>} values @param {number} share */
export const quantile = (values, share) => Float32Array.from(values).sort()[Math.floor((values.length - 1) * share)];

/** @param {Pixels} pixels @param {number} [scale] By which they have been shrunk. @returns {Pyramid} */
export function pyramidOf({ data, width, height }, scale = 1) {
  const grey = new Uint8Array(width * height);
  for (let at = 0; at < grey.length; at += 1) grey[at] = (data[4 * at] + 2 * data[4 * at + 1] + data[4 * at + 2]) >> 2;
  const levels = [{ data: grey, width, height, scale }];
  while (levels.length < LEVELS) levels.push(halved(levels[levels.length - 1]));
  return levels;
}

/** @param {Level} level */
function halved({ data, width: stride, height: tall, scale }) {
  const [width, height] = [stride >> 1, tall >> 1];
  const half = new Uint8Array(width * height);
  for (let y = 0; y < height; y += 1) {
    for (let x = 0, at = 2 * y * stride; x < width; x += 1, at += 2) {
      half[y * width + x] = (data[at] + data[at + 1] + data[at + stride] + data[at + stride + 1] + 2) >> 2;
    }
  }
  return { data: half, width, height, scale: scale / 2 };
}

/**
 * A board seen from straight above, with -1 for what is outside the frame.
 * @param {Pyramid} pyramid @param {Homography} place @param {Size} size
 * @param {number} density In pixels a cell. @param {number} margin In cells. @returns {Plane}
 */
function flattened(pyramid, place, size, density, margin) {
  const step = cellWidth(place, size) / density;
  const level = pyramid.find(({ scale }) => scale * step < 1.3) ?? pyramid[LEVELS - 1];
  const { data: grey, width: stride, height: tall } = level;
  const [width, height] = [size.cols, size.rows].map((cells) => Math.round((cells + 2 * margin) * density));
  const first = 0.5 / density - margin;
  const [a, b, c, d, e, f, g, h, i] = joined(
    scaling(level.scale, -0.5, -0.5),
    place,
    scaling(1 / density, first, first),
  );
  const data = new Float32Array(width * height).fill(-1);
  for (let row = 0; row < height; row += 1) {
    for (let col = 0; col < width; col += 1) {
      const nearness = 1 / (g * col + h * row + i);
      const x = (a * col + b * row + c) * nearness;
      const y = (d * col + e * row + f) * nearness;
      if (!(x >= 0 && y >= 0 && x < stride - 1 && y < tall - 1)) continue;
      const at = (y | 0) * stride + (x | 0);
      const right = x - (x | 0);
      const above = grey[at] + (grey[at + 1] - grey[at]) * right;
      const below = grey[at + stride] + (grey[at + stride + 1] - grey[at + stride]) * right;
      data[row * width + col] = above + (below - above) * (y - (y | 0));
    }
  }
  return { data, width, height };
}

/**
 * Gives the sum of any rectangle of a plane at once.
 * @param {Plane} plane @returns {(left: number, top: number, right: number, bottom: number) => number}
 */
export function summed({ data, width, height }) {
  const stride = width + 1;
  const sums = new Float64Array(stride * (height + 1));
  for (let y = 0; y < height; y += 1) {
    for (let x = 0, row = 0; x < width; x += 1) {
      row += data[y * width + x];
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + row;
    }
  }
  return (left, top, right, bottom) =>
    sums[bottom * stride + right] -
    sums[bottom * stride + left] -
    sums[top * stride + right] +
    sums[top * stride + left];
}

/**
 * As `flattened`, but by what share each point is darker than the cell's width round it, which the light hardly changes.
 * @type {typeof flattened}
 */
export function inkOf(pyramid, place, size, density, margin) {
  const { data: grey, width, height } = flattened(pyramid, place, size, density, margin);
  const data = new Float32Array(grey.length);
  for (let at = 0; at < grey.length; at += 1) data[at] = grey[at] < 0 ? 1 : 0;
  const [greyIn, missingIn] = [grey, data].map((data) => summed({ data, width, height }));
  const reach = density >> 1;
  for (let y = 0; y < height; y += 1) {
    const top = Math.max(y - reach, 0);
    const bottom = Math.min(y + reach + 1, height);
    for (let x = 0, at = y * width; x < width; x += 1, at += 1) {
      const left = Math.max(x - reach, 0);
      const right = Math.min(x + reach + 1, width);
      const missing = missingIn(left, top, right, bottom);
      const mean = (greyIn(left, top, right, bottom) + missing) / ((right - left) * (bottom - top) - missing);
      // The constant keeps the noise of a black area from counting as ink.
      data[at] = grey[at] < 0 ? 0 : (mean - grey[at]) / (mean + 16);
    }
  }
  return { data, width, height };
}

/**
 * How much the edges of a frame differ from those of the one before. It nears 1 once they have moved by a fiftieth of
 * the frame.
 * @param {Pyramid} before @param {Pyramid} after
 */
export function unrest(before, after) {
  const [{ data: one, width }, { data: other }] = [before[LEVELS - 1], after[LEVELS - 1]];
  let [change, edges] = [0, 0];
  for (let at = 0; at < Math.min(one.length, other.length) - width - 1; at += 1) {
    const was = one[at + width + 1] - one[at];
    const is = other[at + width + 1] - other[at];
    change += (is - was) ** 2;
    // The constant keeps the noise of a blank wall from counting.
    edges += is ** 2 + was ** 2 + 4;
  }
  return change / edges;
}
