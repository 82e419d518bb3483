// Run by tests/test_web.py, or with `node --test tests/web/channel.test.js`.
import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { createChannel } from "../../logreg/web/channel.js";

let channel, sent, resent;
const flushed = () => Promise.resolve();
const brief = (events) => events.map(({ name, changes }) => (changes ? Object.values(changes)[0] : name));

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout"] });
  [sent, resent] = [[], []];
  channel = createChannel({ send: (request) => sent.push(request), resend: (request) => resent.push(request) });
});
afterEach(() => mock.timers.reset());

test("one request is in flight, and later events keep their order", async () => {
  channel.set({ noise: 1 });
  await flushed();
  channel.set({ noise: 2 });
  channel.act("preset");
  channel.set({ noise: 3 });
  await flushed();
  assert.equal(sent.length, 1);
  channel.answered(1, true);
  assert.deepEqual(brief(sent[1].events), [2, "preset", 3]);
});

test("a drag merges into one event, and the next drag is another action", async () => {
  for (const blend of [1, 2, 3]) channel.set({ blend }, { dragging: "blend" });
  channel.release("blend");
  channel.set({ blend: 4 }, { dragging: "blend" });
  await flushed();
  assert.deepEqual(brief(sent[0].events), [3, 4]);
  assert.ok(sent[0].events.every((event) => !event.continues));
  assert.equal(sent[0].dragging, "blend");
  channel.set({ blend: 5 }, { dragging: "blend" });
  channel.release("blend");
  channel.answered(1, false);
  assert.deepEqual([sent[1].events[0].continues, sent[1].dragging], [true, null]);
});

test("a control shows the reader's newest value until it is confirmed", async () => {
  channel.set({ firth: true });
  await flushed();
  channel.set({ firth: false });
  assert.equal(channel.local("firth"), false);
  channel.answered(1, true);
  channel.answered(1, true); // an old view, sent again
  assert.equal(channel.local("firth"), false);
  channel.answered(2, true);
  assert.deepEqual([channel.local("firth"), channel.busy()], [undefined, false]);
});

test("an unanswered request is sent again, ever more slowly, until it is answered", async () => {
  channel.act("undo");
  await flushed();
  for (const [wait, count] of [
    [2999, 0],
    [1, 1],
    [3000, 1],
    [3000, 2],
  ]) {
    mock.timers.tick(wait);
    assert.equal(resent.length, count);
  }
  assert.deepEqual(resent[1], sent[0]);
  channel.answered(1, true);
  mock.timers.tick(60_000);
  assert.equal(resent.length, 2);
});

test("the journal holds all that the memory does not, through a restart", async () => {
  channel.set({ seed: 7 });
  await flushed();
  channel.answered(1, true);
  for (const id of [2, 3, 4]) {
    channel.act("stroke", {}, { dragging: "data" });
    await flushed();
    if (id < 4) channel.answered(id, false);
  }
  channel.act("save");
  const id = channel.restart([{ name: "restore" }, ...channel.journal()]);
  await flushed();
  assert.deepEqual(brief(sent.at(-1).events), ["restore", "stroke", "stroke", "stroke"]);
  assert.deepEqual(brief(channel.journal()), ["stroke", "stroke", "stroke"]);
  channel.answered(id, true);
  assert.deepEqual(channel.journal(), []);
});

test("the channel is busy while a file is read for it, and not after the reading fails", async () => {
  let fail;
  const reading = channel.prepare(() => new Promise((_, reject) => (fail = reject)));
  assert.ok(channel.busy());
  fail(new Error("The file is gone."));
  await assert.rejects(reading);
  assert.ok(!channel.busy());
});
