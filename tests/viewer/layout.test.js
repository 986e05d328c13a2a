import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../export/viewer/page/layout.js";

function crossings(routes) {
  const segments = routes.flatMap((route) => route.slice(1).map((end, i) => [route[i], end]));
  const cross = ([a, b], [c, d]) => a.layer === c.layer && a.x < c.x && b.x > d.x;
  return segments.flatMap((one) => segments.filter((other) => cross(one, other))).length;
}

function layOutPairs(size, pairs) {
  return layOut(
    Array(size).fill(100),
    pairs.map(([from, to]) => ({ from, to })),
  );
}

test("a chain is straight, and a late operand stays near its user", () => {
  const { nodes } = layOutPairs(5, [
    [1, 2],
    [2, 3],
    [3, 4],
    [0, 4],
  ]);
  assert.deepEqual(
    nodes.map(({ layer }) => layer),
    [2, 0, 1, 2, 3],
  );
  assert.ok(nodes[1].x === nodes[2].x && nodes[2].x === nodes[3].x);
});

test("an edge that passes several layers does not wind", () => {
  const edges = [
    [0, 1],
    [1, 2],
    [2, 3],
    [3, 4],
    [0, 4],
  ].map(([from, to]) => ({ from, to }));
  const passed = layOut([100, 100, 200, 150, 100], edges).routes[4].slice(1, -1);
  assert.equal(new Set(passed.map(({ x }) => x)).size, 1);
});

test("crossings that another order avoids are avoided", () => {
  const { routes } = layOutPairs(7, [
    [0, 3],
    [1, 4],
    [2, 4],
    [0, 5],
    [2, 5],
    [3, 6],
    [4, 6],
    [5, 6],
  ]);
  assert.equal(crossings(routes), 0);
});

test("edges point down and pass beside nodes, which do not overlap", () => {
  const pairs = [];
  for (let to = 1; to < 60; to++) {
    for (const from of new Set([((to * to * 7) % 61) % to, Math.max(0, to - 3)]))
      pairs.push([from, to]);
  }
  const { routes } = layOutPairs(60, pairs);
  for (const route of routes)
    assert.ok(route.every(({ layer }, i) => layer === route[0].layer + i));
  const slots = new Set(routes.flat());
  for (const a of slots) {
    for (const b of slots) {
      if (a !== b && a.layer === b.layer) assert.ok(Math.abs(a.x - b.x) > (a.width + b.width) / 2);
    }
  }
});
