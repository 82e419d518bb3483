// A chart with its title and caption. Plotly draws the axes, and three SVG layers the marks on top.
import { paint, TOUCH } from "./brush.js";
import { cameraOf, createCamera } from "./camera.js";
import { createCursor } from "./cursor.js";
import { element, icon, iconButton, setText, shape } from "./dom.js";
import { askForEmbed, figureOf } from "./embed.js";
import { createHandles } from "./handles.js";
import { createList } from "./list.js";
import { drawMarks } from "./marks.js";
import { createPlot } from "./plot.js";
import { createPointing } from "./pointing.js";
import { openPrintDialog } from "./print.js";
import { createSurface } from "./surface.js";
import { legendEntries } from "./symbols.js";
import { createWatch } from "./watch.js";
import { createZoom } from "./zoom.js";

const WHEEL_PAUSE_MS = 500; // notches closer than this are one action

export function panel(app) {
  const words = app.view.text;
  const [title, note, caption] = [element("h3"), element("span"), element("figcaption")];
  const hint = element("span");
  const ground = element("div", { className: "ground" });
  const picture = element("canvas", { hidden: true });
  const layers = {
    ground: shape("svg", { class: "under", "aria-hidden": true }),
    still: shape("svg", { "aria-hidden": true }),
    moving: shape("svg", { class: "moving", "aria-hidden": true }),
  };
  const message = element("p", { className: "message" });
  const area = element("div", { className: "area" }, picture, ...Object.values(layers), message);
  const canvas = element("div", { className: "canvas" }, element("div", { className: "drawing" }, ground, area));
  const [plot, surface] = [createPlot(app, ground), createSurface(app, picture)];
  const toolBox = element("span", { className: "tools" });
  const tools = createList(toolBox, app);
  const animate = { ground() {}, marks() {} };
  const [legend, drawnGround] = [createWatch(), createWatch()];
  let drawnCamera;

  // What gestures need to know.
  const chart = { area, node: null, scale: null, redraw, echoes: [] };
  const [pointing, handles] = [createPointing(app, chart), createHandles(app, chart)];
  const cursor = createCursor(app, chart);
  const pointed = () => (chart.node.pointed_title ? app.pointed : null);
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
  const save = element(
    "button",
    { type: "button", onclick: () => openPrintDialog(app, chart.node, summary) },
    words.save,
  );
  const embed = element(
    "button",
    { type: "button", className: "embed", onclick: () => askForEmbed(app, figureOf(app, box)) },
    words.embed,
  );
  const summary = element("summary", { title: words.more, ariaLabel: words.more }, icon("more"));
  const menu = element(
    "details",
    { className: "popup" },
    summary,
    element("div", { className: "menu" }, ...zoomButtons, save, embed),
  );
  // With the charts and controls that belong to it.
  const fullscreen = iconButton("fullscreen", words.fullscreen, () =>
    document.fullscreenElement ? document.exitFullscreen() : (box.closest(".figure") ?? box).requestFullscreen(),
  );
  fullscreen.hidden = !document.fullscreenEnabled;
  const box = element(
    "figure",
    { className: "panel" },
    element("div", { className: "head" }, title, toolBox, menu, fullscreen),
    element("p", { className: "note" }, note, hint),
    canvas,
    caption,
  );

  let size;
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    canvas.style.setProperty("--drawn-width", `${size.width}px`); // for `paper.css`
    canvas.style.setProperty("--drawn-shape", size.width / size.height);
    redraw();
    seek();
  });
  resizing.observe(canvas);

  function redraw() {
    if (!size?.width) return;
    const { node } = chart;
    const magnify = document.fullscreenElement?.contains(box) ? Math.max(1, Math.min(1.7, size.height / 480)) : 1;
    (node.camera ? plot : surface).clear();
    picture.hidden = !node.camera;
    drawnCamera = node.camera && cameraOf(app, node.camera).join();
    chart.echoes = chart.echoes.filter(({ request }) => app.channel.unanswered(request));
    const { scale, marks } = node.camera
      ? surface.draw(node, size, magnify)
      : { scale: plot.draw(node, size, magnify), marks: [...node.marks, ...chart.echoes] };
    chart.scale = node.camera ? null : scale;
    for (const side of ["left", "top", "width", "height"]) area.style[side] = `${scale[side]}px`;
    const weights = () => pointed()?.weights;
    if (drawnGround.changed(node.ground, node.figure, scale.width, scale.height, app.dark)) {
      const below = node.camera ? [] : app.view.parts[node.ground];
      animate.ground = drawMarks(app, { still: layers.ground, moving: layers.ground }, below, scale, weights);
    }
    animate.marks = drawMarks(app, layers, marks, scale, weights);
    handles.update();
    pointing.update();
  }

  function showTitle() {
    const { node } = chart;
    setText(title, pointed() ? (pointed().text ?? node.pointed_title) : node.title);
    title.style.color = app.color(pointed() ? app.view.ink : node.color);
  }

  function seek() {
    if (!size?.width) return;
    if (chart.node.camera && drawnCamera !== cameraOf(app, chart.node.camera).join()) redraw();
    animate.ground();
    animate.marks();
    handles.place();
    pointing.seek();
    if (chart.node.pointed_title) showTitle();
  }

  return {
    element: box,
    update(node) {
      chart.node = node;
      tools.update(app.channel ? node.tools : []);
      canvas.classList.toggle("equal-units", Boolean(node.aspect));
      canvas.style.setProperty("--aspect", node.aspect);
      setText(note, node.note);
      // Where a mouse could simply draw, a finger must first pick a tool.
      const invitation = (text) => (text && node.brush && TOUCH ? words.pick_tool : text);
      setText(hint, node.hint && ` ${invitation(node.hint)}`);
      setText(message, invitation(node.message));
      Object.assign(ground, { role: "img", ariaLabel: node.description });
      if (legend.changed(JSON.stringify(node.legend), app.dark))
        caption.replaceChildren(...node.legend.flatMap((entry) => legendEntries(app, entry)));
      for (const button of zoomButtons) button.hidden = !lens();
      embed.hidden = !figureOf(app, box);
      const grabs = node.marks.some((mark) => mark.type === "handle");
      const edits = node.brush ? "brush" : grabs ? "handle" : "";
      area.dataset.gesture = node.camera ? "turn" : app.channel ? edits : "";
      area.classList.toggle("pointable", Boolean(node.coefficients || node.pointed_title));
      cursor.update();
      showTitle();
      redraw();
    },
    seek,
    destroy() {
      resizing.disconnect();
      pointing.destroy();
      plot.clear();
      surface.clear();
    },
  };
}
