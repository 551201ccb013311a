"""Sheets for who is in the fight, and in what order."""

from dataclasses import replace

from aplomb.app.editing import edit_record
from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.creature_sheets import new_creature_buttons
from aplomb.features.characters.samples import samples_button
from aplomb.features.characters.sheets import CREATURES_SHEET, THE_FIGHT
from aplomb.features.fight.actions import end_fight, set_surprised
from aplomb.features.fight.fighters import new_hero
from aplomb.features.fight.order import set_score
from aplomb.features.fight.roster import roster
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.sheets import FIGHTERS_SHEET, ORDER_SHEET, SCORE_SHEET
from aplomb.features.fight.state import (
    current_fight,
    fight_record,
    fighters_in_order,
    standing_fighters,
)
from aplomb.games import turns
from aplomb.model.characters import Character
from aplomb.model.words import number
from aplomb.ui.fields import number_form
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, list_button, number_grid, toggle, user_text


@draws(FIGHTERS_SHEET)
def _fighters_sheet(state: State) -> SheetContent:
    fight, settings = current_fight(state), state.settings
    add_buttons = h(
        "div.row.add-fighters",
        button("", opens(CREATURES_SHEET, THE_FIGHT), "Creatures"),
        new_creature_buttons(state, THE_FIGHT),
        button("", do(new_hero), "New hero"),
    )
    tiles = []
    if state.characters:
        tiles.append(button("", opens(ORDER_SHEET), "Change the order"))
        tiles.append(button("", do(act_as, ""), "Roll for no character"))
    if (
        fight.turn
        or fight_record(state).events
        or any(each.foe for each in fighters_in_order(state))
    ):
        tiles.append(button("", do(end_fight), "End the fight"))
    counting = toggle(
        f"Keep count of {state.game.combat.health.name}",
        "Switch it off to keep them on paper.",
        settings.counts_health,
        lambda on: do(edit_record, settings, replace(settings, counts_health=on)),
    )
    body = [add_buttons, roster(state), h("div.tiles", tiles, samples_button(state)), counting]
    return SheetContent("In the fight", body)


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


def _score_now(state: State, fighter: Character) -> int | None:
    fight = current_fight(state)
    if fighter.id not in fight.places:
        return None
    if state.game.combat.has_action_points:
        return turns.action_points(fight, fighter.id)
    return fight.places[fighter.id].score


@draws(ORDER_SHEET)
def _order_sheet(state: State) -> SheetContent:
    # Sorted by id, so that a button does not move when its score is changed.
    fighters = sorted(standing_fighters(state), key=lambda fighter: (fighter.foe, fighter.id))
    score_name = state.game.combat.score_name
    buttons = []
    for fighter in fighters:
        score = _score_now(state, fighter)
        detail = f"{score_name} {'not rolled' if score is None else number(score)}"
        buttons.append(list_button(fighter.title, detail, opens(SCORE_SHEET, fighter.id)))
    body = [
        h("h3", f"{score_name}, for those who roll their own"),
        h("div.tiles", buttons),
        _surprise_section(state, fighters),
        button("primary", do(close_sheets), "Done"),
    ]
    return SheetContent("The order", body)


@draws(SCORE_SHEET)
def _score_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, choose = state.records.need(Character, fighter_id), do_with(set_score, fighter_id)
    combat = state.game.combat
    usual = range(24) if combat.has_action_points else range(1, 41)
    body = [
        number_grid(usual, choose, _score_now(state, fighter)),
        number_form("Another number", "Set", choose),
    ]
    return SheetContent(f"{fighter.title}’s {combat.score_name}", body)
