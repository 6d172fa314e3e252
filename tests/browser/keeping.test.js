// Work that is kept on the device, and the Back button.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { asFile, asLines, booklet } from "./fixtures.js";
import { inProject, samplePuzzle, served, Tab } from "./harness.js";

const on = served();

const small = (title) => ({ version: 1, title, givens: ["1...", "..2.", ".3..", "...4"] });
const CLASSIC = samplePuzzle("classic");

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const kept = (page) => page.locator("#kept[aria-busy=false]").waitFor({ state: "attached" });

async function listed(page) {
  await page.locator("#library").waitFor();
  return page.locator(".puzzle span").allInnerTexts();
}

async function reload({ page }) {
  await kept(page);
  await page.reload();
  await kept(page);
}

async function write(tab, row, col, digit) {
  await tab.tap(row, col);
  await tab.type(digit);
  await kept(tab.page);
}

/** Adds records to the database without the page's code, and gives all that are there. Bytes travel as base64. */
const database = (page, added = []) =>
  page.evaluate(async (added) => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opened = await answer(indexedDB.open("gridlift"));
    const store = opened.transaction("records", "readwrite").objectStore("records");
    for (const record of added) {
      for (const [name, { base64, type }] of Object.entries(record).filter(([, value]) => value?.base64))
        record[name] = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });
      store.put(record);
    }
    const all = await answer(store.getAll());
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    opened.close();
    return JSON.parse(JSON.stringify(all));
  }, added);

async function secondTab({ page, screen, backEnd }) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  return new Tab(other, screen, backEnd);
}

on(["phone"], "a photo, its corrections, entries and undo outlast a reload", async (tab) => {
  assert.match(await tab.text("#welcome"), /work is kept on this device/);
  await tab.open("classic.jpg");
  await write(tab, 1, 1, "3");
  await tab.press("Correct");
  await write(tab, 1, 3, "5");
  const before = await tab.exportedPuzzle();
  assert.deepEqual([before.entries[0][0], before.givens[0][2]], ["3", "5"]);

  await reload(tab);
  await tab.settled();
  await tab.page.locator("#photo image[href]").waitFor();
  assert.deepEqual(await tab.exportedPuzzle(), before);
  await tab.press("Undo");
  assert.deepEqual((await tab.exportedPuzzle()).givens, CLASSIC.givens);
  await tab.press("Redo");
  assert.deepEqual(await tab.exportedPuzzle(), before);
});

// These records are what the first release wrote. They must never be changed: add others for a later version.
const PHOTO = { base64: readFileSync(inProject("samples/classic.jpg"), "base64"), type: "image/jpeg" };
const VERSION_1 = [
  {
    version: 1,
    key: ["1790000000000-7-00000"],
    name: "monday.jpg",
    added: 1790000000000,
    page_count: 1,
    locked: false,
    reading: "finished",
    warnings: [{ page: 1, message: "a grid gave no puzzle" }],
  },
  { version: 1, key: ["1790000000000-7-00000", "contents"], bytes: PHOTO },
  { version: 1, key: ["1790000000000-7-00000", "page", 1], width: 900, height: 900, jpeg: PHOTO },
  {
    version: 1,
    key: ["1790000000000-7-00000", "puzzle", 1, 0],
    steps: JSON.parse(`[
      {"puzzle": {"version": 1, "title": "Monday", "givens": ["1...", "..2.", ".3..", "...."], "constraints": []}},
      {"puzzle": {"version": 1, "title": "Monday", "givens": ["1...", "..2.", ".3..", "...4"],
         "entries": [".2..", "....", "....", "2..."], "constraints": [{"type": "even", "cells": ["r4c4"]}],
         "source": {"file": "monday.jpg", "page": 1, "corners": [[90, 90], [800, 90], [800, 800], [90, 800]]}},
       "outline": {"corners": [[90, 90], [800, 90], [800, 800], [90, 800]], "rows": 4, "cols": 4},
       "notes": {"hinted": {"r4c1": "2"}, "rules": "even",
         "reading": {"version": 1, "title": "Monday", "givens": ["1...", "..2.", ".3..", "...."], "constraints": []}}},
      {"puzzle": {"version": 1, "title": "Monday, later", "givens": ["1...", "..2.", ".3..", "...4"], "constraints": []},
       "notes": {"hinted": {}, "isUncorrected": true,
         "reading": {"version": 1, "title": "Monday, later", "givens": ["1...", "..2.", ".3..", "...4"], "constraints": []},
         "rounds": [{
           "reading": {"version": 1, "constraints": [],
             "givens": ["...4.2...", ".7831..5.", ".498.7.32", "4..9..5..", ".875.329.", "..1..8..4", "73.2.914.", ".5..3478.", "...6.5..."],
             "source": {"file": "monday.jpg", "page": 1, "corners": [[116, 262], [632, 223], [663, 702], [202, 773]],
               "status": "solved", "corrections": [], "doubts": []}},
           "corrected": {"version": 1, "constraints": [],
             "givens": ["..54.2...", ".7831..5.", ".498.7.32", "4..9..5..", ".875.329.", "..1..8..4", "73.2.914.", ".5..3478.", "...6.5..."],
             "entries": ["3........", ".........", ".........", ".........", ".........", ".........", ".........", ".........", "........."],
             "source": {"file": "monday.jpg", "page": 1, "corners": [[116, 262], [632, 223], [663, 702], [202, 773]],
               "status": "solved", "corrections": [], "doubts": []}}}]}}
    ]`),
    step: 1,
    status: "solved",
    kinds: ["even"],
    shows_solution: false,
    shows_mistakes: false,
    notes: { of_puzzle: 2 },
  },
  { version: 1, key: ["open"], puzzle: ["1790000000000-7-00000", "puzzle", 1, 0] },
];

on(
  ["desktop"],
  "records of version 1 open whole, and those that cannot be read are left as they are",
  async (first) => {
    const foreign = [
      { version: 1, key: ["1790000000000-7-00000", "puzzle", 1, 1], steps: "torn" },
      { version: 2, key: ["1890000000000-7-00000"], title: "From a later release" },
    ];
    await kept(first.page);
    await database(first.page, [...VERSION_1, ...foreign]);
    const tab = await secondTab(first);
    await tab.settled();
    assert.match(await tab.text("#messages"), /needs a newer gridlift \(2 records\)/);
    await tab.press("Dismiss");
    await tab.page.locator("#photo image[href]").waitFor();
    assert.deepEqual(await tab.answers(), { r4c1: "2" });
    const [, { puzzle, outline, notes }] = VERSION_1[3].steps;
    const opened = await tab.exportedPuzzle();
    for (const field of ["title", "givens", "entries", "constraints"]) assert.deepEqual(opened[field], puzzle[field]);
    assert.deepEqual(opened.source.corners, puzzle.source.corners);
    const inside = await tab.page.evaluate(async () => {
      const { now, notes, upload } = (await import(new URL("store.js", location.href))).state.item;
      return [now.outline, now.notes, notes.of_puzzle, upload.file.size];
    });
    assert.deepEqual(inside, [outline, notes, 2, Buffer.from(PHOTO.base64, "base64").length]);
    await tab.press("Undo");
    assert.equal((await tab.exportedPuzzle()).givens[3], "....");
    await tab.press("Redo", "Redo");
    assert.equal(await tab.text("#summary h2"), "Monday, later");
    assert.match(await tab.text("#findings"), /^This is another grid/);
    await tab.press("Rules", "Read again");
    const { givens, entries } = await tab.exportedPuzzle();
    assert.deepEqual([givens[0], entries[0]], ["..54.2...", "3........"]);
    await tab.press("Undo");

    await click(tab.page, "Your puzzles");
    assert.match(await tab.page.locator("#library").textContent(), /monday\.jpg.*A grid gave no puzzle/);
    await click(tab.page, "Delete Monday, later");
    await click(tab.page, "Delete");
    await kept(tab.page);
    const left = await database(tab.page);
    assert.deepEqual(left.slice(-2), foreign);
  },
);

on(["phone"], "Back closes a dialog, then a mark, then the puzzle, and Forward opens it again", async (tab) => {
  const { page } = tab;
  await tab.open(booklet([CLASSIC.givens]));
  const title = await tab.text("#summary h2");
  await tab.press("Export", "See it on the photo");
  await page.goBack();
  await page.locator("#picture").waitFor({ state: "hidden" });
  await tab.press("Correct", "Add a mark");
  await page.goBack();
  await page.locator("#editor").waitFor({ state: "hidden" });
  assert.equal(await tab.text("#summary h2"), title);
  await page.goBack();
  assert.deepEqual(await listed(page), [title]);
  await page.goForward();
  await tab.settled();

  // What the page closes itself leaves no dead step in the history.
  await tab.press("Export", "See it on the photo", "Close");
  await page.waitForFunction(() => history.state.depth === 1);
  await page.goBack();
  await reload(tab);
  assert.deepEqual(await listed(page), [title]);
});

on(["phone"], "a puzzle, a file and everything are deleted, each after a question", async (tab) => {
  const { page } = tab;
  for (const [name, titles] of Object.entries({ a: ["A1", "A2"], b: ["B1", "B2"], c: ["C"] })) {
    await tab.choose(asLines(titles.map(small), `${name}.jsonl`));
    await page.locator("#summary h2", { hasText: titles[0] }).waitFor();
  }
  await click(page, "Your puzzles");
  for (const name of ["Delete C", "Cancel", "Delete A1"]) await click(page, name);
  await tab.look("delete");
  for (const name of ["Delete", "Delete b.jsonl", "Delete"]) await click(page, name);
  await reload(tab);
  assert.deepEqual(await listed(page), ["C", "A2"]);
  assert.equal((await database(page)).length, 6);
  await tab.look("kept");
  for (const name of ["Delete everything", "Delete"]) await click(page, name);
  await kept(page);
  assert.deepEqual([await database(page), await page.locator("#library").isVisible()], [[], false]);
});

on(["desktop"], "two tabs neither overwrite nor delete each other's work", async (tab) => {
  await tab.open(asFile(small("Shared")));
  await kept(tab.page);
  const other = await secondTab(tab);
  await other.settled();
  await write(other, 1, 2, "2");
  await write(tab, 1, 3, "4");
  assert.match(await tab.text("#messages"), /also changed in another tab/);
  const firstRows = async () =>
    (await database(tab.page)).flatMap(({ steps, step }) => steps?.[step].puzzle.entries[0] ?? []);
  assert.deepEqual(await firstRows(), [".2..", "..4."]);

  for (const name of ["Your puzzles", "Delete Shared", "Delete"]) await click(tab.page, name);
  await reload(tab);
  assert.deepEqual([await listed(tab.page), await firstRows()], [["Shared"], [".2.."]]);

  for (const name of ["Delete everything", "Delete"]) await click(tab.page, name);
  await kept(tab.page);
  await write(other, 1, 4, "3");
  await reload(tab);
  assert.deepEqual([await listed(tab.page), await firstRows()], [["Shared"], [".2.3"]]);
});

on(["phone"], "a full or refused storage says so, and the page goes on", async (tab) => {
  const { page } = tab;
  await page.evaluate(() => {
    globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await tab.open(asFile(small("Tight")));
  await page.locator("#messages", { hasText: "storage is full" }).waitFor();
  await tab.look("full");
  await tab.press("Dismiss");
  await write(tab, 1, 2, "2");
  assert.equal(await tab.text("#messages"), "");
  await page.evaluate(() => void (IDBObjectStore.prototype.put = put));
  await write(tab, 1, 3, "4");
  await reload(tab);
  await tab.settled();
  assert.equal((await tab.exportedPuzzle()).entries[0], ".24.");

  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await reload(tab);
  assert.match(await tab.text("#kept"), /refuses to store data, so new work is not kept/);
  await tab.open(asFile(small("Unkept")));
  assert.equal(await tab.text("#status"), "One solution");
});

on(["phone"], "a reading that a reload cut off says so, and is finished only when asked", async (tab) => {
  const { page } = tab;
  await tab.intercept(async ({ route, send }) => {
    if (route !== "read") return send();
    sessionStorage.reads = Number(sessionStorage.reads ?? 0) + 1;
    if (sessionStorage.reads > 1) return send();
    const lines = (await (await send()).text()).split("\n").slice(0, 2);
    const start = (stream) => stream.enqueue(new TextEncoder().encode(`${lines.join("\n")}\n`));
    return new Response(new ReadableStream({ start }));
  });
  await tab.open(booklet([CLASSIC.givens, CLASSIC.givens]));
  await write(tab, 1, 1, "3");
  await tab.look("reading");
  await reload(tab);
  await tab.settled();
  assert.match(await tab.text("#messages"), /stopped after page 2 of 3/);
  assert.equal(await page.evaluate(() => sessionStorage.reads), "1");
  await tab.look("cut-off");
  await tab.press("Read the rest");
  await page.locator("progress").waitFor({ state: "detached" });
  assert.equal((await tab.exportedPuzzle()).entries[0][0], "3");
  await click(page, "Your puzzles");
  assert.equal((await listed(page)).length, 2);
});

on(["phone"], "a PDF's password is not kept, and is asked for again when it is needed", async (tab) => {
  const { page } = tab;
  await tab.intercept(async ({ route, query, send }) =>
    ["read", "overlay"].includes(route) && !query.includes("password=sesame")
      ? Response.json({ error: "this PDF is locked, and needs its password" }, { status: 422 })
      : send(),
  );
  const unlock = async () => {
    await page.getByLabel("Password").fill("sesame");
    await tab.look("locked");
    await click(page, "Unlock");
    await tab.settled();
  };
  await tab.choose(booklet([CLASSIC.givens]));
  await unlock();
  await page.locator("progress").waitFor({ state: "detached" });
  await reload(tab);
  assert.doesNotMatch(JSON.stringify(await database(page)), /sesame/);
  await tab.press("Show solution", "Export", "Download overlay");
  await unlock();
  assert.equal((await tab.download("Download overlay")).name, "round.p02.solved.jpg");
});

on(["desktop"], "a file that is shared as the page starts is opened, beside what was kept", async (tab) => {
  await tab.open(asFile(small("Kept")));
  const body = `export * from "./backend.js?real";
    export const start = (addFiles) => addFiles([new File(['${JSON.stringify(small("Shared"))}'], "shared.json")]);`;
  await tab.page.route("**/backend.js", (route) => route.fulfill({ body, contentType: "text/javascript" }));
  await reload(tab);
  await tab.page.locator("#summary h2", { hasText: "Shared" }).waitFor();
  await tab.page.goBack();
  assert.deepEqual(await listed(tab.page), ["Shared", "Kept"]);
});
