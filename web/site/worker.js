// Does the reading and solving, so that the page stays responsive.

import { load } from "./gridlift.js";

/** Its lane sends one request at a time. @type {Awaited<ReturnType<typeof load>> | undefined} */
let loaded;

addEventListener("message", async ({ data: { module, route, query, body } }) => {
  try {
    const { ask } = (loaded ??= await load(module));
    const bytes = new Uint8Array(body ? await body.arrayBuffer() : []);
    ask(route, query, bytes, {
      take: (bytes, mediaType, warning) => postMessage({ bytes, mediaType, warning }, { transfer: [bytes.buffer] }),
    });
    postMessage({ isDone: true });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
});
