// Numbers and paths as a person reads them. A report brings its own text, so these are only for
// what the page adds up as one clicks; they round as the commands do.

/** @import {Metric} from "./data.js" */

const GROUPED = new Intl.NumberFormat("en-US");

/**
 * "144,842".
 * @param {number} value
 */
export function exact(value) {
  return value > Number.MAX_SAFE_INTEGER ? value.toExponential(2) : GROUPED.format(value);
}

/**
 * "1 operand", "2 operands".
 * @param {number} value
 * @param {string} noun
 */
export function counted(value, noun) {
  return `${exact(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/**
 * As toFixed(), but an exact half goes to the even digit, as in C.
 * @param {number} value
 * @param {number} digits
 */
function fixed(value, digits) {
  const isHalfAboveEven = /[02468]\.?50{30}$/.test(value.toFixed(digits + 31));
  return (isHalfAboveEven ? value - 0.1 ** (digits + 1) : value).toFixed(digits);
}

/**
 * @param {number} value In the first of the units.
 * @param {string[]} units Each is a thousand times the one before.
 */
function threeDigits(value, units) {
  let scaled = value;
  for (const unit of units) {
    if (scaled < 999.5) return `${fixed(scaled, +(scaled < 9.995) + +(scaled < 99.95))} ${unit}`;
    scaled /= 1000;
  }
  return `${(1000 * scaled).toExponential(2)} ${units.at(-1)}`;
}

/**
 * "999", "1.50 k", "812 T".
 * @param {number} value
 */
export function count(value) {
  return value < 1000 ? `${value}` : threeDigits(value / 1000, [..."kMGTPE"]);
}

/**
 * "236 us", "2.48 ms".
 * @param {number} seconds
 */
export function duration(seconds) {
  return threeDigits(1e9 * seconds, ["ns", "us", "ms", "s"]);
}

/**
 * "96 B", "8.0 KiB".
 * @param {number} value
 */
export function bytes(value) {
  if (value < 1024) return `${value} B`;
  let scaled = value;
  for (const unit of "KMGTPE") {
    scaled /= 1024;
    if (scaled < 1024) return `${fixed(scaled, 1)} ${unit}iB`;
  }
  return `${value.toExponential(2)} B`;
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return whole > 0 ? `${fixed((100 * part) / whole, 1)}%` : "";
}

/**
 * @param {string} figure
 * @param {{is_lower_bound: boolean}} amount
 */
export function bounded(figure, { is_lower_bound }) {
  return is_lower_bound ? `≥ ${figure}` : figure;
}

/**
 * The text of a report's cell, with a proper sign for a lower bound.
 * @param {string} text
 */
export function shown(text) {
  return text.replace(/^>= /, "≥ ");
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The last two parts of a file's path or of an op_name.
 * @param {string} path
 */
export function briefPath(path) {
  return path.slice(path.lastIndexOf("/", path.lastIndexOf("/") - 1) + 1);
}

/** @type {Record<Metric, {title: string, format: (value: number) => string}>} */
export const METRICS = {
  flops: { title: "FLOPs", format: count },
  matrix_flops: { title: "Matrix FLOPs", format: count },
  transcendentals: { title: "Transcendentals", format: count },
  bytes_accessed: { title: "Bytes accessed", format: bytes },
};
