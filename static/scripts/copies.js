// The offline cache, which the page shares with the service worker, and the check on what enters it.

import { absolute, build, plainFetch } from "./page.js";

const CACHE = `aplomb:${new URL(".", document.baseURI).pathname}`;
export const copying = [];

export async function kept(path) {
  try {
    return await caches.match(absolute(path), { cacheName: CACHE, ignoreVary: true });
  } catch {
    return undefined; // no Cache API here
  }
}

export function keep(path, response) {
  const stored = async () => (await caches.open(CACHE)).put(absolute(path), response);
  copying.push(stored().catch(() => {})); // the service worker fetches whatever is missing
}

// Plain http has no digests. It has no offline cache either, and a packed file has its own check.
export async function isWhole(path, bytes) {
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256-${btoa(String.fromCharCode(...digest))}` === build.digests[path];
}

// Whether a good copy is left: only a damaged one is dropped.
export async function sift(path) {
  const held = await kept(path);
  if (!held) return false;
  if (await isWhole(path, await held.arrayBuffer().catch(() => new ArrayBuffer(0)))) return true;
  await (await caches.open(CACHE)).delete(absolute(path), { ignoreVary: true });
  return false;
}

// The browser's own cache may hold a damaged file, or a 404, for a year.
export function renew(path) {
  const integrity = build.digests[path];
  const attempt = async (cache) => (await plainFetch(path, { cache, integrity })).blob();
  return attempt("force-cache").catch(() => attempt("reload"));
}
