// The table of `hlo memory --at`, for any step.

import { stepSpan } from "./chart.js";
import { html } from "./dom.js";
import { bytes, exact, percent } from "./figures.js";
import { numberColumn, shapeColumn, Table, textColumn } from "./table.js";
import { sourceLink } from "./widgets.js";

/** @import {Memory} from "./data.js" */
/** @import {Session} from "./session.js" */
/** @import {Column} from "./table.js" */

/**
 * A buffer, or the first of several that are alike, as those of a model's layers are.
 * @typedef {{buffer: number, count: number, first: number, last: number}} Row
 */

/**
 * @param {Session} session
 * @param {Memory} memory
 * @param {() => {step: number, bytes: number}} live Where the rows are live, and their sum.
 */
export function bufferTable(session, { buffers, schedule }, live) {
  /** @param {Row} row */
  const instructionOf = ({ buffer }) => buffers.instruction[buffer];
  /** @type {(column: number[]) => (row: Row) => number} */
  const total = (column) => (row) => column[row.buffer] * row.count;
  /** @param {Row} row */
  const lifetime = ({ first, last }) =>
    html(
      "div.lifetime",
      { title: `Steps ${first} to ${last}` },
      stepSpan(first, last, schedule.length),
    );
  const { names, data, hasOrigins } = session.model;
  /** @param {Row} row */
  const sourceOf = ({ buffer }) => data.texts[buffers.source[buffer]];
  /** @param {Row} row */
  const source = (row) =>
    sourceLink(session, instructionOf(row), sourceOf(row), { step: live().step });
  const padding = numberColumn("Padding", total(buffers.padding_bytes), (n) => (n ? bytes(n) : ""));
  /** @type {Column<Row>[]} */
  const columns = [
    numberColumn("Bytes", total(buffers.bytes), bytes),
    numberColumn("Share", total(buffers.bytes), (size) => percent(size, live().bytes), 52),
    ...(buffers.padding_bytes.some(Boolean) ? [padding] : []),
    numberColumn("Count", ({ count }) => count, exact, 48),
    shapeColumn(session.model, ({ buffer }) => buffers.shape[buffer]),
    textColumn("Kind", ({ buffer }) => data.texts[buffers.kind[buffer]], 68, 0),
    { title: "Steps", width: 48, growth: 0.5, value: ({ first }) => first, cell: lifetime },
    textColumn("First", (row) => names[instructionOf(row)], 88, 1.6),
    ...(hasOrigins ? [{ ...textColumn("Source", sourceOf), cell: source }] : []),
  ];
  return new Table(session, "Live buffers", columns, instructionOf);
}

/**
 * @param {Memory} memory
 * @param {{space: number, step: number, joinsAlike: boolean}} wanted
 */
export function liveRows({ buffers }, { space, step, joinsAlike }) {
  /** @type {Map<number, Row>} */
  const rows = new Map();
  buffers.instruction.forEach((_, buffer) => {
    const [first, last] = [buffers.first_step[buffer], buffers.last_step[buffer]];
    if (buffers.space[buffer] !== space || step < first || last < step) return;
    const key = joinsAlike ? buffers.group[buffer] : buffer;
    const row = rows.get(key) ?? { buffer, count: 0, first, last };
    row.count++;
    row.first = Math.min(row.first, first);
    row.last = Math.max(row.last, last);
    rows.set(key, row);
  });
  const total = (/** @type {Row} */ { buffer, count }) => buffers.bytes[buffer] * count;
  const largestFirst = [...rows.values()].sort(
    (a, b) => buffers.bytes[b.buffer] - buffers.bytes[a.buffer],
  );
  return largestFirst.sort((a, b) => total(b) - total(a));
}
