// Tells a board from any other, and from itself moved by a cell or a box. The lines fit in all those cases, so only the
// ink between them has a say.

import { inkOf, quantile } from "./pixels.js";

/** @import {Homography, Size} from "./homography.js" */
/** @import {Plane, Pyramid} from "./pixels.js" */
/** @typedef {{places: Int32Array, ink: Float32Array, energy: number}} Sample Some pixels, less their mean. */

/** In pixels a cell. */
const DENSITY = 16;
/** A cell for the clues outside the frame, and a pixel in which to shift. */
const MARGIN = 1 + 1 / DENSITY;
/** Correlations. */
const [LOWEST_BAR, HIGHEST_BAR, VISIBLE_LINES] = [0.72, 0.85, 0.2];
/** The energy that grain alone may give a cell. */
const NOISE = 0.05;

export class Likeness {
  /** @param {Pyramid} pyramid @param {Homography} place @param {Size} size */
  constructor(pyramid, place, size) {
    this.size = size;
    const plane = this.inkAt(pyramid, place);
    const { data, width } = plane;
    const isLine = linesOf(plane, size);
    const cells = Array.from({ length: (size.rows + 2) * (size.cols + 2) }, (_, cell) => {
      const start = (Math.floor(cell / (size.cols + 2)) * width + (cell % (size.cols + 2))) * DENSITY + width + 1;
      const places = new Int32Array(DENSITY ** 2).map(
        (_, at) => start + Math.floor(at / DENSITY) * width + (at % DENSITY),
      );
      const mark = sampleOf(
        data,
        places.filter((at) => !isLine[at]),
      );
      return {
        start,
        mark,
        lines: sampleOf(
          data,
          places.filter((at) => isLine[at]),
        ),
      };
    });
    const strong = quantile(
      cells.map(({ mark }) => mark.energy),
      0.95,
    );
    const marked = cells.filter(({ mark }) => mark.energy > Math.max(0.15 * strong, NOISE));
    // Blurred digits all look somewhat alike, so a mark must fit better than most of the board's others do.
    this.marked = marked.map(({ start, mark, lines }) => {
      const rivals = marked.filter((other) => other.start !== start);
      const fits = rivals.map((other) => bestCorrelation(mark, plane, other.start - start));
      const reachable = HIGHEST_BAR * Math.sqrt(mark.energy / (mark.energy + 2 * NOISE));
      return { mark, lines, bar: Math.max(Math.min(quantile(fits, 0.85) || 0, reachable), LOWEST_BAR) };
    });
  }

  /** @param {Pyramid} pyramid @param {Homography} place */
  inkAt(pyramid, place) {
    const plane = inkOf(pyramid, place, this.size, DENSITY, MARGIN);
    for (let at = 0; at < plane.data.length; at += 1) if (plane.data[at] < 0) plane.data[at] = 0;
    return plane;
  }

  /**
   * Counts the marks in view that are the same as they were, and those that are not.
   * @param {Pyramid} pyramid @param {Homography} place
   */
  compare(pyramid, place) {
    const plane = this.inkAt(pyramid, place);
    let [same, different] = [0, 0];
    for (const { mark, lines, bar } of this.marked) {
      if (bestCorrelation(mark, plane, 0) > bar) same += 1;
      // Glare or a thumb hides the lines too.
      else if (correlation(lines, plane.data, 0) > VISIBLE_LINES) different += 1;
    }
    return { same, different };
  }
}

/** Marks the pixels in or beside ink that nearly every cell of their row or column has. @param {Plane} plane @param {Size} size */
function linesOf({ data, width, height }, { rows, cols }) {
  /** @param {number} count @param {number} cells @param {number} across @param {number} along */
  const repeated = (count, cells, across, along) =>
    new Float32Array(count * DENSITY).map((_, at) => {
      const start = Math.floor(at / DENSITY) * across + (DENSITY + 1 + (at % DENSITY)) * along;
      return quantile(
        new Float32Array(cells).map((_, cell) => data[start + cell * DENSITY * along]),
        0.3,
      );
    });
  const [inRows, inCols] = [repeated(height, cols, width, 1), repeated(width, rows, 1, width)];
  const faintest = 0.1 * quantile(data, 0.99);
  const isLine = new Uint8Array(data.length);
  for (let y = 1; y < height - 1; y += 1) {
    for (let x = 1; x < width - 1; x += 1) {
      const ink = Math.max(inRows[y * DENSITY + ((x - 1) % DENSITY)], inCols[x * DENSITY + ((y - 1) % DENSITY)]);
      if (ink > faintest) for (const step of [0, -1, 1, -width, width]) isLine[y * width + x + step] = 1;
    }
  }
  return isLine;
}

/** @param {Float32Array} data @param {Int32Array} places @returns {Sample} */
function sampleOf(data, places) {
  const mean = places.reduce((sum, at) => sum + data[at], 0) / places.length;
  const ink = Float32Array.from(places, (at) => data[at] - mean);
  return { places, ink, energy: Math.hypot(...ink) ** 2 };
}

/** Paper is not quite flat, so a mark may be a pixel off. @param {Sample} sample @param {Plane} plane @param {number} shift */
const bestCorrelation = (sample, { data, width }, shift) =>
  Math.max(...[0, -1, 1, -width, width].map((step) => correlation(sample, data, shift + step) || 0));

/** @param {Sample} sample @param {Float32Array} data @param {number} shift */
function correlation({ places, ink, energy }, data, shift) {
  let [sum, squares, product] = [0, 0, 0];
  for (let index = 0; index < places.length; index += 1) {
    const value = data[places[index] + shift];
    sum += value;
    squares += value * value;
    product += value * ink[index];
  }
  return product / Math.sqrt(energy * (squares - (sum * sum) / places.length));
}
