// Sentences and tables. A table cell may hold one number for each step.
import { TOUCH } from "./brush.js";
import { element, setText } from "./dom.js";
import { createWatch } from "./watch.js";
import { atStep } from "./wire.js";

// A node may have other words for a screen that is touched.
export function text(app, { style }) {
  const tag = { title: "h1", heading: "h2" }[style] ?? "p";
  const role = { problem: "alert", headline: "status", status: "status" }[style] ?? null;
  const paragraph = element(tag, { className: style, role });
  return { element: paragraph, update: (node) => setText(paragraph, (TOUCH && node.touch) || node.text) };
}

// The host renders each passage a moment after the view arrives. Until then the one before it stays.
export function markdown(app, { style }) {
  const box = element("div", { className: `markdown ${style}` });
  const shown = createWatch();
  let passages;
  function seek() {
    const rendered = app.host.markdown.rendered(atStep(passages, app.step));
    if (rendered && shown.changed(rendered)) box.replaceChildren(tiePunctuation(rendered.cloneNode(true)));
  }
  return { element: box, update: (node) => (passages = node.passages), seek };
}

// Browsers may break a line after any formula, which would start the next one with a comma or a full stop.
function tiePunctuation(passage) {
  for (const formula of passage.querySelectorAll(":is(p, li) > .katex")) {
    const next = formula.nextSibling;
    if (next?.nodeType !== Node.TEXT_NODE || !/^[,.:;，。：；、）]/.test(next.data)) continue;
    const pair = element("span", { className: "unbroken" });
    next.splitText(1);
    formula.before(pair);
    pair.append(formula, next);
  }
  return passage;
}

export function table(app) {
  const grid = element("table");
  const box = element("div", { className: "table", tabIndex: 0, role: "group" }, grid);
  let moving = [];

  function cell(content, tag, scope = "") {
    const { text = "", color, frames } = typeof content === "string" ? { text: content } : content;
    const node = element(tag, { scope }, text);
    if (color) node.style.color = app.color(color);
    if (frames) moving.push(() => setText(node, atStep(frames, app.step)));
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
