// Holds taps that come before Python is ready. Python judges them: see page/early_taps.py.

import { byId, root } from "./page.js";
import { status } from "./status.js";

// Each tapped button, with its name and the way down to it. Python takes them from the front.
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

// A label ends with a chance or an explanation, which a short message can do without.
const nameOf = (control) =>
  control.getAttribute("aria-label")?.replace(/[,:] [^,:]*$/, "") ?? control.textContent.trim();

const isSameChoice = (one, other) =>
  one.parentElement === other.parentElement &&
  [one, other].every((each) => each.matches(".targets > [aria-pressed]"));

function mark(held, text) {
  for (const each of document.querySelectorAll("[data-held]")) each.removeAttribute("data-held");
  for (const each of held) each.setAttribute("data-held", "");
  say(text);
}

function acknowledge(first = "") {
  const counts = new Map();
  for (const { name } of taps) counts.set(name, (counts.get(name) ?? 0) + 1);
  const names = [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  mark(
    [root, ...taps.map((tap) => tap.control)],
    `${first}Got it: ${names.join(", ")}. One moment…`,
  );
}

function hold(control) {
  if (status.failed) return say("Not started: that tap did nothing.");
  // A second tap on one button is impatience, unless it is one such as + that counts each.
  if (control === last && !control.hasAttribute("data-steps")) return;
  const name = nameOf(control);
  // Nobody has seen a waiting roll, so another tap on the controls is a change of mind.
  const rolling = taps.length > 0 && last.matches(".roll[aria-label]");
  if (rolling && !control.closest(".controls")) return acknowledge(`“${name}” did not count. `);
  const dropped = rolling ? `“${taps.pop().name}” is taken back. ` : "";
  if (taps.length && isSameChoice(control, taps[taps.length - 1].control)) taps.pop();
  last = control;
  taps.push({ control, name, path: pathTo(control) });
  if (status.readyAt < Infinity) dispatchEvent(new Event("aplomb:tapped"));
  else acknowledge(dropped);
}

export function showTables() {
  const game = document.querySelector("[data-game]")?.dataset.game;
  byId("tables").hidden = false;
  (document.querySelector(`#tables [data-rules="${game}"]`) ?? byId("tables")).scrollIntoView();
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
  mark([], "");
  if (taps.length) dispatchEvent(new Event("aplomb:tapped"));
}

export function holdEarlyTaps() {
  const refuse = (why) => () => {
    if (!taps.splice(0).length) return;
    last = undefined;
    mark([], `That early tap did not count: ${why}.`);
  };
  document.addEventListener("click", onClick, true);
  addEventListener("pointerdown", (event) => {
    landed = event.timeStamp;
  });
  addEventListener("hashchange", refuse("another link was opened"));
  addEventListener("aplomb:failed", refuse("Aplomb has not started"));
}
