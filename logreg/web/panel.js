// A chart with its title and caption: Plotly draws the ground, and two SVG layers the marks on top.
import { paint } from "./brush.js";
import { createCamera } from "./camera.js";
import { element, icon, iconButton, setText, shape } from "./dom.js";
import { createHandles } from "./handles.js";
import { saveImage } from "./image.js";
import { drawMarks, symbolIcon } from "./marks.js";
import { createPlot } from "./plot.js";
import { createZoom } from "./zoom.js";

const WHEEL_PAUSE_MS = 500; // notches closer than this are one action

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
  const [zoom, camera] = [createZoom(app, chart), createCamera(app, chart)];
  const lens = () => (chart.node.camera ? camera : chart.node.zoom && app.channel ? zoom : null);
  area.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    if (event.shiftKey && lens()) lens().pan(event);
    else if (chart.node.camera) camera.turn(event);
    else if (chart.node.brush && app.channel) paint(app, chart, event);
    else handles.grab(event);
  };

  // With Ctrl, which is also how a trackpad reports a pinch; a plain wheel scrolls the page.
  let wheeledAt = -Infinity;
  function onWheel(event) {
    if (!event.ctrlKey || !lens()) return;
    event.preventDefault();
    const continues = event.timeStamp - wheeledAt < WHEEL_PAUSE_MS;
    wheeledAt = event.timeStamp;
    lens().scaleBy(Math.exp(Math.max(-30, Math.min(30, event.deltaY)) / 120), event, { continues });
  }
  area.addEventListener("wheel", onWheel, { passive: false });

  const zoomButtons = [
    iconButton("zoom_in", words.zoom_in, () => lens().scaleBy(2 / 3)),
    iconButton("zoom_out", words.zoom_out, () => lens().scaleBy(3 / 2)),
    iconButton("zoom_reset", words.zoom_reset, () => lens().reset()),
  ];
  const saveButton = (format) =>
    element(
      "button",
      { type: "button", title: words.save, onclick: () => saveImage(app, box, chart, format) },
      format.toUpperCase(),
    );
  const summary = element("summary", { title: words.more, ariaLabel: words.more }, icon("more"));
  const menu = element(
    "details",
    { className: "popup" },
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
    const bounds = chart.scale ?? { left: 0, top: 0, width: size.width, height: size.height };
    for (const side of ["left", "top", "width", "height"]) area.style[side] = `${bounds[side]}px`;
    chart.echoes = chart.echoes.filter(({ request }) => app.channel.unanswered(request));
    animate = drawMarks(app, layers, [...node.marks, ...chart.echoes], chart.scale ?? bounds);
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
      for (const button of zoomButtons) button.hidden = !lens();
      const grabs = node.marks.some((mark) => mark.type === "handle");
      const edits = node.brush ? "brush" : grabs ? "handle" : "";
      area.dataset.gesture = node.camera ? "turn" : app.channel ? edits : "";
      redraw();
    },
    seek,
    destroy() {
      resizing.disconnect();
      plot.destroy();
    },
  };
}
