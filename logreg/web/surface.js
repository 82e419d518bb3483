// Draws a panel with a camera: a surface with its map draped over it, and the marks in perspective.
//
// The surface is painted into a plain canvas, so it needs no GPU, and a path plays without repainting it.
import { cameraOf } from "./camera.js";
import { paintSurface } from "./raster.js";
import { createWatch } from "./watch.js";

const FIELD_OF_VIEW = Math.PI / 4;
const HIDDEN_BEHIND = 0.04; // of the box's width

const minus = (a, b) => a.map((each, i) => each - b[i]);
const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
const unit = (a) => a.map((each) => each / Math.hypot(...a));

export function createSurface(app, canvas) {
  const painted = createWatch();
  let depthAt, sharpening;
  return {
    // Gives the marks in pixels, with those of the floor, and a scale that leaves pixels as they are.
    draw(node, { width, height }, magnify) {
      const { scene } = app.view.parts[node.figure].layout;
      const camera = cameraOf(app, node.camera);
      const toBox = boxOf(scene);
      const project = perspective(camera, width, height);
      if (painted.changed(node.ground, node.figure, ...camera, width, height, app.dark)) {
        const [surface] = app.view.parts[node.ground];
        const ceiling = scene.zaxis.range[1];
        const paint = (density) =>
          paintSurface(app, canvas, surface, { toBox, project, width, height, density, ceiling });
        // Rough while it keeps changing, and sharp once it rests.
        depthAt = paint(1);
        clearTimeout(sharpening);
        sharpening = setTimeout(() => paint(2), 250);
      }
      const place = (x, y, z) => project(...toBox(x, y, z));
      const marks = [
        ...floor(app, scene, place, depthAt),
        ...node.marks.map((mark) => flat(mark, scene, place, depthAt)),
      ];
      const same = (value) => value;
      return { marks, scale: { left: 0, top: 0, width, height, magnify, x: same, y: same } };
    },
    clear() {
      clearTimeout(sharpening);
      painted.forget();
    },
  };
}

// From the chart's coordinates to a box about the origin.
function boxOf({ xaxis, yaxis, zaxis, aspectratio }) {
  const along =
    ({ range: [low, high] }, size) =>
    (value) =>
      size * ((value - low) / (high - low) - 0.5);
  const [x, y, z] = [along(xaxis, aspectratio.x), along(yaxis, aspectratio.y), along(zaxis, aspectratio.z)];
  return (first, second, third) => [x(first), y(second), z(third)];
}

// From the box to pixels across, pixels down, and the distance in front of the eye.
function perspective(camera, width, height) {
  const eye = camera.slice(0, 3);
  const ahead = unit(minus(camera.slice(3), eye));
  const right = unit(cross(ahead, [1e-6, 0, 1]));
  const up = cross(right, ahead);
  const focus = Math.min(1.1 * height, width) / 2 / Math.tan(FIELD_OF_VIEW / 2);
  return (boxX, boxY, boxZ) => {
    const [x, y, z] = [boxX - eye[0], boxY - eye[1], boxZ - eye[2]];
    const along = (axis) => x * axis[0] + y * axis[1] + z * axis[2];
    const depth = along(ahead) > 0.05 ? along(ahead) : NaN;
    return [width / 2 + (focus * along(right)) / depth, height / 2 - (focus * along(up)) / depth, depth];
  };
}

const isHidden = ([x, y, depth], depthAt) => depth > depthAt(x, y) + HIDDEN_BEHIND;

// A path is dotted where the surface hides it, and stops at the edge of the box.
function flat(mark, { xaxis, yaxis }, place, depthAt) {
  const within = (value, { range: [low, high] }) => (value >= low && value <= high ? value : NaN);
  const at = (x, y, z) => place(within(x, xaxis), within(y, yaxis), z);
  if (mark.type === "label") {
    const [x, y] = at(mark.x, mark.y, mark.z);
    return { ...mark, x, y };
  }
  const pixels = Array.from(mark.x, (x, i) => at(x, mark.y[i], mark.z[i]));
  const faint = pixels.map((pixel, i) => mark.faint?.[i] || isHidden(pixel, depthAt));
  return { ...mark, x: pixels.map(([x]) => x), y: pixels.map(([, y]) => y), faint };
}

// The edges of the box's floor where they are in sight, and the name of each axis at its nearer edge.
function floor(app, { xaxis, yaxis, zaxis }, place, depthAt) {
  const between = ({ range: [low, high] }, share) => low + share * (high - low);
  const at = (x, y) => place(between(xaxis, x), between(yaxis, y), zaxis.range[0]);
  const shares = Array.from({ length: 41 }, (_, i) => i / 40);
  return [xaxis, yaxis].flatMap((axis) => {
    const edges = [0, 1].map((end) => shares.map((share) => (axis === xaxis ? at(share, end) : at(end, share))));
    const [x, y] = edges.map((edge) => edge[20]).sort((a, b) => a[2] - b[2])[0];
    const lines = edges.map((edge) => ({
      type: "line",
      x: edge.map((pixel) => (isHidden(pixel, depthAt) ? NaN : pixel[0])),
      y: edge.map((pixel) => pixel[1]),
      color: "#8888",
      width: 1,
    }));
    return [...lines, { type: "label", x, y: y + 12, text: axis.title.text, color: app.view.ink }];
  });
}
