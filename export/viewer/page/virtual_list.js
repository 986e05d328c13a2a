// A list that has elements only for the rows in sight, and for the ends of the text that is marked.

import { markedRange } from "./copying.js";
import { clamp, fill, html } from "./dom.js";

/** Browsers limit an element's height. A taller list scrolls more than a pixel for each. */
const MAX_HEIGHT = 15e6;
/** Rows beyond each edge, so that a quick scroll shows no gap. */
const MARGIN = 4;

export class VirtualList {
  #rows = html("div.window");
  #extent = html("div.extent", {}, this.#rows);
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #makeRow;
  #length = 0;

  /**
   * @param {number} rowHeight In pixels.
   * @param {(index: number) => HTMLElement} makeRow
   * @param {import("./dom.js").Properties} properties
   */
  constructor(rowHeight, makeRow, properties) {
    this.rowHeight = rowHeight;
    this.#makeRow = makeRow;
    this.element = html(
      "div.virtual",
      { style: `--row: ${rowHeight}px`, onscroll: () => this.#draw(), ...properties },
      this.#extent,
    );
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {number} length */
  resize(length) {
    this.#length = length;
    this.#extent.style.height = `${Math.min(length * this.rowHeight, MAX_HEIGHT)}px`;
  }

  get pageLength() {
    return Math.max(1, Math.floor(this.element.clientHeight / this.rowHeight) - 1);
  }

  /**
   * Draws the rows afresh.
   * @param {number} [revealed] A row to scroll to.
   */
  refresh(revealed) {
    this.#drawn.clear();
    fill(this.#rows);
    if (revealed === undefined) this.#draw();
    else this.reveal(revealed);
  }

  /** How far the rows move for a pixel of scrolling. */
  get #gearing() {
    const height = this.#length * this.rowHeight;
    const { clientHeight } = this.element;
    return height > MAX_HEIGHT ? (height - clientHeight) / (MAX_HEIGHT - clientHeight) : 1;
  }

  /**
   * Scrolls to a row, if it is out of sight.
   * @param {number} index
   */
  reveal(index) {
    const { element, rowHeight } = this;
    const top = element.scrollTop * this.#gearing;
    const row = index * rowHeight;
    const nearest = clamp(top, row + rowHeight - element.clientHeight, row);
    const isNear = Math.abs(nearest - top) <= 4 * rowHeight;
    element.scrollTop = (isNear ? nearest : row - element.clientHeight / 3) / this.#gearing;
    this.#draw();
  }

  /** @returns {import("./session.js").Bookmark} */
  bookmark() {
    const { scrollLeft, scrollTop } = this.element;
    return () => {
      this.element.scrollTop = scrollTop;
      this.scrollSidewaysTo(scrollLeft);
      this.#draw();
    };
  }

  /** @param {number} scrollLeft It may be beyond the end of every row in sight. */
  scrollSidewaysTo(scrollLeft) {
    this.#widen(scrollLeft);
    this.element.scrollLeft = scrollLeft;
  }

  /** @param {number[]} ends The first and the last row to mark. */
  mark(ends = [0, this.#length - 1]) {
    this.#draw(ends);
    const [first, last] = ends.map((index) => /** @type {Node} */ (this.#drawn.get(index)));
    getSelection()?.setBaseAndExtent(first, 0, last, last.childNodes.length);
  }

  /**
   * The rows with elements that a range touches, in order. Those between them are in it too.
   * @param {Range} range
   */
  rowsIn(range) {
    const touched = [...this.#drawn].filter(([, element]) => range.intersectsNode(element));
    return touched
      .map(([index, element]) => ({ index, element }))
      .sort((a, b) => a.index - b.index);
  }

  /** @param {number[]} also Rows to draw, even if they are out of sight. */
  #draw(also = []) {
    const { scrollTop, scrollLeft } = this.element;
    const top = scrollTop * this.#gearing;
    const first = Math.max(0, Math.floor(top / this.rowHeight) - MARGIN);
    const length = Math.min(this.#length - first, this.pageLength + 2 * MARGIN);
    const wanted = new Set([...Array.from({ length }, (_, i) => first + i), ...also]);
    const marked = markedRange();
    const ends = marked ? [marked.startContainer, marked.endContainer] : [];
    for (const [index, row] of this.#drawn) {
      if (ends.some((end) => row.contains(end))) wanted.add(index);
      if (wanted.has(index)) continue;
      row.remove();
      this.#drawn.delete(index);
    }
    // Rows that stay are not moved, which would lose what is marked.
    let next = this.#rows.firstChild;
    for (const index of [...wanted].sort((a, b) => a - b)) {
      const row = this.#drawn.get(index) ?? this.#rows.insertBefore(this.#makeRow(index), next);
      row.classList.toggle("away", index < first || index >= first + length);
      this.#drawn.set(index, row);
      next = row.nextSibling;
    }
    this.#rows.style.top = `${scrollTop + first * this.rowHeight - top}px`;
    this.#widen(scrollLeft);
  }

  /**
   * Short rows must not pull the view back to the left.
   * @param {number} scrollLeft
   */
  #widen(scrollLeft) {
    this.#extent.style.width = scrollLeft > 0 ? `calc(100% + ${scrollLeft}px)` : "";
  }
}
