"""The keys that describe one step in a link, and how a step becomes them and comes back."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from aplomb.games.catalogue import GAMES, check_step, game_named
from aplomb.games.game import Game
from aplomb.games.mechanics import Countdowns
from aplomb.model import (
    Challenge,
    CheckStep,
    CountdownSpec,
    CountdownStep,
    FightStep,
    PartyStep,
    Step,
    quoted,
    read_number,
)
from aplomb.model.immutable import immutable
from aplomb.rules import AplombError
from aplomb.store import schema

# The keys and values of a link, in order.
Pairs = list[tuple[str, str]]
# These go in place of a challenge's kind. A release that does not know one refuses the link.
_COUNTDOWN, _FIGHT = "countdown", "fight"


@immutable()
class LinkKey:
    """One key of a step in a link."""

    name: str
    holds: Literal["word", "text", "number", "flag"]  # only text may have capitals and punctuation
    field: str = ""  # the field of `Challenge` that it carries; empty if it is the step's own
    # Whether it marks an address as one of ours. Other sites use the rest of these keys too.
    is_distinctive: bool = False


# In the order in which they are written. A hand-typed label runs to the end, so it comes last.
STEP_KEYS = (
    LinkKey("game", "word", "game", is_distinctive=True),
    LinkKey("kind", "word", "kind", is_distinctive=True),
    LinkKey("cr", "number", "target", is_distinctive=True),
    LinkKey("vs", "number", "rival", is_distinctive=True),
    LinkKey("vsadj", "number", "rival_adjustment", is_distinctive=True),
    LinkKey("roll", "text", "called_roll", is_distinctive=True),
    LinkKey("needs", "number", "needs"),
    LinkKey("secret", "flag", "secret"),
    LinkKey("plain", "flag", "plain_outcomes"),
    LinkKey("party", "text", is_distinctive=True),
    LinkKey("dice", "number"),
    LinkKey("speed", "word"),
    LinkKey("id", "number"),
    LinkKey("cid", "word", "id"),
    LinkKey("tid", "word", "total_id"),
    LinkKey("label", "text", "label", is_distinctive=True),
)
# The fields of `Challenge` that are meant to stay on their phone. Every other needs a key above.
PRIVATE_FIELDS: frozenset[str] = frozenset()


def _step_values(step: Step, place: int) -> dict[str, object]:
    """Give the value of each key that a step needs. A field that holds its default needs none."""
    values: dict[str, object] = {}
    defaults = Challenge(game="")
    for key in STEP_KEYS:
        if key.field and getattr(step.challenge, key.field) != getattr(defaults, key.field):
            values[key.name] = getattr(step.challenge, key.field)
    match step:
        case PartyStep():
            values["party"] = step.party
        case CountdownStep():
            values |= {"kind": _COUNTDOWN, "dice": step.spec.dice, "speed": step.spec.speed}
        case FightStep():
            values["kind"] = _FIGHT
    if place and step.id not in (0, place):
        values["id"] = step.id
    return values


def write_step(step: Step, place: int, escape: Callable[[str], str]) -> Pairs:
    """Give a step's keys and values. `place` is its number in its scene, or 0 if it has none."""
    values = _step_values(check_step(step), place)
    pairs = []
    for key in STEP_KEYS:
        if key.name in values:
            text = "1" if key.holds == "flag" else str(values[key.name])
            pairs.append((key.name, escape(text) if key.holds == "text" else text))
    return pairs


def number_in(values: Mapping[str, str], key: str) -> int | None:
    """Read a key that holds a whole number. Give None if the link does not have it."""
    value = read_number(values.get(key, ""))
    if key in values and value is None:
        raise AplombError(f"The link’s {key}, {quoted(values[key])}, is not a whole number.")
    return value


def flag_in(values: Mapping[str, str], key: str) -> bool | None:
    """Read a key that holds 1 or 0. Give None if the link does not have it."""
    if key not in values:
        return None
    if values[key] not in ("0", "1"):
        raise AplombError(f"The link’s {key} must be 1 or 0, not {quoted(values[key])}.")
    return values[key] == "1"


def _difficulty_named(game: Game, name: str) -> int | None:
    """Give the target of a named difficulty, such as "hard", or None if the game lacks it."""
    return next((rung.target for rung in game.ladder if rung.name.lower() == name.lower()), None)


def _game_of(values: Mapping[str, str]) -> Game:
    """Give the game that a link names; or else one that knows its difficulty; or else the first."""
    if "game" in values:
        return game_named(values["game"].lower())
    for game in GAMES.values():
        if _difficulty_named(game, values.get("cr", "")):
            return game
    return next(iter(GAMES.values()))


def _target_of(game: Game, text: str) -> int:
    """Read the key `cr`, which holds a number or the name of a difficulty."""
    target = _difficulty_named(game, text) or read_number(text)
    if target is None:
        raise AplombError(
            f"The link’s cr, {quoted(text)}, is neither a whole number nor a difficulty in "
            f"{game.name}."
        )
    return target


def _read_challenge(values: Mapping[str, str]) -> Challenge:
    game = _game_of(values)
    fields: dict[str, Any] = {"game": game.key}
    for key in STEP_KEYS:
        if not key.field or key.name not in values:
            continue
        text = values[key.name]
        if key.name == "cr":
            fields[key.field] = _target_of(game, text)
        elif key.holds == "number":
            fields[key.field] = number_in(values, key.name)
        elif key.holds == "flag":
            fields[key.field] = flag_in(values, key.name)
        else:
            fields[key.field] = text if key.holds == "text" else text.lower()
    return Challenge(**fields)


def _read_label_only(values: Mapping[str, str], usual_game: str) -> Challenge:
    """Read the challenge of a countdown or a fight, which has only a game, a label and an id."""
    given = {key: values[key] for key in ("game", "label", "cid") if key in values}
    return _read_challenge({"game": usual_game} | given)


def _read_countdown(values: Mapping[str, str], step_id: int) -> CountdownStep:
    usual_game = next(key for key, game in GAMES.items() if game.mechanic(Countdowns))
    challenge = _read_label_only(values, usual_game)
    dice = number_in(values, "dice")
    if dice is None:
        raise AplombError("A countdown’s link needs its dice, such as dice=4.")
    speed = values.get("speed", CountdownSpec.speed).lower()
    return CountdownStep(challenge, step_id, spec=CountdownSpec(dice, speed))


def read_step(values: Mapping[str, str], step_id: int = 0) -> Step:
    """Make a step from its keys, or refuse with the reason."""
    kind = values.get("kind", "").lower()
    step: Step
    if kind == _COUNTDOWN:
        step = _read_countdown(values, step_id)
    elif kind == _FIGHT:
        step = FightStep(_read_label_only(values, next(iter(GAMES))), step_id)
    elif values.get("party"):
        step = PartyStep(_read_challenge(values), step_id, party=values["party"])
    else:
        step = CheckStep(_read_challenge(values), step_id)
    schema.check_limits(check_step(step))
    return step
