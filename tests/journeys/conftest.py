"""Every journey runs on the built site under a sub-path, and fails on any console error, 404 or
request to another origin that it has not said to expect."""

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
    with chromium.launch(playwright) as launched:
        yield launched


@pytest.fixture
def host(files):
    started = Host(files)
    yield started
    started.stop()


class Phones:
    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.contexts, self.complaints, self.expected = [], [], []

    def new(self, script=None, browser=None, url=None, **options):
        """A player with a browser profile of their own."""
        url = url or self.host.url
        context = (browser or self.browser).new_context(**{"viewport": PHONE} | options)
        self.contexts.append(context)
        if script:
            context.add_init_script(script)
        origin, note = "/".join(url.split("/")[:3]) + "/", self.complaints.append
        context.on("console", lambda said: said.type == "error" and note(said.text))
        context.on("weberror", lambda thrown: note(str(thrown.error)))
        context.on("request", lambda sent: origin in sent.url or note(f"off origin: {sent.url}"))
        return Player(context.new_page(), url)

    def another_tab(self, player):
        return Player(player.page.context.new_page(), player.url)

    def allow(self, *patterns):
        self.expected += patterns

    def stop_server(self):
        self.allow("ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "when fetching the script")
        self.host.stop()


@pytest.fixture
def phones(browser, host):
    made = Phones(browser, host)
    yield made
    for context in made.contexts:
        if context.browser.is_connected():
            context.close()
    complaints = made.complaints + [f"404 {path}" for path in host.not_found]
    assert not [each for each in complaints if not any(re.search(ok, each) for ok in made.expected)]


@pytest.fixture
def player(phones):
    return phones.new()
