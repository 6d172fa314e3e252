// The live view: a dialog with the camera's picture, the overlay on it, and the tools.

import * as api from "../api.js";
import { button, find, html } from "../dom.js";
import { addFiles } from "../files.js";
import { film, jpegOf } from "./camera.js";
import { joined, scaling } from "./homography.js";
import { overlay, placeOverlay } from "./overlay.js";
import { Session } from "./session.js";

/** @import {Frame} from "./camera.js" */

/** How much of a frame may be cropped to fill the screen, as a zoom. */
const MOST_ZOOM = 1.3;

const video = html("video", { autoplay: true, playsinline: true, "aria-hidden": "true" });
const canvas = html("canvas", { role: "img", "aria-label": "What the camera sees" });
const stage = html("div", { id: "live-stage" }, video, canvas, overlay);
const notice = html("p", { id: "live-notice", role: "status" });
const check = button("Check", () => session.check());
const hint = button("Hint", () => session.hint());
const solution = button("Show solution", () => session.toggleSolution(), { class: "primary" });
const keep = button("Keep", keepStill, { title: "Open this picture in the page" });
const tools = html("div", { id: "live-tools" }, check, hint, keep, solution);
const photo = button("Take a photo instead", takePhoto, { class: "primary" });
const dialog = html(
  "dialog",
  { id: "live", "aria-label": "Live view", onclose: stopCamera },
  button("✕", () => dialog.close(), { id: "live-close", "aria-label": "Close the live view" }),
  stage,
  html("div", { id: "live-dock" }, notice, tools, photo),
);
document.body.append(dialog);

/** @type {Session} */
let session;
let filming = new AbortController();

function open() {
  session = new Session(async (picture) => {
    const still = await jpegOf(picture);
    return { still, ...(await api.solve(still)) };
  });
  dialog.showModal();
  startCamera();
}

async function startCamera() {
  stopCamera();
  const { signal } = (filming = new AbortController());
  tools.hidden = false;
  photo.hidden = true;
  renderTools();
  say({ text: "Waiting for the camera…" });
  try {
    await film(video, canvas, signal, show);
  } catch (error) {
    if (signal.aborted) return;
    stopCamera();
    tools.hidden = true;
    photo.hidden = false;
    say({ text: /** @type {Error} */ (error).message, tone: "doubt" });
    photo.focus();
  }
}

function stopCamera() {
  filming.abort();
  session.pause();
  placeOverlay(undefined);
  canvas.hidden = true;
}

/** @param {Frame} frame */
function show(frame) {
  const { clientWidth, clientHeight } = stage;
  const fits = [clientWidth / frame.width, clientHeight / frame.height];
  const scale = Math.min(Math.max(...fits), MOST_ZOOM * Math.min(...fits));
  const [left, top] = [(clientWidth - scale * frame.width) / 2, (clientHeight - scale * frame.height) / 2];
  session.see(frame);
  const { place } = session;
  canvas.hidden = false;
  canvas.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  placeOverlay(place && joined(scaling(scale, left, top), place));
  say(session.noticeAt(frame.time));
  renderTools();
}

/** Screen readers repeat a text whenever it is set. @param {HTMLElement} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {{text: string, tone?: string}} message */
function say({ text, tone = "" }) {
  write(notice, text);
  notice.dataset.tone = tone;
}

function renderTools() {
  const { choices, hasBoard, still } = session;
  check.disabled = solution.disabled = !hasBoard;
  hint.disabled = !hasBoard || choices.showsSolution;
  keep.disabled = !still;
  write(hint, choices.hint && !choices.hint.isTold ? "Show digit" : "Hint");
  write(solution, choices.showsSolution ? "Hide solution" : "Show solution");
}

function keepStill() {
  const { still } = session;
  dialog.close();
  if (still) addFiles([new File([still], "camera.jpg", { type: still.type })]);
}

function takePhoto() {
  dialog.close();
  find("#camera").click();
}

for (const opener of document.querySelectorAll("[data-live]")) opener.addEventListener("click", open);
document.addEventListener("visibilitychange", () => {
  if (dialog.open) (document.hidden ? stopCamera : startCamera)();
});
