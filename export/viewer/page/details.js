// All that is known of the selection.

import { configSection, VALUE_LENGTH } from "./config.js";
import { fill, html } from "./dom.js";
import { bounded, exact, METRICS, shown } from "./figures.js";
import { exactQuery } from "./query.js";
import { excerpt, resolverFor } from "./syntax.js";
import { timeSection } from "./timing.js";
import { fact, growingList, section, shortened, tag } from "./widgets.js";

/** @import {Metric} from "./data.js" */
/** @import {Model} from "./model.js" */
/** @import {Session} from "./session.js" */

export class Details {
  element = html("aside.details", { tabindex: 0, "aria-label": "Details of the selection" });
  #shown = -1;
  /** @type {Map<number, HTMLElement>} Those in which the user has unfolded something. */
  #unfolded = new Map();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  update() {
    const { selected: i } = this.#session;
    if (i === this.#shown) return;
    this.#shown = i;
    if (this.element.contains(document.activeElement)) this.element.focus();
    fill(this.element, this.#unfolded.get(i) ?? this.#make(i));
    this.element.scrollTop = 0;
  }

  /** @param {number} i */
  #make(i) {
    const content = html("div", {}, ...sectionsOf(this.#session, i));
    /** @param {Event} event */
    const remember = ({ target }) => {
      if (target instanceof Element && target.closest("button, summary"))
        this.#unfolded.set(i, content);
    };
    content.addEventListener("click", remember, { capture: true });
    return content;
  }
}

/**
 * @param {Session} session
 * @param {number} i
 */
function sectionsOf(session, i) {
  const { model } = session;
  const faults = model.data.diagnostics.filter(({ instruction }) => instruction === i);
  const findings = model.data.advice.findings.filter(({ instruction }) => instruction === i);
  const passed = model.argumentsFor(i).map(({ argument }) => argument);
  return [
    heading(session, i),
    faults.map(({ is_error, message }) => html(is_error ? "p.error" : "p.warning", {}, message)),
    findings.map(({ what, what_to_do }) => html("p.warning", {}, `${what}. ${what_to_do}`)),
    shapeSection(model, i),
    timeSection(session, i),
    costSection(model, i),
    relatives(session, "Argument", passed),
    relatives(session, "Operands", model.operands.of(i), true),
    relatives(session, "Users", model.users.of(i)),
    relatives(session, "Runs after", model.predecessors.of(i)),
    relatives(session, "Runs before", model.successors.of(i)),
    attributeSection(session, i),
    shardingSection(model, i),
    configSection(model.attribute(i, "backend_config")),
    sourceSection(session, i),
    relatives(session, "Called by", model.callers.of(model.parents[i])),
  ];
}

/**
 * @param {Session} session
 * @param {number} i
 */
function heading(session, i) {
  const { model } = session;
  const line = model.line(i);
  return html(
    "header",
    {},
    html("h2.code", {}, model.names[i]),
    html(
      "p.faint",
      {},
      html("span.opcode.code", {}, model.text("operation", i)),
      model.isRoot(i) ? ", root of " : " in ",
      html("span.code", {}, model.computationOf(i).name),
      ", ",
      session.anchor(
        { view: "text", ...session.at(i) },
        line > 0 ? `line ${line}` : "see the text",
      ),
    ),
  );
}

/**
 * @param {Model} model
 * @param {number} i
 */
function shapeSection(model, i) {
  const { text, report } = model.shape(i);
  // What can be read off the shape itself comes last, and is folded.
  const isEvident = (/** @type {string} */ line) => /^(type|dimensions|order|strides) /.test(line);
  const all = report.split("\n").slice(0, -1);
  const telling = all.filter((line) => !isEvident(line));
  const lines = [...telling, ...all.filter(isEvident)];
  /** @param {number} index */
  const row = (index) => {
    const [, label, value] = /^\s*(padded to|\S+)\s+(.*)/.exec(lines[index]) ?? [];
    return fact(label, value);
  };
  const shape = html("p.code", {}, excerpt(text, VALUE_LENGTH / 2));
  return section("Shape", shape, growingList(lines.length, row, Math.min(telling.length, 8)));
}

/**
 * @param {Model} model
 * @param {number} i
 */
function costSection(model, i) {
  const { costs, cost, loops, communication } = model.data;
  const own = costs[cost.of_one_run[i]];
  const { runs, knows_runs } = model.computationOf(i);
  const trips = loops.find(({ instruction }) => instruction === i)?.trips;
  const collective = communication.collectives.find(({ instruction }) => instruction === i);
  const amounts = Object.entries(METRICS).map(([metric, { title, format }]) => {
    const amount = own[/** @type {Metric} */ (metric)];
    return amount > 0 && fact(title, bounded(format(amount), own));
  });
  const basis = cost.awaits_partitioning ? "all devices" : "estimate";
  return section(
    ["Cost each time it runs", tag(basis, "Counted from shapes, with all that it calls")],
    amounts,
    own.is_lower_bound && html("p.faint", {}, "Not all of its work can be counted."),
    !own.is_lower_bound &&
      !amounts.some(Boolean) &&
      html("p.faint", {}, "Nothing is counted for it."),
    collective && fact("Sent", shown(collective.sent)),
    collective?.along && fact("Along", collective.along),
    trips !== undefined && fact("Trips", trips < 0 ? "unknown, taken as 1" : exact(trips)),
    (runs !== 1 || !knows_runs) &&
      fact("Runs", bounded(exact(runs), { is_lower_bound: !knows_runs })),
  );
}

/**
 * @param {Session} session
 * @param {string} title
 * @param {ArrayLike<number>} instructions
 */
function relatives(session, title, instructions, isNumbered = false) {
  /** @param {number} index */
  const row = (index) => {
    const i = instructions[index];
    const { brief } = session.model.shape(i);
    return html(
      "div.relative.code",
      {},
      isNumbered && html("span.faint", {}, `${index}`),
      session.link(i, shortened(session.model.names[i])),
      html("span.shape", { title: brief }, brief),
    );
  };
  const { length } = instructions;
  return (
    length > 0 &&
    section([title, html("span.faint", {}, exact(length))], growingList(length, row, 6))
  );
}

/**
 * @param {Session} session
 * @param {number} i
 */
function attributeSection(session, i) {
  const SHOWN_APART = ["sharding", "backend_config", "control-predecessors", "metadata"];
  const { inside, attributes } = session.model.tail(i);
  const own = [
    { key: session.model.text("opcode", i), value: inside },
    ...attributes.filter(({ key }) => !SHOWN_APART.includes(key)),
  ].slice(inside ? 0 : 1);
  const rows = own.map(({ key, value }) => {
    const content = excerpt(value, VALUE_LENGTH, resolverFor(session, i, key));
    return html("p.code.hanging", {}, html("span.key", {}, key), " ", content);
  });
  return rows.length > 0 && section("Attributes", rows);
}

/**
 * @param {Model} model
 * @param {number} i
 */
function shardingSection(model, i) {
  const sharding = model.attribute(i, "sharding");
  if (sharding === undefined) return null;
  return section(
    "Sharding",
    html("p.code", {}, excerpt(sharding, VALUE_LENGTH)),
    html("p", {}, model.data.texts[model.data.shardings[i]]),
  );
}

/**
 * @param {Session} session
 * @param {number} i
 */
function sourceSection(session, i) {
  const { model } = session;
  const blamed = model.blamed(i);
  const opName = model.text("op_name", blamed);
  const stack = model.stack(model.frameOf(i));
  /** @param {number} index */
  const row = (index) => {
    const name = model.data.texts[stack[index].function];
    const place = model.place(stack[index]);
    const query = exactQuery(index === 0 ? "source" : "file", place);
    const link = session.anchor(session.inText(i, query), ...breakable(place));
    return html("p.code.hanging", {}, name && html("b", {}, `${name} `), link);
  };
  return section(
    "Source",
    blamed !== i &&
      html("p.faint", {}, "That of ", session.link(blamed), ", which it is blamed on."),
    opName && html("p.code.op-name", {}, breakable(opName)),
    growingList(stack.length, row),
    !opName && stack.length === 0 && html("p.faint", {}, "The module does not say."),
  );
}

/**
 * Lets a line break after a slash, rather than in a word.
 * @param {string} path
 */
function breakable(path) {
  return path.split(/(?<=\/)/).flatMap((part) => [part, html("wbr")]);
}
