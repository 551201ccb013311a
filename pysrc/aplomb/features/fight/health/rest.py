"""A day's rest for one character, and what a caregiver adds to it."""

from collections.abc import Callable
from typing import NamedTuple

from aplomb.app import State, Tap, add_fight_event, do, do_with, set_sheet_input
from aplomb.app.asking import NumberQuestion, ask_number, ask_player
from aplomb.features.fight.health.care import (
    check_can_heal,
    endurance_dice,
    forget_old_wounds,
    health_roll,
    show_in_fight,
)
from aplomb.features.fight.health.care_checks import check_for, roll_for_purpose
from aplomb.features.fight.sheets import REST_SHEET
from aplomb.features.fight.state import current_fight, health_now, is_down
from aplomb.features.rolling.help import read_help
from aplomb.features.rolling.setup import refill_luck
from aplomb.model import (
    AssistantRoll,
    Caregiving,
    Character,
    Rested,
    Resting,
    Roll,
    time_of_id,
)
from aplomb.model.immutable import replace
from aplomb.rules import dice
from aplomb.rules.limits import Limit
from aplomb.store import log
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    list_button,
    opens,
    option_buttons,
    stepper,
)

_USUAL_RESTS = range(32)
_HELP = Limit("A caregiver’s help", 0, 999)
_REGAINED = Limit("A rest", 0, 9999)


class RestChoices(NamedTuple):
    """What has been chosen in the sheet for a rest."""

    caregiver: str = ""  # their id; empty for nobody
    help_called: int = 0  # what a caregiver on the GM's phone adds


def can_rest(state: State, character: Character) -> bool:
    """Say whether a rest can do anything for a character."""
    combat, health = state.game.combat, health_now(character)
    if combat.health.is_dying(health) or combat.health.is_dead(health):
        return False
    return bool(health.damage or health.was_stopped or combat.conditions.persistent(character))


def has_rested_today(state: State, character: Character) -> bool:
    history = state.game.combat.health.history(character)
    rests = [line.id for line, _, _ in history if isinstance(line.health, Rested)]
    return bool(rests) and time_of_id(rests[-1]) >= log.day_start(state.environment.now)


def give_care(state: State, patient: Character, caregiver: Character) -> tuple[State, Roll | None]:
    """Roll a caregiver's check, if they can do anything for this patient."""
    rules, health = state.game.combat.health, health_now(patient)
    target = rules.caregiver_target(health)
    if target is None or caregiver.id == patient.id:
        return state, None
    label = f"Care for {patient.title}"
    check = check_for(state, caregiver, rules.first_aid_roll(caregiver), label, target)
    state = roll_for_purpose(state, caregiver, check, Caregiving(patient.id, patient.name, health))
    return state, state.records.need(Roll, state.new_rolls[-1].id)


def _check_to_rest(state: State, character: Character, target: int, caregiver_id: str) -> State:
    care = None
    if caregiver := state.records.get(Character, caregiver_id):
        state, care = give_care(state, character, caregiver)
    stat = state.game.combat.health.endurance_roll(character)
    attempt, choice = check_for(state, character, stat, "Rest", target)
    if care and (given := read_help(state.records, AssistantRoll(care.id))):
        attempt = replace(attempt, parts=(*attempt.parts, given.adjustment))
    attempt = replace(attempt, adjustment=state.sheet_input(RestChoices).help_called)
    purpose = Resting(character.id, character.name, health_now(character))
    return roll_for_purpose(state, character, (attempt, choice), purpose)


def rest(state: State, character_id: str, target: int | None, caregiver_id: str = "") -> State:
    """Take a day's rest: a check against this target, or with none, a roll of the END dice."""
    character = state.records.need(Character, character_id)
    check_can_heal(state, character, is_rest=True)
    if target is None:
        count = max(1, endurance_dice(state, character))
        answer = ask_player(
            state, character, "rest", _USUAL_RESTS, f"END {count}d6. Tap the total."
        )
        thrown = () if answer else dice.plain(count, 6, throw=state.environment.throw)
        amount = _REGAINED.check(answer.number) if answer else dice.total(thrown)
        roll = health_roll(state, character, "Rest", Rested(amount), thrown)
        state = show_in_fight(state, replace(roll, working=f"END {count}d6"))
    else:
        state = _check_to_rest(state, character, target, caregiver_id)
    return forget_old_wounds(state).undoable("rest", f"{character.title}’s rest")


def take_called_rest(state: State, hero_id: str) -> State:
    """Bring the working copy of a hero up to date, who has rested on their own phone."""
    hero, camp = state.records.need(Character, hero_id), current_fight(state).camp
    advice = "They rest on their own phone. Tap what their card says."
    amount = _REGAINED.check(
        ask_number(state, NumberQuestion(hero_id, f"{hero.title}’s rest?", advice, _USUAL_RESTS))
    )
    roll = replace(health_roll(state, hero, "Rest", Rested(amount)), working="called out")
    state = show_in_fight(state, roll)
    if camp:
        state = add_fight_event(state, replace(camp, rests=(*camp.rests, roll.id)))
    return state.undoable("rest", f"{hero.title}’s rest")


def _set_help_called(state: State, bonus: int) -> State:
    return state.with_sheet_input(RestChoices(help_called=_HELP.check(bonus)))


def rest_tap(state: State, character: Character) -> Tap:
    """Give the tap that starts a character's rest."""
    if state.is_kept_elsewhere(character.id):
        return do(take_called_rest, character.id)
    return opens(REST_SHEET, character.id)


def rest_controls(
    state: State, helpers: list[Character], take: Callable[[int | None, str], Tap], label: str
) -> Child:
    """Draw the choice of a caregiver and of how well they rest; or else one button, `label`."""
    targets, chosen = (
        state.game.combat.health.rest_targets,
        state.sheet_input(RestChoices).caregiver,
    )
    if not targets:
        return button("primary", take(None, ""), label)
    names = {"": "Nobody"} | {each.id: each.title for each in helpers if not is_down(state, each)}
    caregivers = [
        h("h3", "Caregiver"),
        hint("Their Healing check adds +1 for each rank of success."),
        option_buttons(
            "Caregiver", names, chosen, lambda key: do(set_sheet_input, RestChoices(key))
        ),
    ]
    if not state.is_gm:
        called = state.sheet_input(RestChoices).help_called
        caregivers = [stepper("Help", "From a caregiver", called, do_with(_set_help_called))]
    tiles = [list_button(name, f"CR {cr}", take(cr, chosen)) for name, cr in targets.items()]
    return [
        caregivers if len(names) > 1 or not state.is_gm else None,
        h("h3", "The night"),
        h("div.tiles", tiles),
    ]


@draws(REST_SHEET)
def _rest_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, rules = state.records.need(Character, fighter_id), state.game.combat.health
    stat = rules.endurance_roll(fighter)
    if rules.rest_targets:
        advice = f"A {stat} check restores 1 for each rank of success."
    else:
        advice = (
            f"The {stat} dice are regained. It resets a countdown, and ends what is persistent."
        )
    again = ", and they have rested this evening" if has_rested_today(state, fighter) else ""
    allies = [each for each in state.characters if each.foe == fighter.foe and each != fighter]
    controls = rest_controls(
        state, allies, lambda target, carer: do(rest, fighter_id, target, carer), f"Roll {stat}"
    )
    return SheetContent(
        f"{fighter.title} rests",
        hint(f"{advice} It is once a day{again}."),
        controls,
        button("", do(refill_luck, fighter_id), "Refill LUC") if fighter.luck_spent else None,
    )
