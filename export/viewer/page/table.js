// A table of any length that sorts by any column, and whose rows select instructions.

import { clamp, dispatchKey, html, listKeys } from "./dom.js";
import { VirtualList } from "./virtual_list.js";
import { shortened, sourceLink } from "./widgets.js";

/** @import {Model} from "./model.js" */
/** @import {Session, Change} from "./session.js" */

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {number} width The least, in pixels.
 * @property {number} [growth] Its share of the room that is left.
 * @property {(row: Row) => string | number} value By which it sorts.
 * @property {(row: Row) => string | Node} cell
 * @property {boolean} [isNumber]
 */

const ALPHABET = new Intl.Collator("en", { numeric: true });
/** These are as in the style sheet. */
const [COLUMN_GAP, ROW_PADDING] = [12, 44];

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} value
 * @param {(value: number, row: Row) => string} format
 * @returns {Column<Row>}
 */
export function numberColumn(title, value, format, width = 76) {
  return { title, width, value, cell: (row) => format(value(row), row), isNumber: true };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => string} value
 * @returns {Column<Row>}
 */
export function textColumn(title, value, width = 88, growth = 1) {
  return { title, width, growth, value, cell: (row) => shortened(value(row)) };
}

/** @template Row */
export class Table {
  /** @type {Row[]} */
  #rows = [];
  /** At first the rows stay as they are given. */
  #order = { column: -1, isDescending: true };
  #cursor = -1;
  #choices = -1;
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
   * @param {Column<Row>[]} columns
   * @param {(row: Row) => number} instructionOf It gives -1 for a row that is of none.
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
      onkeydown: (event) => dispatchKey(event, this.keys()),
    });
    const tracks = columns.map(({ width, growth = 0 }) => `minmax(${width}px, ${growth}fr)`);
    const least = columns.reduce((sum, { width }) => sum + width + COLUMN_GAP, ROW_PADDING);
    this.element = html(
      "div.table",
      {
        role: "grid",
        "aria-label": label,
        style: `--columns: ${tracks.join(" ")}; --least: ${least - COLUMN_GAP}px`,
      },
      html("div.row.head", { role: "row" }, this.#headers),
      this.#list.element,
    );
  }

  focus() {
    this.#list.element.focus();
  }

  bookmark() {
    return this.#list.bookmark();
  }

  keys() {
    const move = (/** @type {number} */ distance) => this.#choose(this.#cursor + distance, true);
    return { ...listKeys(move, this.#list.pageLength), Enter: () => this.#open() };
  }

  /** @param {Row[]} rows */
  show(rows) {
    const { column, isDescending } = this.#order;
    this.#rows = column < 0 ? rows : sorted(rows, this.#columns[column].value, isDescending);
    this.#headers.forEach((header, i) => {
      header.ariaSort = i !== column ? null : isDescending ? "descending" : "ascending";
    });
    this.#list.resize(rows.length);
    this.#list.element.scrollTop = 0;
    this.#cursor = this.#rows.findIndex((row) => this.#isSelected(row));
    this.#choices = this.#session.choices;
    this.#list.refresh();
  }

  /** Marks the row of the selection, and goes to it if that is new. */
  update() {
    if (this.#choices === this.#session.choices) return;
    this.#choices = this.#session.choices;
    if (!this.#isSelected(this.#rows[this.#cursor]))
      this.#cursor = this.#rows.findIndex((row) => this.#isSelected(row));
    this.#list.refresh(this.#cursor >= 0 ? this.#cursor : undefined);
  }

  /** @param {Row | undefined} row */
  #isSelected(row) {
    return row !== undefined && this.#instructionOf(row) === this.#session.selected;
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
    if (instruction < 0) this.#list.refresh(this.#cursor);
    else this.#session.go({ ...this.#session.at(instruction), ...this.alongside }, isPassing);
  }

  /** Shows the chosen row's instruction in the text. */
  #open() {
    if (this.#isSelected(this.#rows[this.#cursor])) this.#session.go({ view: "text" });
  }

  /** @param {number} index */
  #makeRow(index) {
    const cells = this.#columns.map(({ cell, isNumber }) =>
      html(
        isNumber ? "span.code.number" : "span.code",
        { role: "gridcell" },
        cell(this.#rows[index]),
      ),
    );
    /** @param {MouseEvent} event */
    const onclick = ({ target, detail }) => {
      if (target instanceof Element && target.closest("a")) return;
      if (detail === 2) this.#open();
      else this.#choose(index, false);
    };
    return html(
      "div.row",
      { role: "row", "aria-selected": index === this.#cursor, onclick },
      cells,
    );
  }
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => string | number} keyOf
 * @param {boolean} isDescending
 */
function sorted(rows, keyOf, isDescending) {
  const values = rows.map(keyOf);
  /** @type {(a: any, b: any) => number} */
  const compare = typeof values[0] === "number" ? (a, b) => a - b : ALPHABET.compare;
  const sign = isDescending ? -1 : 1;
  const order = rows.map((_, i) => i).sort((a, b) => sign * compare(values[a], values[b]));
  return order.map((i) => rows[i]);
}

/**
 * @template Row
 * @param {Model} model
 * @param {(row: Row) => number} shapeOf It gives -1 for none.
 * @returns {Column<Row>}
 */
export function shapeColumn(model, shapeOf) {
  return textColumn("Shape", (row) => model.data.shapes[shapeOf(row)]?.brief ?? "", 132);
}

/**
 * The two columns that say which instruction a row is of, and where that came from.
 * @template Row
 * @param {Session} session
 * @param {(row: Row) => number} instructionOf It gives -1 for none.
 * @param {(row: Row) => string} [nameOf]
 * @returns {Column<Row>[]}
 */
export function identityColumns(session, instructionOf, nameOf) {
  const { model } = session;
  const origin = (/** @type {Row} */ row) =>
    instructionOf(row) < 0 ? "" : model.origin(instructionOf(row));
  const name = textColumn("Instruction", nameOf ?? ((row) => model.names[instructionOf(row)]));
  const cell = (/** @type {Row} */ row) => sourceLink(session, instructionOf(row), origin(row));
  return model.hasOrigins ? [name, { ...textColumn("Source", origin), cell }] : [name];
}
