// The whole module as text.

import { markedRange, unfoldedText } from "./copying.js";
import { clamp, html, listKeys, refill } from "./dom.js";
import { Lines } from "./lines.js";
import { Listing } from "./listing.js";
import { Matches } from "./matches.js";
import { VirtualList } from "./virtual_list.js";
import { breadcrumbs, entryButton } from "./widgets.js";

/** @import {Session} from "./session.js" */
/** @import {Search} from "./search.js" */

/** @param {Element} element */
const instructionOf = (element) => Number(element.getAttribute("data-instruction"));

export class TextView {
  #toolbar = html("div.toolbar");
  #choices = -1;
  #session;
  #search;
  #listing;
  #lines;
  #list;
  #matches;

  /**
   * @param {Session} session
   * @param {Search} search
   */
  constructor(session, search) {
    this.#session = session;
    this.#search = search;
    this.#listing = new Listing(session.model);
    this.#lines = new Lines(session, this.#listing, () => this.#redraw());
    this.#list = new VirtualList(19, (row) => this.#mark(this.#lines.make(row)), {
      tabindex: 0,
      role: "group",
      "aria-label": "The module's text",
      onclick: (event) => this.#onClick(event),
    });
    this.#list.element.classList.add("listing", "code");
    this.#list.resize(this.#listing.length);
    this.#matches = new Matches(session, search);
    this.element = html("div.stack", {}, this.#toolbar, this.#list.element, this.#matches.element);
  }

  focus() {
    this.#list.element.focus();
  }

  bookmark() {
    return this.#list.bookmark();
  }

  keys() {
    const session = this.#session;
    /** @param {number} distance */
    const move = (distance) => {
      this.#selectInPlace(clamp(session.selected + distance, 0, session.model.size - 1), true);
      if (distance === -Infinity) this.#list.element.scrollTop = 0;
    };
    return { ...listKeys(move, this.#list.pageLength), m: () => this.#lines.toggleMetadata() };
  }

  markAll() {
    this.#list.mark();
  }

  /**
   * A part of one line is copied as it is marked, and several lines whole, so that they parse.
   * @param {Range} range
   */
  copy(range) {
    const rows = this.#list.rowsIn(range);
    // A range often reaches just into a row at its end.
    const isBarelyTouched = (/** @type {{element: Element}} */ { element }) =>
      element.textContent !== "" && unfoldedText(range, element) === "";
    if (rows.length === 0) return undefined;
    const first = rows[0].index + Number(isBarelyTouched(rows[0]));
    const last = rows[rows.length - 1].index - Number(isBarelyTouched(rows[rows.length - 1]));
    const only = first === last && rows.find(({ index }) => index === first);
    return only ? unfoldedText(range, only.element) : this.#listing.text(first, last);
  }

  update() {
    const { selected, choices } = this.#session;
    this.#drawToolbar();
    this.#matches.update();
    if (choices !== this.#choices) {
      this.#choices = choices;
      // The focus may be on a link, which is about to go.
      if (this.#list.element.contains(document.activeElement)) this.focus();
      this.#list.element.scrollLeft = 0;
      this.#list.reveal(this.#listing.rowOf(selected));
    }
    for (const row of this.element.querySelectorAll(".line")) this.#mark(row);
  }

  #drawToolbar() {
    const onclick = () => this.#lines.toggleMetadata();
    const isPressed = this.#lines.showsMetadata;
    refill(
      this.#toolbar,
      breadcrumbs(this.#session),
      entryButton(this.#session),
      html("button", { "aria-pressed": isPressed, title: "M", onclick }, "Metadata"),
    );
  }

  /**
   * Shows on the row of an instruction what is selected and what was found.
   * @template {Element} Row
   * @param {Row} row
   */
  #mark(row) {
    if (!row.hasAttribute("data-instruction")) return row;
    const { selected } = this.#session;
    const i = instructionOf(row);
    row.ariaCurrent = i === selected ? "true" : null;
    row.classList.toggle("found", this.#search.matches(i));
    for (const button of row.querySelectorAll("button")) button.tabIndex = i === selected ? 0 : -1;
    for (const link of row.querySelectorAll("a.name")) {
      link.classList.toggle("same", instructionOf(link) === selected);
    }
    return row;
  }

  #redraw() {
    if (this.#list.element.contains(document.activeElement)) this.focus();
    const range = markedRange();
    const marked = range ? this.#list.rowsIn(range) : [];
    this.#list.refresh();
    // Several lines are copied whole, so where in them the mark began does not matter.
    if (marked.length > 1) this.#list.mark([marked[0].index, marked[marked.length - 1].index]);
    this.#drawToolbar();
  }

  /**
   * One who reads down a column of long lines stays in that column.
   * @param {number} i
   * @param {boolean} isPassing
   */
  #selectInPlace(i, isPassing) {
    const { scrollLeft } = this.#list.element;
    this.#session.select(i, isPassing);
    this.#list.scrollSidewaysTo(scrollLeft);
  }

  /** @param {MouseEvent} event */
  #onClick({ target }) {
    if (!(target instanceof Element) || target.closest("a, button")) return;
    const row = target.closest(".line[data-instruction]");
    if (row && getSelection()?.isCollapsed) this.#selectInPlace(instructionOf(row), false);
  }
}
