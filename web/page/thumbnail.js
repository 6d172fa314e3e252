// A small picture of a puzzle, drawn only when it scrolls into view.

import { html } from "./dom.js";
import { cellsOf, placeOf, symbolAt } from "./geometry.js";
import { areaAround } from "./picture.js";
import { shown } from "./symbols.js";

/** @import {Item, Page, Point, Puzzle} from "./store.js" */

/** In pixels. */
const SIDE = 192;

/** @type {WeakMap<Element, Item>} */
const owners = new WeakMap();
/** One at a time, since a page takes some 20 MB while it is decoded. */
let lastDrawing = Promise.resolve();

const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    watcher.unobserve(target);
    const { page, now } = /** @type {Item} */ (owners.get(target));
    const context = /** @type {any} */ (target).getContext("2d");
    const { puzzle } = now.result;
    const corners = puzzle.source?.corners;
    const instead = () => drawGivens(context, puzzle);
    if (page && corners) lastDrawing = lastDrawing.then(() => drawCutOut(context, page, corners)).catch(instead);
    else instead();
  }
});

/** @param {Item} item */
export function thumbnail(item) {
  const canvas = html("canvas", { width: SIDE, height: SIDE, "aria-hidden": "true" });
  owners.set(canvas, item);
  watcher.observe(canvas);
  return canvas;
}

/** @param {CanvasRenderingContext2D} context @param {Page} page @param {Point[]} corners */
async function drawCutOut(context, page, corners) {
  const image = html("img", { src: page.url });
  await image.decode();
  const [x, y, width, height] = areaAround(corners, 0.06);
  const scale = SIDE / Math.max(width, height);
  context.imageSmoothingQuality = "high";
  context.setTransform(scale, 0, 0, scale, SIDE / 2, SIDE / 2);
  context.drawImage(image, -x - width / 2, -y - height / 2, page.width, page.height);
}

/** @param {CanvasRenderingContext2D} context @param {Puzzle} puzzle */
function drawGivens(context, puzzle) {
  const { givens } = puzzle;
  const cellSide = SIDE / (Math.max(givens.length, givens[0].length) + 1);
  Object.assign(context, { font: `${0.8 * cellSide}px sans-serif`, textAlign: "center", strokeStyle: "#999" });
  for (const cell of cellsOf(puzzle)) {
    const [y, x] = placeOf(cell).map((index) => (index + 0.5) * cellSide);
    const given = symbolAt(givens, cell);
    context.strokeRect(x, y, cellSide, cellSide);
    if (given !== ".") context.fillText(shown(puzzle, given), x + cellSide / 2, y + 0.8 * cellSide);
  }
}
