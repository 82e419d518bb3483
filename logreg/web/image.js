// Panels as one picture for print: laid out afresh at a chosen size, on white, at the current step.
import { element, shape } from "./dom.js";

const FONT = "Arial, Helvetica, sans-serif"; // The file cannot use the page's font, so neither does its layout.
const PIXEL_MM = 0.23; // at which the lettering is about 9 pt
const PANEL_PIXELS = [330, 480]; // outside these widths, a panel is scaled with its lettering
const LOWEST_PIXELS = 280;
const DOTS_PER_MM = 300 / 25.4;
const SHARPENING_MS = 300; // after which a 3D surface has been painted in full

// `nodes` are panels, side by side. `width` and `height` are in millimetres. Gives an SVG document.
export async function drawPicture(app, nodes, { width, height }) {
  const each = Math.max(PANEL_PIXELS[0], Math.min(PANEL_PIXELS[1], width / nodes.length / PIXEL_MM));
  const pixelsPerMm = Math.max((each * nodes.length) / width, LOWEST_PIXELS / height);
  const [across, down] = [width, height].map((length) => Math.round(length * pixelsPerMm));
  const { view } = app;
  const onPaper = {
    ...app,
    dark: false,
    color: (light) => light,
    font: FONT,
    channel: null,
    host: null,
    pointed: null,
  };
  const panels = nodes.map(() => app.kinds.panel(onPaper));
  const sheet = element("div", { className: "logreg sheet", inert: true }, ...panels.map((panel) => panel.element));
  sheet.style = `width: ${across}px; height: ${down}px; font-family: ${FONT}; --ink: ${view.ink}; --paper: ${view.paper}`;
  app.root.append(sheet);
  try {
    panels.forEach((panel, i) => panel.update({ ...nodes[i], hint: "" }));
    // A panel draws itself once it has been told its size, which happens before the next frame is painted.
    const wait = nodes.some((node) => node.camera) ? SHARPENING_MS : 0;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => setTimeout(resolve, wait))));
    const size = { width: `${width}mm`, height: `${height}mm`, viewBox: `0 0 ${across} ${down}` };
    const paper = shape("rect", { width: across, height: down, fill: view.paper });
    const picture = shape("svg", { ...size, "font-family": FONT }, paper, ...(await trace(app.Plotly, sheet)));
    return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  } finally {
    for (const panel of panels) panel.destroy();
    sheet.remove();
  }
}

// All that the sheet shows, as SVG, from the lowest layer up.
async function trace(Plotly, sheet) {
  const options = { format: "svg", width: null, height: null, imageDataOnly: true };
  const grounds = [...sheet.querySelectorAll(".ground:has(svg)")];
  const sources = await Promise.all(grounds.map((ground) => Plotly.toImage(ground, options)));
  const origin = sheet.getBoundingClientRect();
  const placed = (svg, node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    for (const [name, value] of Object.entries({ x: x - origin.x, y: y - origin.y, width, height }))
      svg.setAttribute(name, value);
    return svg;
  };
  const parsed = (source) => new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const all = (selector) => [...sheet.querySelectorAll(selector)];
  return [
    ...grounds.map((ground, i) => placed(parsed(sources[i]), ground)),
    ...all("canvas:not([hidden])").map((canvas) => placed(shape("image", { href: canvas.toDataURL() }), canvas)),
    ...all(".area > svg, .symbol").map((layer) => placed(layer.cloneNode(true), layer)),
    ...all("h3, .note > span, .message, figcaption > span").flatMap((node) => lettering(node, origin)),
  ];
}

// An element's own words, with one <text> for each line that the browser has broken them into.
function lettering(node, origin) {
  const { color, fontSize, fontWeight } = getComputedStyle(node);
  const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
  const lines = [];
  const range = document.createRange();
  for (const text of [...node.childNodes].filter((child) => child instanceof Text)) {
    let offset = 0;
    for (const letter of text.data) {
      range.setStart(text, offset);
      range.setEnd(text, (offset += letter.length));
      const { x, y, height } = range.getBoundingClientRect();
      // Not every program knows `dominant-baseline`, so this is the baseline itself.
      const baseline = y - origin.y + height / 2 + 0.35 * parseFloat(fontSize);
      if (!lines.length || baseline > lines.at(-1).y + height / 2)
        lines.push({ x: x - origin.x, y: baseline, words: "" });
      lines.at(-1).words += letter;
    }
  }
  return lines.map(({ x, y, words }) => shape("text", { x, y, ...style }, words));
}

// At 300 dots to the inch.
export async function toPng(svg, size) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const [width, height] = [size.width, size.height].map((length) => Math.round(length * DOTS_PER_MM));
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  URL.revokeObjectURL(image.src);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  return new Blob([png.slice(0, HEADER_BYTES), RESOLUTION, png.slice(HEADER_BYTES)], { type: png.type });
}

// A canvas does not record a resolution, by which documents size a picture. So this "pHYs" chunk follows the
// PNG's header: its length, its name, 11,811 dots to the metre both ways, that unit, and its checksum.
const HEADER_BYTES = 33;
const RESOLUTION = Uint8Array.from("00000009 70485973 00002e23 00002e23 01 78a53f76".match(/\w\w/g), (byte) =>
  parseInt(byte, 16),
);
