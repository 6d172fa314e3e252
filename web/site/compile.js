// Fetches, unpacks and compiles the WebAssembly, which holds the models too.

import { __wbg_reset_state as freeMemory, default as instantiate, unpack } from "./unpack.js";

export async function compile() {
  const [unpacker, packed] = await Promise.all(["unpack_bg.wasm", "gridlift.wasm.xz"].map(bytesOf));
  await instantiate({ module_or_path: unpacker });
  const wasm = unpack(packed);
  freeMemory();
  return WebAssembly.compile(wasm);
}

/** @param {string} name @returns {Promise<Uint8Array<ArrayBuffer>>} */
async function bytesOf(name) {
  const address = new URL(name, import.meta.url);
  if (address.protocol === "file:") {
    // @ts-expect-error The browser's types know no Node, whose `fetch` reads no files.
    const { readFile } = await import("node:fs/promises");
    return readFile(address);
  }
  // A stale copy would not fit the bindings.
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
