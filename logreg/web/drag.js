// Follows one pointer, mouse or finger, until it lifts. Places are pixels within the chart's area.
export function drag(chart, event, move, end = () => {}) {
  const { area } = chart;
  const listening = new AbortController();
  const listen = (name, handle) =>
    area.addEventListener(name, (next) => next.pointerId === event.pointerId && handle(next), {
      signal: listening.signal,
    });
  area.setPointerCapture(event.pointerId);
  const bounds = area.getBoundingClientRect(); // once, since each call would force a layout
  listen("pointermove", (next) => move(placeOf(chart, next, bounds), next));
  listen("lostpointercapture", () => {
    listening.abort();
    end();
  });
}

export function placeOf({ area }, event, { left, top, width, height } = area.getBoundingClientRect()) {
  return [Math.max(0, Math.min(width, event.clientX - left)), Math.max(0, Math.min(height, event.clientY - top))];
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STRIDE = 1 / 50; // of the chart

// A keyboard's drag: takes the event and gives the pixel that it leads to, or null for any other key.
export function afterArrow({ scale }, event, pixel) {
  if (!ARROWS[event.key]) return null;
  event.preventDefault();
  const stride = KEY_STRIDE * scale.height * (event.shiftKey ? 5 : 1);
  return pixel.map((place, axis) => place + stride * ARROWS[event.key][axis]);
}
