// What each device sends, as `hlo collectives` reports it.

import { html } from "./dom.js";
import { shown } from "./figures.js";
import { identityColumns, Table } from "./table.js";
import { emptyView, notice, ranking, rowsOf, tag } from "./widgets.js";

/** @import {Communication, ReportRow, ReportTable} from "./data.js" */
/** @import {Session, View} from "./session.js" */
/** @import {Column} from "./table.js" */

/** @param {ReportRow} row */
const instructionOf = ({ instruction }) => instruction;

/**
 * @param {Session} session
 * @returns {View}
 */
export function collectivesView(session) {
  const { communication } = session.model.data;
  const joined = communication.tables.Collectives;
  if (!joined) {
    const none = "Nothing in this module reduces, gathers or permutes across devices.";
    return emptyView("No collectives", communication.notes.join(" ") || none);
  }
  const columns = [...columnsOf(joined), identityColumns(session.model, instructionOf)[0]];
  const table = new Table(session, "Collectives", columns, instructionOf);
  const element = html(
    "div.stack",
    {},
    summary(communication),
    notice(communication),
    table.element,
  );
  table.show(joined.rows);
  return { element, update: () => table.update(), focus: () => table.focus() };
}

/** @param {Communication} communication */
function summary({ figures, headlines, tables }) {
  const shares = ["kind", "axis"].map((by) => {
    const rows = rowsOf(tables[`By ${by}`]).map(({ cells }) => {
      return { label: cells[by].text, title: cells[by].text, amount: cells.sent };
    });
    return ranking(`By ${by}`, rows, figures.wire_bytes);
  });
  const total = html(
    "div",
    {},
    html("h2", {}, "Sent per device", tag("estimate", "By the ring algorithm")),
    html("p.figure", {}, shown(figures.wire_bytes)),
    headlines.map((line) => html("p.faint", {}, line)),
  );
  return html("section.measure", {}, total, shares);
}

/**
 * Those that are not blank throughout.
 * @param {ReportTable} table
 * @returns {Column<ReportRow>[]}
 */
function columnsOf({ columns, rows }) {
  return columns.flatMap(({ heading }, i) => {
    if (rows.every(({ cells }) => cells[i].text === "")) return [];
    const isNumber = rows.some(({ cells }) => cells[i].value !== undefined);
    return {
      title: heading[0].toUpperCase() + heading.slice(1),
      width: isNumber ? "minmax(52px, 0.7fr)" : "minmax(60px, 1fr)",
      isNumber,
      value: ({ cells }) => (isNumber ? (cells[i].value ?? 0) : cells[i].text),
      cell: ({ cells }) =>
        cells[i].text === "NOTHING" ? html("span.alarm", {}, "nothing") : shown(cells[i]),
    };
  });
}
