// Starts PyScript, shows how far it has got, and says why if it fails. The build joins this file
// and offline.js into one classic script, which a browser too old for the runtime can still run.
/* global offlineSupport */

const root = document.documentElement;
const build = JSON.parse(document.getElementById("build").textContent);
const byId = (id) => document.getElementById(id);
const absolute = (path) => new URL(path, document.baseURI).href;
const { kept, keep, goOffline, retry } = offlineSupport({ root, build, absolute });

// With no sign of life for this long, the connection has stalled.
const PATIENCE = 30000;
const CONNECTION = "The connection dropped before Aplomb had arrived. It needs one full visit with a signal.";
const PART_MISSING = "A part of Aplomb could not be loaded: the connection dropped, or a file is missing from the site.";
const NO_PYTHON = "Python could not start. The phone may be short of memory, or a file may be damaged.";

let readyAt = Infinity;
let failed = false;
let watchdog;

function fail(why) {
  if (failed || readyAt < Infinity) return;
  failed = true;
  clearTimeout(watchdog);
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.textContent = why;
  byId("boot-problem").appendChild(message);
  byId("boot-progress").hidden = byId("boot-status").hidden = true;
  byId("boot-retry").hidden = byId("tables").hidden = false;
}

// One fault often shows in several places; the messages that name its cause go first.
function failSoon() {
  checkStorage();
  setTimeout(fail, 300, NO_PYTHON);
}

function progress(share, text) {
  clearTimeout(watchdog);
  if (failed || readyAt < Infinity) return;
  watchdog = setTimeout(() => fail("Nothing has arrived for half a minute. The connection may have stalled."), PATIENCE);
  byId("boot-progress").value = share;
  byId("boot-status").textContent = text;
}

function missingFeature() {
  if (typeof WebAssembly !== "object") {
    return "Aplomb needs WebAssembly, which this browser lacks or has switched off (as Lockdown Mode does).";
  }
  if (!WebAssembly.Tag || !window.DecompressionStream || !window.CSS || !CSS.supports("color", "color-mix(in srgb, red, red)")) {
    return "This browser is too old for Aplomb. It needs Safari 16.4, Chrome 112 or Firefox 113.";
  }
  return "";
}

// PyScript keeps its package list in IndexedDB, and waits for ever if it cannot.
function checkStorage() {
  if (readyAt < Infinity) return;
  new Promise((resolve, reject) => {
    const request = indexedDB.open("aplomb-probe");
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = reject;
  }).catch(() => fail("This browser blocks the storage that Aplomb needs to start. Allow site data for this page."));
}

let received = 0;

const plainFetch = window.fetch.bind(window);
const plainInstantiate = window.WebAssembly && WebAssembly.instantiateStreaming;
const fileName = (address) => new URL(absolute(address)).pathname.split("/").pop();

// Pyodide and PyScript swallow some failed downloads and wait for ever, so each is watched here.
async function watchedFetch(address, options) {
  const response = await plainFetch(address, options).catch((error) => {
    // A checked download fails in the same way whatever went wrong.
    fail(options && options.integrity ? `A file is missing or damaged, or the connection dropped: ${fileName(address)}.` : CONNECTION);
    throw error;
  });
  if (!response.ok) fail(`A file is missing from the site: ${fileName(address)} (${response.status}).`);
  return response;
}

// Passes a download on while counting it. A copy goes to the offline cache, so that the service
// worker need not download it again.
async function download(path) {
  const held = await kept(path);
  // Chromium reuses compiled WebAssembly only if the response comes through the service worker.
  if (held) return path === build.wasm && navigator.serviceWorker.controller ? watchedFetch(path) : held;
  const response = await watchedFetch(path);
  if (!response.ok) return response;
  const total = Object.values(build.downloads).reduce((sum, size) => sum + size);
  const copy = response.clone();
  const reader = response.clone().body.getReader();
  let size = 0;
  (async () => {
    for (let chunk; !(chunk = await reader.read()).done; ) {
      size += chunk.value.length;
      received += chunk.value.length;
      progress(0.9 * received / total, `Fetching the dice, once: ${Math.floor(100 * received / total)}%`);
    }
    if (size === build.downloads[path]) keep(path, copy);
    else fail(`A file arrived damaged: ${fileName(path)}.`);
  })().catch(() => fail(CONNECTION));
  return response;
}

async function compile(response) {
  const streams = response.headers.get("Content-Type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

// The browser inflates the standard library far faster than Python would, module by module.
async function unpack(response) {
  return new Response(await new Response(response.body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}

// Everything starts at once, rather than one file after another as PyScript comes to need them.
// Pyodide takes no response or module from outside, so each is handed over when it asks.
function prefetch() {
  const started = new Map(Object.keys(build.downloads).map((path) => [absolute(path), download(path)]));
  const compiled = started.get(absolute(build.wasm)).then(compile);
  started.set(absolute(build.stdlib.replace(/\.packed$/, "")), started.get(absolute(build.stdlib)).then(unpack));
  for (const work of [compiled, ...started.values()]) work.catch(failSoon);
  window.fetch = (resource, options) => {
    const address = absolute(resource.url || resource);
    const response = started.get(address);
    started.delete(address);
    return response || watchedFetch(address, options);
  };
  WebAssembly.instantiateStreaming = async (response, imports) => {
    WebAssembly.instantiateStreaming = plainInstantiate;
    const module = await compiled;
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(failSoon); // Pyodide would only log a warning
    return { module, instance: await instance };
  };
  for (const href of build.modules) {
    const onerror = () => fail(PART_MISSING);
    document.head.appendChild(Object.assign(document.createElement("link"), { rel: "modulepreload", href, onerror }));
  }
}

async function start() {
  setTimeout(checkStorage, 4000);
  prefetch();
  const { hooks } = await import(absolute(build.core)).catch((error) => {
    fail(PART_MISSING);
    throw error;
  });
  // PyScript would build this hook with `Function`, which the page's policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
  // Import PyScript's library from our bytecode before it writes out its source and compiles that.
  hooks.main.onReady.add(({ interpreter }) => {
    progress(0.95, "Laying out the table…");
    interpreter.pyimport("pyscript").destroy();
  });
}

function showTables() {
  byId("tables").hidden = false;
  byId("tables").scrollIntoView();
}

// A tap that came too soon was aimed at a screen that may since have changed, so it is refused.
function refuseEarlyTaps(event) {
  const control = event.target.closest("[data-do]");
  if (event.timeStamp >= readyAt) {
    byId("early").textContent = "";
    if (control && byId("tables")) byId("tables").remove();
  } else if (control) {
    event.stopPropagation();
    if (control.dataset.tab === "rules" && byId("tables")) showTables();
    else byId("early").textContent = failed ? "Not started: that tap did nothing." : "Still starting: that tap did not count.";
  }
}

function ready() {
  readyAt = performance.now();
  clearTimeout(watchdog);
  window.fetch = plainFetch;
  byId("boot").remove();
  if (!window.scrollY) byId("tables").remove(); // or else they stay for their reader
  if (byId("early").textContent) byId("early").textContent = "Ready now. That early tap did not count.";
  root.setAttribute("data-ready", "");
  goOffline();
}

function applySavedTheme() {
  try {
    const { theme } = JSON.parse(localStorage.getItem("aplomb:settings:v2:1") || localStorage.getItem("aplomb:settings:1"));
    if (theme) root.setAttribute("data-theme", theme);
  } catch (error) {
    // Nothing is saved, or it cannot be read: Python reports that.
  }
}

applySavedTheme();
// A start from the cache is over before anyone could read the tables, so it does not lay them out.
byId("tables").hidden = Boolean(navigator.serviceWorker && navigator.serviceWorker.controller);
byId("boot-tables").addEventListener("click", showTables);
byId("boot-retry").addEventListener("click", () => retry());
document.addEventListener("click", refuseEarlyTaps, true);
addEventListener("aplomb:ready", ready);
addEventListener("unhandledrejection", failSoon);
addEventListener("py:done", failSoon, true); // it comes after a traceback too

if (missingFeature()) fail(missingFeature());
else {
  progress(0.02, "Starting…");
  start().catch(failSoon);
}
