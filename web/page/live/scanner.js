// Decides when to read, what to send and whether to believe the answer, and keeps the trusted board in sight.

import { distance } from "../geometry.js";
import { Evidence } from "./evidence.js";
import { cellWidth, cornersOf, inverse, joined, mapped, placedAt, scaling } from "./homography.js";
import { pyramidOf, unrest } from "./pixels.js";
import { isEvenlySpaced } from "./spacing.js";
import { LENIENT, STRICT, Tracker } from "./tracker.js";

/** @import {Point, Result} from "../store.js" */
/** @import {Frame} from "./camera.js" */
/** @import {Homography, Size} from "./homography.js" */
/** @import {Pixels, Pyramid} from "./pixels.js" */
/** @typedef {{still: Blob, puzzles: Result[], warnings: {message: string}[], advice?: string}} Reading */
/** @typedef {{result: Result, still: Blob, tracker: Tracker, place?: Homography}} Board `place` is in the last frame. */
/**
 * @typedef {{cause: "no grid" | "dark" | "cut off" | "small" | "moving" | "uneven" | "unconfirmed" | "untrusted"
 *   | "error", result?: Result, still?: Blob, message?: string}} Setback Why the last reading gave no board.
 */

/** In milliseconds. */
const [LOST_BEFORE_READING, WAIT_FOR_CALM, BETWEEN_LAYERS, AFTER_SETBACK, AFTER_ERROR] = [300, 400, 150, 100, 2000];
/** Long enough to turn a page, in milliseconds. */
const LONG_LOSS = 1000;
const MOST_UNREST = 0.45;
/** In pixels. Under this, the likeliest cause of a bad reading is the distance. */
const SMALL_CELL = 28;
const LONGEST_TRAIL = 8;

/** @param {Result} result @returns {Size} */
export const sizeOf = ({ puzzle: { givens } }) => ({ rows: givens.length, cols: givens[0].length });

/** Two readings of one puzzle may differ by a spare clue, but not in this. @param {Result} one @param {Result} [other] */
export const isSamePuzzle = (one, other) => Boolean(one.solution) && String(one.solution) === String(other?.solution);

export class Scanner {
  /** @type {Board | undefined} The last that was trusted. */
  board;
  /** @type {Setback | undefined} */
  setback;
  /** @type {Result[]} Those that were not accepted since the last that was. */
  tries = [];
  /** Counts those, and the readings that found no grid or failed. */
  failures = 0;
  movedAt = -Infinity;

  /** @type {(Board & {evidence: Evidence, layerAt: number}) | undefined} One that is followed to gather evidence. */
  #candidate;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Pyramid[]} Some of the frames since the one that is being read. */
  #trail = [];
  #framesSinceReading = 0;
  #trailStep = 1;
  #seenAt = -Infinity;
  #nextReadingAt = 0;
  #isReading = false;
  #wasMedian = false;
  #wantsReading = false;
  /** Counts the times that readings under way became stale. */
  #round = 0;
  #read;
  #onTrusted;

  /** @param {(picture: Pixels) => Promise<Reading>} read @param {(board: Board, earlier?: Board) => void} onTrusted */
  constructor(read, onTrusted) {
    this.#read = read;
    this.#onTrusted = onTrusted;
  }

  /** Reads the paper as it is from now on, even though the board is in sight. */
  readAgain() {
    this.stopReading();
    this.#wantsReading = true;
  }

  /** Forgets all readings but the trusted one. */
  stopReading() {
    this.#round += 1;
    this.#wantsReading = false;
    this.#forgetFailures();
  }

  /** For when no frames will come for a while. */
  loseSight() {
    if (this.board) this.board.place = undefined;
  }

  #forgetFailures() {
    this.#candidate = this.setback = undefined;
    this.tries = [];
    this.failures = 0;
  }

  /** @param {Setback} setback */
  #fail(setback) {
    this.setback = setback;
    this.failures += 1;
  }

  /** @param {Frame} frame */
  see(frame) {
    const { board } = this;
    const { pyramid, time } = frame;
    if (this.#frame && unrest(this.#frame.pyramid, pyramid) > MOST_UNREST) this.movedAt = time;
    this.#nextReadingAt ||= time;
    this.#frame = frame;
    if (this.#isReading) this.#extendTrail(pyramid);
    // The tracker cannot tell two puzzles apart that differ in a few small clues, so after a long loss only a reading can.
    if (board && (board.place || time <= this.#seenAt + LONG_LOSS)) board.place = board.tracker.follow(pyramid);
    if (board?.place) this.#seenAt = time;
    if (board?.place && !this.#wantsReading) {
      this.#forgetFailures();
    } else if (this.#wantsReading || time > this.#seenAt + LOST_BEFORE_READING) {
      this.#gather(frame);
      const dueAt = this.#nextReadingAt + (this.movedAt === time ? WAIT_FOR_CALM : 0);
      if (!this.#isReading && time >= dueAt) this.#startReading(frame);
    }
  }

  /** Keeps a few frames at even steps, however long the reading takes. @param {Pyramid} pyramid */
  #extendTrail(pyramid) {
    this.#framesSinceReading += 1;
    if (this.#framesSinceReading % this.#trailStep === 0) this.#trail.push(pyramid);
    if (this.#trail.length < 2 * LONGEST_TRAIL) return;
    this.#trail = this.#trail.filter((_, index) => index % 2);
    this.#trailStep *= 2;
  }

  /** @param {Frame} frame */
  #gather({ pyramid, time, pixels }) {
    const candidate = this.#candidate;
    if (!candidate) return;
    candidate.place = candidate.tracker.follow(pyramid);
    // Glare that has not been outvoted yet moves slowly, so later layers lie further apart.
    const interval = BETWEEN_LAYERS * Math.min(1 + this.tries.length / 6, 4);
    if (!candidate.place || time < candidate.layerAt + interval) return;
    candidate.evidence.add(pixels(), candidate.place);
    candidate.layerAt = time;
  }

  /** @param {Frame} frame */
  async #startReading(frame) {
    const [round, { place, evidence } = {}] = [this.#round, this.#candidate];
    // Single frames take turns with the median, since the thumb may simply have gone.
    const median = place && evidence?.isEnough && !this.#wasMedian && evidence.median();
    const toFrame = median ? joined(place, inverse(evidence.place)) : scaling(1);
    this.#wasMedian = Boolean(median);
    this.#isReading = true;
    [this.#trail, this.#trailStep, this.#framesSinceReading] = [[], 1, 0];
    let pause = AFTER_SETBACK;
    try {
      const picture = median || frame.pixels();
      const reading = await this.#read(picture);
      if (round === this.#round) this.#weigh(reading, median ? pyramidOf(median) : frame.pyramid, toFrame, frame);
    } catch (error) {
      if (round === this.#round) this.#fail({ cause: "error", message: /** @type {Error} */ (error).message });
      pause = AFTER_ERROR;
    }
    this.#trail = [];
    this.#isReading = false;
    this.#nextReadingAt = (this.#frame ?? frame).time + pause;
  }

  /** @param {Reading} reading @param {Pyramid} pyramid Of what was read. @param {Homography} toFrame @param {Frame} frame */
  #weigh({ still, puzzles, warnings, advice }, pyramid, toFrame, frame) {
    const sighting = this.#aimedAt(puzzles, toFrame, frame);
    if (!sighting) {
      const isCutOff = warnings.some(({ message }) => message.includes("cut off"));
      this.#fail({ cause: isCutOff ? "cut off" : advice?.includes("dark") ? "dark" : "no grid", still });
      return;
    }
    const { result, size, inPicture, inFrame } = sighting;
    if (result.status === "solved" && !isEvenlySpaced(result.puzzle, pyramid, inPicture, size)) {
      this.#fail({ cause: "uneven", still });
      return;
    }
    const followed = (shares = STRICT) => {
      const tracker = new Tracker(pyramid, inPicture, size, shares);
      return { result, still, tracker, place: this.#catchUp(tracker, inFrame) };
    };
    // Each try is one more chance of a misreading that passes, so after a failure it takes two that agree.
    const witnesses = [...this.tries, this.board?.result];
    const isConfirmed = !this.tries.length || witnesses.some((other) => isSamePuzzle(result, other));
    const board = result.status === "solved" && isConfirmed ? followed() : undefined;
    if (board?.place) {
      const earlier = this.board;
      this.stopReading();
      this.board = board;
      this.#seenAt = (this.#frame ?? frame).time;
      this.#onTrusted(board, earlier);
      return;
    }
    this.tries.push(result);
    this.#fail({ cause: board ? "moving" : causeOf(result, inFrame, frame), result, still });
    // A thumb over the edge makes a board seem smaller, so one that is found larger takes its place.
    const known = this.#candidate?.place && this.#candidate.tracker.size;
    if (!known || size.rows * size.cols > known.rows * known.cols)
      this.#candidate = { ...followed(LENIENT), evidence: new Evidence(frame, inFrame, size), layerAt: 0 };
  }

  /**
   * The board nearest the middle of the view, or when reading again, nearest the one in sight.
   * @param {Result[]} results @param {Homography} toFrame @param {Frame} frame
   */
  #aimedAt(results, toFrame, { width, height }) {
    const { board } = this;
    const aim = board?.place
      ? middleOf(board.place, board.tracker.size)
      : /** @type {Point} */ ([width / 2, height / 2]);
    const sightings = results.map((result) => {
      const size = sizeOf(result);
      const inPicture = placedAt(size, /** @type {Point[]} */ (result.corners));
      const inFrame = joined(toFrame, inPicture);
      return { result, size, inPicture, inFrame, offset: distance(middleOf(inFrame, size), aim) };
    });
    return sightings.sort((a, b) => a.offset - b.offset).at(0);
  }

  /** Where a board has moved to while it was read. @param {Tracker} tracker @param {Homography} place */
  #catchUp(tracker, place) {
    const { pyramid } = /** @type {Frame} */ (this.#frame);
    tracker.putAt(place);
    const found = tracker.follow(pyramid);
    if (found) return found;
    tracker.putAt(place);
    for (const earlier of this.#trail) tracker.follow(earlier);
    return tracker.follow(pyramid);
  }
}

/** @param {Homography} place @param {Size} size */
const middleOf = (place, { rows, cols }) => mapped(place, [cols / 2, rows / 2]);

/** @param {Result} result @param {Homography} place @param {Frame} frame @returns {Setback["cause"]} */
function causeOf(result, place, { width, height }) {
  const size = sizeOf(result);
  const corners = cornersOf(size).map((corner) => mapped(place, corner));
  if (result.status === "solved") return "unconfirmed";
  if (corners.some(([x, y]) => x < 0 || y < 0 || x > width || y > height)) return "cut off";
  return cellWidth(place, size) < SMALL_CELL ? "small" : "untrusted";
}
