// The brush and its toolbar. Strokes show at once as echoes, until the server's points replace them.
import { element, iconButton } from "./dom.js";
import { drag, placeOf } from "./drag.js";
import { symbolIcon } from "./symbols.js";
import { createWatch } from "./watch.js";

const RADIUS = 14; // pixels
const SPACING = 7; // between sprayed points
// A finger scrolls the page until a tool is picked, and again once the tool is put down.
export const TOUCH = matchMedia("(pointer: coarse)").matches;

export function brush(app, { key }) {
  const words = app.view.text;
  const tools = new Map();
  function hold(tool) {
    app.tool = tool;
    app.root.toggleAttribute("data-painting", tool !== null);
    for (const [each, button] of tools) button.ariaPressed = each === tool;
  }
  const pick = (tool) => () => hold(TOUCH && tool === app.tool ? null : tool);
  const inks = element("span", { className: "segments" });
  const edits = ["erase", "move"].map((name) => iconButton(name, words[name], pick(name)));
  const history = ["undo", "redo", "clear"].map((name) =>
    iconButton(name, words[name], () => app.channel.act(name, { part: key })),
  );
  const inksShown = createWatch();

  return {
    element: element(
      "div",
      { className: "brush", role: "group", ariaLabel: words.brush },
      inks,
      element("span", { className: "segments" }, ...history),
    ),
    update({ classes, possible }) {
      if (inksShown.changed(JSON.stringify(classes), app.dark)) {
        const ink = ({ text, color, symbol }, i) =>
          element(
            "button",
            { type: "button", className: "square", title: text, ariaLabel: text, onclick: pick(i) },
            symbolIcon(symbol, app.color(color)),
          );
        tools.clear();
        classes.forEach((each, i) => tools.set(i, ink(each, i)));
        tools.set("erase", edits[0]).set("move", edits[1]);
        inks.replaceChildren(...tools.values());
        inks.hidden = !classes.length;
        hold(tools.has(app.tool) ? app.tool : TOUCH ? null : 0);
      }
      if (!possible[2] && edits.includes(tools.get(app.tool))) hold(0); // nothing is left to erase or move
      history.forEach((button, i) => (button.disabled = !possible[i]));
    },
    destroy: () => TOUCH && hold(null),
  };
}

// Uses a tool at some pixels of a chart. `options` are those of `channel.act`.
export function stroke(app, chart, tool, pixels, options) {
  const { key, flat, classes } = chart.node.brush;
  const places = pixels.map((pixel) => chart.scale.toData(...pixel));
  const [[left, top], [right, bottom]] = [chart.scale.toData(0, 0), chart.scale.toData(RADIUS, RADIUS)];
  const radius = [right - left, top - bottom];
  const request = app.channel.act("stroke", { part: key, tool, places, radius, flat }, options);
  const look = {
    erase: { symbol: "circle", color: app.view.paper, size: RADIUS },
    move: { symbol: "ring", color: app.view.ink, size: 7 },
  }[tool] ?? { ...classes[tool], size: 4 };
  const shown = tool === "move" ? places.slice(-1) : places;
  const [x, y] = [0, 1].map((axis) => shown.map((place) => place[axis]));
  if (tool === "move") chart.echoes = [];
  chart.echoes.push({ ...look, request, type: "points", opacity: 0.85, x, y });
  chart.redraw();
}

export function paint(app, chart, event) {
  const { tool } = app;
  if (tool === null) return;
  const { key } = chart.node.brush;
  const send = (pixels) => stroke(app, chart, tool, pixels, { dragging: key });
  let last = placeOf(chart, event);

  function move(next) {
    const count = Math.floor(Math.hypot(next[0] - last[0], next[1] - last[1]) / SPACING);
    const along = Array.from({ length: count }, (_, i) =>
      last.map((from, axis) => from + ((next[axis] - from) * (i + 1)) / count),
    );
    if (tool === "move") send([last, next]);
    else if (!count) return;
    else send(tool === "erase" ? along : along.map(scatter));
    last = next;
  }

  function scatter([x, y]) {
    const [distance, angle] = [RADIUS * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
    const inside = (place, size) => Math.max(6, Math.min(size - 6, place));
    return [
      inside(x + distance * Math.cos(angle), chart.scale.width),
      inside(y + distance * Math.sin(angle), chart.scale.height),
    ];
  }

  if (tool === "move" && !touchesPoint(chart, last)) return;
  send([last]);
  drag(chart, event, move, () => app.channel.release(key));
}

export function touchesPoint({ node, scale }, [x, y]) {
  const near = (mark) => mark.x.some((each, i) => Math.hypot(scale.x(each) - x, scale.y(mark.y[i]) - y) < RADIUS - 1);
  return node.marks.some((mark) => mark.type === "points" && near(mark));
}
