// Which instructions the graph shows. They are few, and all of one computation.

/** @import {Model} from "./model.js" */
/** @typedef {"operands" | "users"} Side */

/** A computation this small is shown whole. */
const WHOLE = 16;
/** Beyond this a drawing says little, and it starts afresh. */
const MOST = 80;
/** How many a click adds on one side, and how many a layer has at first. */
const FAN = 5;
const DEPTHS = { operands: 3, users: 3 };

export class Neighbourhood {
  /** @type {Set<number>} */
  shown = new Set();
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  /** @param {number} centre */
  reset(centre) {
    const { first, size } = this.#model.computationOf(centre);
    if (size <= WHOLE) {
      this.shown = new Set(Array.from({ length: size }, (_, i) => first + i));
      return;
    }
    this.shown = new Set([centre]);
    for (const side of /** @type {Side[]} */ (["operands", "users"])) {
      let layer = [centre];
      for (let depth = 0; depth < DEPTHS[side]; depth++) {
        // The rest of a wide tuple says little about one element of it.
        const narrow = layer
          .map((i) => this.hidden(i, side))
          .filter((next) => depth === 0 || next.length <= FAN);
        layer = [...new Set(narrow.flat())].slice(0, FAN);
        for (const i of layer) this.shown.add(i);
      }
    }
  }

  /**
   * Shows more of the neighbours of `i`.
   * @param {number} i
   * @param {Side[]} sides
   */
  grow(i, sides) {
    const added = sides.flatMap((side) => this.hidden(i, side).slice(0, FAN));
    if (this.shown.size + added.length > MOST) this.reset(i);
    for (const each of added) this.shown.add(each);
  }

  /**
   * The neighbours on one side, by value or by a control edge.
   * @param {number} i
   * @param {Side} side
   */
  neighbours(i, side) {
    const controls = side === "operands" ? this.#model.predecessors : this.#model.successors;
    return [...new Set([...this.#model[side].of(i), ...controls.of(i)])];
  }

  /**
   * @param {number} i
   * @param {Side} side
   */
  hidden(i, side) {
    return this.neighbours(i, side).filter((each) => !this.shown.has(each));
  }

  /**
   * The edges among `nodes`. One with no operand positions is a control edge.
   * @param {number[]} nodes
   */
  edges(nodes) {
    return nodes.flatMap((user, to) => {
      /** @type {Map<number, number[]>} */
      const positions = new Map();
      this.#model.operands.of(user).forEach((operand, position) => {
        if (!this.shown.has(operand)) return;
        if (!positions.has(operand)) positions.set(operand, []);
        positions.get(operand)?.push(position);
      });
      for (const each of this.#model.predecessors.of(user)) {
        if (this.shown.has(each) && !positions.has(each)) positions.set(each, []);
      }
      return [...positions].map(([i, positions]) => ({ from: nodes.indexOf(i), to, positions }));
    });
  }
}
