"""Sheets for who is in the fight, and in what order."""

from collections import Counter
from collections.abc import Iterable

from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.creature_sheets import new_creature_buttons
from aplomb.features.characters.list_sheets import edit_button
from aplomb.features.characters.sheets import CREATURES_SHEET, THE_FIGHT
from aplomb.features.fight.actions import end_fight, set_surprised
from aplomb.features.fight.fighters import new_hero, set_in_fight
from aplomb.features.fight.order import set_score
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.sheets import FIGHTERS_SHEET, ORDER_SHEET
from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.model.characters import Character
from aplomb.ui.fields import stepper
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, row, toggle, user_text


def _side_list(state: State, title: str, characters: list[Character]) -> Child:
    """Draw one side's characters, each with a switch that puts them in the fight or out of it."""
    if not characters:
        return None
    rows = []
    for character in characters:
        detail = state.game.combat.describe_fighter(character)
        change = do_with(set_in_fight, character)
        switch = toggle(character.title, detail, not character.out_of_fight, change)
        rows.append(row(switch, edit_button(character)))
    return [h("h3", title), h("div.stack.roster", rows)]


@draws(FIGHTERS_SHEET)
def _fighters_sheet(state: State) -> SheetContent:
    fight, characters = current_fight(state), state.characters
    foes = [character for character in characters if character.foe]
    add_buttons = h(
        "div.tiles",
        button("", opens(CREATURES_SHEET, THE_FIGHT), "Creatures"),
        new_creature_buttons(state, THE_FIGHT),
        button("", do(new_hero), "New hero"),
    )
    tiles = []
    if characters:
        tiles.append(button("", opens(ORDER_SHEET), "Change the order"))
        tiles.append(button("", do(act_as, ""), "Roll for no character"))
    if fight.turn or fight.last_attacks or any(not foe.out_of_fight for foe in foes):
        tiles.append(button("", do(end_fight), "End the fight"))
    body = [
        add_buttons,
        _side_list(state, "Foes", foes),
        _side_list(state, "Heroes", state.heroes),
        h("div.tiles", tiles),
    ]
    return SheetContent("In the fight", body)


def _distinct_titles(titles: Iterable[str]) -> list[str]:
    """Number any title that repeats, since a field is known by its title."""
    seen: Counter[str] = Counter()
    distinct = []
    for title in titles:
        seen[title] += 1
        distinct.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return distinct


def _surprise_section(state: State, fighters: list[Character]) -> Child:
    """Draw the buttons that mark fighters as surprised, in a game that has surprise."""
    effect = state.game.combat.surprise_effect
    if not effect:
        return None
    buttons = []
    for fighter in fighters:
        is_surprised = fighter.id in current_fight(state).surprised
        action = do(set_surprised, fighter, not is_surprised)
        buttons.append(button("", action, user_text(fighter.title), aria_pressed=is_surprised))
    options = h("div.options", buttons, role="group", aria_label="Surprised")
    return [h("h3", "Surprised"), hint(effect), options]


@draws(ORDER_SHEET)
def _order_sheet(state: State) -> SheetContent:
    # Sorted by id, so that a row does not move while its score is being changed.
    fighters = sorted(fighters_in_order(state), key=lambda fighter: fighter.id)
    scores = {place.id: place.score for place in current_fight(state).order}
    titles = _distinct_titles(fighter.title for fighter in fighters)
    steppers = [
        stepper(
            title,
            "" if fighter.id in scores else "not rolled",
            scores.get(fighter.id, 0),
            do_with(set_score, fighter.id),
        )
        for fighter, title in zip(fighters, titles, strict=True)
    ]
    body = [
        _surprise_section(state, fighters),
        h("h3", f"{state.game.combat.score_name}, for those who roll their own"),
        steppers,
        button("primary", do(close_sheets), "Done"),
    ]
    return SheetContent("The order", body)
