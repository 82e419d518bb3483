// The Plotly part of a panel. It is redrawn only when its figure, size or theme has changed.
const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false };

const NOTICE_MS = 40; // long enough for a frame to be painted

export function createPlot(app, ground) {
  let drawn, node, camera, lastFigure, trailStep, trailTimer;
  let listening = false;
  let turning = false;
  let trailReadyAt = 0;

  function draw(next, { width, height }, magnify) {
    node = next;
    const figure = app.view.figures[node.figure];
    if (node.camera && !turning) camera = app.channel?.local(node.camera.key) ?? node.camera.value;
    const margin = Object.fromEntries(
      Object.entries(figure.layout.margin).map(([side, size]) => [side, size * magnify]),
    );
    if (drawn !== (drawn = [node.figure, width, height, app.dark, node.camera && camera].join())) {
      const { data, layout } = themed(figure, app.color);
      Object.assign(layout, { width, height, margin });
      Object.assign(layout.font, { family: app.font, size: layout.font.size * magnify });
      lastFigure = { data, layout, config: { ...CONFIG, staticPlot: layout.hovermode === false && !node.camera } };
      if (node.camera && !listening) startSurface();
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
    if (node.camera) {
      const [eye, center] = [0, 3].map((i) => ({ x: camera[i], y: camera[i + 1], z: camera[i + 2] }));
      layout.scene.camera = { eye, center };
      trailStep = app.step;
    }
    app.Plotly.react(ground, data.map(upToStep), layout, config);
    if (node.camera && !listening) listenToCamera();
  }

  // A 3D path is a Plotly trace, since only Plotly knows the projection.
  function upToStep(trace) {
    if (trace.meta !== "trail" && trace.meta !== "head") return trace;
    const end = Math.min(app.step + 1, trace.x.length);
    const cut = (axis) => trace[axis].slice(trace.meta === "head" ? end - 1 : 0, end);
    return { ...trace, x: cut("x"), y: cut("y"), z: cut("z") };
  }

  function listenToCamera() {
    listening = true;
    const read = (finished) => (change) => {
      if (!change["scene.camera"] || !node.camera) return;
      const { eye, center } = change["scene.camera"];
      camera = [eye.x, eye.y, eye.z, center.x, center.y, center.z].map((each) =>
        Math.max(-1000, Math.min(1000, +each.toFixed(3))),
      );
      turning = !finished;
      if (finished) app.channel?.set({ [node.camera.key]: camera });
    };
    ground.on("plotly_relayouting", read(false));
    ground.on("plotly_relayout", read(true));
  }

  return {
    draw,
    // Redrawing a surface is slow, so it takes at most a third of the time.
    seek() {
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
