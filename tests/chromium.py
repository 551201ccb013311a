"""Finds a Chromium, and as `python -m tests.chromium` installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# The same engine with no browser around it. It opens tabs more quickly, but grants no camera.
SHELL = "chromium-headless-shell"


def find(playwright, names=NAMES):
    """Give the path of the Chromium that is asked for, the system's, or Playwright's; or None."""
    if chosen := os.environ.get("APLOMB_CHROMIUM"):
        path = shutil.which(chosen)
        if not path:
            sys.exit(f"APLOMB_CHROMIUM is {chosen}: no such program.")
        return path
    for name in names:
        if path := shutil.which(name):
            return path
    downloaded = playwright.chromium.executable_path
    return downloaded if Path(downloaded).exists() else None


# Chromium would draw its own toolbar, unseen, for two seconds of CPU in each new profile.
_TOOLBAR = """InitialWebUI PreloadTopChromeWebUI WebUIOmniboxAimPopup WebUIOmniboxFullPopup
WebUIOmniboxPopup WebUIReloadButton"""
# Our --disable-features replaces Playwright's own, so those of its features that matter are here.
_PLAYWRIGHT = """AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch AimEnabled"""


def launch(playwright, *flags, prefer_shell=False):
    """Start Chromium with these extra command-line flags."""
    disabled = "--disable-features=" + ",".join(f"{_TOOLBAR} {_PLAYWRIGHT}".split())
    path = find(playwright, (SHELL, *NAMES) if prefer_shell else NAMES)
    return playwright.chromium.launch(executable_path=path, args=[disabled, *flags])


def install():
    """Try each way of installing Chromium until there is one."""
    can_use_apt = shutil.which("apt-get") and os.geteuid() == 0
    system = [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium", SHELL]]
    download = [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    # The system's package comes first because it brings the libraries that it needs.
    methods = [system, download] if can_use_apt else [download]
    with sync_playwright() as playwright:
        for commands in methods:
            if find(playwright):
                return
            for command in commands:
                subprocess.run(command, env=quiet, check=False)
        if not find(playwright):
            sys.exit("No Chromium: install one, or set APLOMB_CHROMIUM to its path.")


if __name__ == "__main__":
    install()
