#!/usr/bin/env node
// Reads the pictures of some folders with the command and with web/dist, and compares the results and the CPU time.
// The command runs once a file, and the site once a folder, as a user would run them. The site's time includes
// starting Node and compiling. Exits with 1 if a result differs.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";

/** @param {string} path */
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { bin: { type: "string", default: inProject("target/release/gridlift") }, worker: { type: "boolean" } },
});

/**
 * Runs a shell script that prints a report a line.
 * @param {string} script @param {string[]} args @returns {{reports: any[], seconds: number}}
 */
function timed(script, args) {
  const { stdout } = spawnSync("bash", ["-c", `${script}; times`, "bash", ...args], {
    maxBuffer: 1e9,
    encoding: "utf8",
  });
  const lines = stdout.trim().split("\n");
  const [, ofChildren] = lines.splice(-2);
  const seconds = [...ofChildren.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, m, s]) => sum + 60 * Number(m) + Number(s),
    0,
  );
  return { reports: lines.map((line) => JSON.parse(line)), seconds };
}

/** All that a user relies on. Confidence and corners may differ in their last digit. @param {any} report */
const results = ({ puzzles, error }) => ({
  error,
  puzzles: puzzles.map((/** @type {any} */ { status, solution, kinds, mistakes, puzzle }) => ({
    status,
    solution,
    kinds,
    mistakes,
    ...puzzle,
    source: undefined,
  })),
});

/** @param {string} folder */
function compare(folder) {
  const names = readdirSync(folder).filter((name) => /\.(jpe?g|png|webp|pdf)$/i.test(name));
  const files = names.map((name) => `${folder}/${name}`);
  const command = timed('for file in "${@:2}"; do "$1" solve --json "$file"; done', [options.bin, ...files]);
  const site = timed('"$@"', [process.execPath, fileURLToPath(import.meta.url), "--worker", ...files]);
  const differing = names.filter((_, i) => !isDeepStrictEqual(results(command.reports[i]), results(site.reports[i])));
  const [own, native] = [site, command].map(({ seconds }) => ((1000 * seconds) / files.length).toFixed(0));
  console.log(
    `${folder}: ${files.length - differing.length} of ${files.length} alike;`,
    `${own} ms a file against ${native}, ${(site.seconds / command.seconds).toFixed(2)} times`,
    ...differing,
  );
  if (differing.length || !files.length) process.exitCode = 1;
}

if (options.worker) {
  const { read } = await (await import(new URL("../web/dist/gridlift.js", import.meta.url).href)).load();
  for (const file of positionals) console.log(JSON.stringify(await read(readFileSync(file), { name: file })));
} else positionals.forEach(compare);
