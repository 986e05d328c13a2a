// The totals, and what accounts for most of each.

import { html } from "./dom.js";
import { briefPath, counted, exact, shown } from "./figures.js";
import { memoryTag } from "./memory.js";
import { growingList, ranking, rowsOf, tag } from "./widgets.js";

/** @import {Cell, Ranking, Report} from "./data.js" */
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
 * @param {Cell} measure.figure
 * @param {Child[]} measure.notes
 * @param {Ranking[]} [measure.leaders]
 */
function measure(session, { title, figure, notes, leaders = [] }) {
  const rankings = leaders.map(({ by, rows }) => {
    const items = rows.map(({ name, instruction, amount }) => {
      const label = name ? briefPath(name) : "(not recorded)";
      return { label: session.link(instruction, label), title: name, amount };
    });
    return ranking(GROUPINGS[by] ?? by, items, figure);
  });
  const lines = notes.map((note) => note && html("p.faint", {}, note));
  const heading = html("h2", {}, title);
  const summary = html("div", {}, heading, html("p.figure", {}, shown(figure)), lines);
  return html("section.measure", {}, summary, rankings);
}

/**
 * The first rows of one of a report's tables, each named for its instruction.
 * @param {Session} session
 * @param {Report} report
 * @param {string} title
 * @param {string} heading Of the column that has the amounts.
 * @returns {Ranking}
 */
function firstRows({ model }, report, title, heading) {
  const rows = rowsOf(report.tables[title]).map(({ instruction, cells }) => {
    const others = (cells.count?.value ?? 1) - 1;
    const name = `${model.names[instruction]}${others > 0 ? ` and ${exact(others)} alike` : ""}`;
    return { name, instruction, amount: cells[heading] };
  });
  return { by: title, rows };
}

/** @param {Session} session */
function sizeMeasure(session) {
  const { data, size } = session.model;
  const entry = data.computations[data.entry];
  return measure(session, {
    title: [session.anchor({ view: "text", ...session.at(entry.root) }, "Instructions")],
    figure: { text: exact(size), value: size },
    notes: [
      `in ${counted(data.computations.length, "computation")}`,
      data.diagnostics.length === 0 && "No errors or warnings",
    ],
    leaders: data.size_leaders,
  });
}

/** @param {Session} session */
function costMeasures(session) {
  const { figures, notes, flops_leaders, bytes_leaders } = session.model.data.cost;
  /** @type {(metric: string, label: string) => Child[]} */
  const title = (metric, label) => [
    session.anchor({ view: "cost", metric }, label),
    tag("estimate", "Counted from shapes"),
  ];
  return [
    measure(session, {
      title: title("flops", "FLOPs"),
      figure: figures.flops,
      notes: [
        `${shown(figures.matrix_flops)} in matrix products`,
        `${shown(figures.transcendentals)} transcendentals`,
        notes.join(" "),
      ],
      leaders: flops_leaders,
    }),
    measure(session, {
      title: title("bytes_accessed", "Bytes accessed"),
      figure: figures.bytes_accessed,
      notes: ["read and written in one run"],
      leaders: bytes_leaders,
    }),
  ];
}

/** @param {Session} session */
function memoryMeasure(session) {
  const { memory, data } = session.model;
  if (!memory) {
    const figure = { text: "Unknown" };
    return measure(session, { title: ["Peak memory"], figure, notes: [`${data.memory}`] });
  }
  const step = memory.spaces[0].peak_step;
  const link = session.anchor({ view: "memory", step, space: null }, "Peak memory");
  return measure(session, {
    title: [link, memoryTag(data)],
    figure: memory.figures.peak_bytes,
    notes: [memory.headlines[0], memory.notes.join(" ")],
    leaders: [firstRows(session, memory, "Live at the peak", "bytes"), memory.origins],
  });
}

/** @param {Session} session */
function communicationMeasure(session) {
  const { communication } = session.model.data;
  const link = session.anchor({ view: "collectives" }, "Communicated");
  return measure(session, {
    title: [link, communication.collectives.length > 0 && tag("estimate", "By the ring algorithm")],
    figure: communication.figures.wire_bytes,
    notes: [communication.headlines[0], communication.notes.join(" ")],
    leaders: [firstRows(session, communication, "Collectives", "sent"), communication.origins],
  });
}

/** @param {Session} session */
function gapSection(session) {
  const gaps = rowsOf(session.model.data.cost.tables["Not counted"]);
  /** @param {number} index */
  const row = (index) => {
    const { instruction, cells } = gaps[index];
    const link = html("span.code", {}, session.link(instruction, cells.what.text));
    return html("p", {}, link, `: ${cells.why.text}`);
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
