// Lays a graph out in layers, after Sugiyama: ranks, then an order with few crossings, then places.

import { clamp } from "./dom.js";

/**
 * A node, or the point where a node's edges pass through a lower layer. They pass as one, so a
 * value with many users is one line with branches.
 * @typedef {object} Slot
 * @property {number} layer
 * @property {number} width 0 for a passing line.
 * @property {number} order In its layer.
 * @property {number} x Of its middle.
 * @property {number} y Of its top.
 * @property {Slot[]} above
 * @property {Slot[]} below
 * @typedef {{from: number, to: number}} Edge
 */

export const NODE_HEIGHT = 52;
const [LEAST_LAYER_GAP, MOST_LAYER_GAP] = [42, 120];
const NODE_GAP = 28;
const LINE_GAP = 14;
const ORDERING_SWEEPS = 12;
/** Odd, so that the last is upward and leaves operands over their users. */
const PLACING_SWEEPS = 25;

/**
 * @param {number[]} widths Of the nodes, of which each comes after those that have an edge to it.
 * @param {Edge[]} edges No two are alike.
 * @returns {{nodes: Slot[], routes: Slot[][]}} A route is what an edge passes, with both its ends.
 */
export function layOut(widths, edges) {
  const nodes = rank(widths.length, edges).map((layer, i) => makeSlot(layer, widths[i]));
  const trunks = nodes.map((node) => [node]);
  const routes = edges.map(({ from, to }) => {
    const trunk = trunks[from];
    const span = nodes[to].layer - nodes[from].layer;
    while (trunk.length < span) {
      trunk.push(makeSlot(nodes[from].layer + trunk.length, 0));
      join(trunk[trunk.length - 2], trunk[trunk.length - 1]);
    }
    join(trunk[span - 1], nodes[to]);
    return [...trunk.slice(0, span), nodes[to]];
  });
  const layers = untangle(firstOrder(nodes));
  place(layers);
  for (const trunk of trunks) straighten(trunk, layers);
  stack(layers);
  return { nodes, routes };
}

/**
 * @param {number} layer
 * @param {number} width
 * @returns {Slot}
 */
function makeSlot(layer, width) {
  return { layer, width, order: -1, x: 0, y: 0, above: [], below: [] };
}

/**
 * @param {Slot} upper
 * @param {Slot} lower
 */
function join(upper, lower) {
  upper.below.push(lower);
  lower.above.push(upper);
}

/**
 * Puts each node as high as it can be, and then lowers those whose edges get no longer for it.
 * @param {number} size
 * @param {Edge[]} edges
 */
function rank(size, edges) {
  const lists = () => Array.from({ length: size }, () => /** @type {number[]} */ ([]));
  const [sources, targets] = [lists(), lists()];
  for (const { from, to } of edges) {
    sources[to].push(from);
    targets[from].push(to);
  }
  /** @type {number[]} */
  const layers = [];
  for (const own of sources) layers.push(Math.max(-1, ...own.map((i) => layers[i])) + 1);
  for (let i = size - 1; i >= 0; i--) {
    if (targets[i].length < Math.max(1, sources[i].length)) continue;
    layers[i] = Math.min(...targets[i].map((target) => layers[target])) - 1;
  }
  const used = [...new Set(layers)].sort((a, b) => a - b);
  return layers.map((layer) => used.indexOf(layer));
}

/**
 * Depth first from the last node, so that a tree has no crossing and operands keep their order.
 * @param {Slot[]} nodes
 */
function firstOrder(nodes) {
  /** @type {Slot[][]} */
  const layers = [];
  const pending = [...nodes];
  for (let slot = pending.pop(); slot; slot = pending.pop()) {
    if (slot.order >= 0) continue;
    layers[slot.layer] ??= [];
    slot.order = layers[slot.layer].push(slot) - 1;
    pending.push(...slot.above.toReversed());
  }
  return layers;
}

/** @param {Slot[]} layer */
function renumber(layer) {
  layer.forEach((slot, order) => {
    slot.order = order;
  });
}

/**
 * Sorts each layer by where its neighbours are, down and up in turn, and keeps the best result.
 * @param {Slot[][]} layers
 */
function untangle(layers) {
  let best = { crossings: Infinity, layers };
  for (let sweep = 0; sweep < ORDERING_SWEEPS; sweep++) {
    const crossings = layers.reduce((sum, layer) => sum + crossingsBelow(layer), 0);
    if (crossings < best.crossings) best = { crossings, layers: layers.map((each) => [...each]) };
    if (crossings === 0) break;
    const side = sweep % 2 === 0 ? "below" : "above";
    for (const layer of side === "above" ? layers : layers.toReversed()) sortLayer(layer, side);
    layers.forEach(swapNeighbours);
  }
  best.layers.forEach(renumber);
  return best.layers;
}

/**
 * Slots with no neighbour on that side stay where they are.
 * @param {Slot[]} layer
 * @param {"above" | "below"} side
 */
function sortLayer(layer, side) {
  const pulled = layer
    .filter((slot) => slot[side].length > 0)
    .map((slot) => ({ slot, centre: mean(slot[side].map(({ order }) => order)) }));
  const places = pulled.map(({ slot }) => slot.order);
  pulled.sort((a, b) => a.centre - b.centre);
  pulled.forEach(({ slot }, i) => {
    layer[places[i]] = slot;
  });
  renumber(layer);
}

/** @param {Slot[]} layer */
function swapNeighbours(layer) {
  /** @type {(left: Slot, right: Slot) => number} */
  const crossings = (left, right) =>
    inversions(left.above, right.above) + inversions(left.below, right.below);
  for (let i = 1; i < layer.length; i++) {
    const [left, right] = [layer[i - 1], layer[i]];
    if (crossings(right, left) < crossings(left, right)) [layer[i - 1], layer[i]] = [right, left];
  }
  renumber(layer);
}

/**
 * @param {Slot[]} left
 * @param {Slot[]} right
 */
function inversions(left, right) {
  let count = 0;
  for (const a of left) for (const b of right) if (a.order > b.order) count++;
  return count;
}

/** @param {Slot[]} layer */
function crossingsBelow(layer) {
  /** @type {Slot[]} */
  const passed = [];
  let count = 0;
  for (const { below } of layer) {
    count += inversions(passed, below);
    passed.push(...below);
  }
  return count;
}

/**
 * Draws each slot towards its neighbours: from each side in turn at first, and then from both.
 * @param {Slot[][]} layers
 */
function place(layers) {
  for (let sweep = 0; sweep < PLACING_SWEEPS; sweep++) {
    const isUpward = sweep % 2 === 0;
    for (const layer of isUpward ? layers.toReversed() : layers) {
      const wishes = layer.map((slot) => {
        const near = isUpward ? slot.below : slot.above;
        const takesBoth = near.length === 0 || (sweep >= 4 && sweep < PLACING_SWEEPS - 2);
        const pulling = takesBoth ? [...slot.above, ...slot.below] : near;
        return pulling.length > 0 ? median(pulling.map(({ x }) => x)) : slot.x;
      });
      pack(layer, wishes);
    }
  }
}

/**
 * Puts slots as near their wishes as their order and widths allow: those that would overlap move
 * as one block. Passing lines weigh more, which keeps them straight.
 * @param {Slot[]} layer
 * @param {number[]} wishes
 */
function pack(layer, wishes) {
  /** @type {{first: number, sum: number, weight: number}[]} */
  const blocks = [];
  const offsets = [0];
  layer.forEach((slot, i) => {
    const left = layer[i - 1];
    if (left) offsets.push(offsets[i - 1] + leastDistance(left, slot));
    const weight = slot.width ? 1 : 4;
    const block = { first: i, sum: weight * (wishes[i] - offsets[i]), weight };
    for (let last = blocks.at(-1); last; last = blocks.at(-1)) {
      if (last.sum / last.weight < block.sum / block.weight) break;
      block.first = last.first;
      block.sum += last.sum;
      block.weight += last.weight;
      blocks.pop();
    }
    blocks.push(block);
  });
  blocks.forEach(({ first, sum, weight }, b) => {
    const end = blocks[b + 1]?.first ?? layer.length;
    for (let i = first; i < end; i++) layer[i].x = sum / weight + offsets[i];
  });
}

/**
 * Between the middles of two slots that are side by side.
 * @param {Slot} a
 * @param {Slot} b
 */
function leastDistance(a, b) {
  return (a.width + b.width) / 2 + (a.width && b.width ? NODE_GAP : LINE_GAP);
}

/**
 * Makes a line run straight down for as many layers at a time as have room for that.
 * @param {Slot[]} trunk A node, and the slots that its edges pass.
 * @param {Slot[][]} layers
 */
function straighten(trunk, layers) {
  for (let start = 1, end = 1; start < trunk.length; start = end) {
    let [least, most] = [-Infinity, Infinity];
    for (; end < trunk.length; end++) {
      const slot = trunk[end];
      const [left, right] = [-1, 1].map((side) => layers[slot.layer][slot.order + side]);
      const from = Math.max(least, left ? left.x + leastDistance(left, slot) : -Infinity);
      const to = Math.min(most, right ? right.x - leastDistance(slot, right) : Infinity);
      if (from > to && end > start) break;
      [least, most] = [from, to];
    }
    for (const slot of trunk.slice(start, end)) slot.x = clamp(trunk[start - 1].x, least, most);
  }
}

/**
 * Leaves more room under a layer whose edges go far to the side, so that they do not lie flat.
 * @param {Slot[][]} layers
 */
function stack(layers) {
  let y = 0;
  for (const layer of layers) {
    for (const slot of layer) slot.y = y;
    const reaches = layer.flatMap(({ x, below }) => below.map((slot) => Math.abs(slot.x - x)));
    y += NODE_HEIGHT + Math.round(clamp(Math.max(...reaches) / 6, LEAST_LAYER_GAP, MOST_LAYER_GAP));
  }
}

/** @param {number[]} values */
function mean(values) {
  return values.reduce((a, b) => a + b) / values.length;
}

/** @param {number[]} values */
function median(values) {
  values.sort((a, b) => a - b);
  return (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
}
