// The Plotly part of a flat panel: its axes and still curves. It is redrawn only when they have changed.
import { createWatch } from "./watch.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, scrollZoom: false };

export function createPlot(app, ground) {
  const drawn = createWatch();
  return {
    // Gives the scale from the chart's coordinates to the pixels of its plotted area.
    draw(node, { width, height }, magnify) {
      const figure = app.view.parts[node.figure];
      const margin = margins(figure.layout.margin, width, height, magnify, node.aspect);
      if (drawn.changed(node.figure, node.aspect, width, height, magnify, app.dark)) {
        const { data, layout } = themed(figure, app.color);
        // With any mode of dragging, Plotly keeps a finger on a chart of curves from scrolling the page.
        Object.assign(layout, { width, height, margin, dragmode: false });
        Object.assign(layout.font, { family: app.font, size: layout.font.size * magnify });
        app.Plotly.react(ground, data, layout, { ...CONFIG, staticPlot: layout.hovermode === false });
      }
      return createScale(figure.layout, margin, width, height, magnify);
    },
    clear() {
      if (drawn.forget()) app.Plotly.purge(ground);
    },
  };
}

// With an `aspect`, the margins take up what the plotted area cannot use.
function margins(least, width, height, magnify, aspect) {
  const [l, r, t, b] = [..."lrtb"].map((side) => Math.round(least[side] * magnify));
  const [across, up] = [width - l - r, height - t - b];
  const spareWidth = aspect ? Math.floor(Math.max(0, across - up * aspect) / 2) : 0;
  const spareHeight = aspect ? Math.round(Math.max(0, up - across / aspect)) : 0;
  return { l: l + spareWidth, r: r + spareWidth, t, b: b + spareHeight };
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
