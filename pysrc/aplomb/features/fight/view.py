"""The Fight tab: the turn, the order of the fighters, the latest card, and the controls."""

from functools import lru_cache
from typing import NamedTuple

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.characters import foes, samples
from aplomb.features.characters.sheets import PASTE_SHEET, THE_FIGHT
from aplomb.features.check.card_view import check_card, plain_dice_strip
from aplomb.features.fight.attack_card import attack_card, health_card
from aplomb.features.fight.controls import attack_controls
from aplomb.features.fight.order import lack_places, new_turn
from aplomb.features.fight.prompts import next_steps
from aplomb.features.fight.roster import fight_summary, health_attributes, look_of, order_chip
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.sheets import FIGHTER_SHEET, FIGHTERS_SHEET, ORDER_SHEET
from aplomb.features.fight.state import (
    current_fight,
    fighters_in_order,
    health_of,
    standing_fighters,
    standing_ids,
)
from aplomb.games import cards, turns
from aplomb.games.combat import Combat
from aplomb.games.fight import FightState
from aplomb.model.characters import Character
from aplomb.model.fight import OrderPlace
from aplomb.model.health import Health
from aplomb.model.rolls import HealthRoll, Roll, ShakeOffRoll
from aplomb.model.words import number, plural, signed
from aplomb.ui.names import short_names
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button

# With more fighters than this, some may be scrolled out of sight, so their number is shown.
_FIGHTERS_IN_SIGHT = 4
_MOST_FALLEN_SHOWN = 2  # the rest are under Fighters
_MOST_COUNTS_SHOWN = 3  # of the initiative counts on which a large creature acts


class FightScreen(NamedTuple):
    """The parts of the Fight tab, which the shell lays out."""

    turn_button: Child  # it goes in the top bar
    order: Element
    stage: Element  # the area that holds the card
    controls: Element


def _turn_button(state: State, fight: FightState, fighters: list[Character]) -> Child:
    """Draw the button that starts a turn, or rolls for those who have no place in the order."""
    if not fighters:
        return h("span.who.turns")
    combat = state.game.combat
    label = f"New {combat.turn_name.lower()}"
    if combat.has_action_points and lack_places(state):
        label = f"Roll {combat.score_name}"
    elif not combat.has_action_points and (lack_places(state) or not fight.places):
        label = combat.score_name
    turn = h("small.turn", f"{combat.turn_name} {fight.turn}") if fight.turn else None
    return h("span.who.turns", button("quiet", do(new_turn), h("b", label), " ", turn))


def _describe_place(
    combat: Combat, fight: FightState, fighter: Character, health: Health | None
) -> str:
    """Say in little room what a fighter has left to act with."""
    turn = fight.this_turn
    if fighter.out_of_fight:
        return "out"
    if health and health.is_down:
        if combat.health.is_dead(health):
            return "dead"
        return "dying" if combat.health.is_dying(health) else "down"
    if fighter.id in fight.stunned:
        return "stunned"
    if fighter.id not in fight.places:
        return ""
    if combat.has_action_points:
        return f"{turns.action_points(fight, fighter.id)} {combat.score_name}"
    goes = turns.round_order(fight, combat, [fighter])
    if not (turn.goes and turn.goes[-1][0] == fighter.id):
        return ", ".join(number(go.score) for go in goes[:_MOST_COUNTS_SHOWN])
    go = goes[min(turn.goes[-1][1], len(goes) - 1)]
    return plural(turns.actions_left(fight, go), "action")


def _order_strip(
    state: State, fight: FightState, fighters: list[Character], scene_button: Element | None
) -> Element:
    """Draw those who are standing in their order, as buttons that choose who acts."""
    actor, actor_id, standing = state.character, state.roller_id, standing_ids(state)
    shown = [each for each in fighters if each.id == actor_id or each.id in standing]
    if actor and actor.out_of_fight:
        shown.insert(0, actor)
    names = short_names(tuple(each.title for each in shown))
    chips = []
    for fighter in shown:
        look = look_of(state, fighter, names[fighter.title])
        place = _describe_place(state.game.combat, fight, fighter, look.health)
        action = do(act_as, fighter.id)
        chips.append(order_chip(action, look, place, chosen=fighter.id == actor_id))
    if not actor:
        chips.insert(
            0,
            button(
                "chip.fighter", opens(FIGHTERS_SHEET), h("b", "No character"), aria_pressed=True
            ),
        )
    # Those who are down have left the order, but scripts can still read how they stand.
    shown_ids = {each.id for each in shown}
    fallen = [
        h("span")._replace(
            attrs={"hidden": "", **health_attributes(each.title, health_of(state, each))}
        )
        for each in fighters
        if each.id not in shown_ids
    ]
    list_label = f"Fighters {len(fighters)}" if len(fighters) > _FIGHTERS_IN_SIGHT else "Fighters"
    return h(
        "section.order",
        h("div.slide", chips, role="group", aria_label="Who acts"),
        button("tool", opens(FIGHTERS_SHEET), list_label),
        h("span.slot", scene_button),
        fallen,
        aria_label="The order",
    )


def _describe_score(place: OrderPlace) -> str:
    """Say how a fighter came by their score in the order."""
    if place.stunned:
        return "stunned"
    if place.dice:
        text = cards.dice_as_text(place.dice)
        if bonus := place.score - sum(die.total for die in place.dice):
            text += f" {signed(bonus)}"
    else:
        text = "not rolled" if place.is_blank else "called out"
    if place.surprised:
        text = "surprised"
    if place.rolloff:
        text += f", roll-off {' '.join(map(str, place.rolloff))}"
    return text


@lru_cache(maxsize=128)
def _place_line(place: OrderPlace, name: str, *, foe: bool) -> Element:
    return h(
        "li.foe" if foe else "li",
        h("b.score", number(place.score)),
        h("bdi", name, data_cut=True),
        h("small", _describe_score(place), data_cut=True),
    )


def _order_card(state: State, fight: FightState, fighters: list[Character]) -> Element:
    """Draw the card that lists the turn's order, with the dice behind each score."""
    combat = state.game.combat
    by_id = {fighter.id: fighter for fighter in standing_fighters(state)}
    names = short_names(tuple(fighter.title for fighter in fighters))
    lines = [
        _place_line(place, names[fighter.title], foe=fighter.foe)
        for place in fight.order
        if (fighter := by_id.get(place.id))
    ]
    for hero in (fighter for fighter in fighters if not fighter.foe):
        if (health := health_of(state, hero)) and health.is_down:
            standing = h("small", combat.health.describe(health), data_cut=True)
            lines.append(h("li", h("b.score"), h("bdi", hero.title, data_cut=True), standing))
    title = f"{combat.turn_name} {fight.turn} · {combat.score_name}"
    body = h("div.card-body", h("ol.places", lines), tabindex=0, role="group", aria_label=title)
    change = button("", opens(ORDER_SHEET), "Change")
    prompts = next_steps(state, None)
    buttons = h("div.card-buttons", prompts or h("h3.spare", title), change)
    return h("article.card.ordered", body, buttons)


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


def _welcome(state: State, fighters: list[Character]) -> Element:
    """Draw what stands in for the card until something has been rolled."""
    combat = state.game.combat
    has_both_sides = len({fighter.foe for fighter in fighters}) == 2
    if has_both_sides:
        start = f"New {combat.turn_name.lower()}" if combat.has_action_points else combat.score_name
        text = f"Tap {start} to roll the order. Then pick a target, and tap a weapon."
    else:
        text = "Set the number to beat, and tap a weapon. Or add foes, and it is all worked out."
    order_label = "Surprise" if combat.surprise_effect else f"Enter {combat.score_name.lower()}"
    buttons = h(
        "div.row",
        button("", do(foes.new_creature, THE_FIGHT), "New foe"),
        button("", opens(PASTE_SHEET, THE_FIGHT), "Paste…") if combat.attack_example else None,
        button("", opens(ORDER_SHEET), order_label) if len(fighters) > 1 else None,
        samples.samples_button(state),
    )
    advice = _fallen_heroes(state, fighters) or h("p", text)
    return h("div.welcome", h("h2", "A fight"), advice, buttons, key="fight", tabindex=-1)


def _stage(state: State, fight: FightState, fighters: list[Character]) -> Element:
    """Draw the fight's latest card, with any roll of plain dice beneath it."""
    # A roll that was cleared from the log still counts in the fight, but has no card.
    roll = state.records.get_roll(fight.latest_roll.id) if fight.latest_roll else None
    if isinstance(roll, HealthRoll | ShakeOffRoll):
        card = health_card(roll, next_steps(state, roll))
    elif isinstance(roll, Roll) and roll.attempt.attack:
        defender = state.records.get(Character, roll.attempt.attack.defender_id)
        is_fighting_foe = bool(defender and defender.foe and not defender.out_of_fight)
        levels = fight.conditions_of(roll.attempt.attack.defender_id)
        card = attack_card(roll, next_steps(state, roll), levels, can_take_out=is_fighting_foe)
    elif isinstance(roll, Roll):
        card = check_card(roll, next_steps(state, roll))
    elif fight.turn and fighters:
        card = _order_card(state, fight, fighters)
    else:
        card = _welcome(state, fighters)
    plain_dice = plain_dice_strip(state)
    selector = "div.stage.hurt" if plain_dice else "div.stage"
    # `data-deal` flips with each new card, which restarts the card's animation.
    return h(selector, card, plain_dice, data_deal=state.cards_shown % 2)


def fight_screen(state: State, scene_button: Element | None) -> FightScreen:
    """Draw the Fight tab. `scene_button` leads to the next step, if a scene is being played."""
    fight, fighters = current_fight(state), fighters_in_order(state)
    return FightScreen(
        turn_button=_turn_button(state, fight, fighters),
        order=_order_strip(state, fight, fighters, scene_button),
        stage=_stage(state, fight, fighters),
        controls=fight_summary(state, fighters) or attack_controls(state, fighters),
    )
