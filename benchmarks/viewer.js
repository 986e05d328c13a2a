// usage: node benchmarks/viewer.js FILE...
//
// For each module, prints the size of its page, how long that takes to open in Chromium, and for
// each view how long the slowest of 20 selections takes to be painted. Each time is the best of
// three runs. Exits 1 if one is over its limit, or if the page logs an error. HLO names the command,
// by default out/hlo. commands.py times the writing of the page.

import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { inflateSync } from "node:zlib";
import { LAPTOP, launch, writePage } from "../tools/browser.js";

const VIEWS = ["overview", "text", "graph", "memory", "cost", "collectives"];
const LIMITS = { share: 0.5, openingMs: 3000, selectionMs: 100 };
const RUNS = 3;

/**
 * The entry's root, which is often a very wide tuple, and others spread over the entry and the text.
 * @param {string} html
 */
function namesToSelect(html) {
  const base64 = /id="data">(.*)</.exec(html)?.[1] ?? "";
  /** @type {import("../export/viewer/page/data.js").Data} */
  const data = JSON.parse(inflateSync(Buffer.from(base64, "base64")).toString());
  const { name } = data.instructions;
  const { first, size, root } = data.computations[data.entry];
  /** @type {(start: number, length: number, count: number) => number[]} */
  const spread = (start, length, count) =>
    Array.from({ length: count }, (_, i) => start + Math.floor((i * length) / count));
  return [root, ...spread(first, size, 10), ...spread(0, name.length, 9)].map((i) => name[i]);
}

/**
 * Runs in the page. Returns the milliseconds until the frame after a change of URL is painted.
 * @param {string} hash
 */
async function timeChange(hash) {
  const start = performance.now();
  const before = location.hash;
  location.hash = hash;
  if (location.hash === before) return 0;
  await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} url
 * @param {string[]} names
 * @returns {Promise<number[][]>} The time to open, and then those of each view.
 */
async function timeRun(page, url, names) {
  await page.goto("about:blank");
  const start = performance.now();
  await page.goto(url);
  await page.locator(".figure").first().waitFor();
  const times = [[performance.now() - start]];
  for (const view of VIEWS) {
    await page.evaluate(timeChange, `view=${view}`);
    const own = [];
    for (const name of names) own.push(await page.evaluate(timeChange, `view=${view}&at=${name}`));
    times.push(own);
  }
  return times;
}

const browser = await launch();
const page = await browser.newPage({ viewport: LAPTOP });
page.on("pageerror", (error) => {
  console.error(error);
  process.exitCode = 1;
});
/** @param {(string | number)[]} cells */
const columns = (cells) => cells.map((cell) => `${cell}`.padStart(8).slice(0, 8)).join(" ");
console.log(columns(["size", "open ms", ...VIEWS]));
for (const file of process.argv.slice(2)) {
  const url = writePage(file);
  const html = readFileSync(new URL(url), "utf8");
  const share = Buffer.byteLength(html) / statSync(file).size;
  /** @type {number[][][]} */
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await timeRun(page, url, namesToSelect(html)));
  const [opening, ...selections] = runs[0].map((times, row) =>
    Math.round(Math.max(...times.map((_, i) => Math.min(...runs.map((run) => run[row][i]))))),
  );
  console.log(columns([`${(100 * share).toFixed(1)}%`, opening, ...selections]), basename(file));
  const isSlow = opening > LIMITS.openingMs || Math.max(...selections) > LIMITS.selectionMs;
  if (isSlow || share > LIMITS.share) process.exitCode = 1;
}
await browser.close();
