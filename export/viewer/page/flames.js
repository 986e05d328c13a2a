// Draws a flame graph, and moves among its frames.

import { clamp, fill, html } from "./dom.js";
import { bounded, briefPath, percent } from "./figures.js";
import { rankedChildren } from "./flame_tree.js";
import { emptyState, shortened } from "./widgets.js";

/** @import {Flame, FlameTree} from "./flame_tree.js" */
/** @import {Session} from "./session.js" */

const FLAME_HEIGHT = 20;
/** Narrower frames are left out until the user zooms in. */
const LEAST_SHARE = 0.002;
const LEAST_LABELLED_SHARE = 0.025;
const MOST_FLAMES = 3000;

export class Flames {
  element = html("div.flames.code", { tabindex: 0, role: "group", "aria-label": "Flame graph" });
  /** @type {Map<Flame, HTMLElement>} */
  #bars = new Map();
  /** The frame that the keys are at. */
  #cursor;
  #session;
  #tree;

  /**
   * @param {Session} session
   * @param {FlameTree} tree
   * @param {Flame} top The frame that has the whole width.
   */
  constructor(session, tree, top) {
    this.#session = session;
    this.#tree = tree;
    this.#cursor = top;
    if (top.amount === 0) {
      const why = top.is_lower_bound
        ? "What could be counted has none of this cost, but not all could be counted."
        : "No instruction has any of this cost.";
      fill(this.element, emptyState("Nothing to draw", why));
      return;
    }
    const placed = placeFlames(top);
    const bars = placed.map((each) => this.#drawBar(each, top));
    const style = `height: ${(placed[placed.length - 1].depth + 1) * FLAME_HEIGHT}px`;
    fill(this.element, html("div", { style }, bars));
  }

  keys() {
    const cursor = this.#cursor;
    const siblings = cursor.parent ? rankedChildren(cursor.parent) : [];
    return {
      ArrowUp: () => this.moveCursor(cursor.parent),
      ArrowDown: () => this.moveCursor(rankedChildren(cursor)[0]),
      ArrowLeft: () => this.moveCursor(siblings[siblings.indexOf(cursor) - 1]),
      ArrowRight: () => this.moveCursor(siblings[siblings.indexOf(cursor) + 1]),
      Enter: () => cursor.amount > 0 && this.#zoom(cursor),
      r: () => this.#session.go({ frame: null }),
    };
  }

  /** A fusion is marked with what is fused into it. */
  markSelection() {
    const { model, selected } = this.#session;
    const callees = new Set(model.callees.of(selected));
    const leaves = this.#tree.leavesOf((i) => i === selected || callees.has(model.parents[i]));
    for (const [flame, bar] of this.#bars) bar.ariaCurrent = leaves.has(flame) ? "true" : null;
  }

  /** @param {Flame | null | undefined} flame */
  moveCursor(flame) {
    const bar = flame && this.#bars.get(flame);
    if (!bar) return;
    this.#bars.get(this.#cursor)?.classList.remove("at");
    this.#cursor = flame;
    bar.classList.add("at");
    // scrollIntoView() would also scroll a notebook.
    const { scrollTop, clientHeight } = this.element;
    const least = bar.offsetTop + 3 * FLAME_HEIGHT - clientHeight;
    this.element.scrollTop = clamp(scrollTop, least, bar.offsetTop);
  }

  /** @param {Flame} flame */
  describe(flame) {
    const { model } = this.#session;
    const { measure, profile, flames } = this.#tree;
    const share = percent(flame.amount, flames[0].amount) || "0%";
    const amount = `${bounded(measure.format(flame.amount), flame)} (${share})`;
    const frame = profile.frames[flame.frame];
    if (!frame) return { name: model.data.module, file: "", place: "", amount };
    const [name, file] = [model.data.texts[frame.function], model.data.texts[frame.file]];
    return { name, file, place: file && model.place(frame), amount };
  }

  /**
   * @param {{flame: Flame, depth: number, left: number}} placed
   * @param {Flame} top
   */
  #drawBar({ flame, depth, left }, top) {
    const { name, file, place, amount } = this.describe(flame);
    const width = Math.min(1, flame.amount / top.amount);
    const position = `left: ${100 * left}%; width: ${100 * width}%; top: ${depth * FLAME_HEIGHT}px`;
    const title = [name, place, amount].filter(Boolean).join("\n");
    const label = `${name} ${briefPath(place)}`.trim();
    const bar = html(
      flame.children.size === 0 || !flame.parent ? "div.flame.plain" : "div.flame",
      {
        style: `${position}; --hue: ${hueOf(file || name)}`,
        title,
        onclick: () => this.#zoom(flame),
      },
      width >= LEAST_LABELLED_SHARE && shortened(label, title),
    );
    bar.classList.toggle("caller", flame.id < top.id);
    this.#bars.set(flame, bar);
    return bar;
  }

  /**
   * Gives a frame the whole width, and selects its costliest instruction.
   * @param {Flame} flame
   */
  #zoom(flame) {
    const { amountOf, instructions } = this.#tree.measure;
    const costliest = this.#tree
      .partsUnder(flame)
      .reduce((a, b) => (amountOf(b) > amountOf(a) ? b : a));
    const selection = instructions[costliest] < 0 ? {} : this.#session.at(instructions[costliest]);
    this.#session.go({ ...selection, frame: flame.id || null, table: null });
  }
}

/**
 * The callers of `top`, and the frames under it that are wide enough, a layer at a time.
 * @param {Flame} top
 */
function placeFlames(top) {
  const callers = [];
  for (let flame = top.parent; flame; flame = flame.parent) callers.unshift(flame);
  const placed = [...callers, top].map((flame, depth) => ({ flame, depth, left: 0 }));
  for (let i = callers.length; i < placed.length && placed.length < MOST_FLAMES; i++) {
    let { flame, depth, left } = placed[i];
    for (const child of rankedChildren(flame)) {
      if (child.amount < LEAST_SHARE * top.amount) break;
      placed.push({ flame: child, depth: depth + 1, left });
      left += child.amount / top.amount;
    }
  }
  return placed;
}

/**
 * The same for the same text, so that a file's frames share a colour.
 * @param {string} text
 */
function hueOf(text) {
  let hash = 0;
  for (const character of text.slice(-40)) hash = (31 * hash + character.charCodeAt(0)) % 9973;
  return 150 + (hash % 10) * 17;
}
