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


def take_screenshots(browser, url, walk, *, size, theme, scale=1):
    """Follow one tour, and give a PNG of each stop by its name."""
    width, height = size
    with browser.new_context(
        viewport={"width": width, "height": height},
        color_scheme=theme,
        reduced_motion="reduce",
        device_scale_factor=scale,
    ) as context:
        player = Player(context.new_page(), url).open().offline_ready()
        return {stop: player.page.screenshot() for stop in walk(player)}


def write_readme_picture(browser, url):
    """Put three phone screens side by side."""
    screens = (
        (tour.outcomes, "legendary", "dark"),
        (tour.fighting, "fight-critical", "light"),
        (tour.together, "party-card", "dark"),
    )
    width, height, gap = 540, 840, 24  # the smallest size, at a scale of 1.5
    strip = Image.new("RGBA", (3 * width + 2 * gap, height))
    for index, (walk, stop, theme) in enumerate(screens):
        png = take_screenshots(browser, url, walk, size=SIZES[0], theme=theme, scale=1.5)[stop]
        strip.paste(Image.open(io.BytesIO(png)), (index * (width + gap), 0))
    strip.save(CHECKOUT / "docs/phones.png", optimize=True)


def write_icons(browser):
    """Make the PNG icons from icon.svg."""
    page = browser.new_page()
    folder = CHECKOUT / "static/icons"
    page.set_content(f"<body style='margin:0;display:grid'>{(folder / 'icon.svg').read_text()}")
    for name, size in ICONS.items():
        page.set_viewport_size({"width": size, "height": size})
        page.screenshot(path=folder / f"{name}.png")


def write_every_stop(browser, url, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for size in SIZES:
        for theme in ("dark", "light"):
            for walk in tour.TOURS:
                screenshots = take_screenshots(browser, url, walk, size=size, theme=theme)
                for stop, png in screenshots.items():
                    (folder / f"{size[0]}-{theme}-{stop}.png").write_bytes(png)


if __name__ == "__main__":
    with sync_playwright() as playwright, chromium.launch(playwright) as launched:
        address = Host(site()).url
        if len(sys.argv) > 1:
            write_every_stop(launched, address, Path(sys.argv[1]))
        else:
            write_readme_picture(launched, address)
            write_icons(launched)
