"""The main journey in Firefox and WebKit, which Selenium drives."""

import glob
import os
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from aplomb.rules import olde, woin


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("APLOMB_ALL_ENGINES") else pytest.skip
        give_up(f"{names[0]} is not installed")
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    service, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    browsers = sorted(glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"), reverse=True)  # noqa: PTH207
    options.binary_location = program("MiniBrowser", *browsers)
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(service, env=env)
            ) as driver:
                yield driver
        finally:
            screen.terminate()


def interrupted_typing(driver, find):
    """WebKit, like Safari, gives a clicked button no focus."""

    def press(name):
        time.sleep(0.3)
        button = find(f'//button[starts-with(normalize-space(), "{name}")]', By.XPATH)
        driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
        button.click()

    press("No character")
    press("New character")
    find("dialog input").send_keys("Briven")
    time.sleep(0.3)
    brawn = find('input[aria-label="Brawn"]')
    brawn.click()
    assert driver.switch_to.active_element == brawn
    brawn.send_keys(Keys.END, Keys.BACKSPACE, "11")
    press("Add skills")
    press("Type another")
    find('[data-sheet="named-roll"] input').send_keys("Climb")
    driver.back()
    find('[data-sheet="character"] input').send_keys("na")
    driver.switch_to.active_element.send_keys(Keys.ESCAPE)
    find("dialog:not([open]):empty")
    assert find(".who bdi").get_attribute("textContent") == "Brivenna"
    find('[aria-label^="Roll Climb 11"]')


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_link_roll_reload_offline_and_typing(engine, host):
    host.no_store = True
    with engine() as driver:

        def find(selector, by=By.CSS_SELECTOR):
            return WebDriverWait(driver, 90, 0.1).until(
                lambda _: driver.find_elements(by, selector)
            )[0]

        def roll(size, number, target, rules):
            find("html[data-ready]")
            find(f'[data-roll="{size}"]').click()
            card = find(f'[data-card][data-number="{number}"][data-target="{target}"]')
            total = sum(map(int, card.get_attribute("data-throws").replace("+", " ").split()))
            outcome = rules.grade(total, target).name.lower().replace(" ", "-")
            assert card.get_attribute("data-outcome") == outcome
            return total

        host.faults["styles.css"] = "slow"  # WebKit runs a deferred script without waiting for them
        threading.Timer(1, host.released.set).start()
        driver.get(host.url + "#v=1&game=olde&cr=12&end")
        total = roll(8, 1, 12, olde)
        find('html[data-offline="ready"]')
        driver.refresh()
        assert find("html[data-shown=own] [data-card]").get_attribute("data-total") == str(total)
        host.stop()
        driver.get(host.url + "?cr=difficult")
        roll(5, 2, 16, woin)
        driver.get(host.url + "#game=olde")
        find('[data-game="olde"]')
        interrupted_typing(driver, find)
        assert not driver.find_elements(By.CSS_SELECTOR, "[role=alert]")
    assert not host.not_found
