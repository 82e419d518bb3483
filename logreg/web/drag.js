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
