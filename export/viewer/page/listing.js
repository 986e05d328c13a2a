// The module as rows of plain text.

/** @import {Model} from "./model.js" */

/**
 * A row is an instruction, or else it has its text. That of a computation's head has its root too.
 * @typedef {{instruction: number} | {text: string, line?: number, root?: number}} ListingRow
 */

/** A computation's head and tail, and the blank line after it. */
const EXTRA_ROWS = 3;

export class Listing {
  #model;
  #preamble;

  /** @param {Model} model */
  constructor(model) {
    const { data, size } = model;
    this.#model = model;
    this.#preamble = [data.header, "", ...data.frame_tables.split("\n").slice(0, -1)];
    this.length = this.#preamble.length + size + EXTRA_ROWS * data.computations.length;
  }

  /** @param {number} i */
  rowOf(i) {
    return this.#preamble.length + EXTRA_ROWS * this.#model.parents[i] + 1 + i;
  }

  /**
   * @param {number} row
   * @returns {ListingRow}
   */
  at(row) {
    if (row < this.#preamble.length) return { text: this.#preamble[row] };
    const { head, tail, first, size, line, root } = this.#computationAt(row);
    const offset = row - this.rowOf(first);
    if (offset < 0) return { text: head, line, root };
    return offset < size ? { instruction: first + offset } : { text: offset === size ? tail : "" };
  }

  /**
   * The rows from `first` to `last`, each whole.
   * @param {number} first
   * @param {number} last
   */
  text(first, last) {
    let text = "";
    for (let row = first; row <= last; row++) {
      const found = this.at(row);
      text += `${"text" in found ? found.text : this.#instructionText(found.instruction)}\n`;
    }
    return text;
  }

  /**
   * @param {number} i
   * @param {number} start The operands before this are left out.
   */
  operandText(i, start = 0) {
    const { operands, names } = this.#model;
    const written = Array.from(operands.of(i).subarray(start), (operand, k) => {
      const position = start + k;
      return `${position > 0 ? ", " : ""}${indexMark(position)}%${names[operand]}`;
    });
    return written.join("");
  }

  /** @param {number} i */
  #instructionText(i) {
    const model = this.#model;
    const name = `${model.isRoot(i) ? "ROOT " : ""}%${model.names[i]}`;
    const call = `${model.text("opcode", i)}(${this.operandText(i)}${model.text("tail", i)}`;
    return `  ${name} = ${model.shape(i).text} ${call}`;
  }

  /** @param {number} row */
  #computationAt(row) {
    const { computations } = this.#model.data;
    let [low, high] = [0, computations.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.rowOf(computations[middle].first) - 1 <= row) low = middle;
      else high = middle - 1;
    }
    return computations[low];
  }
}

/**
 * The comment that XLA writes before every fifth operand.
 * @param {number} position
 */
export function indexMark(position) {
  return position > 0 && position % 5 === 0 ? `/*index=${position}*/` : "";
}
