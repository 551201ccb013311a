"""Sheets for who is in the fight, and in what order."""

from dataclasses import replace

from aplomb.app import State, do, edit_record
from aplomb.features.creatures.list_sheets import new_creature_buttons
from aplomb.features.creatures.samples import samples_button
from aplomb.features.creatures.sheets import CREATURES_SHEET, THE_FIGHT
from aplomb.features.fight.actions import end_fight
from aplomb.features.fight.attack.setup import act_as
from aplomb.features.fight.fighters import new_hero
from aplomb.features.fight.roster import roster
from aplomb.features.fight.sheets import FIGHTERS_SHEET, ORDER_SHEET
from aplomb.features.fight.state import current_fight, fight_record, fighters_in_order
from aplomb.ui import SheetContent, button, draws, h, opens, toggle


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
    return SheetContent(
        "In the fight",
        add_buttons,
        roster(state),
        h("div.tiles", tiles, samples_button(state)),
        counting,
    )
