// What a chart does under a pointer that presses nothing. A map hands the coefficients there to the data
// chart, through `app.point`, and the data chart tells of the nearest point.
import { element } from "./dom.js";
import { placeOf } from "./drag.js";
import { createWatch } from "./watch.js";

const NEAR = 12; // pixels

export function createPointing(app, chart) {
  const { area } = chart;
  const tip = element("div", { className: "tip", hidden: true });
  const target = element("div", { className: "target" });
  const pins = element("div");
  area.append(pins, tip, target);
  const [shownPins, subject] = [createWatch(), createWatch()];
  let pinned;

  function pointAtMap(pixel) {
    const { value, slots } = chart.node.coefficients;
    const weights = [...value];
    chart.scale.toData(...pixel).forEach((place, axis) => (weights[slots[axis]] = place));
    app.point({ weights });
  }

  function tellOfPoint([across, down]) {
    const tips = app.view.parts[chart.node.tips];
    const { scale } = chart;
    let [nearest, least] = [-1, NEAR];
    // They hold for one step of the run, and for nothing else that the chart may show.
    if (tips && tips.step === Math.min(app.step, tips.last) && !app.pointed)
      tips.x.forEach((x, i) => {
        const distance = Math.hypot(scale.x(x) - across, scale.y(tips.y[i]) - down);
        if (distance < least) [nearest, least] = [i, distance];
      });
    tip.hidden = nearest < 0;
    if (tip.hidden) return;
    const cells = (tag, texts) => texts.map((text) => element(tag, {}, text));
    const row = ({ name, color, columns }) => {
      const head = element("th", {}, name);
      head.style.color = app.color(color);
      return element(
        "tr",
        {},
        head,
        ...cells(
          "td",
          columns.map((column) => column[nearest]),
        ),
      );
    };
    tip.replaceChildren(
      element("p", {}, tips.lead.replace("{chance}", tips.chances[nearest])),
      element("table", {}, element("tr", {}, ...cells("td", ["", ...tips.head])), ...tips.rows.map(row)),
    );
    const [x, y] = [scale.x(tips.x[nearest]), scale.y(tips.y[nearest])];
    target.style.translate = `${x}px ${y}px`;
    tip.style.left = `${Math.max(0, Math.min(scale.width - tip.offsetWidth, x - tip.offsetWidth / 2))}px`;
    tip.style.top = `${y > tip.offsetHeight + NEAR ? y - tip.offsetHeight - NEAR : y + NEAR}px`;
  }

  function hover(event) {
    if (!chart.scale || event.buttons || pins.contains(event.target)) return;
    if (!chart.node.coefficients) tellOfPoint(placeOf(chart, event));
    else if (event.pointerType !== "touch" && !app.pointed?.pinned) pointAtMap(placeOf(chart, event));
  }
  function leave() {
    tip.hidden = true;
    if (app.pointed && !app.pointed.pinned) app.point(null);
  }
  area.addEventListener("pointermove", hover);
  area.addEventListener("pointerdown", leave);
  const hideTip = () => (tip.hidden = true);
  document.addEventListener("pointerdown", hideTip);
  area.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && leave());
  area.addEventListener("pointerup", (event) => event.pointerType === "touch" && hover(event)); // a tap

  function pinButton({ x, y, coefficients, text }) {
    const button = element("button", { type: "button", className: "pin", ariaLabel: text, title: text });
    button.style.translate = `${chart.scale.x(x)}px ${chart.scale.y(y)}px`;
    const shown = { weights: coefficients, text };
    button.onpointerdown = (event) => event.stopPropagation();
    button.onpointerenter = () => app.pointed?.pinned || app.point(shown);
    button.onclick = () => app.point(app.pointed?.pinned === button ? null : { ...shown, pinned: (pinned = button) });
    return button;
  }

  return {
    update() {
      const { scale } = chart;
      const inSight = ({ x, y }) =>
        scale.x(x) >= 0 && scale.x(x) <= scale.width && scale.y(y) >= 0 && scale.y(y) <= scale.height;
      const marks = scale ? chart.node.marks.filter((mark) => mark.type === "pin" && inSight(mark)) : [];
      if (!shownPins.changed(JSON.stringify(marks), chart.node.figure, scale?.width)) return;
      if (pinned && app.pointed?.pinned === pinned) queueMicrotask(() => app.point(null));
      pins.replaceChildren(...marks.map(pinButton));
    },
    seek() {
      // A finger leaves the tip open, and it must not outlive the numbers in it.
      if (subject.changed(chart.node.tips, app.step, app.pointed)) tip.hidden = true;
      for (const button of pins.children) button.ariaPressed = app.pointed?.pinned === button;
    },
    destroy: () => document.removeEventListener("pointerdown", hideTip),
  };
}
