// The table of the instructions under a frame of the flame graph.

import { bounded, exact, percent } from "./figures.js";
import { identityColumns, numberColumn, shapeColumn, Table, textColumn } from "./table.js";

/** @import {Flame, FlameTree} from "./flame_tree.js" */
/** @import {Model} from "./model.js" */
/** @import {Session} from "./session.js" */
/** @import {Column} from "./table.js" */

/**
 * A part, or the largest of several that are alike, as those of a model's layers are.
 * @typedef {{part: number, count: number, amount: number, is_lower_bound: boolean}} PartRow
 */

/**
 * @param {Session} session
 * @param {FlameTree} tree
 */
export function partTable(session, { measure, flames }) {
  const { model } = session;
  /** @param {PartRow} row */
  const instructionOf = ({ part }) => measure.instructions[part];
  /** @param {PartRow} row */
  const amountOf = ({ amount }) => amount;
  /** @type {Column<PartRow>[]} */
  const columns = [
    numberColumn(measure.title, amountOf, (sum, row) => bounded(measure.format(sum), row), 104),
    numberColumn("Share", amountOf, (amount) => percent(amount, flames[0].amount), 52),
    numberColumn("Count", ({ count }) => count, exact, 52),
    textColumn("Opcode", (row) => model.text("operation", instructionOf(row)) ?? "", 88, 0.6),
    shapeColumn(model, (row) => model.data.instructions.shape[instructionOf(row)] ?? -1),
    ...identityColumns(session, instructionOf, ({ part }) => measure.nameOf(part)),
  ];
  return new Table(session, "Instructions under the frame", columns, instructionOf);
}

/**
 * Those that are alike have one stack and one shape. The largest come first.
 * @param {Model} model
 * @param {FlameTree} tree
 * @param {{top: Flame, joinsAlike: boolean}} wanted
 */
export function partRows({ data }, tree, { top, joinsAlike }) {
  const { amountOf, isBound, instructions } = tree.measure;
  /** @type {Map<string | number, PartRow>} */
  const rows = new Map();
  for (const part of tree.partsUnder(top)) {
    const shape = data.instructions.shape[instructions[part]];
    const key = joinsAlike ? `${tree.leaves[part].id} ${shape}` : part;
    const row = rows.get(key) ?? { part, count: 0, amount: 0, is_lower_bound: false };
    if (amountOf(part) > amountOf(row.part)) row.part = part;
    row.count++;
    row.amount += amountOf(part);
    row.is_lower_bound ||= isBound(part);
    rows.set(key, row);
  }
  return [...rows.values()].sort((a, b) => b.amount - a.amount);
}
