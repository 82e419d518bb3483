// The Plotly part of a panel. It is redrawn only when its figure, size or theme has changed.
import { cameraOf } from "./camera.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, scrollZoom: false };

const NOTICE_MS = 40; // long enough for a frame to be painted

export function createPlot(app, ground) {
  let drawn, node, shownCamera, cameraFrame, lastFigure, trailStep, trailTimer;
  let hasSurface = false;
  let trailReadyAt = 0;

  function draw(next, { width, height }, magnify) {
    node = next;
    const figure = app.view.parts[node.figure];
    const margin = Object.fromEntries(
      Object.entries(figure.layout.margin).map(([side, size]) => [side, size * magnify]),
    );
    if (drawn !== (drawn = [node.figure, width, height, app.dark].join())) {
      const { data, layout } = themed(figure, app.color);
      Object.assign(layout, { width, height, margin });
      Object.assign(layout.font, { family: app.font, size: layout.font.size * magnify });
      lastFigure = { data, layout, config: { ...CONFIG, staticPlot: layout.hovermode === false && !node.camera } };
      if (node.camera && !hasSurface) startSurface();
      else react();
    }
    return node.camera ? null : createScale(figure.layout, margin, width, height, magnify);
  }

  // WebGL is slow to start and blocks the page meanwhile, so say so first.
  function startSurface() {
    ground.dataset.notice = app.view.text.working;
    trailTimer ??= setTimeout(() => {
      trailTimer = null;
      react();
      delete ground.dataset.notice;
    }, NOTICE_MS);
  }

  function react() {
    const { data, layout, config } = lastFigure;
    hasSurface = Boolean(node.camera);
    if (hasSurface) [layout.scene.camera, trailStep] = [plotlyCamera(), app.step];
    app.Plotly.react(ground, data.map(upToStep), layout, config);
  }

  function plotlyCamera() {
    shownCamera = cameraOf(app, node.camera);
    const [eye, center] = [0, 3].map((i) => ({ x: shownCamera[i], y: shownCamera[i + 1], z: shownCamera[i + 2] }));
    return { eye, center, up: { x: 0, y: 0, z: 1 } };
  }

  function followCamera() {
    if (!hasSurface || cameraFrame || cameraOf(app, node.camera).join() === shownCamera.join()) return;
    cameraFrame = requestAnimationFrame(() => {
      cameraFrame = null;
      if (node.camera) app.Plotly.relayout(ground, { "scene.camera": plotlyCamera() });
    });
  }

  // A 3D path is a Plotly trace, since only Plotly knows the projection.
  function upToStep(trace) {
    if (trace.meta !== "trail" && trace.meta !== "head") return trace;
    const end = Math.min(app.step + 1, trace.x.length);
    const cut = (axis) => trace[axis].slice(trace.meta === "head" ? end - 1 : 0, end);
    return { ...trace, x: cut("x"), y: cut("y"), z: cut("z") };
  }

  return {
    draw,
    // Redrawing a surface is slow, so it takes at most a third of the time.
    seek() {
      if (node.camera) followCamera();
      if (!node.camera || trailStep === app.step || trailTimer) return;
      trailTimer = setTimeout(() => {
        const start = performance.now();
        trailTimer = null;
        react();
        trailReadyAt = performance.now() + 2 * (performance.now() - start);
      }, trailReadyAt - performance.now());
    },
    destroy() {
      clearTimeout(trailTimer);
      cancelAnimationFrame(cameraFrame);
      app.Plotly.purge(ground);
    },
  };
}

// A copy with the theme's colours. Plotly writes into what it is given, so it needs a copy anyway.
function themed(value, color, isColor = false) {
  if (typeof value === "string") return isColor ? color(value) : value;
  if (Array.isArray(value)) return value.map((each) => themed(each, color, isColor));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, themed(each, color, key.includes("color"))]),
  );
}

// Figures fix their margins and ranges, so pixels follow from the layout without asking Plotly.
function createScale({ xaxis, yaxis }, margin, fullWidth, fullHeight, magnify) {
  const [width, height] = [fullWidth - margin.l - margin.r, fullHeight - margin.t - margin.b];
  const [[left, right], [bottom, top]] = [xaxis.range, yaxis.range];
  return {
    left: margin.l,
    top: margin.t,
    width,
    height,
    magnify,
    x: (value) => ((value - left) / (right - left)) * width,
    y: (value) => ((top - value) / (top - bottom)) * height,
    toData: (x, y) => [left + (x / width) * (right - left), top - (y / height) * (top - bottom)],
  };
}
