// The totals, and what accounts for most of each.

import { html } from "./dom.js";
import { bounded, briefPath, bytes, count, counted, exact } from "./figures.js";
import { memoryTag } from "./memory.js";
import { growingList, ranking, tag } from "./widgets.js";

/** @import {Ranking} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Session, View} from "./session.js" */

/** @type {Record<string, string>} */
const GROUPINGS = {
  instruction: "Instructions",
  computation: "Computations",
  source: "Source lines",
  "op-name": "Scopes",
  opcode: "Opcodes",
};
/** In the order of ModuleCost::Gap::Kind. */
const GAP_REASONS = [
  "has an unknown trip count, taken as 1",
  "is an unknown operation, so only its bytes count",
  "has an unknown size",
];

/**
 * @param {Session} session
 * @returns {View}
 */
export function overviewView(session) {
  const { data } = session.model;
  const element = html(
    "div.overview",
    { tabindex: -1 },
    diagnosticsSection(session),
    data.awaits_partitioning &&
      html(
        "p.notice",
        {},
        "The module seems not to be partitioned yet, so its figures are of all devices together.",
      ),
    sizeMeasure(session),
    costMeasures(session),
    memoryMeasure(session),
    communicationMeasure(session),
    gapSection(session),
    html("footer.faint", {}, `${data.file || data.module}, shown by hlotext ${data.version}`),
  );
  return { element, update() {}, focus: () => element.focus({ preventScroll: true }) };
}

/**
 * @param {Session} session
 * @param {object} measure
 * @param {Child[]} measure.title
 * @param {string} measure.figure
 * @param {Child[]} measure.notes
 * @param {Ranking[]} [measure.leaders]
 * @param {number} [measure.total]
 * @param {(amount: number) => string} [measure.format]
 */
function measure(session, { title, figure, notes, leaders = [], total = 0, format = bytes }) {
  const rankings = leaders.map(({ by, rows }) => {
    const items = rows.map(({ name, instruction, amount }) => {
      const label = name ? briefPath(name) : "(not recorded)";
      return { label: session.link(instruction, label), title: name, amount };
    });
    return rows.length > 0 && ranking(GROUPINGS[by], items, total, format);
  });
  const lines = notes.map((note) => note && html("p.faint", {}, note));
  const summary = html("div", {}, html("h2", {}, title), html("p.figure", {}, figure), lines);
  return html("section.measure", {}, summary, rankings);
}

/** @param {Session} session */
function sizeMeasure(session) {
  const { data, size } = session.model;
  const entry = data.computations[data.entry];
  return measure(session, {
    title: [session.anchor({ view: "text", ...session.at(entry.root) }, "Instructions")],
    figure: exact(size),
    notes: [
      `in ${counted(data.computations.length, "computation")}`,
      data.diagnostics.length === 0 && "No errors or warnings",
    ],
    leaders: data.size_leaders,
    total: size,
    format: exact,
  });
}

/** @param {Session} session */
function costMeasures(session) {
  const { cost, costs } = session.model.data;
  const total = costs[cost.total];
  /** @type {(metric: string, label: string) => Child[]} */
  const title = (metric, label) => [
    session.anchor({ view: "cost", metric }, label),
    tag("estimate", "Counted from shapes, for one run on one device"),
  ];
  return [
    measure(session, {
      title: title("flops", "FLOPs"),
      figure: bounded(count(total.flops), total),
      notes: [
        `${count(total.matrix_flops)} in matrix products`,
        `${count(total.transcendentals)} transcendentals`,
      ],
      leaders: cost.flops_leaders,
      total: total.flops,
      format: count,
    }),
    measure(session, {
      title: title("bytes_accessed", "Bytes accessed"),
      figure: bounded(bytes(total.bytes_accessed), total),
      notes: ["read and written in one run"],
      leaders: cost.bytes_leaders,
      total: total.bytes_accessed,
    }),
  ];
}

/** @param {Session} session */
function memoryMeasure(session) {
  const { memory, data } = session.model;
  if (!memory) {
    return measure(session, {
      title: ["Peak memory"],
      figure: "Unknown",
      notes: [`${data.memory}`],
    });
  }
  const { live_bytes, peak_step, ...main } = memory.spaces[0];
  const outputs = main.output_bytes - main.aliased_bytes;
  const link = session.anchor({ view: "memory", step: peak_step, space: null }, "Peak memory");
  return measure(session, {
    title: [link, memoryTag(data)],
    figure: bytes(live_bytes[peak_step]),
    notes: [
      `${bytes(main.argument_bytes)} of arguments`,
      outputs > 0 && `${bytes(outputs)} of new outputs`,
      main.temporary_bytes > 0 && `${bytes(main.temporary_bytes)} of temporaries`,
    ],
    leaders: memory.leaders,
    total: live_bytes[peak_step],
  });
}

/** @param {Session} session */
function communicationMeasure(session) {
  const { total, collectives, leaders } = session.model.data.communication;
  const link = session.anchor({ view: "collectives" }, "Communicated");
  if (collectives.length === 0) {
    return measure(session, {
      title: [link],
      figure: bytes(0),
      notes: ["There are no collectives"],
    });
  }
  return measure(session, {
    title: [link, tag("estimate", "By the ring algorithm")],
    figure: bounded(bytes(total.wire_bytes), total),
    notes: ["sent by each device", `in ${counted(collectives.length, "collective")}`],
    leaders,
    total: total.wire_bytes,
  });
}

/** @param {Session} session */
function gapSection(session) {
  const { gaps } = session.model.data.cost;
  /** @param {number} index */
  const row = (index) => {
    const { kind, name, instruction } = gaps[index];
    return html(
      "p",
      {},
      html("span.code", {}, session.link(instruction, name)),
      ` ${GAP_REASONS[kind]}.`,
    );
  };
  const title = html("h2", {}, "Not counted, so that the cost is a lower bound");
  return gaps.length > 0 && html("section", {}, title, growingList(gaps.length, row, 5));
}

/** @param {Session} session */
function diagnosticsSection(session) {
  const { data } = session.model;
  const { diagnostics, error_count, warning_count, has_more_errors } = data;
  if (diagnostics.length === 0) return null;
  /** @param {number} index */
  const row = (index) => {
    const { instruction, is_error, message, text } = diagnostics[index];
    const link = instruction >= 0 && html("span.code", {}, session.link(instruction), " ");
    const summary = html("summary", {}, link, message);
    return html(
      is_error ? "details.error" : "details.warning",
      {},
      summary,
      html("pre.code", {}, text),
    );
  };
  const counts = [errorCount(data), warning_count > 0 && counted(warning_count, "warning")];
  const isCut = has_more_errors || diagnostics.length < error_count + warning_count;
  return html(
    "section",
    {},
    html("h2", {}, counts.filter(Boolean).join(" and ")),
    growingList(diagnostics.length, row, 3),
    isCut && html("p.faint", {}, "hlo check lists the rest."),
  );
}

/**
 * "3 errors", or nothing.
 * @param {import("./data.js").Data} data
 */
export function errorCount({ error_count, has_more_errors }) {
  return error_count > 0 && `${has_more_errors ? "Over " : ""}${counted(error_count, "error")}`;
}
