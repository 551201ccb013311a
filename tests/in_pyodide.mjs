// Usage: node in_pyodide.mjs RUNTIME WHEEL CHECKOUT SITE_PACKAGES FULL_STDLIB [pytest arguments]
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, wheel, checkout, packages, stdlib, ...args] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" } });
await pyodide.loadPackage(wheel);
pyodide.mountNodeFS("/checkout", checkout);
pyodide.mountNodeFS("/packages", packages);
pyodide.FS.writeFile("/full.zip", readFileSync(stdlib));
pyodide.runPython(readFileSync(join(dirname(process.argv[1]), "in_pyodide.py"), "utf8"));
process.exit(pyodide.globals.get("main")(...args));
