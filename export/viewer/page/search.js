// Finds instructions by name, opcode, shape, source file or scope.

import { clamp, dispatchKey, html, listKeys } from "./dom.js";
import { exact } from "./figures.js";
import { VirtualList } from "./virtual_list.js";

/** @import {Model} from "./model.js" */
/** @import {Session} from "./session.js" */
/** @typedef {(i: number) => boolean} Test */

/**
 * For each field, what makes the test for a word. A shared text is tried only once.
 * @param {Model} model
 * @returns {Record<string, (has: (text: string) => boolean) => Test>}
 */
function fieldsOf(model) {
  const { texts, shapes, frames, computations, instructions, innermost_frames } = model.data;
  /**
   * @template Row
   * @param {Row[]} table
   * @param {(row: Row) => string} textOf
   * @param {(i: number) => number} idOf Its row of the table, or -1.
   * @returns {(has: (text: string) => boolean) => Test}
   */
  const field = (table, textOf, idOf) => (has) => {
    /** @type {(boolean | null)[]} */
    const known = new Array(table.length).fill(null);
    return (i) => {
      const id = idOf(i);
      if (id < 0) return false;
      known[id] ??= has(textOf(table[id]));
      return known[id];
    };
  };
  /** @param {number[]} column */
  const textField = (column) => field(texts, String, (i) => column[i]);
  /** @param {number} i */
  const frameOf = (i) => innermost_frames[model.blamed(i)];
  return {
    name: (has) => (i) =>
      has(model.names[i]) || (model.isRoot(i) && has(model.computationOf(i).name)),
    op: textField(instructions.operation),
    shape: field(
      shapes,
      ({ text }) => text,
      (i) => instructions.shape[i],
    ),
    file: field(frames, (frame) => model.place(frame), frameOf),
    scope: textField(instructions.op_name),
    in: field(
      computations,
      ({ name }) => name,
      (i) => model.parents[i],
    ),
    attr: textField(instructions.tail),
  };
}

/** Those that a word with no prefix is tried on, best first. */
const USUAL_FIELDS = ["op", "name", "shape", "file", "scope"];

/**
 * The instructions that have every word of the query, best first.
 * @param {Model} model
 * @param {string} query
 */
function findInstructions(model, query) {
  const fields = fieldsOf(model);
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const terms = words.map((word) => {
    const prefix = word.slice(0, word.indexOf(":") + 1).slice(0, -1);
    const isField = Object.hasOwn(fields, prefix);
    const wanted = word.slice(isField ? prefix.length + 1 : 0).replace(/^%/, "");
    const has = (/** @type {string} */ text) => text.toLowerCase().includes(wanted);
    const tests = (isField ? [prefix] : USUAL_FIELDS).map((name) => fields[name](has));
    return { wanted, tests };
  });
  if (terms.length === 0) return [];
  /** @type {number[][]} */
  const ranks = [[], ...USUAL_FIELDS.map(() => [])];
  const [first, ...others] = terms;
  for (let i = 0; i < model.size; i++) {
    const rank = first.tests.findIndex((test) => test(i));
    if (rank < 0 || !others.every(({ tests }) => tests.some((test) => test(i)))) continue;
    ranks[model.names[i].toLowerCase() === first.wanted ? 0 : rank + 1].push(i);
  }
  return ranks.flat();
}

export class Search {
  /** @type {number[]} */
  #found = [];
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
      placeholder: "Search names, opcodes, shapes, files",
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
    if (target >= 0) this.#session.select(target, true);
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
    const hint = "Narrow a word with name: op: shape: file: scope: in: attr:";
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
    this.#session.select(this.#found[index]);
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
      html("span", {}, model.names[i]),
      html("span.opcode", {}, model.text("operation", i)),
      html("span.shape", {}, model.shape(i).brief),
      html("span.faint", {}, model.origin(i) || model.computationOf(i).name),
    );
  }
}
