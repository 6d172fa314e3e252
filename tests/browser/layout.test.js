// The whole board and the tools are in view together.

import assert from "node:assert/strict";
import { asFile, booklet } from "./fixtures.js";
import { inProject, samplePuzzle, served } from "./harness.js";

const on = served();

/** Each of these lies whole on the screen, with nothing over it, and the board is at least so wide. */
async function assertInView(tab, name, controls, leastBoard) {
  await tab.look(name);
  const hidden = await tab.page.locator(`#board svg, ${controls}`).evaluateAll((all) =>
    all.flatMap((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const edges = [
        [x, top + 2],
        [x, bottom - 2],
        [left + 2, y],
        [right - 2, y],
      ];
      return edges.every((point) => element.contains(document.elementFromPoint(...point)))
        ? []
        : element.outerHTML.slice(0, 80);
    }),
  );
  assert.deepEqual(hidden, [], name);
  assert.ok(await tab.page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), `${name} scrolls`);
  const { width, height } = await tab.page.locator("#board svg").boundingBox();
  assert.ok(Math.min(width, height) >= leastBoard, `${name}: the board is ${width} by ${height}`);
}

async function assertAllInView(tab, name) {
  const keys = ".keypad button, #tabs button, #notice";
  await tab.press("Solve");
  await tab.tap(1, 1);
  await assertInView(tab, `${name}-solve`, `${keys}, #panel .row button`, 225);
  await tab.press("Correct");
  await assertInView(tab, `${name}-correct`, keys, 225);
  await tab.press("Add a mark");
  await tab.tap(9, 9);
  assert.equal(await tab.page.locator("#board .picked").count(), 2);
  await assertInView(tab, `${name}-editor`, "#editor > .row:last-child button", 225);
  await tab.press("Cancel");
}

on(["small"], "a long result and its findings take no room that the board needs", async (tab) => {
  const { givens } = samplePuzzle("classic");
  const doubts = ["r1c4", "r1c6", "r2c2"].map((cell) => ({ cells: [cell], message: "unclear", alternatives: [] }));
  await tab.open(asFile({ version: 1, givens, title: "A very long title ".repeat(4), source: { doubts } }));
  await assertInView(tab, "fit-doubts", ".keypad button", 225);
  await tab.page.locator("#findings li").last().getByRole("button").first().tap();
  assert.match(await tab.text("#notice"), /^r2c2/);
  await assertInView(tab, "fit-finding", ".keypad button", 225);
});

on(["small", "sideways"], "the board and the keypad fit together, for a photo and in a booklet", async (tab) => {
  const { givens } = samplePuzzle("classic");
  await tab.open("classic.jpg");
  await assertAllInView(tab, "fit-photo");
  await tab.choose(booklet([givens, givens]));
  await tab.page
    .locator("#files")
    .getByText(/^\d of 3$/)
    .waitFor();
  await tab.settled();
  await assertAllInView(tab, "fit-booklet");
  if (tab.screen !== "sideways") return;
  await tab.page.setViewportSize({ width: 844, height: 390 });
  // The harness knows no screen of this size.
  tab.look = (name) => tab.page.screenshot({ path: inProject(`target/screenshots/${tab.backEnd}/wide-${name}.png`) });
  await assertAllInView(tab, "fit-booklet");
});

on(["desktop"], "the board stays in view beside a long list of findings", async (tab) => {
  const { givens } = samplePuzzle("classic");
  const doubts = Array.from({ length: 18 }, (_, at) => ({
    cells: ["r1c1"],
    message: `unclear ${at}`,
    alternatives: [],
  }));
  await tab.open(asFile({ version: 1, givens, source: { doubts } }));
  await tab.page.locator("#findings li").last().scrollIntoViewIfNeeded();
  assert.ok(await tab.page.evaluate(() => scrollY > 200));
  assert.ok((await tab.page.locator("#board svg").boundingBox()).y >= 0);
});
