// What the page asks of its back end.

import { request } from "./backend.js";

/** @import {Kind, Outline, Page, Puzzle, Result, Review, Upload} from "./store.js" */
/** @typedef {{pages?: number, rules?: string, outline?: Outline, reveal?: "solution" | "mistakes" | "hint",
 *   signal?: AbortSignal}} Options */

/**
 * @param {string} route @param {Blob | string} [body]
 * @param {Options & {name?: string, password?: string}} [options]
 */
async function ask(route, body, { outline, signal, ...options } = {}) {
  const fields = { ...options, outline: outline && [outline.rows, outline.cols, ...outline.corners.flat()] };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const response = await request(route, String(query), typeof body === "string" ? new Blob([body]) : body, signal);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(error);
}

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
export async function read({ file, password }, options, onPage) {
  for await (const line of jsonLines(await ask("read", file, { name: file.name, password, ...options }))) {
    if (line.error) throw new Error(line.error);
    if ("file" in line) return line;
    const { page: number, width, height } = line;
    onPage?.({ number, width, height, url: jpegUrl(line.jpeg ?? "") }, line.page_count, line.puzzles);
  }
  throw new Error("the reading stopped before the end of the file");
}

/** @param {string} base64 */
function jpegUrl(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" }));
}

/** @param {Puzzle} puzzle @returns {Promise<Review>} */
export const review = async (puzzle) => (await ask("review", JSON.stringify(puzzle))).json();

/** @param {Puzzle} puzzle @returns {Promise<Result["hint"]>} */
export const hint = async (puzzle) => (await solve(JSON.stringify(puzzle), { reveal: "hint" })).puzzles[0].hint;

/**
 * Reads a picture or a puzzle in one answer, with no preview.
 * @param {Blob | string} file @param {Options} [options]
 * @returns {Promise<{puzzles: Result[], advice?: string, warnings: Upload["warnings"]}>}
 */
export const solve = async (file, options) => (await ask("solve", file, options)).json();

/**
 * A file with these puzzles' results drawn on it. Each is found again by its `source`.
 * @param {"overlay" | "solved-pdf"} form A JPEG of the puzzles' one page, or the whole PDF.
 * @param {Upload} upload @param {Puzzle[]} puzzles @param {Options} [options]
 */
export async function drawn(form, { file, password }, puzzles, options) {
  const body = new Blob([puzzles.map((puzzle) => JSON.stringify(puzzle)).join("\n"), "\0", file]);
  return (await ask(form, body, { password, ...options })).blob();
}

/** @returns {Promise<Kind[]>} */
export const kinds = async () => (await ask("kinds")).json();
