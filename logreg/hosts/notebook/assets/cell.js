// A notebook as a host of `web/client.js`, inside the frame that `widget.js` makes.
import { createClient } from "./client.js";
import { element } from "./dom.js";

const APP = "http://localhost:8501/"; // where `logreg-app` serves, since a kernel has no address to share

// `send` takes a request, or nothing to ask for the view as it stands.
export async function start(send) {
  const passages = new Map();
  let wanted = [];
  let page = "lab";
  let turn = Promise.resolve();

  const markdown = {
    rendered: (digest) => passages.get(digest),
    held: () => wanted.filter((digest) => passages.has(digest)),
    want: (digests) => (wanted = digests),
  };
  const addressOf = (name) => APP + (name === "lab" ? "" : name);
  const host = {
    ...{ send, resend: send, markdown, addressOf, publicAddressOf: addressOf },
    currentPage: () => page,
    pageChanged: () => false,
  };
  // The kernel keeps the work, and the address and the history are the notebook's.
  const place = {
    files: [],
    journal: [],
    watch() {},
    restoring: (journal) => journal,
    enter: (name) => (page = name),
    keep() {},
  };
  const client = await createClient(host, window.Plotly, place);
  document.body.append(client.root);

  return {
    refresh: () => send(null),
    paint({ text, background }) {
      document.documentElement.style.setProperty("--st-text-color", text);
      document.documentElement.style.setProperty("--st-background-color", background);
      client.redraw();
    },
    // A passage is the project's own text, never a reader's, and any HTML in its source has been escaped.
    receive(view, rendered) {
      for (const [digest, innerHTML] of Object.entries(rendered)) passages.set(digest, element("div", { innerHTML }));
      turn = turn.then(() => client.receive(view)).catch(reportError);
    },
  };
}
