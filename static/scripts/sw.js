// Keeps one whole build of the app, and answers from it without asking the network.
// Every address but the page's carries a hash of its contents, so builds share what is unchanged.
// The build writes two constants above this: BUILD, its id, and DIGESTS, each file's SHA-256.

const SCOPE = new URL(".", location.href);
const CACHE = `aplomb:${SCOPE.pathname}`;
const PAGE = new URL(`?build=${BUILD}`, SCOPE).href;
const INDEX = new URL("index.html", SCOPE);
const FILES = new Map(
  Object.entries(DIGESTS).map(([path, digest]) => [new URL(path, SCOPE).href, digest]),
);

const isPage = (address) => [SCOPE.pathname, INDEX.pathname].includes(new URL(address).pathname);
// The page unpacks a packed file when it first needs it, and keeps that instead.
const unpacked = (address) => address.replace(/\.xz$/, "");

// A host may serve the folder, or only its index.html. An open tab shows which.
async function pageAddress(cache) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const tab = cache !== "reload" && tabs.find(({ url }) => isPage(url));
  return tab ? new URL(tab.url).pathname : INDEX;
}

async function fetchChecked(address, cache) {
  if (address !== PAGE) {
    const response = await fetch(address, { cache, integrity: FILES.get(address) });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return response;
  }
  // Hosts add to a page's markup and minify it, so it is known by the build id in its last element.
  const text = await (await fetch(await pageAddress(cache), { cache })).text();
  if (!text.includes(`end-${BUILD}`))
    throw new Error("The page is cut short, or of another build.");
  return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function held() {
  return new Set((await (await caches.open(CACHE)).keys()).map((request) => request.url));
}

async function missing() {
  const have = await held();
  const wanted = [PAGE, ...FILES.keys()].filter((address) => !FILES.has(`${address}.xz`));
  return wanted.filter((address) => !have.has(address) && !have.has(unpacked(address)));
}

// What the page has just loaded is usually still in the browser's own cache.
async function fill() {
  const cache = await caches.open(CACHE);
  const add = async (address) => {
    const afresh = () => fetchChecked(address, "reload");
    await cache.put(address, await fetchChecked(address, "force-cache").catch(afresh));
  };
  await Promise.all((await missing()).map(add));
}

// Older builds' files stay for as long as another tab might want them.
async function prune() {
  const [cache, have, tabs] = await Promise.all([caches.open(CACHE), held(), clients.matchAll()]);
  if (tabs.length > 1 || registration.installing || registration.waiting) return;
  const isSpare = (url) => !FILES.has(url) || (url !== unpacked(url) && have.has(unpacked(url)));
  const spare = [...have].filter((url) => url !== PAGE && isSpare(url));
  await Promise.all(spare.map((url) => cache.delete(url, { ignoreVary: true })));
}

const ANSWERS = {
  build: () => BUILD,
  activate: () => skipWaiting(),
  async repair() {
    await fill().catch(() => {});
    return (await missing()).length === 0;
  },
  async complete(pageBuild) {
    if (pageBuild === BUILD) await prune();
    return (await missing()).length === 0;
  },
};

const GONE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><title>Aplomb</title>
<p role="alert">The browser has cleared its copy of Aplomb. Reload this page when you have a signal.</p></html>`;

async function answer(request) {
  const wantsPage = request.mode === "navigate" && isPage(request.url);
  const options = { cacheName: CACHE, ignoreVary: true };
  const copy = await caches.match(wantsPage ? PAGE : request.url, options);
  if (copy) return copy;
  if (!wantsPage) return fetch(request);
  const gone = () => new Response(GONE, { headers: { "Content-Type": "text/html" } });
  return fetch(request).catch(gone);
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(SCOPE.href)) event.respondWith(answer(event.request));
});
addEventListener("message", (event) => {
  const { question, build } = event.data;
  const reply = async () => event.ports[0].postMessage(await ANSWERS[question](build));
  event.waitUntil(reply());
});
