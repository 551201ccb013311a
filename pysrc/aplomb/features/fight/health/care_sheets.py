"""The sheets for first aid and for a rest."""

from aplomb.app import State, do
from aplomb.features.fight.health import care_checks
from aplomb.features.fight.sheets import FIRST_AID_SHEET, REST_SHEET
from aplomb.features.fight.state import is_down
from aplomb.features.rolling.setup import refill_luck
from aplomb.games.catalogue import notation
from aplomb.model import Character, Health, Injury, Rested, WoundsBound, percent, time_of_id
from aplomb.store import log
from aplomb.ui import SheetContent, button, draws, h, hint, list_button


def _was_bound_since_hurt(state: State, patient: Character) -> bool:
    lines = (step.line for step in state.game.combat.health.history(patient))
    changes = [line.health for line in lines if isinstance(line.health, Injury | WoundsBound)]
    return bool(changes) and isinstance(changes[-1], WoundsBound)


def _describe_first_aid(state: State, patient: Character, health: Health) -> str:
    rules = state.game.combat.health
    if rules.is_dying(health):
        return "A success stops them dying, and restores nothing."
    restores = care_checks.first_aid_purpose(state, patient).restores
    advice = f"Binding wounds restores {restores}. It is tried once, after the fight"
    return (
        f"{advice}, and has been tried." if _was_bound_since_hurt(state, patient) else f"{advice}."
    )


@draws(FIRST_AID_SHEET)
def _first_aid_sheet(state: State, patient_id: str) -> SheetContent:
    """Ask who gives first aid. A tap rolls; the patient's state sets the target."""
    patient = state.records.need(Character, patient_id)
    rules = state.game.combat.health
    health = rules.health_of(patient)
    healers = []
    for healer in state.characters:
        can_help = healer.foe == patient.foe and not is_down(state, healer)
        if can_help and (check := care_checks.first_aid_check(state, patient, healer)):
            attempt, choice = check
            dice = f"{choice.name} {notation(attempt)} against {attempt.challenge.target}"
            detail = f"{dice} · {percent(state.game.chance(attempt))}"
            give = do(care_checks.give_first_aid, patient_id, healer.id)
            healers.append(list_button(healer.title, detail, give))
    target = rules.first_aid_target(health, on_oneself=False)
    if target is None:
        return SheetContent("First aid", hint(f"It can do nothing for {patient.title} now."))
    elsewhere = f"With real dice or on another phone, against {target}."
    return SheetContent(
        f"First aid for {patient.title}",
        hint(f"{_describe_first_aid(state, patient, health)} Who gives it?"),
        h("div.stack", healers),
        list_button("Someone succeeded", elsewhere, do(care_checks.accept_first_aid, patient_id)),
    )


@draws(REST_SHEET)
def _rest_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, rules = state.records.need(Character, fighter_id), state.game.combat.health
    today = log.day_start(state.environment.now)
    rests = [line for line, _, _ in rules.history(fighter) if isinstance(line.health, Rested)]
    has_rested = bool(rests) and time_of_id(rests[-1].id) >= today
    stat = rules.endurance_roll(fighter)
    if rules.rest_targets:
        advice = f"A {stat} check restores 1 for each rank of success."
        buttons = [
            list_button(name, f"CR {target}", do(care_checks.rest, fighter_id, target))
            for name, target in rules.rest_targets.items()
        ]
    else:
        advice = f"The {stat} dice are regained, and a dying countdown is reset."
        buttons = [button("primary", do(care_checks.rest, fighter_id, None), f"Roll {stat}")]
    advice += (
        " It is once a day, and they have rested this evening."
        if has_rested
        else " It is once a day."
    )
    refill = button("", do(refill_luck, fighter_id), "Refill LUC") if fighter.luck_spent else None
    return SheetContent(f"{fighter.title} rests", hint(advice), h("div.tiles", buttons), refill)
