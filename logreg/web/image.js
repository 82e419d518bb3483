// Saves a panel as it looks now: title, Plotly's ground, the marks and the legend, in one picture.
import { element, shape } from "./dom.js";
import { download } from "./files.js";

const PNG_SCALE = 3;
const MARGIN = 10;

export async function saveImage(app, box, chart, format) {
  const { x, y, width, height } = box.getBoundingClientRect();
  const frame = new DOMRect(x - MARGIN, y - MARGIN, width + 2 * MARGIN, height + 2 * MARGIN);
  const boundsOf = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return { x: left - frame.left, y: top - frame.top, width, height };
  };
  const placed = (svg, node) => {
    for (const [name, value] of Object.entries(boundsOf(node))) svg.setAttribute(name, value);
    return svg;
  };
  // The picture cannot use the page's font, so each text is fitted to the room that it has on screen.
  const words = (node) => {
    const range = document.createRange();
    range.selectNodeContents([...node.childNodes].find((child) => child instanceof Text) ?? node);
    const { x, y, width, height } = boundsOf(range);
    const { color, fontSize, fontWeight } = getComputedStyle(node);
    const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight, "dominant-baseline": "central" };
    const fit = { textLength: width, lengthAdjust: "spacingAndGlyphs" };
    return shape("text", { x, y: y + height / 2, ...style, ...fit }, range.toString());
  };

  const ground = box.querySelector(".ground");
  const options = { format: "svg", width: null, height: null, imageDataOnly: true };
  const lowest = chart.node.camera
    ? shape("image", { href: box.querySelector("canvas").toDataURL() })
    : new DOMParser().parseFromString(await app.Plotly.toImage(ground, options), "image/svg+xml").documentElement;
  const picture = shape(
    "svg",
    { width: frame.width, height: frame.height, "font-family": "sans-serif" },
    shape("rect", { width: "100%", height: "100%", fill: app.color(app.view.paper) }),
    placed(lowest, ground),
    ...[...box.querySelectorAll(".area > svg, .symbol")].map((layer) => placed(layer.cloneNode(true), layer)),
    ...[...box.querySelectorAll("h3, .note > :first-child, figcaption > span")].map(words),
  );
  for (const prompt of picture.querySelectorAll(".prompt")) prompt.remove();
  const svg = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  download(`logreg-${chart.node.key}.${format}`, format === "svg" ? svg : await rasterise(svg, frame));
}

async function rasterise(svg, { width, height }) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = element("canvas", { width: width * PNG_SCALE, height: height * PNG_SCALE });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
