// Turns, zooms and pans a 3D chart. Every view is a setting, so links and Undo keep it.
import { drag } from "./drag.js";

const RADIANS_PER_PIXEL = 0.012;
const STEEPEST = 1.55; // radians; from straight above, "up" would have no direction
const [NEAREST, FARTHEST] = [0.3, 12];

// The eye, then what it looks at.
export const cameraOf = (app, { key, value }) => app.channel?.local(key) ?? app.offlineCamera ?? value;

function toAngles([eyeX, eyeY, eyeZ, ...centre]) {
  const [x, y, z] = [eyeX - centre[0], eyeY - centre[1], eyeZ - centre[2]];
  return { centre, distance: Math.hypot(x, y, z), around: Math.atan2(y, x), up: Math.atan2(z, Math.hypot(x, y)) };
}

function fromAngles({ centre, distance, around, up }) {
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
  const [reach, tilt] = [clamp(distance, NEAREST, FARTHEST), clamp(up, -STEEPEST, STEEPEST)];
  const offset = [Math.cos(tilt) * Math.cos(around), Math.cos(tilt) * Math.sin(around), Math.sin(tilt)];
  const middle = centre.map((each) => clamp(each, -FARTHEST, FARTHEST));
  return [...middle.map((each, i) => each + reach * offset[i]), ...middle].map((each) => +each.toFixed(3));
}

export function createCamera(app, chart) {
  const angles = () => toAngles(cameraOf(app, chart.node.camera));

  function set(camera, options) {
    if (app.channel) app.channel.set({ [chart.node.camera.key]: camera }, options);
    else app.offlineCamera = camera;
    app.seek(app.step);
  }

  // `change` gets the angles at the press, and the pixels moved since. Nothing has to be computed, so this
  // is no drag for Python, which would answer with a rough surface.
  function follow(event, change) {
    const first = angles();
    let continues = false;
    drag(chart, event, (_, next) => {
      const [x, y] = [next.clientX - event.clientX, next.clientY - event.clientY];
      if (!continues && event.pointerType === "touch" && Math.abs(y) >= Math.abs(x)) return; // a scroll
      set(fromAngles({ ...first, ...change(first, x, y) }), { continues });
      continues = true;
    });
  }

  return {
    turn: (event) =>
      follow(event, ({ around, up }, x, y) => ({
        around: around - RADIANS_PER_PIXEL * x,
        up: up + RADIANS_PER_PIXEL * y,
      })),
    pan: (event) =>
      follow(event, ({ centre, distance, around }, x, y) => {
        const unit = distance / chart.area.offsetHeight;
        const shift = [Math.sin(around) * x, -Math.cos(around) * x, y];
        return { centre: centre.map((each, i) => each + unit * shift[i]) };
      }),
    scaleBy: (factor, _, options) => set(fromAngles({ ...angles(), distance: factor * angles().distance }), options),
    reset: () => set(chart.node.camera.opening),
  };
}
