import assert from "node:assert/strict";
import { test } from "node:test";
import { outlines } from "../../logreg/web/contours.js";

// The distance from the middle of a square of 400 pixels, with two more pixels beyond each edge.
const inner = Array.from({ length: 81 }, (_, i) => 5 * i);
const pixels = [-0.2, -0.1, ...inner, 400.1, 400.2];
const distances = inner.flatMap((y) => inner.map((x) => Math.hypot(x - 200, y - 200)));

// By the shoelace formula, in which a hole counts against the loop around it.
function area(path) {
  const loops = path.split("z").filter(Boolean);
  const signed = loops.map((loop) => {
    const corners = loop
      .slice(1)
      .split("L")
      .map((corner) => corner.split(" ").map(Number));
    return corners.reduce((sum, [x, y], i) => sum + (x * corners.at(i - 1)[1] - y * corners.at(i - 1)[0]) / 2, 0);
  });
  return Math.abs(signed.reduce((sum, each) => sum + each, 0));
}

test("a circle and the square around it have the areas that geometry gives", () => {
  const outline = outlines(distances, pixels, pixels);
  for (const radius of [42, 100, 187]) {
    const disc = Math.PI * radius ** 2;
    assert.ok(Math.abs(area(outline(radius, true)) / disc - 1) < 0.005);
    assert.ok(Math.abs(area(outline(radius, false)) / (400.2 ** 2 - disc) - 1) < 0.005);
  }
  assert.equal(outline(300, false), "");
});
