import assert from "node:assert/strict";
import { test } from "node:test";
import { createDecoder } from "../../logreg/web/wire.js";

const message = (digests, parts, nodes) =>
  JSON.stringify({
    digests: [...digests, "words"],
    parts: { words: { locale: "en" }, ...parts },
    constants: "words",
    nodes,
  });

test("a node that is not sent again is the very same object, however deep it lies", () => {
  const decoder = createDecoder();
  const slider = { kind: "slider", key: "noise" };
  const drawer = (title) => ({ kind: "drawer", title, children: [{ part: "s" }] });
  const nodes = (digest) => [{ kind: "row", children: [{ part: digest }] }];
  const first = decoder.decode(message(["s", "a"], { s: slider, a: drawer("one") }, nodes("a")));
  const second = decoder.decode(message(["s", "b"], { b: drawer("two") }, nodes("b")));
  const [before, after] = [first, second].map((view) => view.nodes[0].children[0]);
  assert.deepEqual([after.title, after.children, second.locale], ["two", [slider], "en"]);
  assert.equal(after.children[0], before.children[0]);
});

test("every part that it says it holds is still there, however many a view has", () => {
  const decoder = createDecoder();
  const digests = Array.from({ length: 500 }, (_, i) => `d${i}`);
  decoder.decode(message(digests, Object.fromEntries(digests.map((key) => [key, { key }])), []));
  const held = decoder.held().filter((digest) => digest !== "words");
  const nodes = held.map((part) => ({ part }));
  const keys = decoder.decode(message(held, {}, nodes)).nodes.map(({ key }) => key);
  assert.deepEqual(keys, digests);
});
