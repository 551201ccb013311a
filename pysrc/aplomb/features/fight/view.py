"""The Fight tab's latest card, and its controls."""

from aplomb.app import State, do, set_role
from aplomb.features.creatures import foes, samples
from aplomb.features.creatures.sheets import PASTE_SHEET, THE_FIGHT
from aplomb.features.fight.actions import start_afresh, start_prepared_fight, step_in_play
from aplomb.features.fight.attack import area
from aplomb.features.fight.attack.card import attack_card
from aplomb.features.fight.attack.controls import attack_controls
from aplomb.features.fight.attack.setup import aim_at_link_number
from aplomb.features.fight.health import camp
from aplomb.features.fight.health.card import health_card
from aplomb.features.fight.order.views import order_card
from aplomb.features.fight.prompts import next_steps
from aplomb.features.fight.replay import FightState
from aplomb.features.fight.roster import fight_summary
from aplomb.features.fight.sheets import FIGHTER_SHEET, ORDER_SHEET
from aplomb.features.fight.state import (
    current_fight,
    fight_record,
    fighters_in_order,
    health_of,
    is_players_tab,
)
from aplomb.features.rolling.calls import with_calls
from aplomb.features.rolling.card_view import check_card, plain_dice_strip
from aplomb.features.rolling.challenge import show_table
from aplomb.games.catalogue import kind_of
from aplomb.model import Character, HealthRoll, Roll, ScoreRoll, ShakeOffRoll
from aplomb.ui import Element, TableView, button, h, opens, row, user_text

_MOST_FALLEN_SHOWN = 2  # the rest are under Fighters


def _fallen_heroes(state: State, fighters: list[Character]) -> Element | None:
    """Draw a button for each hero who is down but alive, since the order leaves them out."""
    rules = state.game.combat.health
    buttons = []
    for hero in (fighter for fighter in fighters if not fighter.foe):
        health = health_of(state, hero)
        if health and health.is_down and not rules.is_dead(health):
            name = h("bdi.whose", f"{hero.title}:", data_cut=True)
            buttons.append(
                button("", opens(FIGHTER_SHEET, hero.id), name, f" {rules.status(health)}")
            )
    return h("div.row", buttons[:_MOST_FALLEN_SHOWN]) if buttons else None


def _players_welcome(state: State) -> Element:
    text = "Tap a weapon, and call out what the card says. The GM’s phone has the foes."
    buttons = None
    if not state.character:
        text = "A player calls out their rolls. The GM’s phone has the foes and the order."
        buttons = row(button("", do(set_role, True), "I am the GM"), samples.samples_button(state))
    return h("div.welcome", h("h2", "A fight"), h("p", text), buttons, key="fight", tabindex=-1)


def _welcome(state: State, fighters: list[Character]) -> Element:
    """Draw what stands in for the card until something has been rolled."""
    if current_fight(state).ambushers:
        text = "Each of them takes one action. After the last, Next rolls initiative."
        return h("div.welcome", h("h2", "An ambush"), h("p", text), key="fight", tabindex=-1)
    combat = state.game.combat
    if is_players_tab(state):
        return _players_welcome(state)
    has_both_sides = len({fighter.foe for fighter in fighters}) == 2
    if has_both_sides:
        start = combat.order.start_label
        text = f"Tap {start} to roll the order. Then pick a target, and tap a weapon."
    else:
        text = "Set the number to beat, and tap a weapon. Or add foes, and it is all worked out."
    order_label = "Surprise" if combat.order.surprise else "Ambush"
    buttons = h(
        "div.row",
        button("", do(foes.new_creature, THE_FIGHT), "New foe"),
        button("", opens(PASTE_SHEET, THE_FIGHT), "Paste…") if combat.stat_blocks else None,
        button("", opens(ORDER_SHEET), order_label) if len(fighters) > 1 else None,
        samples.samples_button(state),
    )
    step, source = step_in_play(state) or (None, "")
    if step and source in fight_record(state).ended_sources and not has_both_sides:
        text = "This step’s fight is over."
        buttons = row(button("", do(start_afresh, step.foes, source), "Fight it again"))
    advice = _fallen_heroes(state, fighters) or h("p", text)
    return h("div.welcome", h("h2", "A fight"), advice, buttons, key="fight", tabindex=-1)


def _stage(state: State, fight: FightState, fighters: list[Character]) -> Element:
    """Draw the fight's latest card, with any roll of plain dice beneath it."""
    # A roll that was cleared from the log still counts in the fight, but has no card.
    roll = state.records.get_roll(fight.latest_roll.id) if fight.latest_roll else None
    if fight.camp:
        card = camp.camp_card(state)
    elif isinstance(roll, HealthRoll | ShakeOffRoll | ScoreRoll):
        card = health_card(roll, next_steps(state, roll))
    elif isinstance(roll, Roll) and len(roll.parts) > 1:
        card = area.area_card(roll, next_steps(state, roll))
    elif isinstance(roll, Roll) and roll.attempt.attack:
        defender = state.records.get(Character, roll.attempt.attack.defender.id)
        is_fighting_foe = bool(defender and defender.foe and not defender.out_of_fight)
        levels = fight.conditions_of(defender) if defender else {}
        card = attack_card(
            state, roll, next_steps(state, roll), levels, can_take_out=is_fighting_foe
        )
    elif isinstance(roll, Roll):
        card = check_card(state, roll, next_steps(state, roll))
    elif fight.turn and fighters and not is_players_tab(state):
        card = order_card(state, fight, fighters)
    else:
        card = _welcome(state, fighters)
    if roll and not fight.camp:
        card = with_calls(state, card, [roll])
    plain_dice = plain_dice_strip(state)
    selector = "div.stage.hurt" if plain_dice else "div.stage"
    # `data-deal` flips with each new card, which restarts the card's animation.
    return h(selector, card, plain_dice, data_deal=state.cards_shown % 2)


def show_fight(state: State) -> State:
    state = show_table(state, fighting=True)
    return aim_at_link_number(state) if kind_of(state.table.challenge).is_for_fights else state


def fight_table(state: State) -> TableView:
    fighters = fighters_in_order(state)
    controls = fight_summary(state, fighters) or attack_controls(state, fighters)
    return TableView("fight", _stage(state, current_fight(state), fighters), controls)


def step_label(state: State) -> Element | None:
    """Draw the label of the step whose fight this is, and a way to start it if it is waiting."""
    step, source = step_in_play(state) or (None, "")
    if step is None:
        return None
    fight, label = fight_record(state), step.challenge.label
    if label and source in fight.ended_sources:
        label += ": its fight is over"
    # It has no source once its scene has been left.
    if step.foes and source not in ("", fight.source, *fight.ended_sources):
        start = do(start_prepared_fight, step.foes, source)
        return button(
            "quiet.step-label",
            start,
            user_text(f"Start {label or 'this step’s fight'}"),
            data_cut=True,
        )
    return h("p.step-label", user_text(label), data_cut=True) if label else None
