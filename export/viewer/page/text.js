// The whole module as text.

import { clamp, dispatchKey, html, listKeys, refill } from "./dom.js";
import { counted } from "./figures.js";
import { excerpt, resolverFor } from "./syntax.js";
import { VirtualList } from "./virtual_list.js";
import { breadcrumbs } from "./widgets.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Search} from "./search.js" */

/** How much of one part of a line is shown at first. */
const PART_LENGTH = 400;
const SHAPE_LENGTH = 80;
const OPERANDS_SHOWN = 10;
/** A computation's head and tail, and the blank line after it. */
const EXTRA_ROWS = 3;

export class TextView {
  #toolbar = html("div.toolbar");
  #showsMetadata = false;
  /** @type {Set<number>} Instructions whose metadata is unlike that of the others. */
  #toggled = new Set();
  /** @type {Map<number, number>} How many operands are shown, where the user asked for more. */
  #operandLimits = new Map();
  #session;
  #search;
  #preamble;
  #list;

  /**
   * @param {Session} session
   * @param {Search} search
   */
  constructor(session, search) {
    this.#session = session;
    this.#search = search;
    const { data, size } = session.model;
    this.#preamble = [data.header, "", ...data.frame_tables.split("\n").slice(0, -1)];
    this.#list = new VirtualList(19, (row) => this.#makeRow(row), {
      tabindex: 0,
      role: "group",
      "aria-label": "The module's text",
      onkeydown: (event) => this.#onKey(event),
    });
    this.#list.element.classList.add("listing", "code");
    this.#list.resize(this.#preamble.length + size + EXTRA_ROWS * data.computations.length);
    this.element = html("div.stack", {}, this.#toolbar, this.#list.element);
  }

  focus() {
    this.#list.element.focus();
  }

  update() {
    const { model, selected } = this.#session;
    const onclick = () => this.#toggleAll();
    refill(
      this.#toolbar,
      breadcrumbs(this.#session),
      html("button", { "aria-pressed": this.#showsMetadata, title: "M", onclick }, "Metadata"),
    );
    // The focus may be on a link, which is about to go.
    if (this.#list.element.contains(document.activeElement)) this.focus();
    const offset = selected - model.computationOf(selected).first;
    const row = this.#headRow(model.parents[selected]) + 1 + offset;
    this.#list.reveal(row);
    for (const each of this.element.querySelectorAll(".line[data-instruction]")) this.#mark(each);
  }

  /**
   * Shows on the row of an instruction what is selected and what was found.
   * @param {Element} row
   */
  #mark(row) {
    const { selected } = this.#session;
    const instructionOf = (/** @type {Element} */ each) =>
      Number(each.getAttribute("data-instruction"));
    const i = instructionOf(row);
    row.ariaCurrent = i === selected ? "true" : null;
    row.classList.toggle("found", this.#search.matches(i));
    for (const button of row.querySelectorAll("button")) button.tabIndex = i === selected ? 0 : -1;
    for (const link of row.querySelectorAll("a.name")) {
      link.classList.toggle("same", instructionOf(link) === selected);
    }
  }

  #redraw() {
    this.focus();
    this.#list.refresh();
  }

  #toggleAll() {
    this.#showsMetadata = !this.#showsMetadata;
    this.#toggled.clear();
    this.#list.refresh();
    this.update();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const session = this.#session;
    /** @param {number} distance */
    const move = (distance) => {
      session.select(clamp(session.selected + distance, 0, session.model.size - 1), true);
      if (distance === -Infinity) this.#list.element.scrollTop = 0;
    };
    dispatchKey(event, { ...listKeys(move, this.#list.pageLength), m: () => this.#toggleAll() });
  }

  /** @param {number} computation */
  #headRow(computation) {
    const { first } = this.#session.model.data.computations[computation];
    return this.#preamble.length + first + EXTRA_ROWS * computation;
  }

  /** @param {number} row */
  #computationAt(row) {
    let [low, high] = [0, this.#session.model.data.computations.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#headRow(middle) <= row) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** @param {number} row */
  #makeRow(row) {
    if (row < this.#preamble.length) return textRow(0, excerpt(this.#preamble[row], PART_LENGTH));
    const computation = this.#computationAt(row);
    const { head, tail, first, size, line, root } =
      this.#session.model.data.computations[computation];
    const offset = row - this.#headRow(computation);
    const toRoot = (/** @type {string} */ name) => html("b", {}, this.#session.link(root, name));
    if (offset === 0) return textRow(line, excerpt(head, PART_LENGTH, toRoot));
    if (offset <= size) return this.#instructionRow(first + offset - 1);
    return textRow(0, offset === size + 1 && excerpt(tail, PART_LENGTH));
  }

  /** @param {number} i */
  #instructionRow(i) {
    const session = this.#session;
    const { model } = session;
    const { inside, attributes } = model.tail(i);
    const row = textRow(
      model.line(i),
      "  ",
      model.isRoot(i) && html("span.keyword", {}, "ROOT "),
      this.#name(i),
      " = ",
      excerpt(model.shape(i).text, SHAPE_LENGTH),
      " ",
      html("span.opcode", {}, model.text("opcode", i)),
      "(",
      ...this.#operands(i),
      excerpt(inside, PART_LENGTH),
      ")",
      ...attributes.flatMap((attribute) => this.#attribute(i, attribute)),
    );
    row.dataset.instruction = `${i}`;
    this.#mark(row);
    row.classList.toggle("faulty", model.faulty.has(i));
    row.onclick = ({ target }) => {
      const isControl = target instanceof Element && target.closest("a, button");
      if (!isControl && getSelection()?.isCollapsed) session.select(i);
    };
    return row;
  }

  /** @param {number} i */
  #name(i) {
    const link = this.#session.link(i, `%${this.#session.model.names[i]}`);
    link.className = "name";
    link.dataset.instruction = `${i}`;
    return link;
  }

  /** @param {number} i */
  #operands(i) {
    const operands = this.#session.model.operands.of(i);
    const limit = this.#operandLimits.get(i) ?? OPERANDS_SHOWN;
    /** @type {Child[]} */
    const pieces = [...operands.subarray(0, limit)].flatMap((operand, position) => [
      position > 0 && ", ",
      position > 0 && position % 5 === 0 && html("span.comment", {}, `/*index=${position}*/`),
      this.#name(operand),
    ]);
    if (operands.length <= limit) return pieces;
    const onclick = () => {
      this.#operandLimits.set(i, 4 * limit);
      this.#redraw();
    };
    const label = counted(operands.length - limit, "more operand");
    return [html("span", {}, pieces), html("button.more", { onclick }, label)];
  }

  /**
   * @param {number} i
   * @param {import("./syntax.js").Attribute} attribute
   */
  #attribute(i, { key, value }) {
    const content = () => excerpt(value, PART_LENGTH, resolverFor(this.#session, i, key));
    if (key !== "metadata") return [", ", html("span.key", {}, key), "=", content()];
    const onclick = () => {
      if (!this.#toggled.delete(i)) this.#toggled.add(i);
      this.#redraw();
    };
    const isOpen = this.#showsMetadata !== this.#toggled.has(i);
    const fold = html("button.fold", { "aria-expanded": isOpen, onclick }, key, !isOpen && "={…}");
    return isOpen ? [", ", fold, "=", content()] : [", ", fold];
  }
}

/**
 * @param {number} line In the file, or 0.
 * @param {Child[]} pieces
 */
function textRow(line, ...pieces) {
  const row = html("div.line", { "data-line": line || "" }, pieces);
  // Tab would never get past them. The details have the same links.
  for (const link of row.querySelectorAll("a")) link.tabIndex = -1;
  return row;
}
