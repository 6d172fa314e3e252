// Makes video of a sample as a hand-held camera would see it, with the true place of the board in each frame.

import { createHash } from "node:crypto";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { inverse, joined, mapped, placedAt, scaling } from "../../web/page/live/homography.js";
import { inProject, launch } from "./harness.js";

export const [WIDTH, HEIGHT, RATE] = [720, 960, 30];
export const NINE = { rows: 9, cols: 9 };
/** A frame's number is written in so many squares of this many pixels, from its top left corner. */
export const CODE = { bits: 8, side: 8 };
export const FOLDER = inProject("target/films");

export const square = (left, top, side) =>
  [0, 1, 2, 3].map((at) => [left + side * (at % 3 > 0), top + side * (at > 1)]);

/** `width` cuts off a second puzzle. */
export const SHEETS = {
  classic: { file: "samples/two_grids.png", truth: "two_grids-1", corners: square(58, 192, 504), width: 620 },
  diagonal: { file: "samples/diagonal.png", truth: "diagonal", corners: square(58, 217, 504) },
  killer: { file: "samples/killer.png", truth: "killer", corners: square(58, 191, 504) },
  kropki: { file: "samples/kropki.png", truth: "kropki", corners: square(58, 235, 504) },
  written: {
    file: "samples/half_solved.jpg",
    truth: "half_solved",
    corners: [
      [83, 298],
      [584, 233],
      [648, 754],
      [124, 777],
    ],
  },
};

const digest = (...parts) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash("sha1"))
    .digest("hex")
    .slice(0, 12);

/** Decodes pictures to grey in a browser, once. @param {string[]} paths */
export async function greys(paths) {
  mkdirSync(FOLDER, { recursive: true });
  const cached = (path) => `${FOLDER}/${digest(readFileSync(path))}.grey`;
  const missing = paths.filter((path) => !existsSync(cached(path)));
  if (missing.length) {
    const browser = await launch();
    const page = await browser.newPage();
    for (const path of missing) {
      const base64 = await page.evaluate(
        async (base64) => {
          const picture = await createImageBitmap(
            new Blob([Uint8Array.from(atob(base64), (one) => one.charCodeAt(0))]),
          );
          const { width, height } = picture;
          const context = new OffscreenCanvas(width, height).getContext("2d");
          context.drawImage(picture, 0, 0);
          const green = context.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
          return btoa(Array.from([width >> 8, width & 255, ...green], (byte) => String.fromCharCode(byte)).join(""));
        },
        readFileSync(path, "base64"),
      );
      writeFileSync(cached(path), base64, "base64");
    }
    await browser.close();
  }
  return paths.map((path) => {
    const bytes = readFileSync(cached(path));
    const stride = bytes.readUInt16BE(0);
    return { grey: bytes.subarray(2), stride, width: stride, height: (bytes.length - 2) / stride };
  });
}

/** The sheets by name, each with its pixels and the place of its board. */
export async function loadSheets() {
  const pictures = await greys(Object.values(SHEETS).map(({ file }) => inProject(file)));
  return Object.fromEntries(
    Object.entries(SHEETS).map(([name, sheet], index) => [
      name,
      { ...pictures[index], ...sheet, place: placedAt(NINE, sheet.corners) },
    ]),
  );
}

/** The sheet with plain paper in the middle of a cell. Rows and columns count from 1. */
export function rubbedOut(sheet, row, col) {
  const grey = Uint8Array.from(sheet.grey);
  const places = Array.from({ length: 100 ** 2 }, (_, at) => {
    const point = [col - 0.84 + 0.0068 * (at % 100), row - 0.86 + 0.000072 * at];
    const [x, y] = mapped(sheet.place, point).map(Math.floor);
    return y * sheet.stride + x;
  });
  const paper = places.map((at) => grey[at]).sort((a, b) => a - b)[6000];
  for (const at of places) grey[at] = paper;
  return { ...sheet, grey };
}

/** The map from a board to the frame. `cell` is in pixels, `right` and `down` in cells, and the angles in degrees. */
export function pose({ cell = 54, right = 0, down = 0.8, turn = 0, pitch = 0, yaw = 0 }) {
  const [[cosT, sinT], [cosP, sinP], [cosY, sinY]] = [turn, pitch, yaw].map((degrees) =>
    [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180)),
  );
  const distance = 900 / cell;
  return joined(
    scaling(cell, WIDTH / 2 + right * cell, HEIGHT / 2 + down * cell),
    [cosT, -sinT, 0, sinT, cosT, 0, 0, 0, 1],
    [cosY, sinY * sinP, 0, 0, cosP, 0, -sinY / distance, (cosY * sinP) / distance, 1],
    scaling(1, -4.5, -4.5),
  );
}

const wave = (phase, times, start = 0) => Math.sin(2 * Math.PI * (times * phase + start));

/** A hand that sways, turns, tilts and trembles. It is back at its start when `phase` is 1. */
export const swaying = (phase, amount = 1) =>
  pose({
    cell: 54 + 4 * amount * wave(phase, 1, 0.4),
    right: amount * (0.8 * wave(phase, 1) + 0.04 * wave(phase, 17)),
    down: 0.8 + amount * (0.9 * wave(phase, 2, 0.1) + 0.04 * wave(phase, 13)),
    turn: 8 * amount * wave(phase, 1, 0.15),
    pitch: 20 * amount * wave(phase, 1, 0.7),
    yaw: 16 * amount * wave(phase, 2, 0.55),
  });

/** Glare that circles over the board, and a thumb that runs along its side. Between them they always hide a clue. */
export const hiding = (phase) => ({
  glare: [4.5 + 2.8 * wave(phase, 1, 0.25), 4.5 + 2.8 * wave(phase, 1), 1.5],
  thumb: [1.2, 4.5 + 3.6 * wave(phase, 1, 0.3), 0.8],
});

/**
 * One grey frame. `places` are those of the board while the shutter is open. `glare` and `thumb` are a point of the
 * board and a radius, in cells.
 */
export function shoot(sheet, { places, light = 1, glare, thumb, seed = 1 }) {
  const { grey, stride, width, height } = sheet;
  const frame = new Float32Array(WIDTH * HEIGHT);
  for (const place of places) {
    const [a, b, c, d, e, f, g, h, i] = joined(
      scaling(1, -0.5, -0.5),
      sheet.place,
      inverse(place),
      scaling(1, 0.5, 0.5),
    );
    for (let row = 0; row < HEIGHT; row += 1) {
      for (let col = 0; col < WIDTH; col += 1) {
        const depth = g * col + h * row + i;
        const x = (a * col + b * row + c) / depth;
        const y = (d * col + e * row + f) / depth;
        let level = 110;
        if (x >= 0 && y >= 0 && x < width - 1 && y < height - 1) {
          const at = (y | 0) * stride + (x | 0);
          const above = grey[at] + (grey[at + 1] - grey[at]) * (x - (x | 0));
          const below = grey[at + stride] + (grey[at + stride + 1] - grey[at + stride]) * (x - (x | 0));
          level = above + (below - above) * (y - (y | 0));
        }
        frame[row * WIDTH + col] += level / places.length;
      }
    }
  }
  const place = places[places.length >> 1];
  const inFrame = ([x, y, radius]) => [...mapped(place, [x, y]), radius * 54];
  const [[glareX, glareY, glareRadius], [thumbX, thumbY, thumbRadius]] = [glare, thumb].map((spot) =>
    spot ? inFrame(spot) : [],
  );
  const bytes = new Uint8ClampedArray(frame.length);
  let random = seed * 7919 + 1;
  for (let row = 0, at = 0; row < HEIGHT; row += 1) {
    for (let col = 0; col < WIDTH; col += 1, at += 1) {
      let level = (25 + 0.78 * frame[at]) * light * (1 - (0.12 * (col + row)) / HEIGHT);
      if (glare) {
        const out = Math.sqrt((col - glareX) ** 2 + (row - glareY) ** 2) / glareRadius;
        level += (255 - level) * Math.min(Math.max(3 * (1.33 - out), 0), 1);
      }
      if (thumb) {
        // It comes in from the left.
        const out = Math.sqrt(Math.max(col - thumbX, 0) ** 2 + (row - thumbY) ** 2) / thumbRadius;
        if (out < 1) level = (135 - 50 * out ** 4) * light;
      }
      random = (Math.imul(random, 1664525) + 1013904223) | 0;
      bytes[at] = level + ((random >>> 24) + ((random >>> 16) & 255) - 255) / 36;
    }
  }
  return bytes;
}

/** A frame as a canvas gives it. */
export function pixelsOf(grey) {
  const data = new Uint8ClampedArray(4 * grey.length);
  for (let at = 0; at < data.length; at += 1) data[at] = grey[at >> 2];
  return { data, width: WIDTH, height: HEIGHT };
}

/**
 * Writes a loop of video for Chromium's fake camera, unless it is there already.
 * @param {(phase: number) => object} placeAt @param {(phase: number) => object} [effectsAt] Options of `shoot`.
 * @param {number} [samples] Over a sixtieth of a second, which blurs a frame.
 */
export function film(sheet, count, placeAt, effectsAt = () => ({}), samples = 2) {
  const shots = Array.from({ length: count }, (_, seed) => ({
    places: Array.from({ length: samples }, (_, at) => placeAt((seed + ((at + 0.5) / samples - 0.5) / 2) / count)),
    light: 0.92 + 0.14 * wave(seed / count, 1, 0.3),
    seed,
    ...effectsAt(seed / count),
  }));
  const path = `${FOLDER}/${digest(readFileSync(new URL(import.meta.url)), sheet.grey, JSON.stringify(shots))}.y4m`;
  if (!existsSync(path)) {
    const file = openSync(`${path}.part`, "w");
    const noColour = Buffer.alloc((WIDTH * HEIGHT) / 2, 128);
    writeSync(file, `YUV4MPEG2 W${WIDTH} H${HEIGHT} F${RATE}:1 Ip A1:1 C420jpeg\n`);
    for (const [number, shot] of shots.entries()) {
      const frame = shoot(sheet, shot);
      for (let y = 0; y < CODE.side; y += 1) {
        for (let x = 0; x < CODE.bits * CODE.side; x += 1)
          frame[y * WIDTH + x] = 255 * ((number >> (x / CODE.side)) & 1);
      }
      for (const part of ["FRAME\n", frame, noColour]) writeSync(file, part);
    }
    closeSync(file);
    renameSync(`${path}.part`, path);
  }
  return { path, places: shots.map((_, number) => placeAt(number / count)) };
}
