// What every script needs to know of the page and its build.

export const root = document.documentElement;
export const byId = (id) => document.getElementById(id);
export const build = JSON.parse(byId("build").textContent);
export const absolute = (path) => new URL(path, document.baseURI).href;
export const fileName = (path) => new URL(absolute(path)).pathname.split("/").pop();
export const plainFetch = window.fetch.bind(window);
export const isControlled = () => Boolean(navigator.serviceWorker?.controller);
