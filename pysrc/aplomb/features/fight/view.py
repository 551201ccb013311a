"""The Fight view: who, on whom, with what."""

from typing import NamedTuple

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.characters.sheets import PASTE_SHEET
from aplomb.features.check.card_view import check_card, plain_dice_strip
from aplomb.features.fight.attack_card import attack_card
from aplomb.features.fight.controls import attack_controls, fighter_chip
from aplomb.features.fight.fighters import new_fighter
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
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button


class FightScreen(NamedTuple):
    top: Child
    order: Element
    stage: Element
    controls: Element


def _order(
    state: State, fight: FightState, people: list[Character], onward: Element | None
) -> Element:
    actor, unit = (
        state.character,
        f" {state.game.combat.score_name}" if state.game.combat.rolls_order_each_turn else "",
    )
    scores = {
        place.id: "stunned" if place.stunned else number(place.score) + unit
        for place in fight.order
    }
    shown = people if not actor or not actor.out_of_fight else [actor, *people]
    chips = [
        fighter_chip(
            do(act_as, character.id),
            "out" if character.out_of_fight else scores.get(character.id, ""),
            character.title,
            character.foe,
            character.id == state.table.character,
        )
        for character in shown
    ]
    nobody = None if actor else fighter_chip(opens(FIGHTERS_SHEET), "", "No character", False, True)
    return h(
        "section.order",
        h("div.slide", nobody, chips, role="group", aria_label="Who acts"),
        button("tool", opens(FIGHTERS_SHEET), f"Cast {len(people)}" if people[4:] else "Cast"),
        h("span.slot", onward),
        aria_label="The order",
    )


def _top(state: State, fight: FightState, people: list[Character]) -> Child:
    combat, placed = state.game.combat, {place.id for place in fight.order}
    waiting = not combat.rolls_order_each_turn and (
        not people or any(character.id not in placed for character in people)
    )
    name = combat.score_name if waiting else f"New {combat.turn_name.lower()}"
    turn = h("small.turn", f"{combat.turn_name} {fight.turn}") if fight.turn else None
    next_turn = button("quiet", do(new_turn), h("b", name), " ", turn) if people else None
    return h("span.who.turns", next_turn)


def _how(place: OrderPlace) -> str:
    if place.stunned:
        return "stunned"
    extra = place.score - sum(die.total for die in place.dice)
    told = cards.dice_as_text(place.dice) + f" {signed(extra)}" * bool(extra)
    told = told if place.dice else "surprised" if place.surprised else "not rolled"
    return told + f", roll-off {' '.join(map(str, place.rolloff))}" * bool(place.rolloff)


def _order_card(state: State, fight: FightState, people: list[Character]) -> Element:
    combat, known = state.game.combat, {character.id: character for character in people}
    lines = [
        h(
            "li.foe" if character.foe else "li",
            h("b.score", number(place.score)),
            h("bdi", character.title, data_cut=True),
            h("small", _how(place), data_cut=True),
        )
        for place in fight.order
        if (character := known.get(place.id))
    ]
    title = f"{combat.turn_name} {fight.turn} · {combat.score_name}"
    body = h("div.card-body", h("ol.places", lines), tabindex=0, role="group", aria_label=title)
    change = button("", opens(ORDER_SHEET), "Change")
    buttons = h("div.card-buttons", h("h3.spare", title), change)
    return h("article.card.ordered", body, buttons)


def _welcome(state: State, people: list[Character]) -> Element:
    combat, sides = state.game.combat, {character.foe for character in people}
    text = "Set the number to beat, and tap a weapon. Or add foes, and it is all worked out."
    if len(sides) == 2:
        text = "Pick who acts and on whom, then tap a weapon."
    order = "Surprise" if combat.surprise_effect else f"Enter {combat.score_name.lower()}"
    return h(
        "div.welcome",
        h("h2", "A fight"),
        h("p", text),
        h(
            "div.row",
            button("", do(new_fighter, True), "New foe"),
            button("", opens(PASTE_SHEET, False), "Paste…") if combat.attack_example else None,
            button("", opens(ORDER_SHEET), order) if people[1:] else None,
        ),
        key="fight",
        tabindex=-1,
    )


def _stage(state: State, fight: FightState, people: list[Character]) -> Element:
    # A roll that was cleared from the log still counts in the fight, but has no card.
    roll = state.records.get(Roll, fight.card.id) if fight.card else None
    strip = plain_dice_strip(state)
    if roll and roll.attempt.attack:
        defender = state.records.get(Character, roll.attempt.attack.defender_id)
        is_fighting_foe = bool(defender and defender.foe and not defender.out_of_fight)
        shown = attack_card(roll, can_take_out=is_fighting_foe)
    elif roll:
        shown = check_card(roll)
    else:
        shown = _order_card(state, fight, people) if fight.order else _welcome(state, people)
    return h(
        "div.stage.hurt" if strip else "div.stage", shown, strip, data_deal=state.cards_shown % 2
    )


def fight_screen(state: State, onward: Element | None) -> FightScreen:
    """`onward` leads to the next step of a scene."""
    fight, people = current_fight(state), fighters_in_order(state)
    seen = state, fight, people
    return FightScreen(_top(*seen), _order(*seen, onward), _stage(*seen), attack_controls(*seen))
