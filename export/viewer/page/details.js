// All that is known of the selection.

import { fill, html } from "./dom.js";
import { bounded, counted, exact, METRICS, shown } from "./figures.js";
import { excerpt, resolverFor } from "./syntax.js";
import { growingList, tag } from "./widgets.js";

/** @import {Metric} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Model} from "./model.js" */
/** @import {Session} from "./session.js" */
/** @import {Attribute} from "./syntax.js" */

const VALUE_LENGTH = 240;

export class Details {
  element = html("aside.details", { tabindex: 0, "aria-label": "Details of the selection" });
  #shown = -1;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  update() {
    const session = this.#session;
    const { model, selected: i } = session;
    if (i === this.#shown) return;
    this.#shown = i;
    if (this.element.contains(document.activeElement)) this.element.focus();
    const { inside, attributes } = model.tail(i);
    const named = (/** @type {string} */ key) => attributes.find((each) => each.key === key)?.value;
    const faults = model.data.diagnostics.filter(({ instruction }) => instruction === i);
    fill(
      this.element,
      heading(model, i),
      faults.map(({ is_error, message }) => html(is_error ? "p.error" : "p.warning", {}, message)),
      shapeSection(model, i),
      costSection(model, i),
      relatives(session, "Operands", model.operands.of(i), true),
      relatives(session, "Users", model.users.of(i)),
      relatives(session, "Runs after", model.predecessors.of(i)),
      relatives(session, "Runs before", model.successors.of(i)),
      attributeSection(session, inside, attributes),
      shardingSection(model, i, named("sharding")),
      configSection(named("backend_config")),
      sourceSection(session, i),
      relatives(session, "Called by", model.callers.of(model.parents[i])),
    );
    this.element.scrollTop = 0;
  }
}

/**
 * @param {Child | Child[]} title
 * @param {(Child | Child[])[]} content
 */
function section(title, ...content) {
  return html("section", {}, html("h3", {}, title), ...content);
}

/**
 * @param {string} label
 * @param {Child} value
 */
function fact(label, value) {
  return html("div.fact", {}, html("span.faint", {}, label), html("span", {}, value));
}

/**
 * @param {Model} model
 * @param {number} i
 */
function heading(model, i) {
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
      line > 0 && `, line ${line}`,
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
  return section(
    ["Cost of one run", tag("estimate", "Counted from shapes, with all that it calls")],
    amounts.some(Boolean) ? amounts : html("p.faint", {}, "Nothing is counted for it."),
    collective && fact("Sent", shown({ text: collective.sent })),
    collective?.along && fact("Along", collective.along),
    trips !== undefined && fact("Trips", trips < 0 ? "unknown, taken as 1" : exact(trips)),
    (runs !== 1 || !knows_runs) &&
      fact("Runs", bounded(exact(runs), { is_lower_bound: !knows_runs })),
  );
}

/**
 * @param {Session} session
 * @param {string} title
 * @param {Int32Array} instructions
 */
function relatives(session, title, instructions, isNumbered = false) {
  /** @param {number} index */
  const row = (index) => {
    const i = instructions[index];
    const { brief } = session.model.shape(i);
    return html(
      "div.relative.code",
      { title: `${session.model.names[i]}\n${brief}` },
      isNumbered && html("span.faint", {}, `${index}`),
      session.link(i),
      html("span.shape", {}, brief),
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
 * @param {string} inside A parameter's number or a constant's value.
 * @param {Attribute[]} attributes
 */
function attributeSection(session, inside, attributes) {
  const SHOWN_APART = ["sharding", "backend_config", "control-predecessors"];
  const { model, selected } = session;
  const own = [
    { key: model.text("opcode", selected), value: inside },
    ...attributes.filter(({ key }) => !SHOWN_APART.includes(key) && key !== "metadata"),
  ].slice(inside ? 0 : 1);
  const rows = own.map(({ key, value }) => {
    const content = excerpt(value, VALUE_LENGTH, resolverFor(session, selected, key));
    return html("p.code.hanging", {}, html("span.key", {}, key), " ", content);
  });
  return rows.length > 0 && section("Attributes", rows);
}

/**
 * @param {Model} model
 * @param {number} i
 * @param {string | undefined} sharding
 */
function shardingSection(model, i, sharding) {
  if (sharding === undefined) return null;
  return section(
    "Sharding",
    html("p.code", {}, excerpt(sharding, VALUE_LENGTH)),
    html("p", {}, model.data.texts[model.data.shardings[i]]),
  );
}

/** A number as it was written, which a double may not hold. */
class Numeral extends String {}

/** @param {string | undefined} config */
function configSection(config) {
  if (config === undefined) return null;
  /** @type {(key: string, value: unknown, context?: {source?: string}) => unknown} */
  const keepDigits = (_, value, context) =>
    typeof value === "number" ? new Numeral(context?.source ?? value) : value;
  try {
    if (config.startsWith("{")) {
      return section(
        "Backend config",
        html("div.code", {}, branches(JSON.parse(config, keepDigits), 0)),
      );
    }
  } catch {
    // XLA does not require it to be JSON.
  }
  return section("Backend config", html("p.code", {}, excerpt(config, VALUE_LENGTH)));
}

/**
 * The members of a JSON object or array. Deeper ones are made when they are opened.
 * @param {object} parent
 * @param {number} depth
 * @returns {HTMLElement}
 */
function branches(parent, depth) {
  const members = Object.entries(parent);
  /** @param {number} index */
  const branch = (index) => {
    const [key, value] = members[index];
    const label = html("span.key", {}, key);
    const leaf = leafText(value);
    if (leaf !== null) return html("p.hanging", {}, label, " ", excerpt(leaf, VALUE_LENGTH));
    const size = counted(Object.keys(value).length, Array.isArray(value) ? "item" : "key");
    const summary = html("summary", {}, label, " ", html("span.comment", {}, size));
    const details = html("details", { open: depth < 2 ? "" : undefined }, summary);
    const open = () => summary.nextSibling ?? details.append(branches(value, depth + 1));
    if (depth < 2) open();
    details.ontoggle = open;
    return details;
  };
  return growingList(members.length, branch, depth === 0 ? 16 : 8);
}

/**
 * A JSON value on one line, or null if it has a structure to show.
 * @param {unknown} value
 * @returns {string | null}
 */
function leafText(value) {
  /** @param {unknown} each */
  const scalar = (each) => {
    if (each instanceof Numeral) return `${each}`;
    return each !== null && typeof each === "object" ? null : JSON.stringify(each);
  };
  if (!Array.isArray(value))
    return scalar(value) ?? (Object.keys(Object(value)).length ? null : "{}");
  const items = value.map(scalar);
  return items.includes(null) ? null : `[${items.join(", ")}]`;
}

/**
 * @param {Session} session
 * @param {number} i
 */
function sourceSection(session, i) {
  const { model } = session;
  const blamed = model.blamed(i);
  const opName = model.text("op_name", blamed);
  const stack = model.stack(i);
  /** @param {number} index */
  const row = (index) => {
    const name = model.data.texts[stack[index].function];
    const place = html("span.faint", {}, breakable(model.place(stack[index])));
    return html("p.code.hanging", {}, name && html("b", {}, `${name} `), place);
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
