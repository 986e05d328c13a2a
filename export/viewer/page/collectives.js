// What each device sends.

import { html } from "./dom.js";
import { bounded, bytes, count, counted, exact } from "./figures.js";
import { identityColumns, numberColumn, shapeColumn, Table } from "./table.js";
import { emptyView, ranking, tag } from "./widgets.js";

/** @import {Collective, Communication} from "./data.js" */
/** @import {Model} from "./model.js" */
/** @import {Session, View} from "./session.js" */
/** @import {Column} from "./table.js" */

/** @param {Collective} collective */
const instructionOf = ({ instruction }) => instruction;

/**
 * @param {Session} session
 * @returns {View}
 */
export function collectivesView(session) {
  const { communication, awaits_partitioning } = session.model.data;
  if (communication.collectives.length === 0) {
    return emptyView(
      "No collectives",
      awaits_partitioning
        ? "The module seems not to be partitioned yet. A dump from after optimisation will have them."
        : "Nothing in this module reduces, gathers or permutes across devices.",
    );
  }
  const table = new Table(session, "Collectives", columnsFor(session.model), instructionOf);
  const element = html("div.stack", {}, summary(communication), table.element);
  table.show(communication.collectives);
  return { element, update: () => table.update(), focus: () => table.focus() };
}

/** @param {Communication} communication */
function summary({ total, by_kind, by_axis, mesh, collectives }) {
  const axes = mesh.filter(({ size }) => size > 1).map(({ name, size }) => `${name}=${size}`);
  /** @type {(title: string, totals: Communication["by_kind"]) => HTMLElement} */
  const shares = (title, totals) => {
    const rows = totals.slice(0, 5).map(({ name, wire_bytes }) => ({
      label: name || "(none)",
      title: name,
      amount: wire_bytes,
    }));
    return ranking(title, rows, total.wire_bytes, bytes);
  };
  const figures = html(
    "div",
    {},
    html("h2", {}, "Sent per device", tag("estimate", "By the ring algorithm")),
    html("p.figure", {}, bounded(bytes(total.wire_bytes), total)),
    html(
      "p.faint",
      {},
      `in ${counted(total.executions, "run")} of ${counted(collectives.length, "collective")}`,
    ),
    html("p.faint", {}, axes.length > 0 ? `Mesh: ${axes.join(", ")}` : "No mesh; --mesh gives one"),
  );
  return html(
    "section.measure",
    {},
    figures,
    shares("By kind", by_kind),
    shares("By axis", by_axis),
  );
}

/**
 * @param {Model} model
 * @returns {Column<Collective>[]}
 */
function columnsFor(model) {
  const { costs, communication } = model.data;
  /** @type {Column<Collective>} */
  const overlap = {
    title: "Hidden behind",
    width: "minmax(90px, 1.3fr)",
    value: ({ hidden_behind }) => costs[hidden_behind]?.flops ?? -1,
    cell: ({ hidden_behind }) => {
      const cost = costs[hidden_behind];
      if (!cost) return "not async";
      if (cost.flops + cost.bytes_accessed === 0) return html("span.alarm", {}, "nothing");
      return `${count(cost.flops)} FLOPs, ${bytes(cost.bytes_accessed)}`;
    },
  };
  return [
    numberColumn(
      "Sent",
      (one) => one.wire_bytes * one.executions,
      (sent, one) => bounded(bytes(sent), one),
    ),
    numberColumn("Runs", (one) => one.executions, exact, "52px"),
    numberColumn(
      "Group",
      (one) => one.group_size,
      (size) => (size ? exact(size) : ""),
      "56px",
    ),
    { title: "Kind", width: "minmax(80px, 0.9fr)", value: (one) => one.kind },
    shapeColumn(model, (one) => one.shape),
    { title: "Along", width: "minmax(56px, 0.6fr)", value: (one) => one.along },
    ...(communication.collectives.some((one) => one.hidden_behind >= 0) ? [overlap] : []),
    ...identityColumns(model, instructionOf),
  ];
}
