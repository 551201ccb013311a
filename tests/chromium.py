"""Finds a Chromium, and as `python -m tests.chromium` installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find(playwright):
    if chosen := os.environ.get("APLOMB_CHROMIUM"):
        return shutil.which(chosen) or sys.exit(f"APLOMB_CHROMIUM is {chosen}: no such program.")
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), own if Path(own).exists() else None)


# Chromium would draw its own toolbar, unseen, for two seconds of CPU in each new profile.
_TOOLBAR = """InitialWebUI PreloadTopChromeWebUI WebUIOmniboxAimPopup WebUIOmniboxFullPopup
WebUIOmniboxPopup WebUIReloadButton"""
# The flag replaces Playwright's own, of which these matter here.
_PLAYWRIGHT = """AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch AimEnabled"""


def launch(playwright, *flags):
    off = "--disable-features=" + ",".join(f"{_TOOLBAR} {_PLAYWRIGHT}".split())
    return playwright.chromium.launch(executable_path=find(playwright), args=[off, *flags])


def install():
    apt = shutil.which("apt-get") and os.geteuid() == 0
    system = [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium"]]
    download = [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    with sync_playwright() as playwright:
        # The system's package comes first because it brings the libraries that it needs.
        for commands in [system, download] if apt else [download]:
            if find(playwright):
                return
            for command in commands:
                subprocess.run(command, env=quiet, check=False)
        if not find(playwright):
            sys.exit("No Chromium: install one, or set APLOMB_CHROMIUM to its path.")


if __name__ == "__main__":
    install()
