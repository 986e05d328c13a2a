// The cost or the measured time, as a flame graph over the tables of its report.

import { fill, html, refill } from "./dom.js";
import { briefPath } from "./figures.js";
import { FlameTree, measuresOf } from "./flame_tree.js";
import { Flames } from "./flames.js";
import { partRows, partTable } from "./parts.js";
import { sentences, Tabs, tabOf } from "./report.js";
import { choice, joinButton, joinsAlikeIn, shortened, tag } from "./widgets.js";

/** @import {Profile, Profiles} from "./data.js" */
/** @import {Flame} from "./flame_tree.js" */
/** @import {Tab} from "./report.js" */
/** @import {Session} from "./session.js" */

export class CostView {
  #toolbar = html("div.toolbar");
  #words = html("div");
  /** @type {Tab[]} The last has the instructions under the frame. */
  #tabs = [];
  /** @type {FlameTree | undefined} */
  #tree;
  /** @type {Flame | undefined} The frame that has the whole width. */
  #top;
  /** @type {Flames | undefined} */
  #flames;
  #session;
  #measures;
  #tables;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#measures = measuresOf(session.model.data);
    this.#tables = new Tabs(session);
    this.element = html("div.stack", {}, this.#toolbar, this.#words, this.#tables.element);
  }

  focus() {
    this.#flames?.element.focus();
  }

  keys() {
    return this.#flames?.keys() ?? {};
  }

  bookmark() {
    return this.#tables.bookmark();
  }

  update() {
    const tree = this.#wantedTree();
    if (tree !== this.#tree) this.#adopt(tree);
    const wanted = tree.flames[Number(this.#session.get("frame"))];
    const top = wanted?.amount > 0 ? wanted : tree.flames[0];
    if (top !== this.#top) this.#drawFlames(tree, top);
    this.#flames?.markSelection();
    this.#tables.update(this.#tabs, this.#usualTab(top));
  }

  #wantedTree() {
    const [usual] = this.#measures.values();
    const measure = this.#measures.get(this.#session.get("metric") ?? "") ?? usual;
    const by = this.#session.get("by");
    const profile =
      by === "source" || by === "scope" ? measure.report[by] : bestProfile(measure.report);
    const isSame = this.#tree?.profile === profile && this.#tree.measure === measure;
    return isSame && this.#tree ? this.#tree : new FlameTree(measure, profile);
  }

  /** @param {Flame} top */
  #usualTab(top) {
    const named = (/** @type {RegExp} */ pattern) =>
      this.#tabs.find(({ name }) => pattern.test(name));
    if (top.parent) return this.#tabs.at(-1);
    return (top.amount === 0 && named(/^Not counted/)) || named(/^By /);
  }

  /** @param {FlameTree} tree */
  #adopt(tree) {
    this.#tree = tree;
    const { report } = tree.measure;
    const bare = "The module has no metadata, so this is shown by opcode alone.";
    const notes = this.#session.model.hasOrigins ? report.notes : [...report.notes, bare];
    fill(this.#words, sentences({ ...report, notes }));
    this.#tabs = [
      ...report.tables.map((table) => tabOf(this.#session, table)),
      this.#partTab(tree),
    ];
    this.#drawToolbar(tree);
  }

  /** @param {FlameTree} tree */
  #drawToolbar({ measure, profile }) {
    const session = this.#session;
    const { report } = measure;
    /** @type {[string, string][]} */
    const metrics = [...this.#measures].map(([key, { title }]) => [key, title]);
    const [metric] = [...this.#measures].find(([, each]) => each === measure) ?? [""];
    /** @type {[string, string][]} */
    const stacks = [
      ["source", "Python stacks"],
      ["scope", "Scopes"],
    ];
    const by = profile === report.source ? "source" : "scope";
    // Time has stacks of its own, and the costs share theirs.
    const keepFrame = (/** @type {string} */ key) => ({
      frame: this.#measures.get(key)?.report === report ? session.get("frame") : null,
    });
    refill(
      this.#toolbar,
      choice(session, "metric", metrics, metric, keepFrame),
      report === session.model.data.time
        ? tag("measured", "Over all runs and devices")
        : tag("estimate", "Counted from shapes"),
      html("span.wide"),
      session.model.hasOrigins && choice(session, "by", stacks, by, () => ({ frame: null })),
    );
  }

  /**
   * @param {FlameTree} tree
   * @param {Flame} top
   */
  #drawFlames(tree, top) {
    const before = this.#flames?.element;
    this.#top = top;
    this.#flames = new Flames(this.#session, tree, top);
    const hadFocus = before === document.activeElement;
    before?.remove();
    this.#words.after(this.#flames.element);
    this.#flames.moveCursor(top);
    if (hadFocus) this.focus();
  }

  /**
   * @param {FlameTree} tree
   * @returns {Tab}
   */
  #partTab(tree) {
    const session = this.#session;
    const parts = partTable(session, tree);
    let listed = "";
    const table = () => {
      const wanted = { top: this.#top ?? tree.flames[0], joinsAlike: joinsAlikeIn(session) };
      const key = `${wanted.top.id} ${wanted.joinsAlike}`;
      if (key !== listed) parts.show(partRows(session.model, tree, wanted));
      listed = key;
      return parts;
    };
    const caption = () => {
      if (!this.#flames || !this.#top) return [];
      const { name, place, amount } = this.#flames.describe(this.#top);
      const frame = html("span.code.wide", {}, shortened(`${name} ${briefPath(place)}`.trim()));
      return [html("b", {}, amount), frame, joinButton(session)];
    };
    return { name: "In the frame", table, caption };
  }
}

/**
 * Scopes, where the module has only the innermost line of each stack, and they say more.
 * @param {Profiles} profiles
 */
function bestProfile({ source, scope }) {
  const hasDeeper = (/** @type {Profile} */ { stacks }) => stacks.some(({ length }) => length > 2);
  return hasDeeper(scope) && !hasDeeper(source) ? scope : source;
}
