// The table of the buffers that are live at one step.

import { html } from "./dom.js";
import { bytes, exact, percent } from "./figures.js";
import { identityColumns, numberColumn, shapeColumn, Table } from "./table.js";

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
 * @param {() => number} whole The bytes that are live.
 */
export function bufferTable(session, { buffers, schedule }, whole) {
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
  const padding = numberColumn("Padding", total(buffers.padding_bytes), bytes);
  /** @type {Column<Row>[]} */
  const columns = [
    numberColumn("Size", total(buffers.bytes), bytes),
    numberColumn("Share", total(buffers.bytes), (size) => percent(size, whole()), "52px"),
    ...(buffers.padding_bytes.some(Boolean) ? [padding] : []),
    numberColumn("Count", ({ count }) => count, exact, "52px"),
    shapeColumn(session.model, ({ buffer }) => buffers.shape[buffer]),
    {
      title: "Kind",
      width: "68px",
      value: ({ buffer }) => session.model.data.texts[buffers.kind[buffer]],
    },
    ...identityColumns(session.model, instructionOf),
    {
      title: "Lifetime",
      width: "minmax(60px, 0.7fr)",
      value: ({ first }) => first,
      cell: lifetime,
    },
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
  return [...rows.values()].sort((a, b) => buffers.bytes[b.buffer] - buffers.bytes[a.buffer]);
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
