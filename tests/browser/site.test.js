// What only the static site does: its module, its first screen, working offline, sharing and crashes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { booklet } from "./fixtures.js";
import { BINARY, inProject, inTab, launch, samplePuzzle } from "./harness.js";
import { HOSTS, SITE } from "./hosts.js";

const CLASSIC = samplePuzzle("classic");
const sample = (name) => readFileSync(inProject(`samples/${name}`));

let browser;
after(() => browser?.close());

/** Each test has a host of its own, which `prepare` sets up before the page is opened. */
const onSite = (name, { prepare, serviceWorkers }, body) =>
  test(name, async () => {
    const host = await HOSTS.site();
    const prepared = prepare?.(host);
    try {
      const options = { backEnd: "site", screen: "phone", serviceWorkers };
      await inTab((browser ??= await launch()), host.url, options, (tab) => body(tab, host, prepared));
    } finally {
      host.stop();
    }
  });

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("the site is at most 6 MB gzipped", () => {
  const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map(({ parentPath, name }) => gzipSync(readFileSync(`${parentPath}/${name}`)).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 6e6, `${total} bytes`);
});

test("in Node, gridlift.js gives the command's results for each form of file", async () => {
  const { read } = await (await import(pathToFileURL(`${SITE}/gridlift.js`))).load();
  const pictures = ["classic.jpg", "killer.png", "half_solved.jpg"].map(sample);
  const heic = readdirSync(inProject("tests/files")).find((name) => name.endsWith(".heic"));
  const others = [
    booklet([CLASSIC.givens]).buffer,
    readFileSync(inProject(`tests/files/${heic}`)),
    sample("arrow.json"),
  ];
  const results = ({ puzzles }) =>
    puzzles.map(({ status, solution, puzzle }) => ({ status, solution, ...puzzle, source: undefined }));
  for (const input of [...pictures, ...others]) {
    const { stdout } = spawnSync(BINARY, ["solve", "--json", "-"], { input });
    const report = await read(input);
    assert.equal(report.error, undefined);
    assert.deepEqual(results(report), results(JSON.parse(stdout)));
  }
  assert.match((await read(new Uint8Array(40).fill(255))).error, /not an image/);
  assert.equal((await read(sample("classic.json"), { reveal: "mistakes" })).puzzles[0].solution, undefined);
});

onSite(
  "the first screen shows before the models have come, and a photo waits for them",
  {
    prepare(host) {
      let release;
      const held = new Promise((resolve) => (release = resolve));
      host.hold = (name) => (name.endsWith(".xz") ? held : undefined);
      return release;
    },
  },
  async (tab, host, release) => {
    await tab.page.getByText("read on this device").waitFor();
    await tab.look("first-screen");
    await tab.choose("classic.jpg");
    release();
    await tab.settled();
    assert.equal(await tab.text("#status"), "One solution");
    assert.deepEqual(
      host.requests.filter((request) => !/^GET \/folder\/[\w./-]*$/.test(request)),
      [],
    );
  },
);

onSite("offline after one visit, a photo is solved", { serviceWorkers: "allow" }, async (tab, host) => {
  await isKept(tab.page);
  host.stop();
  await tab.page.context().setOffline(true);
  await tab.page.goto(host.url);
  await tab.open("classic.jpg");
  assert.equal(await tab.text("#status"), "One solution");
  assert.deepEqual((await tab.exportedPuzzle()).givens, CLASSIC.givens);
});

onSite(
  "a picture that is shared to it is read, and reaches no host",
  { serviceWorkers: "allow" },
  async (tab, host) => {
    await isKept(tab.page);
    const { action, method, enctype, params } = JSON.parse(readFileSync(`${SITE}/manifest.json`)).share_target;
    // A phone posts this form on behalf of the app that shares.
    const sharing = await tab.page.context().newPage();
    await sharing.setContent(`<form action="${host.url}${action}" method="${method}" enctype="${enctype}">
    <input type="file" name="${params.files[0].name}"><button></button></form>`);
    await sharing.locator("input").setInputFiles(inProject("samples/killer.png"));
    await sharing.locator("button").click();
    await sharing.locator("#review[aria-busy=false]").waitFor();
    assert.equal(await sharing.locator("#status").innerText(), "One solution");
    assert.ok(host.requests.every((request) => request.startsWith("GET ")));
  },
);

onSite(
  "a new release takes the old one's place once its tabs are closed",
  { serviceWorkers: "allow" },
  async (tab, host) => {
    await isKept(tab.page);
    const next = {
      "service-worker.js": String(readFileSync(`${SITE}/service-worker.js`)).replace('RELEASE = "', "$&next"),
      "index.html": String(readFileSync(`${SITE}/index.html`)).replace("<title>", "$&next "),
    };
    host.hold = (name) => next[name];
    await tab.page.evaluate(async () => {
      const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
      if (!waiting) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    });
    await tab.page.reload();
    assert.equal(await tab.page.title(), "gridlift");
    // The browser says nothing when it lets the old release go, so the test comes back until it has.
    for (let visits = 0; (await tab.page.title()) !== "next gridlift"; visits += 1) {
      assert.ok(visits < 50);
      await tab.page.goto("about:blank");
      await tab.page.goto(host.url);
    }
    assert.equal((await tab.page.evaluate(() => caches.keys())).length, 1);
  },
);

test("Chromium finds the site fit to install", async () => {
  // It installs nothing from a private window, which is what other tests have.
  const [host, profile] = [await HOSTS.site(), mkdtempSync(`${tmpdir()}/gridlift-`)];
  const context = await chromium.launchPersistentContext(profile, { executablePath: process.env.CHROMIUM });
  try {
    const page = await context.newPage();
    await page.goto(host.url);
    await isKept(page);
    const tools = await context.newCDPSession(page);
    assert.deepEqual(await tools.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
    const { url, errors } = await tools.send("Page.getAppManifest");
    assert.deepEqual([url, errors], [`${host.url}manifest.json`, []]);
  } finally {
    await context.close();
    host.stop();
    rmSync(profile, { recursive: true });
  }
});

/** No file is known to crash the reader, so these make one do it. */
const CRASHES = {
  // An exception that passes through WebAssembly leaves it as a panic does.
  "a crash in WebAssembly": `if (query.includes("bad") && route === "read") ask(route, query, bytes, { take() { throw 0; } });`,
  "a worker that dies": `if (query.includes("bad")) return setTimeout(() => { throw new Error("dead"); });`,
};

for (const [name, fault] of Object.entries(CRASHES)) {
  const worker = () => String(readFileSync(`${SITE}/worker.js`)).replace("    ask(route,", `${fault}\n$&`);
  const prepare = (host) => (host.hold = (file) => (file === "worker.js" ? worker() : undefined));
  onSite(`${name} costs one file`, { prepare }, async (tab) => {
    const files = ["bad.jpg", "good.jpg"].map((name) => ({
      name,
      mimeType: "image/jpeg",
      buffer: sample("classic.jpg"),
    }));
    await tab.page.locator("#chooser").setInputFiles(files);
    await tab.settled();
    assert.equal(await tab.text("#status"), "One solution");
    assert.match(await tab.text(".upload"), /^bad\.jpg\s+(The reader crashed on this file|The reader stopped)/);
  });
}
