// Draws a neighbourhood as boxes and lines.

import { clamp, html, svg } from "./dom.js";
import { bounded, duration, exact } from "./figures.js";
import { layOut, NODE_HEIGHT } from "./layout.js";
import { SIDES } from "./neighbourhood.js";
import { shortened } from "./widgets.js";

/** @import {Box} from "./camera.js" */
/** @import {Slot} from "./layout.js" */
/** @import {Model} from "./model.js" */
/** @import {Neighbourhood, Side} from "./neighbourhood.js" */

/**
 * @typedef {object} Listeners
 * @property {(i: number, event: MouseEvent) => void} onnode
 * @property {(i: number, side: Side) => void} onfold
 */

const CHARACTER_WIDTH = 6.7;
/** Where more edges arrive, their numbers would overlap. */
const MOST_NUMBERED = 7;
/** The attributes that say most about what an instruction does. */
const TELLING = ["custom_call_target", "index", "kind", "direction", "dimensions"];

/**
 * @param {Model} model
 * @param {Neighbourhood} near
 * @param {Listeners} listeners
 */
export function drawGraph(model, near, listeners) {
  const instructions = [...near.shown].sort((a, b) => a - b);
  const labels = instructions.map((i) => labelOf(model, i));
  const edges = near.edges(instructions);
  const { nodes, routes } = layOut(labels.map(widthOf), edges);
  const lines = edges.map(({ from, to, positions }, e) => {
    const ends = [instructions[from], instructions[to]];
    const isNumbered =
      model.operands.of(ends[1]).length > 1 && nodes[to].above.length <= MOST_NUMBERED;
    const line = drawEdge(routes[e], isNumbered ? positions : []);
    line.classList.toggle("control", positions.length === 0);
    line.classList.toggle("lit", ends.includes(near.centre));
    line.classList.toggle("traced", near.isTraced(ends));
    return line;
  });
  lines.sort((a, b) => Number(a.matches(".lit, .traced")) - Number(b.matches(".lit, .traced")));
  const boxes = nodes.map(boxOfSlot);
  const drawn = instructions.map((i, n) => {
    const node = drawNode(model, i, labels[n], boxes[n]);
    node.append(...SIDES.flatMap((side) => drawFold(near, i, side, listeners)));
    node.ariaCurrent = i === near.centre ? "true" : null;
    node.classList.toggle("traced", near.trail.includes(i));
    node.onclick = (event) => listeners.onnode(i, event);
    return node;
  });
  return {
    elements: [svg("svg", {}, lines), ...drawn],
    boxes: new Map(instructions.map((i, n) => [i, boxes[n]])),
  };
}

/**
 * @param {Model} model
 * @param {number} i
 * @param {string[]} label
 * @param {Box} box
 */
function drawNode(model, i, [name, operation, shape], { left, top, right }) {
  const title = [name, operation, shape, model.origin(i)].join("\n").trim();
  const style = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${NODE_HEIGHT}px`;
  const node = html(
    `div.node.code.family-${model.data.instructions.family[i]}`,
    { style, title },
    html("b", {}, shortened(name, title)),
    html("span", {}, operation),
    html("span.shape", {}, shape),
  );
  node.classList.toggle("calls", model.callees.of(i).length > 0);
  node.classList.toggle("faulty", model.faulty.has(i));
  const time = model.times.get(i);
  const whole = model.data.time?.figures.seconds.value;
  // With the root, a kernel of one percent can still be told from one of none.
  if (whole) node.style.setProperty("--heat", `${Math.sqrt((time?.seconds ?? 0) / whole)}`);
  node.classList.toggle("timed", whole !== undefined);
  if (time) node.append(html("mark", {}, bounded(duration(time.seconds), time)));
  return node;
}

/**
 * The button that stands for the neighbours that are still to come, if there are any.
 * @param {Neighbourhood} near
 * @param {number} i
 * @param {Side} side
 * @param {Listeners} listeners
 */
function drawFold(near, i, side, { onfold }) {
  const { length } = near.offered(i, side);
  /** @param {Event} event */
  const onclick = (event) => {
    event.stopPropagation();
    onfold(i, side);
  };
  const properties = { tabindex: -1, title: `Show more ${side}`, onclick };
  return length > 0 ? [html(`button.${side}`, properties, `+${exact(length)}`)] : [];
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
  return [model.names[i], `${model.isRoot(i) ? "ROOT " : ""}${operation}`, model.shape(i).brief];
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
 * @param {number[]} positions The operands that it stands for, if that needs saying.
 */
function drawEdge(route, positions) {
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
    { class: "edge" },
    svg("path", { d: path }),
    svg("polygon", {
      points: `${port},${end} ${port - 3},${end - ARROW} ${port + 3},${end - ARROW}`,
    }),
    numbers && svg("text", { x: port + 5, y: end - 3 }, numbers),
  );
}
