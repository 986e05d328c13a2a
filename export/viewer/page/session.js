// The view and the selection, which live in the fragment of the URL.

import { html } from "./dom.js";

/** @import {Model} from "./model.js" */
/** @import {Child} from "./dom.js" */
/** @typedef {Record<string, string | number | null>} Change Null removes a key. */
/** @typedef {{element: HTMLElement, update: () => void, focus: () => void}} View */

/** Browsers throttle the history, so a held key writes to it only when it is let go. */
const SETTLE_MS = 150;

export class Session {
  #parameters = new URLSearchParams();
  /** @type {Map<number, number>} The caller through which each computation was last entered. */
  #entrances = new Map();
  #pendingWrite = 0;
  /** @type {number | undefined} The instruction that the URL names, if there is one. */
  named;
  /** That, or else the costliest. */
  selected = 0;
  onchange = () => {};

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const read = () => {
      this.#cancelWrite();
      this.#adopt(new URLSearchParams(location.hash.slice(1)));
    };
    addEventListener("hashchange", read);
    read();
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
    if (`${next}` === `${this.#parameters}`) return this.onchange();
    const replace = () => {
      this.#pendingWrite = 0;
      history.replaceState(null, "", urlOf(this.#parameters));
    };
    const wasPending = this.#cancelWrite();
    if (isPassing) {
      this.#pendingWrite = window.setTimeout(replace, SETTLE_MS);
    } else {
      if (wasPending) replace();
      history.pushState(null, "", urlOf(next));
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
   * @param {number} i
   * @param {boolean} isPassing
   */
  select(i, isPassing = false) {
    this.go(this.at(i), isPassing);
  }

  /**
   * @param {Change} change
   * @param {Child[]} children
   */
  anchor(change, ...children) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.go(change);
    };
    return html("a", { href: urlOf(this.#changed(change)), onclick }, children);
  }

  /**
   * @param {number} i
   * @param {string} label
   */
  link(i, label = this.model.names[i]) {
    return this.anchor(this.at(i), label);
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

  /** The keys that step into the selection's first callee, and out again. */
  callKeys() {
    const { callees, data } = this.model;
    /** @param {number | undefined} i */
    const select = (i) => i !== undefined && this.select(i);
    return {
      i: () => select(data.computations[callees.of(this.selected)[0]]?.root),
      o: () => select(this.callerOf(this.selected)),
    };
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
    const computation = this.model.parents[this.selected];
    if (this.model.callees.of(before).includes(computation)) {
      this.#entrances.set(computation, before);
    }
    this.onchange();
  }

  #findNamed() {
    const { names, occurrences } = this.model;
    const name = this.get("at");
    if (name === null) return undefined;
    const nth = Number(this.get("nth") ?? 1);
    let found = names.indexOf(name);
    while (found >= 0 && occurrences[found] !== nth) found = names.indexOf(name, found + 1);
    return found < 0 ? undefined : found;
  }

  #costliest() {
    const { cost, computations, entry } = this.model.data;
    return cost.flops_leaders[0].rows[0]?.instruction ?? computations[entry].root;
  }
}

/**
 * It is absolute, since in a notebook's frame a relative one would lead to the notebook.
 * @param {URLSearchParams} parameters
 */
function urlOf(parameters) {
  return `${location.href.split("#")[0]}#${parameters}`;
}
