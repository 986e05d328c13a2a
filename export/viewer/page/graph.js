// The neighbourhood of the selection. Each computation keeps its own, as the user left it.

import { Camera, hull } from "./camera.js";
import { fill, html, refill } from "./dom.js";
import { drawGraph } from "./drawing.js";
import { exact } from "./figures.js";
import { Neighbourhood, SIDES } from "./neighbourhood.js";
import { breadcrumbs, button, entryButton } from "./widgets.js";

/** @import {Box, Pose} from "./camera.js" */
/** @import {Model} from "./model.js" */
/** @import {Side} from "./neighbourhood.js" */
/** @import {Session} from "./session.js" */
/** @typedef {{near: Neighbourhood, pose: Pose}} Place */

/** A new drawing is shrunk no further, so that it can be read. */
const LEGIBLE_SCALE = 0.8;
/** This is how far it is shrunk to keep the trail in sight. */
const TRACING_SCALE = 0.6;
const MOST_ENTRANCES = 3;

export class GraphView {
  #toolbar = html("div.toolbar");
  /** @type {Map<number, Box>} */
  #boxes = new Map();
  /** @type {Map<number, Place>} By computation, as each was left. */
  #places = new Map();
  #choices = -1;
  /** @type {MouseEvent | undefined} The last single click, if it was on a node. */
  #clicked;
  /** @type {{parameter: number, argument: number}[]} The moves out by ↑ that ↓ may yet undo. */
  #ascents = [];
  #session;
  #near;
  #camera;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#near = new Neighbourhood(session.model, session.selected);
    this.#camera = new Camera({
      tabindex: 0,
      role: "group",
      "aria-label": "The graph around the selection",
      onclick: (event) => this.#onClick(event),
    });
    this.element = html("div.stack", {}, this.#toolbar, this.#camera.frame);
  }

  focus() {
    this.#camera.frame.focus();
  }

  bookmark() {
    const [near, pose] = [this.#near.copy(), this.#camera.pose];
    return () => this.#resume({ near: near.copy(), pose });
  }

  keys() {
    /** @param {number | undefined} i */
    const select = (i) => {
      // Any other way to select makes the graph forget them.
      const ascents = this.#ascents;
      this.#session.select(i, true);
      this.#ascents = ascents;
    };
    return {
      ArrowUp: () => select(this.#above()),
      ArrowDown: () => select(this.#below()),
      ArrowLeft: () => select(this.#beside(-1)),
      ArrowRight: () => select(this.#beside(1)),
      Enter: () => this.#grow(this.#near.centre, SIDES),
      "+": () => this.#camera.zoom(1.25),
      "=": () => this.#camera.zoom(1.25),
      "-": () => this.#camera.zoom(0.8),
      f: () => this.#fit(),
      r: () => this.#reset(),
    };
  }

  update() {
    const { model, selected, choices } = this.#session;
    if (choices === this.#choices) return;
    this.#choices = choices;
    this.#ascents = [];
    const [from, to] = [this.#near.centre, selected].map((i) => model.parents[i]);
    if (from !== to) {
      this.#places.set(from, { near: this.#near, pose: this.#camera.pose });
      const place = this.#places.get(to);
      if (place) this.#resume(place);
      // One who comes back to where they were finds it untouched.
      if (place?.near.centre === selected) return this.#reveal([selected]);
    }
    if (this.#boxes.size === 0 || !this.#near.reaches(selected)) return this.#reset();
    const still = this.#boxes.has(selected) ? selected : this.#near.centre;
    this.#near.visit(selected);
    const added = this.#redraw(still);
    this.#keepInSight(this.#near.trail, added, selected);
  }

  /** An operand or, above a parameter, its argument. */
  #above() {
    const parameter = this.#near.centre;
    const argument = this.#session.argumentOf(parameter);
    if (argument === undefined) return this.#near.step("operands");
    this.#ascents.push({ parameter, argument });
    return argument;
  }

  /** A user, unless the parameter that led here is to be returned to. */
  #below() {
    return this.#takeAscent()?.parameter ?? this.#near.step("users");
  }

  /** @param {1 | -1} direction */
  #beside(direction) {
    this.#takeAscent();
    return this.#near.stepAside(direction);
  }

  /** The one that led to the selection, if any did. */
  #takeAscent() {
    return this.#ascents.at(-1)?.argument === this.#near.centre ? this.#ascents.pop() : undefined;
  }

  /** @param {Place} place */
  #resume({ near, pose }) {
    this.#near = near;
    this.#draw();
    this.#camera.pose = pose;
  }

  #reset() {
    this.#near = new Neighbourhood(this.#session.model, this.#session.selected);
    this.#draw();
    this.#fit(LEGIBLE_SCALE);
    this.#reveal([this.#near.centre]);
  }

  /** @param {number} [leastScale] */
  #fit(leastScale) {
    this.#camera.fit(hull([...this.#boxes.values()]), leastScale);
  }

  /**
   * @param {number} i
   * @param {Side[]} sides
   */
  #grow(i, sides) {
    this.#near.grow(i, sides);
    const added = this.#redraw(i);
    this.#keepInSight([i, ...added], added, i);
  }

  /**
   * Returns what is new.
   * @param {number} still It stays where it is on the screen.
   */
  #redraw(still) {
    const before = this.#boxes;
    this.#draw();
    const [from, to] = [before.get(still), this.#boxes.get(still)];
    if (from && to) this.#camera.follow(from, to);
    return [...this.#boxes.keys()].filter((i) => !before.has(i));
  }

  /**
   * @param {number[]} wanted The view zooms out for these.
   * @param {number[]} added
   * @param {number} i This matters most.
   */
  #keepInSight(wanted, added, i) {
    this.#camera.makeRoom(this.#hullOf(wanted), TRACING_SCALE);
    for (const some of [[i, ...added], wanted, [i]]) this.#reveal(some);
  }

  /** @param {number[]} instructions */
  #reveal(instructions) {
    this.#camera.reveal(this.#hullOf(instructions));
  }

  /** @param {number[]} instructions */
  #hullOf(instructions) {
    return hull(instructions.flatMap((i) => this.#boxes.get(i) ?? []));
  }

  #draw() {
    const { elements, boxes } = drawGraph(this.#session.model, this.#near, {
      onnode: (i, event) => this.#onNode(i, event),
      onfold: (i, side) => {
        this.#clicked = undefined;
        this.#grow(i, [side]);
        this.focus();
      },
    });
    this.#boxes = boxes;
    fill(this.#camera.scene, elements);
    this.#drawToolbar();
  }

  #drawToolbar() {
    const session = this.#session;
    const { model, selected } = session;
    const entrances = [...model.callees.of(selected).subarray(0, MOST_ENTRANCES)].map(
      (callee, k) => {
        const { name, root } = model.data.computations[callee];
        return button(`Into ${roleOf(model, selected, k)}`, () => session.select(root), name);
      },
    );
    const [argument, caller] = [session.argumentOf(selected), session.callerOf(selected)];
    const { size } = model.computationOf(selected);
    refill(
      this.#toolbar,
      breadcrumbs(session),
      html("span.faint", {}, `${this.#near.shown.size} of ${exact(size)}`),
      entrances,
      argument !== undefined && button("Argument", () => session.select(argument), "↑"),
      caller !== undefined && button("Out", () => session.select(caller), "O"),
      entryButton(session),
      button("Fit", () => this.#fit(), "F"),
      button("Reset", () => this.#reset(), "R"),
    );
  }

  /**
   * @param {number} i
   * @param {MouseEvent} event
   */
  #onNode(i, event) {
    if (event.detail > 1) return;
    this.#clicked = event;
    if (i === this.#near.centre) this.#grow(i, SIDES);
    else this.#session.select(i);
    this.focus();
  }

  /**
   * The first click of two may move the node away from under the second.
   * @param {MouseEvent} event
   */
  #onClick(event) {
    if (event.detail === 2 && this.#clicked) this.#session.callKeys().i();
    if (event !== this.#clicked) this.#clicked = undefined;
  }
}

/**
 * What a callee is to its caller, such as "body". Its name says nothing.
 * @param {Model} model
 * @param {number} caller
 * @param {number} position Among its callees.
 */
function roleOf(model, caller, position) {
  const callees = model.callees.of(caller);
  if (callees.length === 1) return model.text("operation", caller);
  const callee = callees[position];
  const name = `%${model.data.computations[callee].name}`;
  const naming = model.tail(caller).attributes.filter(({ value }) => value === name);
  const earlier = callees.subarray(0, position).filter((each) => each === callee);
  return naming[earlier.length]?.key.replace("_computation", " branch") ?? `branch ${position}`;
}
