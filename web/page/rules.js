// Rules that formulas define, in the rulebook or in the puzzle itself.

import { capitalised } from "./dom.js";
import { state } from "./store.js";

/** @import {Cell, Constraint, Puzzle, Rule} from "./store.js" */

/** The server defines in a puzzle every rule that it uses.
 * @param {Puzzle} puzzle @param {string} name @returns {Rule | undefined} */
export function ruleOf({ rules }, name) {
  const definition = rules && Object.hasOwn(rules, name) ? rules[name] : undefined;
  // Another tool may have put its own data under `rules`.
  return definition?.holds ? { name, definition } : undefined;
}

/** The puzzle's own rules, then the rulebook's others. @param {Puzzle} puzzle @returns {Rule[]} */
export const rulesFor = (puzzle) => [
  ...Object.keys(puzzle.rules ?? {}).flatMap((name) => ruleOf(puzzle, name) ?? []),
  ...state.kinds.flatMap(({ name, definition }) => (definition && !ruleOf(puzzle, name) ? { name, definition } : [])),
];

/** @param {Rule} rule */
export const ruleTitle = ({ name, definition }) => definition.titles?.[0] || capitalised(name.replaceAll("_", " "));

/** What to call a kind of a report. @param {Puzzle} puzzle @param {string} name */
export function kindLabel(puzzle, name) {
  const definition = ruleOf(puzzle, name)?.definition ?? state.kinds.find((kind) => kind.name === name)?.definition;
  if (definition) return ruleTitle({ name, definition });
  return name === "xv" ? "XV" : capitalised(name.replaceAll("_", " "));
}

/** The rule in words, or its formula if it has none. @param {Rule} rule @param {Record<string, unknown>} [parameters] */
export function ruleWords({ definition }, parameters) {
  const numbers = new Map(Object.entries({ ...definition.parameters, ...parameters }));
  const filled = definition.text?.replace(/\{(\w+)\}/g, (gap, name) => String(numbers.get(name) ?? gap));
  return filled || definition.holds;
}

/** Whether the formulas for its marks use any of these names. @param {Rule} rule @param {...string} names */
export function reads({ definition: { holds, always = "" } }, ...names) {
  const code = `${holds}\n${always}`.replace(/'[^']*'|"[^"]*"|#.*/g, " ");
  const wordsIn = (/** @type {string} */ text) => text.split(/\W+/);
  // A loop's variable hides the name that it shares.
  const bound = [...code.matchAll(/\bfor\b(.*?)\bin\b/gs)].flatMap(([, variables]) => wordsIn(variables));
  return names.some((name) => wordsIn(code).includes(name) && !bound.includes(name));
}

/** Whether a constraint says only that all marks are given. @param {Constraint} constraint */
export const isMarkless = ({ exhaustive, cells }) => Boolean(exhaustive) && !cells?.length;

/** @param {Puzzle} puzzle @param {string} name */
export const usesOf = (puzzle, name) => puzzle.constraints.filter(({ type }) => type === name);

/** @param {Puzzle} puzzle @param {string} name */
export const isExhaustive = (puzzle, name) => usesOf(puzzle, name).some(({ exhaustive }) => exhaustive);

/** Says whether all marks of a rule are given.
 * @param {Puzzle} puzzle Is changed. @param {string} name @param {boolean} isOn @param {object} [parameters] */
export function setExhaustive(puzzle, name, isOn, parameters = usesOf(puzzle, name)[0]?.parameters) {
  if (isOn === isExhaustive(puzzle, name)) return;
  puzzle.constraints = puzzle.constraints.filter((use) => use.type !== name || !isMarkless(use));
  for (const use of usesOf(puzzle, name)) delete use.exhaustive;
  if (isOn) puzzle.constraints.push({ type: name, parameters, exhaustive: true });
}

/** Whether a rule lets the digit printed in a cell be false. @param {Puzzle} puzzle @param {Cell} cell */
export const mayBeFalse = (puzzle, cell) =>
  puzzle.constraints.some(
    (use) =>
      ruleOf(puzzle, use.type)?.definition.figure === "given" && (!use.cells?.length || use.cells.includes(cell)),
  );
