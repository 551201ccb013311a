"""Measures how fast a tap is answered, and whether that or memory worsens over a long evening."""

from contextlib import ExitStack
from statistics import median, quantiles

from tests import fights
from tests.bench.rig import rig
from tests.player import LAPTOP, PHONE, PYTHON

TAPS = 60
# A task queued from an animation frame runs once that frame has been painted.
TIME_TAPS = """() => {
  window.times = [];
  addEventListener("click", (event) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => times.push(performance.now() - event.timeStamp);
    port2.postMessage(0);
  }));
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
    """Tap the matching buttons in turn, and give the milliseconds from each tap to its paint."""
    with phone.tab(link, slowed=4, viewport=viewport) as page:
        page.wait_for_timeout(1500)
        boxes = [button.bounding_box() for button in page.locator(selector).all()]
        boxes = [box for box in boxes if 0 <= box["x"] < viewport["width"] - 100]  # a row may slide
        page.evaluate(TIME_TAPS)
        for index in range(TAPS):
            box = boxes[index % len(boxes)]
            page.mouse.click(box["x"] + 20, box["y"] + 20)
            page.wait_for_timeout(450)
        return page.evaluate("times")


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
    return tab.press("Close", "New turn", "Brak")


def report(playwright, files):
    with ExitStack() as stack:
        empty, full, fight = (stack.enter_context(rig(playwright, files)) for _ in range(3))
        fight.first_visit()
        fight.fill(_fight_of_forty())
        empty.first_visit()
        full.first_visit()
        full.fill_log(5000)
        print(f"\nTap to painted card, CPU slowed 4×, {TAPS} taps (target: 95% within 100 ms)")
        medians = []
        for name, *case in (
            ("olde, phone", empty, "#cr=12"),
            ("olde, phone, 5,000 rolls", full, "#cr=12"),
            ("woin, phone", empty, "#game=woin&cr=21"),
            ("olde, laptop", empty, "#cr=12", LAPTOP),
            ("attack, 40 fighters", fight, "", PHONE, ".rolls .roll"),
            ("next fighter, of 40", fight, "", PHONE, ".order .chip"),
        ):
            times = _tap_times(*case)
            medians.append(median(times))
            print(
                f"  {name:26} median {medians[-1]:3.0f} ms, "
                f"95% {quantiles(times, n=20)[-1]:3.0f} ms, first {times[0]:3.0f} ms"
            )
        print(f"  5,000 rolls against none: {medians[1] / medians[0]:.2f}× (target 1.2)")
        ratios = " and ".join(f"{each / medians[0]:.2f}×" for each in medians[4:])
        print(f"  the fight's taps against a plain check: {ratios} (target 1.5)")
        print("\n2,000 rolls in one tab")
        with empty.tab("#cr=12") as page:
            for done in range(500, 2001, 500):
                time = median(page.evaluate(ROLL_MANY, 500))
                last = page.locator("[data-card]").get_attribute("data-number")
                memory = _describe_memory(page)
                print(f"  {done:4} (card #{last}): handler {time:.1f} ms; {memory}")
