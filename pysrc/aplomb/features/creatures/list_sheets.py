"""The list of saved creatures, and the sheet that asks how many of one are wanted."""

from typing import NamedTuple

from aplomb.app import State, do, do_with, select
from aplomb.features.characters.list_sheets import edit_button
from aplomb.features.characters.sheets import OVERVIEW_SHEET
from aplomb.features.creatures.foes import choose_how_many, fight_step, game_of, new_creature
from aplomb.features.creatures.sheets import (
    CREATURES_SHEET,
    HOW_MANY_SHEET,
    PASTE_SHEET,
    Destination,
)
from aplomb.games.catalogue import GAMES
from aplomb.model import Character, Creature, name_key, plural, quoted
from aplomb.model.fight import FIGHTERS
from aplomb.store.creatures import Listing, list_creatures
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    list_button,
    number_grid,
    opens,
    row,
    text_field,
)

_MOST_LISTED = 30
_FEWEST_TO_SEARCH = 4


class CreatureSearch(NamedTuple):
    """What has been typed to narrow the list of creatures."""

    text: str = ""


def _matches(creature: Listing, search: str) -> bool:
    name = name_key(creature.name)
    return all(name_key(word) in name for word in search.split())


def creature_row(creature: Creature, destination: Destination, title: str) -> Element:
    """Draw a creature in a list. A tap asks how many are wanted."""
    detail = GAMES[creature.game].combat.fighters.describe(creature)
    choose = opens(HOW_MANY_SHEET, destination, creature.id)
    read = opens(OVERVIEW_SHEET, creature.id)
    sheet = button("narrow", read, "Sheet", aria_label=f"Sheet of {creature.title}")
    return row(list_button(title, detail, choose), sheet, edit_button(creature))


def new_creature_buttons(state: State, destination: Destination) -> Child:
    """Draw New foe and, in a game that has stat blocks, Paste."""
    buttons = [button("", do(new_creature, destination), "New foe")]
    if game_of(state, destination).combat.stat_blocks:
        buttons.append(button("", opens(PASTE_SHEET, destination), "Paste…"))
    return buttons


@draws(CREATURES_SHEET)
def _creatures_sheet(state: State, destination: Destination) -> SheetContent:
    game = game_of(state, destination)
    saved = list_creatures(state.records, game.key)
    search = state.selection(CreatureSearch).text
    found = [creature for creature in saved if _matches(creature, search)]
    found.sort(key=lambda creature: creature.name.casefold())
    listed = filter(None, (state.records.get(Creature, each.id) for each in found[:_MOST_LISTED]))
    search_field = None
    if search or len(saved) >= _FEWEST_TO_SEARCH:
        search_field = text_field(
            "Search", search, "", lambda text: do(select, CreatureSearch(text))
        )
    if not saved:
        advice = "A creature is saved once. You can then add any number of it to a fight."
    elif not found:
        advice = f"No creature’s name has {quoted(search)} in it."
    elif len(found) > _MOST_LISTED:
        advice = f"Search to find the other {plural(len(found) - _MOST_LISTED, 'creature')}."
    else:
        advice = "Tap a creature to choose how many."
    return SheetContent(
        "Creatures",
        row(new_creature_buttons(state, destination)),
        search_field,
        h(
            "div.stack",
            [creature_row(each, destination, each.title) for each in listed],
        ),
        hint(advice),
    )


@draws(HOW_MANY_SHEET)
def _how_many_sheet(state: State, destination: Destination, creature_id: str) -> SheetContent:
    creature = state.need(Character, creature_id)
    choose = do_with(choose_how_many, destination, creature_id)
    counts = range(1, FIGHTERS.high + 1)
    if not destination.scene:
        return SheetContent(
            creature.title, hint("How many join the fight?"), number_grid(counts, choose)
        )
    _, step = fight_step(state, destination)
    count = step.foes.count(creature_id)
    return SheetContent(
        creature.title,
        hint("How many are in this step’s fight?"),
        number_grid(counts, choose, count),
        button("", choose(0), "None") if count else None,
    )
