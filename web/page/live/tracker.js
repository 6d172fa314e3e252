// Follows a board from frame to frame. Each is compared with the picture that was read, so errors do not add up.

import { distance } from "../geometry.js";
import { cornersOf, inverse, joined, mapped, scaling } from "./homography.js";
import { Likeness } from "./likeness.js";
import { commonShift, likeliestMove, Patches, refinedMove } from "./patches.js";

/** @import {Homography, Size} from "./homography.js" */
/** @import {Pyramid} from "./pixels.js" */

/**
 * What shares of a board's marks must be the same. A slip loses at once most of those that were seen last.
 * `toFind` is for a board that was lost, and may well be another.
 */
export const STRICT = { toKeep: 0.7, toFind: 0.8, ofAll: 0.25, ofLast: 0.6 };
/** For a board that is not shown, in whose picture the edges of a thumb or of glare may pass for marks. */
export const LENIENT = { toKeep: 0.55, toFind: 0.55, ofAll: 0.4, ofLast: 0 };

export class Tracker {
  /** @param {Pyramid} pyramid @param {Homography} place Of the board in that picture. @param {Size} size */
  constructor(pyramid, place, size, shares = STRICT) {
    this.shares = shares;
    this.size = size;
    this.coarse = new Patches(pyramid, place, size, 6, 3);
    this.fine = new Patches(pyramid, place, size, 10, 2);
    this.likeness = new Likeness(pyramid, place, size);
    this.lastSeen = this.likeness.marked.length;
    this.lastPlace = place;
    /** @type {Homography | undefined} On the board, between the last two frames. Undefined while it is lost. */
    this.lastMove = scaling(1);
  }

  /** Starts again from a place that is known by other means. @param {Homography} place */
  putAt(place) {
    this.lastPlace = place;
    this.lastMove = scaling(1);
  }

  /** Where the board is in the next frame, if that is sure. @param {Pyramid} pyramid */
  follow(pyramid) {
    const { lastPlace, lastMove } = this;
    const expected = lastMove && joined(lastPlace, lastMove);
    const place =
      (expected && (this.settled(pyramid, expected) ?? this.sought(pyramid, expected, 8))) ??
      this.sought(pyramid, lastPlace, 16);
    this.lastMove = place && (lastMove ? joined(inverse(lastPlace), place) : scaling(1));
    this.lastPlace = place ?? lastPlace;
    return place;
  }

  /** @param {Pyramid} pyramid @param {Homography} guess @param {number} reach In sixths of a cell. */
  sought(pyramid, guess, reach) {
    const searches = this.coarse.search(pyramid, guess, reach);
    const rough = likeliestMove(searches);
    const move = rough && refinedMove(searches, rough, this.size, [0.45, 0.3, 0.2]);
    return move && this.settled(pyramid, joined(guess, move));
  }

  /** @param {Pyramid} pyramid @param {Homography} guess Right to a third of a cell. */
  settled(pyramid, guess) {
    let place = guess;
    for (let round = 0; round < 3; round += 1) {
      const searches = this.fine.search(pyramid, place, 4);
      const move = refinedMove(searches, commonShift(searches), this.size, [0.3, 0.15, 0.08]);
      if (!move) return undefined;
      place = joined(place, move);
      if (cornersOf(this.size).every((corner) => distance(corner, mapped(move, corner)) < 0.12)) {
        return this.recognises(pyramid, place) ? place.map((value) => value / place[8]) : undefined;
      }
    }
    return undefined;
  }

  /** @param {Pyramid} pyramid @param {Homography} place */
  recognises(pyramid, place) {
    const { same, different } = this.likeness.compare(pyramid, place);
    const { toKeep, toFind, ofAll, ofLast } = this.shares;
    const ofVisible = this.lastMove ? toKeep : toFind;
    const fewest = Math.max(
      ofVisible * (same + different),
      ofAll * this.likeness.marked.length,
      ofLast * this.lastSeen,
      1,
    );
    if (same >= fewest) this.lastSeen = same;
    return same >= fewest;
  }
}
