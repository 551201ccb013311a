"""The one value that the screen is drawn from."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from aplomb.rules.dice import Throw
from aplomb.table.game import Game
from aplomb.table.games import GAMES
from aplomb.table.model import Character, Roll, Seat, Settings
from aplomb.table.records import Record
from aplomb.table.shelf import Changes, Shelf

Arg = str | int | bool | None
LOG_PAGE = 100


class World(NamedTuple):
    """What an action may ask of the outside: dice, the time, and text that no other tab has."""

    throw: Throw
    now: int
    token: str
    tapped: float = 0  # when the finger landed, in ms: a busy phone handles a tap later


class Notice(NamedTuple):
    text: str
    alert: bool = False
    undo: Changes | None = None


class Effect(NamedTuple):
    """Something for the page to do, such as opening the share sheet."""

    name: str
    args: tuple[str, ...] = ()


class Sheet(NamedTuple):
    name: str
    args: tuple[Arg, ...] = ()


class Device(NamedTuple):
    """What the page has learnt of the phone."""

    address: str = ""
    licences: str = ""
    wide: bool = False
    offline: str = "pending"  # or ready, unavailable, failed
    update: bool = False
    install: str = ""  # how: "prompt", "ios", "menu", or not at all
    secure: bool = True
    can_vibrate: bool = False
    can_stay_awake: bool = False


class Entry(NamedTuple):
    """Real dice, part way through being entered."""

    by_faces: bool = False
    pick: int | str | None = None
    included: bool = False
    faces: tuple[int, ...] = ()
    total: int | None = None  # waiting for the answer about sixes


class Choices(NamedTuple):
    """What is selected in the views. None of it outlives the tab."""

    secret: bool = False
    odds_pick: int | str | None = None
    log_character: str = ""
    log_day: int | None = None
    log_shown: int = LOG_PAGE
    left_out: tuple[str, ...] = ()  # of a group roll


@dataclass(frozen=True)
class State:
    """`sheets` is a stack over the `view`; `effects` wait for the page to carry them out."""

    shelf: Shelf
    seat: Seat
    device: Device = Device()
    view: str = "roll"
    sheets: tuple[Sheet, ...] = ()
    entry: Entry = Entry()
    choices: Choices = Choices()
    notice: Notice | None = None
    effects: tuple[Effect, ...] = ()
    deals: int = 0  # how often this tab has shown new cards
    last_roll_tapped: float | None = None

    @property
    def game(self) -> Game:
        return GAMES[self.seat.challenge.game]

    @property
    def settings(self) -> Settings:
        return self.shelf.own(Settings)

    @property
    def character(self) -> Character | None:
        """Someone from the other game sits out, and is back when their game is."""
        character = self.shelf.get(Character, self.seat.character)
        return character if character and character.game == self.game.key else None

    @property
    def cards(self) -> list[Roll]:
        return [roll for id in self.seat.cards if (roll := self.shelf.get(Roll, id))]

    @property
    def layered(self) -> bool:
        """Whether Back has something to close."""
        return bool(self.sheets) or self.view != "roll"

    def seated(self, **changes: Any) -> "State":
        return replace(self, seat=replace(self.seat, **changes))

    def choosing(self, **changes: Any) -> "State":
        return replace(self, choices=self.choices._replace(**changes))

    def saving(self, record: Record) -> "State":
        return replace(self, shelf=self.shelf.put(record))

    def telling(self, text: str, *, alert: bool = False, undo: Changes | None = None) -> "State":
        return replace(self, notice=Notice(text, alert, undo))

    def causing(self, name: str, *args: str) -> "State":
        return replace(self, effects=(*self.effects, Effect(name, args)))

    def at_table(self) -> "State":
        return replace(self, view="roll", sheets=())
