// The picture as it was taken, with the digits that the user has asked for lying on its paper.

import { answerAt } from "./board.js";
import { toggleSolution } from "./coaching.js";
import { button, fill, find, svg } from "./dom.js";
import { cellsOf, centreOf, perspective, shareOfBoard, symbolAt } from "./geometry.js";
import { state } from "./store.js";
import { titleOf } from "./summary.js";
import { shown } from "./symbols.js";

/** @import {Item, Point} from "./store.js" */

const dialog = find("#picture");
const frame = find("#picture svg");
const image = svg("image", { preserveAspectRatio: "none" });
const digits = svg("g");
frame.append(image, digits);
let isWhole = false;

/**
 * Each digit is turned and slanted as the paper is at its cell. One whose cell holds another on the paper stands in
 * the corner, and one that the paper has already is left out.
 * @param {Item} item @param {(point: Point) => Point} toPicture From the drawing. @returns {SVGElement[]}
 */
export function laidAnswers(item, toPicture) {
  const { puzzle, status } = item.now.result;
  // Later steps also hold what was typed, which is not on the paper.
  const written = (item.past[0] ?? item.now).result.puzzle.entries;
  return cellsOf(puzzle).flatMap((cell) => {
    const [answer, given] = [answerAt(item, cell), symbolAt(puzzle.givens, cell)];
    const held = given === "." ? symbolAt(written, cell) : given;
    if (!answer || answer === held) return [];
    const [x, y] = centreOf(puzzle, cell).map((length) => length + (held === "." ? 0 : 21));
    const at = toPicture([x, y]);
    const axes = [toPicture([x + 1, y]), toPicture([x, y + 1])].flatMap(([x, y]) => [x - at[0], y - at[1]]);
    const classes = ["laid", held !== "." && "beside", status !== "solved" && "unsure"].filter(Boolean).join(" ");
    const attributes = { class: classes, "data-cell": cell, transform: `matrix(${[...axes, ...at]})`, dy: "0.36em" };
    return svg("text", attributes, shown(puzzle, answer));
  });
}

/** The x, y, width and height of the box round some corners. @param {Point[]} corners @param {number} margin As a share of it. */
export function areaAround(corners, margin) {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const lengths = corners.map((corner) => corner[axis]);
    const [least, span] = [Math.min(...lengths), Math.max(...lengths) - Math.min(...lengths)];
    return [least - margin * span, (1 + 2 * margin) * span];
  });
  return [x, y, width, height];
}

export function openPicture() {
  isWhole = false;
  dialog.showModal();
  renderPicture();
  find("#picture button").focus();
}

export function renderPicture() {
  const { item } = state;
  const corners = item?.now.result.puzzle.source?.corners;
  if (!dialog.open || !item?.page || !corners) return;
  const { url, width, height } = item.page;
  const { puzzle, solution, status } = item.now.result;
  const onBoard = perspective(corners);
  const isAligned = puzzle.layout !== "torus";
  for (const [name, value] of Object.entries({ href: url, width, height })) image.setAttribute(name, value);
  frame.setAttribute("viewBox", isWhole ? [0, 0, width, height] : areaAround(corners, 0.08));
  digits.replaceChildren(...(isAligned ? laidAnswers(item, (point) => onBoard(...shareOfBoard(puzzle, point))) : []));

  const remarks = [
    !solution && "It has no single solution to show.",
    solution && !isAligned && "A torus is printed with repeated cells. Download the overlay to see its solution.",
    status === "doubtful" && "The reading is not sure, so the digits are orange.",
  ];
  find("#picture-title").textContent = titleOf(item);
  find("#picture p").textContent = remarks.find(Boolean) || "";
  const zoom = () => {
    isWhole = !isWhole;
    renderPicture();
  };
  fill(
    find("#picture .row"),
    button("Close", () => dialog.close()),
    button(isWhole ? "Grid only" : "Whole picture", zoom),
    button(item.showsSolution ? "Hide solution" : "Show solution", toggleSolution, {
      class: "primary",
      disabled: !solution || !isAligned,
    }),
  );
}
