// Sentences and tables. A table cell may hold one number for each step.
import { element, setText } from "./dom.js";
import { atStep } from "./wire.js";

export function text(app, { style }) {
  const paragraph = element(style === "heading" ? "h2" : "p", {
    className: style,
    role: { alert: "alert", headline: "status" }[style] ?? null,
  });
  return { element: paragraph, update: (node) => setText(paragraph, node.text) };
}

export function table(app) {
  const grid = element("table");
  const box = element("div", { className: "table", tabIndex: 0, role: "group" }, grid);
  let moving = [];

  function cell(content, tag, scope = "") {
    const { text = "", color, frames, percent } = typeof content === "string" ? { text: content } : content;
    const node = element(tag, { scope }, text);
    if (color) node.style.color = app.color(color);
    if (frames) moving.push(() => setText(node, format(atStep(frames, app.step), percent)));
    return node;
  }
  return {
    element: box,
    update({ title, head, rows }) {
      moving = [];
      box.ariaLabel = title;
      const line = ([first, ...rest]) =>
        element("tr", {}, cell(first, "th", "row"), ...rest.map((each) => cell(each, "td")));
      grid.replaceChildren(
        element("thead", {}, element("tr", {}, ...head.map((each) => cell(each, each ? "th" : "td", "col")))),
        element("tbody", {}, ...rows.map(line)),
      );
      grid.className = moving.length ? "" : "still";
    },
    seek: () => moving.forEach((show) => show()),
  };
}

function format(value, percent) {
  if (!Number.isFinite(value)) return "–";
  if (percent) return `${(100 * value).toFixed(1)}%`;
  const size = Math.abs(value);
  const digits =
    size === 0
      ? "0"
      : size < 1e-3 || size >= 1e5
        ? value.toExponential(1)
        : value.toFixed(size < 10 ? 3 : size < 1000 ? 1 : 0);
  return digits.replaceAll("-", "−");
}
