"""The controls under the thumb: they set up the next roll, and make it."""

from functools import lru_cache

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.challenge import choose_helped_stat, set_target
from aplomb.features.check.hooks import Planner
from aplomb.features.check.mechanic_views import mechanic_views
from aplomb.features.check.planning import CheckPlanner, help_results, luck_left, roll_choices
from aplomb.features.check.rolling import roll_check
from aplomb.features.check.setup import adjust_next_roll
from aplomb.features.check.sheets import (
    ADJUST_SHEET,
    ATTRIBUTE_SHEET,
    OTHER_ROLLS_SHEET,
    REAL_DICE_SHEET,
    RIVAL_SHEET,
    TARGET_SHEET,
)
from aplomb.games.catalogue import GAMES, kind_of, notation
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import Attempt, Challenge
from aplomb.model.characters import Character
from aplomb.model.words import number, percent, signed
from aplomb.rules import AplombError
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, chip, icon, user_text

_OUT_OF_REACH = "can’t reach"
# In pixels, on the smallest phone: a row of roll buttons, the least of one, and one letter.
_ROW, _NARROWEST, _LETTER = 296, 68, 7
_TOOL, _WEAPON = 56, 96
_USUAL_STATS = range(5, 11)


@lru_cache(maxsize=256)
def _prospect(attempt: Attempt) -> tuple[str, int | None]:
    """What a roll button says under its number, and its chance in hundredths."""
    game = GAMES[attempt.challenge.game]
    try:
        if not game.has_odds(attempt):
            return notation(attempt), None
        chance = game.chance(attempt)
    except AplombError:
        return "too many", None
    return percent(chance) if chance else _OUT_OF_REACH, int(chance * 100)


def roll_button(planner: Planner, choice: RollChoice) -> Element:
    game, attempt = planner.game, planner.attempt(choice)
    if choice.attribute_choices:
        more = h("small", f"+{choice.size}, then an attribute")
        return button(
            "roll.named", opens(ATTRIBUTE_SHEET, str(choice.ref)), user_text(choice.name), " ", more
        )
    text, chance = _prospect(attempt)
    resized = f"d{game.dice_set(attempt).sides}" if attempt.modifier else ""
    whole = choice.attack and chance is not None
    size = h("b.size", notation(attempt) if whole else number(attempt.size or 0))
    chance_text = h("small.never" if text == _OUT_OF_REACH else "small", text)
    face = [size, " ", chance_text]
    what = choice.name or game.sizes.noun
    return button(
        "roll.named" if choice.name else "roll",
        do(roll_check, choice.ref),
        [user_text(choice.name), " ", h("span.figures", face)] if choice.name else face,
        h("span.resized", f" {resized}") if resized else None,
        aria_label=f"Roll {what} {size.body}, {text} {resized}".strip(),
        data_roll=choice.ref if isinstance(choice.ref, int) else None,
        style=None if chance is None else f"--chance:{chance}%",
    )


def _width(name: str) -> int:
    """Roughly what a button needs to show a name whole, on two lines at most."""
    letters = [
        sum(2 if letter >= "\u2e80" or letter in "mwMW" else 1 for letter in word)
        for word in name.split()
    ]
    lines = (
        max(sum(letters[:n]) + n, sum(letters[n:]) + len(letters) - n) for n in range(len(letters))
    )
    return max(_NARROWEST, min(_ROW // 2, _LETTER * min(lines, default=0) + 6))


def _rows(picks: tuple[RollChoice, ...], fewest: bool) -> list[tuple[RollChoice, ...]]:
    """Two rows, as even as can be. The picks whose names do not fit are under Other rolls."""
    widths = [
        max(_width(choice.name), _WEAPON * bool(choice.attack)) if choice.name else 0
        for choice in picks
    ]
    if fewest and all(widths) and sum(widths) <= _ROW - _TOOL:
        return [picks]
    for count in range(len(picks), 0, -1):
        for first in sorted(range(count + 1), key=lambda n: abs(2 * n - count - 0.5)):
            if max(sum(widths[:first]), sum(widths[first:count])) <= _ROW:
                return [picks[:first], picks[first:count]]
    return []


@lru_cache(maxsize=8)
def roll_rows(planner: Planner, shown: tuple[RollChoice, ...], *, fewest: bool = False) -> Element:
    rows = filter(
        None, _rows(tuple(choice for choice in shown if not choice.attribute_choices), fewest)
    )
    return h("div.rolls.rows", [h("div", [roll_button(planner, p) for p in row]) for row in rows])


def _target_chips(challenge: Challenge, helped: Character | None, helped_stat: str) -> Child:
    game = GAMES[challenge.game]
    kind, target = kind_of(challenge), challenge.target
    if kind.target_type == "none":
        return h("p.hint", kind.hint)
    if kind.target_type == "number":
        value = "Choose" if target is None else number(target)
        chips = [chip(kind.target_name, value, opens(TARGET_SHEET), target is not None)]
        if kind.has_rival:
            rolled = challenge.rival is not None
            dice = notation(Attempt(challenge).rival_attempt) if rolled else "Roll here"
            chips.append(chip("Their dice", dice, opens(RIVAL_SHEET), rolled))
        first = ("Or", "I roll first") if kind.kind_without_target else ("Or", "No target")
        return [
            *chips,
            chip(*first, do(set_target, None), not (challenge.has_target or challenge.secret)),
        ]
    if kind.target_type == "stat" and helped and helped.game == game.key:
        matching = [stat.name for stat in helped.stats if stat.value == target]
        chosen = [helped_stat] if helped_stat in matching else matching
        values = [stat.value for stat in helped.stats]
        chips = [
            chip(
                stat.name,
                str(stat.value),
                do(choose_helped_stat, stat.name, stat.value),
                stat.name in chosen,
            )
            for stat in helped.stats
        ]
    else:
        usual = (
            [("stat", stat) for stat in _USUAL_STATS]
            if kind.target_type == "stat"
            else game.usual_ladder
        )
        values = [value for _, value in usual]
        chips = [
            chip(name, str(value), do(set_target, value), value == target) for name, value in usual
        ]
    other = target is not None and target not in values
    return [chips, chip("More", number(target or 0) if other else "…", opens(TARGET_SHEET), other)]


def _adjustments(planner: CheckPlanner, left: int | None, assistants: int) -> Element:
    game, setup = planner.game, planner.setup
    attempt, unit = planner.attempt(None), game.adjustments.one
    extras = [
        "skill" if setup.skill is not None else "",
        f"help {signed(sum(each.part.value for each in planner.help))}" if planner.help else "",
        "explode" if attempt.explode else "aid" if attempt.aid else "",
        f"{assistants} helped" if assistants else "",
    ]
    summary = " · ".join(filter(None, extras)) or game.adjustments.button
    changed = bool(attempt.added or any(extras[:3]))
    return h(
        "div.adjustments",
        h(
            "div.joined",
            button(
                "",
                do(adjust_next_roll, -1),
                icon("minus"),
                aria_label=f"−1: take off {unit}",
                data_steps=True,
            ),
            chip(summary, signed(attempt.added), opens(ADJUST_SHEET), changed),
            button(
                "",
                do(adjust_next_roll, 1),
                icon("plus"),
                aria_label=f"+1: add {unit}",
                data_steps=True,
            ),
        ),
        [view.beside_adjust(attempt, left) for view in mechanic_views(game)],
        button("tool.real", opens(REAL_DICE_SHEET), "Real dice"),
    )


@lru_cache(maxsize=8)  # most taps are rolls, which leave the controls as they were
def _controls(
    planner: CheckPlanner,
    shown: tuple[RollChoice, ...],
    luck: int | None,
    helped: Character | None,
    helped_stat: str,
    assistants: int,
) -> Element:
    rolls = roll_rows(planner, shown)
    other = next(
        (view.more_rolls for view in mechanic_views(planner.game) if view.more_rolls), "Other rolls"
    )
    tools = h("div.tools", button("tool", opens(OTHER_ROLLS_SHEET), other))
    return h(
        "section.controls",
        h(
            "div.targets",
            _target_chips(planner.challenge, helped, helped_stat),
            role="group",
            aria_label="Target",
        ),
        _adjustments(planner, luck, assistants),
        h("div.pad", rolls, tools),
        key=planner.game.key,
        aria_label="Next roll",
    )


def roll_controls(state: State) -> Element:
    suspended = state.table.check.suspended
    helped = state.records.get(Character, suspended.character) if suspended else None
    assistants = len(help_results(state, suspended.setup, helped)) if suspended else 0
    planner, stat = CheckPlanner.of(state), suspended.stat if suspended else ""
    return _controls(
        planner, tuple(roll_choices(state)), luck_left(state), helped, stat, assistants
    )
