// The large files. They travel packed, so that no host need compress them, and are kept unpacked.

import { isWhole, keep, kept } from "./copies.js";
import { absolute, build, fileName, isControlled, plainFetch, root } from "./page.js";
import { CONNECTION, fail, failSoon, NO_PYTHON, progress } from "./status.js";

export const PART_MISSING =
  "A part of Aplomb could not be loaded: the connection dropped, or a file is missing or damaged.";
// Packed files that came wrong, which a retry must ask for afresh.
export const suspects = new Set();
let received = 0;
let expected = 0;

function refuse(path, why) {
  suspects.add(path);
  fail(why);
  throw new Error(why);
}

// Pyodide and PyScript swallow some failed downloads and wait for ever, so each is watched here.
async function watchedFetch(path, options) {
  const response = await plainFetch(path, options).catch((error) => {
    fail(CONNECTION);
    throw error;
  });
  if (response.ok) return response;
  refuse(path, `A file is missing from the site: ${fileName(path)} (${response.status}).`);
}

const damaged = (path) => refuse(path, `A file arrived damaged: ${fileName(path)}.`);

async function download(path, size) {
  expected += size;
  root.setAttribute("data-slow", "");
  const reader = (await watchedFetch(path)).body.getReader();
  const chunks = [];
  for (;;) {
    const { done, value } = await reader.read().catch(() => refuse(path, CONNECTION));
    if (done) break;
    chunks.push(value);
    received += value.length;
    const share = received / expected;
    progress(0.9 * share, `Fetching the dice, once: ${Math.floor(100 * share)}%`);
  }
  const bytes = await new Blob(chunks).arrayBuffer();
  return bytes.byteLength === size && (await isWhole(path, bytes)) ? bytes : damaged(path);
}

async function obtain(path) {
  const held = await kept(path);
  // Chromium reuses compiled WebAssembly only if the response comes through the service worker.
  if (held) return path === build.wasm && isControlled() ? watchedFetch(path) : held;
  const packed = `${path}.xz`;
  const [bytes, { XzReadableStream }] = await Promise.all([
    kept(packed).then((copy) => copy?.arrayBuffer() ?? download(packed, build.packed[path])),
    load(build.xz),
  ]);
  const stream = new XzReadableStream(new Response(bytes).body);
  const plain = await new Response(stream).arrayBuffer().catch(() => refuse(packed, NO_PYTHON));
  const type = path === build.wasm ? "application/wasm" : "application/zip";
  const response = () => new Response(plain, { headers: { "Content-Type": type } });
  keep(path, response());
  return response();
}

export function load(path) {
  return import(absolute(path)).catch((error) => {
    fail(PART_MISSING);
    throw error;
  });
}

// Everything starts at once, rather than one file after another as PyScript comes to need them.
// Pyodide takes no response or module from outside, so each is handed over when it asks.
export function prefetch() {
  const started = new Map(Object.keys(build.packed).map((path) => [absolute(path), obtain(path)]));
  for (const path of build.settings) started.set(absolute(path), watchedFetch(path));
  const compiled = WebAssembly.compileStreaming(started.get(absolute(build.wasm)));
  for (const work of [compiled, ...started.values()]) work.catch(failSoon);
  window.fetch = (resource, options) => {
    const address = absolute(resource.url || resource);
    const response = started.get(address);
    started.delete(address);
    return response || watchedFetch(address, options);
  };
  const plainInstantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    WebAssembly.instantiateStreaming = plainInstantiate;
    const module = await compiled;
    const instance = WebAssembly.instantiate(module, imports);
    instance.catch(failSoon); // Pyodide would only log a warning
    return { module, instance: await instance };
  };
  for (const href of build.modules) {
    const link = { rel: "modulepreload", href, onerror: () => fail(PART_MISSING) };
    document.head.appendChild(Object.assign(document.createElement("link"), link));
  }
}
