// The stacks of a profile as a tree, with the cost or the time under each frame.

import { duration, METRICS } from "./figures.js";

/** @import {Data, Metric, Profile, Profiles, Report} from "./data.js" */

/**
 * What a flame graph can show. Its total is made of parts, which the profiles give stacks.
 * @typedef {object} Measure
 * @property {string} title
 * @property {(amount: number) => string} format
 * @property {Report & Profiles} report
 * @property {number[]} instructions Of each part, or -1 for time that is not of just one.
 * @property {(part: number) => number} amountOf
 * @property {(part: number) => boolean} isBound Whether that is only a lower bound.
 * @property {(part: number) => string} nameOf
 */

/**
 * @typedef {object} Flame
 * @property {number} id Above that of its parent.
 * @property {number} frame In the profile, or -1 at the root.
 * @property {Flame | null} parent
 * @property {Map<number, Flame>} children By frame.
 * @property {number} amount
 * @property {boolean} is_lower_bound
 */

/**
 * By their keys in the URL. Measured time comes first, if there is any.
 * @param {Data} data
 * @returns {Map<string, Measure>}
 */
export function measuresOf({ time, cost, costs, instructions }) {
  /** @type {Map<string, Measure>} */
  const measures = new Map();
  if (time) {
    measures.set("time", {
      title: "Time",
      format: duration,
      report: time,
      instructions: time.parts.map(({ candidates }) =>
        candidates.length === 1 ? candidates[0] : -1,
      ),
      amountOf: (part) => time.parts[part].seconds,
      isBound: () => false,
      nameOf: (part) => time.parts[part].name,
    });
  }
  for (const [key, style] of Object.entries(METRICS)) {
    measures.set(key, {
      ...style,
      report: cost,
      instructions: cost.part_instructions,
      amountOf: (part) => costs[cost.part_costs[part]][/** @type {Metric} */ (key)],
      isBound: (part) => costs[cost.part_costs[part]].is_lower_bound,
      nameOf: (part) => instructions.name[cost.part_instructions[part]],
    });
  }
  return measures;
}

export class FlameTree {
  /** @type {Flame[]} */
  flames = [];
  /** The last frame of each part's stack. */
  leaves;

  /**
   * @param {Measure} measure
   * @param {Profile} profile
   */
  constructor(measure, profile) {
    this.measure = measure;
    this.profile = profile;
    const root = this.#add(null, -1);
    const ends = profile.stacks.map((stack) =>
      stack.reduce((parent, frame) => parent.children.get(frame) ?? this.#add(parent, frame), root),
    );
    this.leaves = profile.part_stacks.map((stack) => ends[stack]);
    this.leaves.forEach((leaf, part) => {
      leaf.amount += measure.amountOf(part);
      leaf.is_lower_bound ||= measure.isBound(part);
    });
    for (const { parent, amount, is_lower_bound } of this.flames.toReversed()) {
      if (!parent) continue;
      parent.amount += amount;
      parent.is_lower_bound ||= is_lower_bound;
    }
  }

  /**
   * The parts that have an amount under a frame.
   * @param {Flame} top
   */
  partsUnder(top) {
    const isUnder = new Uint8Array(this.flames.length);
    for (const { id, parent } of this.flames)
      isUnder[id] = id === top.id ? 1 : isUnder[parent?.id ?? 0];
    return [...this.leaves.keys()].filter(
      (part) => isUnder[this.leaves[part].id] && this.measure.amountOf(part) > 0,
    );
  }

  /**
   * The last frames of the stacks of some instructions.
   * @param {(instruction: number) => boolean} isWanted
   */
  leavesOf(isWanted) {
    const { instructions, amountOf } = this.measure;
    return new Set(
      this.leaves.filter((_, part) => isWanted(instructions[part]) && amountOf(part) > 0),
    );
  }

  /**
   * @param {Flame | null} parent
   * @param {number} frame
   */
  #add(parent, frame) {
    const id = this.flames.length;
    /** @type {Flame} */
    const flame = { id, frame, parent, children: new Map(), amount: 0, is_lower_bound: false };
    parent?.children.set(frame, flame);
    this.flames.push(flame);
    return flame;
  }
}

/**
 * Those that have an amount, largest first.
 * @param {Flame} flame
 */
export function rankedChildren({ children }) {
  return [...children.values()]
    .filter(({ amount }) => amount > 0)
    .sort((a, b) => b.amount - a.amount);
}
