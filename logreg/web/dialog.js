// A dialog, and the widgets that only dialogs have. See `views/dialogs`.
import { element, iconButton, setText } from "./dom.js";
import { createList } from "./list.js";

const COPIED_MS = 2000;
const BYTE_ORDER_MARK = "\ufeff"; // says that pasted text is UTF-8, so that nothing is guessed

export function dialog(app, { title }) {
  const body = element("div", { className: "row stack" });
  const close = iconButton("close", app.view.text.close, () => box.close());
  const box = element("dialog", { ariaLabel: title }, element("header", {}, element("h2", {}, title), close), body);
  const list = createList(body, app);
  let closing;
  box.onclose = () => (closing = app.channel.act("close"));
  // A press on the backdrop counts as one on the dialog, but lies outside its box.
  box.onpointerdown = ({ target, offsetX }) => {
    if (target === box && (offsetX < 0 || offsetX > box.offsetWidth)) box.close();
  };
  return {
    element: box,
    update(node) {
      list.update(node.children);
      if (box.matches(":modal") || app.channel.unanswered(closing)) return;
      box.removeAttribute("open"); // a host that moves the page leaves a dialog open, but not modal
      box.showModal();
    },
    destroy() {
      box.onclose = null;
      box.close(); // gives the focus back
    },
  };
}

// A file over the limit is not read. Python is only told its size, and says why.
function offer({ channel, files }, { key, limit }, blob, fileName) {
  return channel.prepare(async () => {
    const stored = blob.size <= limit ? await files.keep(blob) : {};
    channel.act(key, { ...stored, fileName, size: blob.size });
  });
}

export function file(app, node) {
  const input = element("input", { type: "file", ariaLabel: node.label });
  const name = element("span");
  const box = element("label", { className: "file" }, input, element("b", {}, node.button), name);
  const use = (chosen) => chosen && offer(app, node, chosen, chosen.name);
  input.onchange = async () => {
    await use(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  };
  box.ondragover = (event) => event.preventDefault();
  box.ondrop = (event) => {
    event.preventDefault();
    use(event.dataTransfer.files[0]);
  };
  return { element: box, update: (next) => setText(name, next.name) };
}

export function paste(app, node) {
  const area = element("textarea", { rows: 3, spellcheck: false });
  const onclick = () => area.value.trim() && offer(app, node, new Blob([BYTE_ORDER_MARK, area.value]), node.name);
  const read = element("button", { type: "button", onclick }, node.button);
  return { element: element("div", { className: "paste" }, element("label", {}, node.label, area), read), update() {} };
}

export function copyable(app, { label, button = app.view.text.copy }) {
  const words = app.view.text;
  const area = element("textarea", { readOnly: true, ariaLabel: label, wrap: "off" });
  const copy = element("button", { type: "button", className: "primary", ariaLive: "polite" }, button);
  copy.onclick = () => {
    area.select();
    // `navigator.clipboard` is missing on plain http, and is refused in most iframes. This works in both.
    setText(copy, document.execCommand("copy") ? words.copied : words.copy_by_hand);
    setTimeout(() => setText(copy, button), COPIED_MS);
  };
  return {
    element: element("div", { className: "copyable" }, area, copy),
    update({ text }) {
      if (area.value !== text) Object.assign(area, { value: text, rows: text.split("\n").length });
    },
  };
}
