// The list of puzzles, messages about files, the solution on the photo, and downloads.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { asFile, asLines, booklet } from "./fixtures.js";
import { BINARY, samplePuzzle, served } from "./harness.js";

const on = served();

const CLASSIC = samplePuzzle("classic");
const EMPTY_CELLS = CLASSIC.givens.flatMap((line, row) =>
  [...line].flatMap((given, col) => (given === "." ? [[row, col]] : [])),
);
const small = (title, lastRow = "...4") => ({ version: 1, title, givens: ["1...", "..2.", ".3..", lastRow] });

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** How many of the classic's empty cells hold a blue digit, for each board on a JPEG or on a PDF's last page. */
const blueDigits = (page, { name, bytes }, boards) =>
  page.evaluate(
    async ({ name, base64, boards, cells }) => {
      const { perspective } = await import(new URL("geometry.js", location.href));
      const { read } = await import(new URL("api.js", location.href));
      const file = new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name);
      const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
      if (name.endsWith(".pdf")) await read({ file }, {}, ({ url }) => (image.src = url));
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const scale = image.width / (await import(new URL("store.js", location.href))).state.item.page.width;
      return boards.map((corners) => {
        const at = perspective(corners.map((corner) => corner.map((length) => length * scale)));
        return cells.filter(([row, col]) => {
          const [[left, top], [right, bottom]] = [0.4, 0.65].map((share) => at((col + share) / 9, (row + share) / 9));
          const { data } = context.getImageData(left, top, right - left, bottom - top);
          return data.some((red, index) => index % 4 === 0 && data[index + 2] - red > 90);
        }).length;
      });
    },
    { name, base64: bytes.toString("base64"), boards, cells: EMPTY_CELLS },
  );

on(["small", "sideways", "desktop"], "the solution lies on the real photo once it is asked for", async (tab) => {
  const { page } = tab;
  await tab.open("classic.jpg");
  const { corners } = (await tab.exportedPuzzle()).source;
  await tab.press("See it on the photo");
  assert.equal(await page.locator(".laid").count(), 0);
  await page.locator("#picture").getByRole("button", { name: "Show solution" }).click();
  await tab.settled();
  await tab.look("on-photo");
  const laid = await page.locator("#picture .laid").evaluateAll(async (texts, corners) => {
    const at = (await import(new URL("geometry.js", location.href))).perspective(corners);
    return texts.map((text) => {
      const [row, col] = text.dataset.cell.match(/\d/g).map(Number);
      // The middle of the cell's right edge shows both the digit's place and its slant.
      const { x, y } = new DOMPoint(36, 0).matrixTransform(text.transform.baseVal[0].matrix);
      const [wantedX, wantedY] = at(col / 9, (row - 0.5) / 9);
      return [text.textContent, Math.hypot(x - wantedX, y - wantedY) < 1];
    });
  }, corners);
  assert.deepEqual(
    laid,
    EMPTY_CELLS.map(([row, col]) => [CLASSIC.solution[row][col], true]),
  );
  const [box, screen] = [await page.locator("#picture svg").boundingBox(), page.viewportSize()];
  assert.ok(Math.min(box.width, box.height) > 0.8 * Math.min(screen.width, screen.height));
  await tab.press("Whole picture");
  assert.match(await page.locator("#picture svg").getAttribute("viewBox"), /^0,0,/);
  await tab.press("Close");
  assert.equal(await page.locator("#photo .laid").count(), EMPTY_CELLS.length);
  await tab.look("on-flat-photo");
});

on(["phone"], "a booklet is taken away with every correction, and spoils nothing unasked", async (tab) => {
  const { page } = tab;
  const [row, given] = [4, CLASSIC.givens[4][2]];
  const misprinted = CLASSIC.givens.with(row, [...CLASSIC.givens[row]].with(3, given).join(""));
  const correct = async () => {
    await tab.tap(5, 4);
    await tab.press(CLASSIC.givens[row][3]);
  };
  await tab.open(booklet([misprinted, misprinted], 2));
  await page.locator("progress").waitFor({ state: "detached" });
  await correct();
  await tab.press("Next", "Move corners");
  await page.locator(".handle").first().press("ArrowRight");
  await click(page, "Read this grid");
  await page.locator("#corners").waitFor({ state: "hidden" });
  await tab.settled();
  await correct();

  await tab.press("Export");
  await tab.look("downloads");
  assert.match(await tab.text("#panel"), /The link holds the solution/);
  const all = await tab.download("Download all puzzles");
  assert.doesNotMatch(String(all.bytes), /"solution"/);
  const { puzzles } = JSON.parse(execFileSync(BINARY, ["solve", "--json", "-"], { input: all.bytes }));
  assert.deepEqual(
    [all.name, ...puzzles.map(({ puzzle }) => puzzle.givens)],
    ["round.jsonl", CLASSIC.givens, CLASSIC.givens],
  );
  const boards = puzzles.map(({ puzzle }) => puzzle.source.corners);
  const full = EMPTY_CELLS.length;
  for (const [what, answer, name, count] of [
    ["Download overlay", "Mistakes only", "round.p02.checked.jpg", 0],
    ["Download overlay", "With the solutions", "round.p02.solved.jpg", full],
    ["Download solved PDF", "Mistakes only", "round.checked.pdf", 0],
    ["Download solved PDF", "With the solutions", "round.solved.pdf", full],
  ]) {
    await tab.press(what);
    assert.match(await tab.text("#question"), /solutions of 2 puzzles/);
    if (!count) await tab.look("spoiler");
    const file = await tab.download(answer);
    assert.deepEqual([file.name, await blueDigits(page, file, boards)], [name, [count, count]]);
  }
});

on(["small"], "the list counts the puzzles that need a look, and the bar leads to them", async (tab) => {
  const { page } = tab;
  await tab.open(asLines([small("A"), small("B"), small("C", "1..4"), small("D")]));
  assert.ok((await page.locator("#files").boundingBox()).height <= 48);
  await tab.look("bar");
  const visited = [];
  for (const name of ["1 needs a look", "Next", "Next"]) {
    await tab.press(name);
    visited.push(await tab.text("#summary h2"));
  }
  assert.deepEqual(visited, ["C", "D", "A"]);
  await click(page, "Puzzle 1 of 4. Show all");
  assert.match(await tab.text("#tally"), /4 puzzles\s+1 needs a look/);
  await page.waitForFunction(() =>
    document.querySelector(".puzzle canvas").getContext("2d").getImageData(0, 0, 99, 99).data.some(Boolean),
  );
  await tab.look("list");
  await tab.press("C No solution");
  await tab.tap(4, 1);
  await tab.press("Erase");
  assert.doesNotMatch(await tab.text("#files"), /a look/);
});

on(["phone"], "a file that fails or is stopped costs no other, and its message goes", async (tab) => {
  const { page } = tab;
  await page.clock.install();
  await tab.intercept(async ({ query, signal, send }) => {
    if (query.includes("crash")) throw new Error("the reader crashed");
    if (!query.includes("slow") || signal.aborted || globalThis.hasHung) return send();
    globalThis.hasHung = true;
    return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  });
  const files = ["crash-1", "crash-2", "good"].map((name) => asFile(small(name), `${name}.json`));
  await page.locator("#chooser").setInputFiles(files.map((file) => ({ ...file, mimeType: "application/json" })));
  await tab.settled();
  assert.equal(await tab.text("#summary h2"), "good");
  assert.deepEqual(await page.locator(".upload span").allInnerTexts(), ["The reader crashed.", "The reader crashed."]);
  await tab.look("messages");
  await page.getByRole("button", { name: "Dismiss" }).first().click();
  assert.equal(await tab.text(".upload b"), "crash-2.json");
  await page.clock.fastForward("01:00");
  assert.equal(await tab.text("#messages"), "");

  await tab.choose(asFile(small("slow"), "slow.json"));
  await click(page, "Stop");
  await page.locator(".upload[data-tone='']", { hasText: "The reading was stopped" }).waitFor();
  await click(page, "Read it again");
  await page.locator("#summary h2", { hasText: "slow" }).waitFor();
});
