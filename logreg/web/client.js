// Joins the view on screen to Python. A host gives it a way to send requests, and hands it each reply.
//
// host: { send, resend, markdown, addressOf(page), publicAddressOf(page), currentPage(), pageChanged(),
//         addressChanged() }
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
  const channel = createChannel(host, () => [...decoder.held(), ...host.markdown.held()]);
  const memory = createMemory();
  const files = createFiles(memory.visit.files);
  const address = createAddress(() => {
    memory.save();
    host.addressChanged();
  });
  const app = createApp(Plotly, { channel, files, host });
  let session, remembered, downloaded, sentPiece;
  let awaited; // the number of a request before which views are out of date

  addEventListener("pagehide", () => session && memory.save({ journal: channel.journal() }));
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
    events.push(...(session ? channel.journal() : memory.visit.journal));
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

  await styled;
  return {
    root: app.root,
    repeat: channel.repeat,
    async receive(json) {
      const view = decoder.decode(json);
      if (view.session !== session) restore(view);
      if (view.answered < awaited) return channel.answered(view.answered, false);
      const leaving = view.page !== host.currentPage() && !view.wanted;
      if (leaving) {
        address.forget();
        memory.push(host.addressOf(view.page));
        remembered = null;
      }
      if (view.memory && remembered !== (remembered = view.memory)) {
        memory.keep(view.parts[view.memory]);
        address.follow(view.parts[view.memory], view.longestAddress);
      }
      channel.answered(view.answered, Boolean(view.memory));
      answer(view);
      if (leaving && host.pageChanged()) return;
      // Most files are small, and are here before a word about loading could be read.
      if (view.wanted?.offset === 0 && app.view) return;
      // Let the next request leave first, so that Python works while the browser draws.
      if (channel.busy()) await new Promise((resolve) => setTimeout(resolve));
      app.show(view);
    },
  };
}
