"""The Fight tab: the turn, the order of the fighters, the latest card, and the controls."""

from typing import NamedTuple

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.characters import foes, samples
from aplomb.features.characters.sheets import PASTE_SHEET, THE_FIGHT
from aplomb.features.check.card_view import check_card, plain_dice_strip
from aplomb.features.fight.attack_card import attack_card
from aplomb.features.fight.controls import attack_controls, fighter_chip
from aplomb.features.fight.order import new_turn
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.sheets import FIGHTERS_SHEET, ORDER_SHEET
from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.games import cards
from aplomb.games.fight import FightState
from aplomb.model.characters import Character
from aplomb.model.fight import OrderPlace
from aplomb.model.rolls import Roll
from aplomb.model.words import number, signed
from aplomb.ui.names import short_names
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button

# With more fighters than this, some may be scrolled out of sight, so their number is shown.
_FIGHTERS_IN_SIGHT = 4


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
    placed = {place.id for place in fight.order}
    if combat.rolls_order_each_turn or all(fighter.id in placed for fighter in fighters):
        label = f"New {combat.turn_name.lower()}"
    else:
        label = combat.score_name
    turn = h("small.turn", f"{combat.turn_name} {fight.turn}") if fight.turn else None
    return h("span.who.turns", button("quiet", do(new_turn), h("b", label), " ", turn))


def _order_strip(
    state: State, fight: FightState, fighters: list[Character], scene_button: Element | None
) -> Element:
    """Draw the fighters in their order, as buttons that choose who acts."""
    actor, combat = state.character, state.game.combat
    unit = f" {combat.score_name}" if combat.rolls_order_each_turn else ""
    scores = {
        place.id: "stunned" if place.stunned else number(place.score) + unit
        for place in fight.order
    }
    shown = [actor, *fighters] if actor and actor.out_of_fight else fighters
    chips = [
        fighter_chip(
            do(act_as, fighter.id),
            fighter.title,
            short_names(tuple(each.title for each in shown))[fighter.title],
            "out" if fighter.out_of_fight else scores.get(fighter.id, ""),
            foe=fighter.foe,
            chosen=fighter.id == state.table.character,
        )
        for fighter in shown
    ]
    if not actor:
        nobody = fighter_chip(
            opens(FIGHTERS_SHEET), "No character", "No character", "", foe=False, chosen=True
        )
        chips.insert(0, nobody)
    list_label = f"Fighters {len(fighters)}" if len(fighters) > _FIGHTERS_IN_SIGHT else "Fighters"
    return h(
        "section.order",
        h("div.slide", chips, role="group", aria_label="Who acts"),
        button("tool", opens(FIGHTERS_SHEET), list_label),
        h("span.slot", scene_button),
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
        text = "surprised" if place.surprised else "not rolled"
    if place.rolloff:
        text += f", roll-off {' '.join(map(str, place.rolloff))}"
    return text


def _order_card(state: State, fight: FightState, fighters: list[Character]) -> Element:
    """Draw the card that lists the turn's order, with the dice behind each score."""
    combat = state.game.combat
    by_id = {fighter.id: fighter for fighter in fighters}
    lines = [
        h(
            "li.foe" if fighter.foe else "li",
            h("b.score", number(place.score)),
            h("bdi", fighter.title, data_cut=True),
            h("small", _describe_score(place), data_cut=True),
        )
        for place in fight.order
        if (fighter := by_id.get(place.id))
    ]
    title = f"{combat.turn_name} {fight.turn} · {combat.score_name}"
    body = h("div.card-body", h("ol.places", lines), tabindex=0, role="group", aria_label=title)
    change = button("", opens(ORDER_SHEET), "Change")
    buttons = h("div.card-buttons", h("h3.spare", title), change)
    return h("article.card.ordered", body, buttons)


def _welcome(state: State, fighters: list[Character]) -> Element:
    """Draw what stands in for the card until something has been rolled."""
    combat = state.game.combat
    has_both_sides = len({fighter.foe for fighter in fighters}) == 2
    if has_both_sides:
        text = "Pick who acts and on whom, then tap a weapon."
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
    return h("div.welcome", h("h2", "A fight"), h("p", text), buttons, key="fight", tabindex=-1)


def _stage(state: State, fight: FightState, fighters: list[Character]) -> Element:
    """Draw the fight's latest card, with any roll of plain dice beneath it."""
    # A roll that was cleared from the log still counts in the fight, but has no card.
    roll = state.records.get(Roll, fight.latest_roll.id) if fight.latest_roll else None
    if roll and roll.attempt.attack:
        defender = state.records.get(Character, roll.attempt.attack.defender_id)
        is_fighting_foe = bool(defender and defender.foe and not defender.out_of_fight)
        card = attack_card(roll, can_take_out=is_fighting_foe)
    elif roll:
        card = check_card(roll)
    elif fight.order:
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
        controls=attack_controls(state, fight, fighters),
    )
