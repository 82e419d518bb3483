// Points that the reader drags, or moves with the arrow keys. Each stands for two entries of a setting.
import { element } from "./dom.js";
import { afterArrow, drag, placeOf } from "./drag.js";
import { handlePlace } from "./marks.js";

export function createHandles(app, chart) {
  const buttons = [];
  const marks = () => (app.channel && chart.scale ? chart.node.marks.filter((mark) => mark.type === "handle") : []);

  function pixelOf(mark) {
    const [x, y] = handlePlace(app, mark);
    const { scale } = chart;
    return [Math.max(0, Math.min(scale.width, scale.x(x))), Math.max(0, Math.min(scale.height, scale.y(y)))];
  }

  function moveTo(mark, pixel, options) {
    const farthest = app.view.limits.place;
    const value = [...(app.channel.local(mark.key) ?? mark.value)];
    chart.scale.toData(...pixel).forEach((place, axis) => {
      if (!mark.unit[axis]) return; // it does not move along this axis
      const entry = (place - mark.origin[axis]) / mark.unit[axis];
      value[mark.slots[axis]] = +Math.max(-farthest, Math.min(farthest, entry)).toFixed(4);
    });
    app.channel.set({ [mark.key]: value }, options);
    app.seek(app.step);
  }

  function addButton(index) {
    const button = element("button", { type: "button", className: "handle" });
    button.onkeydown = (event) => {
      const mark = marks()[index];
      const pixel = afterArrow(chart, event, pixelOf(mark));
      if (pixel) moveTo(mark, pixel, { continues: event.repeat });
    };
    buttons.push(chart.area.appendChild(button));
  }

  return {
    update() {
      while (buttons.length > marks().length) buttons.pop().remove();
      while (buttons.length < marks().length) addButton(buttons.length);
      marks().forEach(
        (mark, i) => (buttons[i].ariaLabel = `${chart.node.title}: ${mark.name}. ${app.view.text.arrows}`),
      );
    },
    place: () =>
      marks().forEach(
        (mark, i) =>
          (buttons[i].style.translate = pixelOf(mark)
            .map((each) => `${each}px`)
            .join(" ")),
      ),
    // A press beside every handle brings the first one there.
    grab(event) {
      const mark = marks()[Math.max(0, buttons.indexOf(event.target))];
      if (!mark) return;
      const pixel = placeOf(chart, event);
      if (event.pointerType === "touch" && !buttons.includes(event.target)) {
        // This may be the start of a scroll, so only a finished tap counts.
        chart.area.onclick = () => {
          chart.area.onclick = null;
          moveTo(mark, pixel);
        };
        return;
      }
      chart.area.onclick = null;
      const follow = (place) => moveTo(mark, place, { dragging: mark.key });
      follow(pixel);
      drag(chart, event, follow, () => app.channel.release(mark.key));
    },
  };
}
