// The camera's frames, each copied to a canvas, so that what is laid over one never lags behind it.

import { html } from "../dom.js";
import { pyramidOf } from "./pixels.js";

/** @import {Pixels, Pyramid} from "./pixels.js" */
/**
 * @typedef {{pyramid: Pyramid, width: number, height: number, time: number, pixels: () => Pixels}} Frame
 *   `pixels` may be asked for only until the next frame.
 */

/** The longer side, in pixels, of the frames that are tracked. */
const TRACKED_SIDE = 960;

/** @type {Record<string, string | undefined>} */
const REFUSALS = {
  NotAllowedError: "The page is not allowed to use the camera.",
  NotFoundError: "No camera was found.",
  NotReadableError: "The camera does not start. Another app may be using it.",
};

/**
 * Films until `signal` says to stop. It fails with a cause in plain words.
 * @param {HTMLVideoElement} video @param {HTMLCanvasElement} canvas @param {AbortSignal} signal
 * @param {(frame: Frame) => void} onFrame
 */
export async function film(video, canvas, signal, onFrame) {
  if (!navigator.mediaDevices) throw new Error("A browser gives the live camera only to pages on HTTPS.");
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { facingMode: "environment", width: 1920, height: 1080 } })
    .catch(({ name, message }) => {
      throw new Error(REFUSALS[name] ?? `The camera does not start: ${message}`);
    });
  const [track] = stream.getVideoTracks();
  if (signal.aborted) return track.stop();

  const small = html("canvas").getContext("2d", { willReadFrequently: true });
  let request = video.requestVideoFrameCallback(function take(time) {
    request = video.requestVideoFrameCallback(take);
    const { videoWidth: width, videoHeight: height } = video;
    const scale = Math.min(TRACKED_SIDE / Math.max(width, height), 1);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (small.canvas.width !== Math.floor(width * scale) || small.canvas.height !== Math.floor(height * scale))
      Object.assign(small.canvas, { width: width * scale, height: height * scale });
    context.drawImage(video, 0, 0);
    small.drawImage(canvas, 0, 0, width * scale, height * scale);
    const pyramid = pyramidOf(small.getImageData(0, 0, small.canvas.width, small.canvas.height), scale);
    onFrame({ pyramid, width, height, time, pixels: () => context.getImageData(0, 0, width, height) });
  });
  // An iPhone lets a muted video start by itself. The attribute has no effect on an element that a script made.
  video.muted = true;
  video.srcObject = stream;
  await new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
    track.addEventListener("ended", resolve);
  });
  video.cancelVideoFrameCallback(request);
  video.srcObject = null;
  track.stop();
  if (!signal.aborted) throw new Error("The camera has stopped.");
}

/** One for all readings, since an iPhone limits the memory of canvases, and is slow to free those that are dropped. */
const encoder = new OffscreenCanvas(1, 1);

/** @param {Pixels} pixels */
export function jpegOf({ data, width, height }) {
  Object.assign(encoder, { width, height });
  encoder.getContext("2d", { willReadFrequently: true })?.putImageData(new ImageData(data, width, height), 0, 0);
  return encoder.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}
