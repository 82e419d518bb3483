// Saves a panel as it looks now: title, Plotly's ground, the marks and the legend, in one picture.
import { element, shape } from "./dom.js";

const PNG_SCALE = 3;

export async function saveImage(app, box, chart, format) {
  const frame = box.getBoundingClientRect();
  const boundsOf = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return { x: left - frame.left, y: top - frame.top, width, height };
  };
  const placed = (svg, node) => {
    for (const [name, value] of Object.entries(boundsOf(node))) svg.setAttribute(name, value);
    return svg;
  };
  const words = (node) => {
    const { x, y, height } = boundsOf(node);
    const { color, fontSize, fontWeight } = getComputedStyle(node);
    const indent = node.querySelector("svg")?.getBoundingClientRect().width ?? 0;
    const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight, "dominant-baseline": "central" };
    return shape("text", { x: x + indent * 1.2, y: y + height / 2, ...style }, node.textContent);
  };

  const ground = box.querySelector(".ground");
  const source = await app.Plotly.toImage(ground, { format: "svg", width: null, height: null, imageDataOnly: true });
  const picture = shape(
    "svg",
    { width: frame.width, height: frame.height, "font-family": "sans-serif" },
    shape("rect", { width: "100%", height: "100%", fill: app.color(app.view.paper) }),
    placed(new DOMParser().parseFromString(source, "image/svg+xml").documentElement, ground),
    ...[...box.querySelectorAll(".area:not([hidden]) > svg, .symbol")].map((layer) =>
      placed(layer.cloneNode(true), layer),
    ),
    ...[...box.querySelectorAll("h3, .note, figcaption > span")].map(words),
  );
  const svg = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(format === "svg" ? svg : await rasterise(svg, frame));
  element("a", { href, download: `logreg-${chart.node.key}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function rasterise(svg, { width, height }) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = element("canvas", { width: width * PNG_SCALE, height: height * PNG_SCALE });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
