// Rules that formulas define, and symbols other than the digits from 1.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { asFile } from "./fixtures.js";
import { BINARY, inProject, SCREENS, served } from "./harness.js";

/** Its solution is 1243, 3421, 4312, 2134. */
const SMALL = { version: 1, givens: ["1...", "..2.", ".3..", "...4"] };

const on = served();
const withRulebook = served({ serve: ["--rulebook", inProject("tests/browser/rulebook")], only: "server" });

withRulebook(Object.keys(SCREENS), "a user's kind is found, added, tuned and removed", async (tab) => {
  await tab.open(asFile(SMALL));
  await tab.press("Correct", "Add a mark");
  await tab.page.locator("#editor input[type=search]").fill("apart");
  await tab.look("search");
  await tab.search("far apart");
  await tab.tap(2, 3);
  await tab.tap(1, 3);
  await tab.look("defined-mark");
  await tab.press("Add");
  assert.equal(await tab.text("#status"), "No solution");

  await tab.press("Rules");
  await tab.page.locator("#panel").getByLabel("gap").fill("2");
  await tab.type("Enter");
  assert.equal(await tab.text("#status"), "One solution");
  assert.match(await tab.text("#panel"), /Far Apart\. Digits on either side of a diamond are 2 or more apart/);
  await tab.page.getByLabel("All Far Apart marks are given").click();
  await tab.settled();
  await tab.look("defined-rules");
  const use = { type: "far_apart", parameters: { gap: 2 } };
  assert.deepEqual((await tab.exportedPuzzle()).constraints, [
    { ...use, cells: ["r1c3", "r2c3"] },
    { ...use, exhaustive: true },
  ]);

  await tab.tap(1.5, 3);
  await tab.press("Remove", "Rules");
  await tab.page.getByLabel("All Far Apart marks are given").click();
  await tab.settled();
  assert.deepEqual((await tab.exportedPuzzle()).constraints, []);
});

on(["phone"], "a puzzle's own rule explains a figure and gets more marks, and its words stay text", async (tab) => {
  const markup = '<img src="x" id="injected">';
  const rules = {
    constructor: { titles: [markup], text: markup, figure: "margin", holds: "cells[0] + cells[1] == value" },
    rising: { figure: "line", holds: "cells[0] < cells[1]" },
  };
  const figures = [{ figure: "margin", cells: ["r1c2", "r2c2", "r3c2", "r4c2"], label: "6", colour: "red" }];
  await tab.open(asFile({ ...SMALL, rules, figures }));
  await tab.tap(0, 2);
  assert.equal(await tab.page.locator('option[value="rule:rising"]').count(), 0);
  await tab.search("img");
  await tab.press("Save");
  assert.equal(await tab.text("#status"), "One solution");

  await tab.tap(3, 2);
  await tab.press("Correct", "Add a mark");
  await tab.page.getByLabel("Direction").selectOption("←");
  await tab.press("Add");
  assert.match(await tab.text("#notice"), /“Label” is missing/);
  await tab.page.getByRole("textbox", { name: "Label" }).fill("3");
  await tab.look("margin");
  await tab.press("Add", "Rules");
  assert.ok((await tab.text("#panel")).includes(`${markup}. ${markup}`));
  assert.equal(await tab.page.locator("#injected").count(), 0);
  assert.deepEqual((await tab.exportedPuzzle()).constraints, [
    { type: "constructor", cells: figures[0].cells, label: "6", colour: "red" },
    { type: "constructor", cells: ["r3c4", "r3c3", "r3c2", "r3c1"], label: "3" },
  ]);
});

on(["phone"], "the solution shows beside a given that is false", async (tab) => {
  const rules = { fib: { figure: "given", holds: "cells[0] != value" } };
  const constraints = [{ type: "fib", cells: ["r1c2"] }];
  await tab.open(asFile({ version: 1, givens: ["1343", "3421", "4312", "213."], rules, constraints }));
  await tab.press("Show solution");
  assert.deepEqual(await tab.answers(), { r1c2: "2", r4c4: "4" });
  await tab.look("false-given");
});

on(["desktop"], "the keypad and the keys follow a puzzle's symbols", async (tab) => {
  for (const symbols of ["WXY_", "0123"]) {
    const givens = SMALL.givens.map((row) => row.replace(/\d/g, (digit) => symbols[digit - 1]));
    await tab.open(asFile({ version: 1, symbols, givens }));
    const keys = [...symbols.replace("_", "–")];
    await tab.page.locator(".keypad").getByText(keys[0], { exact: true }).waitFor();
    assert.deepEqual(await tab.page.locator(".keypad button").allInnerTexts(), [...keys, "Erase"]);
    await tab.tap(1, 2);
    await tab.type(symbols[0].toLowerCase(), "ArrowRight", symbols[3]);
    await tab.press("Check");
    assert.equal(await tab.text("#notice"), `1 mistake: r1c2. r1c2: The box at r1c1 has a ${keys[0]} in r1c1 too.`);
    await tab.press("Show solution");
    const { r1c2, r2c2, r2c4 } = await tab.answers();
    assert.deepEqual([r1c2, r2c2, r2c4], [keys[1], keys[3], keys[0]]);
    await tab.look(`symbols-${symbols}`);
  }
});

on(["phone"], "a hexadoku takes 0 and F", async (tab) => {
  const symbols = "0123456789ABCDEF";
  const solution = [...symbols].map((_, row) => (symbols + symbols).substr(((row * 4) % 16) + (row >> 2), 16));
  const givens = solution.map((line, row) => (row % 4 ? line : line.replace(/[05F]/g, ".")));
  await tab.open(asFile({ version: 1, symbols, givens }));
  assert.deepEqual(await tab.page.locator(".keypad button").allInnerTexts(), [...symbols, "Erase"]);
  await tab.tap(1, 1);
  await tab.press("0");
  await tab.tap(1, 16);
  await tab.press("F", "Show solution");
  await tab.look("hexadoku");
  assert.equal((await tab.answers()).r5c15, "F");
  const exported = await tab.exportedPuzzle();
  assert.deepEqual([exported.symbols, exported.entries[0]], [symbols, "0..............F"]);
});

on(["desktop"], "a mark of each figure is added, drawn and removed", async (tab) => {
  /** For each figure: the cells to pick, and those that its formula then gets. */
  const places = {
    line: ["22 12 13", "22 12 13"],
    thermo: ["22 12 13", "22 12 13"],
    arrow: ["22 12 13", "22 12 13"],
    link: ["22 12 13", "22 12 13"],
    cage: ["22 12 13", "12 13 22"],
    shading: ["22 12 13", "12 13 22"],
    cell: ["22", "22"],
    pointer: ["22", "22 23 24"],
    edge: ["22 12", "12 22"],
    corner: ["22", "22 23 32 33"],
    margin: ["22", "21 22 23 24"],
  };
  const definition = (figure) => ({ figure, holds: "sum(cells) <= value" });
  const rules = Object.fromEntries(Object.keys(places).map((figure) => [`own_${figure}`, definition(figure)]));
  await tab.open(asFile({ ...SMALL, rules }));
  const shapes = () => tab.page.locator("#board svg :not(.cell)").count();
  const bare = await shapes();
  for (const [figure, [picks, cells]] of Object.entries(places)) {
    await tab.type("Escape");
    await tab.press("Correct", "Add a mark");
    await tab.search(`own ${figure}`);
    for (const [row, col] of picks.split(" ")) await tab.tap(Number(row), Number(col));
    await tab.page.getByRole("textbox", { name: "Label" }).fill("12");
    await tab.press("Add");
    assert.ok((await shapes()) > bare, `a ${figure} is drawn`);
    await tab.look(`figure-${figure}`);
    const { constraints } = await tab.exportedPuzzle();
    const names = cells.split(" ").map(([row, col]) => `r${row}c${col}`);
    assert.deepEqual(constraints, [{ type: `own_${figure}`, cells: names, label: "12" }]);

    await tab.tap(Number(cells[0]), Number(cells[1]));
    await tab.press("Correct", `Own ${figure} 12`, "Remove");
    assert.equal(await shapes(), bare);
  }
  const { constraints, rules: kept } = await tab.exportedPuzzle();
  assert.deepEqual([constraints, kept], [[], rules]);
});

on(["desktop"], "a rule without marks is added and removed", async (tab) => {
  await tab.open(asFile(SMALL));
  await tab.press("Correct", "Add a mark");
  await tab.search("disjoint groups");
  await tab.press("Add", "Rules");
  assert.equal(await tab.text("#status"), "No solution");
  await tab.look("markless");
  await tab.press("Disjoint Groups", "Remove");
  assert.equal(await tab.text("#status"), "One solution");
});

on(["desktop"], "a search finds kinds that have no rule file, unless the puzzle redefines them", async (tab) => {
  await tab.open(asFile({ ...SMALL, rules: { sandwich: { figure: "margin", holds: "cells[1] == value" } } }));
  await tab.press("Correct", "Add a mark");
  const type = tab.page.locator("#editor select[name=type]");
  assert.equal(await type.locator('[value="sandwich"]').count(), 0);
  await tab.search("sandwich");
  assert.equal(await type.inputValue(), "rule:sandwich");
  await tab.search("killer");
  assert.equal(await type.inputValue(), "cage");
  await tab.search("knight");
  await tab.page.getByLabel("Anti-knight").click();
  await tab.settled();
  assert.deepEqual((await tab.exportedPuzzle()).constraints, [{ type: "anti_knight" }]);
});

on(["desktop"], "every mark of every kind's example can be saved untouched, and made anew", async (tab) => {
  const kinds = await tab.page.evaluate(async () => (await import(new URL("api.js", location.href))).kinds());
  const examples = kinds
    .filter(({ name, definition }) => definition && name !== "far_apart")
    .map(({ name }) => JSON.parse(execFileSync(BINARY, ["rules", "example", name])));
  assert.ok(examples.length > 250 && examples.every(({ rules }) => rules));
  const changed = await tab.page.evaluate(async (puzzles) => {
    const { draftOf, marksOf, replaceMark } = await import(new URL("marks.js", location.href));
    const meaning = ({ constraints }) =>
      constraints
        .map(({ type, cells = [], label, colour, shape, circle, parameters, exhaustive }) =>
          JSON.stringify([type, cells, label, colour, shape, circle, parameters, exhaustive]),
        )
        .sort()
        .join();
    return puzzles.flatMap((puzzle) =>
      marksOf(puzzle)
        .filter(({ rule }) => rule)
        .flatMap((mark) =>
          [mark, undefined].flatMap((original) => {
            const copy = structuredClone(puzzle);
            replaceMark(copy, [], mark, { ...draftOf(mark), original });
            const place = `${mark.rule.name} ${mark.printed.cells}, ${original ? "saved" : "made anew"}`;
            return meaning(copy) === meaning(puzzle) ? [] : place;
          }),
        ),
    );
  }, examples);
  assert.deepEqual(changed, []);
});
