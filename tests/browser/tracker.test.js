// The live view's tracker and its median, on generated frames and without a page.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { Evidence } from "../../web/page/live/evidence.js";
import { distance } from "../../web/page/geometry.js";
import { cornersOf, inverse, joined, mapped, placedAt, scaling } from "../../web/page/live/homography.js";
import { pyramidOf } from "../../web/page/live/pixels.js";
import { Scanner } from "../../web/page/live/scanner.js";
import { isEvenlySpaced } from "../../web/page/live/spacing.js";
import { LENIENT, Tracker } from "../../web/page/live/tracker.js";
import {
  FOLDER,
  greys,
  HEIGHT,
  hiding,
  loadSheets,
  NINE,
  pixelsOf,
  pose,
  shoot,
  square,
  swaying,
  WIDTH,
} from "./film.js";
import { BINARY, inProject, samplePuzzle } from "./harness.js";

const sheets = await loadSheets();
const start = swaying(0);

const frameOf = (sheet, place, effects) => pixelsOf(shoot(sheet, { places: [place], ...effects }));
const view = (...shot) => pyramidOf(frameOf(...shot));
const trackerOf = (sheet) => new Tracker(view(sheet, start), start, NINE);

function assertAt(found, truth, message) {
  assert.ok(found, `lost: ${message}`);
  const errors = cornersOf(NINE, -0.5).map((corner) => distance(corner, mapped(inverse(truth), mapped(found, corner))));
  assert.ok(Math.max(...errors) < 0.15, `${message}: ${errors}`);
}

for (const [name, sheet] of Object.entries(sheets)) {
  test(`${name}: it is followed at four frames a second, and through what hides a part`, () => {
    const tracker = trackerOf(sheet);
    for (let seed = 1; seed <= 8; seed += 1) {
      const place = swaying(seed / 16);
      assertAt(tracker.follow(view(sheet, place, { seed, light: 1.1 - seed / 12 })), place, `frame ${seed}`);
    }
    const hardships = {
      thumb: [start, { thumb: [4, 5, 1.4] }],
      glare: [start, { glare: [5, 4, 2.2] }],
      blur: [start, { places: [-0.08, -0.03, 0.03, 0.08].map((right) => joined(start, scaling(1, right))) }],
      far: [pose({ cell: 24 })],
      "a quarter out of view": [pose({ right: 4.4 })],
      "half out of view": [pose({ right: 6 })],
    };
    for (const [hardship, [place, effects]] of Object.entries(hardships)) {
      tracker.putAt(joined(place, scaling(1, 0.2, -0.1)));
      assertAt(tracker.follow(view(sheet, place, effects)), place, hardship);
    }
  });

  test(`${name}: it is never taken for another puzzle, nor for itself a cell or a box away`, () => {
    const tracker = trackerOf(sheet);
    for (const other of Object.values(sheets).filter((other) => other !== sheet)) {
      tracker.putAt(start);
      assert.equal(tracker.follow(view(other, start)), undefined, other.file);
    }
    const frame = view(sheet, start, { seed: 2 });
    for (const slip of [
      [1, 0],
      [0, -1],
      [1, 1],
      [3, 0],
      [-3, 0],
      [0, 3],
      [-3, -3],
      [6, 0],
    ]) {
      tracker.putAt(joined(start, scaling(1, ...slip)));
      const found = tracker.follow(frame);
      if (found || Math.hypot(...slip) < 2) assertAt(found, start, `slip ${slip}`);
    }
  });
}

test("other digits in the same cells are another puzzle", () => {
  const { classic } = sheets;
  const grey = Uint8Array.from(classic.grey);
  const starts = [...samplePuzzle(classic.truth).givens.join("")].flatMap((given, at) =>
    given === "." ? [] : (198 + 56 * Math.floor(at / 9)) * classic.stride + 64 + 56 * (at % 9),
  );
  for (const [index, to] of starts.entries()) {
    for (let row = 0; row < 44 * classic.stride; row += classic.stride) {
      const from = starts.at(index - 1) + row;
      grey.set(classic.grey.subarray(from, from + 44), to + row);
    }
  }
  assert.equal(trackerOf(classic).follow(view({ ...classic, grey }, start)), undefined);
});

test("a board that travels far while it is read is caught up with, and after a long loss it waits for a reading", async () => {
  const placeAt = (step) => pose({ cell: 36, right: step * 0.5 - 4, turn: 2 * step });
  const answers = [];
  const scanner = new Scanner(
    () => new Promise((resolve) => answers.push(resolve)),
    () => {},
  );
  const see = (step, time = 100 * (step + 1)) => {
    const pixels = frameOf(sheets.killer, placeAt(step));
    scanner.see({ ...pixels, pyramid: pyramidOf(pixels), time, pixels: () => pixels });
  };
  for (let step = 0; step <= 12; step += 1) see(step);
  const corners = cornersOf(NINE).map((corner) => mapped(placeAt(0), corner));
  answers[0]({ puzzles: [{ status: "solved", puzzle: samplePuzzle("killer"), corners }], warnings: [] });
  await new Promise(setImmediate);
  for (let step = 13; step <= 17; step += 1) see(step);
  assertAt(scanner.board?.place, placeAt(17), "after the reading");
  assert.equal(answers.length, 1);

  scanner.loseSight();
  for (const time of [9000, 9100, 9200]) see(17, time);
  assert.deepEqual([scanner.board.place, answers.length], [undefined, 2]);
  answers[1]({ puzzles: [], warnings: [] });
  await new Promise(setImmediate);
  see(17, 9900);
  assert.deepEqual([scanner.board.place, answers.length], [undefined, 3]);
  const there = cornersOf(NINE).map((corner) => mapped(placeAt(17), corner));
  answers[2]({ puzzles: [{ status: "solved", puzzle: samplePuzzle("killer"), corners: there }], warnings: [] });
  await new Promise(setImmediate);
  assertAt(scanner.board.place, placeAt(17), "after the gap");
});

for (const name of ["classic", "killer"]) {
  test(`${name}: the median of frames is solved though none of them is`, () => {
    const statusOf = ({ data, width, height }) => {
      const path = `${FOLDER}/frame.pgm`;
      writeFileSync(
        path,
        Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), Buffer.from(data.filter((_, at) => at % 4 === 1))]),
      );
      return JSON.parse(spawnSync(BINARY, ["solve", "--json", path]).stdout).puzzles[0]?.status;
    };
    const frames = Array.from({ length: 5 }, (_, seed) =>
      frameOf(sheets[name], swaying(seed / 5, 0.2), { seed, light: 1 - seed / 20, ...hiding(seed / 5) }),
    );
    const tracker = new Tracker(pyramidOf(frames[0]), swaying(0, 0.2), NINE, LENIENT);
    const evidence = new Evidence({ width: WIDTH, height: HEIGHT }, swaying(0, 0.2), NINE);
    for (const frame of frames) {
      assert.notEqual(statusOf(frame), "solved");
      evidence.add(frame, tracker.follow(pyramidOf(frame)));
    }
    assert.equal(statusOf(evidence.median()), "solved");
  });
}

test("a torus that is outlined with its repeated cells gets no overlay", async () => {
  const [{ grey, width, height }] = await greys([inProject("samples/wrap_around.png")]);
  const pyramid = pyramidOf({ ...pixelsOf(grey), width, height });
  const size = { rows: 10, cols: 10 };
  const isEven = (corners) => isEvenlySpaced(samplePuzzle("wrap_around"), pyramid, placedAt(size, corners), size);
  assert.ok(isEven(square(114, 248, 560)));
  assert.ok(!isEven(square(58, 192, 672)));
  assert.ok(!isEven(square(114, 248, 616)));
});
