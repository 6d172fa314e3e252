// When a notice ends, and what shows while a request hangs.

import assert from "node:assert/strict";
import { asFile } from "./fixtures.js";
import { served } from "./harness.js";

const SMALL = { version: 1, givens: ["1...", "..2.", ".3..", "...4"] };

const on = served();

/** Lets time pass only when the test says so. */
async function stopClock({ page }) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

/** Holds back the requests of the route that `hangs` names. */
function hanging({ route, signal, send }) {
  if (route !== globalThis.hangs) return send();
  globalThis.held = signal;
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

/** Does something whose request hangs, until the page says so and the user gives up. */
async function giveUp(tab, route, act, name) {
  const { page } = tab;
  await page.evaluate((hangs) => Object.assign(globalThis, { hangs, held: undefined }) && true, route);
  await act();
  while (!(await page.evaluate(() => Boolean(held))));
  assert.equal(await tab.text("#waiting"), "");
  await page.clock.runFor(5000);
  assert.match(await tab.text("#waiting"), /^Still waiting/);
  await tab.look(name);
  await page.getByRole("button", { name: "Stop waiting" }).tap();
  assert.ok(await page.evaluate(() => held.aborted));
  assert.equal(await tab.text("#waiting"), "");
  await page.evaluate(() => (globalThis.hangs = undefined));
}

on(["phone"], "a notice ends with its cause or with time, but a hint's reasons stay", async (tab) => {
  await tab.open(asFile(SMALL));
  await stopClock(tab);
  await tab.press("Check");
  assert.equal(await tab.text("#notice"), "Nothing is written in yet.");
  await tab.page.clock.runFor(60_000);
  assert.match(await tab.text("#notice"), /^Choose a cell/);

  await tab.tap(1, 2);
  for (const next of ["Show solution", "Undo"]) {
    await tab.press("1", "Check");
    await tab.page.clock.runFor(60_000);
    assert.match(await tab.text("#notice"), /^1 mistake: r1c2\. r1c2: .* too\.$/);
    await tab.press(next);
    assert.match(await tab.text("#notice"), /^r1c2: /);
  }

  await tab.press("Hide solution", "Hint", "Show digit");
  const reasons = await tab.text("#notice");
  await tab.tap(1, 1);
  await tab.page.clock.runFor(600_000);
  assert.equal(await tab.text("#notice"), reasons);
  await tab.press("Undo", "Redo");
  assert.match(await tab.text("#notice"), /^r1c1: printed 1/);
});

on(["small"], "a request that hangs says so and can be given up, wherever it was made", async (tab) => {
  const tap = (name) => () => tab.page.getByRole("button", { name, exact: true }).tap();
  await tab.intercept(hanging);
  await stopClock(tab);
  await giveUp(tab, "read", () => tab.choose("classic.jpg"), "waiting-welcome");
  await tab.open("classic.jpg");

  await giveUp(tab, "solve", tap("Hint"), "waiting-hint");
  await tab.settled();
  assert.match(await tab.text("#notice"), /^You stopped waiting/);
  await tab.press("Hint", "Show digit");
  assert.equal(Object.keys(await tab.answers()).length, 1);

  await tab.press("Correct", "Move corners");
  await giveUp(tab, "read", tap("Read this grid"), "waiting-corners");
  assert.match(await tab.text("#corners-notice"), /^You stopped waiting[^.]*\.$/);
  await tap("Cancel")();

  // A puzzle that cannot be opened leaves the one before it in use.
  await giveUp(tab, "review", () => tab.choose(asFile(SMALL)), "waiting-open");
  await tab.settled();
  await tab.tap(1, 1);
  await tab.press("9");
  assert.match(await tab.text("#notice"), /^r1c1: printed 9/);
});

on(["phone"], "arriving pages, a caller's own signal and the list of kinds raise no message", async (tab) => {
  const { page } = tab;
  await tab.intercept(async ({ route, send }) => {
    if (route === "kinds" && !globalThis.failKinds)
      return new Promise((_, reject) => (globalThis.failKinds = () => reject(new Error("down"))));
    if (route === "read") return new Response(new ReadableStream({ start: (stream) => (globalThis.stream = stream) }));
    return route === "solve" ? new Promise(() => {}) : send();
  });
  await stopClock(tab);
  await page.evaluate(async () => {
    const api = await import(new URL("api.js", location.href));
    api.solve("", { signal: new AbortController().signal });
    api.read({ file: new File([], "booklet.pdf") }, {}, () => globalThis.onPage());
  });
  for (let number = 1; number < 5; number += 1) {
    await page.clock.runFor(3000);
    assert.equal(await tab.text("#waiting"), "");
    await page.evaluate(
      (line) =>
        new Promise((resolve) => {
          globalThis.onPage = resolve;
          stream.enqueue(new TextEncoder().encode(line));
        }),
      `{"page": ${number}}\n`,
    );
  }
  await page.clock.runFor(5000);
  assert.match(await tab.text("#waiting"), /^Still waiting/);

  await page.evaluate(async (puzzle) => {
    const [api, { state, events }] = await Promise.all(
      ["api.js", "store.js"].map((name) => import(new URL(name, location.href))),
    );
    failKinds();
    await api.review(puzzle);
    while (!state.kinds.length) await new Promise((resolve) => events.addEventListener("change", resolve));
  }, SMALL);
});
