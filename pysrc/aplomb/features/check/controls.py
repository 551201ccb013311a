"""The Roll tab's controls, which set the target, adjust the next roll, and make it."""

from collections.abc import Sequence
from functools import lru_cache

from aplomb.app import State, do, unfold
from aplomb.features.check.mechanic_views import mechanic_views
from aplomb.features.check.places import LEAD_BUTTON
from aplomb.features.check.sheets import ADJUST_SHEET, OTHER_ROLLS_SHEET, RIVAL_SHEET, TARGET_SHEET
from aplomb.features.rolling.challenge import choose_helped_stat, set_target
from aplomb.features.rolling.choices import called_choice, current_call, roll_choices
from aplomb.features.rolling.help import help_results
from aplomb.features.rolling.planning import Plan, luck_left, plan_check
from aplomb.features.rolling.roll_buttons import roll_button, roll_rows, rows_under
from aplomb.features.rolling.setup import adjust_next_roll, set_skill_rank
from aplomb.features.rolling.sheets import REAL_DICE_SHEET
from aplomb.features.rolling.state import setup_of
from aplomb.games import calls
from aplomb.games.catalogue import GAMES, kind_of, notation
from aplomb.games.mechanics import SkillRanks
from aplomb.model import Attempt, Challenge, Character, number, signed
from aplomb.ui import Child, Element, button, chip, h, icon, opens, step_button

# The stats that assistants can choose to help, when the one being helped has no character.
_USUAL_STATS = range(5, 11)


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


def _describe_setup(plan: Plan, attempt: Attempt, assistants: int) -> tuple[str, bool]:
    """Sum up what is set up for the next roll, and say whether any of it changes the roll."""
    extras = []
    if plan.setup.skill is not None:
        extras.append("skill")
    if plan.help:
        extras.append(f"help {signed(sum(each.adjustment.value for each in plan.help))}")
    if attempt.explode:
        extras.append("explode")
    elif attempt.aid:
        extras.append("aid")
    is_adjusted = bool(attempt.added or extras)
    if assistants:  # they have helped another roll, so this one is not adjusted by them
        extras.append(f"{assistants} helped")
    return " · ".join(extras) or plan.game.adjustments.button, is_adjusted


def _adjustment_row(
    plan: Plan, unspent_luck: int | None, assistants: int, untrained: int | None, *, is_folded: bool
) -> Element:
    """Draw the row that adjusts the next roll. `untrained` is a rank to offer, if any."""
    attempt, views = plan.attempt(None), mechanic_views(plan.game)
    summary, is_adjusted = _describe_setup(plan, attempt, assistants)
    middle = chip(summary, signed(attempt.added), opens(ADJUST_SHEET), is_adjusted)
    other_rolls = next(filter(None, (view.other_rolls_title for view in views)), "Other rolls")
    tools = [
        button("tool", opens(REAL_DICE_SHEET), "Real dice"),
        button("tool", opens(OTHER_ROLLS_SHEET), other_rolls),
    ]
    if is_folded:
        middle = h("p.chip", h("small", summary), " ", h("b", signed(attempt.added)))
        tools = [button("tool", do(unfold), icon("dots"), aria_label="All controls")]
    unit = plan.game.adjustments.one
    adjust = h(
        "div.joined",
        step_button("minus", do(adjust_next_roll, -1), f"−1: take off {unit}"),
        middle,
        step_button("plus", do(adjust_next_roll, 1), f"+1: add {unit}"),
    )
    untrained_chip = None
    if untrained is not None:
        is_chosen = plan.setup.skill == untrained
        switch = do(set_skill_rank, None if is_chosen else untrained)
        untrained_chip = chip("Untrained", signed(untrained), switch, is_chosen)
    has_no_pool = is_folded and unspent_luck is None and not attempt.luck
    extras = [] if has_no_pool else [view.beside_adjust(attempt, unspent_luck) for view in views]
    return h(
        "div.adjustments", adjust, h("span.slot", untrained_chip), h("span.slot", extras), tools
    )


def _untrained_rank_to_offer(state: State) -> int | None:
    """Give the rank for lacking the called skill, if there is no character to say who has it."""
    call, ranks = current_call(state), state.game.mechanic(SkillRanks)
    if state.character or not (call and call.skill and ranks):
        return None
    listed = state.game.skill_list().skill_named(call.skill)
    return None if listed and listed.is_common else ranks.untrained


def _caption(state: State) -> Element:
    """Say what the bare numbers on the roll buttons are. A character's buttons have names."""
    text = f"Tap {state.game.sizes.prompt} to roll"
    if state.character:
        text = ""
    elif call := current_call(state):
        text = calls.advice_without_character(state.game, call)
    return h("p.caption", text, data_cut=True, dir="auto")


def _pad_rows(state: State, plan: Plan, lead: Element | None) -> Element:
    """Draw the roll buttons. A called roll, or else `lead`, gets the top row to itself."""
    choices = roll_choices(state)
    if called_choice(state):
        called = choices.pop(0)
        if lead is None or plan.setup.call:
            lead = roll_button(plan, called, is_called=True)
    if lead is None:
        return roll_rows(plan, tuple(choices))
    return rows_under(lead, plan, [] if state.is_folded and state.character else choices)


@lru_cache(maxsize=8)  # most taps are rolls, which leave the controls as they were
def _upper_rows(
    plan: Plan,
    *,
    unspent_luck: int | None,
    untrained: int | None,
    helped: Character | None,
    helped_stat: str,
    assistants: int,
    is_folded: bool,
) -> tuple[Element, Element]:
    """Draw the targets and the adjustments. Those about help are for while assistants roll."""
    chips = None if is_folded else _target_chips(plan.challenge, helped, helped_stat)
    targets = h("div.targets", chips, role="group", aria_label="Target", hidden=is_folded)
    return targets, _adjustment_row(plan, unspent_luck, assistants, untrained, is_folded=is_folded)


def roll_controls(state: State) -> Element:
    """Draw the Roll tab's targets, adjustments and roll buttons."""
    plan = plan_check(state)
    helping = state.table.helping
    helped = state.records.get(Character, helping.character) if helping else None
    upper_rows = _upper_rows(
        plan,
        unspent_luck=luck_left(state),
        untrained=_untrained_rank_to_offer(state),
        helped=helped,
        helped_stat=helping.stat if helping else "",
        assistants=len(help_results(state, setup_of(state, helping.character))) if helping else 0,
        is_folded=state.is_folded,
    )
    return h(
        "section.controls",
        upper_rows,
        _caption(state),
        h("div.pad", _pad_rows(state, plan, LEAD_BUTTON.first(state))),
        key=state.game.key,
        aria_label="Next roll",
    )
