"""Stuns: the checks to resist one and to recover, and the controls for them."""

from aplomb.app import State, add_fight_event, do, do_with
from aplomb.features.fight.health.care_checks import check_for, roll_for_purpose
from aplomb.features.fight.state import current_fight, health_of, is_down
from aplomb.model import Character, RecoveryCheck, StunCheck
from aplomb.model.fight import Stunned
from aplomb.rules import AplombError
from aplomb.store import rolls
from aplomb.ui import Child, Element, button, toggle


def stun_checks_owed(state: State, fighter: Character) -> dict[str, int]:
    """Give the target of each check against a stun that a fighter has yet to make, by its cause."""
    owed = {}
    for cause, (fighter_id, target) in current_fight(state).stun_checks.items():
        blow = rolls.find(state.records, cause) if fighter_id == fighter.id else None
        if blow and blow.patient and not blow.patient.left_out:
            owed[cause] = target
    health = health_of(state, fighter) if owed else None
    return owed if health and not health.is_down else {}


def set_stunned(state: State, character: Character, stunned: bool) -> State:
    name = "recovery" if character.id in current_fight(state).stunned else "check"
    state = add_fight_event(state, Stunned(0, character.id, stunned))
    if stunned:
        name = "stun"
    return state.undoable(name, f"{character.title}’s {name}")


def resist_stun(state: State, cause: str) -> State:
    """Roll the check that the injury in one entry of the log calls for."""
    checks = current_fight(state).stun_checks
    if cause not in checks:
        raise AplombError("That check is no longer called for.")
    fighter_id, target = checks[cause]
    fighter = state.records.need(Character, fighter_id)
    stat = state.game.combat.health.endurance_roll(fighter)
    check = check_for(state, fighter, stat, "Resist stun", target)
    return roll_for_purpose(state, fighter, check, StunCheck(cause))


def recover_from_stun(state: State, fighter_id: str, target: int) -> State:
    fighter = state.records.need(Character, fighter_id)
    stat = state.game.combat.health.endurance_roll(fighter)
    check = check_for(state, fighter, stat, "Recover", target)
    state = roll_for_purpose(state, fighter, check, RecoveryCheck())
    fight, order = current_fight(state), state.game.combat.order
    if fight.turn and state.is_rolled_by_player(fighter_id) and fighter_id not in fight.stunned:
        return state.with_notice(
            f"Tap {order.join_label} for {fighter.title}’s {order.score_name}."
        )
    return state


def stun_button(cause: str, target: int) -> Element:
    return button("primary", do(resist_stun, cause), f"Resist stun, CR {target}")


def stun_switch(state: State, fighter: Character, title: str) -> Element | None:
    """Draw the switch that marks a fighter as stunned, in a game that has stuns."""
    stuns, is_stunned = state.game.combat.stuns, fighter.id in current_fight(state).stunned
    return toggle(title, stuns.effect, is_stunned, do_with(set_stunned, fighter)) if stuns else None


def stun_section(state: State, fighter: Character) -> Child:
    """Draw all that can be done about a stun, for a fighter's own sheet."""
    fight = current_fight(state)
    if is_down(state, fighter):
        return None
    buttons = [stun_button(*each) for each in stun_checks_owed(state, fighter).items()]
    if buttons and fighter.id not in fight.stunned:
        buttons.append(button("", do(set_stunned, fighter, False), "They resisted, with real dice"))
    if target := fight.stunned.get(fighter.id):
        recover = do(recover_from_stun, fighter.id, target)
        buttons.append(button("", recover, f"Recover, CR {target}"))
    return [buttons, stun_switch(state, fighter, "Stunned")]
