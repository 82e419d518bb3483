// What every widget shares: the current view, the playback step, the theme and the way to Python.
import { brush } from "./brush.js";
import { action, button, choice, slider, toggle } from "./controls.js";
import { copyable, dialog, file, paste } from "./dialog.js";
import { element } from "./dom.js";
import { focusTitle, keepingFocus, keyboardHasFocus } from "./focus.js";
import { drawer, link, menu, navigation, notice, share } from "./frame.js";
import { container, createList } from "./list.js";
import { panel } from "./panel.js";
import { player } from "./player.js";
import { quiz } from "./quiz.js";
import { markdown, table, text } from "./readouts.js";

const KINDS = {
  ...{ row, group, text, markdown, table, panel, player, brush, quiz },
  ...{ action, button, choice, slider, toggle },
  ...{ navigation, menu, link, drawer, share, notice },
  ...{ dialog, file, paste, copyable },
};
const SLOW_MS = 200;

// Without a `channel`, as in an exported file, the page plays but cannot be changed.
export function createApp(Plotly, { channel, files, host } = {}) {
  const progress = element("progress", { className: "working", max: 1, hidden: true });
  const stage = element("div");
  const root = element("div", { className: "logreg stage" }, progress, stage);
  let arrival; // where to scroll once the page and its prose are there
  const tops = new Map(); // for each page, where its top edge stood in the window when the reader left it

  const app = {
    ...{ Plotly, channel, files, host, root, kinds: KINDS },
    step: Infinity, // a page without a player shows the end of each run
    tool: null, // of the brush
    color: (light) => (app.dark && app.view.darkColors[light]) || light,
    onward: 0, // how far the playback is on its way to the next step, so that marks glide
    seek(step, onward = 0) {
      Object.assign(app, { step, onward });
      list.seek();
    },
    pointed: null, // the coefficients that the reader points at on a map, or has clicked
    point(pointed) {
      app.pointed = pointed;
      list.seek();
    },
    go({ page, changes, anchor }) {
      leaveFor({ page, anchor });
      channel.act("go", { page, changes });
    },
    // By Back or Forward.
    returnTo: (page) => leaveFor({ page, top: tops.get(page) }),
    show(view) {
      if (view.page !== app.view?.page) app.step = Infinity;
      app.view = view;
      const { color, fontFamily } = getComputedStyle(root);
      Object.assign(app, { dark: isLight(color), font: fontFamily });
      if (document.documentElement.lang !== view.locale) document.documentElement.lang = view.locale;
      if (view.title && document.title !== view.title) document.title = view.title;
      host?.markdown.want(view.passages, refresh);
      keepingFocus(root, () => list.update(view.nodes));
      refresh();
      root.dataset.answered = view.built ? "" : view.answered;
      progress.ariaLabel = view.text.working;
      showProgress();
    },
  };
  const list = createList(stage, app);
  const proseMissing = () => Boolean(host) && !app.view.passages.every(host.markdown.rendered);

  function leaveFor(next) {
    if (app.view) tops.set(app.view.page, root.getBoundingClientRect().top);
    arrival = { ...next, byKeyboard: keyboardHasFocus() };
  }

  function refresh() {
    list.seek();
    if (arrival?.page !== app.view.page || !arrival || proseMissing()) return;
    const target = arrival.anchor && stage.querySelector(`[data-key="${arrival.anchor}"]`);
    // By the margin, the browser finds whichever box of the host scrolls.
    root.style.scrollMarginTop = arrival.top === undefined ? "" : `${arrival.top}px`;
    (target || root).scrollIntoView();
    if (arrival.byKeyboard) focusTitle(root);
    else if (!target && arrival.top === undefined) arrival = null;
  }

  // A place is held until the reader moves, since the host may mount the page afresh and lose the place.
  for (const name of ["pointerdown", "keydown", "wheel"])
    document.addEventListener(name, () => arrival?.page === app.view?.page && (arrival = null), { passive: true });

  // Whatever the reader does next ends the look at a clicked minimum.
  for (const name of ["pointerdown", "keydown"])
    root.addEventListener(
      name,
      ({ target }) => app.pointed?.pinned && !target.closest(".pin") && app.point(null),
      true,
    );

  // Paper is white, whatever the theme.
  for (const name of ["beforeprint", "afterprint"])
    addEventListener(name, () => {
      root.classList.toggle("on-paper", name === "beforeprint");
      if (app.view) app.show(app.view);
    });

  let waitedFor;
  function showProgress(slow = false) {
    const unfinished = app.view.progress < 1;
    progress.hidden = !(unfinished || slow);
    if (unfinished) progress.value = app.view.progress;
    else progress.removeAttribute("value");
    root.ariaBusy = unfinished || Boolean(channel?.busy()) || proseMissing() || app.view.page !== host?.currentPage();
  }
  setInterval(() => {
    if (!app.view) return;
    showProgress(channel?.busy() && waitedFor === app.view);
    waitedFor = channel?.busy() && app.view;
  }, SLOW_MS / 2);

  document.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.closest("dialog")) return;
    channel?.act(event.shiftKey ? "redo" : "undo");
  });
  return app;
}

function isLight(color) {
  const [red, green, blue] = color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384;
}

function row(app) {
  const box = element("div");
  const children = container(box, box, app);
  return {
    ...children,
    update(node) {
      if (box.className !== `row ${node.style}`) box.className = `row ${node.style}`;
      children.update(node);
    },
  };
}

function group(app, { title, open }) {
  const body = element("div", { className: "row stack" });
  return container(element("details", { className: "group", open }, element("summary", {}, title), body), body, app);
}
