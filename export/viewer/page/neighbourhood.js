// Which instructions of one computation the graph shows, and the way that the user took through them.

/** @import {Model} from "./model.js" */
/** @typedef {"operands" | "users"} Side */

/** @type {Side[]} */
export const SIDES = ["operands", "users"];
/** A computation this small is shown whole. */
const WHOLE = 16;
/** Beyond this a drawing says little, so the oldest go. */
const MOST = 80;
/** So much of the trail stays, whatever else goes. */
const MOST_TRACED = 40;
/** How many a click adds on one side, and how many a layer has at first. */
const FAN = 5;
const DEPTH = 3;
/** A side with more neighbours than this is paged through, as they would not fit a screen. */
const WIDE = 3 * FAN;

export class Neighbourhood {
  /** @type {Set<number>} The oldest come first. */
  shown = new Set();
  /** @type {number[]} What was selected, in order. The last is the selection. */
  trail = [];
  /** @type {Set<number>} What has been shown, and so is offered again only after the rest. */
  #seen = new Set();
  /** @type {Map<number, number>} Where the user came back from, to each. */
  #retreats = new Map();
  /** @type {{hub: number, side: Side, centre: number} | undefined} The last move by an arrow. */
  #move;
  #model;

  /**
   * @param {Model} model
   * @param {number} centre
   */
  constructor(model, centre) {
    this.#model = model;
    this.trail = [centre];
    const { first, size } = model.computationOf(centre);
    this.#show(size <= WHOLE ? Array.from({ length: size }, (_, i) => first + i) : [centre]);
    for (const side of SIDES) {
      let layer = [centre];
      for (let depth = 0; depth < DEPTH; depth++) {
        // The rest of a wide tuple says little about one element of it.
        const narrow = layer
          .map((i) => this.offered(i, side))
          .filter((next) => depth === 0 || next.length <= FAN);
        layer = [...new Set(narrow.flat())].slice(0, FAN);
        this.#show(layer);
      }
    }
  }

  get centre() {
    return this.trail[this.trail.length - 1];
  }

  copy() {
    const copy = new Neighbourhood(this.#model, this.centre);
    [copy.shown, copy.#seen] = [new Set(this.shown), new Set(this.#seen)];
    copy.trail = [...this.trail];
    return copy;
  }

  /**
   * Whether `i` is shown, or next to what is.
   * @param {number} i
   */
  reaches(i) {
    const isShown = (/** @type {number} */ each) => this.shown.has(each);
    return isShown(i) || SIDES.some((side) => this.neighbours(i, side).some(isShown));
  }

  /**
   * Makes `i` the centre, with a few neighbours on each side.
   * @param {number} i
   */
  visit(i) {
    if (i !== this.centre) this.trail = [...this.trail.slice(1 - MOST_TRACED), i];
    this.#show([i]);
    for (const side of SIDES) {
      const drawn = this.neighbours(i, side).filter((each) => this.shown.has(each));
      this.#show(this.offered(i, side).slice(0, Math.max(0, FAN - drawn.length)));
    }
    this.#trim(i);
  }

  /**
   * Shows more of the neighbours of `i`.
   * @param {number} i
   * @param {Side[]} sides
   */
  grow(i, sides) {
    for (const side of sides) {
      const offered = this.offered(i, side);
      // When all have had their turn, another round begins.
      for (const each of offered) this.#seen.delete(each);
      this.#show(offered.slice(0, FAN));
      this.#page(i, side);
    }
    this.#trim(i);
  }

  /**
   * Moves the centre to a neighbour, and returns it. That undoes the last move if it can.
   * @param {Side} side
   */
  step(side) {
    const { centre: hub, trail } = this;
    const neighbours = this.neighbours(hub, side);
    const wanted = [trail[trail.length - 2], this.#retreats.get(hub)];
    const centre =
      wanted.find((each) => each !== undefined && neighbours.includes(each)) ??
      neighbours.find((each) => this.shown.has(each)) ??
      neighbours[0];
    if (centre === undefined) return undefined;
    if (centre === wanted[0]) {
      trail.pop();
      this.#retreats.set(centre, hub);
    }
    this.#move = { hub, side, centre };
    return centre;
  }

  /**
   * Moves the centre along the operands, or the users, of the instruction that led to it.
   * @param {1 | -1} direction
   */
  stepAside(direction) {
    const { hub, side } = this.#move?.centre === this.centre ? this.#move : this.#likelyHub();
    if (hub === undefined) return undefined;
    const row = this.neighbours(hub, side);
    const centre = row[(row.indexOf(this.centre) + direction + row.length) % row.length];
    this.trail.pop();
    if (this.centre !== hub) this.trail.push(hub);
    this.trail.push(centre);
    this.#move = { hub, side, centre };
    this.#show([centre]);
    this.#page(hub, side);
    return centre;
  }

  /**
   * For a centre that was clicked: where the user came from, or else one of its users.
   * @returns {{hub: number | undefined, side: Side}}
   */
  #likelyHub() {
    const previous = this.trail[this.trail.length - 2];
    if (this.neighbours(this.centre, "operands").includes(previous))
      return { hub: previous, side: "users" };
    const users = this.neighbours(this.centre, "users");
    const hub = users.includes(previous) ? previous : users.find((each) => this.shown.has(each));
    return { hub, side: "operands" };
  }

  /**
   * Whether the user went straight from one of these to the other.
   * @param {number[]} ends
   */
  isTraced(ends) {
    const { trail } = this;
    return trail.some(
      (i, k) => i !== trail[k + 1] && ends.includes(i) && ends.includes(trail[k + 1]),
    );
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
   * The neighbours that are yet to be shown, or else those that have had to go.
   * @param {number} i
   * @param {Side} side
   */
  offered(i, side) {
    const hidden = this.neighbours(i, side).filter((each) => !this.shown.has(each));
    const unseen = hidden.filter((each) => !this.#seen.has(each));
    return unseen.length > 0 ? unseen : hidden;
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

  /** @param {number[]} instructions */
  #show(instructions) {
    for (const i of instructions) {
      this.shown.add(i);
      this.#seen.add(i);
    }
  }

  /**
   * Of a wide side, only the last two pages stay.
   * @param {number} i
   * @param {Side} side
   */
  #page(i, side) {
    const row = new Set(this.neighbours(i, side));
    if (row.size <= WIDE) return;
    const drawn = this.#dispensable(i).filter((each) => row.has(each));
    this.#hide(drawn.slice(0, -2 * FAN), i);
  }

  /** @param {number} spared */
  #trim(spared) {
    this.#hide(this.#dispensable(spared).slice(0, Math.max(0, this.shown.size - MOST)), spared);
  }

  /** @param {number} spared */
  #dispensable(spared) {
    return [...this.shown].filter((i) => i !== spared && !this.trail.includes(i));
  }

  /**
   * What was joined to the trail only through these goes with them.
   * @param {number[]} instructions
   * @param {number} spared
   */
  #hide(instructions, spared) {
    if (instructions.length === 0) return;
    for (const i of instructions) this.shown.delete(i);
    const joined = new Set([spared, ...this.trail]);
    for (const i of joined) {
      const around = SIDES.flatMap((side) => this.neighbours(i, side));
      for (const each of around) if (this.shown.has(each)) joined.add(each);
    }
    this.shown = new Set([...this.shown].filter((i) => joined.has(i)));
  }
}
