"""The sheets that ask by how much a fighter is hurt or healed."""

from collections.abc import Callable

from aplomb.app import State, Tap, close_sheets, do, do_with, set_sheet_input
from aplomb.features.characters.mechanic_fields import resistance_lines
from aplomb.features.fight.health import care
from aplomb.features.fight.health.care import HitDetails
from aplomb.features.fight.health.care_checks import first_aid_target
from aplomb.features.fight.roster import describe_state
from aplomb.features.fight.sheets import (
    FIRST_AID_SHEET,
    FIX_AMOUNT_SHEET,
    HEAL_SHEET,
    HIT_LUCK_SHEET,
    HIT_SHEET,
    HURT_SHEET,
    SET_HEALTH_SHEET,
    TOLD_HIT_SHEET,
)
from aplomb.features.fight.state import current_fight, health_of
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.model import AFTER_ARMOUR, Character, DiceLost, HealthRoll, plural
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    number_form,
    number_grid,
    opens,
    option_buttons,
    row,
    stepper,
    toggle,
)

_USUAL_AMOUNTS = range(1, 33)
_MOST_SIXES_OFFERED = 4


def _ask_number(
    state: State, fighter: Character, values: range, choose: Callable[[int], Tap]
) -> Child:
    return [
        hint(describe_state(state, fighter)),
        number_grid(values, choose),
        number_form("Another number", "Set", choose),
    ]


@draws(HURT_SHEET)
def _hurt_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    body = _ask_number(state, fighter, _USUAL_AMOUNTS, do_with(care.hurt, fighter_id))
    return SheetContent(f"Hurt {fighter.title}", body, hint("Nothing is taken off for armour."))


@draws(HEAL_SHEET)
def _heal_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    heal, health = do_with(care.heal, fighter_id), health_of(state, fighter)
    fully = button("", heal(health.damage), "Heal it all") if health and health.damage else None
    aid = None
    if health and first_aid_target(current_fight(state), fighter) is not None:
        aid = button("", opens(FIRST_AID_SHEET, fighter_id), "First aid")
    return SheetContent(
        f"Heal {fighter.title}",
        _ask_number(state, fighter, _USUAL_AMOUNTS, heal),
        row(fully, aid) if fully else None,
    )


@draws(SET_HEALTH_SHEET)
def _set_health_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    rules = state.game.combat.health
    maximum, choose = rules.unhurt(fighter).maximum, do_with(care.set_health, fighter_id)
    body = [_ask_number(state, fighter, range(maximum + 1)[:40], choose)]
    if maximum and not fighter.foe:  # a player can be told such a figure, and a keypad has no minus
        body += [h("h3", "Below 0"), number_grid(range(-1, -maximum - 1, -1)[:40], choose)]
    return SheetContent(f"{fighter.title}’s {rules.name}", body)


@draws(HIT_SHEET)
def _hit_sheet(state: State, fighter_id: str) -> SheetContent:
    """Take damage that is called out, and subtract the armour that counts."""
    fighter, combat = state.records.need(Character, fighter_id), state.game.combat
    details, sorts = state.sheet_input(HitDetails), combat.damage.hit_sorts(fighter)
    sort = next(iter(sorts)) if details.sort is None else details.sort
    take = do_with(care.take_hit, fighter_id, details._replace(sort=sort))
    body: list[Child] = [resistance_lines(fighter)]
    if len(sorts) > 1:
        body.append(
            option_buttons(
                "Sort of hit",
                sorts,
                sort,
                lambda key: do(set_sheet_input, details._replace(sort=key)),
            )
        )
    if state.game.kind(combat.attacks.kind).sixes_question:  # a six gets through any SOAK
        names = {count: plural(count, "six", "sixes") for count in range(_MOST_SIXES_OFFERED + 1)}
        body.append(
            option_buttons(
                "Sixes",
                names,
                details.sixes,
                lambda count: do(set_sheet_input, details._replace(sixes=count)),
            )
        )
    advice = f"Tap the damage as it is called out. {combat.fighters.describe(fighter)}."
    if count := combat.damage.vuln_dice_for_sort(fighter, sort):
        advice += f" The {count}d6 for their VULN is rolled here."
    body += [
        hint(advice),
        number_grid(_USUAL_AMOUNTS, take),
        number_form("Another number", "Set", take),
    ]
    if combat.damage.has_stun_weapons:
        switch = do(set_sheet_input, details._replace(stuns=not details.stuns))
        body.append(
            toggle("A stun weapon", "It starts no countdown.", details.stuns, lambda _: switch)
        )
    return SheetContent(f"{fighter.title} is hit", body)


@draws(TOLD_HIT_SHEET)
def _told_hit_sheet(state: State, fighter_id: str) -> SheetContent:
    """Take the damage that the GM calls out, whose phone has taken the armour off already."""
    details = state.sheet_input(HitDetails)._replace(sort=AFTER_ARMOUR)
    take, combat = do_with(care.take_hit, fighter_id, details), state.game.combat
    switch = do(set_sheet_input, details._replace(stuns=not details.stuns))
    return SheetContent(
        "Hit for?",
        hint("Tap the number that the GM says. Your armour is off it already."),
        number_grid(range(32), take),
        row(
            button("", switch, "A stun weapon", aria_pressed=details.stuns)
            if combat.damage.has_stun_weapons
            else None,
            button("", opens(HIT_SHEET, fighter_id), "Before armour…"),
        ),
        number_form("Another number", "Set", take),
    )


@draws(FIX_AMOUNT_SHEET)
def _fix_amount_sheet(state: State, roll_id: str) -> SheetContent:
    roll, choose = state.records.need(HealthRoll, roll_id), do_with(care.fix_amount, roll_id)
    question = "How many points is it, after any armour?"
    if roll.hit_sort not in (None, AFTER_ARMOUR):
        question = "What was called out? Armour is taken off as before."
    if isinstance(roll.change, DiceLost):
        question = "How many dice leave the countdown?"
    return SheetContent(
        f"Fix roll {roll.number}",
        hint(question),
        number_grid(range(32), choose),
        number_form("Another number", "Set", choose),
    )


@draws(HIT_LUCK_SHEET)
def _hit_luck_sheet(state: State, roll_id: str) -> SheetContent:
    roll = state.records.need(HealthRoll, roll_id)
    fighter, luck = state.records.need(Character, roll.character), GAMES[roll.game].mechanic(Luck)
    left = f"{fighter.title} has {luck.left(fighter)} left" if luck else ""
    return SheetContent(
        "LUC against this damage",
        h("p", h("b", f"{roll.change.amount} damage: {roll.working}"), aria_live="polite"),
        stepper("Take off it", left, roll.luck, do_with(care.set_luck_against, roll_id), "lucky"),
        button("primary", do(close_sheets), "Done"),
    )
