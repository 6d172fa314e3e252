// Writing digits, hints, and the line between solving a puzzle and correcting it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { asFile } from "./fixtures.js";
import { BINARY, samplePuzzle, served } from "./harness.js";

const CLASSIC = samplePuzzle("classic");
/** Its last cells are 2 in r1c2, and 4 in r4c4. */
const NEARLY_DONE = { version: 1, givens: ["1.43", "3421", "4312", "213."] };

const on = served();

const cellsOf = (tab, selector) =>
  tab.page.locator(`#board ${selector}`).evaluateAll((all) => all.map(({ dataset }) => dataset.cell));

on(["phone"], "nothing under Solve changes a given or opens a mark", async (tab) => {
  const constraints = [{ type: "cage", cells: ["r1c1", "r1c2"], sum: 3 }];
  await tab.open(asFile({ ...NEARLY_DONE, constraints }));
  await tab.tap(0.7, 0.7);
  assert.ok(await tab.page.getByRole("button", { name: "3", exact: true }).isDisabled());
  await tab.type("Enter", "Delete", "3");
  assert.equal(await tab.text("#notice"), "r1c1 is printed. If it was misread, change it under Correct.");
  assert.ok(await tab.page.locator("#editor").isHidden());
  assert.ok(await tab.page.getByRole("button", { name: "Undo" }).isDisabled());
  await tab.press("Correct");
  await tab.tap(0.7, 0.7);
  assert.equal(await tab.page.getByRole("textbox", { name: "Sum" }).inputValue(), "3");
});

on(["desktop"], "Correct stays chosen among a file's puzzles, and what is typed there is print", async (tab) => {
  const lines = [NEARLY_DONE, { ...NEARLY_DONE, title: "Second" }].map((puzzle) => JSON.stringify(puzzle));
  await tab.open({ name: "two.jsonl", buffer: Buffer.from(lines.join("\n")) });
  assert.match(await tab.text("#reading figcaption"), /^Solving/);
  await tab.press("Correct", "Next");
  assert.equal(await tab.text("#summary h2"), "Second");
  assert.match(await tab.text("#reading figcaption"), /^Correcting the print/);
  await tab.tap(1, 2);
  await tab.type("2");
  await tab.look("correcting");
  const { givens, entries } = await tab.exportedPuzzle();
  assert.deepEqual([givens[0], entries], ["1243", undefined]);
});

on(["phone"], "a hint shows its cells, then its digit, which is an entry like any other", async (tab) => {
  await tab.open(asFile(CLASSIC));
  await tab.press("Hint");
  const [cell] = await cellsOf(tab, ".sought");
  const [row, col] = [cell[1] - 1, cell[3] - 1];
  const digit = CLASSIC.solution[row][col];
  assert.ok((await cellsOf(tab, ".clue")).length > 1);
  assert.match(await tab.text("#notice"), new RegExp(`^You can work out ${cell} \\D+$`));
  assert.deepEqual(await tab.answers(), {});
  await tab.look("hint-cells");

  await tab.press("Show digit");
  assert.match(await tab.text("#notice"), new RegExp(`^${cell} is ${digit}\\. .+ So ${cell} is`));
  assert.deepEqual(await tab.answers(), { [cell]: digit });
  await tab.look("hint-digit");
  await tab.tap(1, 1);
  await tab.press("3");
  await tab.tap(1, 3);
  await tab.press("Reveal cell", "Check");
  assert.deepEqual([await cellsOf(tab, ".entry"), await cellsOf(tab, ".hinted")], [["r1c1"], ["r1c3", cell]]);
  const empty = CLASSIC.givens.join("").replace(/\d/g, "").length;
  assert.equal(await tab.text("#notice"), `Right so far, with ${empty - 3} cells to go.`);
  assert.equal((await tab.exportedPuzzle()).entries[row][col], digit);
  await tab.look("entries");
  await tab.page.locator("#kept[aria-busy=false]").waitFor({ state: "attached" });
  await tab.page.reload();
  await tab.settled();
  assert.deepEqual(await cellsOf(tab, ".hinted"), ["r1c3", cell]);
  await tab.press("Undo", "Undo", "Undo");
  assert.deepEqual(await tab.answers(), {});
  await tab.press("Redo");
  assert.deepEqual(await cellsOf(tab, ".hinted"), [cell]);
});

on(["phone"], "a full grid is judged at once, with no request, and its link holds the entries", async (tab) => {
  await tab.intercept(({ send }) => (globalThis.isDown ? Promise.reject(new Error("down")) : send()));
  await tab.open(asFile(NEARLY_DONE));
  await tab.page.evaluate(() => (globalThis.isDown = true));
  await tab.tap(1, 2);
  await tab.press("2");
  await tab.tap(4, 4);
  await tab.press("1");
  assert.equal(await tab.text("#notice"), "The grid is full, but has 1 mistake. Check shows where.");
  await tab.press("4");
  assert.equal(await tab.text("#notice"), "The grid is complete and right. Well done!");
  await tab.look("complete");
  await tab.press("Erase", "Reveal cell");
  assert.equal(await tab.text("#notice"), "The grid is complete and right, with 1 hint. Well done!");

  await tab.page.evaluate(() => (globalThis.isDown = false));
  await tab.press("Export");
  const link = await tab.page.getByRole("link", { name: "Open in SudokuPad" }).getAttribute("href");
  const [linked] = JSON.parse(execFileSync(BINARY, ["solve", "--json", "-"], { input: link })).puzzles;
  assert.deepEqual(linked.puzzle.entries, [".2..", "....", "....", "...4"]);
  assert.equal(await tab.page.locator('#board path[fill="#007d5f"]').count(), 0, "no entry is drawn twice");
});
