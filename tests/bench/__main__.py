"""`./run bench [startup] [taps] [campaign] [scaling] [odds] [forecast]`, on an idle machine."""

import os
import platform
import sys

from playwright.sync_api import sync_playwright

from aplomb.site.build import site
from tests import chromium
from tests.bench import campaign, forecast, odds, scaling, startup, taps

PARTS = {
    "startup": startup,
    "taps": taps,
    "campaign": campaign,
    "scaling": scaling,
    "odds": odds,
    "forecast": forecast,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from {', '.join(PARTS)}.")
sys.stdout.reconfigure(line_buffering=True)
files = site()
with sync_playwright() as playwright:
    with chromium.launch(playwright) as browser:
        python = platform.python_version()
        print(f"Chromium {browser.version}, CPython {python}, {os.cpu_count()} cores\n")
    for name in sys.argv[1:] or PARTS:
        PARTS[name].report(playwright, files)
