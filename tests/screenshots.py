"""`./run screenshots` remakes the README's pictures and the icons.

`./run screenshots DIR` writes every stop of the tour to DIR, at four sizes, dark and light.
"""

import io
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from aplomb.site.build import site
from tests import chromium, tour
from tests.hosting import Host
from tests.player import Player

CHECKOUT = Path(__file__).parent.parent
SIZES = ((360, 560), (390, 844), (740, 340), (1280, 800))
ICONS = {"icon-192": 192, "icon-512": 512, "apple-touch-icon": 180}


def shots(browser, url, walk, size, theme, scale=1):
    viewport = dict(zip(("width", "height"), size, strict=True))
    with browser.new_context(
        viewport=viewport, color_scheme=theme, reduced_motion="reduce", device_scale_factor=scale
    ) as context:
        player = Player(context.new_page(), url).open().offline_ready()
        return {stop: player.page.screenshot() for stop in walk(player)}


def readme(browser, url):
    checks, fights, party = (
        shots(browser, url, walk, SIZES[0], theme, scale=1.5)
        for walk, theme in (
            (tour.outcomes, "dark"),
            (tour.fighting, "light"),
            (tour.together, "dark"),
        )
    )
    chosen = (checks["legendary"], fights["fight-legendary"], party["party-card"])
    strip = Image.new("RGBA", (3 * 540 + 2 * 24, 840))
    for index, png in enumerate(chosen):
        strip.paste(Image.open(io.BytesIO(png)), (index * 564, 0))
    strip.save(CHECKOUT / "docs/phones.png", optimize=True)


def icons(browser):
    page, folder = browser.new_page(), CHECKOUT / "static/icons"
    page.set_content(f"<body style='margin:0;display:grid'>{(folder / 'icon.svg').read_text()}")
    for name, size in ICONS.items():
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=folder / f"{name}.png")


def everything(browser, url, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for size in SIZES:
        for theme in ("dark", "light"):
            for walk in tour.TOURS:
                for stop, png in shots(browser, url, walk, size, theme).items():
                    (folder / f"{size[0]}-{theme}-{stop}.png").write_bytes(png)


if __name__ == "__main__":
    with sync_playwright() as playwright, chromium.launch(playwright) as launched:
        address = Host(site()).url
        if sys.argv[1:]:
            everything(launched, address, Path(sys.argv[1]))
        else:
            readme(launched, address)
            icons(launched)
