// Draws the screen before Python can, from the snapshots that Python left: see page/snapshots.py.

import { build, byId, root } from "./page.js";

const KEY = "aplomb-portraits";
const FRAME = build.frame;

// PyScript runs any script or `py-` attribute that enters the page, and storage is not ours alone.
function element([tag, attributes, body]) {
  if (!/^(?!script)[a-z0-9]+$/.test(tag)) throw new Error(tag);
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (/^(on|m?py-)/i.test(name)) throw new Error(name);
    if (name === "style") made.style.cssText = value;
    else made.setAttribute(name, value);
  }
  if (typeof body === "string") made.textContent = body;
  else made.append(...body.map(element));
  return made;
}

// Snapshots count only while the table is the one that they were drawn from.
function saved() {
  const area = sessionStorage.getItem("aplomb:seat") ? sessionStorage : localStorage;
  const found = JSON.parse(area.getItem(KEY));
  if (found && area.getItem(found.tableKey) === found.table) return found;
  const isNew = !area.getItem("aplomb:seat") && !build.seats.some((key) => area.getItem(key));
  return isNew ? build.snapshots : { games: build.snapshots.games };
}

function chosen(snapshots) {
  const address = location.search + location.hash;
  const hint = build.hints.find(([pattern]) => new RegExp(pattern, "i").test(address));
  if (!hint || location.hash === snapshots.link) return ["own", snapshots.own];
  return ["link", snapshots.games[hint[1]]];
}

// An iPhone's Text Size reaches a page only through this font, which is 17px at the usual setting.
// Other browsers ignore the font, and put their own setting into the size that percentages are of.
function iPhonePercent() {
  const probe = document.createElement("p");
  probe.style.font = "-apple-system-body";
  if (!probe.style.cssText) return 100;
  document.body.append(probe);
  const pixels = Number.parseFloat(getComputedStyle(probe).fontSize);
  probe.remove();
  return Math.round((100 * pixels) / 17);
}

// `size` is one of TEXT_SIZES in model/settings.py. Python calls this too.
export function applyTextSize(size) {
  // The screen is laid out for this range. A Mac's font is smaller, and an iPhone's goes to 310%.
  const percent = Math.min(Math.max(Number(size) || iPhonePercent(), 100), 150);
  root.style.fontSize = `${percent}%`;
  root.toggleAttribute("data-large-text", percent > 110);
}

export function applySettings() {
  let settings = {};
  try {
    settings = { ...JSON.parse(build.preferences.map((key) => localStorage[key]).find(Boolean)) };
  } catch {
    // Nothing is saved, or it cannot be read: Python reports that.
  }
  if (settings.theme) root.setAttribute("data-theme", settings.theme);
  applyTextSize(settings.text_size);
}

function draw(sort, tree) {
  const parts = FRAME.map((_, index) => element(tree[index]));
  for (const [index, part] of parts.entries()) byId("app").children[index].replaceWith(part);
  root.setAttribute("data-shown", sort);
  return { sort, tree: JSON.stringify(tree) };
}

// Gives what is now on the screen, for Python to patch: the bare frame, where that cannot be known.
export function paint() {
  try {
    return draw(...chosen(saved()));
  } catch {
    return draw("nothing", FRAME);
  }
}

// The chosen fighter and their target, in rows that may be long. Python calls this too.
export function bringChosenIntoView() {
  const peek = 24; // pixels of the chip before, so that the row is seen to slide
  for (const chip of document.querySelectorAll(".slide [aria-pressed=true]")) {
    const row = chip.parentElement;
    const left = chip.offsetLeft - row.scrollLeft;
    if (left < 0 || left > row.clientWidth - chip.offsetWidth) row.scrollLeft += left - peek;
  }
}
