// Zoom and pan. The window is a setting, so the server redraws it sharp and links restore it.
import { drag, placeOf } from "./drag.js";

export function createZoom(app, chart) {
  const edges = () => {
    const local = app.channel.local(chart.node.zoom.key);
    return local?.length ? local : chart.node.zoom.value;
  };

  function set(next, dragging = false) {
    const { key } = chart.node.zoom;
    const sound = next.every((edge) => Math.abs(edge) <= 1000) && next[1] - next[0] > 0.01 && next[3] - next[2] > 0.01;
    if (sound) app.channel.set({ [key]: next.map((edge) => +edge.toFixed(5)) }, dragging ? key : null);
  }

  // `fixed` is the place that stays put, as shares of the width and of the height.
  function scaleBy(factor, fixed = [0.5, 0.5]) {
    set(
      edges().map((edge, i, all) => {
        const [low, high] = i < 2 ? all : all.slice(2);
        const pivot = low + fixed[i >> 1] * (high - low);
        return pivot + factor * (edge - pivot);
      }),
    );
  }

  // With Ctrl, which is also how a trackpad reports a pinch; a plain wheel scrolls the page.
  function onWheel(event) {
    if (!event.ctrlKey || !chart.node.zoom || !app.channel) return;
    event.preventDefault();
    const [x, y] = placeOf(chart, event);
    scaleBy(Math.exp(Math.max(-30, Math.min(30, event.deltaY)) / 120), [
      x / chart.scale.width,
      1 - y / chart.scale.height,
    ]);
  }
  chart.area.addEventListener("wheel", onWheel, { passive: false });

  return {
    buttons: {
      zoom_in: () => scaleBy(2 / 3),
      zoom_out: () => scaleBy(3 / 2),
      zoom_reset: () => app.channel.set({ [chart.node.zoom.key]: [] }),
    },
    pan(event) {
      const [[startX, startY], [left, right, bottom, top]] = [placeOf(chart, event), edges()];
      const move = ([x, y]) => {
        const along = ((startX - x) / chart.scale.width) * (right - left);
        const up = ((y - startY) / chart.scale.height) * (top - bottom);
        set([left + along, right + along, bottom + up, top + up], true);
      };
      drag(chart, event, move, () => app.channel.set({}));
    },
  };
}
