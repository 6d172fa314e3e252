// The line above the tools, which says what has just happened, or else what can be done.

import { answerAt } from "./board.js";
import { completion, dropHint, hintOn, hintWords } from "./coaching.js";
import { find, html } from "./dom.js";
import { helpFor } from "./editor.js";
import { isHinted } from "./entries.js";
import { symbolAt } from "./geometry.js";
import { events, state } from "./store.js";
import { spoken } from "./symbols.js";

/** @import {Item, Version} from "./store.js" */

const PASSING_MS = 10_000;
const INTRODUCTIONS = {
  Solve: "Choose a cell to write in it, or to reveal it.",
  Correct: "Choose a digit or mark that was misread.",
  Rules: "Each change is solved again at once.",
  Export: "Links and files include your corrections.",
};

const line = find("#notice");
/** Tells a screen reader of the chosen cell while the line is taken. */
const aside = html("p", { class: "unseen", role: "status" });
line.after(aside);

/** What was last drawn. @type {{notice?: typeof state.notice, version?: Version}} */
let last = {};
let timer = 0;

/** @param {Item} item */
export function renderNotice(item) {
  endWhatIsOver(item);
  const { draft, notice, tab } = state;
  const standing = draft ? { text: helpFor(draft) } : tab === "Solve" ? progress(item) : undefined;
  const cell = describeSelected(item);
  /** @type {{text: string, tone?: string}} */
  const { text, tone = "" } = notice ?? standing ?? { text: cell ?? INTRODUCTIONS[tab] };
  say(line, text);
  say(aside, (standing && !draft && cell) || "");
  line.dataset.tone = tone;
}

/** @param {HTMLElement} status @param {string} text */
function say(status, text) {
  // Screen readers repeat a status whenever it is set.
  if (status.textContent === text) return;
  status.textContent = text;
  status.scrollTop = 0;
}

/** A notice holds for one version of one puzzle. One that asks for nothing also passes with time. @param {Item} item */
function endWhatIsOver(item) {
  if (item.now !== last.version && state.notice === last.notice) state.notice = undefined;
  if (item.now !== last.version && !hintOn(item)) dropHint();
  const { notice } = state;
  if (notice !== last.notice) {
    clearTimeout(timer);
    if (notice && !["wrong", "doubt"].includes(notice.tone ?? "")) timer = setTimeout(endNotice, PASSING_MS);
  }
  last = { notice, version: item.now };
}

function endNotice() {
  if (!state.notice) return;
  state.notice = undefined;
  if (state.item?.now.review) renderNotice(state.item);
}

/** @param {Item} item */
function progress(item) {
  const [hint, end] = [hintOn(item), completion(item.now)];
  if (!hint) return end;
  const before = hint.isTold && end ? `${end.text} ` : "";
  return { text: before + hintWords(hint), tone: before ? end?.tone : "hint" };
}

/** @param {Item} item */
function describeSelected(item) {
  const { selected: cell, tab } = state;
  if (!cell || tab === "Rules" || tab === "Export") return undefined;
  const { puzzle } = item.now.result;
  const [printed, entry] = [symbolAt(puzzle.givens, cell), symbolAt(puzzle.entries, cell)];
  const held = isHinted(item.now, cell)
    ? { hinted: entry }
    : { printed, written: entry, solution: answerAt(item, cell) ?? "." };
  const parts = Object.entries(held).flatMap(([name, symbol]) =>
    symbol === "." ? [] : `${name} ${spoken(puzzle, symbol)}`,
  );
  const underSolve = printed === "." ? "Type your digit." : "If it was misread, change it under Correct.";
  return `${cell}: ${parts.join(", ") || "empty"}. ${tab === "Correct" ? "Type what is printed here." : underSolve}`;
}

// The next action has begun.
events.addEventListener("busy", endNotice);
