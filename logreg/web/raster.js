// Paints a `surface` mark, triangle by triangle, keeping the nearest at each pixel.
import { HATCH_GAP } from "./field.js";

const LIGHT = [-0.35, 0.3, 0.89]; // toward the lamp
const SHADOW = 0.4; // how much darker a side that faces away is

// Gives the distance of the surface at a pixel.
export function paintSurface(app, canvas, surface, view) {
  const [width, height] = [view.width, view.height].map((size) => Math.round(size * view.density));
  const context = Object.assign(canvas, { width, height }).getContext("2d");
  const image = context.createImageData(width, height);
  const depths = new Float32Array(width * height).fill(Infinity);
  const [heights, bends] = surface.drape;
  const colors = heights.bands.map(({ fill }) => channels(context, app.color(fill)));
  const contour = channels(context, app.color(heights.bands[0].edge));
  const hatch = bends && channels(context, app.color(bends.bands[0].fill));
  const { z } = surface;
  const { x, y, depth, light } = corners(surface, view);
  const [tone, bend, pixels, gap] = [heights.z, bends?.z, image.data, HATCH_GAP * view.density];

  const levels = [...heights.bands.map(({ level }) => level), Infinity];
  let band = 0; // that of the last pixel, which is a good guess for the next

  function triangle(a, b, c) {
    const [bx, by, cx, cy] = [x[b] - x[a], y[b] - y[a], x[c] - x[a], y[c] - y[a]];
    const area = bx * cy - cx * by;
    if (!area) return;
    // A pixel is a + u·(b − a) + v·(c − a).
    const [ux, uy, vx, vy] = [cy / area, -cx / area, -by / area, bx / area];
    const perPixel = (values) => {
      const [toB, toC] = [values[b] - values[a], values[c] - values[a]];
      return Math.hypot(ux * toB + vx * toC, uy * toB + vy * toC) * view.density + 1e-12;
    };
    const [toneSlope, bendSlope] = [perPixel(tone), bend && perPixel(bend)];
    const [left, right] = [
      Math.max(0, Math.ceil(Math.min(x[a], x[b], x[c]))),
      Math.min(width - 1, Math.max(x[a], x[b], x[c])),
    ];
    const [top, bottom] = [
      Math.max(0, Math.ceil(Math.min(y[a], y[b], y[c]))),
      Math.min(height - 1, Math.max(y[a], y[b], y[c])),
    ];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const u = ux * (column - x[a]) + uy * (row - y[a]);
        const v = vx * (column - x[a]) + vy * (row - y[a]);
        const w = 1 - u - v;
        if (u < -1e-6 || v < -1e-6 || w < -1e-6) continue;
        const at = row * width + column;
        const distance = w * depth[a] + u * depth[b] + v * depth[c];
        if (distance >= depths[at] || w * z[a] + u * z[b] + v * z[c] > view.ceiling) continue;
        depths[at] = distance;

        const level = w * tone[a] + u * tone[b] + v * tone[c];
        while (level >= levels[band + 1]) band++;
        while (level < levels[band]) band--;
        const color = colors[band];
        const toContour = Math.min(level - levels[band], levels[band + 1] - level) / toneSlope;
        const line = contour[3] * Math.max(0, 1 - toContour) * 1.6;
        let hatched = 0;
        if (bend) {
          const down = w * bend[a] + u * bend[b] + v * bend[c];
          if (down > 0 && (column + row) % gap < view.density) hatched = 0.35;
          if (down * bend[a] < 0 || down * bend[b] < 0 || down * bend[c] < 0)
            hatched = Math.max(hatched, Math.min(1, 1.2 - Math.abs(down) / bendSlope));
        }
        const lit = w * light[a] + u * light[b] + v * light[c];
        for (let k = 0; k < 3; k++) {
          const ground = lit * color[k] + line * (contour[k] - lit * color[k]);
          pixels[4 * at + k] = hatched ? ground + hatched * (hatch[k] - ground) : ground;
        }
        pixels[4 * at + 3] = 255;
      }
    }
  }

  const { columns } = surface;
  for (let i = 0; i < x.length - columns; i++) {
    if ((i + 1) % columns === 0) continue;
    triangle(i, i + 1, i + columns + 1);
    triangle(i, i + columns + 1, i + columns);
  }
  context.putImageData(image, 0, 0);
  return (across, down) => depths[Math.round(down * view.density) * width + Math.round(across * view.density)];
}

// The pixel, distance and brightness of each point of the grid.
function corners({ z, columns, window: [left, right, bottom, top] }, { toBox, project, density }) {
  const rows = z.length / columns;
  const box = Array.from(z, (height, i) => {
    const [across, up] = [(i % columns) / (columns - 1), Math.floor(i / columns) / (rows - 1)];
    return toBox(left + across * (right - left), bottom + up * (top - bottom), height);
  });
  const slope = (from, to, axis) => (box[to][2] - box[from][2]) / (box[to][axis] - box[from][axis]);
  const [x, y, depth, light] = [0, 1, 2, 3].map(() => new Float64Array(z.length));
  box.forEach((place, i) => {
    const [across, down, distance] = project(...place);
    [x[i], y[i], depth[i]] = [across * density, down * density, distance];
    const column = i % columns;
    const alongX = slope(column ? i - 1 : i, column < columns - 1 ? i + 1 : i, 0);
    const alongY = slope(i >= columns ? i - columns : i, i < z.length - columns ? i + columns : i, 1);
    const facing = (LIGHT[2] - LIGHT[0] * alongX - LIGHT[1] * alongY) / Math.hypot(alongX, alongY, 1);
    light[i] = Math.min(1, 1 - SHADOW * (0.85 - Math.max(0, facing)));
  });
  return { x, y, depth, light };
}

// Red, green and blue up to 255, then the opacity up to 1. A canvas reads any CSS colour.
function channels(context, color) {
  context.fillStyle = color;
  const normal = context.fillStyle;
  if (!normal.startsWith("#")) return normal.match(/[\d.]+/g).map(Number);
  return [...[1, 3, 5].map((i) => parseInt(normal.slice(i, i + 2), 16)), 1];
}
