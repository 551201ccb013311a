"""The Roll tab's controls, which set the target, adjust the next roll, and make it."""

from collections.abc import Sequence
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
from aplomb.ui.widgets import button, chip, step_button, user_text

_OUT_OF_REACH = "can’t reach"
# The stats that assistants can choose to help, when the one being helped has no character.
_USUAL_STATS = range(5, 11)

# These widths are in pixels, on the smallest phone.
_ROW_WIDTH = 296
_LETTER_WIDTH = 7
_TOOL_WIDTH = 56  # of the button that shares a single row with the roll buttons
_MIN_BUTTON_WIDTH = 68
_MIN_WEAPON_WIDTH = 96


@lru_cache(maxsize=256)
def _describe_chance(attempt: Attempt) -> tuple[str, int | None]:
    """Give what a roll button says beside its number, and its percent chance if that is known."""
    game = GAMES[attempt.challenge.game]
    try:
        if not game.has_odds(attempt):
            return notation(attempt), None
        chance = game.chance(attempt)
    except AplombError:  # the pool has more dice than can be rolled
        return "too many", None
    text = percent(chance) if chance else _OUT_OF_REACH
    return text, int(chance * 100)


def roll_button(planner: Planner, choice: RollChoice) -> Element:
    """Draw the button that rolls a choice, with its chance of success.

    The button of a skill that can go with several attributes asks which one instead.
    """
    game = planner.game
    attempt = planner.attempt(choice)
    if choice.attribute_choices:
        ask = opens(ATTRIBUTE_SHEET, str(choice.ref))
        detail = h("small", f"+{choice.size}, then an attribute")
        return button("roll.named", ask, user_text(choice.name), " ", detail)
    chance_text, chance = _describe_chance(attempt)
    size = notation(attempt) if choice.attack and chance is not None else number(attempt.size or 0)
    resized_die = f"d{game.dice_set(attempt).sides}" if attempt.modifier else ""
    chance_selector = "small.never" if chance_text == _OUT_OF_REACH else "small"
    figures = [h("b.size", size), " ", h(chance_selector, chance_text)]
    name = choice.name or game.sizes.noun
    return button(
        "roll.named" if choice.name else "roll",
        do(roll_check, choice.ref),
        [user_text(choice.name), " ", h("span.figures", figures)] if choice.name else figures,
        h("span.resized", f" {resized_die}") if resized_die else None,
        aria_label=f"Roll {name} {size}, {chance_text} {resized_die}".strip(),
        data_roll=choice.ref if isinstance(choice.ref, int) else None,
        style=None if chance is None else f"--chance:{chance}%",
    )


def _count_letters(word: str) -> int:
    """Count a word's letters. Wide ones count twice: m, w, East Asian characters and emoji."""
    return sum(2 if letter >= "\u2e80" or letter in "mwMW" else 1 for letter in word)


def _button_width(choice: RollChoice) -> int:
    """Estimate the width that a button needs to show its name whole, on two lines at most.

    A bare number counts as 0, since those always fit.
    """
    if not choice.name:
        return 0
    words = [_count_letters(word) + 1 for word in choice.name.split()]  # each with its space
    longer_lines = (max(sum(words[:split]), sum(words[split:])) for split in range(len(words)))
    text_width = _LETTER_WIDTH * min(longer_lines, default=0) + 6
    least = _MIN_WEAPON_WIDTH if choice.attack else _MIN_BUTTON_WIDTH
    return max(least, min(_ROW_WIDTH // 2, text_width))


def _split_into_rows(choices: list[RollChoice], *, try_one_row: bool) -> list[list[RollChoice]]:
    """Put as many choices as will fit into two rows, as even as can be.

    Those that are left off the end can still be found under Other rolls.
    """
    widths = [_button_width(choice) for choice in choices]
    if try_one_row and all(widths) and sum(widths) <= _ROW_WIDTH - _TOOL_WIDTH:
        return [choices]
    for count in range(len(choices), 0, -1):
        # The most even split is tried first. Of two that are as even, the top row is the longer.
        for split in sorted(range(count + 1), key=lambda top: abs(2 * top - count - 0.5)):
            if max(sum(widths[:split]), sum(widths[split:count])) <= _ROW_WIDTH:
                return [choices[:split], choices[split:count]]
    return []


@lru_cache(maxsize=8)
def roll_rows(planner: Planner, shown: tuple[RollChoice, ...], *, fewest: bool = False) -> Element:
    """Draw the buttons that roll in one tap, in two rows; or with `fewest`, in one if they fit."""
    choices = [choice for choice in shown if not choice.attribute_choices]
    rows = [
        h("div", [roll_button(planner, choice) for choice in row])
        for row in _split_into_rows(choices, try_one_row=fewest)
        if row
    ]
    return h("div.rolls.rows", rows)


def _opposed_chips(challenge: Challenge) -> Child:
    """Draw the ways to roll against another side: their number, their dice, or neither yet."""
    kind = kind_of(challenge)
    target = challenge.target
    value = "Choose" if target is None else number(target)
    chips = [chip(kind.target_name, value, opens(TARGET_SHEET), target is not None)]
    if kind.has_rival:
        is_rolled_here = challenge.rival is not None
        dice = notation(Attempt(challenge).rival_attempt) if is_rolled_here else "Roll here"
        chips.append(chip("Their dice", dice, opens(RIVAL_SHEET), is_rolled_here))
    neither = "I roll first" if kind.kind_without_target else "No target"
    is_neither = not (challenge.has_target or challenge.secret)
    chips.append(chip("Or", neither, do(set_target, None), is_neither))
    return chips


def _helped_stat_chips(helped: Character, helped_stat: str, target: int | None) -> list[Element]:
    """Draw a chip for each stat of the character whom assistants are helping."""
    matching = [stat.name for stat in helped.stats if stat.value == target]
    chosen = [helped_stat] if helped_stat in matching else matching
    chips = []
    for stat in helped.stats:
        choose = do(choose_helped_stat, stat.name, stat.value)
        chips.append(chip(stat.name, str(stat.value), choose, stat.name in chosen))
    return chips


def _target_chips(challenge: Challenge, helped: Character | None, helped_stat: str) -> Child:
    """Draw the usual targets for this kind of attempt, and a chip that leads to all the rest."""
    game = GAMES[challenge.game]
    kind = kind_of(challenge)
    target = challenge.target
    if kind.target_type == "none":
        return h("p.hint", kind.hint)
    if kind.target_type == "number":
        return _opposed_chips(challenge)
    if kind.target_type == "stat" and helped and helped.game == game.key:
        values = [stat.value for stat in helped.stats]
        chips = _helped_stat_chips(helped, helped_stat, target)
    else:
        usual: Sequence[tuple[str, int]] = game.usual_ladder
        if kind.target_type == "stat":
            usual = [("stat", value) for value in _USUAL_STATS]
        values = [value for _, value in usual]
        chips = [
            chip(name, str(value), do(set_target, value), value == target) for name, value in usual
        ]
    is_unusual = target is not None and target not in values
    more = number(target or 0) if is_unusual else "…"
    return [chips, chip("More", more, opens(TARGET_SHEET), is_unusual)]


def _adjust_chip(planner: CheckPlanner, attempt: Attempt, assistants: int) -> Element:
    """Draw the chip that sums up what is set up for the next roll, and opens the sheet for it."""
    extras = []
    if planner.setup.skill is not None:
        extras.append("skill")
    if planner.help:
        extras.append(f"help {signed(sum(each.adjustment.value for each in planner.help))}")
    if attempt.explode:
        extras.append("explode")
    elif attempt.aid:
        extras.append("aid")
    is_adjusted = bool(attempt.added or extras)
    if assistants:  # they have helped the suspended attempt, so this roll is not adjusted by them
        extras.append(f"{assistants} helped")
    summary = " · ".join(extras) or planner.game.adjustments.button
    return chip(summary, signed(attempt.added), opens(ADJUST_SHEET), is_adjusted)


def _adjustment_row(planner: CheckPlanner, unspent_luck: int | None, assistants: int) -> Element:
    attempt = planner.attempt(None)
    unit = planner.game.adjustments.one
    adjust = h(
        "div.joined",
        step_button("minus", do(adjust_next_roll, -1), f"−1: take off {unit}"),
        _adjust_chip(planner, attempt, assistants),
        step_button("plus", do(adjust_next_roll, 1), f"+1: add {unit}"),
    )
    return h(
        "div.adjustments",
        adjust,
        [view.beside_adjust(attempt, unspent_luck) for view in mechanic_views(planner.game)],
        button("tool.real", opens(REAL_DICE_SHEET), "Real dice"),
    )


@lru_cache(maxsize=8)  # most taps are rolls, which leave the controls as they were
def _draw_controls(
    planner: CheckPlanner,
    choices: tuple[RollChoice, ...],
    *,
    unspent_luck: int | None,
    helped: Character | None,
    helped_stat: str,
    assistants: int,
) -> Element:
    """Draw the controls from plain values. The last three describe a suspended attempt, if any."""
    targets = _target_chips(planner.challenge, helped, helped_stat)
    titles = (view.other_rolls_title for view in mechanic_views(planner.game))
    other_rolls_title = next(filter(None, titles), "Other rolls")
    tools = h("div.tools", button("tool", opens(OTHER_ROLLS_SHEET), other_rolls_title))
    return h(
        "section.controls",
        h("div.targets", targets, role="group", aria_label="Target"),
        _adjustment_row(planner, unspent_luck, assistants),
        h("div.pad", roll_rows(planner, choices), tools),
        key=planner.game.key,
        aria_label="Next roll",
    )


def roll_controls(state: State) -> Element:
    """Draw the Roll tab's three rows of controls: targets, adjustments and roll buttons."""
    suspended = state.table.check.suspended
    helped = state.records.get(Character, suspended.character) if suspended else None
    return _draw_controls(
        CheckPlanner.of(state),
        tuple(roll_choices(state)),
        unspent_luck=luck_left(state),
        helped=helped,
        helped_stat=suspended.stat if suspended else "",
        assistants=len(help_results(state, suspended.setup, helped)) if suspended else 0,
    )
