// The page's end of the worker: it starts Python, says how far that has got, and starts it again.
/* global facts, showStatus */

// `opening()` says where a new session begins, and `receive` takes each reply. `crashed` hears that a
// request has stopped Python. `waiting()` names the text to show while it loads, if any.
export function createPython({ opening, receive, crashed, waiting }) {
  let worker;
  let state = "unstarted"; // then "loading", and "live" or "failed"
  let loaded = 0;

  function showProgress() {
    if (state === "loading")
      showStatus(waiting(), { progress: loaded < facts.pythonBytes ? loaded / facts.pythonBytes : -1 });
  }

  function load() {
    if (!window.WebAssembly) return fail("too_old");
    [state, loaded] = ["loading", 0];
    showProgress();
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => {
      event.preventDefault();
      // A module that did not arrive gives no message.
      fail(!event.message ? "download_failed" : /SyntaxError/.test(event.message) ? "too_old" : "stopped");
    };
    worker.onmessage = ({ data }) => {
      if (data.failure) fail(data.failure);
      else if (data.reply) take(data.reply);
      else {
        loaded = data.loaded;
        showProgress();
      }
    };
    worker.postMessage(opening());
  }

  function take(reply) {
    if (state === "loading") showStatus(null);
    state = "live";
    receive(reply);
  }

  function fail(name) {
    if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
    if (state === "live" && name !== "download_failed") crashed();
    state = "failed";
    // A dialog would shut out the message. One that is only removed is open again after the reload.
    for (const dialog of document.querySelectorAll("dialog[open]")) {
      if (name === "download_failed") dialog.remove();
      else dialog.close();
    }
    // A reload also finds the new files, if the site has been published again since this page was opened.
    const action = { too_old: null, download_failed: () => location.reload() };
    showStatus(name, { action: name in action ? action[name] : load });
  }

  return {
    showProgress,
    start: () => state === "unstarted" && load(),
    live: () => state === "live",
    send: (request) => worker.postMessage({ request }),
  };
}
