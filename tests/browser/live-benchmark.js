// Times the live view on generated video that moves and tilts. Run it on a quiet machine: node live-benchmark.js

import { pyramidOf, quantile } from "../../web/page/live/pixels.js";
import { Tracker } from "../../web/page/live/tracker.js";
import { CAMERA_ARGS, errorsOf, load, watch } from "./camera.js";
import { film, loadSheets, NINE, pixelsOf, shoot, swaying } from "./film.js";
import { inTab, launch } from "./harness.js";
import { HOSTS } from "./hosts.js";

const FRAMES = 120;

/** Milliseconds of CPU time for each frame, taken in Node, where nothing else is counted with it. */
function trackerCost(sheet) {
  const [first, ...frames] = Array.from({ length: FRAMES / 2 }, (_, seed) =>
    pixelsOf(shoot(sheet, { places: [swaying(seed / FRAMES)], seed })),
  );
  const tracker = new Tracker(pyramidOf(first), swaying(0), NINE);
  const before = process.cpuUsage();
  for (const frame of frames) tracker.follow(pyramidOf(frame));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / frames.length;
}

/** Presses the button, and gives the seconds until the overlay shows. It runs in the page. */
const secondsToSolve = () =>
  new Promise((resolve) => {
    const [start, overlay] = [performance.now(), document.querySelector("#live-overlay")];
    const observer = new MutationObserver(() => {
      if (overlay.style.visibility !== "visible") return;
      observer.disconnect();
      resolve((performance.now() - start) / 1000);
    });
    observer.observe(overlay, { attributes: true });
    document.querySelector("#welcome [data-live]").click();
  });

const sheets = await loadSheets();
const rows = {};
const browser = await launch(CAMERA_ARGS);
for (const name of ["classic", "killer"]) {
  const video = film(sheets[name], FRAMES, swaying);
  const cost = trackerCost(sheets[name]);
  load(video);
  for (const backEnd of process.env.BACK_ENDS?.split(",") ?? Object.keys(HOSTS)) {
    const host = await HOSTS[backEnd]();
    await inTab(browser, host.url, { backEnd, screen: "phone" }, async ({ page }) => {
      // The clock starts once the site's download is compiled, and before any picture has been read.
      await page.evaluate(async () => void (await (await import(new URL("api.js", location.href))).kinds()));
      const seconds = await page.evaluate(secondsToSolve);
      await page.locator("#live").getByRole("button", { name: "Show solution" }).click();
      const frames = await watch(page, 2 * FRAMES);
      const errors = errorsOf(frames, video);
      const figures = {
        "solved in (s)": seconds,
        "drawn a second": (1000 * (errors.length - 1)) / (frames.at(-1).time - frames[0].time),
        "frames lost": frames.length - errors.length,
        "tracker (ms)": cost,
        "worst (cells)": quantile(errors, 1),
        "median (cells)": quantile(errors, 0.5),
      };
      rows[`${backEnd}, ${name}`] = Object.fromEntries(
        Object.entries(figures).map(([label, value]) => [label, Number(value.toPrecision(3))]),
      );
    });
    host.stop();
  }
}
await browser.close();
console.table(rows);
