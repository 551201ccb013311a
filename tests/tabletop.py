"""The app without a browser: a session, a clock that only moves forward, and scripted dice."""

import itertools
import random

from aplomb.table import cards
from aplomb.table.actions import characters, do
from aplomb.table.session import Session
from aplomb.table.shelf import MemoryStore
from aplomb.table.state import Device, World
from tests.scripted import Script

EVENING = 1_798_225_200_000  # 25 December 2026, 19:00 UTC
_tokens = itertools.count()


class SmallStore(MemoryStore):
    """Refuses a write that would take it past `room` characters."""

    room = 10**9

    def set(self, key, text):
        others = sum(len(held) for name, held in self.texts.items() if name != key)
        return (text is None or others + len(text) <= self.room) and super().set(key, text)


class Tab:
    def __init__(self, link="", store=None, now=EVENING, seed=1):
        self.store = MemoryStore() if store is None else store
        self.session = Session(self.store, Device(address="https://example.org/aplomb/"))
        self.now, self.random = now, random.Random(seed)
        self.open(link)

    def world(self, throw=None, after=1000):
        self.now += after
        throw = throw or (lambda sides: self.random.randint(1, sides))
        return World(throw, self.now, f"{next(_tokens):08x}", self.now)

    def open(self, link):
        self.session.open_address(self.world(), link)

    def do(self, action, *args, faces=None, after=1000):
        script = None if faces is None else Script(*faces)
        self.session.tap(do(action, *args), self.world(script, after))
        assert not (script and script.faces), "not every scripted face was thrown"

    def character(self, name, **stats):
        self.do(characters.new_character)
        id = self.state.seat.character
        self.do(characters.edit_character, id, "name", name)
        for stat, value in stats.items():
            self.do(characters.edit_stat, id, stat, "value", value)
        return id

    @property
    def state(self):
        return self.session.state

    @property
    def card(self):
        return self.state.cards[-1]

    @property
    def result(self):
        return cards.headline(self.card), cards.total(self.card)

    @property
    def alert(self):
        notice = self.state.notice
        return notice.text if notice and notice.alert else ""


def walk(elements):
    for element in elements:
        yield element
        if not isinstance(element.body, str):
            yield from walk(element.body)


def words(elements):
    return " ".join(each.body for each in walk(elements) if isinstance(each.body, str))
