// The static site as a host of `web/client.js`. `facts` and `showStatus` come from `page.html`.
/* global facts, showStatus, showFailedDownload */
import { createClient } from "../web/client.js";
import { createProse } from "../web/prose.js";
import { createPython } from "./python.js";

const root = new URL("../../", import.meta.url);
const query = new URLSearchParams(location.search);
const [token, figure] = [query.get("s"), query.get("figure")];
const currentPage = () => location.pathname.slice(root.pathname.length).match(/^\w+(?=\/)/)?.[0] ?? "lab";
const publicAddressOf = (page) => new URL(page === "lab" ? "" : `${page}/`, root).href;

function addressOf(page) {
  const address = new URL(publicAddressOf(page) + location.search);
  address.searchParams.delete("s");
  return address.href;
}

// The page's opening view, as computed when the site was built.
async function builtView(page) {
  const name = [page, figure, facts.language].filter(Boolean).join(".");
  if (token !== null || !facts.views.includes(name)) return null;
  const fetched = fetch(new URL(`../views/${name}.txt`, import.meta.url));
  return fetched.then((response) => (response.ok ? response.text() : null)).catch(() => null); // Python will do it
}

const isPlayback = ({ name, changes }) =>
  name === "set" && Object.keys(changes).every((path) => path.includes(".playback."));

async function open({ Plotly, katex, markdownit }) {
  const [main, footer] = [document.querySelector("main"), document.querySelector("body > footer")];
  const markdown = createProse(markdownit, katex);
  let turn = Promise.resolve();
  let used = false; // by the reader, which playback that starts by itself is not
  let asked = false; // for something that only Python can answer

  // See `packed` in `bridge.py`.
  function take(reply, use) {
    const [passages, view] = reply.split("\n");
    markdown.add(JSON.parse(passages));
    return (turn = turn.then(() => use(view)).catch(reportError));
  }

  const python = createPython({
    opening: () => ({ page: currentPage(), language: facts.language, token, figure }),
    receive: (reply) => take(reply, client.receive),
    crashed: () => client.abandon(),
    waiting: () => {
      if (main.firstChild) return used && asked ? "starting" : null;
      return token === null ? "loading" : "loading_link";
    },
  });

  // An article may embed many figures, so each starts Python only when the reader gives it work.
  function attend() {
    if (!(used && asked)) return;
    python.start();
    python.showProgress();
  }

  async function send(request) {
    if (python.live()) return python.send(request);
    // Neither playback nor going to another page has to wait for Python, which hears of them when it comes.
    const [first, ...others] = request.events.filter((event) => request.dragging || !isPlayback(event));
    if (!first) return client.postpone(request.id);
    const onlyGoes = ["go", "revisit"].includes(first.name) && !first.changes && !first.work && !others.length;
    const built = onlyGoes && (await builtView(first.page));
    if (built) return take(built, (view) => client.preview(view, request.id));
    asked = true; // The request is not lost: the client repeats all of them to a new session.
    attend();
  }

  const opening = builtView(currentPage());
  const client = await createClient(
    {
      ...{ send, markdown, currentPage, addressOf, publicAddressOf },
      embeds: true,
      resend() {}, // a worker loses nothing
      pageChanged: () => false,
      addressChanged() {},
      showing({ locale }) {
        if (!main.firstChild) main.append(client.root);
        const words = facts.words[(facts.language = locale.slice(0, 2))];
        if (footer.firstChild.textContent === words.private) return;
        [footer.firstChild.textContent, footer.lastChild.textContent] = [words.private, words.licences];
        footer.hidden = Boolean(figure);
      },
    },
    Plotly,
  );
  matchMedia("(prefers-color-scheme: dark)").onchange = client.redraw;

  for (const name of ["pointerdown", "pointerup", "keydown"]) {
    addEventListener(name, (event) => {
      used ||= name !== "pointerdown" || event.pointerType !== "touch"; // a finger may only be scrolling
      attend();
    });
  }

  // The view is downloaded first, so that a slow line brings the picture before it brings Python.
  const built = await opening;
  if (!figure) python.start();
  if (built) await take(built, client.preview);
  python.showProgress();
  if (figure) showStatus(main.firstChild ? null : "title", { action: python.start, label: "start" });
}

if (!facts.refusal && window.Plotly && window.katex && window.markdownit) open(window).catch(showFailedDownload);
