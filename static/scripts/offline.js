// The page's side of the service worker: it reports through `html[data-offline]` and
// `html[data-update]`, and acts when Python signals a tap on Update or Install.

import { copying } from "./copies.js";
import { absolute, build, root } from "./page.js";

let reviews = 0;
let tookOver = false;

const changed = () => dispatchEvent(new Event("aplomb:status"));

function report(name, value) {
  root.setAttribute(name, value);
  changed();
}

function ask(worker, question) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event) => resolve(event.data);
    worker.postMessage({ question, build: build.id }, [port2]);
  });
}

// Run whenever a worker changes state. A review that a later one has overtaken says nothing.
async function review(registration) {
  const turn = ++reviews;
  const say = (name, value) => turn === reviews && report(name, value);
  const { active, waiting, installing } = registration;
  const coming = installing || waiting;
  if (coming) coming.onstatechange = () => review(registration);
  if (!active) return coming || say("data-offline", "failed");
  if (waiting) {
    // A page that came from the network may already be the waiting build.
    if ((await ask(waiting, "build")) === build.id) return ask(waiting, "activate");
    say("data-update", "");
  } else if (tookOver && (await ask(active, "build")) !== build.id) {
    say("data-update", ""); // another tab has taken an update
  }
  if (await ask(active, "complete")) return say("data-offline", "ready");
  say("data-offline", "pending");
  if (!installing) say("data-offline", (await ask(active, "repair")) ? "ready" : "failed");
}

// Another site on this origin may have a worker whose scope takes in ours.
async function ours() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.scope === absolute(".") ? registration : undefined;
}

async function register() {
  await Promise.all(copying);
  const known = await ours();
  known?.update().catch(() => {});
  const registration = known ?? (await navigator.serviceWorker.register("sw.js"));
  registration.onupdatefound = () => review(registration);
  navigator.serviceWorker.oncontrollerchange = () => {
    tookOver = true;
    review(registration);
  };
  await review(registration);
}

export function goOffline() {
  const why = ({ name }) =>
    name === "TypeError" && navigator.serviceWorker ? "failed" : "unavailable";
  const attempt = () => register().catch((error) => report("data-offline", why(error)));
  attempt();
  addEventListener("online", attempt);
  document.addEventListener("visibilitychange", () => document.hidden || attempt());
}

const moves = (worker) => new Promise((done) => worker.addEventListener("statechange", done));

async function activate(worker) {
  if (!worker) return;
  ask(worker, "activate");
  await moves(worker);
}

// A newer build takes this one's place only once all of it has arrived.
export async function takeNewest() {
  const registration = await ours();
  if (!registration) return;
  await registration.update().catch(() => {});
  if (registration.installing) await moves(registration.installing);
  await activate(registration.waiting);
}

addEventListener("aplomb:update", async () => {
  await activate((await ours())?.waiting);
  location.reload();
});
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  window.aplombInstall = event;
  changed();
});
addEventListener("aplomb:install", () => {
  window.aplombInstall.prompt();
  window.aplombInstall = null;
  changed();
});
