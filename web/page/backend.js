// The back end that `gridlift serve` provides. The static site has a file of this name that asks a worker instead.

/** Where pictures go, for the first screen. */
export const PRIVACY = "Pictures go only to the computer that runs gridlift.";

/**
 * The address is relative, so that it carries the token of `--lan`.
 * @param {string} route @param {string} query @param {Blob} [body] @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export const request = (route, query, body, signal) =>
  fetch(`api/${route}?${query}`, { method: body ? "POST" : "GET", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is gridlift serve still running?");
  });

/** A server needs no starting, and shares no files. @type {(addFiles: (files: File[]) => unknown) => void} */
export const start = () => {};
