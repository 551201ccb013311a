"""Measures how fast a tap is answered, and whether that or memory worsens over a long evening."""

from contextlib import ExitStack
from statistics import median

from aplomb.model.characters import Creature
from tests import fights
from tests.bench.rig import rig
from tests.player import LAPTOP, PHONE, PYTHON

TAPS = 40
# A task queued from an animation frame runs once that frame has been painted.
TIME_TAPS = """() => {
  window.times = [];
  addEventListener("click", (event) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => times.push(performance.now() - event.timeStamp);
    port2.postMessage(0);
  }), true);
}"""
KEEP_SCREEN = '(window.screens ??= []).push(document.getElementById("app").cloneNode(true))'
# From here on, Python hears no tap, and each changes the page to the next screen that was kept.
REPLAY_SCREENS = """() => {
  const patch = (node, to) => {
    if (node.isEqualNode(to)) return;
    if (node.nodeName !== to.nodeName || !node.attributes)
      return node.replaceWith(to.cloneNode(true));
    for (const { name } of [...node.attributes])
      if (!to.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of to.attributes)
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    while (node.childNodes.length > to.childNodes.length) node.lastChild.remove();
    to.childNodes.forEach((child, index) => {
      if (node.childNodes[index]) patch(node.childNodes[index], child);
      else node.append(child.cloneNode(true));
    });
  };
  const showNext = () => patch(document.getElementById("app"), screens.shift());
  showNext();
  for (const type of ["pointerdown", "mousedown", "click"])
    addEventListener(type, (event) => event.stopPropagation(), true);
  addEventListener("click", showNext, true);
}"""
# These taps claim to be a second apart, or the page would take them for one finger bouncing.
ROLL_MANY = """async (count) => {
  const times = [];
  for (let n = 0; n < count; n++) {
    const tap = new MouseEvent("click", { bubbles: true, detail: 1 });
    Object.defineProperty(tap, "timeStamp", { value: window.at = (window.at ?? 1e7) + 1000 });
    const start = performance.now();
    document.querySelector(`[data-roll="${3 + n % 10}"]`).dispatchEvent(tap);
    times.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  return times;
}"""
# Counts Python's objects, and the proxies among them that keep JavaScript's objects alive.
COUNT_IN_PYTHON = """
def count():
    import gc
    from pyodide.ffi import JsProxy
    gc.unfreeze()
    gc.collect()
    objects = gc.get_objects()
    proxies = {id(each) for each in gc.get_referents(*objects) if isinstance(each, JsProxy)}
    gc.freeze()
    return f"{len(proxies)} proxies, {len(objects):,} Python objects"
count()
"""


def _tap_times(phone, link, viewport=PHONE, selector=".rolls [data-roll]"):
    """Tap the matching buttons in turn, and give the milliseconds from each tap to its paint.

    Then do so again with JavaScript making the same changes to the page, and give those too.
    """
    with phone.tab(link, slowed=4, viewport=viewport) as page:
        page.wait_for_timeout(1500)
        boxes = [button.bounding_box() for button in page.locator(selector).all()]
        boxes = [box for box in boxes if 0 <= box["x"] < viewport["width"] - 100]  # a row may slide
        page.evaluate(TIME_TAPS)
        page.evaluate(KEEP_SCREEN)
        for in_python in (True, False):
            for index in range(TAPS):
                box = boxes[index % len(boxes)]
                page.mouse.click(box["x"] + 20, box["y"] + 20)
                page.wait_for_timeout(450)
                if in_python:
                    page.evaluate(KEEP_SCREEN)
            if in_python:
                page.evaluate(REPLAY_SCREENS)
        times = page.evaluate("times")
        return times[:TAPS], times[TAPS:]


def _describe_memory(page):
    send = page.devtools.send
    send("HeapProfiler.collectGarbage")
    return (
        f"{send('Memory.getDOMCounters')['nodes']} DOM nodes, "
        f"{page.evaluate(PYTHON, COUNT_IN_PYTHON)}, "
        f"JavaScript {send('Runtime.getHeapUsage')['usedSize'] / 1e6:.1f} MB, "
        f"WebAssembly {page.evaluate('wasmMemory.buffer.byteLength') / 1e6:.0f} MB"
    )


def _fight_of_forty():
    tab = fights.olde().press("Fighters", "Creatures", "Orc", 36)
    for creature in tab.state.records.all(Creature):
        tab.edit(creature, max_health=2000)  # so that nobody falls, and the buttons stay in place
    tab.edit(fights.who(tab, "Brak"), max_health=2000)
    return tab.press("Close", "New turn", "Brak")


def report(playwright, files):
    with ExitStack() as stack:
        empty, fight = (stack.enter_context(rig(playwright, files)) for _ in range(2))
        fight.first_visit()
        fight.fill(_fight_of_forty())
        empty.first_visit()
        print(f"\nTap to paint, CPU slowed 4×, median of {TAPS} (target 1.5× JavaScript)")
        for name, *case in (
            ("olde, phone", empty, "#cr=12"),
            ("woin, phone", empty, "#game=woin&cr=21"),
            ("olde, laptop", empty, "#cr=12", LAPTOP),
            ("next fighter, of 40", fight, "", PHONE, ".order .chip"),
            ("attack, 40 fighters", fight, "", PHONE, ".rolls .roll"),
        ):
            ours, theirs = map(median, _tap_times(*case))
            print(f"  {name:22}{ours:5.0f} ms, JavaScript {theirs:3.0f} ms: {ours / theirs:.2f}×")
        print("\n2,000 rolls in one tab")
        with empty.tab("#cr=12") as page:
            for done in range(500, 2001, 500):
                time = median(page.evaluate(ROLL_MANY, 500))
                last = page.locator("[data-card]").get_attribute("data-number")
                memory = _describe_memory(page)
                print(f"  {done:4} (card #{last}): handler {time:.1f} ms; {memory}")
