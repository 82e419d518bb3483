// Sliders and the like. Each shows what the server says, unless the reader has changed it since.
import { element, setText } from "./dom.js";

const current = (app, node) => app.channel.local(node.key) ?? node.value;

export function slider(app) {
  let node;
  const [name, readout, tick] = [
    element("span"),
    element("span", { className: "value" }),
    element("span", { className: "tick" }),
  ];
  const [low, high] = [element("b"), element("b")];
  const input = element("input", { type: "range" });
  const value = () => node.stops?.[input.valueAsNumber] ?? input.valueAsNumber;
  const describe = () =>
    setText(
      readout,
      (input.ariaValueText = value()
        .toFixed(node.stops ? 5 : node.digits)
        .replace(node.stops ? /\.?0+$/ : "", "")),
    );
  let held = false;
  input.onpointerdown = () => (held = true);
  input.oninput = () => {
    describe();
    app.channel.set({ [node.key]: value() }, held ? node.key : null);
  };
  input.onpointerup =
    input.onpointercancel =
    input.onchange =
      () => {
        if (held) app.channel.set({ [node.key]: value() });
        held = false;
      };
  const track = element("span", { className: "track" }, input, tick);
  const label = element(
    "label",
    { className: "slider" },
    name,
    readout,
    element("span", { className: "scale" }, low, track, high),
  );
  return {
    element: label,
    update(next) {
      node = next;
      Object.assign(
        input,
        node.stops ? { min: 0, max: node.stops.length - 1 } : { min: node.low, max: node.high, step: node.step },
      );
      if (!held) input.value = node.stops ? node.stops.indexOf(current(app, node)) : current(app, node);
      setText(name, (input.ariaLabel = node.label));
      label.title = node.help;
      label.classList.toggle("main", node.main);
      [low, high].forEach((end, i) => {
        setText(end, node.ends?.[i].text ?? "");
        end.style.color = app.color(node.ends?.[i].color ?? "");
      });
      setText(tick, node.tick?.text ?? "");
      tick.style.setProperty("--at", (node.tick?.at - node.low) / (node.high - node.low));
      describe();
    },
  };
}

export function choice(app, { buttons }) {
  let node;
  const pick = (index) => {
    const { value } = node.options[index];
    if (node.action) app.channel.act(node.action, { value });
    else app.channel.set({ [node.key]: value });
    mark(index);
  };
  const name = element("span");
  const list = buttons
    ? element("span", { className: "segments" })
    : element("select", { onchange: () => pick(list.selectedIndex) });
  const box = element(buttons ? "div" : "label", { className: buttons ? "choice buttons" : "choice" }, name, list);
  function mark(index) {
    if (buttons) [...list.children].forEach((option, i) => (option.ariaPressed = i === index));
    else if (list.selectedIndex !== index) list.selectedIndex = index;
  }
  const createOption = (i) =>
    buttons ? element("button", { type: "button", onclick: () => pick(i) }) : element("option");
  return {
    element: box,
    update(next) {
      node = next;
      // Options are reworded in place, so that the one in focus keeps it.
      while (list.children.length > node.options.length) list.lastChild.remove();
      node.options.forEach(({ text, hidden = false }, i) => {
        const option = list.children[i] ?? list.appendChild(createOption(i));
        setText(option, text);
        option.hidden = hidden;
      });
      setText(name, node.label);
      Object.assign(list, { ariaLabel: node.label, role: buttons ? "group" : null });
      box.title = node.help;
      mark(node.options.findIndex(({ value }) => value === current(app, node)));
    },
  };
}

export function toggle(app, { key, label, help }) {
  const input = element("input", { type: "checkbox", onchange: () => app.channel.set({ [key]: input.checked }) });
  return {
    element: element("label", { className: "toggle", title: help }, input, label),
    update: (node) => (input.checked = current(app, node)),
  };
}

export function button(app) {
  const control = element("button", { type: "button", className: "action" });
  return {
    element: control,
    update({ label, changes }) {
      setText(control, label);
      control.disabled = !changes;
      control.onclick = () => app.channel.set(changes);
    },
  };
}
