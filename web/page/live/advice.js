// What to tell someone whose camera has no trusted board in sight.

import { capitalised } from "../dom.js";
import { STATUSES } from "../summary.js";

/** @import {Result} from "../store.js" */
/** @import {Scanner} from "./scanner.js" */

/** In milliseconds. */
const MOVING_LINGERS = 700;
/** Before so many, the next reading may well be trusted. */
const TRIES_BEFORE_EXPLAINING = 4;

const HOLD_STILL = "Hold still.";
const BY_CAUSE = {
  "no grid": "Point at a sudoku, and move closer until it fills the view.",
  dark: "It is too dark. Find more light.",
  "cut off": "Move back until the whole grid is in view.",
  small: "Move closer.",
  moving: HOLD_STILL,
  uneven: "The solution cannot be laid on this board. Press Keep to see it.",
  unconfirmed: "Making sure…",
  untrusted: "Reading…",
};

/** @param {Scanner} scanner @param {number} time @returns {{text: string, tone?: string}} */
export function adviceFor({ board, setback, tries, movedAt }, time) {
  if (setback?.cause === "error") return { text: capitalised(setback.message ?? ""), tone: "wrong" };
  if (time < movedAt + MOVING_LINGERS) return { text: HOLD_STILL };
  if (!setback) return { text: board ? "Looking for the puzzle…" : "Reading…" };
  const { cause, result } = setback;
  if (cause === "untrusted" && result && tries.length >= TRIES_BEFORE_EXPLAINING)
    return { text: whyUntrusted(result), tone: "doubt" };
  return { text: BY_CAUSE[cause] };
}

/** @param {Result} result */
function whyUntrusted({ status, doubts }) {
  if (status === "filled") return "This grid is printed complete.";
  if (doubts.some(({ code }) => code === "hidden_cells"))
    return "Some cells are hidden. Move your hand away, or tilt the phone out of the glare.";
  const finding =
    status === "doubtful" ? "The reading is not sure" : `As read: ${STATUSES[status].label.toLowerCase()}`;
  return `${finding}. Try from closer, or press Keep to correct it.`;
}
