// The only script inside the page, for what must work when no other file can be reached.

// Served as `/dice`, every relative address would lead to the folder above.
if (!/(\/|\/index|\.html?)$/.test(location.pathname)) {
  const { origin, pathname, search, hash } = location;
  history.replaceState(null, "", `${origin}${pathname}/${search}${hash}`);
  // Only a page that was loaded with its slash is the worker's. Some hosts take it off again.
  if (!performance.getEntriesByType("navigation")[0].redirectCount) location.reload();
}

const styles = () => document.querySelector("link[rel=stylesheet]");

function report() {
  const retry = document.getElementById("boot-retry");
  if (!retry || document.documentElement.hasAttribute("data-shown")) return;
  document.getElementById("boot-problem").innerHTML =
    "<p role=alert>Aplomb’s script is missing or damaged, or the connection dropped.</p>";
  document.documentElement.setAttribute("data-failed", "");
  retry.hidden = false;
  retry.onclick = () => {
    const renewed = fetch(document.querySelector("script[src]").src, { cache: "reload" });
    const reload = () => location.reload();
    renewed.then((response) => response.blob()).then(reload, reload);
    setTimeout(reload, 5000);
  };
}

addEventListener("load", report);
setTimeout(report, 10000);
// Styles that never come would keep the page blank. Without them, the boot script says so.
setTimeout(() => !styles() || styles().sheet || styles().remove(), 20000);
