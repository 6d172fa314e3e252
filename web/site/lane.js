// A worker and the requests that wait for it.

/** @typedef {{module: WebAssembly.Module, route: string, query: string, body?: Blob}} Job */

export class Lane {
  /** @type {Worker | undefined} */
  #worker;
  #last = Promise.resolve();

  /**
   * Answers as `fetch` does: with the first bytes, while the rest still comes.
   * @param {() => Promise<Job>} prepare @param {AbortSignal} [signal] @returns {Promise<Response>}
   */
  request(prepare, signal) {
    return new Promise((resolve, reject) => {
      const { readable, writable } = new TransformStream();
      const writer = writable.getWriter();
      /** @type {Response | undefined} */
      let response;
      // A reader that has stopped listening needs no more.
      const ignore = () => {};
      const fail = (/** @type {unknown} */ cause) => {
        reject(cause);
        writer.abort(cause).catch(ignore);
      };
      signal?.addEventListener("abort", () => fail(signal.reason));
      this.#last = this.#last
        .then(async () => {
          await this.#run(await prepare(), signal, ({ bytes, mediaType, warning }) => {
            const headers = { "content-type": mediaType, ...(warning && { "gridlift-warning": warning }) };
            resolve((response ??= new Response(readable, { headers })));
            writer.write(bytes).catch(ignore);
          });
          writer.close().catch(ignore);
        })
        .catch(fail);
    });
  }

  /** @param {Job} job @param {AbortSignal | undefined} signal @param {(piece: any) => void} take @returns {Promise<void>} */
  #run(job, signal, take) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const running = new AbortController();
    return new Promise((resolve, reject) => {
      /** A busy worker takes no message, so it can only be ended. The next request starts another. */
      const end = (/** @type {unknown} */ cause) => {
        worker.terminate();
        this.#worker = undefined;
        reject(cause);
      };
      signal?.addEventListener("abort", () => end(signal.reason), { signal: running.signal });
      worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
        event.preventDefault();
        end(new Error("the reader stopped before it was done; try again"));
      };
      worker.onmessage = ({ data }) => {
        if (data.error) reject(new Error(data.error));
        else if (data.isDone) resolve(undefined);
        else take(data);
      };
      worker.postMessage(job);
    }).finally(() => running.abort());
  }
}
