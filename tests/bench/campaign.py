"""Measures a phone in the third year of a campaign, beside one on its first night."""

from contextlib import ExitStack
from statistics import median

from tests import campaign
from tests.bench.rig import rig
from tests.bench.taps import TIME_TAPS

STARTS = 7
TAPS = 20
# What is timed: the button, and the button that is tapped before it to get ready, if any.
STEPS = {
    "a check": (".rolls .roll", None),
    "an attack": (".rolls .roll", None),
    "Undo": (".undo[title]", ".rolls .roll"),
    "opening the Log": ("nav >> text=Log", "nav >> text=Fight"),
}


def _time_tap(page, selector):
    page.bring_to_front()
    page.locator(selector).first.click()
    page.wait_for_timeout(400)
    return page.evaluate("times.at(-1)")


def _time_starts(phones, link):
    times = [[] for _ in phones]
    for _ in range(STARTS + 1):
        for phone, found in zip(phones, times, strict=True):
            with phone.tab(link) as page:
                found.append(page.evaluate("marks.ready"))
    return [found[1:] for found in times]  # the first only warms the caches


def _print_line(name, light, heavy):
    ratio = median(heavy) / median(light)
    first = f"the first {light[0]:.0f} and {heavy[0]:.0f} ms"
    print(f"  {name:22}{median(light):6.0f} ms {median(heavy):6.0f} ms  {ratio:.2f}×  ({first})")


def report(playwright, files):
    with ExitStack() as stack:
        phones = [stack.enter_context(rig(playwright, files)) for _ in range(2)]
        for phone, tab in zip(phones, (campaign.first_night(), campaign.third_year()), strict=True):
            phone.first_visit()
            size = phone.fill(tab)
        print(f"\nThe first night, and the third year with {size:,} characters (target 1.3×)")
        _print_line("start-up, in the fight", *_time_starts(phones, ""))
        _print_line("start-up, on a check", *_time_starts(phones, "#cr=12"))
        pages = [stack.enter_context(phone.tab("#cr=12")) for phone in phones]
        for page in pages:
            page.wait_for_timeout(1500)
            page.evaluate(TIME_TAPS)
        for name, (selector, first_tap) in STEPS.items():
            times = [[] for _ in pages]
            for _ in range(TAPS):
                for page, found in zip(pages, times, strict=True):
                    if first_tap:
                        _time_tap(page, first_tap)
                    found.append(_time_tap(page, selector))
            _print_line(name, *times)
            for page in pages:
                _time_tap(page, "nav >> text=Fight")
