"""Sheets for who is in the fight, and in what order."""

from aplomb.app import State, close_sheets, do, edit_record, set_role
from aplomb.features.creatures.list_sheets import new_creature_buttons
from aplomb.features.creatures.samples import samples_button
from aplomb.features.creatures.sheets import CREATURES_SHEET, THE_FIGHT
from aplomb.features.fight.actions import end_fight, join_the_fight, start_afresh
from aplomb.features.fight.attack.setup import act_as
from aplomb.features.fight.fighters import new_hero
from aplomb.features.fight.places import FIGHTERS_BUTTONS
from aplomb.features.fight.roster import roster
from aplomb.features.fight.sheets import CAMP_SHEET, FIGHTERS_SHEET, NEXT_FIGHT_SHEET, ORDER_SHEET
from aplomb.features.fight.state import (
    current_fight,
    fight_record,
    fighters_in_order,
    is_players_tab,
    standing_fighters,
)
from aplomb.model.immutable import replace
from aplomb.ui import SheetContent, button, draws, h, list_button, opens, toggle, user_text


@draws(FIGHTERS_SHEET)
def _fighters_sheet(state: State) -> SheetContent:
    fight, settings = current_fight(state), state.settings
    foe_buttons = [
        button("", opens(CREATURES_SHEET, THE_FIGHT), "Creatures"),
        new_creature_buttons(state, THE_FIGHT),
    ]
    add_buttons = h(
        "div.row.add-fighters",
        foe_buttons if state.is_gm else button("", do(set_role, True), "I am the GM"),
        button("", do(new_hero), "New hero"),
    )
    tiles = []
    if state.characters and not is_players_tab(state):
        tiles.append(button("", opens(ORDER_SHEET), "Change the order"))
    if state.characters:
        tiles.append(button("", do(act_as, ""), "Roll for no character"))
    if (
        fight.turn
        or fight_record(state).events
        or any(each.foe for each in fighters_in_order(state))
    ):
        tiles.append(button("", do(end_fight), "End the fight"))
    if state.heroes:
        tiles.append(button("", opens(CAMP_SHEET), "Make camp"))
    counting = toggle(
        f"Keep count of {state.game.combat.health.name}",
        "Switch it off to keep them on paper.",
        settings.counts_health,
        lambda on: do(edit_record, settings, replace(settings, counts_health=on)),
    )
    return SheetContent(
        "In the fight",
        add_buttons,
        FIGHTERS_BUTTONS.ask(state),
        roster(state),
        h("div.tiles", tiles, samples_button(state)),
        counting,
    )


@draws(NEXT_FIGHT_SHEET)
def _next_fight_sheet(state: State, creature_ids: tuple[str, ...], source: str) -> SheetContent:
    """Ask before a step's fight takes the place of one that still has foes standing."""
    standing = ", ".join(each.title for each in standing_fighters(state) if each.foe)
    answers = [
        list_button(
            "End it",
            "Those foes go, and this step’s fight starts.",
            do(start_afresh, creature_ids, source),
        ),
        list_button(
            "Join them",
            "This step’s foes come into the same fight.",
            do(join_the_fight, creature_ids, source),
        ),
        list_button("Not yet", "The fight goes on as it is.", do(close_sheets)),
    ]
    question = h("p", "Still standing: ", user_text(standing), ".")
    return SheetContent("The last fight is not over", h("div.stack", question, answers))
