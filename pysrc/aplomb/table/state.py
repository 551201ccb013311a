"""The one value that the screen is drawn from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.model import Character, Fuse, Roll, Scene, Seat, Settings, Setup, Step
from aplomb.model.fields import new_id
from aplomb.model.seat import Held
from aplomb.rules.dice import Throw, secure
from aplomb.store.records import Record
from aplomb.store.shelf import Shelf
from aplomb.table.effects import Effect
from aplomb.table.sheets import Opened, Sheet

if TYPE_CHECKING:  # not needed at start-up
    from aplomb.store.backup import Backup
    from aplomb.table.drafts import Field

P = ParamSpec("P")
N = TypeVar("N", Character, Scene)
View = Literal["roll", "odds", "log", "rules"]
LOG_PAGE = 100
_UNDOS = 10
_NOTHING = Setup()


class World(NamedTuple):
    """What an action may ask of the outside: dice, the time, and text that no other tab has."""

    throw: Throw = secure
    now: int = 0
    token: str = ""


class Notice(NamedTuple):
    text: str
    alert: bool = False
    undo: "Undo | None" = None


class Undo(NamedTuple):
    """A way back from one change, made `at` that time and under those `sheets`.

    `of` finishes the words "Undo …"."""

    of: str
    at: int
    reverse: Callable[["State"], "State"]
    sheets: tuple[Opened, ...] = ()


class Offer(NamedTuple):
    """A backup that waits for a yes, and what it would add, change and keep."""

    backup: "Backup"
    adds: Sequence[str]
    changes: Sequence[str]
    keeps: Sequence[str]


class Draft(NamedTuple):
    """Text in a field whose value was `over`. If `live`, it is in use, unless there is a `why`."""

    text: str
    over: str
    why: str = ""
    whole: bool = False
    live: bool = False
    waits: bool = False  # for its form's button
    eager: "Field | None" = None


class Device(NamedTuple):
    """What the page has learnt of the phone."""

    address: str = ""
    licences: str = ""
    wide: bool = False
    offline: str = "pending"  # or ready, unavailable, failed
    update: bool = False
    install: Literal["", "prompt", "ios", "menu"] = ""
    secure: bool = True
    can_paste: bool = False
    can_vibrate: bool = False
    can_stay_awake: bool = False


class Entry(NamedTuple):
    """Real dice, part way through being entered."""

    by_faces: bool = False
    pick: int | str | None = None
    included: bool = False
    faces: tuple[int, ...] = ()
    total: int | None = None  # waiting for the answer about sixes
    fixing: str = ""  # the roll whose dice are being entered again
    defended: bool = False  # the defender's dice have been asked about
    against: int | None = None  # what they came to
    caller: str | None = None  # whose total is being called out


class Choices(NamedTuple):
    """What is selected in the views. None of it outlives the tab."""

    countdown: str = ""  # the name of the next one
    fuse: Fuse = Fuse()
    odds_pick: int | str | None = None
    log_character: str = ""
    log_day: int | None = None
    log_shown: int = LOG_PAGE
    wanted: tuple[tuple[str, int], ...] = ()  # how many of each pasted creature


def _changing(part: str, shape: Callable[P, object]) -> Callable[Concatenate["State", P], "State"]:
    """A method that replaces fields of one part of the state, typed by that part's constructor."""

    def change(state: "State", /, *_: P.args, **changes: P.kwargs) -> "State":
        old = getattr(state, part)
        new = old._replace(**changes) if hasattr(old, "_replace") else replace(old, **changes)
        return replace(state, **{part: new})

    return change


@dataclass(frozen=True)
class State:
    """`sheets` is a stack over the `view`; `effects` wait for the page to carry them out."""

    shelf: Shelf
    seat: Seat
    device: Device = Device()
    world: World = World()
    view: View = "roll"
    sheets: tuple[Opened, ...] = ()
    entry: Entry = Entry()
    choices: Choices = Choices()
    drafts: Mapping[tuple[Opened, str], Draft] = field(default_factory=dict)
    blank: Character | Scene | None = None  # a new one, which its first edit will save
    notice: Notice | None = None
    undos: tuple[Undo, ...] = ()
    offer: Offer | None = None
    effects: tuple[Effect, ...] = ()
    deals: int = 0  # how often this tab has shown new cards

    seated = _changing("seat", Seat)
    choosing = _changing("choices", Choices)
    entering = _changing("entry", Entry)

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
    def setup(self) -> Setup:
        return self.setup_of(self.roller)

    @property
    def heroes(self) -> list[Character]:
        everyone = self.shelf.all(Character)
        return [who for who in everyone if who.game == self.game.key and not who.foe]

    @property
    def step(self) -> Step:
        """The challenge, and who is to roll it if that was said."""
        played, challenge = self.seat.played, self.seat.challenge
        same = played and replace(played.challenge, secret=challenge.secret) == challenge
        return Step(challenge, party=played.party if played and same else "")

    @property
    def roller(self) -> str:
        return self.seat.character if self.character else ""

    def setup_of(self, id: str) -> Setup:
        wanted = id, self.game.key
        found = (each.setup for each in self.seat.setups if (each.character, each.game) == wanted)
        return next(found, _NOTHING)

    def setting_up(self, setup: Setup, id: str) -> "State":
        if setup == self.setup_of(id):
            return self
        game = self.game.key
        others = [each for each in self.seat.setups if (each.character, each.game) != (id, game)]
        return self.seated(setups=(*others, *[Held(game, setup, id)] * (setup != _NOTHING)))

    def new_id(self, kind: type[N]) -> str:
        """One that sorts last among its kind, whatever the clock says."""
        times = [each.id[:13] for each in self.shelf.all(kind)]
        last = max((int(time) for time in times if time.isdigit()), default=0)
        return new_id(max(self.world.now, last + 1), self.world.token)

    @property
    def cards(self) -> list[Roll]:
        return [roll for id in self.seat.cards if (roll := self.shelf.get(Roll, id))]

    @property
    def layered(self) -> bool:
        """Whether Back has something to close."""
        return bool(self.sheets) or self.view != "roll"

    def need(self, kind: type[N], id: str) -> N:
        """A saved character or scene, or the new one that is not saved yet."""
        if isinstance(self.blank, kind) and self.blank.id == id:
            return self.shelf.get(kind, id) or self.blank
        return self.shelf.need(kind, id)

    def saving(self, record: Record) -> "State":
        return replace(self, shelf=self.shelf.put(record))

    def telling(
        self,
        text: str,
        *,
        alert: bool = False,
        undo: Callable[["State"], "State"] | None = None,
        of: str = "",
    ) -> "State":
        if undo is None:
            return replace(self, notice=Notice(text, alert))
        way = Undo(of, self.world.now, undo, self.sheets)
        return replace(self.remembering(way), notice=Notice(text, alert, way))

    def remembering(self, undo: Undo) -> "State":
        return replace(self, undos=(*self.undos, undo)[-_UNDOS:])

    def causing(self, effect: Effect) -> "State":
        return replace(self, effects=(*self.effects, effect))

    def opening(self, sheet: Sheet[P], *args: P.args, **_: P.kwargs) -> "State":
        return replace(self, sheets=(*self.sheets, Opened(sheet, args)), entry=Entry())

    def at_table(self) -> "State":
        return replace(self, view="roll", sheets=())
