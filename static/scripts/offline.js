// The page's side of the service worker: it reports through `html[data-offline]` and
// `html[data-update]`, and acts when Python signals a tap on Update or Install.
//
// This function is all that the file declares. It takes what it needs from boot.js, and returns
// what boot.js may use.
function offlineSupport({ root, build, absolute }) {
  const CACHE = `aplomb:${new URL(".", document.baseURI).pathname}`;
  const copies = [];

  async function kept(path) {
    try {
      return await caches.match(absolute(path), { cacheName: CACHE, ignoreVary: true });
    } catch (error) {
      return undefined; // no Cache API here
    }
  }

  function keep(path, response) {
    const stored = async () => (await caches.open(CACHE)).put(absolute(path), response);
    copies.push(stored().catch(() => {})); // the service worker fetches whatever is missing
  }

  function report(name, value) {
    root.setAttribute(name, value);
    dispatchEvent(new Event("aplomb:status"));
  }

  function ask(worker, question) {
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (event) => resolve(event.data);
      worker.postMessage({ question, build: build.id }, [port2]);
    });
  }

  let reviews = 0;
  let tookOver = false;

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

  async function register() {
    await Promise.all(copies);
    const workers = navigator.serviceWorker;
    let registration = await workers.getRegistration();
    if (registration && registration.scope === absolute(".")) registration.update().catch(() => {});
    else registration = await workers.register("sw.js");
    registration.onupdatefound = () => review(registration);
    workers.oncontrollerchange = () => {
      tookOver = true;
      review(registration);
    };
    await review(registration);
  }

  function goOffline() {
    const attempt = () => register().catch((error) => report("data-offline", error.name === "TypeError" && navigator.serviceWorker ? "failed" : "unavailable"));
    attempt();
    addEventListener("online", attempt);
    document.addEventListener("visibilitychange", () => document.hidden || attempt());
  }

  async function reloadWith(registration) {
    const worker = registration && registration.waiting;
    if (worker) {
      const taken = new Promise((resolve) => worker.addEventListener("statechange", resolve));
      ask(worker, "activate");
      await taken;
    }
    location.reload();
  }

  // A cached build that cannot start is dropped, so that the retry gets what the server has now.
  async function retry() {
    try {
      const registration = await navigator.serviceWorker.getRegistration();
      if (registration && registration.scope === absolute(".")) {
        const deadline = new Promise((resolve, reject) => setTimeout(reject, 3000));
        await Promise.race([registration.update(), deadline]);
        await registration.unregister();
        await caches.delete(CACHE);
      }
    } catch (error) {
      // With no server to ask, what is cached is all there is.
    }
    location.reload();
  }

  addEventListener("aplomb:update", async () => reloadWith(await navigator.serviceWorker.getRegistration()));
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    window.aplombInstall = event;
    dispatchEvent(new Event("aplomb:status"));
  });
  addEventListener("aplomb:install", () => {
    window.aplombInstall.prompt();
    window.aplombInstall = null;
    dispatchEvent(new Event("aplomb:status"));
  });

  return { kept, keep, goOffline, retry };
}
