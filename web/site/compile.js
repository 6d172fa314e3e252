// Fetches the WebAssembly, which holds the models too.

const ADDRESS = new URL("gridlift.wasm", import.meta.url);

/** It goes by way of bytes, since streaming needs a media type that not every host knows. */
export async function compile() {
  if (ADDRESS.protocol === "file:") {
    // @ts-expect-error The browser's types know no Node, whose `fetch` reads no files.
    const { readFile } = await import("node:fs/promises");
    return WebAssembly.compile(await readFile(ADDRESS));
  }
  const response = await fetch(ADDRESS);
  if (!response.ok) throw new Error(`${ADDRESS} gave status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
