"""Scripts that run in the page to check each stop of the tour. Each gives a list of faults."""

from pathlib import Path

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
# What axe finds against these accessibility rules, or by default against WCAG's AA level.
VIOLATIONS = """async (rules) => {
  const runOnly = rules || ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // MISFITS is stricter about size, and is not misled by what scrolls under a fixed row.
  const options = { runOnly, rules: { "target-size": { enabled: false } }, preload: false };
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
# Controls that are too small for a finger or are off the screen, and boxes that scroll sideways.
MISFITS = """() => {
  const found = [];
  const scope = document.querySelector("dialog[open]") || document;
  for (const control of scope.querySelectorAll("button, .button, input, select, textarea")) {
    const box = control.getBoundingClientRect();
    if (!control.checkVisibility({ visibilityProperty: true }) || control.type === "file") continue;
    if (Math.min(box.width, box.height) < 43.9) found.push(`small: ${control.outerHTML}`);
    const slides = control.closest(".strip, .slide");
    const outside = box.left < 0 || box.right > innerWidth;
    if (outside && !slides) found.push(`off screen: ${control.outerHTML}`);
  }
  // An attack's card puts a line that has no room to the side, and a sheet hides any card.
  const cards = scope === document ? ", .card:not(.attack) .card-body" : "";
  for (const box of document.querySelectorAll(`html, .side, .sheet-body${cards}`)) {
    if (box.scrollWidth > box.clientWidth + 1) found.push(`too wide: ${box.className}`);
  }
  return found;
}"""
# Words that are cut off by a box which a finger is not meant to scroll. `data-cut` marks a name or
# label that may be, because a tap shows it whole.
CLIPPED = """() => {
  const found = [], range = new Range();
  const scrollers = ".sheet-body, .preparing > *, .side, .strip .options, .slide, #app";
  const scope = document.querySelector("dialog[open]") || document.getElementById("app");
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || holder.closest("[data-cut], .unseen, option, .die")) continue;
    if (!holder.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect();
    const slack = parseFloat(getComputedStyle(holder).fontSize) * 0.3; // a line's empty edges
    for (let box = holder; !box.matches(scrollers); box = box.parentElement) {
      if (getComputedStyle(box).overflow === "visible" && box.tagName !== "BUTTON") continue;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const across = words.left < left - 1 || words.right > right + 1;
      if (across || words.top < top - slack || words.bottom > bottom + slack) {
        found.push(`clipped by ${box.tagName}.${box.className}: ${text.data}`);
        break;
      }
    }
  }
  return found;
}"""
# Python that finds the running app and defines `remember()` for JavaScript. That gives a function
# which puts the app's state back, so that each control can be tried from the same state.
FIND_APP = """
import gc, js
from aplomb.page.app import App
from pyodide.ffi import create_proxy, to_js
gc.unfreeze()
(app,) = [each for each in gc.get_objects() if isinstance(each, App)]

def remember():
    state = app.session.state
    def put_back():
        app.session._state = state
        app.store.forget_all()
        app.controls.guard.forget_last_touch()
        app.run(lambda: None)
    return create_proxy(put_back)

js.remember = create_proxy(remember)
"""
# Double taps each button but those whose keys are in `before`. Of neighbours whose names differ
# only in their numbers, such as a grid of targets, it takes the first, the middle and the last. It
# gives the buttons on which the second tap counted, and, by key, whether each first tap did
# anything.
DOUBLE_TAP_ALL = """(before) => {
  const tried = new Set(before), worked = {};
  navigator.share = () => new Promise(() => {});
  navigator.clipboard.writeText = () => new Promise(() => {});
  const putBack = remember(), saved = { ...localStorage }, faults = [];
  putBack(); // which forgets the walk's own last tap
  const controls = () => [...(document.querySelector("dialog[open]") || document)
    .querySelectorAll("button")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const look = () => JSON.stringify([app.innerHTML, { ...localStorage }, location.href]);
  const tap = (x, y, at) => {
    const target = document.elementFromPoint(x, y);
    const options = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
    return ["pointerdown", "mousedown", "click"].filter((name) => target.dispatchEvent(
      Object.defineProperty(new MouseEvent(name, options), "timeStamp", { value: at })));
  };
  const nameOf = (control) => control.ariaLabel || control.textContent;
  const wordsOf = (control) => nameOf(control).replace(/,.*/, "").replace(/[−+]?\\d+/g, "#");
  const keys = controls().map((control, _, all) => {
    const words = wordsOf(control), parent = control.parentElement;
    const alike = all.filter((each) => each.parentElement === parent && wordsOf(each) === words);
    const place = [0, alike.length >> 1, alike.length - 1].indexOf(alike.indexOf(control));
    const sheet = control.closest("[data-sheet]")?.dataset.sheet;
    return place < 0 ? "" : [sheet, parent.className, words, place].join();
  });
  for (const [index, key] of keys.entries()) {
    if (!key || tried.has(key)) continue;
    tried.add(key);
    const control = controls()[index], name = nameOf(control);
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = control.getBoundingClientRect(), at = performance.now();
    const x = box.left + box.width / 2, y = box.top + box.height / 2, was = look();
    tap(x, y, at);
    const once = look(), steps = "steps" in control.dataset;
    const passed = tap(x + 5, y - 5, at + 120);
    if (!steps && (look() !== once || passed.includes("click"))) faults.push(`twice: ${name}`);
    worked[key] = once !== was;
    localStorage.clear();
    Object.assign(localStorage, saved);
    putBack();
  }
  return [faults, worked];
}"""


def misfits(page):
    """List all that is too small, too wide, off the screen or cut off."""
    return page.evaluate(MISFITS) + page.evaluate(CLIPPED)
