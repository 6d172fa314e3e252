// Starts the page's hosts and a browser, and gives each test a tab that must stay free of errors and outside requests.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { HOSTS, inProject } from "./hosts.js";

export { BINARY, inProject } from "./hosts.js";

/** @param {string} kind */
export const samplePuzzle = (kind) => JSON.parse(readFileSync(inProject(`samples/${kind}.json`), "utf8"));

const touch = (width, height) => ({
  viewport: { width, height },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
});

export const SCREENS = { phone: touch(390, 780), desktop: { viewport: { width: 1440, height: 860 } } };
const ALL_SCREENS = { ...SCREENS, small: touch(360, 560), sideways: touch(640, 320) };

const BACK_ENDS = process.env.BACK_ENDS?.split(",") ?? Object.keys(HOSTS);

/** No test waits for a length of time. This only ends one that is stuck. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

/** @param {string[]} [args] */
export const launch = (args = []) =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic", ...args] });

/**
 * Hosts the page for one file of tests, and gives the function that adds a test on some screens and each back end.
 * @param {{serve?: string[], only?: string, browserArgs?: () => Promise<string[]>}} [options] `serve` has options of
 *   `gridlift serve`, and `only` names the one back end that the tests concern.
 */
export function served({ serve, only, browserArgs } = {}) {
  const hosts = {};
  let browser;
  after(async () => {
    for (const host of Object.values(hosts)) host.stop();
    await browser?.close();
  });
  /** @param {string[]} screens @param {string} name @param {(tab: Tab) => Promise<void>} body */
  return (screens, name, body) => {
    for (const backEnd of BACK_ENDS.filter((backEnd) => backEnd === (only ?? backEnd))) {
      for (const screen of screens) {
        test(`${backEnd}, ${screen}: ${name}`, async () => {
          browser ??= await launch(await browserArgs?.());
          hosts[backEnd] ??= await HOSTS[backEnd](serve);
          await inTab(browser, hosts[backEnd].url, { backEnd, screen }, body);
        });
      }
    }
  };
}

/** @param {import("playwright-core").Browser} browser @param {string} url @param {(tab: Tab) => Promise<void>} body */
export async function inTab(browser, url, { backEnd, screen, serviceWorkers = "block" }, body) {
  const context = await browser.newContext({ ...ALL_SCREENS[screen], serviceWorkers });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && problems.push(message.text()));
  await context.route(
    (address) => !address.href.startsWith(url),
    (route) => {
      problems.push(`a request for ${route.request().url()}`);
      return route.abort();
    },
  );
  // For work on the page without rebuilding the server.
  if (process.env.PAGE_FROM_SOURCE && backEnd === "server") {
    const nameOf = (address) => new URL(address).pathname.slice(new URL(url).pathname.length) || "index.html";
    await context.route(
      (address) => address.href.startsWith(url) && !address.pathname.includes("/api/"),
      (route) => route.fulfill({ path: inProject(`web/page/${nameOf(route.request().url())}`) }),
    );
  }
  try {
    await page.goto(url);
    await body(new Tab(page, screen, backEnd));
  } finally {
    await context.close();
    assert.deepEqual(problems, []);
  }
}

/** What a user does and sees. Each action returns once the page has finished with it. */
export class Tab {
  /** @param {import("playwright-core").Page} page @param {string} screen @param {string} backEnd */
  constructor(page, screen, backEnd) {
    Object.assign(this, { page, screen, backEnd, hasTouch: screen !== "desktop" });
  }

  /**
   * Reloads the page with `answer` between it and its back end. `answer` runs in the page, and `send` asks the back end.
   * @param {(asked: {route: string, query: string, body?: Blob, signal?: AbortSignal, send: () => Promise<Response>},
   *   data: any) => Promise<Response>} answer
   */
  async intercept(answer, data) {
    const body = `import * as real from "./backend.js?real";
      export * from "./backend.js?real";
      export const request = (route, query, body, signal) =>
        (${answer})({ route, query, body, signal, send: () => real.request(route, query, body, signal) },
          ${JSON.stringify(data)});`;
    await this.page.route("**/backend.js", (route) => route.fulfill({ body, contentType: "text/javascript" }));
    await this.page.reload();
  }

  settled = () => this.page.locator("#review[aria-busy=false]").waitFor();

  /** @param {string} selector */
  text = (selector) => this.page.locator(selector).innerText();

  /** @param {string | {name: string, buffer: Buffer}} file A sample's name, or a file. */
  async choose(file) {
    const chosen =
      typeof file === "string" ? inProject(`samples/${file}`) : { mimeType: "application/octet-stream", ...file };
    await this.page.locator("#chooser").setInputFiles(chosen);
  }

  /** @param {string | {name: string, buffer: Buffer}} file */
  async open(file) {
    await this.choose(file);
    await this.settled();
  }

  /** @param {...string} names Of buttons. */
  async press(...names) {
    for (const name of names) {
      const button = this.page.getByRole("button", { name, exact: true });
      await (this.hasTouch ? button.tap() : button.click());
      await this.settled();
    }
  }

  /** @param {...string} keys */
  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  /** Taps the drawing. Halves lie between cells, and 0 in the margin. @param {number} row @param {number} col */
  async tap(row, col) {
    const drawing = this.page.locator("#board svg");
    const position = await drawing.evaluate(
      (svg, point) => {
        const [{ x, y }, box] = [
          new DOMPoint(...point).matrixTransform(svg.getScreenCTM()),
          svg.getBoundingClientRect(),
        ];
        return { x: x - box.x, y: y - box.y };
      },
      [72 * (col - 0.5), 72 * (row - 0.5)],
    );
    await (this.hasTouch ? drawing.tap({ position }) : drawing.click({ position }));
  }

  /** Gives the open mark the type that a search finds first. @param {string} words */
  async search(words) {
    await this.page.locator("#editor input[type=search]").fill(words);
    const first = this.page.locator("#editor .found button").first();
    await (this.hasTouch ? first.tap() : first.click());
  }

  /** The digits of the solution that are in view. @returns {Promise<Record<string, string>>} */
  answers = () =>
    this.page
      .locator("#board .answer")
      .evaluateAll((all) => Object.fromEntries(all.map((text) => [text.dataset.cell, text.textContent])));

  /** @param {string} name Of the button. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async exportedPuzzle() {
    await this.press("Export");
    return JSON.parse((await this.download("Download JSON")).bytes);
  }

  /** Saves a screenshot, and checks that the page is no wider than the screen. @param {string} name */
  async look(name) {
    if (await this.page.locator("#photo").isVisible()) await this.page.locator("#photo image[href]").waitFor();
    await this.page.screenshot({ path: inProject(`target/screenshots/${this.backEnd}/${this.screen}-${name}.png`) });
    assert.equal(
      await this.page.evaluate(() => document.documentElement.scrollWidth),
      ALL_SCREENS[this.screen].viewport.width,
    );
  }
}
