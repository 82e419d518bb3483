// Joins the view on screen to Python. A host gives it a way to send requests, and hands it each reply.
//
// host: { send, resend, markdown, addressOf(page), publicAddressOf(page), currentPage(), pageChanged(),
//         addressChanged() }.
//       It may add showing(view), which hears of each view before it is drawn, and `embeds`, if it serves them.
// place: what keeps the reader's work between visits. `tab.js` does so for an app that has the page to itself.
import { createApp } from "./app.js";
import { createChannel } from "./channel.js";
import { createFiles, download } from "./files.js";
import { createTab } from "./tab.js";
import { createWatch } from "./watch.js";
import { createDecoder, toBytes } from "./wire.js";

export async function createClient(host, Plotly, place = createTab(host)) {
  const decoder = createDecoder();
  const channel = createChannel(host, () => [...decoder.held(), ...host.markdown.held()], place.journal);
  const files = createFiles(place.files);
  const app = createApp(Plotly, { channel, files, host });
  const downloaded = createWatch();
  let session, sentPiece;
  let awaited; // the number of a request before which views are out of date
  let previewed; // the memory's digest in a view that was built in advance, while that is on screen

  place.watch({
    unsaved: () => (session || app.view) && channel.journal(),
    revisit(details) {
      app.returnTo(details.page);
      awaited = channel.act("revisit", details);
    },
  });

  // The server has restarted, or the page has just loaded.
  function restore(view) {
    const events = place.restoring(channel.journal(), app.view?.page ?? host.currentPage(), !session);
    [session, sentPiece] = [view.session, null];
    awaited = channel.restart(events);
  }

  function answer(view) {
    const piece = view.wanted && JSON.stringify([view.answered, view.wanted]);
    if (piece && piece !== sentPiece) {
      sentPiece = piece;
      channel.prepare(() => files.piece(view.wanted).then(channel.sendPiece));
    }
    if (!view.wanted && view.progress < 1) channel.poll();
    if (view.download && downloaded.changed(view.answered)) {
      download(view.download.name, new Blob([toBytes(view.download.content)]));
    }
  }

  function show(view) {
    host.showing?.(view);
    app.show(view);
  }

  await place.ready;
  return {
    root: app.root,
    repeat: channel.repeat,
    redraw: () => app.view && app.show(app.view),
    abandon() {
      channel.abandon();
      channel.act("close");
    },
    // Lets later requests pass one that Python, which is not there yet, will get from the journal.
    postpone: (request) => session || channel.answered(request, false),
    // Shows a page as it opens while Python is not there yet, unless the reader has left it otherwise.
    // If it answers a request to go to that page, `answered` is the request's number.
    preview(json, answered) {
      if (session) return;
      const view = decoder.decode(json);
      if (place.outdates(view)) return;
      if (view.page !== host.currentPage()) place.enter(view.page);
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
      if (leaving) place.enter(view.page);
      place.keep(view);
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
