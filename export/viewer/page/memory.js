// Live bytes over the schedule, and the buffers that are live at one step.

import { bufferTable, liveRows } from "./buffers.js";
import { drawPlot, placeCursor, stepSpan, stepUnder } from "./chart.js";
import { clamp, fill, html, refill } from "./dom.js";
import { bounded, bytes, exact } from "./figures.js";
import { sentences, Tabs, tabOf } from "./report.js";
import { button, choice, emptyView, joinButton, joinsAlikeIn, shortened } from "./widgets.js";

/** @import {Memory, Space} from "./data.js" */
/** @import {Tab} from "./report.js" */
/** @import {Session, View} from "./session.js" */

/**
 * @param {Session} session
 * @returns {View}
 */
export function memoryView(session) {
  const { memory, data } = session.model;
  return memory
    ? new MemoryView(session, memory)
    : emptyView("No estimate of memory", `${data.memory}`);
}

class MemoryView {
  #toolbar = html("div.toolbar");
  #words = html("div");
  #plot = html("div.plot");
  #marks = html("div.plot");
  #hover = html("div.cursor.hover");
  #step = -1;
  /** @type {Tab[]} The first has the live buffers. */
  #tabs = [];
  #space;
  #session;
  #memory;
  #chart;
  #tables;

  /**
   * @param {Session} session
   * @param {Memory} memory
   */
  constructor(session, memory) {
    this.#session = session;
    this.#memory = memory;
    this.#space = memory.spaces[0];
    this.#chart = html(
      "div.chart",
      {
        tabindex: 0,
        role: "slider",
        "aria-label": "Step of the schedule",
        "aria-valuemin": 0,
        "aria-valuemax": memory.schedule.length - 1,
        onclick: (event) => this.#goTo(this.#stepUnder(event), false),
        onpointermove: (event) => placeCursor(this.#hover, this.#space, this.#stepUnder(event)),
      },
      this.#plot,
      this.#marks,
      this.#hover,
    );
    this.#tables = new Tabs(session);
    const parts = [this.#toolbar, this.#words, this.#chart, this.#tables.element];
    this.element = html("div.stack", {}, parts);
    this.#adopt(this.#space);
  }

  focus() {
    this.#chart.focus();
  }

  bookmark() {
    return this.#tables.bookmark();
  }

  keys() {
    /** @type {(sign: number) => (event: KeyboardEvent) => void} */
    const move = (sign) => (event) => {
      const stride = event.shiftKey ? Math.ceil(this.#memory.schedule.length / 50) : 1;
      this.#goTo(this.#step + sign * stride, true);
    };
    return {
      ...this.#tables.table?.keys(),
      ArrowLeft: move(-1),
      ArrowRight: move(1),
      Home: () => this.#goTo(0, true),
      End: () => this.#goTo(Infinity, true),
      p: () => this.#goTo(this.#space.peak_step, false),
    };
  }

  update() {
    const { spaces } = this.#memory;
    const space = spaces.find(({ id }) => `${id}` === this.#session.get("space")) ?? spaces[0];
    if (space !== this.#space) this.#adopt(space);
    this.#step = this.#wantedStep() ?? space.peak_step;
    this.#drawMarks();
    this.#tables.update(this.#tabs);
    if (this.#tables.table) this.#tables.table.alongside = { step: this.#step };
  }

  /** @param {Space} space */
  #adopt(space) {
    this.#space = space;
    // The report's own table of buffers is of the peak alone.
    const others = space.tables.filter(({ title }) => !title.startsWith("Live"));
    const headlines = [...space.headlines, ...others.map(({ title }) => title)];
    fill(this.#words, sentences({ ...space, headlines }));
    fill(this.#plot, drawPlot(space));
    this.#tabs = [this.#liveTab(space), ...others.map((table) => tabOf(this.#session, table))];
    this.#drawToolbar();
  }

  /** That in the URL, or else that of the instruction there, or of the fusion that holds it. */
  #wantedStep() {
    const { schedule } = this.#memory;
    const step = Number.parseInt(this.#session.get("step") ?? "", 10);
    if (step in schedule) return step;
    const scheduled = new Set(schedule);
    let i = this.#session.named;
    while (i !== undefined && !scheduled.has(i)) i = this.#session.callerOf(i);
    return i === undefined ? undefined : schedule.lastIndexOf(i);
  }

  /** @param {MouseEvent} event */
  #stepUnder({ clientX }) {
    const { left, width } = this.#chart.getBoundingClientRect();
    return stepUnder(this.#space, clientX - left, width);
  }

  /**
   * @param {number} wanted
   * @param {boolean} isPassing
   */
  #goTo(wanted, isPassing) {
    const { schedule } = this.#memory;
    const step = clamp(wanted, 0, schedule.length - 1);
    this.#session.go({ ...this.#session.at(schedule[step]), step, table: null }, isPassing);
  }

  #drawToolbar() {
    const { spaces } = this.#memory;
    const { id, peak_step } = this.#space;
    /** @type {[string, string][]} */
    const choices = spaces.map(({ id }) => [`${id}`, id === 0 ? "Main memory" : `S(${id})`]);
    refill(
      this.#toolbar,
      spaces.length > 1
        ? choice(this.#session, "space", choices, `${id}`)
        : html("b", {}, choices[0][1]),
      html("span.wide"),
      button("Go to peak", () => this.#goTo(peak_step, false), "P"),
    );
  }

  /** The step, and the lifetime of what the selection makes. */
  #drawMarks() {
    const { buffers, schedule } = this.#memory;
    let [first, last] = [Infinity, -1];
    buffers.instruction.forEach((i, buffer) => {
      if (i !== this.#session.selected || buffers.space[buffer] !== this.#space.id) return;
      first = Math.min(first, buffers.first_step[buffer]);
      last = Math.max(last, buffers.last_step[buffer]);
    });
    const life = last >= 0 && stepSpan(first, last, schedule.length);
    if (life) {
      life.append(html("span", {}, `life of ${this.#session.model.names[this.#session.selected]}`));
      life.classList.toggle("late", first > schedule.length / 2);
    }
    fill(this.#marks, life, placeCursor(html("div.cursor"), this.#space, this.#step));
    this.#chart.ariaValueNow = `${this.#step}`;
  }

  /**
   * @param {Space} space
   * @returns {Tab}
   */
  #liveTab(space) {
    const session = this.#session;
    const live = () => ({ step: this.#step, bytes: space.live_bytes[this.#step] });
    const buffers = bufferTable(session, this.#memory, live);
    let listed = "";
    const table = () => {
      const wanted = { space: space.id, step: this.#step, joinsAlike: joinsAlikeIn(session) };
      const key = JSON.stringify(wanted);
      if (key !== listed) buffers.show(liveRows(this.#memory, wanted));
      listed = key;
      return buffers;
    };
    const caption = () => {
      const step = this.#step;
      const i = this.#memory.schedule[step];
      const link = session.anchor({ ...session.at(i), step }, shortened(session.model.names[i]));
      const where = step === space.peak_step ? "the peak, step" : "step";
      return [
        html("b", {}, bounded(bytes(space.live_bytes[step]), this.#memory)),
        html("span.faint", {}, `live at ${where} ${exact(step)}:`),
        html("span.code.wide", {}, link),
        joinButton(session),
      ];
    };
    return { name: "Live", table, caption };
  }
}
