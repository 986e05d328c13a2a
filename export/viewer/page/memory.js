// Live bytes over the schedule, and the buffers that are live at one step.

import { bufferTable, liveRows, stepSpan } from "./buffers.js";
import { clamp, dispatchKey, fill, html, refill, svg } from "./dom.js";
import { bytes, counted, exact } from "./figures.js";
import { button, choice, emptyView, notice, tag } from "./widgets.js";

/** @import {Data, Memory, Space} from "./data.js" */
/** @import {Session, View} from "./session.js" */

/** The most that the chart has. Each is as high as the fullest of its steps. */
const CHART_COLUMNS = 1000;

/** @param {Data} data */
export function memoryTag({ is_scheduled }) {
  return tag(is_scheduled ? "estimate" : "rough estimate", "From the lifetimes of buffers");
}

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
  #caption = html("div.toolbar");
  #plot = html("div.plot");
  #marks = html("div.plot");
  #hover = html("div.cursor.hover");
  #step = -1;
  #joinsAlike = true;
  /** @type {Space | undefined} */
  #space;
  #session;
  #memory;
  #chart;
  #table;

  /**
   * @param {Session} session
   * @param {Memory} memory
   */
  constructor(session, memory) {
    this.#session = session;
    this.#memory = memory;
    this.#chart = html(
      "div.chart",
      {
        tabindex: 0,
        role: "slider",
        "aria-label": "Step of the schedule",
        "aria-valuemin": 0,
        "aria-valuemax": memory.schedule.length - 1,
        onclick: (event) => this.#goTo(this.#stepUnder(event), false),
        onpointermove: (event) => this.#label(this.#hover, this.#stepUnder(event)),
        onkeydown: (event) => this.#onKey(event),
      },
      this.#plot,
      this.#marks,
      this.#hover,
    );
    this.#table = bufferTable(session, memory, () => this.#space?.live_bytes[this.#step] ?? 0);
    const saving = memory.figures.donation_saving_bytes;
    const advice = saving.value
      ? [`Donating arguments would take ${saving.text} off the peak.`]
      : [];
    const notes = notice({ ...memory, notes: [...memory.notes, ...advice] });
    const parts = [this.#toolbar, notes, this.#chart, this.#caption, this.#table.element];
    this.element = html("div.stack", {}, parts);
  }

  focus() {
    this.#chart.focus();
  }

  update() {
    const { spaces } = this.#memory;
    const space = spaces.find(({ id }) => `${id}` === this.#session.get("space")) ?? spaces[0];
    const step = this.#wantedStep() ?? space.peak_step;
    const joinsAlike = this.#session.get("buffers") !== "each";
    const hasMoved =
      step !== this.#step || space !== this.#space || joinsAlike !== this.#joinsAlike;
    if (space !== this.#space) fill(this.#plot, drawPlot(space));
    [this.#space, this.#step, this.#joinsAlike] = [space, step, joinsAlike];
    this.#table.alongside = { step };
    this.#drawToolbar(space);
    this.#drawMarks(space);
    if (hasMoved) this.#listBuffers(space);
    else this.#table.update();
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
    const { length } = this.#memory.schedule;
    return clamp(Math.floor(((clientX - left) / width) * length), 0, length - 1);
  }

  /**
   * @param {number} wanted
   * @param {boolean} isPassing
   */
  #goTo(wanted, isPassing) {
    const { schedule } = this.#memory;
    const step = clamp(wanted, 0, schedule.length - 1);
    this.#session.go({ ...this.#session.at(schedule[step]), step }, isPassing);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const stride = event.shiftKey ? Math.ceil(this.#memory.schedule.length / 50) : 1;
    dispatchKey(event, {
      ArrowLeft: () => this.#goTo(this.#step - stride, true),
      ArrowRight: () => this.#goTo(this.#step + stride, true),
      Home: () => this.#goTo(0, true),
      End: () => this.#goTo(Infinity, true),
      p: () => this.#goTo(this.#space?.peak_step ?? 0, false),
    });
  }

  /**
   * Puts a line across the chart at a step.
   * @param {HTMLElement} cursor
   * @param {number} step
   */
  #label(cursor, step) {
    const place = (step + 0.5) / this.#memory.schedule.length;
    cursor.style.left = `${100 * place}%`;
    cursor.classList.toggle("late", place > 0.7);
    const text = `${bytes(this.#space?.live_bytes[step] ?? 0)} at step ${exact(step)}`;
    fill(cursor, html("span", {}, text));
    return cursor;
  }

  /** @param {Space} space */
  #drawToolbar(space) {
    const { spaces } = this.#memory;
    /** @type {[string, string][]} */
    const choices = spaces.map(({ id }) => [`${id}`, id === 0 ? "Main" : `S(${id})`]);
    const [peak, split] = space.peak.split(/ (?==)/);
    refill(
      this.#toolbar,
      html("b", {}, `Peak ${peak}`),
      memoryTag(this.#session.model.data),
      html("span.faint.wide", { title: split }, split),
      spaces.length > 1 && choice(this.#session, "space", choices, `${space.id}`),
      button("Go to peak", () => this.#goTo(space.peak_step, false), "P"),
    );
  }

  /**
   * The step, and the lifetime of what the selection makes.
   * @param {Space} space
   */
  #drawMarks(space) {
    const { buffers, schedule } = this.#memory;
    let [first, last] = [Infinity, -1];
    buffers.instruction.forEach((i, buffer) => {
      if (i !== this.#session.selected || buffers.space[buffer] !== space.id) return;
      first = Math.min(first, buffers.first_step[buffer]);
      last = Math.max(last, buffers.last_step[buffer]);
    });
    const life = last >= 0 && stepSpan(first, last, schedule.length);
    if (life) {
      life.append(html("span", {}, `life of ${this.#session.model.names[this.#session.selected]}`));
      life.classList.toggle("late", first > schedule.length / 2);
    }
    fill(this.#marks, life, this.#label(html("div.cursor"), this.#step));
    this.#chart.ariaValueNow = `${this.#step}`;
  }

  /** @param {Space} space */
  #listBuffers(space) {
    const session = this.#session;
    const [step, joinsAlike] = [this.#step, this.#joinsAlike];
    const i = this.#memory.schedule[step];
    const where = step === space.peak_step ? "the peak, step" : "step";
    const rows = liveRows(this.#memory, { space: space.id, step, joinsAlike });
    const live = rows.reduce((sum, { count }) => sum + count, 0);
    const onclick = () => session.go({ buffers: joinsAlike ? "each" : null });
    refill(
      this.#caption,
      html("b", {}, `${bytes(space.live_bytes[step])} in ${counted(live, "buffer")}`),
      html("span.faint", {}, `live at ${where} ${exact(step)}:`),
      html(
        "span.code.wide",
        {},
        session.anchor({ ...session.at(i), step }, session.model.names[i]),
      ),
      html("button", { "aria-pressed": joinsAlike, onclick }, "Join alike"),
    );
    this.#table.show(rows);
  }
}

/**
 * The area under the live bytes, over lines at round amounts.
 * @param {Space} space
 */
function drawPlot({ live_bytes, peak_step }) {
  const ceiling = 1.12 * Math.max(1, live_bytes[peak_step]);
  const heights = new Array(Math.min(CHART_COLUMNS, live_bytes.length)).fill(0);
  live_bytes.forEach((live, step) => {
    const column = Math.floor((step * heights.length) / live_bytes.length);
    heights[column] = Math.max(heights[column], live);
  });
  const outline = heights.map((height) => `V${(100 - (100 * height) / ceiling).toFixed(2)}h1`);
  const area = svg(
    "svg",
    { viewBox: `0 0 ${heights.length} 100`, preserveAspectRatio: "none" },
    svg("path", { d: `M0 100${outline.join("")}V100` }),
  );
  const pitch = 2 ** Math.max(0, Math.ceil(Math.log2(ceiling / 5)));
  const rules = Array.from({ length: Math.ceil(ceiling / pitch) }, (_, i) =>
    html(
      "div.rule",
      { style: `bottom: ${(100 * i * pitch) / ceiling}%` },
      html("span", {}, bytes(i * pitch)),
    ),
  );
  const ticks = [0, live_bytes.length - 1].map((step) => html("span", {}, `step ${exact(step)}`));
  return [...rules, area, html("div.ticks", {}, ticks)];
}
