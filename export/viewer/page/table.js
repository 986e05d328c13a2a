// A table of any length that sorts by any column, and whose rows select instructions.

import { clamp, dispatchKey, html, listKeys } from "./dom.js";
import { VirtualList } from "./virtual_list.js";

/** @import {Model} from "./model.js" */
/** @import {Session, Change} from "./session.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {string} width A track of a grid.
 * @property {(row: Row) => string | number} value By which it sorts.
 * @property {(row: Row) => string | Node} [cell] By default the value.
 * @property {boolean} [isNumber]
 */

const WIDE = "minmax(70px, 1.2fr)";
const ALPHABET = new Intl.Collator("en", { numeric: true });

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} value
 * @param {(value: number, row: Row) => string} format
 * @returns {Column<Row>}
 */
export function numberColumn(title, value, format, width = "82px") {
  return { title, width, value, cell: (row) => format(value(row), row), isNumber: true };
}

/** @template Row */
export class Table {
  /** @type {Row[]} */
  #rows = [];
  #order = { column: 0, isDescending: true };
  #cursor = -1;
  #session;
  #columns;
  #instructionOf;
  #headers;
  #list;
  /** @type {Change} What else the choice of a row puts in the URL. */
  alongside = {};

  /**
   * @param {Session} session
   * @param {string} label
   * @param {Column<Row>[]} columns It starts in the order of the first, largest first.
   * @param {(row: Row) => number} instructionOf
   */
  constructor(session, label, columns, instructionOf) {
    this.#session = session;
    this.#columns = columns;
    this.#instructionOf = instructionOf;
    this.#headers = columns.map(({ title, isNumber }, column) =>
      html(
        isNumber ? "span.number" : "span",
        { role: "columnheader" },
        html("button", { type: "button", onclick: () => this.#sortBy(column) }, title),
      ),
    );
    this.#list = new VirtualList(22, (index) => this.#makeRow(index), {
      role: "rowgroup",
      tabindex: 0,
      onkeydown: (event) =>
        dispatchKey(
          event,
          listKeys(
            (distance) => this.#choose(this.#cursor + distance, true),
            this.#list.pageLength,
          ),
        ),
    });
    const style = `--columns: ${columns.map(({ width }) => width).join(" ")}`;
    this.element = html(
      "div.table",
      { role: "grid", "aria-label": label, style },
      html("div.row.head", { role: "row" }, this.#headers),
      this.#list.element,
    );
  }

  focus() {
    this.#list.element.focus();
  }

  /** @param {Row[]} rows */
  show(rows) {
    const { column, isDescending } = this.#order;
    const values = rows.map(this.#columns[column].value);
    /** @type {(a: any, b: any) => number} */
    const compare = typeof values[0] === "number" ? (a, b) => a - b : ALPHABET.compare;
    const sign = isDescending ? -1 : 1;
    const order = rows.map((_, i) => i).sort((a, b) => sign * compare(values[a], values[b]));
    this.#rows = order.map((i) => rows[i]);
    this.#headers.forEach((header, i) => {
      header.ariaSort = i !== column ? null : isDescending ? "descending" : "ascending";
    });
    this.#list.resize(rows.length);
    this.#list.element.scrollTop = 0;
    this.#cursor = -1;
    this.update(false);
  }

  /** Marks the row of the selection. */
  update(reveals = true) {
    /** @param {Row | undefined} row */
    const isSelected = (row) =>
      row !== undefined && this.#instructionOf(row) === this.#session.selected;
    if (!isSelected(this.#rows[this.#cursor])) this.#cursor = this.#rows.findIndex(isSelected);
    this.#list.refresh(reveals && this.#cursor >= 0 ? this.#cursor : undefined);
  }

  /** @param {number} column */
  #sortBy(column) {
    const isDescending =
      column === this.#order.column
        ? !this.#order.isDescending
        : this.#columns[column].isNumber === true;
    this.#order = { column, isDescending };
    this.show(this.#rows);
  }

  /**
   * @param {number} index
   * @param {boolean} isPassing
   */
  #choose(index, isPassing) {
    if (this.#rows.length === 0) return;
    this.#cursor = clamp(index, 0, this.#rows.length - 1);
    const instruction = this.#instructionOf(this.#rows[this.#cursor]);
    this.#session.go({ ...this.#session.at(instruction), ...this.alongside }, isPassing);
  }

  /** @param {number} index */
  #makeRow(index) {
    const cells = this.#columns.map(({ value, cell = value, isNumber }) => {
      const made = cell(this.#rows[index]);
      const content = typeof made === "number" ? `${made}` : made;
      const title = typeof content === "string" && !isNumber ? content : undefined;
      return html(isNumber ? "span.number" : "span.code", { role: "gridcell", title }, content);
    });
    const onclick = () => this.#choose(index, false);
    return html(
      "div.row",
      { role: "row", "aria-selected": index === this.#cursor, onclick },
      cells,
    );
  }
}

/**
 * @template Row
 * @param {Model} model
 * @param {(row: Row) => number} shapeOf
 * @returns {Column<Row>}
 */
export function shapeColumn(model, shapeOf) {
  return { title: "Shape", width: WIDE, value: (row) => model.data.shapes[shapeOf(row)].brief };
}

/**
 * The two columns that say which instruction a row is of, and where that came from.
 * @template Row
 * @param {Model} model
 * @param {(row: Row) => number} instructionOf
 * @returns {Column<Row>[]}
 */
export function identityColumns(model, instructionOf) {
  /** @type {Column<Row>[]} */
  const columns = [
    { title: "Instruction", width: WIDE, value: (row) => model.names[instructionOf(row)] },
    { title: "Source", width: WIDE, value: (row) => model.origin(instructionOf(row)) },
  ];
  return columns.slice(0, model.hasOrigins ? 2 : 1);
}
