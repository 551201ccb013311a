// Keeps one whole build of the app, and answers from it without asking the network.
// Every address but the page's carries a hash of its contents, so builds share what is unchanged.
// The build writes two constants above this: BUILD, its id, and DIGESTS, each file's SHA-256.

const SCOPE = new URL(".", location.href);
const CACHE = `aplomb:${SCOPE.pathname}`;
const PAGE = new URL(`?build=${BUILD}`, SCOPE).href;
const FILES = new Map(Object.entries(DIGESTS).map(([path, digest]) => [new URL(path, SCOPE).href, digest]));

async function fetchChecked(address, cache) {
  if (address !== PAGE) {
    const response = await fetch(address, { cache, integrity: FILES.get(address) });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return response;
  }
  // Some hosts add to a page's markup, so the page is known by its build, not by a digest.
  const text = await (await fetch(SCOPE, { cache })).text();
  if (!text.includes(BUILD) || !text.includes("</html>")) throw new Error("The page is of another build.");
  return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function missing() {
  const held = new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
  return [PAGE, ...FILES.keys()].filter((address) => !held.has(address));
}

// What the page has just loaded is usually still in the browser's own cache.
async function fill() {
  const cache = await caches.open(CACHE);
  await Promise.all((await missing()).map(async (address) => {
    const response = await fetchChecked(address, "force-cache").catch(() => fetchChecked(address, "reload"));
    await cache.put(address, response);
  }));
}

// Older builds' files stay for as long as another tab might want them.
async function prune() {
  const cache = await caches.open(CACHE);
  const held = await cache.keys();
  const tabs = await clients.matchAll();
  if (tabs.length > 1 || registration.installing || registration.waiting) return;
  await Promise.all(held.filter(({ url }) => url !== PAGE && !FILES.has(url)).map((request) => cache.delete(request)));
}

const ANSWERS = {
  build: () => BUILD,
  activate: () => skipWaiting(),
  repair: () => fill().then(() => true, () => false),
  async complete(pageBuild) {
    if (pageBuild === BUILD) await prune();
    return (await missing()).length === 0;
  },
};

const GONE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><title>Aplomb</title>
<p role="alert">The browser has cleared its copy of Aplomb. Reload this page when you have a signal.</p></html>`;

async function answer(request) {
  const { pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && [SCOPE.pathname, `${SCOPE.pathname}index.html`].includes(pathname);
  const held = await caches.match(isPage ? PAGE : request.url, { cacheName: CACHE, ignoreVary: true });
  if (held) return held;
  if (!isPage) return fetch(request);
  return fetch(request).catch(() => new Response(GONE, { headers: { "Content-Type": "text/html" } }));
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(SCOPE.href)) event.respondWith(answer(event.request));
});
addEventListener("message", (event) => {
  const reply = async () => event.ports[0].postMessage(await ANSWERS[event.data.question](event.data.build));
  event.waitUntil(reply());
});
