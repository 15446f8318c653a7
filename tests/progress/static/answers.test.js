import assert from "node:assert/strict";
import test from "node:test";
import { linesOf, missing } from "../../../lib/progress/static/answers.js";

test("a merge adds what is lacking, and counts repeated lines", () => {
  assert.deepEqual(missing(["a", "b"], ["b", "a", "a", "c"]), ["a", "c"]);
  assert.deepEqual(missing(["a", "a"], ["a"]), []);
});

test("any line ending gives the same lines", () => {
  assert.deepEqual(linesOf("a\r\nb\r\n\r\nc\rd"), ["a", "b", "c", "d"]);
});
