"""The sheet for first aid."""

from aplomb.app import State, do
from aplomb.features.fight.health import care_checks
from aplomb.features.fight.sheets import FIRST_AID_SHEET
from aplomb.features.fight.state import current_fight, is_down
from aplomb.games.catalogue import notation
from aplomb.model import (
    Character,
    Injury,
    Stabilising,
    WoundsBound,
    percent,
)
from aplomb.ui import SheetContent, draws, h, hint, list_button


def _was_bound_since_hurt(state: State, patient: Character) -> bool:
    lines = (step.line for step in state.game.combat.health.history(patient))
    changes = [line.health for line in lines if isinstance(line.health, Injury | WoundsBound)]
    return bool(changes) and isinstance(changes[-1], WoundsBound)


def _describe_first_aid(state: State, patient: Character) -> str:
    purpose = care_checks.first_aid_purpose(state, current_fight(state), patient)
    if isinstance(purpose, Stabilising):
        is_dying = state.game.combat.health.is_dying(purpose.health)
        stops = " and ".join([*(["dying"] if is_dying else []), *purpose.ends]).lower()
        return f"A success stops them {stops}, and restores nothing."
    restores = purpose.restores
    advice = f"Binding wounds restores {restores}. It is tried once, after the fight"
    return (
        f"{advice}, and has been tried." if _was_bound_since_hurt(state, patient) else f"{advice}."
    )


@draws(FIRST_AID_SHEET)
def _first_aid_sheet(state: State, patient_id: str) -> SheetContent:
    """Ask who gives first aid. A tap rolls; the patient's state sets the target."""
    patient = state.records.need(Character, patient_id)
    fight, order = current_fight(state), state.game.combat.order
    healers = []
    for healer in sorted(state.characters, key=lambda each: each.id != state.roller_id):
        can_help = healer.foe == patient.foe and not is_down(state, healer)
        if can_help and (check := care_checks.first_aid_check(state, patient, healer)):
            attempt, choice = check
            dice = f"{choice.name} {notation(attempt)} against {attempt.challenge.target}"
            detail = f"{dice} · {percent(state.game.chance(attempt))}"
            if healer.id == state.roller_id and (place := fight.places.get(healer.id)):
                cost = order.describe_first_aid_cost(place.score, fight.this_turn.spent[healer.id])
                detail += f" · {cost}"
            give = do(care_checks.give_first_aid, patient_id, healer.id)
            healers.append(list_button(healer.title, detail, give))
    target = care_checks.first_aid_target(fight, patient)
    if target is None:
        return SheetContent("First aid", hint(f"It can do nothing for {patient.title} now."))
    elsewhere = f"With real dice or on another phone, against {target}."
    return SheetContent(
        f"First aid for {patient.title}",
        hint(f"{_describe_first_aid(state, patient)} Who gives it?"),
        h("div.stack", healers),
        list_button("Someone succeeded", elsewhere, do(care_checks.accept_first_aid, patient_id)),
    )
