// Puts each label on the side of its point where it stays in the chart and covers the least.
import { shape } from "./dom.js";

// `obstacles` are pixels best left uncovered, and `named` are those of all the points that have labels.
export function createLabeller(scale, paper, obstacles, named) {
  const taken = [];
  const [height, gap] = [14 * scale.magnify, 11 * scale.magnify];
  const halo = { stroke: paper, "stroke-width": 3.5, "stroke-linejoin": "round", "paint-order": "stroke" };

  function cost({ left, right, top }, others) {
    const within = (margin) => (pixel) =>
      pixel[0] > left - margin &&
      pixel[0] < right + margin &&
      Math.abs(pixel[1] - top - height / 2) < height / 2 + margin;
    const outside = left < 0 || right > scale.width || top < 0 || top + height > scale.height;
    const labels = taken.filter(
      (other) => left < other.right && right > other.left && Math.abs(top - other.top) < height,
    );
    const misleads = others.some(within(2 * gap)); // it could be taken for the label of another point
    return 8 * outside + 4 * labels.length + 2 * misleads + obstacles.some(within(5));
  }

  return (text, dataX, dataY, color) => {
    const [x, y] = [scale.x(dataX), scale.y(dataY)];
    if (!text || !(x >= -1 && x <= scale.width + 1 && y >= -1 && y <= scale.height + 1)) return [];
    // An estimate spares a layout on every update. Chinese letters are square, Latin ones about half as wide.
    const width = [...text].reduce((sum, letter) => sum + (letter > "\u2e80" ? 1 : 0.56), 0) * height;
    const centred = Math.max(0, Math.min(scale.width - width, x - width / 2));
    const beside = [-height / 2, -1.3 * height, 0.3 * height].flatMap((down) => [
      [x + gap, y + down],
      [x - gap - width, y + down],
    ]);
    const stacked = [0, height].flatMap((more) => [
      [centred, y - gap - height - more],
      [centred, y + gap + more],
    ]);
    const sides = [...beside, ...stacked].map(([left, top]) => ({
      left,
      right: left + width,
      top,
    }));
    const others = named.filter(([across, down]) => Math.hypot(across - x, down - y) > gap);
    const best = sides.reduce((first, second) => (cost(second, others) < cost(first, others) ? second : first));
    taken.push(best);
    // Anchored at the end next to the point, so that a wider font grows away from it.
    const anchor = best.left > x ? "start" : best.right < x ? "end" : "middle";
    const at = { start: best.left, end: best.right, middle: (best.left + best.right) / 2 }[anchor];
    const place = { x: at, y: best.top + 0.82 * height, "text-anchor": anchor };
    return [shape("text", { ...place, ...halo, fill: color, "font-size": height, "font-weight": 600 }, text)];
  };
}
