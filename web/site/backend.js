// The static site's back end. It takes the place of the page's own backend.js.

import { compile } from "./compile.js";
import { install, takeSharedFiles } from "./install.js";
import { Lane } from "./lane.js";

export const PRIVACY = "Pictures are read on this device, and are sent nowhere.";

/** Two, so that a correction never waits for a booklet. */
const [reader, reviewer] = [new Lane(), new Lane()];

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** A download that fails is tried again by the next request. */
const compiled = () =>
  (compiling ??= compile().catch((cause) => {
    compiling = undefined;
    const lack = "this browser is too old, or has WebAssembly turned off";
    const isBrowser = cause instanceof ReferenceError || cause.name === "CompileError";
    throw new Error(`gridlift could not be loaded: ${isBrowser ? lack : "check the connection, and try again"}`, {
      cause,
    });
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
