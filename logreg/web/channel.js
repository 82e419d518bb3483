// Talks to the server. One request is in flight at a time, and changes made meanwhile wait and merge,
// so a slow server gets fewer requests and the pointer never waits for it.
const RESEND_MS = 3000;

export function createChannel(heldFigures) {
  const lines = {};
  let flying, timer;
  let waiting = null;
  let count = 0;
  let restoreId = 0;
  let dragging = null;

  const next = () => (waiting ??= { id: ++count, changes: {}, actions: [] });

  function flush() {
    if (flying || !waiting || !lines.send) return;
    flying = { ...waiting, dragging, held: heldFigures() };
    waiting = null;
    lines.send(flying);
    // A dropped connection loses requests silently. The server applies each number only once.
    timer = setInterval(() => lines.resend(flying), RESEND_MS);
  }

  function land() {
    clearInterval(timer);
    flying = null;
  }

  const channel = {
    connect: (senders) => Object.assign(lines, senders),
    // `gesture` names what is still being dragged; the server then answers with a quicker, rougher view.
    set(changes, gesture = null) {
      Object.assign(next().changes, changes);
      dragging = gesture;
      queueMicrotask(flush);
    },
    act(name, details = {}, gesture = null) {
      next().actions.push({ name, ...details });
      channel.set({}, gesture);
      return waiting.id;
    },
    poll: () => channel.set({}, dragging),
    restore(saved) {
      restoreId = channel.act("restore", saved);
      waiting.actions.unshift(waiting.actions.pop());
    },
    restoring: () => channel.unanswered(restoreId),
    unanswered: (id) => flying?.id === id || waiting?.id === id,
    // The newest value of a setting that the server has not confirmed yet.
    local: (path) => waiting?.changes[path] ?? flying?.changes[path],
    busy: () => Boolean(flying || waiting),
    answered(id) {
      if (flying && id >= flying.id) land();
      flush();
    },
    // A new server session never saw the request in flight.
    restart() {
      if (flying) {
        const { changes, actions } = next();
        waiting.changes = { ...flying.changes, ...changes };
        waiting.actions = [...flying.actions, ...actions];
      }
      land();
    },
  };
  return channel;
}
