// gridlift as WebAssembly, for browsers and Node 20:
//
//   const { read } = await load();
//   const report = await read(bytes);

import { __wbg_reset_state as restart, answer, default as instantiate } from "./bindings.js";
import { compile } from "./compile.js";

/** @typedef {{take: (bytes: Uint8Array<ArrayBuffer>, mediaType: string, warning?: string) => void}} Receiver */

/** @param {WebAssembly.Module} [module] One that is compiled already, as a worker is given. */
export async function load(module) {
  await instantiate({ module_or_path: module ?? (await compile()) });
  return { read, ask };
}

/**
 * The report that `gridlift solve --json` gives for a file. If the file cannot be read, its `error` says why.
 * @param {Uint8Array | ArrayBuffer} bytes
 * @param {Record<string, string>} [options] Those of `api/solve`, such as `name`, `rules` or `reveal`.
 */
async function read(bytes, options = {}) {
  let json = "";
  try {
    const take = (/** @type {Uint8Array} */ report) => (json = new TextDecoder().decode(report));
    ask("solve", String(new URLSearchParams(options)), new Uint8Array(bytes), { take });
  } catch (error) {
    return { file: options.name ?? "upload", puzzles: [], warnings: [], error: /** @type {Error} */ (error).message };
  }
  return JSON.parse(json);
}

/**
 * Answers as the server does under `api/`. It is for the page, and may change with it.
 * @param {string} route @param {string} query @param {Uint8Array} body @param {Receiver} receiver
 */
function ask(route, query, body, receiver) {
  try {
    answer(route, query, body, receiver);
  } catch (cause) {
    if (typeof cause === "string") throw new Error(cause);
    // A panic or a lack of memory stops WebAssembly in mid-step, so nothing in its memory can be trusted.
    restart();
    throw new Error("the reader crashed on this file, which may be damaged, or too large for this device", { cause });
  }
}
