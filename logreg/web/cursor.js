// The brush for a keyboard: a cursor on the chart, which shows while it has the focus.
import { stroke, touchesPoint } from "./brush.js";
import { element } from "./dom.js";
import { afterArrow } from "./drag.js";

export function createCursor(app, chart) {
  const button = element("button", { type: "button", className: "cursor", ariaLabel: app.view.text.cursor });
  let shares = [0.5, 0.5]; // of the chart, so that it keeps its place when the chart is resized
  let carrying = null; // with the tool that moves points: whether the point has been moved yet
  const pixel = () => [shares[0] * chart.scale.width, shares[1] * chart.scale.height];

  button.onclick = () => {
    if (app.tool === "move") carry(!carrying && touchesPoint(chart, pixel()) ? { moved: false } : null);
    else if (app.tool !== null) stroke(app, chart, app.tool, [pixel()]);
  };
  button.onblur = () => carry(null);
  button.onkeydown = (event) => {
    const [from, to] = [pixel(), afterArrow(chart, event, pixel())];
    if (!to) return;
    const inside = (share) => Math.max(0, Math.min(1, share));
    shares = [inside(to[0] / chart.scale.width), inside(to[1] / chart.scale.height)];
    place();
    if (!carrying) return;
    stroke(app, chart, "move", [from, pixel()], { continues: carrying.moved });
    carrying.moved = true;
  };

  function carry(next) {
    carrying = next;
    button.classList.toggle("carrying", Boolean(next));
  }

  function place() {
    [button.style.left, button.style.top] = shares.map((share) => `${100 * share}%`);
  }

  place();
  chart.area.append(button);
  return { update: () => (button.hidden = !(chart.node.brush && app.channel)) };
}
