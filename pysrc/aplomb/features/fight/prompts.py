"""The buttons for whatever the rules call for next. They go on the Fight tab's card."""

from aplomb.app import State, Tap, do
from aplomb.features.fight import conditions
from aplomb.features.fight.attack.card import allow_button
from aplomb.features.fight.attack.damage import attack_of
from aplomb.features.fight.attack.mishaps import choose_mishap
from aplomb.features.fight.health import care
from aplomb.features.fight.order.actions import rise
from aplomb.features.fight.sheets import (
    CHOOSE_CONDITION_SHEET,
    FIGHTER_SHEET,
    FIRST_AID_SHEET,
    HIT_SHEET,
    SET_DAMAGE_SHEET,
    THEIR_DEFENCE_SHEET,
    TOLD_HIT_SHEET,
)
from aplomb.features.fight.state import (
    current_fight,
    fighters_in_order,
    health_of,
    is_down,
    is_players_tab,
    standing_fighters,
)
from aplomb.features.fight.stun import (
    recover_from_stun,
    resist_stun,
    set_stunned,
    stun_button,
    stun_checks_owed,
)
from aplomb.features.rolling.setup import refill_luck
from aplomb.games import cards
from aplomb.games.catalogue import GAMES
from aplomb.model import Character, LoggedRoll, Rested, Roll
from aplomb.rules.turns import RISE_AP
from aplomb.ui import Element, button, h, opens


def mishap_buttons(roll: Roll) -> list[Element]:
    """Draw a button for each thing that the GM can choose after a very bad miss."""
    attack, card = roll.attempt.attack, cards.read(roll)
    if not (attack and roll.character):
        return []
    return [
        button(
            "choice",
            do(choose_mishap, roll.id, mishap),
            mishap.removeprefix("Weapon ").capitalize(),
            aria_label=mishap,
            aria_pressed=mishap == attack.rulings.mishap,
        )
        for mishap in GAMES[card.game].combat.attacks.mishaps(card.tier)
    ]


def _named_button(title: str, text: str, action: Tap) -> Element:
    name = h("bdi.whose", f"{title}:", data_cut=True)
    return button("primary", action, name, f" {text}", aria_label=f"{title}: {text}")


def _what_a_hit_lacks(part: Roll, *, names_target: bool) -> list[Element]:
    """Draw the button for what the GM has yet to say of an attack on one target."""
    card, attack, ids = cards.read(part), attack_of(part), (part.id, part.target_id)
    if card.awaits_judgement and not names_target:
        return [allow_button(part)]
    if card.awaits_judgement:
        text, action = f"judge hit #{part.number}", opens(SET_DAMAGE_SHEET, *ids)
    elif card.damage_result and card.damage_result.awaits_condition:
        text, action = "pick a condition", opens(CHOOSE_CONDITION_SHEET, *ids)
    elif names_target and not card.verdict:
        text, action = "add their DEFENSE", opens(THEIR_DEFENCE_SHEET, *ids)
    else:
        return []
    if names_target:
        return [_named_button(attack.defender.name, text, action)]
    return [button("primary", action, text.capitalize())]


def _after_roll(state: State, roll: LoggedRoll) -> list[Element]:
    """Draw the buttons for what one roll calls for."""
    fight, card, combat = current_fight(state), cards.read(roll), state.game.combat
    counts = state.settings.counts_health and roll.patient and not roll.patient.left_out
    if counts and roll.id in fight.stun_checks:
        _, target = fight.stun_checks[roll.id]
        return [stun_button(roll.id, target)]
    roller = state.records.get(Character, roll.character)
    if isinstance(card.health_change, Rested) and roller and roller.luck_spent:
        return [button("primary", do(refill_luck, roller.id), "Refill LUC")]
    if not isinstance(roll, Roll):
        return []
    if attack := roll.attempt.attack:
        for part in roll.parts:
            if buttons := _what_a_hit_lacks(part, names_target=bool(attack.others)):
                return buttons
        return (
            []
            if attack.rulings.mishap in combat.attacks.mishaps(card.tier)
            else mishap_buttons(roll)
        )
    is_defence = roll.attempt.challenge.kind == combat.attacks.defend_kind
    if is_defence and roller and state.settings.counts_health and (card.tier or 0) <= 0:
        if state.is_gm:
            return [button("primary", opens(HIT_SHEET, roller.id), "Enter the hit")]
        return [button("primary", opens(TOLD_HIT_SHEET, roller.id), "You are hit")]
    return []


def _recovery(state: State) -> list[Element]:
    """Draw the button for the first check between turns: to recover, or to stop bleeding."""
    fight = current_fight(state)
    if fight.this_turn.spent:  # it is tried between turns; the fighter's own sheet always offers it
        return []
    for fighter in standing_fighters(state):
        can_try = fighter.id not in fight.this_turn.cannot_recover or is_players_tab(state)
        if fighter.id in fight.stunned and can_try:
            if target := fight.stunned[fighter.id]:
                action = do(recover_from_stun, fighter.id, target)
                return [_named_button(fighter.title, f"recover, CR {target}", action)]
            return [_named_button(fighter.title, "recovers", do(set_stunned, fighter, False))]
        for name in (
            conditions.yet_to_try(state, fighter) if fight.conditions.get(fighter.id) else ()
        ):
            target = state.game.combat.conditions.named(name).ends_on_check
            is_due = fight.turn and (fighter.id, name) not in fight.this_turn.newly_tagged
            if target and (is_due or is_players_tab(state)):
                action = do(conditions.check_to_end, fighter.id, name)
                return [_named_button(fighter.title, f"stop {name}, CR {target}", action)]
    return []


def _actor_buttons(
    actor: Character, roll: LoggedRoll | None, text: str, action: Tap
) -> list[Element]:
    """Draw a button for the acting fighter. It names them if the card is about someone else."""
    if roll is None or actor.id == (roll.patient.id if roll.patient else roll.character):
        return [button("primary", action, text)]
    return [_named_button(actor.title, text, action)]


def _due_this_turn(state: State, roll: LoggedRoll | None) -> list[Element]:
    """Draw the button for the acting fighter's countdown, or for a condition's damage to them."""
    actor, fight = state.character, current_fight(state)
    health = health_of(state, actor) if actor else None
    if actor is None or health is None:
        return []
    if health.is_down:
        # With no order there are no turns to count, so it is always offered.
        has_rolled = fight.turn and actor.id in fight.this_turn.rolled_countdown
        if health.countdown_dice and state.game.combat.health.is_dying(health) and not has_rolled:
            label = f"Roll countdown, {health.dice_left}d6"
            buttons = _actor_buttons(actor, roll, label, do(care.roll_dying_countdown, actor.id))
            if is_players_tab(state):  # an ally's roll is made on another phone
                buttons.append(button("choice", opens(FIRST_AID_SHEET, actor.id), "First aid"))
            return buttons
        return []
    due = conditions.turn_damage_due(state, actor)
    if due and fight.turn and not fight.this_turn.spent[actor.id]:
        take = do(conditions.take_turn_damage, actor.id)
        return _actor_buttons(actor, roll, f"Roll {next(iter(due))}", take)
    return []


def _condition_buttons(state: State, roll: LoggedRoll | None) -> list[Element]:
    """Draw the button with which the acting fighter rises, or tries to shake off a condition.

    A hero who has a dying ally gets a button for first aid as well, since either takes an action.
    """
    actor, rules = state.character, state.game.combat.conditions
    if actor is None or is_down(state, actor):
        return []
    aid = [] if actor.foe else _first_aid(state, _heroes_in_fight(state))
    for name in current_fight(state).added_conditions(actor.id):
        if rules.named(name).ends_by_rising:
            label, action = f"Rise, {RISE_AP} AP", do(rise, name)
            if aid:
                return [*aid, button("choice", action, "Rise", aria_label=label)]
            return _actor_buttons(actor, roll, label, action)
    names = conditions.yet_to_try(state, actor) if rules.are_shaken_off else []
    if not names:
        return []
    label, action = f"Shake off {names[0]}", do(conditions.shake_off, actor.id, names[0])
    if len(names) > 1:
        label, action = "Shake off…", opens(FIGHTER_SHEET, actor.id)
    if aid:
        return [*aid, button("choice", action, "Shake off", aria_label=label)]
    return _actor_buttons(actor, roll, label, action)


def _heroes_in_fight(state: State) -> list[Character]:
    """List the fight's heroes by id, so that a new turn's order does not change a button."""
    heroes = (fighter for fighter in fighters_in_order(state) if not fighter.foe)
    return sorted(heroes, key=lambda hero: hero.id)


def _first_aid(state: State, heroes: list[Character]) -> list[Element]:
    """Draw the button for aid to the first of these heroes who is dying."""
    for hero in heroes:
        health = health_of(state, hero)
        if health and state.game.combat.health.is_dying(health):
            return [_named_button(hero.title, "first aid", opens(FIRST_AID_SHEET, hero.id))]
    return []


def _still_owed(state: State, roll: LoggedRoll | None) -> list[Element]:
    """Draw the button for aid to the card's own patient, or for anything that was passed over."""
    patient_id = roll.patient.id if roll and roll.patient else ""
    heroes = _heroes_in_fight(state)
    if aid := _first_aid(state, [hero for hero in heroes if hero.id == patient_id]):
        return aid
    for roll_id in current_fight(state).unjudged:
        hit = state.records.get(Roll, roll_id)
        for part in hit.parts if hit else ():
            if cards.read(part).awaits_judgement:
                return _what_a_hit_lacks(part, names_target=True)
    for fighter in fighters_in_order(state):
        for cause, target in stun_checks_owed(state, fighter).items():
            resist = do(resist_stun, cause)
            return [_named_button(fighter.title, f"resist stun, CR {target}", resist)]
    return _first_aid(state, heroes)


def next_steps(state: State, roll: LoggedRoll | None) -> list[Element]:
    """Draw the buttons for the most pressing thing, given the roll that is on the card."""
    pressing = (_after_roll(state, roll) if roll else []) or _recovery(state)
    actor = state.character
    if len(pressing) == 1 and actor and not (actor.foe or is_down(state, actor)):
        # A check that can wait must not hide an ally who cannot.
        return pressing + _first_aid(state, _heroes_in_fight(state))
    return (
        pressing
        or _due_this_turn(state, roll)
        or _condition_buttons(state, roll)
        or _still_owed(state, roll)
    )
