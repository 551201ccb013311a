"""The sheet that makes a new hero by their game's book, one question at a time.

Each answer opens the sheet again with one more argument, so Back takes an answer back.
"""

from collections.abc import Callable

from aplomb.app import State, Tap, do, edit_record, set_sheet_input
from aplomb.features.characters.list_pickers import as_named_roll, as_weapon
from aplomb.features.characters.sheets import MAKING_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.games.making import Finishing, MadeHero, Question
from aplomb.model import Character, signed
from aplomb.model.immutable import replace
from aplomb.rules.olde_lists import Weapon
from aplomb.ui import Child, SheetContent, button, draws, h, hint, opens, text_field

Finish = Callable[[Finishing], MadeHero]
_LONG_DETAIL = 12  # letters, past which an answer needs a whole row


def making_button(state: State, character: Character) -> Child:
    """Offer the book's way, for a hero who has just been started and has no skills yet."""
    is_new = state.unsaved is not None and state.unsaved.id == character.id
    if not is_new or character.foe or character.rolls:
        return None
    making = GAMES[character.game].hero_making()
    if making is None:
        return None
    text = [h("b", "Make a hero by the book"), " ", h("small", making.outline)]
    start = button("item.primary.by-the-book", opens(MAKING_SHEET, character.id, ()), text)
    return [start, hint("Or fill in any hero yourself:")]


def _as_made(character: Character, finish: Finish, finishing: Finishing) -> Character:
    made = finish(finishing)
    rolls = [as_named_roll(skill, rank) for skill, rank in made.ranks.items()]
    rolls += map(as_weapon, finishing.weapons)
    own = {named.identity for named in character.rolls}  # another tab may have added some
    return replace(
        character,
        stats=tuple(replace(stat, value=made.stats[stat.name]) for stat in character.stats),
        rolls=(*character.rolls, *(named for named in rolls if named.identity not in own)),
        defences=(made.defence,),
        armour=made.armour,
        own_notes="\n".join(filter(None, (character.own_notes, made.own_notes))),
    )


def _save(state: State, character: Character, finish: Finish) -> State:
    """Give a hero all that was chosen, as one edit, and close every sheet."""
    made = _as_made(character, finish, state.sheet_input(Finishing))
    return replace(edit_record(state, character, made), sheets=())


def _set_fields(state: State, character: Character, finish: Finish, text: str) -> State:
    """Keep the fields that have been typed, or refuse now if the hero could not be saved."""
    finishing = state.sheet_input(Finishing)._replace(fields=text)
    edit_record(state, character, _as_made(character, finish, finishing))
    return state.with_sheet_input(finishing)


def _weapon_buttons(character: Character, made: MadeHero, finishing: Finishing) -> Child:
    """Draw a button for each weapon that the hero is trained with, the best skill first."""

    def tap(weapon: Weapon) -> Tap:
        others = tuple(each for each in finishing.weapons if each != weapon)
        weapons = others if weapon in finishing.weapons else (*others, weapon)
        return do(set_sheet_input, finishing._replace(weapons=weapons))

    weapons = GAMES[character.game].skill_list().weapons
    groups: list[Child] = []
    for skill, rank in made.ranks.items():
        buttons = [
            button(
                "", tap(each), f"{each.name} d{each.sides}", aria_pressed=each in finishing.weapons
            )
            for each in weapons
            if each.skill == skill.name
        ]
        if buttons:
            options = h("div.options", buttons, role="group", aria_label=skill.name)
            groups += [h("h3", f"{skill.name} {signed(rank)}"), options]
    advice = hint("Tap each weapon that you carry. The first is the one that you hold ready.")
    return [advice, groups] if groups else None


def _finishing_sheet(state: State, character: Character, finish: Finish) -> SheetContent:
    finishing = state.sheet_input(Finishing)
    made = finish(finishing)

    def rename(name: str) -> Tap:
        return do(edit_record, character, replace(character, name=name))

    def set_fields(text: str) -> Tap:
        return do(_set_fields, character, finish, text)

    fields = text_field(made.fields_title, finishing.fields, "herbs, history", set_fields)
    return SheetContent(
        "Name and weapons",
        h("p.made", made.summary),
        text_field("Name", character.name, "Briven", rename),
        fields if made.fields_title else None,
        _weapon_buttons(character, made, finishing),
        map(hint, made.notes),
        h(
            "div.built",
            h("p", made.defence_sum, aria_live="polite"),
            button("primary", do(_save, character, finish), "Done"),
        ),
    )


@draws(MAKING_SHEET)
def _making_sheet(state: State, character_id: str, answers: tuple[str, ...]) -> SheetContent:
    character = state.need(Character, character_id)
    making = GAMES[character.game].hero_making()
    assert making
    step = making.after(answers)
    if not isinstance(step, Question):
        return _finishing_sheet(state, character, step)
    buttons = [
        button(
            "item",
            opens(MAKING_SHEET, character_id, (*answers, answer)),
            [h("b", answer), " ", h("small", detail)],
        )
        for answer, detail in step.options.items()
    ]
    is_wordy = any(len(detail) > _LONG_DETAIL for detail in step.options.values())
    return SheetContent(
        step.title,
        hint(step.advice),
        h("div.answers.wordy" if is_wordy else "div.answers", buttons),
    )
