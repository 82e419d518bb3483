// Runs `prepare.py` under Pyodide. The working folder holds pyodide/, packages/ and output/.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide/pyodide.mjs"));
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
for (const folder of ["packages", "output"]) pyodide.mountNodeFS(`/${folder}`, resolve(folder));
pyodide.runPython("import sys; sys.path.append('/packages')");
try {
  pyodide.pyimport("logreg.hosts.site.prepare").main("/packages", "/output");
} catch (error) {
  throw error.message; // Python's traceback, without Node's listing of the minified source
}
