// Doubts and their answers, clusters of figures, impossible marks, and corrections that outlast a new reading.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { asFile } from "./fixtures.js";
import { BINARY, inProject, samplePuzzle, served } from "./harness.js";

/** Its solution is 1243, 3421, 4312, 2134. */
const SMALL = { version: 1, givens: ["1...", "..2.", ".3..", "...4"] };

const on = served();

const doubt = (code, cells, message, more) => ({
  code,
  cells: cells.match(/\S+/g) ?? [],
  message,
  alternatives: [],
  ...more,
});
const misread = (cells, read, other, more) =>
  doubt("unclear_mark", cells, `read as ${read}, but it may be ${other}`, { alternatives: [other], ...more });
const doubting = (doubts, puzzle) => asFile({ ...SMALL, ...puzzle, source: { doubts } });
const transcribed = (kind) =>
  JSON.parse(execFileSync(BINARY, ["solve", "--transcribe", "--json", inProject(`samples/${kind}.json`)])).puzzles[0]
    .puzzle;

const findings = (tab) => tab.page.locator("#findings li > button").allInnerTexts();

/** The open puzzle. */
const puzzleIn = (tab) =>
  tab.page.evaluate(async () => (await import(new URL("store.js", location.href))).state.item.now.result.puzzle);

/** Opens a file in the place of another, and waits until it is drawn. */
async function openNext(tab, puzzle, title) {
  await tab.choose(asFile({ ...puzzle, title }));
  await tab.page.locator("#summary h2", { hasText: title }).waitFor();
  await tab.settled();
}

/** Presses a button of the finding that has these words. */
async function answer(tab, words, name) {
  await tab.page.locator("#findings li", { hasText: words }).getByRole("button", { name, exact: true }).click();
  await tab.settled();
}

/** Fills in a new mark, and presses Add. */
async function add(tab, type, cells, fields = {}) {
  await tab.type("Escape", "Escape");
  await tab.press("Correct", "Add a mark");
  await tab.page.locator("#editor select[name=type]").selectOption(type);
  for (const [row, col] of cells.match(/\d\d/g) ?? []) await tab.tap(Number(row), Number(col));
  for (const [name, text] of Object.entries(fields)) await tab.page.locator(`#editor [name=${name}]`).fill(text);
  await tab.press("Add");
}

async function flip(tab, label) {
  await tab.press("Rules");
  await tab.page.getByLabel(label).click();
  await tab.settled();
}

on(["desktop"], "a doubt goes when its cause is fixed, and stays when something else is", async (tab) => {
  const cage = { figure: "cage", cells: ["r1c2", "r1c3"], label: "6" };
  await tab.open(
    doubting(
      [
        misread("r1c2", "6", "8", { figure: cage }),
        misread("r3c2", "3", "1", { given: "3" }),
        misread("r4c1 r4c2", "no mark", "a white dot"),
        doubt("hidden_cells", "r2c1 r2c2", "these cells are covered"),
        doubt("missed_mark", "r3c3 r3c4", "a cage or a sum may have been missed here"),
      ],
      { constraints: [{ type: "cage", cells: cage.cells, sum: 6 }] },
    ),
  );
  const all = await findings(tab);
  await tab.tap(1, 2);
  await tab.type("2");
  await add(tab, "cage", "32 42 41", { sum: "6" });
  await add(tab, "white", "33 34");
  assert.deepEqual(await findings(tab), all);

  await tab.tap(2, 1);
  await tab.type("3");
  assert.ok((await findings(tab)).includes("r2c2: these cells are covered"));
  await tab.type("ArrowRight", "Delete", "ArrowDown", "3");
  await add(tab, "white", "41 42");
  await add(tab, "cage", "33 34", { sum: "3" });
  assert.deepEqual([await findings(tab), await tab.text("#status")], [all.slice(0, 1), "Please check"]);
  await tab.press("It’s right");
  assert.equal(await tab.text("#status"), "One solution");
});

on(["desktop"], "a doubt about the rules goes with the rule that it names, or that is given for it", async (tab) => {
  const knight = "Cells a knight's move apart cannot contain the same digit.";
  const unknown = (text) => ({ type: "unknown", note: `the printed rule "${text}"` });
  await tab.open(
    doubting(
      [
        doubt("rules_differ", "", 'the text "No digit repeats on the diagonal." may state a rule that was not applied'),
        doubt("rules_differ", "", "thermo was asked for, but none of its marks was found"),
        doubt("other_rules_fit", "", "it solves as odd, but no words plainly say so, and another rule may be meant"),
      ],
      { constraints: [{ type: "odd", cells: ["r2c1"] }, unknown(knight), unknown("Kings keep their distance.")] },
    ),
  );
  await add(tab, "white", "11 12");
  assert.equal((await findings(tab)).length, 5);
  await flip(tab, "Anti-knight");
  await flip(tab, "Falling diagonal");
  await add(tab, "thermo", "12 13");
  assert.match(String(await findings(tab)), /^It solves as Odd, [^"]*"Kings keep their distance."$/);
  await tab.tap(2, 1);
  await tab.press("Odd", "Remove", "Add its rule");
  await tab.search("anti-king");
  await tab.settled();
  const types = (await puzzleIn(tab)).constraints.map(({ type }) => type);
  assert.deepEqual(types, ["kropki", "anti_knight", "diagonal", "thermo", "anti_king"]);
  assert.doesNotMatch(String(await findings(tab)), /solves as|printed rule/);
});

on(["desktop"], "a doubt about a rule stays when its opposite is added", async (tab) => {
  const opposite = `the text "Cells a knight's move apart must contain the same digit." may state a rule that was not applied`;
  await tab.open(doubting([doubt("rules_differ", "", opposite)]));
  await flip(tab, "Anti-knight");
  assert.match(String(await findings(tab)), /must contain the same digit/);
});

on(["phone"], "“No” makes the correction that a doubt offers, or leads to it", async (tab) => {
  const column = ["r1c2", "r2c2", "r3c2", "r4c2"];
  await tab.open(
    doubting(
      [
        misread("r1c1", "2", "1", { given: "2" }),
        misread("r3c3", "4", "3", { figure: { figure: "cage", cells: ["r3c3", "r3c4"], label: "4" } }),
        misread("r1c2", "3", "no outside clue", { figure: { figure: "margin", cells: column, label: "3" } }),
        misread("r4c2 r4c3", "a white dot", "no mark"),
        misread("r1c3 r1c4", "a black dot", "a white dot"),
        misread("r2c1 r2c2", "no line", "a line"),
        doubt("unclear_entries", "r4c1", "these digits look like a player's"),
        doubt("unclear_answer_line", "r2c1", "r2 may or may not be marked as an answer line"),
      ],
      {
        givens: ["2...", "..2.", ".3..", "2..4"],
        answer_lines: ["r2", "c3"],
        constraints: [
          { type: "cage", cells: ["r3c3", "r3c4"], sum: 4 },
          { type: "skyscraper", side: "top", index: 2, value: 3 },
          { type: "kropki", white: [["r4c2", "r4c3"]], black: [["r1c3", "r1c4"]] },
        ],
      },
    ),
  );
  await tab.page.locator("#findings li").nth(3).scrollIntoViewIfNeeded();
  await tab.look("answers");
  await tab.press("No, it’s 1", "No, it’s 3", "No, it’s a white dot", "No, they are written in");
  for (const words of ["outside clue", "no mark", "answer line"]) await answer(tab, words, "No, remove it");
  await tab.press("No, correct it");
  await tab.page.locator("#editor select[name=type]").selectOption("renban");
  await tab.press("Add");
  assert.equal(await tab.text("#status"), "One solution");
  await tab.press("Rules");
  await tab.page.getByLabel("Add an answer line").selectOption("r4");
  await tab.settled();
  await tab.look("answer-lines");
  await tab.press("Remove column 3");
  const { givens, entries, constraints, answer_lines: lines } = await puzzleIn(tab);
  assert.deepEqual([givens, entries[3], lines], [SMALL.givens, "2...", ["r4"]]);
  assert.deepEqual(constraints, [
    { type: "cage", cells: ["r3c3", "r3c4"], sum: 3 },
    { type: "kropki", white: [["r1c3", "r1c4"]], black: [], exhaustive: false },
    { type: "renban", cells: ["r2c1", "r2c2"] },
  ]);
});

on(["desktop"], "an offered rule is refused, or added", async (tab) => {
  const message = "it would have one solution under the rule anti_knight, which nothing was seen to state";
  const offer = doubt("rule_would_fit", "", message, { alternatives: ["anti_knight"] });
  await tab.open(doubting([offer], { givens: samplePuzzle("anti_knight").givens }));
  await tab.press("No");
  assert.deepEqual([await findings(tab), await tab.text("#status")], [[], "Several solutions"]);
  await tab.press("Undo", "Add Anti-knight");
  assert.deepEqual([await findings(tab), await tab.text("#status")], [[], "One solution"]);
});

on(["small"], "a little killer whose arrows were missed takes its rule at once, and keeps its doubts", async (tab) => {
  const clue = (cells, label) => ({ figure: "margin", cells: cells.split(" "), label });
  const figures = [
    clue("r1c3 r2c3 r3c3 r4c3", "5"),
    clue("r1c4 r2c4 r3c4 r4c4", "12"),
    clue("r1c1 r1c2 r1c3 r1c4", "9"),
    clue("r2c1 r2c2 r2c3 r2c4", "B"),
  ];
  const seen = { type: "little_killer", cells: ["r1c4", "r2c3", "r3c2", "r4c1"], sum: 10 };
  await tab.open(doubting([misread("r1c3", "5", "6", { figure: figures[0] })], { figures, constraints: [seen] }));
  assert.equal((await findings(tab))[0], "No known rule explains 4 clues in the margin");
  await tab.press("Give them a rule");
  await tab.look("cluster");
  await tab.page.locator("#editor .found button").first().tap();
  assert.equal(await tab.page.getByLabel("At the left").inputValue(), "↘", "the other would leave the board at r1c1");
  await tab.look("cluster-arrows");
  await tab.press("Apply");
  assert.match(await tab.text("#notice"), /^Little killer fits 3 of 4\. Clue “B” at r2c1: “Sum” must be a whole/);
  await tab.press("Decoration");
  assert.deepEqual((await puzzleIn(tab)).constraints.slice(1), [
    { type: "little_killer", cells: ["r1c2", "r2c1"], sum: 5 },
    { type: "little_killer", cells: ["r1c3", "r2c2", "r3c1"], sum: 12 },
    { type: "little_killer", cells: ["r2c1", "r3c2", "r4c3"], sum: 9 },
  ]);
  assert.equal(await tab.text("#status"), "Please check");
  await tab.press("No, it’s 6");
  assert.equal((await puzzleIn(tab)).constraints[1].sum, 6);
});

on(["desktop"], "the figures of a transcript take their rules, a cluster in one step", async (tab) => {
  const steps = {
    little_killer: { clues: "Little killer" },
    sandwich: { clues: "Sandwich" },
    killer: { cages: "Cage" },
    arrow: { arrows: "Arrow" },
    greater: { clues: "Greater than" },
    quadruple: { circles: "Quadruple" },
    kropki: { "white circles": "White dot", "black circles": "Black dot" },
  };
  const inAnyOrder = (constraints) => constraints.map((own) => JSON.stringify(own, Object.keys(own).sort())).sort();
  for (const [kind, rules] of Object.entries(steps)) {
    await openNext(tab, transcribed(kind), `A ${kind}`);
    for (const [words, rule] of Object.entries(rules)) {
      await answer(tab, words, "Give them a rule");
      await tab.search(rule);
      await tab.settled();
    }
    if (kind === "kropki") await flip(tab, "All dots are given");
    assert.equal(await tab.text("#status"), "One solution", kind);
    const { constraints } = await puzzleIn(tab);
    if (kind !== "kropki") assert.deepEqual(inAnyOrder(constraints), inAnyOrder(samplePuzzle(kind).constraints));
  }
});

on(["phone"], "a cluster takes a formula, whose faults are told plainly, or is all decoration", async (tab) => {
  const cage = (cells, label) => ({ figure: "cage", cells: cells.split(" "), label });
  const cages = [cage("r1c2 r1c3", "8"), cage("r2c1 r2c2", "12")];
  const dots = ["r3c3", "r4c1"].map((cell) => ({ figure: "cell", cells: [cell], shape: "star" }));
  await tab.open(asFile({ ...SMALL, figures: [...cages, ...dots] }));
  await answer(tab, "2 stars", "All decoration");
  await tab.tap(0.7, 1.7);
  await tab.look("one-of-a-cluster");
  await tab.press("All 2 alike", "Formula…");
  const refusals = {
    "": /^“Formula” is missing\.$/,
    "prod(cels) == value": /^The formula fails at character 6: nothing is called “cels”; did you mean “cells”\?$/,
    "prod(cells) = value": /^The formula fails at character 13: /,
    "cells[5] == value": /^The formula fails at character \d+: /,
  };
  for (const [formula, refusal] of Object.entries(refusals)) {
    await tab.page.getByLabel("Formula").fill(formula);
    await tab.press("Apply");
    assert.match(await tab.text("#notice"), refusal);
  }
  await tab.look("formula");
  await tab.page.getByLabel("Formula").fill("sum(cells) == value");
  await tab.type("Enter");
  assert.equal(await tab.text("#status"), "No solution");
  await tab.press("Rules");
  await tab.page.locator("#panel").getByLabel("Formula").fill("prod(cells) == value");
  await tab.type("Enter");
  assert.equal(await tab.text("#status"), "One solution");
  const { constraints, figures, rules } = await puzzleIn(tab);
  assert.deepEqual(
    constraints,
    cages.map(({ cells, label }) => ({ type: "formula_1", cells, label })),
  );
  assert.deepEqual(rules, { formula_1: { figure: "cage", holds: "prod(cells) == value" } });
  assert.deepEqual(
    figures,
    dots.map((dot) => ({ ...dot, decoration: true })),
  );
});

on(["desktop"], "impossible marks are refused in plain words", async (tab) => {
  const constraints = [
    { type: "cage", cells: ["r3c3", "r3c4"], sum: 3 },
    { type: "odd", cells: ["r2c1"] },
  ];
  await tab.open(asFile({ ...SMALL, constraints }));
  const refusals = [
    ["cage", "11 12", { sum: "-5" }, "“Sum” must be from 3 to 7 for 2 cells, not -5."],
    ["cage", "11 12", { sum: "99999999999" }, "“Sum” is too large."],
    ["cage", "11 13", {}, "A cage is in one piece, but r1c3 is not joined to r1c1."],
    ["cage", "23 33", {}, "“Cage 3” is at r3c3 already: change that first."],
    ["even", "21", {}, "“Odd” is at r2c1 already: change that first."],
    ["rule:product_arrow", "11 12 13", { circled: "0" }, "“Circled cells” must be from 1 to 2, not 0."],
    ["white", "11 14", {}, "r1c1 and r1c4 do not touch."],
    ["thermo", "11", {}, "Thermometer: pick two cells or more."],
    [
      "quadruple",
      "44",
      { digits: "1" },
      "The 2 × 2 cells from r4c4 are not all on the board. Pick their top left one.",
    ],
    ["sandwich", "", { index: "5", value: "0" }, "“Row or column” must be from 1 to 4, not 5."],
    [
      "little_killer",
      "22 33",
      { sum: "5" },
      "A little killer runs along a whole diagonal, from the clue to the far side.",
    ],
    ["crossnumber", "11", { words: "xyz" }, '"xyz" is not a string of digits.'],
  ];
  for (const [type, cells, fields, refusal] of refusals) {
    await add(tab, type, cells, fields);
    assert.equal(await tab.text("#notice"), refusal);
  }
  await add(tab, "little_killer", "21 32", { sum: "9" });
  const diagonal = { type: "little_killer", cells: ["r2c1", "r3c2", "r4c3"], sum: 9 };
  assert.deepEqual((await puzzleIn(tab)).constraints, [...constraints, diagonal]);
});

on(["desktop"], "no mark of any sample is refused", async (tab) => {
  const names = readdirSync(inProject("samples")).filter((name) => name.endsWith(".json"));
  const refused = await tab.page.evaluate(
    async (puzzles) => {
      const load = (name) => import(new URL(name, location.href));
      const [{ saveMark }, { draftOf, marksOf }, api] = await Promise.all(["edits.js", "marks.js", "api.js"].map(load));
      const reviews = await Promise.all(puzzles.map(api.review));
      return reviews.flatMap((review) =>
        marksOf(review.result.puzzle).flatMap((mark) => {
          try {
            saveMark(structuredClone(review.result.puzzle), review, mark, { ...draftOf(mark), original: undefined });
            return [];
          } catch ({ message }) {
            return `${mark.type} ${mark.cells}: ${message}`;
          }
        }),
      );
    },
    names.map((name) => samplePuzzle(name.slice(0, -5))),
  );
  assert.deepEqual(refused, []);
});

async function readAgainAs(tab, kind) {
  await tab.press("Rules");
  await tab.page.getByLabel("Kind", { exact: true }).selectOption(kind);
  for (const other of await tab.page.getByLabel(/^(Second|Further) kind$/).all()) await other.selectOption("");
  await tab.press("Read again");
}

on(["desktop"], "corrections outlast every new reading, and follow the kind that is read", async (tab) => {
  const { givens, constraints } = samplePuzzle("sandwich");
  const [changed, removed, ...others] = constraints;
  const [written, printed] = [...givens[4].matchAll(/\./g)].map(({ index }) => index + 1);
  const tapClue = ({ side, index }) =>
    tab.tap(...{ top: [0, index], bottom: [10, index], left: [index, 0], right: [index, 10] }[side]);
  await tab.open("sandwich.png");
  await tab.tap(5, written);
  await tab.type("1");
  await tab.press("Correct");
  await tab.tap(5, printed);
  await tab.type("2");
  await tapClue(changed);
  await tab.page.getByRole("textbox", { name: "Sum" }).fill("33");
  await tab.press("Save");
  await tapClue(removed);
  await tab.press("Remove");
  await add(tab, "white", "11 12");
  await flip(tab, "Anti-king");
  await tab.page.getByLabel("Add an answer line").selectOption("c2");
  await tab.settled();
  const essence = ({ givens, entries, constraints, answer_lines: lines }) => [
    [givens, entries, lines],
    constraints.map((own) => JSON.stringify(own)).sort(),
  ];
  const corrected = await puzzleIn(tab);
  assert.deepEqual([corrected.entries[4][written - 1], corrected.givens[4][printed - 1]], ["1", "2"]);

  await readAgainAs(tab, "sandwich");
  assert.deepEqual(essence(await puzzleIn(tab)), essence(corrected));
  const numbers = [...others.map(({ value }) => String(value)), "33"].sort();
  await readAgainAs(tab, "frame");
  const frames = (await puzzleIn(tab)).constraints.filter(({ type }) => type === "frame");
  assert.deepEqual(frames.map(({ label }) => label).sort(), numbers);
  // No X-sum is 0, so these clues stay figures.
  await readAgainAs(tab, "x_sum");
  assert.deepEqual((await puzzleIn(tab)).figures.map(({ label }) => label).sort(), numbers);
  await readAgainAs(tab, "sandwich");
  await tab.press("Correct", "Move corners", "Read this grid");
  await tab.page.locator("#corners").waitFor({ state: "hidden" });
  await tab.settled();
  assert.deepEqual(essence(await puzzleIn(tab)), essence(corrected));
});

on(["desktop"], "Read again starts from the puzzle's kinds, and keeps a formula", async (tab) => {
  const chosen = () =>
    tab.page.locator("#panel .row select").evaluateAll((all) => all.flatMap(({ value }) => value || []));
  await tab.open("renban.png");
  await readAgainAs(tab, "classic");
  await tab.press("Give them a rule", "Formula…");
  await tab.page.locator("#editor input").fill("distinct(cells) and max(cells) - min(cells) == len(cells) - 1");
  await tab.press("Apply");
  const { constraints } = await puzzleIn(tab);
  await tab.press("Rules");
  assert.deepEqual(await chosen(), ["classic"]);
  await tab.press("Read again");
  assert.deepEqual((await puzzleIn(tab)).constraints, constraints);

  for (const rule of ["Falling diagonal", "Anti-king", "Anti-knight"]) await flip(tab, rule);
  assert.deepEqual((await chosen()).sort(), ["anti_king", "anti_knight", "diagonal"]);
});

on(["desktop"], "corrections are not made on another grid, and come back with their own", async (tab) => {
  await tab.open("two_grids.png");
  await tab.press("Correct");
  await tab.tap(5, 5);
  await tab.type("1", "2");
  const corrected = await puzzleIn(tab);
  const other = await tab.page.evaluate(async () => {
    const { item, items } = (await import(new URL("store.js", location.href))).state;
    return items.find((other) => other !== item).now.result.puzzle;
  });
  const moveCornersTo = ({ givens: { length }, source: { corners } }) =>
    tab.page.evaluate(
      async (outline) => {
        const load = (name) => import(new URL(name, location.href));
        const [{ readOutline }, { advance, state, update }] = await Promise.all(["edits.js", "store.js"].map(load));
        const { item } = state;
        advance(item, await readOutline(item.upload, item.page, outline, item));
        update();
      },
      { corners, rows: length, cols: length },
    );
  await moveCornersTo(other);
  assert.deepEqual((await puzzleIn(tab)).givens, other.givens);
  assert.match(String(await findings(tab)), /^This is another grid, so your corrections were not made again/);
  await moveCornersTo(corrected);
  assert.deepEqual((await puzzleIn(tab)).givens, corrected.givens);
  assert.doesNotMatch(String(await findings(tab)), /another grid/);
});
