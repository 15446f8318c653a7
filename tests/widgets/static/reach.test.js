import assert from "node:assert/strict";
import { test } from "node:test";
import { gripOf, meant, nearest, targetAt } from "../../../lib/widgets/static/reach.js";

// A picture of 512 × 256 pixels, whose left half is a panel.
const box = [0, 0, 0.5, 1];
const at = (x, y) => ({ x: x / 512, y: y / 256, width: 512, height: 256 });
const line = { name: "line", x: 128 / 512, y: null, box };
const point = { name: "point", x: 136 / 512, y: 64 / 256, box };

test("a handle within reach is taken where it lies, and any other jumps to the pointer", () => {
  assert.deepEqual(nearest([line], at(120, 200), 14), [
    { handle: line, close: true, dx: 8 / 512, dy: 0 },
  ]);
  assert.deepEqual(nearest([line], at(110, 200), 14), [
    { handle: line, close: false, dx: 0, dy: 0 },
  ]);
  assert.equal(nearest([line], at(110, 200), 22)[0].close, true);
});

test("a point within reach wins over a nearer line", () => {
  assert.equal(nearest([line, point], at(128, 64), 14)[0].handle, point);
  assert.equal(nearest([line, point], at(128, 80), 14)[0].handle, line);
});

const taken = (handles, from, to) => meant(nearest(handles, at(...from), 14), at(...to))?.handle;

test("lines that lie together part, whichever way they are pulled", () => {
  for (const gap of [0, 2]) {
    const later = { ...line, name: "later", x: (128 + gap) / 512 };
    for (const x of [120, 128, 129, 138]) {
      assert.equal(taken([line, later], [x, 100], [x + 5, 100]), later);
      assert.equal(taken([line, later], [x, 100], [x - 5, 100]), line);
      assert.equal(taken([line, later], [x, 100], [x + 1, 130]), undefined);
    }
    assert.equal(taken([line, later], [200, 100], [200, 100]), later);
    assert.equal(taken([line, later], [50, 100], [50, 100]), line);
  }
});

test("a line that can be told from its neighbour is taken at once, even towards it", () => {
  const later = { ...line, name: "later", x: 136 / 512 };
  assert.equal(taken([line, later], [128, 100], [129, 100]), line);
});

test("points that lie together part too, and a line through them stays", () => {
  const all = [{ ...line, x: point.x }, point, { ...point, name: "later" }];
  assert.equal(taken(all, [136, 64], [130, 64]), point);
  assert.equal(taken(all, [136, 64], [142, 64]), all[2]);
  assert.equal(taken(all, [136, 64], [136, 58]), all[2]);
});

test("where lines cross, the one that can follow is taken", () => {
  const level = { name: "level", x: null, y: 100 / 256, box };
  assert.equal(taken([line, level], [128, 101], [130, 95]), level);
  assert.equal(taken([line, level], [129, 100], [135, 98]), line);
});

test("a handle answers only in its panel, or just outside it", () => {
  assert.equal(nearest([line], at(266, 100), 14)[0].handle, line);
  assert.deepEqual(nearest([line], at(274, 100), 14), []);
});

test("a grip is in the middle of its line, and stays in its panel", () => {
  assert.deepEqual(gripOf(line), { x: 0.25, y: 0.5 });
  assert.deepEqual(gripOf({ x: 0.9, y: -1, box }), { x: 0.5, y: 0 });
});

test("where targets overlap, the first wins", () => {
  const targets = [
    ["small", [0, 0, 0.25, 0.25]],
    ["large", box],
  ];
  const found = [at(10, 10), at(200, 10), at(300, 10)].map((it) => targetAt(targets, it));
  assert.deepEqual(found, ["small", "large", undefined]);
});
