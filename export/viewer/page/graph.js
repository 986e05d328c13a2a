// The neighbourhood of the selection, as boxes and lines.

import { Camera, hull } from "./camera.js";
import { clamp, dispatchKey, fill, html, refill, svg } from "./dom.js";
import { exact } from "./figures.js";
import { layOut, NODE_HEIGHT } from "./layout.js";
import { Neighbourhood } from "./neighbourhood.js";
import { breadcrumbs, button } from "./widgets.js";

/** @import {Box} from "./camera.js" */
/** @import {Slot} from "./layout.js" */
/** @import {Model} from "./model.js" */
/** @import {Side} from "./neighbourhood.js" */
/** @import {Session} from "./session.js" */

const CHARACTER_WIDTH = 6.7;
/** A new drawing is shrunk no further, so that it can be read. */
const LEGIBLE_SCALE = 0.8;
/** Where more edges arrive, their numbers would overlap. */
const MOST_NUMBERED = 7;
/** The attributes that say most about what an instruction does. */
const TELLING = ["custom_call_target", "index", "kind", "direction", "dimensions"];

export class GraphView {
  #toolbar = html("div.toolbar");
  /** @type {Map<number, Box>} */
  #boxes = new Map();
  #centre = -1;
  /** @type {MouseEvent | undefined} The last single click, if it was on a node. */
  #clicked;
  #session;
  #near;
  #camera;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#near = new Neighbourhood(session.model);
    this.#camera = new Camera({
      tabindex: 0,
      role: "group",
      "aria-label": "The graph around the selection",
      onkeydown: (event) => this.#onKey(event),
      onclick: (event) => this.#onClick(event),
    });
    this.element = html("div.stack", {}, this.#toolbar, this.#camera.frame);
  }

  focus() {
    this.#camera.frame.focus();
  }

  update() {
    const { selected } = this.#session;
    if (selected === this.#centre) return;
    this.#centre = selected;
    if (this.#near.shown.has(selected)) this.#grow(selected, ["operands", "users"]);
    else this.#reset();
  }

  #reset() {
    this.#near.reset(this.#centre);
    this.#draw();
    this.#fit(LEGIBLE_SCALE);
    this.#camera.reveal(this.#boxOf(this.#centre));
  }

  /** @param {number} [leastScale] */
  #fit(leastScale) {
    this.#camera.fit(hull([...this.#boxes.values()]), leastScale);
  }

  /**
   * @param {number} i It stays where it is on the screen, unless that would hide what is new.
   * @param {Side[]} sides
   */
  #grow(i, sides) {
    const before = this.#boxes;
    const box = this.#boxOf(i);
    this.#near.grow(i, sides);
    this.#near.shown.add(this.#centre);
    this.#draw();
    this.#camera.follow(box, this.#boxOf(i));
    const added = [...this.#boxes].filter(([each]) => !before.has(each)).map(([, each]) => each);
    this.#camera.reveal(hull([this.#boxOf(i), ...added]));
    this.#camera.reveal(this.#boxOf(i));
  }

  /** @param {number} i */
  #boxOf(i) {
    return /** @type {Box} */ (this.#boxes.get(i));
  }

  #draw() {
    const { model } = this.#session;
    const instructions = [...this.#near.shown].sort((a, b) => a - b);
    const labels = instructions.map((i) => labelOf(model, i));
    const edges = this.#near.edges(instructions);
    const { nodes, routes } = layOut(labels.map(widthOf), edges);
    this.#boxes = new Map(nodes.map((slot, n) => [instructions[n], boxOfSlot(slot)]));
    const lines = edges.map(({ from, to, positions }, e) => {
      const isLit = instructions[from] === this.#centre || instructions[to] === this.#centre;
      const isNumbered =
        model.operands.of(instructions[to]).length > 1 && nodes[to].above.length <= MOST_NUMBERED;
      const kind = `edge${isLit ? " lit" : ""}${positions.length > 0 ? "" : " control"}`;
      return drawEdge(routes[e], kind, isNumbered ? positions : []);
    });
    lines.sort((a, b) => Number(a.matches(".lit")) - Number(b.matches(".lit")));
    const boxes = instructions.map((i, n) => this.#drawNode(i, labels[n]));
    fill(this.#camera.scene, svg("svg", {}, lines), boxes);
    this.#drawToolbar();
  }

  #drawToolbar() {
    const { model, selected } = this.#session;
    const entrances = [...model.callees.of(selected).subarray(0, 3)].map((callee) => {
      const { name, root } = model.data.computations[callee];
      return button(`Into ${name}`, () => this.#session.select(root), "I");
    });
    const caller = this.#session.callerOf(selected);
    const { size } = model.computationOf(selected);
    refill(
      this.#toolbar,
      breadcrumbs(this.#session),
      html("span.faint", {}, `${this.#near.shown.size} of ${exact(size)}`),
      entrances,
      caller !== undefined && button("Out", () => this.#session.select(caller), "O"),
      button("Fit", () => this.#fit(), "F"),
      button("Reset", () => this.#reset(), "R"),
    );
  }

  /**
   * @param {number} i
   * @param {string[]} label
   */
  #drawNode(i, [name, operation, shape]) {
    const { model } = this.#session;
    const { left, top, right } = this.#boxOf(i);
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (event.detail > 1) return;
      this.#clicked = event;
      if (i === this.#centre) this.#grow(i, ["operands", "users"]);
      else this.#session.select(i);
      this.focus();
    };
    const node = html(
      `div.node.code.family-${model.data.instructions.family[i]}`,
      {
        style: `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${NODE_HEIGHT}px`,
        title: [model.names[i], operation, shape, model.origin(i)].join("\n").trim(),
        "aria-current": i === this.#centre ? true : undefined,
        onclick,
      },
      html("b", {}, name),
      html("span", {}, operation),
      html("span.shape", {}, shape),
      this.#drawFold(i, "operands"),
      this.#drawFold(i, "users"),
    );
    node.classList.toggle("calls", model.callees.of(i).length > 0);
    node.classList.toggle("faulty", model.faulty.has(i));
    return node;
  }

  /**
   * The button that stands for the neighbours that are not drawn.
   * @param {number} i
   * @param {Side} side
   */
  #drawFold(i, side) {
    const { length } = this.#near.hidden(i, side);
    /** @param {Event} event */
    const onclick = (event) => {
      event.stopPropagation();
      this.#clicked = undefined;
      this.#grow(i, [side]);
      this.focus();
    };
    const properties = { tabindex: -1, title: `Show more ${side}`, onclick };
    return length > 0 && html(`button.${side}`, properties, `+${exact(length)}`);
  }

  /**
   * The first click of two may move the node away from under the second.
   * @param {MouseEvent} event
   */
  #onClick(event) {
    if (event.detail === 2 && this.#clicked) this.#session.callKeys().i();
    if (event !== this.#clicked) this.#clicked = undefined;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const here = this.#boxOf(this.#centre);
    /** Selects the nearest of some instructions that are drawn. */
    const moveTo = (/** @type {number[]} */ candidates) => {
      const distance = (/** @type {number} */ i) => {
        const { left, right, top } = this.#boxOf(i);
        return Math.hypot((left + right - here.left - here.right) / 2, 4 * (top - here.top));
      };
      const drawn = candidates.filter((i) => this.#boxes.has(i));
      const [nearest] = drawn.sort((a, b) => distance(a) - distance(b));
      if (nearest !== undefined) this.#session.select(nearest, true);
    };
    /** @param {number} sign */
    const beside = (sign) =>
      [...this.#boxes].flatMap(([i, { top, left }]) =>
        top === here.top && Math.sign(left - here.left) === sign ? [i] : [],
      );
    dispatchKey(event, {
      ArrowUp: () => moveTo(this.#near.neighbours(this.#centre, "operands")),
      ArrowDown: () => moveTo(this.#near.neighbours(this.#centre, "users")),
      ArrowLeft: () => moveTo(beside(-1)),
      ArrowRight: () => moveTo(beside(1)),
      Enter: () => this.#grow(this.#centre, ["operands", "users"]),
      "+": () => this.#camera.zoom(1.25),
      "=": () => this.#camera.zoom(1.25),
      "-": () => this.#camera.zoom(0.8),
      f: () => this.#fit(),
      r: () => this.#reset(),
    });
  }
}

/**
 * The three lines of a node.
 * @param {Model} model
 * @param {number} i
 */
function labelOf(model, i) {
  const { inside, attributes } = model.tail(i);
  const telling = inside || attributes.find(({ key }) => TELLING.includes(key))?.value || "";
  const operation = `${model.text("operation", i)} ${telling.slice(0, 80)}`.trim();
  const name = model.names[i].replace(/^(.{10}).{2,}(.{16})$/, "$1…$2");
  return [name, `${model.isRoot(i) ? "ROOT " : ""}${operation}`, model.shape(i).brief];
}

/** @param {string[]} label */
function widthOf(label) {
  const longest = Math.max(...label.map(({ length }) => length));
  return 2 * Math.ceil(clamp(longest * CHARACTER_WIDTH + 22, 96, 204) / 2);
}

/**
 * @param {Slot} slot
 * @returns {Box}
 */
function boxOfSlot({ x, y, width }) {
  const left = Math.round(x - width / 2);
  return { left, top: y, right: left + width, bottom: y + NODE_HEIGHT };
}

/**
 * Where a route meets its last node. Lines arrive side by side, in the order in which they come.
 * @param {Slot[]} route
 */
function portOf(route) {
  const [last, node] = route.slice(-2);
  const { length } = node.above;
  const place = node.above.filter(({ x }) => x < last.x).length;
  return node.x + (place - (length - 1) / 2) * Math.min(36, (node.width - 40) / length);
}

/**
 * @param {Slot[]} route
 * @param {string} kind
 * @param {number[]} positions The operands that it stands for, if that needs saying.
 */
function drawEdge(route, kind, positions) {
  const ARROW = 6;
  const port = portOf(route);
  const end = boxOfSlot(route[route.length - 1]).top;
  let path = `M${route[0].x} ${boxOfSlot(route[0]).bottom}`;
  for (let i = 1; i < route.length; i++) {
    const isLast = i === route.length - 1;
    const { top, bottom } = boxOfSlot(route[i]);
    const [x, y] = isLast ? [port, top - ARROW] : [route[i].x, top];
    const middle = (boxOfSlot(route[i - 1]).bottom + y) / 2;
    path += `C${route[i - 1].x} ${middle} ${x} ${middle} ${x} ${y}${isLast ? "" : `V${bottom}`}`;
  }
  const numbers = positions.length > 2 ? `${positions[0]},…` : positions.join(",");
  return svg(
    "g",
    { class: kind },
    svg("path", { d: path }),
    svg("polygon", {
      points: `${port},${end} ${port - 3},${end - ARROW} ${port + 3},${end - ARROW}`,
    }),
    numbers && svg("text", { x: port + 5, y: end - 3 }, numbers),
  );
}
