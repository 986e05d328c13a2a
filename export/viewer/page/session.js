// The view and the selection, which live in the fragment of the URL.

import { allowMarking } from "./copying.js";
import { html } from "./dom.js";

/** @import {Model} from "./model.js" */
/** @import {Child, Keys} from "./dom.js" */
/** @typedef {Record<string, string | number | null>} Change Null removes a key. */
/** @typedef {() => void} Bookmark It puts something back where it was when this was made. */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} update
 * @property {() => void} focus
 * @property {() => Bookmark} [bookmark]
 * @property {() => Keys} [keys] They work wherever the focus is.
 * @property {(range: Range) => string | undefined} [copy] The text to copy, if it has a say.
 */

/** Browsers throttle the history, so a held key writes to it only when it is let go. */
const SETTLE_MS = 150;

export class Session {
  #parameters = new URLSearchParams();
  /** @type {Map<number, number>} The caller through which each computation was last entered. */
  #entrances = new Map();
  /** @type {Map<number, Bookmark>} By the state of an entry in the history. */
  #bookmarks = new Map();
  /** @type {WeakMap<Element, Change>} What each link does. */
  #changes = new WeakMap();
  #entry = 0;
  #pendingWrite = 0;
  /** @type {number | undefined} The instruction that the URL names, if there is one. */
  named;
  /** That, or else the costliest. */
  selected = -1;
  /** It grows whenever an instruction is chosen, and only then does a view move to the selection. */
  choices = 0;
  onchange = () => {};
  /** @type {() => Bookmark} */
  bookmark = () => () => {};

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    addEventListener("popstate", () => this.#arrive());
    this.#arrive();
  }

  /** @param {string} key */
  get(key) {
    return this.#parameters.get(key);
  }

  /**
   * @param {Change} change
   * @param {boolean} isPassing As when an arrow key moves on: Back does not stop there.
   */
  go(change, isPassing = false) {
    const next = this.#changed(change);
    if ("at" in change) this.choices++;
    if (`${next}` === `${this.#parameters}`) return this.onchange();
    const replace = () => {
      this.#pendingWrite = 0;
      history.replaceState(this.#entry, "", urlOf(this.#parameters));
    };
    const wasPending = this.#cancelWrite();
    if (isPassing) {
      this.#pendingWrite = window.setTimeout(replace, SETTLE_MS);
    } else {
      if (wasPending) replace();
      this.#leaveFor(Math.random());
      history.pushState(this.#entry, "", urlOf(next));
    }
    this.#adopt(next);
  }

  /**
   * The change that selects an instruction.
   * @param {number} i
   * @returns {Change}
   */
  at(i) {
    const nth = this.model.occurrences[i];
    return { at: this.model.names[i], nth: nth > 1 ? nth : null, step: null };
  }

  /**
   * The change that shows an instruction in the text.
   * @param {number} i
   * @param {string | null} query All that match it are listed there.
   * @returns {Change}
   */
  inText(i, query = null) {
    return { view: "text", ...this.at(i), list: query };
  }

  /**
   * @param {number | undefined} i
   * @param {boolean} isPassing
   */
  select(i, isPassing = false) {
    if (i !== undefined) this.go(this.at(i), isPassing);
  }

  /**
   * @param {Change} change
   * @param {Child[]} children
   */
  anchor(change, ...children) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      // A drag that marks text, or a click with Shift that marks more, ends in a click too.
      const selection = getSelection();
      const isMarking = !selection?.isCollapsed && link.contains(selection?.focusNode ?? null);
      if (!isMarking || event.detail === 0) this.go(change);
    };
    const link = html("a", { onclick, onpointerdown: allowMarking }, children);
    this.#changes.set(link, change);
    this.#address(link);
    return link;
  }

  /**
   * @param {number} i
   * @param {Child} label
   */
  link(i, label = this.model.names[i]) {
    return this.anchor(this.at(i), label);
  }

  /**
   * Gives a link the address that a click on it would now lead to.
   * @param {Element} link
   */
  #address(link) {
    const href = urlOf(this.#changed(this.#changes.get(link) ?? {}));
    if (href !== link.getAttribute("href")) link.setAttribute("href", href);
  }

  /**
   * The instruction to step out to, if anything calls the computation of `i`.
   * @param {number} i
   * @returns {number | undefined}
   */
  callerOf(i) {
    const computation = this.model.parents[i];
    return this.#entrances.get(computation) ?? this.model.callers.of(computation)[0];
  }

  /**
   * What that caller passes for `i`, if it is a parameter.
   * @param {number} i
   */
  argumentOf(i) {
    const entrance = this.callerOf(i);
    return this.model.argumentsFor(i).find(({ caller }) => caller === entrance)?.argument;
  }

  /** The keys that step into the selection's first callee, out again, and to the entry's root. */
  callKeys() {
    const { model } = this;
    return {
      i: () => this.select(model.data.computations[model.callees.of(this.selected)[0]]?.root),
      o: () => this.select(this.callerOf(this.selected)),
      e: () => this.select(model.rootOf(model.data.entry)),
    };
  }

  /** Follows the browser to an entry of the history, which may be one that we have not seen. */
  #arrive() {
    this.#cancelWrite();
    if (typeof history.state !== "number") history.replaceState(Math.random(), "");
    this.#leaveFor(history.state);
    this.#adopt(new URLSearchParams(location.hash.slice(1)));
    this.#bookmarks.get(this.#entry)?.();
  }

  /** @param {number} entry */
  #leaveFor(entry) {
    this.#bookmarks.set(this.#entry, this.bookmark());
    this.#entry = entry;
  }

  #cancelWrite() {
    const wasPending = this.#pendingWrite !== 0;
    clearTimeout(this.#pendingWrite);
    this.#pendingWrite = 0;
    return wasPending;
  }

  /** @param {Change} change */
  #changed(change) {
    const next = new URLSearchParams(this.#parameters);
    for (const [key, value] of Object.entries(change)) {
      if (value === null) next.delete(key);
      else next.set(key, `${value}`);
    }
    return next;
  }

  /** @param {URLSearchParams} parameters */
  #adopt(parameters) {
    this.#parameters = parameters;
    const before = this.selected;
    this.named = this.#findNamed();
    this.selected = this.named ?? this.#costliest();
    if (this.selected !== before) this.choices++;
    const computation = this.model.parents[this.selected];
    if (before >= 0 && this.model.callees.of(before).includes(computation)) {
      this.#entrances.set(computation, before);
    }
    this.onchange();
    // A new address makes the browser style a link again, so those of hidden views wait.
    for (const link of document.querySelectorAll("a[href]:not([inert] a)")) this.#address(link);
  }

  #findNamed() {
    const { names, occurrences } = this.model;
    const name = this.get("at")?.replace(/^%/, "");
    if (name === undefined) return undefined;
    const nth = Number(this.get("nth") ?? 1);
    let found = names.indexOf(name);
    while (found >= 0 && occurrences[found] !== nth) found = names.indexOf(name, found + 1);
    return found < 0 ? undefined : found;
  }

  #costliest() {
    const { cost, time, entry } = this.model.data;
    const slowest = time?.tables.at(-1)?.instructions.find((i) => i >= 0);
    return slowest ?? cost.flops_leaders[0].rows[0]?.instruction ?? this.model.rootOf(entry);
  }
}

/**
 * It is absolute, since in a notebook's frame a relative one would lead to the notebook.
 * @param {URLSearchParams} parameters
 */
function urlOf(parameters) {
  return `${location.href.split("#")[0]}#${parameters}`;
}
