// What surrounds every page: the navigation, the drawer of settings, and notices. See `frame.py`.
import { element, icon, iconButton, setText } from "./dom.js";
import { container } from "./list.js";

function closeMenus({ target, key }) {
  for (const open of document.querySelectorAll(".logreg details.popup[open]")) {
    // Behind the narrow screen's button they are plain lists, which must not fold under a finger.
    if (open.closest('[aria-expanded="true"] + .entries')) continue;
    if (key ? key === "Escape" : !open.contains(target)) open.open = false;
  }
}
document.addEventListener("pointerdown", closeMenus);
document.addEventListener("keydown", closeMenus);

// On a narrow screen, the entries fold behind one button.
export function navigation(app, { title }) {
  const entries = element("div", { className: "entries" });
  const show = (open) => (opener.ariaExpanded = open);
  const opener = iconButton("menu", title, () => show(opener.ariaExpanded !== "true"));
  const box = element("nav", { ariaLabel: title }, opener, entries);
  const wide = matchMedia("(width > 760px)");
  opener.addEventListener("click", () => box.querySelectorAll("details").forEach((each) => (each.open = true)));
  entries.onclick = ({ target }) => {
    if (!target.closest("a")) return;
    show(false);
    if (wide.matches) target.closest("details")?.removeAttribute("open");
  };
  show(false);
  return container(box, entries, app);
}

export function menu(app, { title }) {
  const links = element("div", { className: "links" });
  const summary = element("summary", {}, title, icon("down"));
  return container(element("details", { className: "popup" }, summary, links), links, app);
}

export function link(app) {
  const anchor = element("a");
  return {
    element: anchor,
    update(node) {
      setText(anchor, node.text);
      const [href, current] = [app.host.addressOf(node.page), node.page === app.view.page ? "page" : null];
      if (anchor.href !== href) anchor.href = href;
      if (anchor.ariaCurrent !== current) anchor.ariaCurrent = current;
      anchor.onclick = (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return; // a new tab or window
        event.preventDefault();
        app.go(node);
      };
    },
  };
}

// It stays open beside the page, so that the reader sees what each setting does.
export function drawer(app, { title }) {
  const body = element("div", { className: "row stack" });
  const show = (open) => {
    opener.ariaExpanded = app.drawerOpen = open;
    side.hidden = !open;
  };
  const close = () => {
    show(false);
    opener.focus();
  };
  const opener = element("button", { type: "button", onclick: () => show(side.hidden) }, title);
  const head = element("header", {}, element("h2", {}, title), iconButton("close", app.view.text.close, close));
  const side = element("aside", { className: "drawer", ariaLabel: title }, head, body);
  const box = element("div", {}, opener, side);
  box.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  show(Boolean(app.drawerOpen));
  return container(box, body, app);
}

export function share(app, { label }) {
  const onclick = () => app.channel.act("share", { address: app.host.publicAddressOf(app.view.page) });
  return { element: element("button", { type: "button", onclick }, label), update() {} };
}

export function notice(app, { undoable }) {
  const words = app.view.text;
  const message = element("span");
  const box = element("div", { className: "notice", role: "alert" }, message);
  if (undoable) box.append(element("button", { type: "button", onclick: () => app.channel.act("undo") }, words.undo));
  box.append(iconButton("close", words.close, () => app.channel.act("dismiss")));
  return { element: box, update: (node) => setText(message, node.text) };
}
