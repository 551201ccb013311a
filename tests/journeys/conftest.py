"""Every journey runs on the built site under a sub-path, and fails on any console error, 404 or
request to another origin that it has not said to expect.

A first visit takes twice as long as a repeat one. So only a test that asks for `host` gets
phones that have never seen the app; the rest get ones that have, with their records wiped.
"""

import re

import pytest
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.hosting import Host
from tests.player import PHONE, Player


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    # No page here lives long enough to repay optimising the WebAssembly, or checking the parts
    # of it that never run.
    flags = "--js-flags=--liftoff-only --wasm-lazy-validation"
    with chromium.launch(playwright, flags, prefer_shell=True) as launched:
        yield launched


@pytest.fixture
def host(files):
    """A host for this test alone, which no phone has visited."""
    started = Host(files)
    yield started
    started.stop()


@pytest.fixture(scope="session")
def lasting_host(files):
    """A host that stays up, and a list of the idle browser profiles that have visited it."""
    started = Host(files)
    yield started, []
    started.stop()


class Phones:
    """Gives one test its players, and gathers all that goes wrong in their pages."""

    def __init__(self, browser, host, idle_profiles=None):
        self.browser = browser
        self.host = host
        self.idle_profiles = idle_profiles  # None if every phone must be new to the app
        self.contexts = []  # each with its listeners if it is to be reused, or else with None
        self.complaints = []
        self.expected = []  # patterns of the complaints that do not fail the test

    def new(self, script=None, browser=None, url=None, viewport=PHONE, touch=False, **media):
        """Give a player with a browser profile of their own. `script` runs before each page."""
        url = url or self.host.url
        reusable = self.idle_profiles is not None and not (browser or touch)
        if reusable and self.idle_profiles:
            context = self.idle_profiles.pop()
        else:
            context = (browser or self.browser).new_context(
                viewport=PHONE, has_touch=touch, is_mobile=touch
            )
        listeners = self._watch(context, url)
        self.contexts.append((context, listeners if reusable else None))
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(**{"reduced_motion": "reduce"} | media)  # Playwright waits out motion
        if script:
            page.add_init_script(script)
        return Player(page, url)

    def _watch(self, context, url):
        """Note a profile's errors and its requests to other origins, and give the listeners."""
        origin = "/".join(url.split("/")[:3]) + "/"

        def on_console(message):
            if message.type == "error":
                self.complaints.append(message.text)

        def on_error(thrown):
            self.complaints.append(str(thrown.error))

        def on_request(request):
            if origin not in request.url:
                self.complaints.append(f"off origin: {request.url}")

        listeners = {"console": on_console, "weberror": on_error, "request": on_request}
        for event, listener in listeners.items():
            context.on(event, listener)
        return listeners

    def another_tab(self, player):
        """Give a player in a second tab on the same phone."""
        page = player.page.context.new_page()
        page.set_viewport_size(player.page.viewport_size)
        return Player(page, player.url)

    def allow(self, *patterns):
        """Expect complaints that match these regular expressions."""
        self.expected += patterns

    def stop_server(self):
        assert self.idle_profiles is None, "ask for the `host` fixture"
        self.allow("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "when fetching the script")
        self.host.stop()

    def put_away(self):
        """Wipe each profile that can be reused, and close the rest."""
        for context, listeners in self.contexts:
            if listeners:
                self._wipe(context, listeners)
            elif context.browser.is_connected():
                context.close()

    def _wipe(self, context, listeners):
        """Clear a profile's records but not its offline copy, and leave it for another test."""
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        for page in context.pages:
            page.close()
        context.clear_permissions()
        page = context.new_page()
        storage = {"origin": self.host.origin, "storageTypes": "local_storage"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", storage)
        page.close()
        self.idle_profiles.append(context)


@pytest.fixture
def phones(request, browser):
    if "host" in request.fixturenames:
        host, idle_profiles = request.getfixturevalue("host"), None
    else:
        host, idle_profiles = request.getfixturevalue("lasting_host")
    phones = Phones(browser, host, idle_profiles)
    host.not_found.clear()
    yield phones
    phones.put_away()
    complaints = phones.complaints + [f"404 {path}" for path in host.not_found]
    unexpected = [
        complaint
        for complaint in complaints
        if not any(re.search(pattern, complaint) for pattern in phones.expected)
    ]
    assert not unexpected


@pytest.fixture
def player(phones):
    return phones.new()
