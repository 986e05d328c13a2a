// Questions about the module, answered from the columns of its data.

import { briefPath } from "./figures.js";
import { splitTail } from "./syntax.js";

/** @import {Data, EdgeColumns, Frame} from "./data.js" */

/** The most frames of a stack that are followed, as in a profile. */
const MAX_FRAMES = 128;

/** A list of numbers for each of some rows, in one array. */
class Lists {
  /**
   * @param {ArrayLike<number>} counts
   * @param {Int32Array} items
   */
  constructor(counts, items) {
    this.starts = new Int32Array(counts.length + 1);
    for (let row = 0; row < counts.length; row++) {
      this.starts[row + 1] = this.starts[row] + counts[row];
    }
    this.items = items;
  }

  /** @param {number} row */
  of(row) {
    return this.items.subarray(this.starts[row], this.starts[row + 1]);
  }

  /** @param {(row: number, at: number) => void} visit */
  forEach(visit) {
    for (let row = 0, at = 0; at < this.items.length; at++) {
      while (at >= this.starts[row + 1]) row++;
      visit(row, at);
    }
  }

  /**
   * For each item, the rows that hold it, each once.
   * @param {number} limit Above every item.
   */
  inverted(limit) {
    /** @param {(item: number, row: number) => void} visit */
    const forEachDistinct = (visit) => {
      const lastRow = new Int32Array(limit).fill(-1);
      this.forEach((row, at) => {
        const item = this.items[at];
        if (lastRow[item] !== row) visit(item, row);
        lastRow[item] = row;
      });
    };
    const counts = new Int32Array(limit);
    forEachDistinct((item) => counts[item]++);
    const inverse = new Lists(counts, new Int32Array(counts.reduce((a, b) => a + b, 0)));
    const next = inverse.starts.slice();
    forEachDistinct((item, row) => {
      inverse.items[next[item]++] = row;
    });
    return inverse;
  }
}

/** @param {EdgeColumns} columns */
function backwardEdges({ counts, targets }) {
  const lists = new Lists(counts, Int32Array.from(targets));
  lists.forEach((row, at) => {
    lists.items[at] = row - targets[at];
  });
  return lists;
}

export class Model {
  /** @type {Map<number, ReturnType<typeof splitTail>>} A kernel's config may have megabytes. */
  #tails = new Map();

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.names = data.instructions.name;
    this.size = this.names.length;
    this.operands = backwardEdges(data.operands);
    this.users = this.operands.inverted(this.size);
    this.predecessors = backwardEdges(data.predecessors);
    this.successors = this.predecessors.inverted(this.size);
    this.callees = new Lists(data.callees.counts, Int32Array.from(data.callees.targets));
    this.callers = this.callees.inverted(data.computations.length);
    this.parents = new Int32Array(this.size);
    data.computations.forEach(({ first, size }, c) => {
      this.parents.fill(c, first, first + size);
    });
    /** Computations may share names, so each is numbered among its namesakes, from 1. */
    this.occurrences = numberRepeats(this.names);
    this.memory = typeof data.memory === "string" ? null : data.memory;
    this.times = new Map(data.time?.inclusive.map((time) => [time.instruction, time]));
    this.faulty = new Set(data.diagnostics.map(({ instruction }) => instruction));
    this.hasOrigins =
      data.frames.length > 0 || data.instructions.op_name.some((id) => data.texts[id] !== "");
  }

  /** @param {number} i */
  computationOf(i) {
    return this.data.computations[this.parents[i]];
  }

  /** @param {number} i */
  isRoot(i) {
    return this.computationOf(i).root === i;
  }

  /** @param {number} computation */
  rootOf(computation) {
    return this.data.computations[computation].root;
  }

  /**
   * What each caller of its computation passes for a parameter. Nothing else has any.
   * @param {number} i
   */
  argumentsFor(i) {
    if (this.text("opcode", i) !== "parameter") return [];
    const number = Number(this.tail(i).inside);
    return [...this.callers.of(this.parents[i])].flatMap((caller) => {
      const passed = Array.from(this.callees.of(caller), (callee, position) => {
        const first = this.data.first_arguments[this.callees.starts[caller] + position];
        return callee === this.parents[i] && first >= 0
          ? this.operands.of(caller)[first + number]
          : undefined;
      });
      return passed.flatMap((argument) => (argument === undefined ? [] : { caller, argument }));
    });
  }

  /**
   * @param {"opcode" | "operation" | "op_name" | "tail"} column
   * @param {number} i
   */
  text(column, i) {
    return this.data.texts[this.data.instructions[column][i]];
  }

  /**
   * What is in its parentheses if that is no operand, and its attributes.
   * @param {number} i
   */
  tail(i) {
    const id = this.data.instructions.tail[i];
    const parts = this.#tails.get(id) ?? splitTail(this.data.texts[id]);
    this.#tails.set(id, parts);
    return parts;
  }

  /**
   * @param {number} i
   * @param {string} key
   */
  attribute(i, key) {
    return this.tail(i).attributes.find((each) => each.key === key)?.value;
  }

  /** @param {number} i */
  shape(i) {
    return this.data.shapes[this.data.instructions.shape[i]];
  }

  /** @param {number} i */
  line(i) {
    return i + this.data.instructions.line_offset[i];
  }

  /**
   * The instruction whose metadata says where this one came from, which may have none.
   * @param {number} i
   */
  blamed(i) {
    return i - this.data.instructions.to_blamed[i];
  }

  /**
   * The innermost frame of its stack, or -1.
   * @param {number} i
   */
  frameOf(i) {
    return this.data.innermost_frames[this.blamed(i)];
  }

  /**
   * A frame and its callers, innermost first.
   * @param {number} innermost
   */
  stack(innermost) {
    /** @type {Set<Frame>} */
    const stack = new Set();
    let frame = this.data.frames[innermost];
    while (frame && !stack.has(frame) && stack.size < MAX_FRAMES) {
      stack.add(frame);
      frame = this.data.frames[frame.parent];
    }
    return [...stack];
  }

  /** @param {Frame} frame */
  place({ file, line }) {
    return `${this.data.texts[file]}:${line}`;
  }

  /**
   * Its source line, or else the end of its op_name, or else nothing.
   * @param {number} i
   */
  origin(i) {
    const frame = this.data.frames[this.frameOf(i)];
    return briefPath(frame ? this.place(frame) : this.text("op_name", this.blamed(i)));
  }
}

/** @param {string[]} names */
function numberRepeats(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count;
  });
}
