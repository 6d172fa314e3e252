// The two ways in which the page is hosted, each on a port of its own on this computer.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** @param {string} path */
export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const BINARY = process.env.GRIDLIFT ?? inProject("target/release/gridlift");
export const SITE = process.env.SITE ?? inProject("web/dist");

/** Only the types that any host knows. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const HOSTS = {
  /** @param {string[]} extra Options of `gridlift serve`. */
  async server(extra = []) {
    // A token in the path shows up any address in the page that is not relative.
    const options = ["serve", "--port", "0", "--lan", "127.0.0.1", ...extra];
    const server = spawn(BINARY, options, { stdio: ["ignore", "pipe", "ignore"] });
    process.on("exit", () => server.kill());
    const [url] = await once(createInterface(server.stdout), "line");
    return { url, stop: () => server.kill() };
  },

  /** A plain file server, with the site in a folder. `hold` may delay or replace a file. */
  async site() {
    const folders = [...(process.env.PAGE_FROM_SOURCE ? ["web/site", "web/page"].map(inProject) : []), SITE];
    const server = createServer(async (request, response) => {
      host.requests.push(`${request.method} ${request.url}`);
      const name = new URL(request.url, host.url).pathname.replace(/^\/folder\//, "") || "index.html";
      const path = folders.map((folder) => `${folder}/${name}`).find(existsSync);
      if (!path || name.startsWith("/")) return response.writeHead(404).end();
      const bytes = (await host.hold(name)) ?? readFileSync(path);
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const host = {
      url: `http://127.0.0.1:${server.address().port}/folder/`,
      requests: [],
      hold: async (name) => undefined,
      stop: () => server.close().closeAllConnections(),
    };
    return host;
  },
};
