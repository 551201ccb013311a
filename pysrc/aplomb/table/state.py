"""The one value that the screen is drawn from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.model import Character, Fuse, Logged, Roll, Scene, Seat, Settings, Setup, Step
from aplomb.model.fields import new_id
from aplomb.model.seat import Held, ShownRolls
from aplomb.rules.dice import Throw, secure
from aplomb.store import history as undoing
from aplomb.store.records import Record
from aplomb.store.shelf import Shelf
from aplomb.table.effects import Effect
from aplomb.table.sheets import Opened, Sheet

if TYPE_CHECKING:  # not needed at start-up
    from aplomb.sharing.links import Link
    from aplomb.store.merging import Arrival
    from aplomb.table.drafts import Field
    from aplomb.table.preview import Preview

P = ParamSpec("P")
N = TypeVar("N", Character, Scene)
View = Literal["roll", "odds", "log", "rules"]
LOG_PAGE = 100
_NOTHING = Setup()


class World(NamedTuple):
    """What an action may ask of the outside: dice, the time, and text that no other tab has."""

    throw: Throw = secure
    now: int = 0
    token: str = ""


class Notice(NamedTuple):
    text: str
    alert: bool = False


class Offer(NamedTuple):
    """A backup, a character or a scene that has arrived, and waits for a yes."""

    arrival: "Arrival"
    answers: Mapping[str, str]  # those chosen so far, by the id of their question
    preview: "Preview"
    link: "Link | None" = None  # what it came in, unless it is a backup
    address: str = ""  # what the address bar shows meanwhile, so that it outlasts a reload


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
    fixing: Roll | None = None  # the roll whose dice are being entered again, as it will be
    defended: bool = False  # the defender's dice have been asked about
    against: int | None = None  # what they came to
    caller: str | None = None  # whose total is being called out
    new_party: bool = False  # whether the next called-out total starts a new card


class Choices(NamedTuple):
    """What is selected in the views. None of it outlives the tab."""

    countdown: str = ""  # the name of the next one
    fuse: Fuse = Fuse()
    odds_pick: int | str | None = None
    odds_of_attack: bool | None = None  # whether Odds shows the attack or the check, if chosen
    code: int = 0  # which of several QR codes is on show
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
    history: tuple[undoing.Entry, ...] = ()  # what Undo can take back, the latest last
    redos: tuple[undoing.Entry, ...] = ()
    offers_redo: bool = False  # whether the last action was an Undo or a Redo
    tab: str = ""  # what this tab is called in the history
    label: undoing.Label | None = None  # what the action under way is called, if it can be undone
    new_rolls: tuple[Logged, ...] = ()  # those that the action under way has made
    sheets_since: int = 0  # when the first of the open sheets was opened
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
    def is_on_step(self) -> bool:
        """Whether the challenge is still the one that a link or a scene's step put on the table."""
        played, challenge = self.seat.played, self.seat.challenge
        return bool(played and replace(played.challenge, secret=challenge.secret) == challenge)

    @property
    def step(self) -> Step:
        """What is on the table: a challenge, perhaps for the party; a countdown; or a fight."""
        if self.seat.played and self.is_on_step:
            return replace(self.seat.played, challenge=self.seat.challenge, id=0)
        return Step(self.seat.challenge)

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

    def new_id(self, kind: type[Record]) -> str:
        """One that sorts last among its kind, whatever the clock says."""
        times = [each.id[:13] for each in self.shelf.all(kind)]
        last = max((int(time) for time in times if time.isdigit()), default=0)
        return new_id(max(self.world.now, last + 1), self.world.token)

    @property
    def shown(self) -> ShownRolls:
        """The latest card of the Roll tab that still has a roll."""
        for shown in reversed(self.seat.shown):
            if any(self.shelf.get(Roll, roll_id) for roll_id in shown.rolls):
                return shown
        return ShownRolls((), asked=-1)

    @property
    def cards(self) -> list[Roll]:
        return [roll for id in self.shown.rolls if (roll := self.shelf.get(Roll, id))]

    @property
    def tried(self) -> bool:
        """Whether the card on show was rolled for the challenge that is on the table."""
        return self.shown.asked == self.seat.asked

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

    def telling(self, text: str, *, alert: bool = False) -> "State":
        return replace(self, notice=Notice(text, alert))

    def undoable(self, short: str, long: str = "", *, local: bool = False) -> "State":
        """Let Undo take this action back. Both names finish the words "Undo …"."""
        return replace(self, label=undoing.Label(short, long or short, local))

    def causing(self, effect: Effect) -> "State":
        return replace(self, effects=(*self.effects, effect))

    def opening(self, sheet: Sheet[P], *args: P.args, **_: P.kwargs) -> "State":
        return replace(
            self,
            sheets=(*self.sheets, Opened(sheet, args)),
            sheets_since=self.sheets_since if self.sheets else self.world.now,
            entry=Entry(),
            choices=self.choices._replace(code=0),
        )

    def at_table(self) -> "State":
        return replace(self, view="roll", sheets=())
