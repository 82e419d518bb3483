// Sliders and the like. Each shows what Python says, unless the reader has changed it since.
import { element, iconButton, setText } from "./dom.js";

const SIDEWAYS = 8; // pixels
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
  const position = () => Math.round((input.valueAsNumber - input.min) / (input.step || 1));
  const show = (reading) => setText(readout, (input.ariaValueText = reading));
  const send = (options) => app.channel.set({ [node.key]: value() }, options);
  let held = false;
  let repeating = false; // a key that is held down is one action
  let swipe; // a finger that may yet turn out to be scrolling
  for (const name of ["keydown", "keyup"]) input.addEventListener(name, (event) => (repeating = event.repeat));
  input.onpointerdown = (event) => {
    held = true;
    swipe = event.pointerType === "touch" ? { x: event.clientX, before: input.value } : null;
  };
  input.onpointermove = (event) => {
    if (!swipe || Math.abs(event.clientX - swipe.x) < SIDEWAYS) return;
    swipe = null;
    input.oninput();
  };
  input.oninput = () => {
    if (swipe && !held) input.value = swipe.before;
    if (swipe) return;
    show(node.readings[position()] ?? input.value);
    send(held ? { dragging: node.key } : { continues: repeating });
  };
  // Not `pointerup` alone: a pointer that lifts outside the slider does not always report to it.
  input.onpointerup = input.onchange = () => {
    if (swipe && held && input.value !== swipe.before) send();
    if (held) swipe = null;
    held = false;
    app.channel.release(node.key);
  };
  // The browser has taken the finger for a scroll.
  input.onpointercancel = () => {
    held = false;
    if (swipe) input.value = swipe.before;
    app.channel.release(node.key);
  };
  input.ontouchend = input.onblur = () => setTimeout(() => (swipe = null));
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
      tick.classList.toggle("bare", Boolean(node.tick?.bare));
      tick.style.setProperty("--at", (node.tick?.at - node.low) / (node.high - node.low));
      if (current(app, node) === node.value) show(node.text);
    },
  };
}

export function choice(app, { buttons }) {
  let node;
  const pick = (index) => {
    const { value } = node.options[index];
    app.channel.act(node.action, { changes: { [node.key]: value } });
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

export function toggle(app, { key, label, help, action = "set" }) {
  const onchange = () => app.channel.act(action, { changes: { [key]: input.checked } });
  const input = element("input", { type: "checkbox", onchange });
  return {
    element: element("label", { className: "toggle", title: help }, input, label),
    update: (node) => (input.checked = current(app, node)),
  };
}

// One that `plays` starts the page's player as well, once Python has answered.
export function button(app, { icon, label }) {
  const control = icon ? iconButton(icon, label) : element("button", { type: "button", className: "action" });
  return {
    element: control,
    update({ label, changes, pressed = null, plays }) {
      if (!icon) setText(control, label);
      Object.assign(control, { disabled: !changes, ariaPressed: pressed });
      control.onclick = () => {
        const request = app.channel.set(changes);
        if (plays) app.playAfter = request;
      };
    },
  };
}

export function action(app) {
  const control = element("button", { type: "button" });
  return {
    element: control,
    update({ label, name, details, style }) {
      setText(control, label);
      if (control.className !== style) control.className = style;
      control.onclick = () => app.channel.act(name, details);
    },
  };
}
