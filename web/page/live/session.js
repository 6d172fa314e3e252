// What the user has asked to see of the puzzle in view, and the answers to Check and Hint.

import * as api from "../api.js";
import { hintWords, verdictOn } from "../coaching.js";
import { capitalised } from "../dom.js";
import { adviceFor } from "./advice.js";
import { drawOverlay } from "./overlay.js";
import { isSamePuzzle, Scanner } from "./scanner.js";

/** @import {Hint} from "../coaching.js" */
/** @import {Result} from "../store.js" */
/** @import {Frame} from "./camera.js" */
/** @import {Choices} from "./overlay.js" */
/** @import {Pixels} from "./pixels.js" */
/** @import {Board, Reading} from "./scanner.js" */
/** @typedef {{text: string, tone?: string}} Notice */

/** After so many untrusted readings, Check and Hint give up. */
const MOST_TRIES = 8;
/** In milliseconds. A board that is lost for less keeps its notice. */
const BLINK = 500;

/** @returns {Choices} */
const nothingShown = () => ({ showsSolution: false, showsMistakes: false, hint: undefined });

export class Session {
  choices = nothingShown();
  #scanner;
  /** @type {Notice | undefined} */
  #notice;
  /** @type {((result: Result) => unknown) | undefined} What waits for a reading of the paper as it is now. */
  #request;
  #seenAt = -Infinity;

  /** @param {(picture: Pixels) => Promise<Reading>} read */
  constructor(read) {
    this.#scanner = new Scanner(read, (board, earlier) => this.#take(board, earlier));
  }

  get hasBoard() {
    return Boolean(this.#scanner.board);
  }

  /** Where the overlay belongs in the last frame. */
  get place() {
    return this.#scanner.board?.place;
  }

  /** The picture that the notice speaks of. */
  get still() {
    const { board, setback } = this.#scanner;
    return board?.place ? board.still : (setback?.still ?? board?.still);
  }

  /** @param {Frame} frame */
  see(frame) {
    this.#scanner.see(frame);
    if (this.place) this.#seenAt = frame.time;
    if (this.#request && this.#scanner.failures >= MOST_TRIES) {
      this.#dropRequest();
      this.#show(
        {},
        { text: "The paper could not be read surely just now. Clear the view and try again.", tone: "doubt" },
      );
    }
  }

  /** For when the camera stops. */
  pause() {
    this.#dropRequest();
    this.#scanner.loseSight();
  }

  #dropRequest() {
    this.#request = undefined;
    this.#scanner.stopReading();
  }

  /** @param {number} time @returns {Notice} */
  noticeAt(time) {
    const { board } = this.#scanner;
    if (!board || this.#request || time > this.#seenAt + BLINK) return adviceFor(this.#scanner, time);
    const hidden = this.choices.showsSolution ? "" : " It stays hidden until you ask.";
    return this.#notice ?? { text: `One solution.${hidden}`, tone: "good" };
  }

  toggleSolution() {
    this.#dropRequest();
    this.#show({ ...nothingShown(), showsSolution: !this.choices.showsSolution });
  }

  check() {
    this.#ask((result) => this.#show({ showsMistakes: true }, checked(result)));
  }

  hint() {
    const { hint } = this.choices;
    if (hint && !hint.isTold) this.#showHint({ ...hint, isTold: true });
    else this.#ask((result) => this.#findHint(result));
  }

  /** @param {Result} result */
  async #findHint(result) {
    const waiting = { text: "Looking for a hint…" };
    this.#show({}, waiting);
    // Anything else that is asked or read meanwhile replaces the notice.
    const isWanted = () => this.#notice === waiting;
    try {
      const next = await api.hint(result.puzzle);
      if (isWanted() && next) this.#showHint({ ...next, version: { result }, isTold: false });
      else if (isWanted()) this.#show({}, { text: "No cell is left." });
    } catch (error) {
      if (isWanted()) this.#show({}, { text: capitalised(/** @type {Error} */ (error).message), tone: "wrong" });
    }
  }

  /** @param {Hint} hint */
  #showHint(hint) {
    this.#show({ hint }, { text: hintWords(hint) });
  }

  /** @param {(result: Result) => unknown} request */
  #ask(request) {
    this.#show({ showsMistakes: false, hint: undefined });
    this.#request = request;
    this.#scanner.readAgain();
  }

  /** @param {Board} board @param {Board} [earlier] */
  #take({ result }, earlier) {
    const request = this.#request;
    this.#request = undefined;
    if (!isSamePuzzle(result, earlier?.result)) this.choices = nothingShown();
    const isAsWritten =
      isSamePuzzle(result, earlier?.result) && String(result.puzzle.entries) === String(earlier?.result.puzzle.entries);
    if (isAsWritten) this.#show({}, this.#notice);
    else this.#show({ hint: undefined }, this.choices.showsMistakes ? checked(result) : undefined);
    request?.(result);
  }

  /** @param {Partial<Choices>} changes @param {Notice} [notice] */
  #show(changes, notice) {
    const { board } = this.#scanner;
    Object.assign(this.choices, changes);
    this.#notice = notice;
    if (board) drawOverlay(board.result, this.choices);
  }
}

/** @param {Result} result @returns {Notice} */
function checked(result) {
  return verdictOn(result, "\n", ".") ?? { text: "All right. Well done!", tone: "good" };
}
