// Shows "Working…" while a long action, such as restoring years of rolls, keeps the page busy.
//
// Nothing can be drawn until Python has finished, but a fade that has begun goes on by itself. So
// each touch begins one that shows nothing at first, and a timer keeps starting it afresh. Only if
// that timer is held up does the fade get far enough to be seen.

const RESTART_EVERY = 250;
const SEEN_FROM = 600;
const WHOLE_FROM = 800;
const LONGEST = 600000;
// The work that a touch asks for has begun within this time, even if a file has to be read first.
const WATCH_FOR = 2000;
const FRAMES = { opacity: [0, 0, 1, 1], offset: [0, SEEN_FROM / LONGEST, WHOLE_FROM / LONGEST, 1] };

let fade;
let timer;
let watchUntil = 0;

function restart() {
  fade?.cancel();
  clearTimeout(timer);
  if (performance.now() > watchUntil || document.hidden) return;
  const topmost = document.querySelector("dialog[open]") ?? document.body;
  fade = topmost.animate(FRAMES, { duration: LONGEST, pseudoElement: "::after" });
  timer = setTimeout(restart, RESTART_EVERY);
}

function watch() {
  watchUntil = performance.now() + WATCH_FOR;
  restart();
}

export function showWhenWorking() {
  for (const type of ["pointerdown", "keydown", "change"]) addEventListener(type, watch, true);
}
