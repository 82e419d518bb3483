// Carries the reader's events to Python, in order. One request is in flight at a time and later events
// wait, so a slow server gets fewer requests and the pointer never waits for it.
const FIRST_RESEND_MS = 3000;
const LAST_RESEND_MS = 12_000;
// These tell of no work, so they are not done again after a reload or a restart.
const PASSING = ["restore", "save"];

// `line.send` and `line.resend` take a request. `held()` lists the digests that need not be sent again.
// `earlier` is the journal from before a reload.
export function createChannel(line, held = () => [], earlier = []) {
  let count = 0;
  let waiting = null;
  let flying = null;
  let answered = [{ events: earlier }]; // requests that the memory does not cover yet
  let timer;
  let preparing = 0; // how many requests wait for a file to be read
  const drags = new Set();

  const requests = () => [flying, waiting].filter(Boolean);

  function next() {
    queueMicrotask(flush);
    return (waiting ??= { id: ++count, events: [] });
  }

  function flush() {
    if (flying || !waiting) return;
    flying = { ...waiting, dragging: [...drags].at(-1) ?? null, held: held() };
    waiting = null;
    line.send(flying);
    resendAfter(FIRST_RESEND_MS);
  }

  // A dropped connection loses requests silently. Python applies each number only once.
  function resendAfter(delay) {
    timer = setTimeout(() => {
      line.resend(flying);
      resendAfter(Math.min(2 * delay, LAST_RESEND_MS));
    }, delay);
  }

  const sameSettings = (a, b) => a?.changes && Object.keys(a.changes).join() === Object.keys(b.changes).join();

  const channel = {
    // While `dragging` names something, answers are quicker and rougher, until `release`. An event that
    // `continues` belongs to the same step of Undo as the one before it. Gives the request's number.
    act(name, details = {}, { dragging = null, continues = drags.has(dragging) } = {}) {
      if (dragging) drags.add(dragging);
      const [event, { id, events }] = [{ name, ...details, continues }, next()];
      if (name === "set" && continues && sameSettings(events.at(-1), event)) events.at(-1).changes = event.changes;
      else events.push(event);
      return id;
    },
    set: (changes, options) => channel.act("set", { changes }, options),
    release(dragging) {
      if (drags.delete(dragging)) next();
    },
    poll: () => void next(),
    sendPiece: (piece) => void (next().piece = piece),
    // Runs an async function that ends in a request. The channel is busy meanwhile.
    async prepare(work) {
      preparing++;
      await work().finally(() => preparing--);
    },

    // The newest value of a setting that Python has not confirmed yet.
    local: (path) =>
      requests()
        .flatMap(({ events }) => events)
        .findLast((event) => event.name !== "go" && event.changes?.[path] !== undefined)?.changes[path],
    unanswered: (id) => requests().some((request) => request.id === id),
    busy: () => requests().length > 0 || preparing > 0,

    // An answer that brings no memory, as during a drag, leaves its events in the journal.
    answered(id, remembered) {
      if (flying && id >= flying.id) {
        clearTimeout(timer);
        if (flying.events.length) answered.push({ events: flying.events });
        flying = null;
      }
      if (remembered) answered = [];
      flush();
    },
    // All that the reader has done since the last memory.
    journal: () =>
      [...answered, ...requests()].flatMap(({ events }) => events).filter(({ name }) => !PASSING.includes(name)),
    // A new Python session knows nothing: it gets `events` in place of all that is under way.
    restart(events) {
      clearTimeout(timer);
      [flying, waiting, answered] = [null, null, []];
      return events.length ? Object.assign(next(), { events: [...events] }).id : null;
    },
    // The request under way has stopped Python. Neither it nor any file is to be tried again.
    abandon() {
      if (flying) flying.events = [];
      for (const request of answered) request.events = request.events.filter(({ file }) => !file);
    },
    repeat: () => flying && line.send(flying),
  };
  return channel;
}
