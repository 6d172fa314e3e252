// Lays several frames of a board on one another. In their median, glare or a thumb that moves is outvoted.

import { cellWidth, cornersOf, inverse, joined, mapped, scaling } from "./homography.js";
import { quantile } from "./pixels.js";

/** @import {Homography, Size} from "./homography.js" */
/** @import {Pixels} from "./pixels.js" */

/** In cells: room for clues outside the frame, and for the heading and the rules. */
const MARGIN = 5;
/** In pixels. More would cost time, and tell the reader nothing. */
const WIDEST_CELL = 64;
const [FEWEST_LAYERS, MOST_LAYERS] = [5, 9];

export class Evidence {
  /**
   * The median keeps the view of one frame, so that the reader takes it for the photo that it is.
   * @param {{width: number, height: number}} frame @param {Homography} place @param {Size} size
   */
  constructor(frame, place, size) {
    const cell = cellWidth(place, size);
    const corners = cornersOf(size).map((corner) => mapped(place, corner));
    const [[left, right], [top, bottom]] = [frame.width, frame.height].map((length, axis) => {
      const along = corners.map((corner) => corner[axis]);
      return [Math.max(Math.min(...along) - MARGIN * cell, 0), Math.min(Math.max(...along) + MARGIN * cell, length)];
    });
    const scale = Math.min(WIDEST_CELL / cell, 1);
    this.size = size;
    this.width = Math.floor((right - left) * scale);
    this.height = Math.floor((bottom - top) * scale);
    /** Of the board in the median. */
    this.place = joined(scaling(scale, -left * scale, -top * scale), place);
    /** @type {Uint32Array[]} Grey, blue, green and red from the highest byte down, so they sort by grey. 0 is unseen. */
    this.layers = [];
    /** @type {number | undefined} */
    this.paper = undefined;
  }

  get isEnough() {
    return this.layers.length >= FEWEST_LAYERS;
  }

  /** @param {Pixels} frame @param {Homography} place Of the board in it. */
  add(frame, place) {
    const { data, width: stride, height: tall } = frame;
    const { width, height } = this;
    const paper = paperLevel(frame, place, this.size);
    const gain = (this.paper ??= paper) / paper;
    const [a, b, c, d, e, f, g, h, i] = joined(
      scaling(1, -0.5, -0.5),
      place,
      inverse(this.place),
      scaling(1, 0.5, 0.5),
    );
    const layer = new Uint32Array(width * height);
    for (let row = 0; row < height; row += 1) {
      for (let col = 0; col < width; col += 1) {
        const nearness = 1 / (g * col + h * row + i);
        const x = (a * col + b * row + c) * nearness;
        const y = (d * col + e * row + f) * nearness;
        if (!(x >= 0 && y >= 0 && x < stride - 1 && y < tall - 1)) continue;
        const right = x - (x | 0);
        const down = y - (y | 0);
        let colour = 0;
        let grey = 0;
        for (let channel = 0, at = 4 * ((y | 0) * stride + (x | 0)); channel < 3; channel += 1, at += 1) {
          const under = at + 4 * stride;
          const above = data[at] + (data[at + 4] - data[at]) * right;
          const below = data[under] + (data[under + 4] - data[under]) * right;
          const level = Math.min((above + (below - above) * down) * gain, 255) | 0;
          colour |= level << (8 * channel);
          grey += level;
        }
        layer[row * width + col] = (((grey >> 2) + 1) << 24) | colour;
      }
    }
    this.layers = [...this.layers, layer].slice(-MOST_LAYERS);
  }

  /** @returns {Pixels} */
  median() {
    const { width, height, layers, paper = 0 } = this;
    const data = new Uint8ClampedArray(4 * width * height).fill(255);
    const sorted = new Uint32Array(layers.length);
    for (let at = 0; at < width * height; at += 1) {
      let count = 0;
      for (let layer = 0; layer < layers.length; layer += 1) {
        const value = layers[layer][at];
        if (!value) continue;
        let slot = count;
        for (; slot > 0 && sorted[slot - 1] > value; slot -= 1) sorted[slot] = sorted[slot - 1];
        sorted[slot] = value;
        count += 1;
      }
      // What no frame saw is dark, since blank paper would say that it holds no clue.
      const colour = count ? sorted[(count - 1) >> 1] : (paper >> 2) * 0x010101;
      for (let channel = 0; channel < 3; channel += 1) data[4 * at + channel] = (colour >> (8 * channel)) & 255;
    }
    return { data, width, height };
  }
}

/** How bright most of a board is, which changes with the camera's exposure. @param {Pixels} frame @param {Homography} place @param {Size} size */
function paperLevel({ data, width, height }, place, { rows, cols }) {
  const levels = Array.from({ length: 400 }, (_, index) => {
    const [x, y] = mapped(place, [(((index % 20) + 0.5) * cols) / 20, ((index + 0.5) * rows) / 400]).map(Math.floor);
    return x >= 0 && y >= 0 && x < width && y < height ? [data[4 * (y * width + x) + 1]] : [];
  });
  return quantile(levels.flat(), 0.5) || 1;
}
