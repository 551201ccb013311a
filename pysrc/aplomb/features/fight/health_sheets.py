"""One fighter's sheet, and those that it opens to hurt, heal, tag, give first aid or rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from aplomb.app.navigation import go_back, set_sheet_input
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.characters.mechanic_fields import resistance_lines
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.features.check.setup import refill_luck
from aplomb.features.fight import care, conditions
from aplomb.features.fight.actions import set_stunned
from aplomb.features.fight.fighters import set_in_fight
from aplomb.features.fight.prompts import stun_button
from aplomb.features.fight.roster import defences_now, describe_state
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.sheets import (
    CONDITIONS_SHEET,
    FIGHTER_SHEET,
    FIRST_AID_SHEET,
    FIX_AMOUNT_SHEET,
    HEAL_SHEET,
    HIT_SHEET,
    HURT_SHEET,
    REST_SHEET,
    SET_HEALTH_SHEET,
)
from aplomb.features.fight.state import current_fight, health_of, is_down, stun_checks_owed
from aplomb.games.catalogue import notation
from aplomb.games.health import health_lines
from aplomb.model.characters import Character
from aplomb.model.fields import time_of_id
from aplomb.model.health import DiceLost, Health, Injury, Rested, WoundsBound
from aplomb.model.rolls import HealthRoll
from aplomb.model.words import percent, plural
from aplomb.store import log
from aplomb.ui.fields import line_form, number_form
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import (
    button,
    hint,
    list_button,
    number_grid,
    option_buttons,
    row,
    toggle,
    user_text,
)

_USUAL_AMOUNTS = range(1, 33)
_MOST_SIXES_OFFERED = 4


class HitDetails(NamedTuple):
    """What has been said about a hit, apart from its damage."""

    sort: str | None = None  # None for the usual sort
    sixes: int = 0


def _health_buttons(state: State, fighter: Character, health: Health) -> Child:
    rules = state.game.combat.health
    buttons = [
        button("", opens(HURT_SHEET, fighter.id), "Hurt"),
        button("", opens(HEAL_SHEET, fighter.id), "Heal"),
        button("", opens(HIT_SHEET, fighter.id), "Hit, less armour"),
    ]
    if health.maximum:
        buttons.append(button("", opens(SET_HEALTH_SHEET, fighter.id), "Set"))
    if rules.first_aid_target(health, on_oneself=False) is not None:
        buttons.append(
            button(
                "primary" if rules.is_dying(health) else "",
                opens(FIRST_AID_SHEET, fighter.id),
                "First aid",
            )
        )
    if (health.damage or fighter.luck_spent) and not (
        rules.is_dying(health) or rules.is_dead(health)
    ):
        buttons.append(button("", opens(REST_SHEET, fighter.id), "Rest"))
    if health.countdown_dice and rules.is_dying(health):
        buttons.append(button("", do(care.roll_dying_countdown, fighter.id), "Roll countdown"))
    elif health.is_down and not health.countdown_dice and care.endurance_dice(state, fighter):
        buttons.append(button("", do(care.start_countdown, fighter.id), "Start countdown"))
    return h("div.options", buttons)


def _stun_section(state: State, fighter: Character) -> Child:
    effect, fight = state.game.combat.stun_effect, current_fight(state)
    if not effect or is_down(state, fighter):
        return None
    buttons = [stun_button(*each) for each in stun_checks_owed(state, fighter).items()]
    if buttons and fighter.id not in fight.stunned:
        buttons.append(button("", do(set_stunned, fighter, False), "They resisted, with real dice"))
    if target := fight.stunned.get(fighter.id):
        buttons.append(
            button("", do(care.recover_from_stun, fighter.id, target), f"Recover, CR {target}")
        )
    return [
        buttons,
        toggle("Stunned", effect, fighter.id in fight.stunned, do_with(set_stunned, fighter)),
    ]


def _condition_rows(state: State, fighter: Character) -> Child:
    """Draw each condition with what it does, and the ways to be rid of it."""
    rules = state.game.combat.health
    rows = []
    for name, level in current_fight(state).conditions_of(fighter.id).items():
        effects = "; ".join(rules.conditions.get(name, ())[:level][::-1])
        shake = None
        if rules.shakes_off_conditions:
            action = do(conditions.shake_off, fighter.id, name)
            shake = button("narrow", action, "Shake off", aria_label=f"Shake off {name}")
        remove = do(conditions.set_condition, fighter.id, name, 0)
        title = h("b", user_text(conditions.condition_title(name, level)))
        rows.append(
            row(
                h("p.condition", title, " ", h("small", effects)),
                shake,
                button("narrow", remove, "Remove", aria_label=f"Remove {name}"),
            )
        )
    return rows


@draws(FIGHTER_SHEET)
def _fighter_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    health = health_of(state, fighter)
    as_they_stand = replace(fighter, defences=defences_now(state, fighter) or fighter.defences)
    standing, defences = (
        describe_state(state, fighter),
        state.game.combat.describe_fighter(as_they_stand),
    )
    body = [
        h("p", h("b", standing), " ", h("small", defences) if defences != standing else None),
        resistance_lines(fighter),
        _health_buttons(state, fighter, health) if health else None,
        _condition_rows(state, fighter),
        _stun_section(state, fighter),
        row(
            button("", opens(CONDITIONS_SHEET, fighter_id), "Add a condition"),
            button("", do(act_as, fighter_id), "Act now"),
            button("", opens(CHARACTER_SHEET, fighter_id), "Edit"),
        ),
        toggle("In the fight", "", not fighter.out_of_fight, do_with(set_in_fight, fighter)),
    ]
    return SheetContent(fighter.title, body)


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
    return SheetContent(f"Hurt {fighter.title}", [body, hint("Nothing is taken off for armour.")])


@draws(HEAL_SHEET)
def _heal_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    heal, health = do_with(care.heal, fighter_id), health_of(state, fighter)
    fully = button("", heal(health.damage), "Heal it all") if health and health.damage else None
    return SheetContent(
        f"Heal {fighter.title}", [_ask_number(state, fighter, _USUAL_AMOUNTS, heal), fully]
    )


@draws(SET_HEALTH_SHEET)
def _set_health_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    rules = state.game.combat.health
    values = range(rules.unhurt(fighter).maximum + 1)[:40]
    body = _ask_number(state, fighter, values, do_with(care.set_health, fighter_id))
    return SheetContent(f"{fighter.title}’s {rules.name}", body)


@draws(HIT_SHEET)
def _hit_sheet(state: State, fighter_id: str) -> SheetContent:
    """Take damage that is called out, and subtract the armour that counts."""
    fighter, combat = state.records.need(Character, fighter_id), state.game.combat
    details, sorts = state.sheet_input(HitDetails), combat.hit_sorts(fighter)
    sort = next(iter(sorts)) if details.sort is None else details.sort
    take = do_with(care.take_hit, fighter_id, sort, details.sixes)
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
    if combat.has_resistances:  # a six gets through any SOAK
        names = {count: plural(count, "six", "sixes") for count in range(_MOST_SIXES_OFFERED + 1)}
        body.append(
            option_buttons(
                "Sixes",
                names,
                details.sixes,
                lambda count: do(set_sheet_input, details._replace(sixes=count)),
            )
        )
    body += [
        hint(f"Tap the damage as it is called out. {combat.describe_fighter(fighter)}."),
        number_grid(_USUAL_AMOUNTS, take),
        number_form("Another number", "Set", take),
    ]
    return SheetContent(f"{fighter.title} is hit", body)


@draws(FIX_AMOUNT_SHEET)
def _fix_amount_sheet(state: State, roll_id: str) -> SheetContent:
    roll, choose = state.records.need(HealthRoll, roll_id), do_with(care.fix_amount, roll_id)
    question = "How many points is it, after any armour?"
    if isinstance(roll.change, DiceLost):
        question = "How many dice leave the countdown?"
    body = [
        hint(question),
        number_grid(range(32), choose),
        number_form("Another number", "Set", choose),
    ]
    return SheetContent(f"Fix roll {roll.number}", body)


def _was_bound_since_hurt(patient: Character) -> bool:
    changes = [
        line.health
        for line in health_lines(patient)
        if isinstance(line.health, Injury | WoundsBound)
    ]
    return bool(changes) and isinstance(changes[-1], WoundsBound)


def _describe_first_aid(state: State, patient: Character, health: Health) -> str:
    rules = state.game.combat.health
    if rules.is_dying(health):
        return "A success stops them dying, and restores nothing."
    restores = min(rules.binding_restores(health), care.taken_in_last_fight(state, patient))
    advice = f"Binding wounds restores {restores}. It is tried once, after the fight"
    return f"{advice}, and has been tried." if _was_bound_since_hurt(patient) else f"{advice}."


@draws(FIRST_AID_SHEET)
def _first_aid_sheet(state: State, patient_id: str) -> SheetContent:
    """Ask who gives first aid. A tap rolls; the patient's state sets the target."""
    patient = state.records.need(Character, patient_id)
    rules = state.game.combat.health
    health = rules.health_of(patient)
    healers = []
    for healer in state.characters:
        can_help = healer.foe == patient.foe and not is_down(state, healer)
        if can_help and (check := care.first_aid_check(state, patient, healer)):
            attempt, choice = check
            dice = f"{choice.name} {notation(attempt)} against {attempt.challenge.target}"
            detail = f"{dice} · {percent(state.game.chance(attempt))}"
            give = do(care.give_first_aid, patient_id, healer.id)
            healers.append(list_button(healer.title, detail, give))
    target = rules.first_aid_target(health, on_oneself=False)
    if target is None:
        return SheetContent("First aid", hint(f"It can do nothing for {patient.title} now."))
    elsewhere = f"With real dice or on another phone, against {target}."
    body = [
        hint(f"{_describe_first_aid(state, patient, health)} Who gives it?"),
        h("div.stack", healers),
        list_button("Someone succeeded", elsewhere, do(care.accept_first_aid, patient_id)),
    ]
    return SheetContent(f"First aid for {patient.title}", body)


@draws(REST_SHEET)
def _rest_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, rules = state.records.need(Character, fighter_id), state.game.combat.health
    today = log.day_start(state.environment.now)
    rests = [line for line in health_lines(fighter) if isinstance(line.health, Rested)]
    has_rested = bool(rests) and time_of_id(rests[-1].id) >= today
    stat = rules.endurance_roll(fighter)
    if rules.rest_targets:
        advice = f"A {stat} check restores 1 for each rank of success."
        buttons = [
            list_button(name, f"CR {target}", do(care.rest, fighter_id, target))
            for name, target in rules.rest_targets.items()
        ]
    else:
        advice = f"The {stat} dice are regained, and a dying countdown is reset."
        buttons = [button("primary", do(care.rest, fighter_id, None), f"Roll {stat}")]
    advice += (
        " It is once a day, and they have rested this evening."
        if has_rested
        else " It is once a day."
    )
    refill = button("", do(refill_luck, fighter_id), "Refill LUC") if fighter.luck_spent else None
    return SheetContent(f"{fighter.title} rests", [hint(advice), h("div.tiles", buttons), refill])


def _add_condition(state: State, fighter_id: str, name: str) -> State:
    """Add a condition, or take it one level higher, and go back to the fighter's sheet."""
    known = state.game.combat.health.conditions
    name = next((each for each in known if each.lower() == name.strip().lower()), name.strip())
    if not name:
        return state
    level = current_fight(state).conditions_of(fighter_id).get(name, 0) + 1
    level = min(level, len(known.get(name, [""])))
    return conditions.set_condition(go_back(state), fighter_id, name, level)


@draws(CONDITIONS_SHEET)
def _conditions_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, rules = state.records.need(Character, fighter_id), state.game.combat.health
    add = do_with(_add_condition, fighter_id)
    body = [
        option_buttons("Conditions", {name: name for name in rules.conditions}, "", add),
        hint("Adding one again makes it severe, and then extreme.")
        if rules.shakes_off_conditions
        else None,
        line_form("Another condition", "Entangled", "Add", add),
    ]
    return SheetContent(f"A condition for {fighter.title}", body)
