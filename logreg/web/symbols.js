// The shapes of points, and the entries of a legend.
import { element, shape } from "./dom.js";

const circle = (r) => `m${-r} 0a${r} ${r} 0 1 1 ${2 * r} 0a${r} ${r} 0 1 1 ${-2 * r} 0`;

// From a radius to a path around the pen's place.
export const SYMBOLS = {
  circle,
  triangle: (r) => `m0 ${-1.3 * r}l${1.2 * r} ${2.1 * r}h${-2.4 * r}z`,
  square: (r) => `m${-0.9 * r} ${-0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  diamond: (r) => `m0 ${-1.3 * r}l${1.3 * r} ${1.3 * r}l${-1.3 * r} ${1.3 * r}l${-1.3 * r} ${-1.3 * r}z`,
  wedge: (r) => `m0 ${1.3 * r}l${-1.2 * r} ${-2.1 * r}h${2.4 * r}z`,
  cross: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  ring: circle,
  thin_ring: circle,
  dotted: circle,
  line: (r) => `m${-1.6 * r} 0h${3.2 * r}`,
  dashes: (r) => `m${-1.6 * r} 0h${1.2 * r}m${0.8 * r} 0h${1.2 * r}`,
  hatching: (r) =>
    `${SYMBOLS.square(1.2 * r)}m0 ${1.4 * r}l${1.4 * r} ${-1.4 * r}m${0.76 * r} ${0.76 * r}l${-1.4 * r} ${1.4 * r}`,
};
const OUTLINE_WIDTHS = { cross: 2, ring: 2, thin_ring: 1.1, dotted: 1.5, line: 2.5, dashes: 2.5, hatching: 1.2 };

// The attributes of a symbol that is an outline, or nothing for a solid one.
export const outlined = (symbol, color) =>
  OUTLINE_WIDTHS[symbol] && {
    fill: "none",
    stroke: color,
    "stroke-width": OUTLINE_WIDTHS[symbol],
    "stroke-dasharray": symbol === "dotted" ? "2 2" : "none",
  };

export function symbolIcon(symbol, color) {
  const path = shape("path", { d: `M0 0${SYMBOLS[symbol](5.5)}`, ...(outlined(symbol, color) ?? { fill: color }) });
  return shape("svg", { viewBox: "-9 -9 18 18", class: "symbol", "aria-hidden": true }, path);
}

export function legendEntries(app, { text, color, symbol, steps, after }) {
  if (!steps) return [element("span", {}, symbolIcon(symbol, app.color(color)), text)];
  const strip = shape(
    "svg",
    { viewBox: `0 0 ${steps.length} 2`, class: "symbol scale", "aria-hidden": true, "shape-rendering": "crispEdges" },
    ...steps.map((each, x) => shape("rect", { x, width: 1, height: 2, fill: app.color(each) })),
    shape("rect", { width: steps.length, height: 2, fill: "none", stroke: "#888", "stroke-width": 0.15 }),
  );
  return [element("span", { className: "low-end" }, text, strip), element("span", {}, after)];
}
