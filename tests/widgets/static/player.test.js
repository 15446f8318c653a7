import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import { player } from "../../../lib/widgets/static/player.js";

let clock;
beforeEach(() => {
  clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout", "performance"] });
});
afterEach(() => clock.uninstall());

/** Plays for 20 s against a Python that takes `delay` ms. Gives what was asked for, and when. */
function played({ last, from = 0, delay = 20, reducedMotion = false, stopAt }) {
  const log = { positions: [], times: [], changes: [] };
  function go(position) {
    log.positions.push(position);
    log.times.push(clock.now);
    setTimeout(run.shown, delay);
  }
  const run = player({ last, go, onChange: (playing) => log.changes.push(playing) });
  run.start(from, reducedMotion);
  if (stopAt) setTimeout(run.stop, stopAt);
  clock.tick(20000);
  return log;
}

test("it goes on from where it is, a stop at a time, and ends by itself", () => {
  assert.deepEqual(played({ last: 10, from: 7 }), {
    positions: [8, 9, 10],
    times: [0, 500, 1000],
    changes: [true, false],
  });
});

test("at the end it starts again, and a few stops are not drawn out", () => {
  const { positions, times } = played({ last: 2, from: 2 });
  assert.deepEqual(
    [positions, times],
    [
      [0, 1, 2],
      [0, 700, 1400],
    ],
  );
});

test("when replies are slower than the stops, it skips stops and keeps its time", () => {
  const { positions, times } = played({ last: 1000, delay: 50 });
  assert.deepEqual([positions.slice(0, 3), positions.at(-1)], [[1, 11, 21], 1000]);
  assert.ok(Math.abs(times.at(-1) - 5000) <= 100);
});

test("a stalled Python is not asked again, and does not use up the run", () => {
  assert.deepEqual(played({ last: 100, delay: 15000 }).positions, [1, 6]);
});

for (const [when, stopAt] of [
  ["between stops", 600],
  ["before a reply", 510],
]) {
  test(`stopped ${when}, it asks for no more`, () => {
    const { positions, changes } = played({ last: 10, stopAt });
    assert.deepEqual(
      [positions, changes],
      [
        [1, 2],
        [true, false],
      ],
    );
  });
}

test("with reduced motion it takes five slow steps", () => {
  const { positions, times } = played({ last: 98, reducedMotion: true });
  assert.deepEqual(positions, [20, 40, 60, 80, 98]);
  assert.deepEqual(times, [0, 1500, 3000, 4500, 6000]);
});
