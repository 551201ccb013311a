// Holds taps that come before Python is ready. Python judges them: see page/early.py.

import { byId, root } from "./page.js";
import { status } from "./status.js";

// The way down from #app to each tapped button. Python takes them from the front.
export const taps = [];
let landed = 0;
let last;

const say = (text) => Object.assign(byId("early"), { textContent: text });

export function pathTo(element) {
  const path = [];
  for (let at = element; at !== byId("app"); at = at.parentElement) {
    if (!at.parentElement) return [];
    path.unshift([...at.parentElement.children].indexOf(at));
  }
  return path;
}

function release(text) {
  taps.length = 0;
  last = undefined;
  for (const each of document.querySelectorAll("[data-held]")) each.removeAttribute("data-held");
  say(text);
}

function hold(control) {
  if (status.failed) return say("Not started: that tap did nothing.");
  // A second tap on one button is impatience, unless it is one such as + that counts each.
  if (control === last && !control.hasAttribute("data-steps")) return;
  last = control;
  taps.push(pathTo(control));
  if (status.readyAt < Infinity) return dispatchEvent(new Event("aplomb:tapped"));
  control.setAttribute("data-held", "");
  root.setAttribute("data-held", "");
  say("Got it. One moment…");
}

export function showTables() {
  byId("tables").hidden = false;
  byId("tables").scrollIntoView();
}

// A finger that landed while Python had the thread arrives late, but was aimed as early.
function onClick(event) {
  const control = event.target.closest("[data-do]");
  if ((event.detail && landed ? landed : event.timeStamp) >= status.readyAt) {
    say("");
    if (control) byId("tables")?.remove();
  } else if (control) {
    event.stopPropagation();
    if (control.dataset.tab === "rules" && byId("tables")?.hidden === false) showTables();
    else hold(control);
  }
  landed = 0;
}

export function handOver() {
  const [held, tapped] = [[...taps], last];
  release("");
  taps.push(...held);
  last = tapped;
  if (held.length) dispatchEvent(new Event("aplomb:tapped"));
}

export function holdEarlyTaps() {
  const refuse = (why) => () => release(`That early tap did not count: ${why}.`);
  const ifHeld = (act) => () => taps.length && act();
  document.addEventListener("click", onClick, true);
  addEventListener("pointerdown", (event) => {
    landed = event.timeStamp;
  });
  addEventListener("aplomb:refused", refuse("the screen had changed"));
  addEventListener("hashchange", ifHeld(refuse("another link was opened")));
  addEventListener("aplomb:failed", ifHeld(refuse("Aplomb has not started")));
}
