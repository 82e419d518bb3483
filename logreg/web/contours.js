// Marching squares: the outline of the part of a grid that is at or above a level.

// `z` is flat, bottom row first. `x` and `y` give the pixel of each column and row, and of two more at each
// end, out of sight. The inner ones repeat the edge, and the outer ones are NaN, which is outside every part.
// So every outline is closed where nobody sees it. Gives a function from a level to an SVG path.
export function outlines(z, x, y) {
  const [width, height] = [x.length, y.length];
  const padded = new Float64Array(width * height).fill(NaN);
  const inner = (place, size) => Math.max(0, Math.min(size - 5, place - 2));
  for (let row = 1; row < height - 1; row++) {
    const first = inner(row, height) * (width - 4);
    for (let column = 1; column < width - 1; column++) padded[row * width + column] = z[first + inner(column, width)];
  }
  return (level, below) => outline(padded, level, below, x, y);
}

function outline(z, level, below, x, y) {
  const [width, height] = [x.length, y.length];
  const within = new Uint8Array(z.length);
  for (let i = 0; i < z.length; i++) within[i] = below ? z[i] <= level : z[i] >= level;
  // The edge from corner c to its right is number 2c, and the one from c upward is 2c + 1.
  const next = new Map();
  for (let row = 0; row < height - 1; row++) {
    for (let c = row * width, end = c + width - 1; c < end; c++) {
      const corners = within[c] + within[c + 1] + within[c + width] + within[c + width + 1];
      if (corners === 0 || corners === 4) continue;
      // Going round the cell, join each edge that enters the area to the next one that leaves it.
      const inside = [within[c], within[c + 1], within[c + width + 1], within[c + width]];
      const edges = [2 * c, 2 * (c + 1) + 1, 2 * (c + width), 2 * c + 1];
      for (let enters = 0; enters < 4; enters++) {
        if (inside[enters] || !inside[(enters + 1) % 4]) continue;
        let leaves = (enters + 1) % 4;
        while (inside[(leaves + 1) % 4]) leaves = (leaves + 1) % 4;
        next.set(edges[enters], edges[leaves]);
      }
    }
  }

  function crossing(edge) {
    const [corner, upward] = [edge >> 1, edge & 1];
    const [from, to] = [z[corner] - level, z[corner + (upward ? width : 1)] - level];
    const share = Number.isFinite(from - to) ? from / (from - to) : Number(Number.isFinite(from));
    const [column, row] = [corner % width, Math.floor(corner / width)];
    const across = upward ? x[column] : x[column] + share * (x[column + 1] - x[column]);
    const up = upward ? y[row] + share * (y[row + 1] - y[row]) : y[row];
    return `${Math.round(10 * across) / 10} ${Math.round(10 * up) / 10}`;
  }

  let path = "";
  for (const start of next.keys()) {
    path += `M${crossing(start)}`;
    for (let edge = next.get(start); edge !== start;) {
      path += `L${crossing(edge)}`;
      const following = next.get(edge);
      next.delete(edge);
      edge = following;
    }
    path += "z";
  }
  return path;
}
