// Draws live bytes over the steps of a schedule.

import { clamp, fill, html, svg } from "./dom.js";
import { bytes, exact } from "./figures.js";

/** @import {Space} from "./data.js" */

/** The most that the chart has. Each is as high as the fullest of its steps. */
const CHART_COLUMNS = 1000;
/** The pointer is taken to mean any step within so many pixels, if steps are narrower than that. */
const REACH = 4;

/**
 * The step that the pointer means. A spike may be one step in thousands, so it is the fullest of
 * those in reach, and of several such the nearest.
 * @param {Space} space
 * @param {number} x From the left of the chart.
 * @param {number} width Of the chart.
 */
export function stepUnder({ live_bytes }, x, width) {
  const { length } = live_bytes;
  const under = clamp(Math.floor((x / width) * length), 0, length - 1);
  let best = under;
  for (let distance = 1; distance <= (REACH * length) / width; distance++) {
    for (const step of [under - distance, under + distance]) {
      if (live_bytes[step] > live_bytes[best]) best = step;
    }
  }
  return best;
}

/**
 * Puts a line across the chart at a step.
 * @param {HTMLElement} cursor
 * @param {Space} space
 * @param {number} step
 */
export function placeCursor(cursor, { live_bytes }, step) {
  const place = (step + 0.5) / live_bytes.length;
  cursor.style.left = `${100 * place}%`;
  cursor.classList.toggle("late", place > 0.7);
  fill(cursor, html("span", {}, `${bytes(live_bytes[step])} at step ${exact(step)}`));
  return cursor;
}

/**
 * A bar over some steps, in a box that stands for all of them.
 * @param {number} first
 * @param {number} last
 * @param {number} steps
 */
export function stepSpan(first, last, steps) {
  const style = `left: ${(100 * first) / steps}%; width: ${(100 * (last + 1 - first)) / steps}%`;
  return html("div.span", { style });
}

/**
 * The area under the live bytes, over lines at round amounts.
 * @param {Space} space
 */
export function drawPlot({ live_bytes, peak_step }) {
  const ceiling = 1.12 * Math.max(1, live_bytes[peak_step]);
  const heights = new Array(Math.min(CHART_COLUMNS, live_bytes.length)).fill(0);
  live_bytes.forEach((live, step) => {
    const column = Math.floor((step * heights.length) / live_bytes.length);
    heights[column] = Math.max(heights[column], live);
  });
  const outline = heights.map((height) => `V${(100 - (100 * height) / ceiling).toFixed(2)}h1`);
  const area = svg(
    "svg",
    { viewBox: `0 0 ${heights.length} 100`, preserveAspectRatio: "none" },
    svg("path", { d: `M0 100${outline.join("")}V100` }),
  );
  const pitch = 2 ** Math.max(0, Math.ceil(Math.log2(ceiling / 5)));
  const rules = Array.from({ length: Math.ceil(ceiling / pitch) }, (_, i) =>
    html(
      "div.rule",
      { style: `bottom: ${(100 * i * pitch) / ceiling}%` },
      html("span", {}, bytes(i * pitch)),
    ),
  );
  const ticks = [0, live_bytes.length - 1].map((step) => html("span", {}, `step ${exact(step)}`));
  return [...rules, area, html("div.ticks", {}, ticks)];
}
