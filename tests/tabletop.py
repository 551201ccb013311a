"""The app without a browser: a session, a clock, and scripted dice."""

import itertools
import random
import re
from pathlib import Path

from aplomb.app.drafts import TextField
from aplomb.app.editing import edit_record
from aplomb.app.navigation import unfold
from aplomb.app.session import Storage
from aplomb.app.state import Device, Environment
from aplomb.app.taps import do
from aplomb.features.backup.actions import back_up
from aplomb.features.backup.sheets import RESTORE_SHEET
from aplomb.features.fight.state import current_fight
from aplomb.features.rolling.state import rolls_on_card
from aplomb.games import cards
from aplomb.model.attempts import Resistance
from aplomb.model.immutable import replace
from aplomb.shell.frame import draw_screen
from aplomb.shell.session import AppSession
from aplomb.store.records import MemoryStore
from aplomb.ui.tree import name_of
from tests.scripted import Script

# What each released format stored and exported. They are frozen: never edit one.
SAMPLES = Path(__file__).parent / "table/samples"
EVENING = 1_798_225_200_000  # 25 December 2026, 19:00 UTC
_tokens = itertools.count()


class NoFieldError(LookupError):
    """The screen has no field with that title."""


class SmallStore(MemoryStore):
    """Refuses a write that would take it past `room` characters."""

    room = 10**9

    def set(self, key, text):
        others = sum(len(saved) for name, saved in self.texts.items() if name != key)
        if text is not None and others + len(text) > self.room:
            return False
        return super().set(key, text)


def walk(elements):
    """Give these elements and all that are inside them, in the order of the document."""
    waiting = list(elements)[::-1]
    while waiting:
        element = waiting.pop()
        yield element
        if not isinstance(element.body, str):
            waiting += element.body[::-1]


def words(elements):
    """Give all the text in these elements, with single spaces between words."""
    texts = (each.body for each in walk(elements) if isinstance(each.body, str))
    return " ".join(" ".join(texts).split())


class Tab:
    """One browser tab, driven through the elements that it draws. Most methods give it back."""

    def __init__(self, link="", store=None, now=EVENING, seed=1, own=None):
        self.store = store or MemoryStore()  # the phone's storage, which its tabs share
        self.own = own or MemoryStore()  # this tab's storage, which a reload keeps
        # Tabs that share a store are on one phone, so they share its history for Undo too.
        scratch = vars(self.store).setdefault("scratch", MemoryStore())
        device = Device(address="https://example.org/aplomb/")
        self.session = AppSession(Storage(self.store, self.own, scratch), device)
        self.now = now
        self.random = random.Random(seed)
        self._drawn = None, ()  # a state, and its screen
        self.open(link)

    def as_gm(self):
        """Make this the GM's phone, from the menu."""
        return self if self.state.is_gm else self.press("Menu", "I am the GM", "Close")

    def unfolded(self):
        """Show every control, if a link has folded them away."""
        return self.press("All controls") if self.state.is_folded else self

    def reloaded(self, link=""):
        """Give a new `Tab` that is this one after a reload."""
        return Tab(link, store=self.store, now=self.now, own=self.own)

    def world(self, throw=None, after=1000):
        """Move the clock on by `after` milliseconds, and give the `Environment` for one action."""
        self.now += after
        throw = throw or (lambda sides: self.random.randint(1, sides))
        return Environment(throw, self.now, f"{next(_tokens):08x}")

    def open(self, link):
        self.session.open_address(link, self.world())

    def offer(self, data):
        """Choose a backup file, which shows what restoring it would do."""
        self.session.offer_backup(data, self.world())
        return self

    @property
    def questions(self):
        """The answer buttons of each question that the open sheet asks."""
        asked = (each for each in walk(self.layer) if "data-question" in each.attrs)
        return [[each for each in walk([one]) if each.tag == "button"] for one in asked]

    def answer(self, choose):
        """Answer each question with the button that `choose` picks from its list."""
        for index in range(len(self.questions)):
            self.apply(choose(self.questions[index]).on.run)
        return self

    def restore(self, data, *answers):
        """Choose a backup file, press these answers, and confirm it if it is accepted."""
        self.offer(data).press(*answers)
        if self.state.sheets and self.state.sheets[-1].sheet is RESTORE_SHEET:
            self.press("Done" if "Nothing to restore" in self.text else "Restore")
        return self

    def backup(self):
        """Make a backup, and give the file's content."""
        self.session.take_effects()
        self.session.apply(back_up, self.world(after=0))
        return self.session.take_effects()[0].text.encode()

    def apply(self, action, faces=None, after=1000):
        """Run an action. If `faces` is given, the action must throw exactly those dice."""
        script = None if faces is None else Script(*faces)
        self.session.apply(action, self.world(script, after))
        assert not (script and script.faces), "not every scripted face was thrown"

    def do(self, action, *args, faces=None, after=1000):
        """Run an action that takes arguments after the state."""
        self.apply(do(action, *args).run, faces, after)

    def edit(self, record, **changes):
        """Change fields of a character or a scene, as its editor would."""
        resisted = {name: changes.pop(name) for name in vars(Resistance()).keys() & changes}
        edited = record.with_resistance(**resisted) if resisted else record
        self.do(edit_record, record, replace(edited, **changes))

    @property
    def layer(self):
        """The elements that a finger can reach: the open sheet, or else the rest of the screen."""
        if self._drawn[0] is not self.state:
            self._drawn = self.state, draw_screen(self.state)
        top, main, tabs, dialog = self._drawn[1]
        if self.state.sheets:
            return [dialog]
        hidden_by_css = () if self.state.view == "roll" else ("stage", "controls")
        shown = [
            part
            for part in main.body
            if "hidden" not in part.attrs and part.attrs["class"].split()[0] not in hidden_by_css
        ]
        return [top, *shown, tabs]

    @property
    def text(self):
        """All the text that is within reach."""
        return words(self.layer)

    @property
    def says(self):
        """Each line that is to be called out across the table."""
        return [words([each]) for each in walk(self.layer) if "data-say" in each.attrs]

    def buttons(self, name):
        """List the buttons with this name, or else those whose names start with it."""
        buttons = [each for each in walk(self.layer) if each.tag == "button"]
        start = re.compile(rf"{re.escape(str(name))}(?!\w)")
        matches = [each for each in buttons if start.match(name_of(each))]
        return [each for each in matches if name_of(each) == str(name)] or matches

    def button(self, name):
        """Find the one button with this name, or else the one whose name starts with it."""
        matches = self.buttons(name)
        others = (each for each in walk(self.layer) if each.tag == "button")
        assert len(matches) == 1, f"{name!r} among {[*map(name_of, matches or others)]}"
        return matches[0]

    def press(self, *names, faces=None):
        """Press each of these buttons in turn, unfolding the Roll tab if need be.

        The last one throws `faces`.
        """
        for count, name in enumerate(names, 1):
            if self.state.is_folded and not self.state.sheets and not self.buttons(name):
                self.session.apply(unfold, self.world(after=0))  # it is one tap away
            tap = self.button(name).on
            assert tap, f"{name!r} is disabled: {self.text}"
            self.apply(tap.run, faces if count == len(names) else None)
        return self

    def sent(self):
        """Press Send link in the open sheet, and give the link that is sent."""
        self.session.take_effects()
        return self.press("Send link").session.take_effects()[0].link

    def codes(self):
        """Page through the open sheet's QR codes, and give the text of each."""
        codes = []
        while True:
            shown = [each.attrs["data-qr"] for each in walk(self.layer) if "data-qr" in each.attrs]
            if not shown or shown[0] in codes:
                return codes
            codes += shown
            if "Next code" in self.text:
                self.press("Next code")

    def scan(self, codes):
        """Open each code in a new tab, as a phone's camera does, and give the last tab."""
        tab = self
        for code in codes:
            tab = Tab(code, store=self.store, now=tab.now)
        return tab

    def field(self, title):
        """Find the element around a text field and its error, by the start of the title."""
        boxes = [each for each in walk(self.layer) if isinstance(each.on, TextField)]
        matches = [each for each in boxes if each.on.title.startswith(title)]
        if not matches:
            raise NoFieldError(f"{title!r} among {[each.on.title for each in boxes]}")
        (box,) = matches
        return box

    def shows(self, title):
        """Give a field's text, followed by its error if it has one."""
        inside = list(walk([self.field(title)]))
        (attrs,) = [each.attrs for each in inside if each.tag in ("input", "textarea")]
        errors = [each.body for each in inside if each.attrs.get("role") == "alert"]
        assert ("aria-invalid" in attrs) == bool(errors)
        return attrs["value"], *errors

    def type(self, title, text, enter=False):
        """Replace a field's text. Short text goes in a key at a time, and long text as a paste."""
        text = str(text)
        if len(text) < 9:
            for length in range(1, len(text)):
                self.session.type(self.field(title).on, text[:length], self.world(after=0))
        self.session.type(self.field(title).on, text, self.world())
        self.session.finish_typing()
        if enter:
            self.session.submit(self.field(title).on, text, self.world())
        return self

    def character(self, name, **stats):
        """Make and choose a character through the screen, and give its id."""
        chosen = self.state.character
        self.press(*((chosen.title, "Change character") if chosen else ("No character",)))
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
        """The last logged roll on the card."""
        if self.state.table.fighting:
            return current_fight(self.state).latest_roll
        return rolls_on_card(self.state)[-1]

    @property
    def read(self):
        """What the card makes of its last roll, such as the headline, total and target."""
        return cards.read(self.card)

    @property
    def result(self):
        """The card's headline and total."""
        return self.read.headline, self.read.total

    @property
    def alert(self):
        """The text of the notice if it reports a problem, and otherwise empty."""
        notice = self.state.notice
        return notice.text if notice and notice.alert else ""
