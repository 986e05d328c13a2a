// Shows a backend config as a tree, if it is JSON.

import { html } from "./dom.js";
import { counted } from "./figures.js";
import { excerpt } from "./syntax.js";
import { growingList, section } from "./widgets.js";

/** How much of a value in the details is shown at first. */
export const VALUE_LENGTH = 240;

/** A number as it was written, which a double may not hold. */
class Numeral extends String {}

/** @param {string | undefined} config */
export function configSection(config) {
  if (config === undefined) return null;
  /** @type {(key: string, value: unknown, context?: {source?: string}) => unknown} */
  const keepDigits = (_, value, context) =>
    typeof value === "number" ? new Numeral(context?.source ?? value) : value;
  try {
    if (config.startsWith("{")) {
      return section(
        "Backend config",
        html("div.code", {}, branches(JSON.parse(config, keepDigits), 0)),
      );
    }
  } catch {
    // XLA does not require it to be JSON.
  }
  return section("Backend config", html("p.code", {}, excerpt(config, VALUE_LENGTH)));
}

/**
 * The members of a JSON object or array. Deeper ones are made when they are opened.
 * @param {object} parent
 * @param {number} depth
 * @returns {HTMLElement}
 */
function branches(parent, depth) {
  const members = Object.entries(parent);
  /** @param {number} index */
  const branch = (index) => {
    const [key, value] = members[index];
    const label = html("span.key", {}, key);
    const leaf = leafText(value);
    if (leaf !== null) return html("p.hanging", {}, label, " ", excerpt(leaf, VALUE_LENGTH));
    const size = counted(Object.keys(value).length, Array.isArray(value) ? "item" : "key");
    const summary = html("summary", {}, label, " ", html("span.comment", {}, size));
    const details = html("details", { open: depth < 2 ? "" : undefined }, summary);
    const open = () => summary.nextSibling ?? details.append(branches(value, depth + 1));
    if (depth < 2) open();
    details.ontoggle = open;
    return details;
  };
  return growingList(members.length, branch, depth === 0 ? 16 : 8);
}

/**
 * A JSON value on one line, or null if it has a structure to show.
 * @param {unknown} value
 * @returns {string | null}
 */
function leafText(value) {
  /** @param {unknown} each */
  const scalar = (each) => {
    if (each instanceof Numeral) return `${each}`;
    return each !== null && typeof each === "object" ? null : JSON.stringify(each);
  };
  if (!Array.isArray(value))
    return scalar(value) ?? (Object.keys(Object(value)).length ? null : "{}");
  const items = value.map(scalar);
  return items.includes(null) ? null : `[${items.join(", ")}]`;
}
