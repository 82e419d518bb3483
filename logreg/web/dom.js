// Text only ever goes in as text nodes or attributes, never as markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function shape(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M19 5l-9 7 9 7z",
  last: "M18 5v14M5 5l9 7-9 7z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-3",
  redo: "M16 4l5 5-5 5M21 9H10a6 6 0 000 12h3",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  erase: "M9 20l-6-6L14 3l7 7-10 10zM9 20h12M8 9l7 7",
  move: "M12 2v20M2 12h20M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3M19 9l3 3-3 3",
  fullscreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6L6 18",
  down: "M7 10l5 5 5-5",
  more: "M4 12h1M11.5 12h1M19 12h1",
  zoom_in: "M5 12h14M12 5v14",
  zoom_out: "M5 12h14",
  zoom_reset: "M4 12l8-8 8 8M7 10v10h10V10",
};

export const icon = (name) =>
  shape("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true }, shape("path", { d: ICONS[name] }));

export function iconButton(name, label, onclick) {
  return element(
    "button",
    { type: "button", className: "square", title: label, ariaLabel: label, onclick },
    icon(name),
  );
}
