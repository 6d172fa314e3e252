// What the page asks of its back end.

import { request } from "./backend.js";
import { watched } from "./waiting.js";

/** @import {Kind, Outline, Page, Puzzle, Result, Review, Upload} from "./store.js" */
/** @typedef {{pages?: number, rules?: string, outline?: Outline, reveal?: "solution" | "mistakes" | "hint",
 *   signal?: AbortSignal}} Options */

/** Announces "answer" whenever the back end shows that it works. */
const backEnd = new EventTarget();

/** @typedef {Options & {name?: string, password?: string}} Query */

/**
 * Sends a request and takes its answer. A caller with a `signal` of its own sees to the waiting itself.
 * @template T @param {string} route @param {Blob | string} body @param {Query} options
 * @param {(response: Response, onProgress?: () => void) => Promise<T>} take @returns {Promise<T>}
 */
const ask = (route, body, options, take) =>
  options.signal
    ? send(route, body, options).then(take)
    : watched(async (signal, onProgress) => take(await send(route, body, { ...options, signal }), onProgress));

/** @param {string} route @param {Blob | string} [body] @param {Query} [options] */
async function send(route, body, { outline, signal, ...options } = {}) {
  const fields = { ...options, outline: outline && [outline.rows, outline.cols, ...outline.corners.flat()] };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const response = await request(route, String(query), typeof body === "string" ? new Blob([body]) : body, signal);
  backEnd.dispatchEvent(new Event("answer"));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(error);
}

/** @param {Response} response */
const asJson = (response) => response.json();

/** @param {Response} response @returns {AsyncGenerator<any>} */
async function* jsonLines(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/**
 * Reads a file, and tells of each page as it is done.
 * @param {Upload} upload @param {Options} options
 * @param {(page: Page, pageCount: number, results: Result[]) => void} [onPage]
 * @returns {Promise<{puzzles: Result[], advice?: string, warnings: Upload["warnings"]}>}
 */
export const read = ({ file, password }, options, onPage) =>
  ask("read", file, { name: file.name, password, ...options }, async (response, onProgress) => {
    for await (const line of jsonLines(response)) {
      onProgress?.();
      if (line.error) throw new Error(line.error);
      if ("file" in line) return line;
      const { page: number, width, height } = line;
      onPage?.({ number, width, height, ...pictureOf(line.jpeg ?? "") }, line.page_count, line.puzzles);
    }
    throw new Error("the reading stopped before the end of the file");
  });

/** @param {string} base64 */
function pictureOf(base64) {
  const jpeg = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type: "image/jpeg" });
  return { jpeg, url: URL.createObjectURL(jpeg) };
}

/** @param {Puzzle} puzzle @returns {Promise<Review>} */
export const review = (puzzle) => ask("review", JSON.stringify(puzzle), {}, asJson);

/** @param {Puzzle} puzzle @returns {Promise<Result["hint"]>} */
export const hint = async (puzzle) => (await solve(JSON.stringify(puzzle), { reveal: "hint" })).puzzles[0].hint;

/**
 * Reads a picture or a puzzle in one answer, with no preview.
 * @param {Blob | string} file @param {Options} [options]
 * @returns {Promise<{puzzles: Result[], advice?: string, warnings: Upload["warnings"]}>}
 */
export const solve = (file, options = {}) => ask("solve", file, options, asJson);

/**
 * A file with these puzzles' results drawn on it. Each is found again by its `source`.
 * @param {"overlay" | "solved-pdf"} form A JPEG of the puzzles' one page, or the whole PDF.
 * @param {Upload} upload @param {Puzzle[]} puzzles @param {Options} [options]
 */
export function drawn(form, { file, password }, puzzles, options) {
  const body = new Blob([puzzles.map((puzzle) => JSON.stringify(puzzle)).join("\n"), "\0", file]);
  return ask(form, body, { password, ...options }, async (response) => ({
    blob: await response.blob(),
    warning: response.headers.get("gridlift-warning"),
  }));
}

/**
 * Nobody has asked for these, so nobody is told of a wait or a failure: they are fetched again once the back end answers.
 * @returns {Promise<Kind[]>}
 */
export const kinds = () =>
  send("kinds")
    .then(asJson)
    .catch(async () => {
      await new Promise((resolve) => backEnd.addEventListener("answer", resolve, { once: true }));
      return kinds();
    });
