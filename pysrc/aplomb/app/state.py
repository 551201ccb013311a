"""The one value that the screen is drawn from, and that every action turns into the next one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeVar, cast

from aplomb.app.effects import Effect
from aplomb.app.sheets import OpenSheet, Sheet
from aplomb.games.catalogue import GAMES
from aplomb.games.game import Game
from aplomb.model import (
    Character,
    CheckStep,
    CountdownStep,
    Creature,
    FightStep,
    LoggedRoll,
    PartyStep,
    Scene,
    Settings,
    Step,
    TableState,
    new_id,
)
from aplomb.model.immutable import immutable, part_changer, replace
from aplomb.model.players import ROLLED_HERE, Player
from aplomb.rules.dice import Throw, secure
from aplomb.store import players
from aplomb.store.encoding import key_prefix, keys_in_every_format
from aplomb.store.kinds import Record
from aplomb.store.records import Records
from aplomb.store.undo.history import UndoEntry, UndoLabel

P = ParamSpec("P")
T = TypeVar("T")
Editable = TypeVar("Editable", Character, Scene)
_EMPTY: Mapping[type, object] = {}
_WARN_FROM = 0.6  # of the room in storage, which leaves some thirty evenings


class Environment(NamedTuple):
    """All that an action takes from outside. Tests give their own dice and clock through it."""

    throw: Throw = secure
    now: int = 0  # in milliseconds since 1970
    token: str = ""  # random text that keeps this action's ids apart from any other tab's
    answers: Iterator[tuple[object, object]] = iter(())  # what has been called out; see `asking.py`


class Notice(NamedTuple):
    """A line of text above the card, which lasts until the next action."""

    text: str
    alert: bool = False  # whether it reports a problem


@immutable()
class StorageUse:
    """How full the browser's storage was when it was last measured. It is kept as a selection."""

    share: float = 0  # of the quota

    @property
    def is_high(self) -> bool:
        return self.share >= _WARN_FROM


@immutable()
class Unfolded:
    """The step for which a player has asked to see every control. It is kept as a selection."""

    step: Step | None = None


class Device(NamedTuple):
    """What the page has learnt about the phone and its browser."""

    address: str = ""  # where the app is served from; every link starts with it
    licences: str = ""  # the address of the licences
    wide: bool = False  # whether there is room for the odds and the log beside the card
    offline: str = "pending"  # or ready, unavailable, failed
    update: bool = False  # whether a newer version is waiting
    install: Literal["", "prompt", "ios", "menu"] = ""  # how the app can be installed, if it can
    secure: bool = True  # false on plain http
    can_paste: bool = False
    can_vibrate: bool = False
    can_stay_awake: bool = False
    reduces_motion: bool = False  # whether its owner has asked for less motion


def table_part_changer(
    name: str, _fields: Callable[P, object]
) -> Callable[Concatenate["State", P], "State"]:
    """Make a function that changes fields of one feature's part of the table.

    `name` is the field of `TableState` that holds the part. `_fields` is the part's class, which
    tells the type checker which keywords the function takes.
    """

    def with_part(state: "State", /, *_: P.args, **changes: P.kwargs) -> "State":
        part = replace(getattr(state.table, name), **changes)
        return state.with_table(**{name: part})

    return with_part


@immutable()
class State:
    """Everything that one tab knows. Only `records`, `table` and `history` are saved.

    A feature keeps what it does not save in `selections` or `sheet_inputs`, as a small class of its
    own, and finds it again by that class.
    """

    records: Records
    table: TableState
    device: Device = Device()
    environment: Environment = Environment()

    view: str = "roll"  # or the name of a tab that is open over the table
    sheets: tuple[OpenSheet, ...] = ()  # those that are open over the view, the top one last
    sheets_since: int = 0  # when the first of them was opened
    notice: Notice | None = None
    selections: Mapping[type, object] = _EMPTY  # they last as long as the tab
    sheet_inputs: Mapping[type, object] = _EMPTY  # opening a sheet clears them
    unsaved: Character | Scene | None = None  # a new one, which its first edit will save
    cards_shown: int = 0  # how many new cards this tab has shown

    history: tuple[UndoEntry, ...] = ()  # what Undo can take back, the latest last
    redos: tuple[UndoEntry, ...] = ()
    reversed_label: UndoLabel | None = None  # if the last action was an Undo or a Redo, of what
    tab: str = ""  # what this tab is called in the history

    # These four describe the action that is under way.
    old_notice: Notice | None = None  # the one that was on show as it began
    undo_label: UndoLabel | None = None  # what it is called, if it can be undone
    new_rolls: tuple[LoggedRoll, ...] = ()
    effects: tuple[Effect, ...] = ()  # what it asks the page to do

    with_table = part_changer("table", TableState)

    @property
    def game(self) -> Game:
        return GAMES[self.table.challenge.game]

    @cached_property
    def settings(self) -> Settings:
        return self.records.single(Settings)

    @property
    def is_gm(self) -> bool:
        """Whether this is the GM's phone, and not a player's."""
        return self.settings.is_gm

    @property
    def character(self) -> Character | None:
        """The chosen character. One from another game counts as none until that game is back."""
        character = self.records.get(Character, self.table.character)
        if character and character.game == self.game.key:
            return character
        return None

    def is_rolled_by_player(self, character_id: str) -> bool:
        """Say whether a hero's player rolls for them, and calls the results out to this phone."""
        player = self.records.get(Player, character_id)
        return bool(player and player.way != ROLLED_HERE)

    def is_kept_elsewhere(self, character_id: str) -> bool:
        """Say whether a hero's CP, LUC and health are kept on their player's own phone."""
        return players.kept_player(self.records, character_id) is not None

    @property
    def roller_id(self) -> str:
        """The id of the chosen character, or empty if rolls are for no character."""
        return self.table.character if self.character else ""

    @property
    def characters(self) -> list[Character]:
        """Every hero and foe of the game that is being played."""
        return [each for each in self.records.all(Character) if each.game == self.game.key]

    @cached_property
    def fighters(self) -> list[Character]:
        """The heroes and foes of this game who are in the fight, in the order of their ids."""
        return [each for each in self.records.fighters() if each.game == self.game.key]

    @property
    def heroes(self) -> list[Character]:
        return [each for each in self.characters if not each.foe]

    @property
    def heroes_recorded_here(self) -> list[Character]:
        """The heroes whose rests and awards this phone records. On a player's, that is theirs."""
        if self.character and not (self.is_gm or self.character.foe):
            return [self.character]
        return [hero for hero in self.heroes if not self.is_kept_elsewhere(hero.id)]

    @property
    def is_running_a_fight(self) -> bool:
        """Whether this phone is on the Fight tab and holds the foes, as a GM's does."""
        return self.table.fighting and any(each.foe for each in self.fighters)

    @cached_property
    def step(self) -> Step:
        """What is on the table, as the step that would put it on another phone's."""
        step, challenge = self.table.step, self.table.challenge
        if self.table.is_on_step and isinstance(step, FightStep | CountdownStep):
            return replace(step, id=0)
        if self.table.is_for_party and challenge.called_roll:
            return PartyStep(replace(challenge, called_roll=""), party=challenge.called_roll)
        return CheckStep(challenge)

    @property
    def is_folded(self) -> bool:
        """Whether a link has set everything up for a player, who then sees only how to roll."""
        table, challenge = self.table, self.table.challenge
        is_set = table.is_on_step and (challenge.has_target or challenge.secret)
        if not is_set or table.fighting or table.helping or self.is_gm:
            return False
        return self.selection(Unfolded).step != table.step

    @property
    def can_go_back(self) -> bool:
        """Whether the browser's Back has a sheet or a view to close."""
        return bool(self.sheets) or self.view != "roll"

    def new_id(self, kind: type[Record]) -> str:
        """Make an id that sorts after every record of this kind, whatever the clock says."""
        prefix = key_prefix(kind)
        times = [key[len(prefix) :][:13] for key in self.records.keys(prefix)]
        latest = max((int(time) for time in times if time.isdigit()), default=0)
        return new_id(max(self.environment.now, latest + 1), self.environment.token)

    def need(self, kind: type[Editable], record_id: str) -> Editable:
        """Find a character, a creature or a scene, even if it is new and is not saved yet."""
        if issubclass(kind, Character) and record_id.endswith(Creature.ID_ENDING):
            kind = cast(type[Editable], Creature)
        if isinstance(self.unsaved, kind) and self.unsaved.id == record_id:
            return self.records.get(kind, record_id) or self.unsaved
        return self.records.need(kind, record_id)

    def changed_since(
        self, before: "State", kind: type[Editable]
    ) -> list[tuple[Editable, Editable | None]]:
        """List the records of one kind that have been changed or deleted, as they were and are."""
        keys = self.records.changed_since(before.records)
        ids = (
            key.removeprefix(key_prefix(kind)) for key in keys if key.startswith(key_prefix(kind))
        )
        pairs = ((before.records.get(kind, each), self.records.get(kind, each)) for each in ids)
        return [(old, new) for old, new in pairs if old and old != new]

    def selection(self, kind: type[T]) -> T:
        """Give the selection of this class. Until one is made, it has the class's defaults."""
        return cast(T, self.selections[kind]) if kind in self.selections else kind()

    def with_selection(self, selection: object) -> "State":
        return replace(self, selections={**self.selections, type(selection): selection})

    def sheet_input(self, kind: type[T]) -> T:
        """Give what has been entered in the open sheet; at first, the defaults of this class."""
        return cast(T, self.sheet_inputs[kind]) if kind in self.sheet_inputs else kind()

    def with_sheet_input(self, entered: object) -> "State":
        return replace(self, sheet_inputs={**self.sheet_inputs, type(entered): entered})

    def with_record(self, record: Record) -> "State":
        return replace(self, records=self.records.with_record(record))

    def without_records(self, records: Iterable[Record]) -> "State":
        keys = (key for record in records for key in keys_in_every_format(record))
        return replace(self, records=self.records.with_changes(dict.fromkeys(keys)))

    def with_notice(self, text: str, *, alert: bool = False) -> "State":
        return replace(self, notice=Notice(text, alert))

    def adding_notice(self, text: str) -> "State":
        """Add to what the action under way has said already, if anything."""
        if self.notice is None or self.notice is self.old_notice:
            return self.with_notice(text)
        return self.with_notice(f"{self.notice.text} {text}", alert=self.notice.alert)

    def with_effect(self, effect: Effect) -> "State":
        return replace(self, effects=(*self.effects, effect))

    def with_sheet(self, sheet: Sheet[P], *args: P.args, **_: P.kwargs) -> "State":
        """Open a sheet over any that are open already."""
        return replace(
            self,
            sheets=(*self.sheets, OpenSheet(sheet, args)),
            sheets_since=self.sheets_since if self.sheets else self.environment.now,
            sheet_inputs={},
        )

    def back_at_table(self) -> "State":
        """Close every sheet, and show the Roll tab or the Fight tab, whichever is in use."""
        return replace(self, view="roll", sheets=())

    def undoable(self, short: str, long: str = "", *, local: bool = False) -> "State":
        """Let Undo take this action back. Both names finish the words "Undo …"."""
        return replace(self, undo_label=UndoLabel(short, long or short, local))
