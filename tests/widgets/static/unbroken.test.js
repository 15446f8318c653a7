import assert from "node:assert/strict";
import { test } from "node:test";
import { splitAtFormulas } from "../../../lib/widgets/static/unbroken.js";

test("a formula is one piece, with the punctuation after it", () => {
  for (const pieces of [
    ["So ", "P(cancer | positive) = 49/55 ≈ 0.891.", ""],
    ["For which values of ", "p = P(cancer | x)", " should you reject?"],
    ["Both ", "P(a | b)", " and ", "9(1 − p) > 3,", " say"],
    ["A mistake (saying cancer) costs 9."],
  ])
    assert.deepEqual(splitAtFormulas(pieces.join("")), pieces);
});
