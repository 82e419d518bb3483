// Python, in a web worker. The first message starts it, and each later one is a request.
//
// It posts { loaded } with the bytes fetched so far, { reply }, or { failure } with the name of a text.
import createPyodideModule from "../python/pyodide.asm.js";
import { loadPyodide } from "../python/pyodide.js";

const FOLDER = "/packages";
const indexURL = new URL("../python/", import.meta.url).href;
const plainFetch = fetch.bind(self);
let loaded = 0;
let python;

function fail(failure, error) {
  console.error(error);
  postMessage({ failure });
}

// Pyodide reports no progress, and after a failed download it waits for ever. So each download is also
// read here. The response itself goes on unchanged, which lets the browser cache its compiled code.
self.fetch = (...options) => {
  const response = plainFetch(...options).then(accepted);
  response.then((arrived) => count(arrived.clone())).catch((error) => fail("download_failed", error));
  return response;
};

function accepted(response) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response;
}

async function count({ body }) {
  const reader = body.getReader();
  for (let piece; !(piece = await reader.read()).done;) postMessage({ loaded: (loaded += piece.value.length) });
}

// Likewise, it only logs that its WebAssembly could not be started.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...options) =>
  instantiate(...options).catch((error) => {
    const failures = { CompileError: "too_old", RangeError: "no_memory" };
    fail(failures[error.name] ?? "download_failed", error);
    throw error;
  });

const bytesOf = async (response) => new Uint8Array(await accepted(await response).arrayBuffer());

async function start({ page, language, token, figure }) {
  const packages = bytesOf(fetch(`${indexURL}packages.zip`));
  // The modules were compiled without docstrings, and NumPy has to know.
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, env: { PYTHONOPTIMIZE: "2" } });
  pyodide.unpackArchive(await packages, "zip", { extractDir: FOLDER });
  pyodide.runPython(`import sys; sys.path.insert(0, "${FOLDER}")`);
  const bridge = pyodide.pyimport("logreg.hosts.site.bridge");
  const session = bridge.start(page, language, token ?? undefined, figure ?? undefined);
  let extras;
  return async (request) => {
    const withFile = request?.piece || request?.events.some(({ name }) => name === "save");
    if (withFile) await (extras ??= addExtras(pyodide));
    return bridge.answer(session, JSON.stringify(request));
  };
}

// What only uploads and exports need: the readers of files, and the scripts to put inside the exported Lab.
async function addExtras(pyodide) {
  const get = (name) => bytesOf(plainFetch(new URL(`../vendor/${name}`, indexURL), { cache: "force-cache" }));
  const [extras, plotly] = await Promise.all([get("extras.zip"), get("plotly.min.js")]).catch((error) => {
    fail("download_failed", error);
    throw error;
  });
  pyodide.unpackArchive(extras, "zip", { extractDir: FOLDER });
  pyodide.FS.writeFile(`${FOLDER}/plotly/package_data/plotly.min.js`, plotly, { canOwn: true });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

onmessage = async ({ data }) => {
  try {
    const answer = await (python ??= start(data));
    postMessage({ reply: await answer(data.request) });
  } catch (error) {
    // Compiled code that gets no memory stops Python altogether.
    const noMemory = /MemoryError|out of memory|allocat|unreachable/i.test(error.message);
    fail(noMemory ? "no_memory" : "stopped", error);
  }
};
