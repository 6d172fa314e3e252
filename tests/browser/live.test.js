// The live view, with generated video as the camera.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { joined, placedAt, scaling } from "../../web/page/live/homography.js";
import { CAMERA_ARGS, errorsOf, load, watch } from "./camera.js";
import { film, hiding, loadSheets, NINE, pose, rubbedOut, swaying } from "./film.js";
import { inProject, samplePuzzle, served } from "./harness.js";

const sheets = await loadSheets();
const onScreens = served({ browserArgs: async () => CAMERA_ARGS });

const moving = (sheet) => film(sheet, 120, swaying);
const resting = (sheet) => film(sheet, 6, (phase) => swaying(phase, 0.03));

const press = (tab, name) => tab.page.locator("#live").getByRole("button", { name, exact: true }).click();
const says = (tab, words) => tab.page.locator("#live-notice").getByText(words).waitFor();
const cellsIn = (tab, selector) =>
  tab.page.locator(`#live-overlay ${selector}`).evaluateAll((all) => all.map(({ dataset }) => dataset.cell));
const digits = (tab) =>
  tab.page
    .locator("#live-overlay text")
    .evaluateAll((all) => Object.fromEntries(all.map((text) => [text.dataset.cell, text.textContent])));
const statuses = (tab) => tab.page.evaluate(() => window.statuses);

/** The solution in the cells that are not printed. */
function answersOf({ truth }) {
  const { givens, solution } = samplePuzzle(truth);
  const answers = [...solution.join("")].map((digit, at) => [`r${Math.floor(at / 9) + 1}c${(at % 9) + 1}`, digit]);
  return Object.fromEntries(answers.filter((_, at) => givens.join("")[at] === "."));
}

/** Opens the view on a film. The status of each reading is recorded, and may be replaced by those `forced`. */
async function point(tab, video, forced = []) {
  load(video);
  await tab.intercept(async ({ route, body, send }, forced) => {
    if (route !== "solve" || body.type !== "image/jpeg") return send();
    window.statuses ??= [];
    const index = window.statuses.push("reading") - 1;
    const report = await (await send()).json();
    // A camera's first frame may be blank, so only the readings that find a grid are counted.
    const place = window.statuses.slice(0, index).filter(Boolean).length;
    Object.assign(report.puzzles[0] ?? {}, forced[Math.min(place, forced.length - 1)]);
    window.statuses[index] = report.puzzles[0]?.status;
    return Response.json(report);
  }, forced);
  await tab.page.getByRole("button", { name: "Point the camera" }).click();
}

/** Hides the page, which must stop the camera, and comes back to another film. */
async function comeBackTo(tab, video) {
  const setHidden = (hidden) => {
    const [track] = document.querySelector("#live video").srcObject?.getTracks() ?? [];
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return track;
  };
  const track = await tab.page.evaluateHandle(setHidden, true);
  assert.equal(await track.evaluate(({ readyState }) => readyState), "ended");
  load(video);
  await tab.page.evaluate(setHidden, false);
  await tab.page.locator("#live-overlay").waitFor();
}

for (const [name, screen] of [
  ["classic", "phone"],
  ["killer", "desktop"],
]) {
  onScreens(
    [screen],
    `the solution of a ${name} is hidden until asked for, and then follows the paper`,
    async (tab) => {
      const video = moving(sheets[name]);
      await point(tab, video);
      await says(tab, "It stays hidden until you ask");
      assert.deepEqual(await digits(tab), {});
      await tab.look(`live-${name}-hidden`);
      await press(tab, "Show solution");
      assert.deepEqual(await digits(tab), answersOf(sheets[name]));
      await tab.look(`live-${name}`);

      // A machine that stalls loses the board, and may then read again. So look for a stretch without that.
      for (let isUnbroken = false, tries = 0; !isUnbroken; tries += 1) {
        assert.ok(tries < 10, "the board is lost again and again");
        await tab.page.locator("#live-overlay").waitFor();
        const before = (await statuses(tab)).length;
        const errors = errorsOf(await watch(tab.page, 40), video);
        assert.ok(
          errors.every((error) => error < 0.2),
          String(errors),
        );
        isUnbroken = errors.length === 40 && (await statuses(tab)).length === before;
      }
      await press(tab, "Hide solution");
      assert.deepEqual(await digits(tab), {});
    },
  );
}

onScreens(["small"], "glare and a thumb that hide clues in every frame are outvoted", async (tab) => {
  await point(
    tab,
    film(sheets.classic, 47, (phase) => swaying(phase, 0.2), hiding),
  );
  await says(tab, "One solution");
  assert.notEqual((await statuses(tab)).find(Boolean), "solved");
  await press(tab, "Show solution");
  assert.deepEqual(await digits(tab), answersOf(sheets.classic));
  await tab.look("live-glare");
});

onScreens(["sideways"], "Check and Hint look at the paper as it is now", async (tab) => {
  await point(tab, resting(rubbedOut(sheets.written, 8, 8)));
  await press(tab, "Check");
  await says(tab, "Right so far, with 63 cells to go.");
  await comeBackTo(tab, resting(sheets.written));
  const before = (await statuses(tab)).length;
  await press(tab, "Check");
  await says(tab, "1 mistake: r8c8.");
  assert.deepEqual(await cellsIn(tab, ".mistake"), ["r8c8"]);
  assert.ok((await statuses(tab)).length > before);
  assert.deepEqual(await digits(tab), {});
  await tab.look("live-check");

  await press(tab, "Hint");
  await says(tab, "from the yellow cells");
  const [cell] = await cellsIn(tab, ".next");
  assert.ok((await cellsIn(tab, ".reason")).length > 1);
  assert.deepEqual(await digits(tab), {});
  await press(tab, "Show digit");
  const digit = answersOf(sheets.written)[cell];
  await says(tab, `${cell} is ${digit}. `);
  assert.deepEqual(await digits(tab), { [cell]: digit });
  assert.equal(samplePuzzle("half_solved").entries[cell[1] - 1][cell[3] - 1], ".");
  await tab.look("live-hint");
});

onScreens(["phone"], "choices outlast a turn of the phone, but not another puzzle, which Keep opens", async (tab) => {
  await point(tab, resting(sheets.classic));
  await press(tab, "Show solution");
  const turned = film(sheets.classic, 2, () => pose({ turn: 90, down: 0, right: -1, cell: 48 }));
  await comeBackTo(tab, turned);
  assert.deepEqual(await digits(tab), answersOf(sheets.classic));
  assert.ok(errorsOf(await watch(tab.page, 1), turned)[0] < 0.2);
  await comeBackTo(tab, resting(sheets.diagonal));
  assert.deepEqual(await digits(tab), {});
  await press(tab, "Keep");
  await tab.settled();
  assert.deepEqual((await tab.exportedPuzzle()).givens, samplePuzzle("diagonal").givens);
});

onScreens(["sideways"], "the solution lies on hexagons too, in a frame that is shrunk for tracking", async (tab) => {
  await tab.page.evaluate(
    async (base64) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (one) => one.charCodeAt(0))]));
      const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
      setInterval(
        () => canvas.getContext("2d").drawImage(picture, 400, 0, 1.4 * picture.width, 1.4 * picture.height),
        200,
      );
      navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
    },
    readFileSync(inProject("samples/fast_break.png"), "base64"),
  );
  await tab.page.getByRole("button", { name: "Point the camera" }).click();
  await press(tab, "Show solution");
  assert.deepEqual(await digits(tab), answersOf({ truth: "fast_break" }));
  const inSample = placedAt(NINE, [
    [293, 207],
    [801, 206],
    [548, 642],
    [43, 642],
  ]);
  const [error] = errorsOf(await watch(tab.page, 1), { places: [joined(scaling(1.4, 400), inSample)] });
  assert.ok(error < 0.2, String(error));
  await tab.look("live-hexagons");
});

onScreens(["phone"], "an untrusted reading shows nothing, says why and can be kept", async (tab) => {
  await point(tab, resting(sheets.classic), [{ status: "doubtful" }]);
  await says(tab, "The reading is not sure");
  assert.ok(await tab.page.locator("#live video").evaluate(({ muted, playsInline }) => muted && playsInline));
  assert.ok(await tab.page.locator("#live-overlay").isHidden());
  assert.ok(await tab.page.locator("#live").getByRole("button", { name: "Show solution" }).isDisabled());
  await tab.look("live-untrusted");
  await press(tab, "Keep");
  await tab.settled();
});

onScreens(["phone"], "after a failure, one trusted reading is not enough", async (tab) => {
  await point(tab, resting(sheets.classic), [{ status: "doubtful", solution: ["1"] }, { solution: ["2"] }, {}]);
  await press(tab, "Show solution");
  assert.deepEqual(await digits(tab), answersOf(sheets.classic));
  assert.deepEqual((await statuses(tab)).filter(Boolean).slice(0, 4), ["doubtful", "solved", "solved", "solved"]);
});

onScreens(["phone"], "it says to move closer and to hold still; Back and Escape stop the camera", async (tab) => {
  const closedBy = async (close) => {
    const track = await tab.page.evaluateHandle(() => document.querySelector("#live video").srcObject.getTracks()[0]);
    await close();
    await tab.page.waitForFunction((track) => track.readyState === "ended" && !history.state.depth, track);
    assert.ok(await tab.page.locator("#live").isHidden());
  };
  await point(
    tab,
    film(sheets.killer, 2, () => pose({ cell: 14 })),
  );
  await says(tab, /move closer/i);
  await tab.look("live-closer");
  await closedBy(() => tab.page.goBack());

  const shaking = (phase) =>
    pose({ right: 2 * Math.cos(2 * Math.PI * phase), down: 2 * Math.sin(2 * Math.PI * phase) });
  await point(tab, film(sheets.killer, 7, shaking, undefined, 12));
  await says(tab, "Hold still");
  assert.ok(await tab.page.locator("#live-overlay").isHidden());
  await tab.look("live-hold-still");
  await closedBy(() => tab.page.keyboard.press("Escape"));
});

onScreens(["phone"], "without a camera it says why, and takes a photo instead", async (tab) => {
  const causes = {
    "No camera was found": "NotFoundError",
    "not allowed to use the camera": "NotAllowedError",
    "only to pages on HTTPS": undefined,
  };
  for (const [words, name] of Object.entries(causes)) {
    await tab.page.reload();
    await tab.page.evaluate((name) => {
      const value = name && { getUserMedia: () => Promise.reject(new DOMException("", name)) };
      Object.defineProperty(navigator, "mediaDevices", { value });
    }, name);
    await tab.page.getByRole("button", { name: "Point the camera" }).click();
    await says(tab, words);
  }
  await tab.look("live-no-camera");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), press(tab, "Take a photo instead")]);
  await chooser.setFiles(inProject("samples/classic.jpg"));
  await tab.settled();
  assert.equal(await tab.text("#status"), "One solution");
});
