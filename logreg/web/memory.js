// Keeps the reader's work in the tab's own storage, through a reload or a restart of the server.
//
// A *visit* is one line of work, from opening a link onward; its record holds Python's latest memory.
// Each entry of the browser's history belongs to one visit, and also keeps the scene as it was left there.
import { newId, quietly } from "./storage.js";

const VISIT = "logreg:visit:";
const ENTRY = "logreg:entry:";
// A reload takes the address as it is when the reload begins. If the page then goes on to change it, the
// browser drops the entry's state, and only that earlier address tells which visit it was.
const RECENT_ADDRESSES = 100;
const framed = window !== window.top;

export function createMemory() {
  let entry = history.state?.logreg;
  const own = read(ENTRY + entry);
  const visit = read(VISIT + own?.visit) ?? adopt();
  const entries = new Map(own ? [[entry, own]] : []); // for a browser that denies storage
  if (!own) stamp();

  function stamp() {
    entry = newId();
    quietly(() => history.replaceState({ logreg: entry }, ""));
  }

  function save(changes) {
    const recent = [...new Set([here(), ...visit.recent])].slice(0, RECENT_ADDRESSES);
    write(VISIT + visit.id, Object.assign(visit, changes, { recent, time: Date.now() }));
  }

  return {
    visit,
    save,
    keep(memory) {
      save({ memory, journal: [] });
      entries.set(entry, { visit: visit.id, work: memory.work, time: Date.now() });
      write(ENTRY + entry, entries.get(entry));
    },
    // The scene as it was left at the current entry.
    workHere: () => (entries.get(entry) ?? read(ENTRY + entry))?.work,
    push(address) {
      entry = newId();
      quietly(() => history.pushState({ logreg: entry }, "", address));
    },
    // Whether the reader has gone back or forward to another entry.
    moved() {
      if (history.state?.logreg === entry) return false;
      entry = history.state?.logreg;
      if (!entry) stamp();
      return true;
    },
  };
}

// An entry without a record is new, or it is an iframe's, which starts from its `src` when its page reloads.
function adopt() {
  const address = here();
  const query = new URLSearchParams(location.search);
  const figure = query.get("figure"); // an embedded figure's work is its own
  const visits = records(VISIT)
    .map(([, visit]) => visit)
    .filter((visit) => visit?.figure === figure);
  const known = visits.findLast((visit) => [visit.opened, ...visit.recent].includes(address));
  if (known && returning()) return known;
  // A link opens as it was sent. The bare address goes on from the latest work, and leaves that as it is.
  const earlier = query.has("s") || figure ? null : framed ? known : visits.at(-1);
  return { memory: null, journal: [], files: [], ...earlier, id: newId(), figure, opened: address, recent: [] };
}

// The end of a scene's token will do for all of it, since it holds the checksum.
function here() {
  const query = new URLSearchParams(location.search);
  return [location.pathname, query.get("lang"), query.get("s")?.slice(-32)].join();
}

// Whether the page was reloaded or reached by Back. A page on another site does not tell, and keeping the
// reader's work is then the safer guess.
const returning = () => quietly(() => top.performance.getEntriesByType("navigation")[0].type) !== "navigate";

const read = (key) => quietly(() => JSON.parse(sessionStorage.getItem(key)));

// Oldest first.
function records(prefix) {
  const keys = quietly(() => Object.keys(sessionStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key, read(key)])
    .sort(([, a], [, b]) => a?.time - b?.time);
}

// When the storage is full, the oldest records make room.
function write(key, record) {
  const stored = () => quietly(() => sessionStorage.setItem(key, JSON.stringify(record)) ?? true);
  if (stored()) return;
  for (const [old] of records("logreg:")) {
    sessionStorage.removeItem(old);
    if (stored()) return;
  }
}
