// Shows the report of a command: its sentences and its tables.

import { clamp, fill, html, refill } from "./dom.js";
import { capitalized, shown } from "./figures.js";
import { Table, textColumn } from "./table.js";
import { choice, sourceLink } from "./widgets.js";

/** @import {Cell, Report, ReportColumn, ReportTable} from "./data.js" */
/** @import {Child} from "./dom.js" */
/** @import {Model} from "./model.js" */
/** @import {Session} from "./session.js" */
/** @import {Column} from "./table.js" */
/** @typedef {{name: string, caption: () => Child[], table: () => Table<any>}} Tab */

const CHARACTER_WIDTH = 7.3;

/**
 * What a report says in words: its figures, and then how far they can be trusted.
 * @param {Pick<Report, "headlines" | "notes">} report
 */
export function sentences({ headlines, notes }) {
  const lines = headlines.map((line) => html("p", {}, line));
  return html("div.sentences", {}, lines, notes.length > 0 && html("p.faint", {}, notes.join(" ")));
}

/**
 * A title goes on after a comma or a colon, with what is true of the table.
 * @param {ReportTable} table
 */
function nameOf({ title }) {
  return title.split(/[,:]/)[0];
}

/**
 * @param {Report} report
 * @param {string} name
 */
export function tableNamed({ tables }, name) {
  return tables.find((table) => nameOf(table) === name);
}

/**
 * One row of a table, with its cells by heading.
 * @param {Model} model
 * @param {ReportTable} table
 * @param {number} row
 * @returns {Record<string, Cell>}
 */
export function cellsOf({ data }, { columns }, row) {
  return Object.fromEntries(
    columns.map(({ heading, texts, values }) => [
      heading,
      { text: data.texts[texts[row]], value: values?.[row] },
    ]),
  );
}

/**
 * @param {Model} model
 * @param {ReportTable | undefined} table
 * @param {number} most
 */
export function rowsOf(model, table, most = Infinity) {
  const instructions = table?.instructions.slice(0, most) ?? [];
  return instructions.map((instruction, row) => ({
    instruction,
    cells: cellsOf(model, /** @type {ReportTable} */ (table), row),
  }));
}

/**
 * @param {Session} session
 * @param {ReportTable} table
 * @param {ReportColumn} column
 * @returns {Column<number>}
 */
function columnOf(session, { instructions }, { heading, texts, values }) {
  const title = capitalized(heading);
  const text = (/** @type {number} */ row) => shown(session.model.data.texts[texts[row]]);
  const longest = texts.reduce((most, _, row) => Math.max(most, text(row).length), 0);
  const widthOf = (/** @type {number} */ length) =>
    Math.ceil(CHARACTER_WIDTH * Math.max(length, title.length + 1));
  if (values)
    return {
      title,
      width: widthOf(longest),
      value: (row) => values[row],
      cell: text,
      isNumber: true,
    };
  /** @param {number} row */
  const cell = (row) =>
    text(row) === "NOTHING"
      ? html("span.alarm", {}, "nothing")
      : sourceLink(session, instructions[row], text(row));
  return {
    ...textColumn(title, text, widthOf(Math.min(longest, 22)), clamp(longest, 1, 60)),
    cell,
  };
}

/**
 * @param {Session} session
 * @param {ReportTable} source
 * @returns {Tab}
 */
export function tabOf(session, source) {
  const { title, columns, instructions } = source;
  const name = nameOf(source);
  /** @type {Table<number> | undefined} */
  let made;
  const table = () => {
    if (made) return made;
    const shownColumns = columns.map((column) => columnOf(session, source, column));
    made = new Table(session, title, shownColumns, (row) => instructions[row]);
    made.show([...instructions.keys()]);
    return made;
  };
  const remark = title.slice(name.length + 2);
  return { name, table, caption: () => [html("span.faint.wide", { title: remark }, remark)] };
}

/** Shows one of several tables, under buttons that choose it. */
export class Tabs {
  #toolbar = html("div.toolbar");
  #tables = html("div.layers");
  element = html("div.stack.tables", {}, this.#toolbar, this.#tables);
  /** @type {Tab[]} */
  #tabs = [];
  /** @type {Table<any> | undefined} The one that is shown. */
  table;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {Tab[]} tabs
   * @param {Tab} usual It is shown unless the URL names another.
   */
  update(tabs, usual = tabs[0]) {
    const tab = tabs.find(({ name }) => name === this.#session.get("table")) ?? usual;
    /** @type {[string, string][]} */
    const names = tabs.map(({ name }) => [name, name]);
    if (tabs !== this.#tabs) fill(this.#tables);
    this.#tabs = tabs;
    this.table = tab.table();
    const { element } = this.table;
    if (!element.isConnected) this.#tables.append(element);
    for (const each of this.#tables.children) each.toggleAttribute("inert", each !== element);
    const buttons = tabs.length > 1 && choice(this.#session, "table", names, tab.name);
    refill(this.#toolbar, buttons, tab.caption());
    this.table.update();
  }

  bookmark() {
    return this.table?.bookmark() ?? (() => {});
  }
}
