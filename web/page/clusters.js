// Unexplained figures of one sort and look. They take a rule, or become decoration, all at once.

import { capitalised } from "./dom.js";
import { isAbout, keepOpen, settleDoubts } from "./doubts.js";
import { markOfFigure, ownCells } from "./figures.js";
import { cellAt, DIRECTIONS, placeOf, rayFrom } from "./geometry.js";
import { checkMark } from "./mark-checks.js";
import { aimOf, INWARDS, isOfSort, isSlanted, PATHS, sortsOf, spotOf } from "./mark-places.js";
import { inReadingOrder, MARK_TYPES } from "./mark-types.js";
import { draftOf, marksOf, replaceMark, typeOf } from "./marks.js";
import { tellingWords } from "./rule-doubts.js";
import { reads } from "./rules.js";
import { retyped, typeChoices } from "./type-chooser.js";

/** @import {Doubt} from "./doubts.js" */
/** @import {Figure, Grid, Puzzle, Result, Review} from "./store.js" */
/** @import {Mark, Typed} from "./marks.js" */
/** @typedef {Mark & {printed: Figure}} Member */
/** @typedef {{members: Member[], noun: string, doubt?: Doubt}} Cluster `noun` is that of one, such as "green line". */
/** @typedef {Record<string, string | undefined>} Slants The arrow that the clues on each side have. */

/** The sorts of figure that may be any set of cells. */
const GROUPS = ["cage", "shading", ...PATHS];
/** @type {Record<string, string | undefined>} */
const WHERE = { margin: " in the margin", edge: " between cells", corner: " on corners" };
/** @type {Record<string, string>} The arrows that a clue on each side may have. */
export const SLANTS_AT = { top: "↙↘", bottom: "↖↗", left: "↗↘", right: "↖↙" };

/** Numbers differ from one figure to the next, but an X and a V mean different things. @param {Figure} figure */
function lookOf(figure) {
  const { figure: sort, shape, colour, label = "" } = figure;
  const writing = /\d/.test(label) ? "number" : /^[<>^v]$/.test(label) ? "sign" : sort === "edge" ? label : !label;
  return JSON.stringify([
    sort,
    shape,
    colour,
    isSlanted(markOfFigure(figure, 0)),
    ["edge", "corner", "cell"].includes(sort) && writing,
  ]);
}

/** @param {Result} result @returns {Cluster[]} */
export function clustersOf({ puzzle, doubts }) {
  const printOf = (/** @type {Figure} */ { figure, cells, label, shape }) => String([figure, cells, label, shape]);
  const unexplained = /** @type {Doubt[]} */ (doubts).filter(({ code }) => code === "unexplained_figure");
  const doubtOf = new Map(unexplained.map((doubt) => [doubt.figure && printOf(doubt.figure), doubt]));
  /** @type {Map<string, Cluster>} */
  const clusters = new Map();
  for (const [place, figure] of (puzzle.figures ?? []).entries()) {
    const doubt = !figure.decoration && doubtOf.get(printOf(figure));
    if (!doubt) continue;
    const noun = /explains the (.*?)(?: "| at | between | below | that | for | in the |$)/.exec(doubt.message)?.[1];
    const cluster = clusters.get(lookOf(figure)) ?? { members: [], noun: noun ?? "mark", doubt };
    cluster.members.push({ ...markOfFigure(figure, place), printed: figure });
    clusters.set(lookOf(figure), cluster);
  }
  return [...clusters.values()];
}

/** @param {Cluster} cluster */
export const cellsOfCluster = ({ members }) => [...new Set(members.flatMap(({ printed }) => ownCells(printed)))];

/** Such as "18 clues in the margin". @param {Cluster} cluster */
export function nameOfCluster({ members, noun }) {
  const [{ printed }] = members;
  if (members.length === 1) return `the ${noun}`;
  const isMass = printed.figure === "shading";
  const labels = new Set(members.map(({ values }) => values.label));
  return [
    `${members.length} ${isMass ? "patches of " : ""}${isSlanted(members[0]) ? "slanted " : ""}`,
    isMass ? noun : noun.replace(/ss$/, "sse").replace(/s?$/, "s"),
    labels.size === 1 && printed.label ? ` “${printed.label}”` : "",
    WHERE[printed.figure] ?? "",
  ].join("");
}

/** Whether its clues look along diagonals. @param {Typed} typed */
const isDiagonal = ({ type, rule }) =>
  rule ? rule.definition.figure === "margin" && /diagonal/i.test(rule.definition.text ?? "") : type === "little_killer";

/** @param {Typed} typed */
const hasNumber = (typed) =>
  typed.rule
    ? reads(typed.rule, "label", "value", "numbers", "digits", "labels", "values")
    : (typeOf(typed).fields ?? []).some(({ name }) => ["sum", "value", "digits"].includes(name));

/** The types that could explain it: those that are printed so come first, and the likeliest of them.
 * @param {Puzzle} puzzle @param {Grid} grid @param {Cluster} cluster */
export function choicesFor(puzzle, grid, { members, noun }) {
  const [{ printed }] = members;
  const isNumbered = members.some(({ values }) => /\d/.test(values.label));
  const hasSlants = isSlanted(members[0]) || Object.keys(slantsIn(puzzle, grid)).length > 0;
  const inUse = new Set(puzzle.constraints.map(({ type }) => type));
  const said = new Set(tellingWords(`${puzzle.title ?? ""} ${puzzle.rules_text ?? ""}`));
  const ranked = typeChoices(puzzle).flatMap((choice) => {
    const { typed, words = "" } = choice;
    const fits = isOfSort(typed, [printed.figure]) || (printed.figure === "words" && isOfSort(typed, ["none"]));
    if (!fits && !(GROUPS.includes(printed.figure) && isOfSort(typed, GROUPS))) return [];
    const look = typed.rule ? typed.rule.definition.look : MARK_TYPES[typed.type].look;
    const telling = [...new Set(tellingWords(words))];
    const merits = [
      hasNumber(typed) === isNumbered ? 8 : 0,
      printed.figure === "margin" && isDiagonal(typed) === hasSlants ? 4 : 0,
      telling.length ? (6 * telling.filter((word) => said.has(word)).length ** 2) / telling.length ** 2 : 0,
      look?.colour && noun.includes(look.colour) ? 2 : 0,
      look?.shape && look.shape === printed.shape ? 1 : 0,
      printed.label && look?.label?.includes(printed.label) ? 3 : 0,
      typed.rule ? 0 : 1.5,
      inUse.has(typed.rule?.name ?? typed.type) ? 1 : 0,
    ];
    return { ...choice, isSecondary: !fits, merit: merits.reduce((sum, merit) => sum + merit) };
  });
  return ranked.sort((a, b) => b.merit - a.merit);
}

/** The arrow on each side where a slanted clue was read. @param {Puzzle} puzzle @param {Grid} grid @returns {Slants} */
export function slantsIn(puzzle, grid) {
  const clues = marksOf(puzzle).filter(isSlanted);
  // The cells of a shortest diagonal do not show which way it runs.
  const clear = clues.filter(({ cells, printed }) => (printed?.cells ?? cells).length > 1);
  const sideOf = (/** @type {number[]} */ [row, col]) =>
    row < 0 ? "top" : row >= puzzle.givens.length ? "bottom" : col < 0 ? "left" : "right";
  return Object.fromEntries(clear.map((mark) => [sideOf(spotOf(grid, mark)), aimOf(mark)]));
}

/** The sides whose clues were read without the arrows that this type needs. @param {Cluster} cluster @param {Typed} typed */
export const sidesWithoutArrows = ({ members }, typed) =>
  Object.keys(SLANTS_AT).filter((side) => isDiagonal(typed) && members.some(({ values }) => values.side === side));

/** Whether this arrow leads onto the board from each of its clues on that side.
 * @param {Puzzle} puzzle @param {Cluster} cluster @param {string} side @param {string} arrow */
export const isPossibleArrow = (puzzle, { members }, side, arrow) =>
  members.every((member) => member.values.side !== side || firstCellOf(puzzle, member, arrow));

/** Where a clue's arrow meets the board, if it does. @param {Puzzle} puzzle @param {Member} member @param {string} arrow */
function firstCellOf(puzzle, { cells, values }, arrow) {
  const [step, inwards] = [arrow, INWARDS[values.side]].map((own) => DIRECTIONS.get(own ?? "") ?? [0, 0]);
  const [row, col] = placeOf(cells[0]).map((at, axis) => at - inwards[axis] + step[axis]);
  return puzzle.givens[row]?.[col] ? cellAt(row, col) : undefined;
}

/** The clue with an arrow, if its side has one. @param {Puzzle} puzzle @param {Member} member @param {Slants} slants */
function slanted(puzzle, member, slants) {
  const arrow = slants[member.values.side] ?? "";
  const step = DIRECTIONS.get(arrow);
  if (!step) return member;
  const first = firstCellOf(puzzle, member, arrow);
  if (!first) throw new Error("That arrow would point past the board.");
  return markOfFigure({ ...member.printed, cells: rayFrom(puzzle, first, step), places: undefined }, 0);
}

/** The figures of each mark that they become. Scattered cells make one region, and the shapes of clones one mark.
 * @param {Member[]} members @param {Typed} typed */
function inMarks(members, typed) {
  const isOfRegions = isOfSort(typed, ["shading"]) && sortsOf(typed)[0] !== "cell" && !typeOf(typed).pool;
  const areOne = typed.type === "clone" || (isOfRegions && members.every(({ cells }) => cells.length === 1));
  return areOne ? [members] : members.map((member) => [member]);
}

/**
 * Gives its figures a type. Those that the type cannot take stay as they are.
 * @param {Puzzle} puzzle Is changed. @param {Review} review @param {Cluster} cluster @param {Typed} typed @param {Slants} slants
 * @returns {string[]} For each figure that stays, why.
 */
export function explainCluster(puzzle, { grids, result }, { members, noun }, typed, slants) {
  /** @type {Member[]} */
  const explained = [];
  const misfits = inMarks(members, typed).flatMap((parts) => {
    const [{ values, cells }] = parts;
    try {
      if (!typed.rule && !hasNumber(typed) && /\d/.test(values.label)) throw new Error("This rule has no number.");
      if (typeOf(typed).site === "margin" && !values.side) throw new Error("This rule is not for a diagonal.");
      const mark = parts.length > 1 ? joined(parts) : slanted(puzzle, parts[0], slants);
      const draft = retyped(puzzle, draftOf(mark), typed);
      draft.texts.shapes = String(parts.length);
      checkMark(puzzle, grids, { ...draft, original: { ...mark, cells: draft.cells } });
      replaceMark(puzzle, grids, undefined, draft);
      explained.push(...parts);
      return [];
    } catch (error) {
      const name = [capitalised(noun), values.label && `“${values.label}”`, cells[0] && `at ${cells[0]}`];
      return parts.map(() => `${name.filter(Boolean).join(" ")}: ${/** @type {Error} */ (error).message}`);
    }
  });
  if (!explained.length) throw new Error(`That rule does not fit. ${misfits[0]}`);
  keepOpen(puzzle, grids[0], result.doubts, explained);
  puzzle.figures = puzzle.figures?.filter((_, place) => !explained.some((mark) => mark.placeInFigures === place));
  return misfits;
}

/** @param {Member[]} parts */
function joined(parts) {
  const cells = parts.flatMap(({ cells }) => cells.toSorted(inReadingOrder));
  return markOfFigure({ figure: "shading", cells, colour: parts[0].printed.colour }, 0);
}

/** How decoration was read does not matter. @param {Puzzle} puzzle Is changed. @param {Grid} grid @param {Cluster} cluster */
export function callDecoration(puzzle, grid, { members }) {
  for (const { placeInFigures = 0, printed } of members) {
    puzzle.figures?.splice(placeInFigures, 1, { ...printed, decoration: true });
  }
  settleDoubts(puzzle, (doubt) => Boolean(doubt.figure) && members.some((mark) => isAbout(puzzle, grid, doubt, mark)));
}
