// Starts PyScript. The build bundles this and its imports as one classic script, in syntax that a
// browser too old for the runtime can still run, so that it can say so.

import { load, prefetch } from "./downloads.js";
import { handOver, holdEarlyTaps, pathTo, showTables, taps } from "./early.js";
import { goOffline } from "./offline.js";
import { build, byId, isControlled, plainFetch, root } from "./page.js";
import { retry } from "./retry.js";
import { applySettings, applyTextSize, bringChosenIntoView, paint } from "./snapshot.js";
import { checkStorage, fail, failSoon, progress, status } from "./status.js";
import { showWhenWorking } from "./working.js";

const NO_STYLES = "Aplomb’s styles are missing or damaged, or the connection dropped.";

const styles = () => document.querySelector("link[rel=stylesheet]");

// The last rule is there only if they all came.
function hasStyles() {
  try {
    const { cssRules } = styles().sheet;
    return cssRules[cssRules.length - 1].cssText.includes("--whole");
  } catch {
    return false;
  }
}

function missingFeature() {
  if (typeof WebAssembly !== "object") {
    return "Aplomb needs WebAssembly, which this browser lacks or has switched off (as Lockdown Mode does).";
  }
  if (!WebAssembly.Tag || !CSS.supports("color", "color-mix(in srgb, red, red)")) {
    return "This browser is too old for Aplomb. It needs Safari 16.4, Chrome 112 or Firefox 113.";
  }
  return "";
}

async function start() {
  setTimeout(checkStorage, 4000);
  // Nothing here suspends, and Chromium's heap sampler can crash on the stacks that it would need.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  prefetch();
  const { hooks } = await load(build.core);
  // PyScript would build this hook with `Function`, which the page's policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
  hooks.main.onReady.add(() => progress(0.95, "Laying out the table…"));
}

function begin() {
  if (!hasStyles()) return fail(NO_STYLES);
  if (missingFeature()) fail(missingFeature());
  else {
    progress(0.02, "Starting…");
    start().catch(failSoon);
  }
  window.aplombBoot = { ...paint(), taps, pathTo, applyTextSize, bringChosenIntoView };
  addEventListener("hashchange", () => {
    if (status.readyAt === Infinity) Object.assign(window.aplombBoot, paint());
  });
  // This needs a layout, so it waits for the frame that would make one anyway.
  requestAnimationFrame(bringChosenIntoView);
  document.fonts.addEventListener("loadingdone", bringChosenIntoView); // the chips change width
}

function ready() {
  status.readyAt = performance.now();
  window.fetch = plainFetch;
  byId("boot").remove();
  if (byId("tables").hidden || !window.scrollY) byId("tables").remove(); // or else they stay for their reader
  root.setAttribute("data-ready", "");
  handOver();
  showWhenWorking();
  goOffline();
}

// The page's own script may have given up on this one.
byId("boot-problem").textContent = "";
root.removeAttribute("data-failed");
Object.assign(byId("boot-retry"), { hidden: true, onclick: retry });
byId("boot-tables").onclick = showTables;
// A start from the cache is over before anyone could read the tables, so it does not lay them out.
byId("tables").hidden = isControlled();
holdEarlyTaps();
addEventListener("aplomb:ready", ready);
addEventListener("unhandledrejection", failSoon);
addEventListener("py:done", failSoon, true); // it comes after a traceback too

root.setAttribute("data-shown", "nothing");
applySettings();
// WebKit runs a deferred script without waiting for the styles. rescue.js removes stalled ones.
if (hasStyles() || !styles()) begin();
else {
  progress(0, "Starting…");
  addEventListener("load", begin);
}
