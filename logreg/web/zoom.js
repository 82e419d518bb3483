// Zoom and pan of a flat chart. The window is a setting, so Python redraws it sharp and links restore it.
import { drag, placeOf } from "./drag.js";

export function createZoom(app, chart) {
  const edges = () => {
    const local = app.channel.local(chart.node.zoom.key);
    return local?.length ? local : chart.node.zoom.value;
  };

  function set(wanted, options) {
    const { edge: farthest, width: narrowest } = app.view.limits;
    const next = wanted.map((edge) => +edge.toFixed(7));
    const wide = Math.min(next[1] - next[0], next[3] - next[2]) >= narrowest;
    if (wide && next.every((edge) => Math.abs(edge) <= farthest))
      app.channel.set({ [chart.node.zoom.key]: next }, options);
  }

  return {
    // The place under the pointer, if any, stays put.
    scaleBy(factor, event, options) {
      const [x, y] = event ? placeOf(chart, event) : [];
      const fixed = event ? [x / chart.scale.width, 1 - y / chart.scale.height] : [0.5, 0.5];
      const next = edges().map((edge, i, all) => {
        const [low, high] = i < 2 ? all : all.slice(2);
        const pivot = low + fixed[i >> 1] * (high - low);
        return pivot + factor * (edge - pivot);
      });
      set(next, options);
    },
    reset: () => app.channel.set({ [chart.node.zoom.key]: [] }),
    pan(event) {
      const { key } = chart.node.zoom;
      const [[startX, startY], [left, right, bottom, top]] = [placeOf(chart, event), edges()];
      const move = ([x, y]) => {
        const along = ((startX - x) / chart.scale.width) * (right - left);
        const up = ((y - startY) / chart.scale.height) * (top - bottom);
        set([left + along, right + along, bottom + up, top + up], { dragging: key });
      };
      drag(chart, event, move, () => app.channel.release(key));
    },
  };
}
