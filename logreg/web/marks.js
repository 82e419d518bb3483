// Draws marks (see `figures/panel.py`) as SVG. Those that change with the step go on their own layer.
import { shape } from "./dom.js";
import { createLabeller } from "./labels.js";
import { atStep } from "./wire.js";

const SYMBOLS = {
  circle: (r) => `m${-r} 0a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0`,
  triangle: (r) => `m0 ${-1.3 * r}l${1.2 * r} ${2.1 * r}h${-2.4 * r}z`,
  square: (r) => `m${-0.9 * r} ${-0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  diamond: (r) => `m0 ${-1.3 * r}l${1.3 * r} ${1.3 * r}l${-1.3 * r} ${1.3 * r}l${-1.3 * r} ${-1.3 * r}z`,
  wedge: (r) => `m0 ${1.3 * r}l${-1.2 * r} ${-2.1 * r}h${2.4 * r}z`,
  cross: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  ring: (r) => SYMBOLS.circle(r),
  line: (r) => `m${-1.6 * r} 0h${3.2 * r}`,
  dashes: (r) => `m${-1.6 * r} 0h${1.2 * r}m${0.8 * r} 0h${1.2 * r}`,
};
const OUTLINED = ["cross", "ring", "line", "dashes"];
const FAR = 1e5; // pixels; browsers drop paths that reach much further

export function symbolIcon(symbol, color) {
  const paint = OUTLINED.includes(symbol) ? { stroke: color, "stroke-width": 2.5, fill: "none" } : { fill: color };
  const path = shape("path", { d: `M0 0${SYMBOLS[symbol](5.5)}`, ...paint });
  return shape("svg", { viewBox: "-9 -9 18 18", class: "symbol", "aria-hidden": true }, path);
}

// Returns the function that brings the moving marks to the current step.
export function drawMarks(app, layers, marks, scale) {
  const pixel = (value) => Math.round(Math.max(-FAR, Math.min(FAR, value)) * 10) / 10;
  const pen = {
    app,
    scale,
    paper: app.color(app.view.paper),
    at: (x, y) => (Number.isNaN(x + y) ? null : `${pixel(scale.x(x))} ${pixel(scale.y(y))}`),
    now: (values) => (typeof values[0] === "object" ? atStep(values, app.step) : values),
    label: createLabeller(
      scale,
      app.color(app.view.paper),
      marks.flatMap((mark) => obstacles(app, mark, scale)),
    ),
  };
  const drawn = marks.map((mark) => ({ ...TYPES[mark.type](mark, pen), moves: moves(mark) }));
  const [still, moving] = [false, true].map((which) => drawn.filter((each) => each.moves === which));
  for (const each of drawn) each.draw?.();
  layers.still.replaceChildren(...still.flatMap((each) => each.shapes));
  layers.moving.replaceChildren(...moving.flatMap((each) => each.shapes));
  let step = app.step;
  return () => {
    const stepped = step !== (step = app.step);
    for (const each of moving) if (stepped || each.draggable) each.draw?.();
  };
}

const moves = (mark) =>
  !["line", "points"].includes(mark.type) || [mark.x, mark.y, mark.size].some((each) => typeof each?.[0] === "object");

const stroke = (color, width) => ({
  fill: "none",
  stroke: color,
  "stroke-width": width,
  "stroke-linejoin": "round",
  "stroke-linecap": "round",
});

function polyline(pen, x, y, count = x.length) {
  let path = "";
  for (let i = 0, lifted = true; i < count; i++) {
    const place = pen.at(x[i], y[i]);
    if (place) path += (lifted ? "M" : "L") + place;
    lifted = !place;
  }
  return path;
}

export function handlePlace(app, mark) {
  const value = app.channel?.local(mark.key) ?? mark.value;
  return mark.slots.map((slot, axis) => mark.origin[axis] + mark.unit[axis] * value[slot]);
}

const TYPES = {
  line(mark, pen) {
    const color = pen.app.color(mark.color);
    const paint = mark.fill
      ? { fill: color, "fill-opacity": mark.fill }
      : stroke(color, mark.width * pen.scale.magnify);
    const path = shape("path", {
      ...paint,
      "stroke-dasharray": mark.dashed ? `${2 * mark.width + 2} ${2 * mark.width + 2}` : "none",
    });
    return { shapes: [path], draw: () => path.setAttribute("d", polyline(pen, pen.now(mark.x), pen.now(mark.y))) };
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
    const path = shape("path", OUTLINED.includes(mark.symbol) ? stroke(color, 2) : solid);
    const symbol = (size) => SYMBOLS[mark.symbol](Math.round(10 * size * pen.scale.magnify) / 10);
    function draw() {
      const [x, y] = [pen.now(mark.x), pen.now(mark.y)];
      const sizes = typeof mark.size === "number" ? null : pen.now(mark.size);
      const common = sizes ? null : symbol(mark.size);
      let outline = "";
      for (let i = 0; i < x.length; i++) {
        const place = pen.at(x[i], y[i]);
        if (place) outline += `M${place}${common ?? symbol(sizes[i])}`;
      }
      path.setAttribute("d", outline);
    }
    return { shapes: [path], draw };
  },

  trail(mark, pen) {
    const [color, size] = [pen.app.color(mark.color), pen.scale.magnify];
    const whole = shape("path", { ...stroke(color, 1.5 * size), opacity: 0.3, d: polyline(pen, mark.x, mark.y) });
    const walked = shape("path", {
      ...stroke(color, 3 * size),
      class: "trail",
      "stroke-dasharray": mark.dashed ? "6 7" : "none",
    });
    const head = shape("path", { fill: color, stroke: pen.paper, "stroke-width": 1.5 });
    function draw() {
      const last = Math.min(pen.app.step, mark.x.length - 1);
      const place = pen.at(mark.x[last], mark.y[last]);
      walked.setAttribute("d", polyline(pen, mark.x, mark.y, last + 1));
      head.setAttribute("d", place ? `M${place}${SYMBOLS.circle(5.5 * size)}` : "");
    }
    return { shapes: [whole, walked, head], draw };
  },

  label: (mark, pen) => ({ shapes: pen.label(mark.text, mark.x, mark.y, pen.app.color(mark.color)) }),

  handle(mark, pen) {
    const color = pen.app.color(mark.color);
    const ring = shape("path", { ...stroke(color, 2.5), fill: pen.paper, "fill-opacity": 0.6 });
    const [x, y] = handlePlace(pen.app, mark);
    const name = shape("g", { class: "prompt" }, ...pen.label(mark.text, x, y, color));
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
