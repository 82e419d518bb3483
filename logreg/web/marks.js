// Draws marks (see `figures/panel.py`) as SVG. Those that change with the step go on their own layer.
import { shape } from "./dom.js";
import { field } from "./field.js";
import { createLabeller } from "./labels.js";
import { outlined, SYMBOLS } from "./symbols.js";
import { atStep } from "./wire.js";

const FAR = 1e5; // pixels; browsers drop paths that reach much further

// `pointed()` gives the weights that stand in for those of mixed values, if any. Returns the function that
// brings the moving marks up to date.
export function drawMarks(app, layers, marks, scale, pointed = () => null) {
  const pixel = (value) => Math.round(Math.max(-FAR, Math.min(FAR, value)) * 10) / 10;
  const paper = app.color(app.view.paper);
  const pen = {
    app,
    scale,
    paper,
    at: (x, y) => (Number.isNaN(x + y) ? null : `${pixel(scale.x(x))} ${pixel(scale.y(y))}`),
    now(values, every = 1) {
      if (values.basis) return mix(values, pointed() ?? pen.now(values.weights));
      if (typeof values[0] !== "object") return values;
      const [from, to] = [0, 1].map((ahead) => atStep(values, Math.ceil((app.step + ahead) / every)));
      return app.onward && from !== to ? from.map((each, i) => each + app.onward * (to[i] - each)) : from;
    },
    label: createLabeller(
      scale,
      paper,
      marks.flatMap((mark) => obstacles(app, mark, scale)),
      marks.filter(({ type }) => type === "label").map(({ x, y }) => [scale.x(x), scale.y(y)]),
    ),
  };
  const drawn = marks.map((mark) => ({ ...TYPES[mark.type](mark, pen), moves: moves(mark) }));
  for (const each of drawn) each.draw?.();
  for (const layer of new Set([layers.still, layers.moving])) {
    const own = drawn.filter((each) => layer === (each.moves ? layers.moving : layers.still));
    const shapes = own.flatMap((each) => each.shapes);
    // Most gestures leave the points where they are, and painting them again takes longer than comparing.
    if (own.some((each) => each.moves) || !holds(layer, shapes)) layer.replaceChildren(...shapes);
  }
  let [step, weights] = [app.step + app.onward, pointed()];
  return () => {
    const changed = step !== app.step + app.onward || weights !== pointed();
    [step, weights] = [app.step + app.onward, pointed()];
    for (const each of drawn) if (each.moves && (changed || each.draggable)) each.draw?.();
  };
}

const holds = ({ children }, shapes) =>
  children.length === shapes.length && shapes.every((each, i) => each.isEqualNode(children[i]));

const mix = ({ basis, offset }, weights) =>
  Float64Array.from(offset, (start, i) => basis.reduce((sum, row, k) => sum + weights[k] * row[i], start));

const moves = (mark) =>
  !["line", "points", "field"].includes(mark.type) ||
  [mark.x, mark.y, mark.z, mark.size, mark.where].some((each) => each?.basis || typeof each?.[0] === "object");

const stroke = (color, width) => ({
  fill: "none",
  stroke: color,
  "stroke-width": width,
  "stroke-linejoin": "round",
  "stroke-linecap": "round",
});

function polyline(pen, x, y, count = x.length, skips = () => false) {
  let path = "";
  for (let i = 0, lifted = true; i < count; i++) {
    const place = !skips(i) && pen.at(x[i], y[i]);
    if (place) path += (lifted ? "M" : "L") + place;
    lifted = !place;
  }
  return path;
}

// From the middle of a line toward its right-hand side: the shaft, then the head.
function arrow({ scale }, x, y) {
  const [[x0, x1], [y0, y1]] = [[...x].map(scale.x), [...y].map(scale.y)];
  const unit = scale.magnify / Math.hypot(x1 - x0, y1 - y0);
  if (!(unit > 0 && unit < Infinity)) return ["", ""];
  const [along, down] = [(x1 - x0) * unit, (y1 - y0) * unit];
  const at = (out, aside) =>
    `${(x0 + x1) / 2 - out * down + aside * along} ${(y0 + y1) / 2 + out * along + aside * down}`;
  const shift = (0.38 * scale.height) / scale.magnify; // away from the centre, where the points are thickest
  return [`M${at(0, shift)}L${at(19, shift)}`, `M${at(13, shift + 6)}L${at(20, shift)}L${at(13, shift - 6)}`];
}

export function handlePlace(app, mark) {
  const value = app.channel?.local(mark.key) ?? mark.value;
  return mark.slots.map((slot, axis) => mark.origin[axis] + mark.unit[axis] * value[slot]);
}

const TYPES = {
  field,
  pin: () => ({ shapes: [] }), // it is a button; see `pointing.js`

  line(mark, pen) {
    const color = pen.app.color(mark.color);
    const paint = mark.fill
      ? { fill: color, "fill-opacity": mark.fill }
      : stroke(color, mark.width * pen.scale.magnify);
    const path = shape("path", {
      ...paint,
      "stroke-dasharray": mark.dashed ? `${2 * mark.width + 2} ${2 * mark.width + 2}` : "none",
    });
    const arrowParts = mark.arrow
      ? [color, pen.app.color(mark.arrow)].map((each) => shape("path", stroke(each, 2.5 * pen.scale.magnify)))
      : [];
    function draw() {
      const [x, y] = [pen.now(mark.x), pen.now(mark.y)];
      path.setAttribute("d", polyline(pen, x, y));
      if (mark.arrow) arrow(pen, x, y).forEach((outline, i) => arrowParts[i].setAttribute("d", outline));
    }
    return { shapes: [path, ...arrowParts], draw };
  },

  points(mark, pen) {
    const color = pen.app.color(mark.color);
    const solid = {
      fill: color,
      "fill-opacity": mark.opacity,
      stroke: pen.paper,
      "stroke-width": 1,
      "paint-order": "stroke",
    };
    const path = shape("path", outlined(mark.symbol, color) ?? solid);
    const symbol = (size) => SYMBOLS[mark.symbol](Math.round(10 * size * pen.scale.magnify) / 10);
    function draw() {
      const [x, y] = [pen.now(mark.x), pen.now(mark.y)];
      const sizes = typeof mark.size === "number" ? null : pen.now(mark.size);
      const common = sizes ? null : symbol(mark.size);
      const where = mark.where && pen.now(mark.where);
      let outline = "";
      for (let i = 0; i < x.length; i++) {
        const place = (!where || where[i] > 0) && pen.at(x[i], y[i]);
        if (place) outline += `M${place}${common ?? symbol(sizes[i])}`;
      }
      path.setAttribute("d", outline);
    }
    return { shapes: [path], draw };
  },

  trail(mark, pen) {
    const [color, size] = [pen.app.color(mark.color), pen.scale.magnify];
    const whole = shape("path", { ...stroke(color, 1.5 * size), opacity: 0.3, d: polyline(pen, mark.x, mark.y) });
    const halo = shape("path", { ...stroke(pen.paper, 6 * size), opacity: 0.85 });
    const walked = shape("path", {
      ...stroke(color, 3.2 * size),
      class: "trail",
      "stroke-dasharray": mark.dashed ? "6 7" : "none",
    });
    const faint = shape("path", { ...stroke(color, 2.5 * size), "stroke-dasharray": `0.1 ${5 * size}` });
    const head = shape("path", { fill: color, stroke: pen.paper, "stroke-width": 2 });
    function draw() {
      const last = Math.min(pen.app.step, mark.x.length - 1);
      const glide = (values) =>
        values[last] + (pen.app.onward && pen.app.onward * (atStep(values, last + 1) - values[last]));
      const place = pen.at(glide(mark.x), glide(mark.y));
      const reached = polyline(pen, mark.x, mark.y, last + 1, (i) => mark.faint?.[i]);
      const solid = reached && place && pen.app.onward && !mark.faint?.[last] ? `${reached}L${place}` : reached;
      if (!mark.dashed) halo.setAttribute("d", solid);
      walked.setAttribute("d", solid);
      if (mark.faint) faint.setAttribute("d", polyline(pen, mark.x, mark.y, last + 1));
      head.setAttribute("d", place ? `M${place}${SYMBOLS.circle(6 * size)}` : "");
    }
    return { shapes: [whole, halo, faint, walked, head], draw };
  },

  label: (mark, pen) => ({ shapes: pen.label(mark.text, mark.x, mark.y, pen.app.color(mark.color)) }),

  handle(mark, pen) {
    const color = pen.app.color(mark.color);
    const ring = shape("path", {
      ...stroke(color, 2.5),
      fill: pen.paper,
      "fill-opacity": 0.6,
      "stroke-dasharray": mark.faint ? "1 5" : "none",
    });
    const [x, y] = handlePlace(pen.app, mark);
    const name = shape("g", {}, ...pen.label((pen.app.channel && mark.prompt) || mark.text, x, y, color));
    function draw() {
      const [nowX, nowY] = handlePlace(pen.app, mark);
      ring.setAttribute("d", `M${pen.at(nowX, nowY)}${SYMBOLS.circle(8 * pen.scale.magnify)}`);
      name.setAttribute(
        "transform",
        `translate(${pen.scale.x(nowX) - pen.scale.x(x)} ${pen.scale.y(nowY) - pen.scale.y(y)})`,
      );
    }
    return { shapes: [ring, name], draw, draggable: true };
  },
};

// The pixels that a label should not cover: handles, landmarks and paths.
function obstacles(app, mark, scale) {
  const pixel = (x, y) => [scale.x(x), scale.y(y)];
  if (mark.type === "handle") return [pixel(...handlePlace(app, mark))];
  if (mark.type === "points" && mark.x.length === 1) return [pixel(mark.x[0], mark.y[0])];
  if (mark.type !== "trail") return [];
  return Array.from({ length: Math.min(3 * mark.x.length - 2, 300) }, (_, i) => {
    const [step, share] = [Math.floor(i / 3), (i % 3) / 3];
    const between = (values) => values[step] + (share && share * (values[step + 1] - values[step]));
    return pixel(between(mark.x), between(mark.y));
  });
}
