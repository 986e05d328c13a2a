// The stacks of a profile as a tree, with the cost under each frame.

/** @import {Data, Metric, Profile} from "./data.js" */

/**
 * @typedef {object} Flame
 * @property {number} id Above that of its parent.
 * @property {number} frame In the profile, or -1 at the root.
 * @property {Flame | null} parent
 * @property {Map<number, Flame>} children By frame.
 * @property {number} amount
 */

export class FlameTree {
  /** @type {Flame[]} */
  flames = [{ id: 0, frame: -1, parent: null, children: new Map(), amount: 0 }];
  #data;
  #leaves;

  /**
   * @param {Data} data
   * @param {Profile} profile
   * @param {Metric} metric
   */
  constructor(data, profile, metric) {
    this.#data = data;
    this.profile = profile;
    this.metric = metric;
    const ends = profile.stacks.map((stack) =>
      stack.reduce((parent, frame) => this.#childOf(parent, frame), this.flames[0]),
    );
    this.#leaves = profile.part_stacks.map((stack) => ends[stack]);
    this.#leaves.forEach((leaf, part) => {
      leaf.amount += this.amountOf(part);
    });
    for (const { parent, amount } of this.flames.toReversed()) if (parent) parent.amount += amount;
  }

  /** @param {number} part */
  amountOf(part) {
    return this.#data.costs[this.#data.cost.part_costs[part]][this.metric];
  }

  /**
   * The parts of the cost that have an amount under a frame.
   * @param {Flame} top
   */
  partsUnder(top) {
    const isUnder = new Uint8Array(this.flames.length);
    for (const { id, parent } of this.flames)
      isUnder[id] = id === top.id ? 1 : isUnder[parent?.id ?? 0];
    return [...this.#leaves.keys()].filter(
      (part) => isUnder[this.#leaves[part].id] && this.amountOf(part) > 0,
    );
  }

  /**
   * The last frames of the stacks of some instructions.
   * @param {(instruction: number) => boolean} isWanted
   */
  leavesOf(isWanted) {
    const instructions = this.#data.cost.part_instructions;
    return new Set(
      this.#leaves.filter((_, part) => isWanted(instructions[part]) && this.amountOf(part) > 0),
    );
  }

  /**
   * @param {Flame} parent
   * @param {number} frame
   */
  #childOf(parent, frame) {
    const known = parent.children.get(frame);
    if (known) return known;
    const child = { id: this.flames.length, frame, parent, children: new Map(), amount: 0 };
    parent.children.set(frame, child);
    this.flames.push(child);
    return child;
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
