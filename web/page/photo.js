// The puzzle's part of the picture, flattened so that each cell lies where it does in the drawing.

import { highlights } from "./board.js";
import { find, html, svg } from "./dom.js";
import { centreOf, perspective, shareOfBoard, UNIT } from "./geometry.js";
import { laidAnswers, openPicture } from "./picture.js";
import { state, update } from "./store.js";

/** @import {Item, Page, Point, Puzzle} from "./store.js" */

/** In pixels. */
const LONGER_SIDE = 1000;

const figure = find("#photo");
const frame = find("#photo svg");
const enlarge = find("#enlarge");
const narrow = matchMedia("(width < 48rem) or (height <= 30rem)");
const picture = svg("image", { preserveAspectRatio: "none" });
let shownKey = "";

/** @param {Item} item @param {DOMRect} area The drawing's extent. */
export function renderPhoto(item, { x, y, width, height }) {
  const {
    page,
    now: {
      result: { puzzle },
    },
  } = item;
  const corners = puzzle.source?.corners;
  figure.hidden = !page || !corners;
  if (!page || !corners) return;

  // A torus is printed with repeated cells round it, so its cells do not lie where the drawing's do.
  const isAligned = puzzle.layout !== "torus";
  const answers = isAligned ? laidAnswers(item, (point) => point) : [];
  frame.replaceChildren(picture, ...(isAligned ? highlights(item) : []), ...answers);
  figure.classList.toggle("is-solved", item.showsSolution);
  const isLoupe = isAligned && narrow.matches && enlarge.ariaPressed === "false";
  const focus = isLoupe && state.selected && centreOf(puzzle, state.selected);
  const view = focus ? [focus[0] - 1.5 * UNIT, focus[1] - 1.5 * UNIT, 3 * UNIT, 3 * UNIT] : [x, y, width, height];
  frame.setAttribute("viewBox", view.join(" "));

  const key = [page.url, corners, x, y, width, height].join();
  if (key === shownKey) return;
  shownKey = key;
  const area = { x: x - UNIT, y: y - UNIT, width: width + 2 * UNIT, height: height + 2 * UNIT };
  picture.removeAttribute("href");
  flattened(page, corners, puzzle, area).then((href) => {
    if (key === shownKey)
      for (const [name, value] of Object.entries({ ...area, href })) picture.setAttribute(name, value);
  });
}

/**
 * @param {Page} page @param {Point[]} corners @param {Puzzle} puzzle
 * @param {{x: number, y: number, width: number, height: number}} area @returns {Promise<string>} A data URL.
 */
async function flattened(page, corners, puzzle, area) {
  const source = await pixelsOf(page);
  const toPicture = perspective(
    corners.map(([x, y]) => [(x * source.width) / page.width, (y * source.height) / page.height]),
  );
  const step = Math.max(area.width, area.height) / LONGER_SIDE;
  const flat = new ImageData(Math.ceil(area.width / step), Math.ceil(area.height / step));
  for (let row = 0; row < flat.height; row += 1) {
    for (let col = 0; col < flat.width; col += 1) {
      const [u, v] = shareOfBoard(puzzle, [area.x + (col + 0.5) * step, area.y + (row + 0.5) * step]);
      copyPixel(source, toPicture(u, v), flat.data, 4 * (row * flat.width + col));
    }
  }
  const canvas = html("canvas", { width: flat.width, height: flat.height });
  canvas.getContext("2d").putImageData(flat, 0, 0);
  return canvas.toDataURL("image/jpeg", 0.9);
}

/** @param {Page} page @returns {Promise<ImageData>} */
async function pixelsOf({ url }) {
  const image = html("img", { src: url });
  await image.decode();
  const context = html("canvas", { width: image.width, height: image.height }).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

/** Blends the four pixels round a point. @param {ImageData} source @param {Point} point @param {Uint8ClampedArray} target @param {number} at */
function copyPixel({ data, width, height }, point, target, at) {
  const x = point[0] - 0.5;
  const y = point[1] - 0.5;
  const isInside = x >= 0 && y >= 0 && x < width - 1 && y < height - 1;
  const [right, down] = [x % 1, y % 1];
  for (let channel = 0; channel < 4; channel += 1) {
    const above = 4 * (Math.floor(y) * width + Math.floor(x)) + channel;
    const below = above + 4 * width;
    target[at + channel] = isInside
      ? (data[above] * (1 - right) + data[above + 4] * right) * (1 - down) +
        (data[below] * (1 - right) + data[below + 4] * right) * down
      : 255;
  }
}

enlarge.addEventListener("click", () => {
  enlarge.ariaPressed = String(enlarge.ariaPressed === "false");
  update();
});
find("#to-picture").addEventListener("click", openPicture);
narrow.addEventListener("change", () => update());
