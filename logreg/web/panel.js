// A chart with its title and caption: Plotly draws the ground, and two SVG layers the marks on top.
import { paint } from "./brush.js";
import { element, icon, iconButton, setText, shape } from "./dom.js";
import { createHandles } from "./handles.js";
import { saveImage } from "./image.js";
import { drawMarks, symbolIcon } from "./marks.js";
import { createPlot } from "./plot.js";
import { createZoom } from "./zoom.js";

function closeMenus({ target, key }) {
  for (const menu of document.querySelectorAll(".logreg .head details[open]")) {
    if (key ? key === "Escape" : !menu.contains(target)) menu.open = false;
  }
}
document.addEventListener("pointerdown", closeMenus);
document.addEventListener("keydown", closeMenus);

export function panel(app) {
  const words = app.view.text;
  const [title, note, caption] = [element("h3"), element("span"), element("figcaption")];
  const hint = element("span");
  const ground = element("div", { className: "ground" });
  const layers = {
    still: shape("svg", { "aria-hidden": true }),
    moving: shape("svg", { class: "moving", "aria-hidden": true }),
  };
  const message = element("p", { className: "message" });
  const area = element("div", { className: "area" }, layers.still, layers.moving, message);
  const canvas = element("div", { className: "canvas" }, ground, area);
  const plot = createPlot(app, ground);
  let animate = () => {};
  let legend;

  // What gestures need to know.
  const chart = { area, node: null, scale: null, redraw, echoes: [] };
  const handles = createHandles(app, chart);
  const zoom = createZoom(app, chart);
  area.onpointerdown = (event) => {
    if (event.button || !event.isPrimary || !app.channel) return;
    if (event.shiftKey && chart.node.zoom) zoom.pan(event);
    else if (chart.node.brush) paint(app, chart, event);
    else handles.grab(event);
  };

  const zoomButtons = Object.entries(zoom.buttons).map(([name, use]) => iconButton(name, words[name], use));
  const saveButton = (format) =>
    element(
      "button",
      { type: "button", title: words.save, onclick: () => saveImage(app, box, chart, format) },
      format.toUpperCase(),
    );
  const summary = element("summary", { title: words.more, ariaLabel: words.more }, icon("more"));
  const menu = element(
    "details",
    {},
    summary,
    element("div", { className: "menu" }, ...zoomButtons, saveButton("png"), saveButton("svg")),
  );
  const fullscreen = iconButton("fullscreen", words.fullscreen, () =>
    document.fullscreenElement ? document.exitFullscreen() : box.requestFullscreen(),
  );
  fullscreen.hidden = !document.fullscreenEnabled;
  const box = element(
    "figure",
    { className: "panel" },
    element("div", { className: "head" }, title, menu, fullscreen),
    element("p", { className: "note" }, note, hint),
    canvas,
    caption,
  );

  let size;
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    redraw();
    seek();
  });
  resizing.observe(canvas);

  function redraw() {
    if (!size?.width) return;
    const { node } = chart;
    chart.scale = plot.draw(node, size, document.fullscreenElement === box ? 1.7 : 1);
    area.hidden = !chart.scale;
    if (!chart.scale) return;
    for (const side of ["left", "top", "width", "height"]) area.style[side] = `${chart.scale[side]}px`;
    chart.echoes = chart.echoes.filter(({ request }) => app.channel.unanswered(request));
    animate = drawMarks(app, layers, [...node.marks, ...chart.echoes], chart.scale);
    handles.update();
  }

  function seek() {
    if (!size?.width) return;
    animate();
    handles.place();
    plot.seek();
  }

  const chip = ({ text, color, symbol }) => element("span", {}, symbolIcon(symbol, app.color(color)), text);
  return {
    element: box,
    update(node) {
      chart.node = node;
      setText(title, node.title);
      setText(note, node.note);
      setText(hint, node.hint && ` ${node.hint}`);
      setText(message, node.message);
      title.style.color = app.color(node.color);
      Object.assign(ground, { role: "img", ariaLabel: node.description });
      if (legend !== (legend = JSON.stringify([node.legend, app.dark])))
        caption.replaceChildren(...node.legend.map(chip));
      for (const button of zoomButtons) button.hidden = !(node.zoom && app.channel);
      const grabs = node.marks.some((mark) => mark.type === "handle");
      area.dataset.gesture = !app.channel ? "" : node.brush ? "brush" : grabs ? "handle" : "";
      redraw();
    },
    seek,
    destroy() {
      resizing.disconnect();
      plot.destroy();
    },
  };
}
