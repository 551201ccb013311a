"""The app without a browser: a session, a clock, and scripted dice."""

import itertools
import random
import re
from dataclasses import replace

from aplomb.app.drafts import TextField
from aplomb.app.editing import edit_record
from aplomb.app.session import Storage
from aplomb.app.state import Device, Environment
from aplomb.app.taps import do
from aplomb.features.backup.actions import back_up
from aplomb.features.backup.sheets import RESTORE_SHEET
from aplomb.features.check.state import rolls_on_card
from aplomb.games import cards
from aplomb.shell.frame import draw_screen
from aplomb.shell.session import AppSession
from aplomb.store.records import MemoryStore
from aplomb.ui.tree import name_of, walk_with_paths
from tests.scripted import Script

EVENING = 1_798_225_200_000  # 25 December 2026, 19:00 UTC
_tokens = itertools.count()


class SmallStore(MemoryStore):
    """Refuses a write that would take it past `room` characters."""

    room = 10**9

    def set(self, key, text):
        others = sum(len(held) for name, held in self.texts.items() if name != key)
        return (text is None or others + len(text) <= self.room) and super().set(key, text)


def walk(elements):
    return (element for _, element in walk_with_paths(elements))


def words(elements):
    texts = (each.body for each in walk(elements) if isinstance(each.body, str))
    return " ".join(" ".join(texts).split())


class Tab:
    def __init__(self, link="", store=None, now=EVENING, seed=1, own=None):
        self.store, self.own = store or MemoryStore(), own or MemoryStore()
        # Tabs that share a store are on one phone, so they share its history for Undo too.
        scratch = vars(self.store).setdefault("scratch", MemoryStore())
        device = Device(address="https://example.org/aplomb/")
        self.session = AppSession(Storage(self.store, self.own, scratch), device)
        self.now, self.random = now, random.Random(seed)
        self.open(link)

    def reloaded(self, link=""):
        return Tab(link, store=self.store, now=self.now, own=self.own)

    def world(self, throw=None, after=1000):
        self.now += after
        throw = throw or (lambda sides: self.random.randint(1, sides))
        return Environment(throw, self.now, f"{next(_tokens):08x}")

    def open(self, link):
        self.session.open_address(link, self.world())

    def offer(self, data):
        self.session.offer_backup(data, self.world())
        return self

    def restore(self, data):
        if self.offer(data).state.sheets and self.state.sheets[-1].sheet is RESTORE_SHEET:
            self.press("Done" if "Nothing to restore" in self.text else "Restore")
        return self

    def backup(self):
        self.session.take_effects()
        self.session.apply(back_up, self.world(after=0))
        return self.session.take_effects()[0].text.encode()

    def apply(self, action, faces=None, after=1000):
        script = None if faces is None else Script(*faces)
        self.session.apply(action, self.world(script, after))
        assert not (script and script.faces), "not every scripted face was thrown"

    def do(self, action, *args, faces=None, after=1000):
        self.apply(do(action, *args).run, faces, after)

    def edit(self, record, **changes):
        self.do(edit_record, record, replace(record, **changes))

    @property
    def layer(self):
        """What a finger can reach: the open sheet, or else the rest."""
        top, main, tabs, dialog = draw_screen(self.state)
        if self.state.sheets:
            return [dialog]
        hidden = () if self.state.view == "roll" else ("stage", "controls")
        shown = [each for each in main.body if "hidden" not in each.attrs]
        shown = [each for each in shown if each.attrs["class"].split()[0] not in hidden]
        return [top, *shown, tabs]

    @property
    def text(self):
        return words(self.layer)

    def button(self, name):
        """The one button with this name, or else the one whose name starts so."""
        buttons = [each for each in walk(self.layer) if each.tag == "button"]
        found = [each for each in buttons if name_of(each) == str(name)]
        start = re.compile(rf"{re.escape(str(name))}(?!\w)")
        found = found or [each for each in buttons if start.match(name_of(each))]
        assert len(found) == 1, f"{name!r} among {[*map(name_of, found or buttons)]}"
        return found[0]

    def press(self, *names, faces=None):
        """Each button in turn. The last throws `faces`."""
        for count, name in enumerate(names, 1):
            self.apply(self.button(name).on.run, faces if count == len(names) else None)
        return self

    def sent(self):
        """The link that the open sheet sends."""
        self.session.take_effects()
        return self.press("Send link").session.take_effects()[0].link

    def codes(self):
        """The text of each QR code that the open sheet shows, in turn."""
        found = []
        while True:
            shown = [each.attrs["data-qr"] for each in walk(self.layer) if "data-qr" in each.attrs]
            if not shown or shown[0] in found:
                return found
            found += shown
            if "Next code" in self.text:
                self.press("Next code")

    def scan(self, codes):
        """Open each code in a new tab, as a phone's camera does, and give the last tab."""
        tab = self
        for code in codes:
            tab = Tab(code, store=self.store, now=tab.now)
        return tab

    def field(self, title):
        """The box that holds a field and its reason."""
        boxes = [each for each in walk(self.layer) if isinstance(each.on, TextField)]
        (box,) = [each for each in boxes if each.on.title.startswith(title)]
        return box

    def shows(self, title):
        """A field's text, and why it is marked wrong."""
        inside = list(walk([self.field(title)]))
        (typed,) = [each.attrs for each in inside if each.tag in ("input", "textarea")]
        why = [each.body for each in inside if each.attrs.get("role") == "alert"]
        assert ("aria-invalid" in typed) == bool(why)
        return typed["value"], *why

    def type(self, title, text, enter=False):
        """Over what the field holds, a key at a time."""
        text = str(text)
        for length in range(1, len(text)) if len(text) < 9 else ():
            self.session.type(self.field(title).on, text[:length], self.world(after=0))
        self.session.type(self.field(title).on, text, self.world())
        self.session.finish_typing()
        if enter:
            self.session.submit(self.field(title).on, text, self.world())
        return self

    def character(self, name, **stats):
        self.press(self.state.character.title if self.state.character else "No character")
        self.press("New character").type("Name", name)
        for stat, value in stats.items():
            self.type(stat, value)
        self.press("Done")
        return self.state.table.character

    @property
    def state(self):
        return self.session.state

    @property
    def card(self):
        return rolls_on_card(self.state)[-1]

    @property
    def read(self):
        return cards.read(self.card)

    @property
    def result(self):
        return self.read.headline, self.read.total

    @property
    def alert(self):
        notice = self.state.notice
        return notice.text if notice and notice.alert else ""
