// Joins the page to Streamlit: see `stage.py` for the three places where the component is mounted.
import { createApp } from "./app.js";
import { createChannel } from "./channel.js";
import { element } from "./dom.js";
import { recall, remember } from "./memory.js";
import { createDecoder } from "./wire.js";

const load = (name) =>
  new Promise((onload) => {
    document.head.append(element("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href, onload }));
  });
const styled = Promise.all(["style.css", "controls.css", "panel.css"].map(load));

const decoder = createDecoder();
const channel = createChannel(decoder.held);
const aside = element("div", { className: "logreg aside" });
let app, host, session;
let turn = styled;

export function mount({ data, parentElement, setTriggerValue }, Plotly) {
  const send = (request) => setTriggerValue("request", request);
  if (data === "lifeline") channel.connect({ resend: send });
  if (data === "aside" && aside.parentElement !== parentElement) parentElement.append(aside);
  if (typeof data === "string") return () => {};
  // Updates take turns, because looking up a remembered scene takes a moment.
  turn = turn.then(() => update(data, parentElement, send, Plotly)).catch(reportError);
  return () => {
    if (host === parentElement && !host.isConnected) app.destroy();
  };
}

async function update(data, parentElement, send, Plotly) {
  const view = decoder.decode(new TextDecoder().decode(data));
  channel.connect({ send });
  if (view.session !== session) {
    const reconnected = session !== undefined;
    session = view.session;
    channel.restart();
    const saved = await recall(view, reconnected);
    if (saved) channel.restore(saved);
  }
  channel.answered(view.answered);
  if (channel.restoring()) return;
  // Let the next request leave first, so that the server works while the browser draws.
  if (channel.busy()) await new Promise((resolve) => setTimeout(resolve));
  if (host !== parentElement) {
    app?.destroy();
    host = parentElement;
    app = createApp(host, aside, Plotly, channel);
  }
  app.show(view);
  remember(view, channel);
  if (view.progress < 1) channel.poll();
}
