// A flame graph of the cost, and the instructions under one of its frames.

import { clamp, dispatchKey, fill, html, refill } from "./dom.js";
import { briefPath, counted, METRICS, percent, shown } from "./figures.js";
import { FlameTree, rankedChildren } from "./flame_tree.js";
import { identityColumns, numberColumn, shapeColumn, Table } from "./table.js";
import { choice, emptyState, notice, tag } from "./widgets.js";

/** @import {Metric, Profile} from "./data.js" */
/** @import {Flame} from "./flame_tree.js" */
/** @import {Session} from "./session.js" */

const FLAME_HEIGHT = 20;
/** Narrower frames are left out until the user zooms in. */
const LEAST_SHARE = 0.002;
const LEAST_LABELLED_SHARE = 0.025;
const MOST_FLAMES = 3000;

export class CostView {
  #toolbar = html("div.toolbar");
  #caption = html("div.toolbar");
  /** @type {Map<Flame, HTMLElement>} */
  #bars = new Map();
  #session;
  #graph;
  #table;
  #tree;
  /** @type {Flame | undefined} The frame that has the whole width. */
  #top;
  /** The frame that the keys are at. */
  #cursor;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const { model } = session;
    this.#tree = this.#wantedTree();
    this.#cursor = this.#tree.flames[0];
    this.#graph = html("div.flames", {
      tabindex: 0,
      role: "group",
      "aria-label": "Flame graph",
      onkeydown: (event) => this.#onKey(event),
    });
    this.#table = partTable(session, () => this.#tree);
    const bare =
      !model.hasOrigins &&
      html("p.notice", {}, "The module has no metadata, so its cost is shown by opcode alone.");
    const parts = [
      this.#toolbar,
      notice(model.data.cost),
      bare,
      this.#graph,
      this.#caption,
      this.#table.element,
    ];
    this.element = html("div.stack", {}, parts);
  }

  focus() {
    this.#graph.focus();
  }

  update() {
    this.#tree = this.#wantedTree(this.#tree);
    const { flames } = this.#tree;
    const wanted = flames[Number(this.#session.get("frame"))];
    const top = wanted?.amount > 0 ? wanted : flames[0];
    if (top === this.#top) {
      this.#table.update();
    } else {
      this.#top = top;
      this.#drawToolbar();
      this.#drawFlames(top);
      this.#listParts(top);
    }
    this.#markSelection();
  }

  /** @param {FlameTree} [current] */
  #wantedTree(current) {
    const { data } = this.#session.model;
    const by = this.#session.get("by");
    const profile = by === "source" || by === "scope" ? data.cost[by] : bestProfile(data);
    const name = this.#session.get("metric") ?? "";
    const metric = Object.hasOwn(METRICS, name) ? /** @type {Metric} */ (name) : "flops";
    const isSame = current?.profile === profile && current.metric === metric;
    return isSame ? current : new FlameTree(data, profile, metric);
  }

  #drawToolbar() {
    const { data, hasOrigins } = this.#session.model;
    const { metric, profile } = this.#tree;
    /** @type {[string, string][]} */
    const metrics = Object.entries(METRICS).map(([key, { title }]) => [key, title]);
    const by = profile === data.cost.source ? "source" : "scope";
    refill(
      this.#toolbar,
      html("b", {}, shown(data.cost.figures[metric])),
      tag("estimate", "Counted from shapes"),
      html("span.wide"),
      choice(this.#session, "metric", metrics, metric),
      hasOrigins &&
        choice(
          this.#session,
          "by",
          [
            ["source", "By source"],
            ["scope", "By scope"],
          ],
          by,
          { frame: null },
        ),
    );
  }

  /** @param {Flame} top */
  #drawFlames(top) {
    this.#bars.clear();
    if (top.amount === 0) {
      return fill(
        this.#graph,
        emptyState("Nothing to draw", "No instruction has any of this cost."),
      );
    }
    const callers = [];
    for (let flame = top.parent; flame; flame = flame.parent) callers.unshift(flame);
    const placed = [...callers, top].map((flame, depth) => ({ flame, depth, left: 0 }));
    // It grows as it is read, a layer at a time.
    for (let i = callers.length; i < placed.length && placed.length < MOST_FLAMES; i++) {
      let { flame, depth, left } = placed[i];
      for (const child of rankedChildren(flame)) {
        if (child.amount < LEAST_SHARE * top.amount) break;
        placed.push({ flame: child, depth: depth + 1, left });
        left += child.amount / top.amount;
      }
    }
    for (const { flame, depth, left } of placed) {
      const width = Math.min(1, flame.amount / top.amount);
      const bar = this.#drawBar(
        flame,
        `left: ${100 * left}%; width: ${100 * width}%; top: ${depth * FLAME_HEIGHT}px`,
      );
      bar.classList.toggle("narrow", width < LEAST_LABELLED_SHARE);
      bar.classList.toggle("caller", depth < callers.length);
      this.#bars.set(flame, bar);
    }
    const style = `height: ${(placed[placed.length - 1].depth + 1) * FLAME_HEIGHT}px`;
    fill(this.#graph, html("div", { style }, [...this.#bars.values()]));
    this.#moveCursor(top);
  }

  /**
   * @param {Flame} flame
   * @param {string} position
   */
  #drawBar(flame, position) {
    const { name, file, place } = this.#describe(flame);
    const isPlain = flame.children.size === 0 || !flame.parent;
    return html(
      isPlain ? "div.flame.plain" : "div.flame",
      {
        style: `${position}; --hue: ${hueOf(file || name)}`,
        title: [name, place, this.#amountText(flame)].filter(Boolean).join("\n"),
        onclick: () => this.#zoom(flame),
      },
      name,
      place && html("span", {}, `${name && " "}${briefPath(place)}`),
    );
  }

  /** @param {Flame} flame */
  #describe(flame) {
    const { model } = this.#session;
    const frame = this.#tree.profile.frames[flame.frame];
    if (!frame) return { name: model.data.module, file: "", place: "" };
    const file = model.data.texts[frame.file];
    return { name: model.data.texts[frame.function], file, place: file && model.place(frame) };
  }

  /** @param {Flame} flame */
  #amountText({ amount }) {
    const { metric, flames } = this.#tree;
    return `${METRICS[metric].format(amount)} (${percent(amount, flames[0].amount) || "0%"})`;
  }

  /** @param {Flame} top */
  #listParts(top) {
    const parts = this.#tree.partsUnder(top);
    const { name, place } = this.#describe(top);
    fill(
      this.#caption,
      html("b", {}, this.#amountText(top)),
      html("span.faint", {}, `from ${counted(parts.length, "instruction")} under`),
      html("span.code.wide", { title: place }, `${name} ${briefPath(place)}`),
    );
    this.#table.show(parts);
  }

  /** A fusion is marked with what is fused into it. */
  #markSelection() {
    const { model, selected } = this.#session;
    const callees = new Set(model.callees.of(selected));
    const leaves = this.#tree.leavesOf((i) => i === selected || callees.has(model.parents[i]));
    for (const [flame, bar] of this.#bars) bar.ariaCurrent = leaves.has(flame) ? "true" : null;
  }

  /**
   * Gives a frame the whole width, and selects its costliest instruction.
   * @param {Flame} flame
   */
  #zoom(flame) {
    const tree = this.#tree;
    const costliest = tree
      .partsUnder(flame)
      .reduce((a, b) => (tree.amountOf(b) > tree.amountOf(a) ? b : a));
    const instruction = this.#session.model.data.cost.part_instructions[costliest];
    this.#session.go({ ...this.#session.at(instruction), frame: flame.id || null });
  }

  /** @param {Flame | null | undefined} flame */
  #moveCursor(flame) {
    const bar = flame && this.#bars.get(flame);
    if (!bar) return;
    this.#bars.get(this.#cursor)?.classList.remove("at");
    this.#cursor = flame;
    bar.classList.add("at");
    // scrollIntoView() would also scroll a notebook.
    const { scrollTop, clientHeight } = this.#graph;
    this.#graph.scrollTop = clamp(
      scrollTop,
      bar.offsetTop + 3 * FLAME_HEIGHT - clientHeight,
      bar.offsetTop,
    );
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const cursor = this.#cursor;
    if (!this.#bars.has(cursor)) return;
    const siblings = cursor.parent ? rankedChildren(cursor.parent) : [];
    dispatchKey(event, {
      ArrowUp: () => this.#moveCursor(cursor.parent),
      ArrowDown: () => this.#moveCursor(rankedChildren(cursor)[0]),
      ArrowLeft: () => this.#moveCursor(siblings[siblings.indexOf(cursor) - 1]),
      ArrowRight: () => this.#moveCursor(siblings[siblings.indexOf(cursor) + 1]),
      Enter: () => this.#zoom(cursor),
      r: () => this.#session.go({ frame: null }),
    });
  }
}

/**
 * @param {Session} session
 * @param {() => FlameTree} tree
 */
function partTable(session, tree) {
  const { model } = session;
  const instructionOf = (/** @type {number} */ part) => model.data.cost.part_instructions[part];
  const amountOf = (/** @type {number} */ part) => tree().amountOf(part);
  /** @type {import("./table.js").Column<number>[]} */
  const columns = [
    numberColumn("Amount", amountOf, (amount) => METRICS[tree().metric].format(amount)),
    numberColumn("Share", amountOf, (amount) => percent(amount, tree().flames[0].amount), "52px"),
    {
      title: "Opcode",
      width: "130px",
      value: (part) => model.text("operation", instructionOf(part)),
    },
    shapeColumn(model, (part) => model.data.instructions.shape[instructionOf(part)]),
    ...identityColumns(model, instructionOf),
  ];
  return new Table(session, "Instructions under the frame", columns, instructionOf);
}

/**
 * Scopes, where the module has only the innermost line of each stack, and they say more.
 * @param {import("./data.js").Data} data
 */
function bestProfile({ cost }) {
  const hasDeeper = (/** @type {Profile} */ { stacks }) => stacks.some(({ length }) => length > 2);
  return hasDeeper(cost.scope) && !hasDeeper(cost.source) ? cost.scope : cost.source;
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
