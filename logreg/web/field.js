// Draws a `field` mark: a grid of numbers, as bands of colour with contour lines.
import { outlines } from "./contours.js";
import { shape } from "./dom.js";
import { newId } from "./storage.js";
import { createWatch } from "./watch.js";

export const HATCH_GAP = 9; // pixels
const BEYOND = 3; // pixels outside the field, where its outlines close

export function field(mark, pen) {
  const { scale, app } = pen;
  const now = () => pen.now(mark.z, mark.every);
  const [left, right, bottom, top] = mark.window;
  const x = ticks(scale.x(left), scale.x(right), mark.columns);
  const y = ticks(scale.y(bottom), scale.y(top), now().length / mark.columns);
  const patterns = [];

  function fill({ fill, hatched }) {
    if (!fill || !hatched) return app.color(fill ?? "none");
    patterns.push(hatching(app.color(fill), scale.magnify));
    return `url(#${patterns.at(-1).id})`;
  }
  const paths = mark.bands.map((band) =>
    shape("path", {
      fill: fill(band),
      "fill-opacity": band.opacity,
      stroke: app.color(band.edge ?? "none"),
      "stroke-width": band.width * scale.magnify,
      "stroke-linejoin": "round",
    }),
  );
  const drawn = createWatch();
  function draw() {
    const z = now();
    if (!drawn.changed(z)) return;
    const outline = outlines(z, x, y);
    mark.bands.forEach(({ level, below }, i) => paths[i].setAttribute("d", outline(level, below)));
  }
  return { shapes: [...patterns, ...paths], draw };
}

function ticks(first, last, count) {
  const beyond = BEYOND * Math.sign(last - first);
  const inner = Array.from({ length: count }, (_, i) => first + ((last - first) * i) / (count - 1));
  return [first - 2 * beyond, first - beyond, ...inner, last + beyond, last + 2 * beyond];
}

function hatching(color, magnify) {
  const gap = Math.round(HATCH_GAP * magnify);
  const d = [-gap, 0, gap].map((shift) => `M${shift - 1} ${gap + 1}l${gap + 2} ${-gap - 2}`).join("");
  const tile = { id: `hatching-${newId()}`, width: gap, height: gap, patternUnits: "userSpaceOnUse" };
  return shape("pattern", tile, shape("path", { d, stroke: color, "stroke-width": magnify }));
}
