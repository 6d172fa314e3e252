// Files that the tests make for themselves.

import { readFileSync } from "node:fs";
import { inProject } from "./harness.js";

/**
 * The sample photo with one cell pasted over another, so that any reader must get that digit wrong.
 * @param {import("playwright-core").Page} page @param {number[]} from @param {number[]} to Row and column, from 1.
 */
export async function misprintedPhoto(page, from, to) {
  const photo = [...readFileSync(inProject("samples/classic.jpg"))];
  const base64 = await page.evaluate(
    async ({ photo, from, to }) => {
      const { perspective } = await import(new URL("geometry.js", location.href));
      const body = new Blob([Uint8Array.from(photo)]);
      const report = await (await import(new URL("api.js", location.href))).solve(body);
      const onBoard = perspective(report.puzzles[0].corners);
      const near = ([row, col], right = 0, down = 0) => onBoard((col - 0.5 + right) / 9, (row - 0.5 + down) / 9);
      const picture = await createImageBitmap(body);
      const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
      const context = canvas.getContext("2d");
      context.drawImage(picture, 0, 0);
      for (const [right, down] of [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ])
        context.lineTo(...near(to, 0.42 * right, 0.42 * down));
      context.clip();
      context.drawImage(picture, near(to)[0] - near(from)[0], near(to)[1] - near(from)[1]);
      return canvas.toDataURL("image/jpeg", 0.95).split(",")[1];
    },
    { photo, from, to },
  );
  return { name: "photo.jpg", buffer: Buffer.from(base64, "base64") };
}

/**
 * A PDF with a blank cover, then pages of classic sudokus.
 * @param {string[][]} puzzles The givens of each. @param {number} [across] How many stand side by side on a page.
 */
export function booklet(puzzles, across = 1) {
  const grids = puzzles.map((givens, index) => `q 1 0 0 1 ${360 * (index % across)} 0 cm\n${drawnGrid(givens)}\nQ`);
  const pages = grids.flatMap((_, index) => (index % across ? [] : grids.slice(index, index + across).join("\n")));
  const contents = ["", ...pages];
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${contents.length} /Kids [${contents.map((_, index) => `${4 + 2 * index} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ...contents.flatMap((content, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${360 * across} 360] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * index} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ]),
  ];
  let pdf = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  pdf += `${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`;
  return { name: "round.pdf", buffer: Buffer.from(pdf) };
}

/** @param {string[]} givens */
function drawnGrid(givens) {
  const lines = Array.from({ length: 10 }, (_, line) => {
    const at = 45 + 30 * line;
    return `${line % 3 ? 0.5 : 2} w 2 J 45 ${at} m 315 ${at} l ${at} 45 m ${at} 315 l S`;
  });
  const digits = [...givens.join("")].flatMap((digit, index) =>
    digit === "." ? [] : `BT /F 20 Tf ${54 + 30 * (index % 9)} ${293 - 30 * Math.floor(index / 9)} Td (${digit}) Tj ET`,
  );
  return [...lines, ...digits].join("\n");
}

/** @param {object} puzzle @param {string} [name] */
export const asFile = (puzzle, name = "puzzle.json") => ({ name, buffer: Buffer.from(JSON.stringify(puzzle)) });

/** @param {object[]} puzzles @param {string} [name] */
export const asLines = (puzzles, name = "set.jsonl") => ({
  name,
  buffer: Buffer.from(puzzles.map((puzzle) => JSON.stringify(puzzle)).join("\n")),
});
