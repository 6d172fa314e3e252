import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { asFile, booklet, misprintedPhoto } from "./fixtures.js";
import { BINARY, inProject, samplePuzzle, SCREENS, served } from "./harness.js";

const CLASSIC = samplePuzzle("classic");

const on = served();

/** The solution's digit in each empty cell. */
const answersOf = ({ givens, solution }) =>
  Object.fromEntries(
    givens.flatMap((line, row) =>
      [...line].flatMap((given, col) => (given === "." ? [[`r${row + 1}c${col + 1}`, solution[row][col]]] : [])),
    ),
  );

on(Object.keys(SCREENS), "a photo with one misread digit is corrected, solved and exported", async (tab) => {
  await tab.look("welcome");
  await tab.open(await misprintedPhoto(tab.page, [5, 3], [5, 4]));
  assert.notEqual(await tab.text("#status"), "One solution");
  assert.ok(await tab.page.locator("#board .cell[data-cell=r5c4]").count());
  await tab.tap(5, 4);
  await tab.look("misread");
  await tab.press("5");
  assert.equal(await tab.text("#status"), "One solution");
  await tab.press("Undo");
  assert.notEqual(await tab.text("#status"), "One solution");
  await tab.press("Redo", "Solve");
  assert.deepEqual(await tab.answers(), {});
  await tab.press("Show solution");
  assert.deepEqual(await tab.answers(), answersOf(CLASSIC));
  await tab.look("solved");

  const { givens, source } = await tab.exportedPuzzle();
  assert.deepEqual([givens, source.status], [CLASSIC.givens, "solved"]);
  await tab.look("export");
  const overlay = await tab.download("Download overlay");
  assert.deepEqual([overlay.name, overlay.bytes.readUInt16BE()], ["photo.solved.jpg", 0xffd8]);
  const link = await tab.page.getByRole("link", { name: "Open in SudokuPad" }).getAttribute("href");
  assert.match(link, /^https:\/\/sudokupad\.app\//);
  const linked = JSON.parse(execFileSync(BINARY, ["solve", "--json", "-"], { input: link }));
  assert.deepEqual(linked.puzzles[0].puzzle.givens, CLASSIC.givens);
});

on(Object.keys(SCREENS), "a cage is changed, removed and added", async (tab) => {
  await tab.open("killer.png");
  await tab.press("Correct");
  await tab.tap(0.7, 3.7);
  await tab.look("mark");
  await tab.page.getByRole("textbox", { name: "Sum" }).fill("twelve");
  await tab.press("Save");
  assert.match(await tab.text("#notice"), /whole number/);
  await tab.page.getByRole("textbox", { name: "Sum" }).fill("12");
  await tab.press("Save");
  assert.equal(await tab.text("#status"), "No solution");
  await tab.press("Correct", "Cage 12", "Remove", "Add a mark");
  await tab.tap(2, 4);
  await tab.page.getByRole("textbox", { name: "Sum" }).fill("11");
  await tab.press("Add", "Rules");
  await tab.look("rules");
  assert.deepEqual((await tab.exportedPuzzle()).constraints.at(-1), { type: "cage", cells: ["r1c4", "r2c4"], sum: 11 });
});

on(
  Object.keys(SCREENS),
  "figures without a rule are shown, and each is given a type or called decoration",
  async (tab) => {
    const figures = [
      { figure: "margin", cells: ["r1c2", "r2c2", "r3c2", "r4c2"], label: "2" },
      { figure: "line", cells: ["r3c3", "r3c4"], colour: "#20c040" },
    ];
    await tab.open(asFile({ version: 1, givens: ["1...", "..2.", ".3..", "...4"], figures }));
    assert.equal(await tab.text("#status"), "Unknown rules");
    assert.equal(await tab.page.locator('#board path[stroke="#20c040"]').count(), 1);
    assert.equal(await tab.page.locator("#findings li").count(), 2);
    await tab.look("figures");
    await tab.tap(0, 2);
    await tab.page.locator("select[name=type]").selectOption("skyscraper");
    await tab.press("Save", "Rules", "Unknown line");
    await tab.page.locator("select[name=meaning]").selectOption("decoration");
    await tab.look("figure");
    await tab.press("Save");
    assert.equal(await tab.text("#status"), "One solution");
    const saved = await tab.exportedPuzzle();
    assert.deepEqual(saved.constraints, [{ type: "skyscraper", side: "top", index: 2, value: 2 }]);
    assert.deepEqual(saved.figures, [{ ...figures[1], decoration: true }]);
  },
);

on(["desktop"], "rules are switched, and a picture is read again under others", async (tab) => {
  await tab.open("odd.png");
  await tab.press("Rules");
  await tab.page.getByLabel("Anti-king").click();
  await tab.settled();
  assert.equal(await tab.text("#status"), "No solution");
  await tab.page.getByLabel("Kind", { exact: true }).selectOption("even");
  await tab.page.getByLabel("Second kind").selectOption("");
  await tab.press("Read again");
  assert.deepEqual(
    (await tab.exportedPuzzle()).constraints.map(({ type }) => type),
    ["even", "anti_king"],
  );
  await tab.press("Undo", "Undo");
  assert.equal(await tab.text("#status"), "One solution");
});

on(["desktop"], "by keyboard, a half-solved puzzle is checked and hinted", async (tab) => {
  await tab.open(asFile(CLASSIC));
  await tab.page.locator("#board").focus();
  await tab.type("ArrowRight", "3", "ArrowRight", "1", "ArrowRight");
  await tab.page.getByRole("button", { name: "Check" }).focus();
  await tab.type("Enter");
  assert.equal(await tab.text("#notice"), "1 mistake: r1c2.");
  await tab.type("Tab", "Tab", "Enter");
  assert.deepEqual(await tab.answers(), { r1c3: "5" });
  await tab.press("Hint");
  await tab.type("Enter");
  await tab.type("Enter");
  await tab.type("Enter");
  const answers = Object.entries(await tab.answers());
  assert.deepEqual(
    answers.map(([cell, digit]) => digit === answersOf(CLASSIC)[cell]),
    [true, true, true],
  );
  await tab.look("hint");
  await tab.type(...Array(4).fill("Control+z"));
  await tab.press("Check");
  assert.match(await tab.text("#notice"), /^Right so far/);
});

on(Object.keys(SCREENS), "a PDF becomes a list of puzzles", async (tab) => {
  const turned = CLASSIC.givens.map((line) => [...line].reverse().join("")).reverse();
  await tab.open(booklet([CLASSIC.givens, turned, CLASSIC.givens]));
  await tab.page
    .locator("#files")
    .getByText(/^1 of 3$/)
    .waitFor();
  await tab.page.locator("#to-list").click();
  assert.deepEqual(
    await tab.page.locator("#puzzles small").allInnerTexts(),
    [2, 3, 4].map((page) => `p. ${page} · One solution`),
  );
  await tab.page.locator("#puzzles .puzzle").nth(1).click();
  await tab.settled();
  await tab.press("Show solution");
  await tab.look("booklet");
  assert.deepEqual((await tab.exportedPuzzle()).givens, turned);
  assert.equal((await tab.download("Download overlay")).name, "round.p03.solved.jpg");
});

on(Object.keys(SCREENS), "the corners of a missed grid are dragged into place", async (tab) => {
  const { page } = tab;
  // The finder is too good to miss a sample, so the first answer has its puzzle taken out.
  await tab.intercept(async ({ route, send }) => {
    if (route !== "read" || globalThis.found) return send();
    globalThis.found = JSON.parse((await (await send()).text()).split("\n")[0]);
    const lines = [
      { ...found, puzzles: [] },
      { file: "classic.jpg", puzzles: [], warnings: [] },
    ];
    return new Response(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  });
  await tab.choose("classic.jpg");
  await page.getByRole("button", { name: "Mark its corners" }).click();
  for (const [index, corner] of (await page.evaluate(() => found.puzzles[0].corners)).entries()) {
    const [x, y] = await page.locator("#corners svg").evaluate((svg, point) => {
      const onScreen = new DOMPoint(...point).matrixTransform(svg.getScreenCTM());
      return [onScreen.x, onScreen.y];
    }, corner);
    await page.locator(".handle").nth(index).hover();
    await page.mouse.down();
    await page.mouse.move(x + 2, y - 2);
    await page.mouse.up();
  }
  await tab.look("corners");
  await tab.press("Read this grid", "Show solution");
  assert.deepEqual((await tab.exportedPuzzle()).givens, CLASSIC.givens);
  assert.equal((await tab.download("Download overlay")).name, "classic.solved.jpg");
});

on(["phone"], "dropped and pasted files are read, and their names and titles stay text", async (tab) => {
  const markup = '<img src="x" id="injected">';
  const doubts = [{ cells: ["r1c4"], message: markup, alternatives: [] }];
  await tab.page.evaluate(
    ([name, json]) => {
      const holding = (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      };
      dispatchEvent(new ClipboardEvent("paste", { clipboardData: holding(json) }));
      dispatchEvent(new DragEvent("drop", { dataTransfer: holding(new Uint8Array(40).fill(255)) }));
    },
    [markup, JSON.stringify({ ...CLASSIC, title: markup, source: { doubts } })],
  );
  await tab.page.getByText("Not an image, a PDF or a puzzle").waitFor();
  await tab.settled();
  assert.deepEqual([await tab.text("#summary h2"), await tab.text(".upload b")], [markup, markup]);
  assert.equal(await tab.page.locator("#injected").count(), 0);
  await tab.look("doubt");
  await tab.press("It’s right");
  assert.equal(await tab.text("#status"), "One solution");
});

on(["desktop"], "saving any mark of any sample untouched leaves its puzzle as it was", async (tab) => {
  const kinds = readdirSync(inProject("samples"))
    .filter((name) => name.endsWith(".json"))
    .map((name) => name.slice(0, -5));
  const changed = await tab.page.evaluate(async (puzzles) => {
    const { draftOf, marksOf, replaceMark } = await import(new URL("marks.js", location.href));
    const canonical = (value) =>
      value instanceof Object
        ? Object.entries(value)
            .map(([key, part]) => `${key}:(${canonical(part)})`)
            .sort()
            .join()
        : value;
    const printed = (puzzle) =>
      marksOf(puzzle)
        .map(({ type, cells, values }) => canonical({ type, cells, values }))
        .sort()
        .join();
    return puzzles.flatMap((puzzle) =>
      marksOf(puzzle).filter((mark) => {
        const copy = structuredClone(puzzle);
        replaceMark(copy, [], mark, draftOf(mark));
        return mark.type === "unknown" || printed(copy) !== printed(puzzle);
      }),
    );
  }, kinds.map(samplePuzzle));
  assert.deepEqual(changed, []);
});
