import assert from "node:assert/strict";
import { test } from "node:test";
import { secondsOf } from "../../../lib/lectures/static/notes.js";

test("a label's time is read in its own units", () => {
  const labels = {
    "Notes, 30 s.": 30,
    "Notes, 45 seconds": 45,
    "Notes, 1.5 min.": 90,
    "Notes, 1,5 min.": 90,
    "Notes,2 min": 120,
    "Notes, 1 min 30 s.": 90,
    "Notes (1:30)": 90,
    "Notes, 2": 120,
    "Notes 2 min": 120,
    "Notes, about 2-3 minutes.": 180,
    "Notes for me, 2 min.": 120,
    Notes: 0,
    "Notes:": 0,
  };
  for (const [label, seconds] of Object.entries(labels)) {
    assert.equal(secondsOf(`**${label}** Say 5 more.`), seconds, label);
  }
});

test("other text that starts with the word stays on the slide", () => {
  const starts = ["Notes on notation.", "Notes on 3 states.", "Notes on the 1950s", "Notesy, 2 s"];
  for (const start of starts) assert.equal(secondsOf(`**${start}** Text.`), undefined, start);
});
