// The drawn reading: the server's SVG, what is laid over it, and taps and keys on it.

import { select } from "./actions.js";
import { hintOn } from "./coaching.js";
import { find, svg } from "./dom.js";
import { openEditor, pickCell } from "./editor.js";
import { freeCells, isHinted } from "./entries.js";
import { ARROWS, borderOf, cellAt, cellsOf, centreOf, nearest, placeOf, pointerIn, symbolAt } from "./geometry.js";
import { cellsTouching, draftOf, marksOf, targetsOf, typeOf } from "./marks.js";
import { mayBeFalse } from "./rules.js";
import { state } from "./store.js";
import { shown, typedBy } from "./symbols.js";
import { type } from "./typing.js";

/** @import {Cell, Item, Puzzle, Review} from "./store.js" */

const board = find("#board");
const overlay = svg("g");
let drawn = "";
/** @type {{item?: Item, work?: string}} */
let followed = {};

/** @param {Item} item @param {Review} review @returns {SVGSVGElement} */
export function renderBoard(item, review) {
  if (drawn !== review.drawing) {
    drawn = review.drawing;
    const drawing = new DOMParser().parseFromString(drawn, "image/svg+xml").documentElement;
    for (const name of ["width", "height"]) drawing.removeAttribute(name);
    drawing.setAttribute("aria-hidden", "true");
    drawing.append(overlay);
    board.replaceChildren(drawing);
  }
  overlay.replaceChildren(...highlights(item), ...entries(item), ...answers(item), ...pickingOrder(item));
  keepInView(item);
  return board.firstChild;
}

/** On a phone the board scrolls away above the findings, and must be back for any work on it. @param {Item} item */
function keepInView(item) {
  const work = state.draft ? "mark" : state.selected;
  if (item !== followed.item) find("#sheet").scrollTop = 0;
  else if (work && work !== followed.work) board.scrollIntoView({ block: "nearest" });
  followed = { item, work };
}

/** Frames on the cells that need a look, and on those chosen. @param {Item} item @returns {SVGElement[]} */
export function highlights(item) {
  const { showsMistakes, showsSolution } = item;
  const { result } = item.now;
  const hint = hintOn(item);
  const asked = (result.questions ?? []).map(({ cell }) => cell);
  const cellsByClass = {
    clue: hint ? [...hint.cells, ...hint.steps.flatMap(({ area = [] }) => area)] : [],
    sought: hint ? [hint.cell] : [],
    differing: result.differing ?? [],
    corrected: result.corrections.flatMap(({ cells }) => cells),
    doubted: [...result.doubts.flatMap(({ cells }) => cells), ...(showsMistakes ? asked : [])],
    wrong: [...(result.conflict ?? []), ...(showsMistakes || showsSolution ? (result.mistakes ?? []) : [])],
    picked: state.draft?.cells ?? [],
    selected: state.selected ? [state.selected] : [],
  };
  return Object.entries(cellsByClass).flatMap(([name, cells]) =>
    [...new Set(cells)].map((cell) =>
      svg("polygon", { class: `cell ${name}`, "data-cell": cell, points: borderOf(result.puzzle, cell) }),
    ),
  );
}

/** Whether only the solution tells what a cell holds. @param {Puzzle} puzzle @param {Cell} cell */
export const isOpen = (puzzle, cell) => symbolAt(puzzle.givens, cell) === "." || mayBeFalse(puzzle, cell);

/** The digit of the solution that the user has asked to see in a cell, if any. @param {Item} item @param {Cell} cell */
export function answerAt({ now: { result, notes }, showsSolution }, cell) {
  const answer = result.solution && isOpen(result.puzzle, cell) ? symbolAt(result.solution, cell) : undefined;
  return showsSolution || notes?.hinted?.[cell] === answer ? answer : undefined;
}

/** @param {Puzzle} puzzle @param {Cell} cell @param {string} symbol @param {(string | false)[]} classes */
function digit(puzzle, cell, symbol, classes, shift = 0) {
  const [x, y] = centreOf(puzzle, cell).map((length) => length + shift);
  const attributes = { class: classes.filter(Boolean).join(" "), "data-cell": cell, x, y, dy: "0.36em" };
  return svg("text", attributes, shown(puzzle, symbol));
}

/** @param {Item} item */
function entries({ now }) {
  const { puzzle, status } = now.result;
  return freeCells(puzzle).flatMap((cell) => {
    const entry = symbolAt(puzzle.entries, cell);
    const classes = isHinted(now, cell) ? ["answer", "hinted", status !== "solved" && "unsure"] : ["entry"];
    return entry === "." ? [] : digit(puzzle, cell, entry, classes);
  });
}

/** @param {Item} item */
function answers(item) {
  const { puzzle, status } = item.now.result;
  return cellsOf(puzzle).flatMap((cell) => {
    const [answer, given] = [answerAt(item, cell), symbolAt(puzzle.givens, cell)];
    const held = given === "." ? symbolAt(puzzle.entries, cell) : given;
    if (!answer || answer === held) return [];
    const classes = ["answer", held !== "." && "beside", status !== "solved" && "unsure"];
    const text = digit(puzzle, cell, answer, classes, held === "." ? 0 : 21);
    const [x, y] = centreOf(puzzle, cell);
    return given === "." ? text : [svg("path", { class: "struck", d: `M${x - 17} ${y + 16}l32 -32` }), text];
  });
}

/** @param {Item} item */
function pickingOrder({ now }) {
  const { draft } = state;
  const isOrdered = draft && typeOf(draft).isOrdered;
  return (isOrdered ? draft.cells : []).map((cell, index) => {
    const [x, y] = centreOf(now.result.puzzle, cell);
    return svg("text", { class: "order", x: x + 22, y: y + 22 }, String(index + 1));
  });
}

/** The marks that touch the selected cell. @param {Review} review */
export function marksHere({ result, grids }) {
  const { selected } = state;
  return selected ? marksOf(result.puzzle).filter((mark) => cellsTouching(grids[0], mark).includes(selected)) : [];
}

board.addEventListener("click", (/** @type {MouseEvent} */ event) => {
  const review = state.item?.now.review;
  if (!review) return;
  const { puzzle } = review.result;
  const point = pointerIn(board.firstChild, event);
  const cell = nearest(
    cellsOf(puzzle).map((value) => ({ value, at: centreOf(puzzle, value), reach: 0.72 })),
    point,
  );
  const mark = nearest(
    marksOf(puzzle).flatMap((mark) => targetsOf(puzzle, review.grids[0], mark)),
    point,
  );
  if (state.draft) {
    if (cell) pickCell(cell);
  } else if (mark && state.tab !== "Solve") {
    state.selected = cellsTouching(review.grids[0], mark)[0];
    openEditor(draftOf(mark));
  } else select(cell);
});

board.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  const review = state.item?.now.review;
  if (!review || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  const [step, symbol, [mark]] = [ARROWS[key], typedBy(review, key), marksHere(review)];
  if (step) select(stepped(cellsOf(review.result.puzzle), step));
  else if (state.draft && state.selected && [" ", "Enter"].includes(key)) pickCell(state.selected);
  else if (state.draft) return;
  else if (symbol) type(symbol);
  else if (key === "Enter" && mark && state.tab !== "Solve") openEditor(draftOf(mark));
  else return;
  event.preventDefault();
});

/** The next cell in a direction, past any hole. @param {Cell[]} cells @param {number[]} step */
function stepped(cells, [right, down]) {
  if (!state.selected) return cells[0];
  const [row, col] = placeOf(state.selected);
  const ahead = Array.from({ length: 64 }, (_, index) => cellAt(row + down * (index + 1), col + right * (index + 1)));
  return ahead.find((cell) => cells.includes(cell)) ?? state.selected;
}
