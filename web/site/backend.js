// The static site's back end. It takes the place of the page's own backend.js.

import { install, takeSharedFiles } from "./install.js";
import { Lane } from "./lane.js";

export const PRIVACY = "Pictures are read on this device, and are sent nowhere.";

/** Two, so that a correction never waits for a booklet. */
const [reader, reviewer] = [new Lane(), new Lane()];

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** A download that fails is tried again by the next request. */
const compiled = () =>
  (compiling ??= new Promise((resolve, reject) => {
    const loader = new Worker(new URL("loader.js", import.meta.url), { type: "module" });
    const finish = (/** @type {{module?: WebAssembly.Module, isTooOld?: boolean}} */ { module, isTooOld }) => {
      loader.terminate();
      if (module) return resolve(module);
      compiling = undefined;
      const advice = isTooOld
        ? "this browser is too old, or has WebAssembly turned off"
        : "check the connection, and try again";
      reject(new Error(`the reader could not be loaded: ${advice}`));
    };
    loader.onmessage = ({ data }) => finish(data);
    loader.onerror = () => finish({});
  }));

/** @param {string} route @param {string} query @param {Blob} [body] @param {AbortSignal} [signal] */
export function request(route, query, body, signal) {
  const isQuick = ["kinds", "review"].includes(route) || new URLSearchParams(query).get("reveal") === "hint";
  return (isQuick ? reviewer : reader).request(async () => ({ module: await compiled(), route, query, body }), signal);
}

/** @param {(files: File[]) => unknown} addFiles */
export function start(addFiles) {
  // The offline copy is made afterwards, from the browser's cache, so that nothing is downloaded twice.
  const downloaded = Promise.allSettled([compiled()]);
  if (!isSecureContext) return;
  install(downloaded);
  takeSharedFiles(addFiles);
}
