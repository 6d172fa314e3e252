// Chromium's fake camera, and a record of where the live view draws on its frames.

import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { distance } from "../../web/page/geometry.js";
import { inverse, mapped } from "../../web/page/live/homography.js";
import { CODE, FOLDER } from "./film.js";

const LINK = `${FOLDER}/camera-${process.pid}.y4m`;
process.on("exit", () => rmSync(LINK, { force: true }));

export const CAMERA_ARGS = [
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  `--use-file-for-fake-video-capture=${LINK}`,
];

/** Chromium opens the file each time that the camera starts. @param {{path: string}} film */
export function load({ path }) {
  mkdirSync(FOLDER, { recursive: true });
  rmSync(LINK, { force: true });
  symlinkSync(path, LINK);
}

/**
 * Watches so many frames of the live view. Of each it gives the number, the time, and where on the frame the browser
 * has put the digits of the solution, if it shows them.
 * @param {import("playwright-core").Page} page @param {number} count
 */
export const watch = (page, count) =>
  page.evaluate(
    ({ count, bits, side }) =>
      new Promise((resolve) => {
        const [video, canvas, overlay] = document.querySelector("#live-stage").children;
        const probe = () =>
          [...overlay.querySelectorAll("text")].map((text) => {
            const dot = document.createElementNS(overlay.namespaceURI, "rect");
            const [x, y] = [text.x, text.y].map(({ baseVal }) => baseVal[0].value - 0.05);
            for (const [name, value] of Object.entries({ x, y, width: 0.1, height: 0.1 }))
              dot.setAttribute(name, value);
            return [text.dataset.cell, overlay.appendChild(dot)];
          });
        let probes = [];
        const frames = [];
        // The page has asked before, so its turn comes first.
        video.requestVideoFrameCallback(function record(time) {
          const { data } = canvas.getContext("2d").getImageData(0, side / 2, bits * side, 1);
          let number = 0;
          for (let bit = 0; bit < bits; bit += 1) number |= (data[4 * side * (bit + 0.5)] > 127) << bit;
          // A new reading draws the overlay anew.
          if (!probes[0]?.[1].isConnected) probes = probe();
          const picture = canvas.getBoundingClientRect();
          const inFrame = ({ x, y }) => [x - picture.x, y - picture.y].map((at) => (at * canvas.width) / picture.width);
          const isShown = overlay.checkVisibility({ visibilityProperty: true });
          const digits = isShown ? probes.map(([cell, dot]) => [cell, inFrame(dot.getBoundingClientRect())]) : [];
          frames.push({ number, time, digits });
          if (frames.length < count) return video.requestVideoFrameCallback(record);
          for (const [, dot] of probes) dot.remove();
          resolve(frames);
        });
      }),
    { count, ...CODE },
  );

/** For each frame that shows digits, how many cells the worst of them lies from the middle of its own. */
export const errorsOf = (frames, { places }) =>
  frames
    .filter(({ digits }) => digits.length)
    .map(({ number, digits }) => {
      const middleOf = (cell) => [cell[3] - 0.5, cell[1] - 0.5];
      return Math.max(
        ...digits.map(([cell, point]) => distance(mapped(inverse(places[number]), point), middleOf(cell))),
      );
    });
