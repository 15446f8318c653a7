import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { test } from "node:test";
import { channelOf } from "../../../lib/widgets/static/carrier.js";

test("a message that changes several traits is one delivery", () => {
  const traits = { state: { n: 0 }, backdrop: "old", answered: "" };
  const model = Object.assign(new EventEmitter(), { get: (name) => traits[name] });
  const channel = channelOf(model);
  const seen = [];
  channel.onDelivery(() => seen.push([channel.state.n, channel.backdrop, channel.answered]));
  for (const changes of [{ state: { n: 1 }, backdrop: "new", answered: "a" }, { answered: "b" }]) {
    Object.assign(traits, changes);
    for (const name of Object.keys(changes)) model.emit(`change:${name}`);
  }
  assert.deepEqual(seen, [
    [1, "new", "a"],
    [1, "new", "b"],
  ]);
});
