"""The buttons that roll, each with its chance, and how they are fitted into rows."""

from collections.abc import Sequence
from functools import lru_cache

from aplomb.app import State, do
from aplomb.features.rolling.choices import find_choice
from aplomb.features.rolling.kinds import roll_kind
from aplomb.features.rolling.making import roll_at_targets, roll_check
from aplomb.features.rolling.planning import Plan, current_plan
from aplomb.features.rolling.sheets import ATTRIBUTE_SHEET, TARGETS_SHEET
from aplomb.games.catalogue import GAMES, notation
from aplomb.games.mechanics import Pools, RollChoice
from aplomb.model import Attempt, percent
from aplomb.rules import AplombError
from aplomb.ui import Element, SheetContent, button, draws, h, opens, user_text

_OUT_OF_REACH = "can’t reach"
# These widths are in pixels, on the smallest phone.
_ROW_WIDTH = 352
_LETTER_WIDTH = 7
_TOOL_WIDTH = 56  # of a button that stands beside the roll buttons
_MIN_BUTTON_WIDTH = 68
_MIN_WIDTH_WITH_DICE = 96
_MIN_NUMBER_WIDTH = 48


@lru_cache(maxsize=256)
def _describe_chance(attempt: Attempt) -> tuple[str, int | None]:
    """Give what a roll button says beside its number, and its percent chance if that is known."""
    game = GAMES[attempt.challenge.game]
    if prospect := game.kind(attempt.challenge.kind).describe_prospect(attempt):
        return prospect, 0
    try:
        if not game.has_odds(attempt):
            return notation(attempt), None
        chance = game.chance(attempt)
    except AplombError:  # the pool has more dice than can be rolled
        return "too many", None
    text = percent(chance) if chance else _OUT_OF_REACH
    return text, int(chance * 100)


def roll_button(plan: Plan, choice: RollChoice, *, is_called: bool = False) -> Element:
    """Draw the button that rolls a choice, with its chance of success.

    The button of a skill that can go with several attributes asks which one instead.
    """
    game = plan.game
    attempt = plan.attempt(choice)
    look = "roll.named.called" if is_called else "roll.named"
    if choice.is_last_resort:
        look += ".spare-roll"
    if choice.attribute_choices:
        ask = opens(ATTRIBUTE_SHEET, str(choice.ref))
        detail = h("small", f"+{choice.size}, with…" if choice.size else "with…")
        return button(look, ask, user_text(choice.name), " ", detail, data_called=is_called)
    chance_text, chance = _describe_chance(attempt)
    size = str(max(0, attempt.size or 0))
    if choice.shows_dice and chance is not None:
        size = notation(attempt)
    resized_die = f"d{game.dice_set(attempt).sides}" if attempt.modifier else ""
    chance_selector = "small.never" if chance_text == _OUT_OF_REACH else "small"
    figures = [h("b.size", size), " ", h(chance_selector, chance_text)]
    only_repeats_size = chance_text == f"{size}d6"
    if choice.name and only_repeats_size:  # "AGI 3 · 3d6" would read as a score of 3
        figures = [h("b.size", chance_text)]
    if choice.note:
        figures += [" ", h("small", choice.note)]
    name = choice.name or game.sizes.noun
    spoken = chance_text if choice.name and only_repeats_size else f"{size}, {chance_text}"
    return button(
        look if choice.name else "roll",
        do(roll_check, choice.ref),
        [user_text(choice.name), " ", h("span.figures", figures)] if choice.name else figures,
        h("span.resized", f" {resized_die}") if resized_die else None,
        aria_label=f"Roll {name} {spoken} {choice.note or resized_die}".strip(),
        data_called=is_called,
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
    least = _MIN_WIDTH_WITH_DICE if choice.shows_dice else _MIN_BUTTON_WIDTH
    return max(least, min(_ROW_WIDTH // 2, text_width))


def _one_for_each_skill(choices: Sequence[RollChoice]) -> list[RollChoice]:
    """Leave out a skill's button that asks for an attribute, if it has another that does not."""
    names = {choice.name for choice in choices}
    return [
        each for each in choices if names.isdisjoint(one.name for one in each.attribute_choices)
    ]


def _split_into_rows(choices: list[RollChoice], *, has_tools: bool) -> list[list[RollChoice]]:
    """Put as many choices as will fit into two rows, as even as can be.

    Those that are left off the end can still be found under Other rolls.
    """
    widths = [_button_width(choice) for choice in choices]
    room = _ROW_WIDTH - _TOOL_WIDTH if has_tools else _ROW_WIDTH
    if has_tools and all(widths) and sum(widths) <= room - _TOOL_WIDTH:
        return [choices]
    for count in range(len(choices), 0, -1):
        # The most even split is tried first. Of two that are as even, the top row is the longer.
        for split in sorted(range(count + 1), key=lambda top: abs(2 * top - count - 0.5)):
            if max(sum(widths[:split]), sum(widths[split:count])) <= room:
                return [choices[:split], choices[split:count]]
    return []


@lru_cache(maxsize=8)
def roll_rows(plan: Plan, shown: tuple[RollChoice, ...], *, has_tools: bool = False) -> Element:
    """Draw the buttons that roll, in two rows; or if they have tools beside them, maybe in one."""
    choices = _one_for_each_skill(shown)
    rows = [
        h("div", [roll_button(plan, choice) for choice in row])
        for row in _split_into_rows(choices, has_tools=has_tools)
        if row
    ]
    return h("div.rolls.rows", rows)


def rows_under(lead: Element, plan: Plan, choices: list[RollChoice]) -> Element:
    """Draw one prominent button, and beneath it as many of the choices as fit in a row."""
    buttons = []
    width = 0
    for choice in _one_for_each_skill(choices):
        width += _button_width(choice) or _MIN_NUMBER_WIDTH
        if width <= _ROW_WIDTH:
            buttons.append(roll_button(plan, choice))
    return h("div.rolls.rows", h("div", lead), h("div", buttons) if buttons else None)


@draws(ATTRIBUTE_SHEET)
def _draw_attribute_sheet(state: State, skill_ref: str) -> SheetContent:
    """Ask which attribute a skill is rolled with."""
    skill = find_choice(state, skill_ref)
    plan = current_plan(state)
    buttons = [roll_button(plan, choice) for choice in skill.attribute_choices]
    return SheetContent(
        f"{skill.name}, with which {'attribute' if state.game.mechanic(Pools) else 'stat'}?",
        h("div.rolls.loose", buttons),
    )


@draws(TARGETS_SHEET)
def _draw_targets_sheet(state: State, ref: int | str) -> SheetContent:
    choice = find_choice(state, ref)
    attempt = current_plan(state).attempt(choice)
    question = roll_kind(state, attempt).ask_for_targets(state, attempt)
    if question is None:
        raise AplombError("There is nobody left to aim it at.")
    action = do(roll_at_targets, ref) if question.is_answered else None
    label = f"Roll {choice.name} {notation(attempt)}".replace("  ", " ")
    return SheetContent(
        question.title, question.fields, button("primary", action, user_text(label))
    )
