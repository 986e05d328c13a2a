// The elements of the text's rows. It remembers what the user has unfolded in them.

import { standingFor } from "./copying.js";
import { html } from "./dom.js";
import { counted } from "./figures.js";
import { indexMark } from "./listing.js";
import { excerpt, resolverFor } from "./syntax.js";

/** @import {Child} from "./dom.js" */
/** @import {Listing} from "./listing.js" */
/** @import {Session} from "./session.js" */
/** @import {Attribute, Resolver} from "./syntax.js" */

/** How much of one part of a line is shown at first. */
const PART_LENGTH = 400;
const SHAPE_LENGTH = 80;
const OPERANDS_SHOWN = 10;

export class Lines {
  showsMetadata = false;
  /** @type {Set<number>} Instructions whose metadata is unlike that of the others. */
  #toggled = new Set();
  /** @type {Map<string, number>} How much of a part is shown, where the user asked for more. */
  #limits = new Map();
  #session;
  #listing;
  #redraw;

  /**
   * @param {Session} session
   * @param {Listing} listing
   * @param {() => void} redraw
   */
  constructor(session, listing, redraw) {
    this.#session = session;
    this.#listing = listing;
    this.#redraw = redraw;
  }

  toggleMetadata() {
    this.showsMetadata = !this.showsMetadata;
    this.#toggled.clear();
    this.#redraw();
  }

  /** @param {number} row */
  make(row) {
    const found = this.#listing.at(row);
    if ("instruction" in found) return this.#instruction(found.instruction);
    const { text, line, root } = found;
    /** @type {Resolver} */
    const toRoot = (name) => root !== undefined && html("b", {}, this.#session.link(root, name));
    return lineOf(line, this.#excerpt(`row ${row}`, text, PART_LENGTH, toRoot));
  }

  /**
   * @param {string} part Which one this is.
   * @param {string} text
   * @param {number} limit
   * @param {Resolver} [resolve]
   */
  #excerpt(part, text, limit, resolve) {
    const remember = (/** @type {number} */ longer) => this.#limits.set(part, longer);
    return excerpt(text, this.#limits.get(part) ?? limit, resolve, remember);
  }

  /** @param {number} i */
  #instruction(i) {
    const { model } = this.#session;
    const { inside, attributes } = model.tail(i);
    const row = lineOf(
      model.line(i),
      "  ",
      model.isRoot(i) && html("span.keyword", {}, "ROOT "),
      this.#name(i),
      " = ",
      this.#excerpt(`shape ${i}`, model.shape(i).text, SHAPE_LENGTH),
      " ",
      html("span.opcode", {}, model.text("opcode", i)),
      "(",
      ...this.#operands(i),
      this.#excerpt(`inside ${i}`, inside, PART_LENGTH),
      ")",
      ...attributes.flatMap((attribute) => this.#attribute(i, attribute)),
    );
    row.dataset.instruction = `${i}`;
    row.classList.toggle("faulty", model.faulty.has(i));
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
    const limit = this.#limits.get(`operands ${i}`) ?? OPERANDS_SHOWN;
    /** @type {Child[]} */
    const pieces = [...operands.subarray(0, limit)].flatMap((operand, position) => [
      position > 0 && ", ",
      indexMark(position) && html("span.comment", {}, indexMark(position)),
      this.#name(operand),
    ]);
    const shown = html("span", {}, pieces);
    if (operands.length <= limit) return [shown];
    const onclick = () => {
      this.#limits.set(`operands ${i}`, 4 * limit);
      this.#redraw();
    };
    const more = html("button.more", { onclick }, counted(operands.length - limit, "more operand"));
    return [shown, standingFor(more, () => this.#listing.operandText(i, limit))];
  }

  /**
   * @param {number} i
   * @param {Attribute} attribute
   */
  #attribute(i, { key, value }) {
    const content = () =>
      this.#excerpt(`${i} ${key}`, value, PART_LENGTH, resolverFor(this.#session, i, key));
    if (key !== "metadata") return [", ", html("span.key", {}, key), "=", content()];
    const onclick = () => {
      if (!this.#toggled.delete(i)) this.#toggled.add(i);
      this.#redraw();
    };
    const isOpen = this.showsMetadata !== this.#toggled.has(i);
    const label = isOpen ? key : `${key}={…}`;
    const fold = html("button.fold", { "aria-expanded": isOpen, onclick }, label);
    return isOpen
      ? [", ", fold, "=", content()]
      : [", ", standingFor(fold, () => `${key}=${value}`)];
  }
}

/**
 * @param {number | undefined} line In the file, if that is known.
 * @param {Child[]} pieces
 */
function lineOf(line, ...pieces) {
  const row = html("div.line", { "data-line": line || "" }, pieces);
  // Tab would never get past them. The details have the same links.
  for (const link of row.querySelectorAll("a")) link.tabIndex = -1;
  return row;
}
