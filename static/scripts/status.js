// Says how far the start has got, and why it failed.

import { byId, root } from "./page.js";

export const CONNECTION =
  "The connection dropped before Aplomb had arrived. It needs one full visit with a signal.";
export const NO_PYTHON =
  "Python could not start. The phone may be short of memory, or a file may be damaged.";
const STALLED = "Nothing has arrived for half a minute. The connection may have stalled.";
const PATIENCE = 30000;

export const status = { readyAt: Infinity, failed: false };
const isOver = () => status.failed || status.readyAt < Infinity;
let watchdog;

export function fail(why) {
  if (isOver()) return;
  status.failed = true;
  const message = Object.assign(document.createElement("p"), { textContent: why });
  message.setAttribute("role", "alert");
  byId("boot-problem").appendChild(message);
  root.setAttribute("data-failed", "");
  byId("boot-retry").hidden = byId("tables").hidden = false;
  // The styles would hide these, but may be what is missing.
  for (const id of ["boot-progress", "boot-status", "boot-late"]) byId(id).hidden = true;
  root.setAttribute("data-slow", "");
  dispatchEvent(new Event("aplomb:failed"));
}

// PyScript keeps its package list in IndexedDB, and waits for ever if it cannot.
export function checkStorage() {
  if (isOver()) return;
  new Promise((resolve, reject) => {
    const request = indexedDB.open("aplomb-probe");
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = reject;
  }).catch(() =>
    fail(
      "This browser blocks the storage that Aplomb needs to start. Allow site data for this page.",
    ),
  );
}

// One fault often shows in several places; the messages that name its cause go first.
export function failSoon() {
  checkStorage();
  setTimeout(fail, 300, NO_PYTHON);
}

export function progress(share, text) {
  clearTimeout(watchdog);
  if (isOver()) return;
  watchdog = setTimeout(fail, PATIENCE, STALLED);
  byId("boot-progress").value = share;
  byId("boot-status").textContent = text;
}
