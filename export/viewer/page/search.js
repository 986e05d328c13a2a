// The search box, and the list of what it finds.

import { clamp, dispatchKey, html, listKeys } from "./dom.js";
import { exact } from "./figures.js";
import { findInstructions, PREFIXES } from "./query.js";
import { VirtualList } from "./virtual_list.js";
import { shortened } from "./widgets.js";

/** @import {Session} from "./session.js" */

/** These views show where an instruction is. From any other, a result leads to the text. */
const FOLLOWING_VIEWS = ["text", "graph"];

export class Search {
  /** @type {number[]} */
  #found = [];
  /** @type {string | null} The query in the URL. */
  #listing = null;
  /** @type {number[] | undefined} What that finds. */
  listed;
  #isFound = new Uint8Array();
  #cursor = 0;
  #summary = html("div.summary", { role: "status" });
  #list = new VirtualList(22, (index) => this.#makeRow(index), {
    id: "results",
    role: "listbox",
    tabindex: -1,
  });
  #input = /** @type {HTMLInputElement} */ (
    html("input", {
      type: "search",
      role: "combobox",
      "aria-label": "Search",
      "aria-controls": "results",
      placeholder: "Search names, opcodes, shapes, lines",
      spellcheck: false,
      oninput: () => this.#run(),
      onkeydown: (event) => this.#onKey(event),
    })
  );
  #session;
  #leave;

  /**
   * @param {Session} session
   * @param {() => void} leave Gives the focus back to the view.
   */
  constructor(session, leave) {
    this.#session = session;
    this.#leave = leave;
    // A press on a result must not take the focus, which would close the list before the click.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    const results = html("div.results", { onmousedown }, this.#list.element, this.#summary);
    this.element = html("div.search", { role: "search" }, this.#input, results);
    this.#summarise();
  }

  focus() {
    this.#input.focus();
    this.#input.select();
  }

  /** A link may bring a query, whose matches the text then lists. */
  update() {
    const query = this.#session.get("list");
    if (query === this.#listing) return;
    if (query !== null || this.#input.value === this.#listing) {
      this.#input.value = query ?? "";
      this.#run();
    }
    this.#listing = query;
    this.listed = query === null ? undefined : this.#found;
  }

  /** @param {number} i */
  matches(i) {
    return this.#isFound[i] === 1;
  }

  /**
   * Selects the next match in the text, or the one before.
   * @param {1 | -1} direction
   */
  step(direction) {
    const { selected } = this.#session;
    const found = this.#isFound;
    const next =
      direction > 0 ? found.indexOf(1, selected + 1) : found.subarray(0, selected).lastIndexOf(1);
    const target = next >= 0 ? next : direction > 0 ? found.indexOf(1) : found.lastIndexOf(1);
    if (target >= 0) this.#session.go(this.#showing(target), true);
  }

  /** @param {number} i */
  #showing(i) {
    const session = this.#session;
    const view = FOLLOWING_VIEWS.find((each) => each === session.get("view")) ?? "text";
    return {
      view,
      ...session.at(i),
      list: this.#input.value === this.#listing ? this.#listing : null,
    };
  }

  #run() {
    const { model } = this.#session;
    this.#found = findInstructions(model, this.#input.value);
    this.#isFound = new Uint8Array(model.size);
    for (const i of this.#found) this.#isFound[i] = 1;
    this.#list.resize(this.#found.length);
    this.#summarise();
    this.#move(-Infinity);
  }

  #summarise() {
    const { length } = this.#found;
    const hint = `Quote a word to match it whole, or narrow it with ${PREFIXES.join(": ")}:`;
    const result = length === 1 ? "1 match" : `${length ? exact(length) : "No"} matches`;
    this.#summary.textContent = this.#input.value.trim() ? `${result}. ${hint}` : hint;
  }

  /** @param {number} distance */
  #move(distance) {
    this.#cursor = clamp(this.#cursor + distance, 0, this.#found.length - 1);
    this.#list.refresh(this.#cursor);
    this.#input.setAttribute("aria-activedescendant", `result-${this.#cursor}`);
  }

  /** @param {number} index */
  #choose(index) {
    if (index >= this.#found.length) return;
    this.#session.go(this.#showing(this.#found[index]));
    this.#leave();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    // Those two move in the text that is being typed.
    const { Home, End, ...moves } = listKeys((by) => this.#move(by), this.#list.pageLength);
    dispatchKey(event, { ...moves, Enter: () => this.#choose(this.#cursor), Escape: this.#leave });
  }

  /** @param {number} index */
  #makeRow(index) {
    const { model } = this.#session;
    const i = this.#found[index];
    return html(
      "div.row.code",
      {
        id: `result-${index}`,
        role: "option",
        "aria-selected": index === this.#cursor,
        onclick: () => this.#choose(index),
      },
      html("span", {}, shortened(model.names[i])),
      html("span.opcode", {}, model.text("operation", i)),
      html("span.shape", {}, model.shape(i).brief),
      html("span.faint", {}, shortened(model.origin(i) || model.computationOf(i).name)),
    );
  }
}
