// The `place` of an app that has a browser tab, or an iframe in one, to itself: the address bar, the history
// and the storage keep the reader's work. See `client.js`.
import { createAddress } from "./address.js";
import { element } from "./dom.js";
import { createMemory } from "./memory.js";
import { createWatch } from "./watch.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export function createTab(host) {
  const memory = createMemory();
  const address = createAddress(() => {
    memory.save();
    host.addressChanged();
  });
  const remembered = createWatch();

  function leave() {
    address.forget();
    remembered.forget();
  }

  return {
    files: memory.visit.files,
    journal: memory.visit.journal,
    ready: new Promise((onload, onerror) => {
      const href = new URL("index.css", import.meta.url).href;
      document.head.append(element("link", { rel: "stylesheet", href, onload, onerror }));
    }),
    // `unsaved()` gives the events to keep when the tab goes, if any. `revisit` hears of Back and Forward.
    watch({ unsaved, revisit }) {
      addEventListener("pagehide", () => {
        const journal = unsaved();
        if (journal) memory.save({ journal });
      });
      addEventListener("popstate", () => {
        if (!memory.moved()) return;
        leave();
        revisit({ page: host.currentPage(), work: memory.workHere() });
      });
    },
    // The events that bring a new Python session to where the reader is.
    restoring(journal, page, justLoaded) {
      const [saved, work] = [memory.visit.memory, memory.workHere()];
      const events = saved ? [{ name: "restore", memory: saved, page }, ...journal] : [...journal];
      // After Back from another site, the visit may have moved on since the reader left this entry.
      if (justLoaded && work && !same(work, saved?.work)) events.push({ name: "revisit", page, work });
      return events;
    },
    // Whether the reader has left other work here than `view` shows.
    outdates: (view) => memory.visit.memory && !same(memory.visit.memory.work, view.parts[view.memory].work),
    enter(page) {
      leave();
      memory.push(host.addressOf(page));
    },
    keep(view) {
      if (!view.memory || !remembered.changed(view.memory)) return;
      memory.keep(view.parts[view.memory]);
      address.follow(view.parts[view.memory], view.longestAddress);
    },
  };
}
