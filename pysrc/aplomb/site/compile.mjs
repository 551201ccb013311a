// Bytecode must come from the Python that will run it, so this runs Pyodide under Node.
// Usage: node compile.mjs PYODIDE_FOLDER FOLDER, which turns each .py under FOLDER into a .pyc.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// A fixed seed makes the same source give the same bytes, and so the same address.
// Without column ranges the bytecode is a fifth smaller; tracebacks keep their line numbers.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: runtime, env });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
