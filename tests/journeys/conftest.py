"""Every journey runs on the built site under a sub-path, and fails on any console error, 404 or
request to another origin that it has not said to expect.

A first visit takes four times as long as a repeat one. So only a test that asks for `host` gets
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
    # No page here lives long enough to repay optimising the WebAssembly.
    with chromium.launch(playwright, "--js-flags=--liftoff-only") as launched:
        yield launched


@pytest.fixture
def host(files):
    started = Host(files)
    yield started
    started.stop()


@pytest.fixture(scope="session")
def used(files):
    """A host that stays up, and the browser profiles that have visited it and are free."""
    started = Host(files)
    yield started, []
    started.stop()


class Phones:
    def __init__(self, browser, host, free=None):
        self.browser, self.host, self.free = browser, host, free
        self.contexts, self.complaints, self.expected = [], [], []

    def new(self, script=None, browser=None, url=None, viewport=PHONE, touch=False, **media):
        """A player with a browser profile of their own."""
        url, note = url or self.host.url, self.complaints.append
        reusable = self.free is not None and not (browser or touch)
        if reusable and self.free:
            context = self.free.pop()
        else:
            context = (browser or self.browser).new_context(
                viewport=PHONE, has_touch=touch, is_mobile=touch
            )
        origin = "/".join(url.split("/")[:3]) + "/"
        listeners = {
            "console": lambda said: said.type == "error" and note(said.text),
            "weberror": lambda thrown: note(str(thrown.error)),
            "request": lambda sent: origin in sent.url or note(f"off origin: {sent.url}"),
        }
        for event, listener in listeners.items():
            context.on(event, listener)
        self.contexts.append((context, listeners if reusable else None))
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(**{"reduced_motion": "reduce"} | media)  # Playwright waits out motion
        if script:
            page.add_init_script(script)
        return Player(page, url)

    def another_tab(self, player):
        page = player.page.context.new_page()
        page.set_viewport_size(player.page.viewport_size)
        return Player(page, player.url)

    def allow(self, *patterns):
        self.expected += patterns

    def stop_server(self):
        assert self.free is None, "ask for the `host` fixture"
        self.allow("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "when fetching the script")
        self.host.stop()

    def put_away(self):
        for context, listeners in self.contexts:
            if listeners:
                self._wipe(context, listeners)
            elif context.browser.is_connected():
                context.close()

    def _wipe(self, context, listeners):
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
        for page in context.pages:
            page.close()
        context.clear_permissions()
        page = context.new_page()
        wanted = {"origin": self.host.origin, "storageTypes": "local_storage"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", wanted)
        page.close()
        self.free.append(context)


@pytest.fixture
def phones(request, browser):
    fresh = "host" in request.fixturenames
    host, free = (
        (request.getfixturevalue("host"), None) if fresh else request.getfixturevalue("used")
    )
    made = Phones(browser, host, free)
    host.not_found.clear()
    yield made
    made.put_away()
    complaints = made.complaints + [f"404 {path}" for path in host.not_found]
    assert not [each for each in complaints if not any(re.search(ok, each) for ok in made.expected)]


@pytest.fixture
def player(phones):
    return phones.new()
