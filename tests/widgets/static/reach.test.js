import assert from "node:assert/strict";
import { test } from "node:test";
import { gripOf, nearest, targetAt } from "../../../lib/widgets/static/reach.js";

// A picture of 512 × 256 pixels, whose left half is a panel.
const box = [0, 0, 0.5, 1];
const at = (x, y) => ({ x: x / 512, y: y / 256, width: 512, height: 256 });
const line = { name: "line", x: 128 / 512, y: null, box };
const point = { name: "point", x: 136 / 512, y: 64 / 256, box };

test("a handle within reach is taken where it lies, and any other jumps to the pointer", () => {
  assert.deepEqual(nearest([line], at(120, 200), 14), {
    handle: line,
    close: true,
    dx: 8 / 512,
    dy: 0,
  });
  assert.deepEqual(nearest([line], at(110, 200), 14), { handle: line, close: false, dx: 0, dy: 0 });
  assert.equal(nearest([line], at(110, 200), 22).close, true);
});

test("a point within reach wins over a nearer line", () => {
  assert.equal(nearest([line, point], at(128, 64), 14).handle, point);
  assert.equal(nearest([line, point], at(128, 80), 14).handle, line);
});

test("a handle answers only in its panel, or just outside it", () => {
  assert.equal(nearest([line], at(266, 100), 14).handle, line);
  assert.equal(nearest([line], at(274, 100), 14), undefined);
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
