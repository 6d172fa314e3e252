// The dialog in which the user drags four handles onto a grid that was missed or misplaced.

import { open } from "./actions.js";
import { find, html, sentence, svg } from "./dom.js";
import { readOutline } from "./edits.js";
import { asksPassword } from "./files.js";
import { ARROWS, perspective, pointerIn } from "./geometry.js";
import { addItem, advance, itemsOf, messageOf } from "./store.js";

/** @import {Item, Page, Point, Upload} from "./store.js" */

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** On the screen, in CSS pixels. */
const HANDLE_RADIUS = 22;

const dialog = find("#corners");
const canvas = find("#corners svg");
const form = find("#corners form");
const fields = form.elements;
const mesh = svg("path", { class: "mesh" });
const handles = NAMES.map(handle);

/** @type {{upload: Upload, item?: Item, page: Page, corners: Point[]}} */
let session;

/**
 * @param {Upload} upload @param {Page} [page]
 * @param {Item} [item] The puzzle to read again; without one, a new puzzle is added.
 */
export function openCorners(upload, page = upload.pages[0], item) {
  if (asksPassword(upload)) return;
  const puzzle = item?.now.result.puzzle;
  session = { upload, item, page, corners: [] };
  fields.page.replaceChildren(...upload.pages.map(({ number }) => html("option", {}, String(number))));
  fields.page.value = page.number;
  fields.page.parentElement.hidden = Boolean(item) || upload.pages.length < 2;
  fields.rows.value = puzzle?.givens.length ?? 9;
  fields.cols.value = puzzle?.givens[0].length ?? 9;
  dialog.showModal();
  show(page, puzzle?.source?.corners);
}

/** @param {Page} page @param {Point[]} [corners] */
function show(page, corners) {
  const { width, height, url } = page;
  const reach = 0.35 * Math.min(width, height);
  const middle = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, y]) => [width / 2 + x * reach, height / 2 + y * reach]);
  Object.assign(session, { page, corners: structuredClone(corners ?? middle) });
  canvas.setAttribute("viewBox", `0 0 ${width} ${height}`);
  canvas.replaceChildren(svg("image", { href: url, width, height }), mesh, ...handles);
  say("The blue lines should lie on the grid’s lines.");
  draw();
}

/** @param {string} text */
function say(text, tone = "") {
  find("#corners-notice").textContent = text;
  find("#corners-notice").dataset.tone = tone;
}

/** The picture's pixels in one of the screen's. */
const screenPixel = () => 1 / (canvas.getScreenCTM()?.a || 1);

function draw() {
  const at = perspective(session.corners);
  const shares = (/** @type {HTMLInputElement} */ { value }) => {
    const count = Math.min(Math.max(Number(value) || 1, 1), 64);
    return Array.from({ length: count + 1 }, (_, line) => line / count);
  };
  const across = shares(fields.rows).map((v) => `M${at(0, v)}L${at(1, v)}`);
  const down = shares(fields.cols).map((u) => `M${at(u, 0)}L${at(u, 1)}`);
  mesh.setAttribute("d", [...across, ...down].join(""));
  session.corners.forEach(([cx, cy], index) => {
    for (const [name, value] of Object.entries({ cx, cy, r: HANDLE_RADIUS * screenPixel() }))
      handles[index].setAttribute(name, value);
  });
}

/** @param {string} name @param {number} index */
function handle(name, index) {
  /** A drag moves the handle by as much as the finger, which need not cover the corner. @type {Point} */
  let last = [0, 0];
  const moveBy = (/** @type {number} */ right, /** @type {number} */ down) => {
    const [[x, y], { width, height }] = [session.corners[index], session.page];
    session.corners[index] = [Math.min(Math.max(x + right, 0), width), Math.min(Math.max(y + down, 0), height)];
    draw();
  };
  return svg("circle", {
    class: "handle",
    tabindex: 0,
    role: "application",
    "aria-label": `${name} corner. Arrow keys move it, faster with Shift.`,
    onpointerdown(/** @type {PointerEvent} */ event) {
      handles[index].setPointerCapture(event.pointerId);
      last = pointerIn(canvas, event);
    },
    onpointermove(/** @type {PointerEvent} */ event) {
      if (!handles[index].hasPointerCapture(event.pointerId)) return;
      const now = pointerIn(canvas, event);
      moveBy(now[0] - last[0], now[1] - last[1]);
      last = now;
    },
    onkeydown(/** @type {KeyboardEvent} */ event) {
      const [step, length] = [ARROWS[event.key], (event.shiftKey ? 20 : 2) * screenPixel()];
      if (!step) return;
      event.preventDefault();
      moveBy(step[0] * length, step[1] * length);
    },
  });
}

form.addEventListener("submit", async (/** @type {Event} */ event) => {
  event.preventDefault();
  const asked = session;
  const { upload, item, page, corners } = asked;
  say("Reading…");
  fields.read.disabled = true;
  try {
    const outline = {
      corners: structuredClone(corners),
      rows: Number(fields.rows.value),
      cols: Number(fields.cols.value),
    };
    const version = await readOutline(upload, page, outline, item);
    if (!dialog.open || session !== asked) return;
    if (item) advance(item, version);
    dialog.close();
    if (!itemsOf(upload).length) upload.hasMessage = false;
    open(item ?? addItem(upload, page, version));
  } catch (error) {
    const { text, tone } = messageOf(error);
    say(sentence(text), tone);
  } finally {
    fields.read.disabled = false;
  }
});
form.addEventListener("input", draw);
fields.page.addEventListener("change", () => show(session.upload.pages[fields.page.selectedIndex]));
fields.cancel.addEventListener("click", () => dialog.close());
