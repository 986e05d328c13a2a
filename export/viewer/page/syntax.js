// Colours HLO as the printer writes it.

import { standingFor } from "./copying.js";
import { html } from "./dom.js";
import { counted } from "./figures.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @typedef {{key: string, value: string}} Attribute */
/** @typedef {(name: string) => Child} Resolver Gives a link for a name that has its `%`. */

// The name of each group is its class.
const TOKEN = new RegExp(
  [
    /(?<string>"[^"\\]*(?:\\.[^"\\]*)*"?)/,
    /(?<comment>\/\*\w+=\d+\*\/)/,
    /(?<name>%[\w.-]+)/,
    /(?<keyword>^(?:HloModule|ENTRY)\b)/,
    /(?<shape>\b(?:pred|token|b?[a-z]\d\w*)\[[^\]]*\](?:\{[\d,]*(?::[^}]*)?\})?)/,
    /(?<key>\b[a-z][\w-]*(?==))/,
    /(?<literal>(?<![\w.-])-?(?:\d[\d.]*(?:e[-+]?\d+)?|inf|nan|true|false)\b)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/**
 * @param {string} text
 * @param {Resolver} [resolve]
 */
function coloured(text, resolve) {
  /** @type {Child[]} */
  const pieces = [];
  let done = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    const link = kind === "name" && resolve?.(token);
    pieces.push(text.slice(done, index), link || html(`span.${kind}`, {}, token));
    done = index + token.length;
  }
  pieces.push(text.slice(done));
  return pieces;
}

/**
 * The start of a text of any length, and a button that shows more.
 * @param {string} text
 * @param {number} limit
 * @param {Resolver} [resolve]
 * @param {(limit: number) => void} [ongrow]
 * @returns {HTMLElement}
 */
export function excerpt(text, limit, resolve, ongrow) {
  // An element for each number of a huge constant would stall the page.
  const MOST_COLOURED = 20_000;
  const comma = text.length > limit ? text.lastIndexOf(", ", limit) : -1;
  const shown = text.slice(0, comma > limit / 2 ? comma + 1 : limit).replace(/[\r\n]/g, " ");
  const element = html("span", {}, limit > MOST_COLOURED ? shown : coloured(shown, resolve));
  if (text.length <= limit) return element;
  const onclick = () => {
    const longer = excerpt(text, 8 * limit, resolve, ongrow);
    element.replaceWith(longer);
    longer.querySelector("button")?.focus({ preventScroll: true });
    ongrow?.(8 * limit);
  };
  const label = counted(text.length - shown.length, "more character");
  const more = html("button.more", { type: "button", onclick }, label);
  element.append(standingFor(more, () => text.slice(shown.length)));
  return element;
}

/**
 * Splits what follows an instruction's operands.
 * @param {string} tail Such as `0), sharding={replicated}`.
 * @returns {{inside: string, attributes: Attribute[]}} What is in the parentheses, and the rest.
 */
export function splitTail(tail) {
  /** @type {number[]} */
  const cuts = [];
  let depth = 1;
  let quote = "";
  for (let at = 0; at < tail.length; at++) {
    const character = tail[at];
    if (quote) {
      if (character === "\\") at++;
      else if (character === quote) quote = "";
    } else if (character === '"' || character === "'") quote = character;
    else if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (depth === 0 && /^, [\w.-]+=/.test(tail.slice(at, at + 80))) cuts.push(at);
  }
  const attributes = cuts.map((cut, i) => {
    const equals = tail.indexOf("=", cut);
    return { key: tail.slice(cut + 2, equals), value: tail.slice(equals + 1, cuts[i + 1]) };
  });
  return { inside: tail.slice(0, (cuts[0] ?? tail.length) - 1), attributes };
}

/**
 * Links the names in an attribute of instruction `i`.
 * @param {Session} session
 * @param {number} i
 * @param {string} key
 * @returns {Resolver}
 */
export function resolverFor(session, i, key) {
  const { callees, predecessors, names, data } = session.model;
  return (token) => {
    const name = token.slice(1);
    const callee = callees.of(i).find((c) => data.computations[c].name === name);
    const target =
      callee !== undefined && key !== "control-predecessors"
        ? data.computations[callee].root
        : predecessors.of(i).find((each) => names[each] === name);
    return target !== undefined && session.link(target, token);
  };
}
