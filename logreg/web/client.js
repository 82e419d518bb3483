// Joins the view on screen to Python. A host gives it a way to send requests, and hands it each reply.
//
// host: { send, resend, markdown, addressOf(page), publicAddressOf(page), currentPage(), pageChanged(),
//         addressChanged() }, and optionally showing(view), which hears of each view before it is drawn
import { createAddress } from "./address.js";
import { createApp } from "./app.js";
import { createChannel } from "./channel.js";
import { element } from "./dom.js";
import { createFiles, download } from "./files.js";
import { createMemory } from "./memory.js";
import { createDecoder, toBytes } from "./wire.js";

const styled = new Promise((onload) => {
  const href = new URL("index.css", import.meta.url).href;
  document.head.append(element("link", { rel: "stylesheet", href, onload }));
});

export async function createClient(host, Plotly) {
  const decoder = createDecoder();
  const memory = createMemory();
  const channel = createChannel(host, () => [...decoder.held(), ...host.markdown.held()], memory.visit.journal);
  const files = createFiles(memory.visit.files);
  const address = createAddress(() => {
    memory.save();
    host.addressChanged();
  });
  const app = createApp(Plotly, { channel, files, host });
  let session, remembered, downloaded, sentPiece;
  let awaited; // the number of a request before which views are out of date
  let previewed; // the memory's digest in a view that was built in advance, while that is on screen

  addEventListener("pagehide", () => (session || app.view) && memory.save({ journal: channel.journal() }));
  addEventListener("popstate", () => {
    if (!memory.moved()) return;
    address.forget();
    remembered = null;
    awaited = channel.act("revisit", { page: host.currentPage(), work: memory.workHere() });
  });

  // The server has restarted, or the page has just loaded.
  function restore(view) {
    const [saved, page] = [memory.visit.memory, app.view?.page ?? host.currentPage()];
    const events = saved ? [{ name: "restore", memory: saved, page }] : [];
    events.push(...channel.journal());
    // After Back from another site, the visit may have moved on since the reader left this entry.
    const work = memory.workHere();
    if (!session && work && JSON.stringify(work) !== JSON.stringify(saved?.work))
      events.push({ name: "revisit", page, work });
    [session, sentPiece] = [view.session, null];
    awaited = channel.restart(events);
  }

  function answer(view) {
    const piece = view.wanted && JSON.stringify([view.answered, view.wanted]);
    if (piece && piece !== sentPiece) {
      sentPiece = piece;
      files.piece(view.wanted).then(channel.sendPiece);
    }
    if (!view.wanted && view.progress < 1) channel.poll();
    if (view.download && downloaded !== (downloaded = view.answered)) {
      download(view.download.name, new Blob([toBytes(view.download.content)]));
    }
  }

  function enter(page) {
    address.forget();
    memory.push(host.addressOf(page));
    remembered = null;
  }

  function show(view) {
    host.showing?.(view);
    app.show(view);
  }

  await styled;
  return {
    root: app.root,
    repeat: channel.repeat,
    redraw: () => app.view && app.show(app.view),
    abandon() {
      channel.abandon();
      channel.act("close");
    },
    // Shows a page as it opens while Python is not there yet, unless the reader has left it otherwise.
    // If it answers a request to go to that page, `answered` is the request's number.
    preview(json, answered) {
      if (session) return;
      const view = decoder.decode(json);
      const saved = memory.visit.memory;
      if (saved && JSON.stringify(saved.work) !== JSON.stringify(view.parts[view.memory].work)) return;
      if (view.page !== host.currentPage()) enter(view.page);
      if (answered) channel.answered(answered, false);
      previewed = view.memory;
      show(Object.assign(view, { built: true }));
    },
    async receive(json) {
      const view = decoder.decode(json);
      if (view.session !== session) restore(view);
      if (view.answered < awaited) return channel.answered(view.answered, false);
      awaited = view.answered;
      const leaving = view.page !== host.currentPage() && !view.wanted;
      if (leaving) enter(view.page);
      if (view.memory && remembered !== (remembered = view.memory)) {
        memory.keep(view.parts[view.memory]);
        address.follow(view.parts[view.memory], view.longestAddress);
      }
      channel.answered(view.answered, Boolean(view.memory));
      answer(view);
      if (leaving && host.pageChanged()) return;
      // Most files are small, and are here before a word about loading could be read.
      if (view.wanted?.offset === 0 && app.view) return;
      // Python is still catching up with the finished picture that is on screen.
      if (view.memory === previewed && view.progress < 1) return;
      previewed = undefined;
      // Let the next request leave first, so that Python works while the browser draws.
      if (channel.busy()) await new Promise((resolve) => setTimeout(resolve));
      show(view);
    },
  };
}
