"""What becomes of pasted text: a link in it is opened, and stat blocks become characters.

A stat block is the list of numbers and attacks that a rulebook prints for a creature.
"""

from collections.abc import Mapping
from typing import NamedTuple

from aplomb.app import OPEN_LINK, Announce, State, do_with, go_back
from aplomb.app.drafts import Drafts, TextField, drafts_in_open_sheet, submit_text
from aplomb.features.characters.actions import play_as
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.features.creatures.foes import add_foes, describe_count
from aplomb.features.creatures.pasted_creatures import IfSaved, save_pasted, saved_hero
from aplomb.features.creatures.sheets import CREATURES_SHEET, PASTE_SHEET, Destination
from aplomb.games.combat import PastedCreature
from aplomb.model import Character, Creature, plural
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.sharing import creatures
from aplomb.sharing.pasted import NoLinkError, find_link

# The title of the field, which is also the key of its draft.
PASTE_FIELD = "Paste a link, a message with one in it, or stat blocks"
_MOST_NAMES_IN_NOTICE = 4


class PasteChoice(NamedTuple):
    """What the GM has chosen for one pasted creature."""

    how_many: int = 0
    swaps_soak: bool = False  # whether natural SOAK is to be armour, or armour to be natural
    if_saved: IfSaved | None = None
    saved_as: str = ""  # its id, once it has been saved to be mended
    swaps_side: bool | None = False  # whether to take the other side; None until that is answered


class PasteChoices(NamedTuple):
    """The choices for a page of stat blocks."""

    by_creature: Mapping[str, PasteChoice] = {}  # the keys come from `_choice_key`


def pasted_text(state: State) -> str:
    draft = drafts_in_open_sheet(state).get(PASTE_FIELD)
    return draft.text if draft else ""


def open_pasted(state: State, text: str) -> State:
    """Open the link in pasted text. Stat blocks are only announced, as the sheet shows them."""
    if pasted := creatures.find(text):
        return state.with_effect(
            Announce(f"{plural(len(pasted), 'stat block')} read. Choose how many.")
        )
    try:
        return OPEN_LINK.first(state, find_link(text), False) or state
    except NoLinkError:
        raise AplombError(
            "That text has no Aplomb link in it, and no stat block. A stat block is known by "
            f"{creatures.describe_stat_block()}."
        ) from None


def paste_from_clipboard(state: State, text: str | None) -> State:
    """Submit the clipboard's text through the paste field, if its sheet is still open."""
    if not state.sheets or state.sheets[-1].sheet is not PASTE_SHEET:
        return state
    if not text:
        problem = "The clipboard is empty, or the browser would not give it. Paste into the field."
        return state.with_notice(problem, alert=True)
    field = TextField(PASTE_FIELD, on_submit=do_with(open_pasted), keeps_text=True)
    return submit_text(state, field, text)


def _choice_key(index: int, creature: PastedCreature) -> str:
    """Name a pasted creature so that its choices do not pass to another when the text changes."""
    return f"{index} {creature.character.name}"


def _first_choice(state: State, creature: PastedCreature, how_many: int) -> PasteChoice:
    """Give what is chosen before any tap.

    Adding a foe makes a phone the GM's, so a player is asked about one that could be a hero.
    """
    if state.is_gm or not (creature.character.foe and creature.other_side):
        return PasteChoice(how_many)
    if saved_hero(state, creature.other_side):
        return PasteChoice(how_many, swaps_side=True)
    return PasteChoice(swaps_side=None)


def choices_made(state: State, pasted: tuple[PastedCreature, ...]) -> list[PasteChoice]:
    """Give what is chosen for each creature. The count starts at 1 for a lone one, or else at 0."""
    choices = state.selection(PasteChoices).by_creature
    how_many = 1 if len(pasted) == 1 else 0
    made = [
        choices.get(_choice_key(index, each)) or _first_choice(state, each, how_many)
        for index, each in enumerate(pasted)
    ]
    # One that was saved to be mended, and then deleted, is no longer wanted.
    return [
        PasteChoice(swaps_side=each.swaps_side)
        if each.saved_as and not mended_version(state, each)
        else each
        for each in made
    ]


def set_choice(state: State, index: int, creature: PastedCreature, choice: PasteChoice) -> State:
    choices = {**state.selection(PasteChoices).by_creature, _choice_key(index, creature): choice}
    return state.with_selection(PasteChoices(choices))


def as_chosen(creature: PastedCreature, choice: PasteChoice) -> Character:
    """Give a pasted character with the side and the sort of SOAK that were chosen for them."""
    character = creature.character
    if choice.swaps_side and creature.other_side:
        character = creature.other_side
    if not choice.swaps_soak:
        return character
    swapped = character.with_resistance(natural_soak=character.armour)
    return replace(swapped, armour=character.resistance.natural_soak)


def is_foe(creature: PastedCreature, choice: PasteChoice) -> bool:
    return choice.swaps_side is not None and as_chosen(creature, choice).foe


def hero_to_update(state: State, creature: PastedCreature, choice: PasteChoice) -> Character | None:
    """Give the saved hero whom a pasted sheet will update, as things are chosen."""
    if not choice.how_many or choice.if_saved == "both" or choice.saved_as:
        return None
    return saved_hero(state, as_chosen(creature, choice))


def _list_names(names: list[str]) -> str:
    if len(names) > _MOST_NAMES_IN_NOTICE:
        return plural(len(names), "stat block")
    return ", ".join(names)


def add_and_mend(state: State, index: int) -> State:
    """Save one pasted creature and open its editor. The rest of the page waits beneath."""
    pasted = creatures.find(pasted_text(state))
    creature, choice = pasted[index], choices_made(state, pasted)[index]
    if not choice.how_many and saved_hero(state, as_chosen(creature, choice)):
        choice = choice._replace(if_saved="both")  # nobody has asked to update the saved one
    state, saved = save_pasted(state, as_chosen(creature, choice), creature, choice.if_saved)
    choice = choice._replace(how_many=choice.how_many or 1, saved_as=saved.id)
    state = set_choice(state, index, creature, choice).undoable("adding", f"adding {saved.title}")
    return state.with_sheet(CHARACTER_SHEET, saved.id)


def mended_version(state: State, choice: PasteChoice) -> Character | None:
    """Give the hero or the creature that was saved from the page to be mended, if there is one."""
    records = state.records
    return records.get(Creature, choice.saved_as) or records.get(Character, choice.saved_as)


def _leave_paste(state: State, destination: Destination) -> State:
    state = go_back(state) if destination.scene else state.back_at_table()
    if state.sheets and state.sheets[-1].sheet is CREATURES_SHEET:
        state = go_back(state)
    return state.with_selection(Drafts()).with_selection(PasteChoices())


def add_chosen(state: State, destination: Destination) -> State:
    """Save each pasted creature that is wanted, and add so many of it to the fight or the step."""
    pasted = creatures.find(pasted_text(state))
    old_ids = {character.id for character in state.records.all(Character)}
    was_running_a_fight = state.is_running_a_fight
    added: list[str] = []
    updated: list[str] = []
    for creature, choice in zip(pasted, choices_made(state, pasted), strict=True):
        if not choice.how_many:
            continue
        names = updated if hero_to_update(state, creature, choice) else added
        saved = mended_version(state, choice)
        if saved is None:
            state, saved = save_pasted(
                state, as_chosen(creature, choice), creature, choice.if_saved
            )
        if isinstance(saved, Creature):
            state = add_foes(state, destination, saved, choice.how_many)
        elif not (destination.scene or was_running_a_fight):
            state = play_as(state, saved.id)
        names.append(describe_count(saved, choice.how_many))
    newcomers = [each for each in state.characters if each.id not in old_ids]
    if newcomers and not state.character:  # foes do not displace the chosen character
        state = state.with_table(character=newcomers[0].id)
    done = {"Added": added, "Updated": updated}
    notice = " ".join(f"{verb} {_list_names(names)}." for verb, names in done.items() if names)
    undone = f"adding {_list_names(added)}" if added else f"updating {_list_names(updated)}"
    return _leave_paste(state, destination).with_notice(notice).undoable("paste", undone)


def save_all(state: State, destination: Destination) -> State:
    """Save every pasted creature for later, and add none to a fight."""
    pasted = creatures.find(pasted_text(state))
    pairs = zip(pasted, choices_made(state, pasted), strict=True)
    foes = [pair for pair in pairs if is_foe(*pair)]
    for creature, choice in foes:
        if not mended_version(state, choice):
            state, _ = save_pasted(state, as_chosen(creature, choice), creature, choice.if_saved)
    saved = plural(len(foes), "creature")
    state = _leave_paste(state, destination).with_notice(f"Saved {saved}, under Fight, Fighters.")
    return state.undoable("paste", f"saving {saved}")
