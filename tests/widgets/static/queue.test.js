import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import {
  connect,
  SILENCE,
  SILENCE_AT_WORK,
  UNPROMPTED,
} from "../../../lib/widgets/static/queue.js";

let clock;
beforeEach(() => {
  clock = FakeTimers.install({ toFake: ["setTimeout", "clearTimeout"] });
});
afterEach(() => clock.uninstall());

/** A queue, and a Python that replies only when told to. */
function connected() {
  const posted = [];
  const seen = { deliveries: 0, silences: 0 };
  let deliver;
  let tell;
  const channel = {
    answered: "",
    post: (request) => posted.push(request),
    onDelivery(listener) {
      deliver = listener;
    },
    onMessage(listener) {
      tell = listener;
    },
  };
  const queue = connect(channel, {
    onDelivery: () => seen.deliveries++,
    onSilence: () => seen.silences++,
  });
  async function reply(id = posted.at(-1).id) {
    channel.answered = id;
    deliver();
  }
  return { ...queue, seen, reply, tell, posted, sent: () => posted.map(({ n }) => n) };
}

test("requests go one at a time, in order, each under the id that send returned", async () => {
  const { send, reply, sent, posted } = connected();
  const ids = [1, 2, 3].map((n) => send({ n }));
  assert.deepEqual(sent(), [1]);
  await reply();
  assert.deepEqual(sent(), [1, 2]);
  await reply();
  await reply();
  assert.deepEqual(
    posted,
    ids.map((id, i) => ({ n: i + 1, id })),
  );
  assert.equal(new Set(ids).size, 3);
});

test("a drag keeps two places on their way, and waits until its last is answered", async () => {
  const { send, reply, sent, posted, isWaiting } = connected();
  for (const n of [1, 2, 3, 4]) send({ n }, "p");
  assert.deepEqual([sent(), isWaiting("p"), isWaiting("q")], [[1, 2], true, false]);
  await reply(posted[0].id);
  await reply(posted[1].id);
  assert.deepEqual([sent(), isWaiting("p")], [[1, 2, 4], true]);
  await reply();
  assert.equal(isWaiting("p"), false);
});

test("the second of a drag's two requests can also go unanswered", async () => {
  const { send, reply, posted, seen } = connected();
  for (const n of [1, 2]) send({ n }, "p");
  await reply(posted[0].id);
  clock.tick(SILENCE);
  assert.equal(seen.silences, 1);
});

test("a replacement never overtakes another request", async () => {
  const { send, reply, sent } = connected();
  for (const [n, key] of [[1], [2, "p"], [3, "q"], [4, "p"], [5, "p"]]) send({ n }, key);
  for (let i = 0; i < 4; i++) await reply();
  assert.deepEqual(sent(), [1, 2, 3, 5]);
});

test("the reply to another view is shown, but is not ours", async () => {
  const { send, reply, sent, seen } = connected();
  send({ n: 1 });
  send({ n: 2 });
  await reply("another view's");
  assert.deepEqual([sent(), seen.deliveries], [[1], 1]);
});

test("silence is reported once, and not if the reply is in time", async () => {
  const { send, reply, seen } = connected();
  send({ n: 1 });
  clock.tick(SILENCE - 1);
  await reply();
  clock.tick(SILENCE);
  send({ n: 2 });
  clock.tick(SILENCE - 1);
  assert.equal(seen.silences, 0);
  clock.tick(1);
  assert.equal(seen.silences, 1);
  clock.tick(10 * SILENCE);
  assert.equal(seen.silences, 1);
});

test("an unprompted request waits quietly, unless the user is waiting behind it", () => {
  const [alone, blocking] = [connected(), connected()];
  alone.send({ n: 1 }, UNPROMPTED);
  blocking.send({ n: 1 }, UNPROMPTED);
  blocking.send({ n: 2 });
  clock.tick(SILENCE);
  assert.deepEqual([alone.seen.silences, blocking.seen.silences], [0, 1]);
});

test("a late reply lets the queue go on", async () => {
  const { send, reply, sent } = connected();
  send({ n: 1 });
  send({ n: 2 });
  clock.tick(SILENCE);
  await reply();
  send({ n: 3 });
  assert.deepEqual(sent(), [1, 2]);
});

test("a lost reply is given up at the next request, and nothing that waited is dropped", async () => {
  const { send, reply, sent } = connected();
  send({ n: 1 });
  send({ n: 2 });
  clock.tick(SILENCE);
  send({ n: 3 });
  send({ n: 4 });
  assert.deepEqual(sent(), [1, 2]);
  await reply();
  await reply();
  assert.deepEqual(sent(), [1, 2, 3, 4]);
});

test("work that reports progress gets longer, but not for ever", () => {
  const { send, tell, seen, sent } = connected();
  send({ n: 1 });
  tell({ progress: 0.5 });
  clock.tick(SILENCE_AT_WORK - 1);
  assert.equal(seen.silences, 0);
  clock.tick(1);
  send({ n: 2 });
  assert.deepEqual([seen.silences, sent()], [1, [1, 2]]);
});
