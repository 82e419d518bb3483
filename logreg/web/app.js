// What every widget shares: the current view, the playback step, the theme and the way to the server.
import { brush } from "./brush.js";
import { button, choice, slider, toggle } from "./controls.js";
import { element, setText } from "./dom.js";
import { panel } from "./panel.js";
import { player } from "./player.js";
import { table, text } from "./readouts.js";

const KINDS = { brush, button, choice, group, panel, player, row, slider, table, text, toggle };
const SLOW_MS = 200;

// Without a `channel`, as in an exported file, the page plays but cannot be changed.
export function createApp(host, asideHost, Plotly, channel) {
  const progress = element("progress", { className: "working", max: 1, hidden: true });
  const stage = element("div");
  const root = element("div", { className: "logreg stage" }, progress, stage);
  host.append(root);

  const app = {
    Plotly,
    channel,
    step: Infinity, // a page without a player shows the end of each run
    tool: 0,
    color: (light) => (app.dark && app.view.darkColors[light]) || light,
    seek(step) {
      app.step = step;
      main.seek();
    },
    show(view) {
      app.view = view;
      const { color, fontFamily } = getComputedStyle(root);
      Object.assign(app, { dark: isLight(color), font: fontFamily });
      if (document.documentElement.lang !== view.locale) document.documentElement.lang = view.locale;
      main.update(view.nodes);
      side.update(view.aside);
      main.seek();
      root.dataset.answered = view.answered;
      progress.ariaLabel = view.text.working;
      showProgress();
    },
    destroy() {
      clearInterval(watch);
      for (const list of [main, side]) list.update([]);
      root.remove();
    },
  };
  const main = createList(stage, app);
  const side = createList(asideHost, app);

  let waitedFor;
  function showProgress(slow = false) {
    const unfinished = app.view.progress < 1;
    progress.hidden = !(unfinished || slow);
    if (unfinished) progress.value = app.view.progress;
    else progress.removeAttribute("value");
    root.ariaBusy = unfinished || Boolean(channel?.busy());
  }
  const watch = setInterval(() => {
    showProgress(channel?.busy() && waitedFor === app.view);
    waitedFor = channel?.busy() && app.view;
  }, SLOW_MS / 2);
  return app;
}

function isLight(color) {
  const [red, green, blue] = color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384;
}

// Widgets live on between updates, matched by kind and key, so that focus and drags are never lost.
function createList(parent, app) {
  let widgets = new Map();
  return {
    update(nodes) {
      const name = (node) => `${node.kind} ${node.key} ${app.view.locale}`;
      const names = nodes.map(name);
      for (const [old, widget] of widgets) {
        if (names.includes(old)) continue;
        widget.destroy?.();
        widget.element.remove();
      }
      widgets = new Map(nodes.map((node, i) => [names[i], widgets.get(names[i]) ?? KINDS[node.kind](app, node)]));
      [...widgets.values()].forEach((widget, i) => {
        if (parent.children[i] !== widget.element) parent.insertBefore(widget.element, parent.children[i] ?? null);
        widget.element.dataset.key ??= nodes[i].key;
        // Most of a page is the same during a drag, and even rewriting a value costs a layout.
        const plain = ["slider", "choice", "toggle"].includes(nodes[i].kind) && JSON.stringify(nodes[i]);
        if (!(app.view.dragging && plain && plain === widget.plain)) widget.update(nodes[i]);
        widget.plain = plain;
      });
    },
    seek: () => widgets.forEach((widget) => widget.seek?.()),
  };
}

function container(outer, inner, app) {
  const list = createList(inner, app);
  return {
    element: outer,
    update: (node) => list.update(node.children),
    seek: list.seek,
    destroy: () => list.update([]),
  };
}

function row(app, { style }) {
  const box = element("div", { className: `row ${style}` });
  return container(box, box, app);
}

function group(app, { title, open }) {
  const summary = element("summary");
  setText(summary, title);
  const body = element("div", { className: "row stack" });
  return container(element("details", { className: "group", open }, summary, body), body, app);
}
