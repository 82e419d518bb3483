// The notebook's side of a Lab. The Lab has a frame to itself, so that styles, keys and dialogs stay apart
// from the notebook and from other Labs. `cell.js` runs inside the frame, and `widget.py` lists the messages.
const THEME_CHECK_MS = 500;

function render({ model, el }) {
  const frame = Object.assign(document.createElement("iframe"), { title: "logreg", allow: "fullscreen" });
  const waiting = Object.assign(document.createElement("p"), { textContent: model.get("_waiting") });
  let id, cell, theme;

  function receive(message, buffers) {
    const content = () => new TextDecoder().decode(buffers[0]);
    if (message.document) return frame.isConnected || open(content());
    if (message.cell === id) cell.receive(content(), message.passages);
    else if (message.changed) cell?.refresh();
  }

  function open(html) {
    frame.srcdoc = html;
    waiting.replaceWith(frame);
  }

  // A frame loads afresh whenever the notebook moves it.
  frame.onload = async () => {
    [id, cell, theme] = [null, null, null];
    const own = Math.random().toString(36);
    cell = await frame.contentWindow.start((request) => model.send({ cell: own, request }));
    id = own;
    followTheme();
    cell.refresh();
  };

  // Notebooks have no common way to announce a change of theme.
  function followTheme() {
    if (!cell || !frame.isConnected) return;
    const colors = { text: getComputedStyle(el).color, background: backgroundOf(el) };
    if (theme !== JSON.stringify(colors)) cell.paint(colors);
    theme = JSON.stringify(colors);
  }

  function resize() {
    frame.style.cssText = `display: block; width: 100%; height: ${model.get("height")}px; border: 0`;
  }

  const timer = setInterval(followTheme, THEME_CHECK_MS);
  resize();
  el.append(waiting);
  model.on("change:height", resize);
  model.on("msg:custom", receive);
  model.send({ wants: "document" });
  return () => {
    clearInterval(timer);
    model.off("change:height", resize);
    model.off("msg:custom", receive);
  };
}

function backgroundOf(element) {
  if (!element) return "white";
  const color = getComputedStyle(element).backgroundColor;
  return color.startsWith("rgb(") ? color : backgroundOf(element.parentElement); // "rgba(" lets light through
}

export default { render };
