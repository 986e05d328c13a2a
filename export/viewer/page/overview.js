// What is wrong, what to change, and the totals with what accounts for most of each.

import { html, scrollBookmark } from "./dom.js";
import { briefPath, counted, exact, shown } from "./figures.js";
import { adviceSection, diagnosticsSection, gapSection } from "./findings.js";
import { exactQuery } from "./query.js";
import { rowsOf, sentences, tableNamed } from "./report.js";
import { RANKS, ranking, shortened, tag } from "./widgets.js";

/** @import {Cell, Ranking, ReportTable, Time} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Session, View} from "./session.js" */

/**
 * A row of a grouping that has a prefix leads to all of its instructions.
 * @type {Record<string, {title: string, prefix?: string}>}
 */
const GROUPINGS = {
  instruction: { title: "Instructions" },
  computation: { title: "Computations" },
  source: { title: "Source lines", prefix: "source" },
  "op-name": { title: "Scopes", prefix: "scope" },
  opcode: { title: "Opcodes", prefix: "op" },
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
    data.time && timeMeasure(session, data.time),
    adviceSection(session),
    costMeasures(session),
    gapSection(session),
    memoryMeasure(session),
    communicationMeasure(session),
    sizeMeasure(session),
    html("footer.faint", {}, `${data.file || data.module}, shown by hlotext ${data.version}`),
  );
  return {
    element,
    update() {},
    focus: () => element.focus({ preventScroll: true }),
    bookmark: () => scrollBookmark(element),
  };
}

/**
 * @param {Child[]} title
 * @param {Cell} figure
 * @param {Child[]} content
 */
function measure(title, figure, ...content) {
  const header = html(
    "header",
    {},
    html("h2", {}, title),
    html("p.figure", {}, shown(figure.text)),
  );
  return html("section.measure", {}, header, content);
}

/**
 * @param {Session} session
 * @param {Ranking} leaders
 * @param {Cell} whole
 * @param {string} remark It follows the title.
 */
function linkedRanking(session, { by, rows }, whole, remark = "") {
  const { title, prefix } = GROUPINGS[by] ?? { title: by };
  const items = rows.map(({ name, instruction, amount }) => {
    const isNamed = name !== "" && name !== "(none)";
    const label = shortened(isNamed ? briefPath(name) : "(not recorded)", name);
    const query = prefix && isNamed ? exactQuery(prefix, name) : null;
    const link = instruction >= 0 && session.anchor(session.inText(instruction, query), label);
    return { label: link || label, amount };
  });
  return ranking(title + remark, items, whole);
}

/**
 * The first rows of a table whose rows join like instructions, each named for one of them.
 * @param {Session} session
 * @param {ReportTable | undefined} table
 * @param {string} heading Of the column that has the amounts.
 * @returns {Ranking}
 */
function joinedRows({ model }, table, heading) {
  const rows = rowsOf(model, table, RANKS).map(({ instruction, cells }) => {
    const { count, runs } = cells;
    const many = count ? count.text : `${shown(runs.text)} runs`;
    const name = `${(count ?? runs).value === 1 ? "" : `${many} like `}${model.names[instruction]}`;
    return { name, instruction, amount: cells[heading] };
  });
  return { by: table?.title ?? "", rows };
}

/**
 * @param {Session} session
 * @param {Time} time
 */
function timeMeasure(session, time) {
  const { model } = session;
  const { seconds, seconds_per_run, elapsed_seconds } = time.figures;
  const [division] = time.tables;
  const kinds = rowsOf(model, division, Infinity).map(({ cells }) => ({
    label: cells["spent on"].text,
    amount: cells.time,
  }));
  const rows = rowsOf(model, tableNamed(time, `By ${time.by}`), RANKS).map(
    ({ instruction, cells }) => ({ name: cells[time.by].text, instruction, amount: cells.time }),
  );
  const whole = seconds_per_run ?? elapsed_seconds;
  const title = seconds_per_run ? "Time of a run" : "Time";
  return measure(
    [
      session.anchor({ view: "cost", metric: "time", frame: null }, title),
      tag("measured", "By the profiler"),
    ],
    whole,
    ranking(division.title, kinds, whole),
    linkedRanking(session, { by: time.by, rows }, seconds, ", all runs"),
    sentences(time),
  );
}

/** @param {Session} session */
function costMeasures(session) {
  const { cost } = session.model.data;
  /** @type {(metric: string, title: string, leaders: Ranking[], words: Child) => Child} */
  const one = (metric, title, leaders, words) =>
    measure(
      [
        session.anchor({ view: "cost", metric, frame: null }, title),
        tag(cost.awaits_partitioning ? "all devices" : "estimate", "Counted from shapes"),
      ],
      cost.figures[metric],
      ...leaders.map((each) => linkedRanking(session, each, cost.figures[metric])),
      words,
    );
  return [
    one("flops", "FLOPs", cost.flops_leaders, sentences(cost)),
    one("bytes_accessed", "Bytes accessed", cost.bytes_leaders, null),
  ];
}

/** @param {Session} session */
function memoryMeasure(session) {
  const { memory, data } = session.model;
  if (!memory) {
    const why = sentences({ headlines: [`${data.memory}`], notes: [] });
    return measure(["Memory"], { text: "Unknown" }, why);
  }
  const [main] = memory.spaces;
  const link = session.anchor({ view: "memory", step: main.peak_step, space: null }, "Memory");
  const live = joinedRows(session, tableNamed(main, "Live at the peak"), "bytes");
  return measure(
    [link, tag(memory.basis, "The rankings are from the estimate")],
    memory.figure,
    ...[live, memory.origins].map((each) => linkedRanking(session, each, main.figures.peak_bytes)),
    sentences(main),
  );
}

/** @param {Session} session */
function communicationMeasure(session) {
  const { communication } = session.model.data;
  const { wire_bytes } = communication.figures;
  const joined = joinedRows(session, tableNamed(communication, "Collectives"), "sent");
  return measure(
    [
      session.anchor({ view: "collectives" }, "Sent"),
      joined.rows.length > 0 && tag("estimate", "By the ring algorithm"),
    ],
    wire_bytes,
    ...[joined, communication.origins].map((each) => linkedRanking(session, each, wire_bytes)),
    sentences(communication),
  );
}

/** @param {Session} session */
function sizeMeasure(session) {
  const { model } = session;
  const { computations, diagnostics, entry, size_leaders } = model.data;
  const figure = { text: exact(model.size), value: model.size };
  const verdict = diagnostics.length === 0 ? ", with no errors or warnings" : "";
  return measure(
    [session.anchor(session.inText(model.rootOf(entry)), "Instructions")],
    figure,
    ...size_leaders.map((each) => linkedRanking(session, each, figure)),
    sentences({
      headlines: [`In ${counted(computations.length, "computation")}${verdict}`],
      notes: [],
    }),
  );
}
