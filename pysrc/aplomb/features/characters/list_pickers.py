"""The sheets that give a character skills and weapons from their game's lists, one tap each."""

from typing import NamedTuple

from aplomb.app import Sheet, State, do, edit_record, go_back, select
from aplomb.features.characters.sheets import (
    NAMED_ROLL_SHEET,
    SKILL_LIST_SHEET,
    WEAPON_LIST_SHEET,
    WEAPON_SHEET,
)
from aplomb.games.catalogue import GAMES
from aplomb.model import Character, DamageFormula, NamedRoll, signed
from aplomb.model.immutable import replace
from aplomb.rules.olde_lists import Skill, Weapon
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    option_buttons,
    with_signed_values,
)


class RankToGive(NamedTuple):
    """The rank that a tap gives a skill."""

    rank: int = 0


def as_named_roll(skill: Skill, rank: int) -> NamedRoll:
    """Make a listed skill a character's own. With two stats it names neither, to use the better."""
    return NamedRoll(skill.name, skill.stats[0] if len(skill.stats) == 1 else "", rank)


def _with_rolls(state: State, character: Character, rolls: list[NamedRoll]) -> State:
    return edit_record(state, character, replace(character, rolls=tuple(rolls)))


def _tap_skill(state: State, character: Character, skill: Skill, rank: int) -> State:
    """Give a character a skill at this rank, or take it away if they have just that already."""
    rolls = list(character.rolls)
    own = character.skill_named(skill.name)
    if own is None:
        rolls.append(as_named_roll(skill, rank))
    elif own.skill == rank:
        rolls.remove(own)
    else:
        rolls[rolls.index(own)] = replace(own, skill=rank)
    return _with_rolls(state, character, rolls)


def _own_weapon(character: Character, weapon: Weapon) -> NamedRoll | None:
    matches = (each for each in character.rolls if each.uses_skill == weapon.skill)
    return next((each for each in matches if each.name == weapon.name), None)


def as_weapon(weapon: Weapon) -> NamedRoll:
    """Make a listed weapon a character's own."""
    damage = DamageFormula(1, weapon.sides)
    return NamedRoll(weapon.name, weapon.stat, damage=damage, uses_skill=weapon.skill)


def _tap_weapon(state: State, character: Character, weapon: Weapon) -> State:
    """Give a character a weapon, or take it away if they have it."""
    if own := _own_weapon(character, weapon):
        return _with_rolls(state, character, [each for each in character.rolls if each != own])
    return _with_rolls(state, character, [*character.rolls, as_weapon(weapon)])


def _go_on_to_weapons(state: State, character_id: str) -> State:
    return go_back(state).with_sheet(WEAPON_LIST_SHEET, character_id)


def _type_another(state: State, editor: Sheet[[str, int]], character: Character) -> State:
    """Swap the list for the editor of a new skill or weapon."""
    return go_back(state).with_sheet(editor, character.id, len(character.rolls))


def _groups(buttons_by_title: dict[str, list[Element]]) -> Child:
    return [
        [h("h3", title), h("div.options", buttons, role="group", aria_label=title)]
        for title, buttons in buttons_by_title.items()
    ]


@draws(SKILL_LIST_SHEET)
def _skill_list_sheet(state: State, character_id: str) -> SheetContent:
    character = state.need(Character, character_id)
    game = GAMES[character.game]
    rank = state.selection(RankToGive).rank
    groups: dict[str, list[Element]] = {}
    for skill in game.skill_list().skills:
        own = character.skill_named(skill.name)
        label = [skill.name, h("small.rank", f" {signed(own.skill)}")] if own else [skill.name]
        tap = do(_tap_skill, character, skill, rank)
        group = groups.setdefault(" or ".join(skill.stats), [])
        group.append(button("skill", tap, label, aria_pressed=own is not None))
    ranks = {each: name for each, name in (game.skill_field.names or {}).items() if each >= 0}
    rank_buttons = option_buttons(
        "Rank to give", with_signed_values(ranks), rank, lambda each: do(select, RankToGive(each))
    )
    return SheetContent(
        "Skills",
        h("div.strip.pinned", h("b", "As"), rank_buttons),
        hint("Tap each skill to give it that rank. A second tap takes it away."),
        _groups(groups),
        button("", do(_type_another, NAMED_ROLL_SHEET, character), "Type another skill"),
        h(
            "div.row.built",
            button("", do(go_back), "Done"),
            button("primary", do(_go_on_to_weapons, character_id), "Next: weapons"),
        ),
    )


@draws(WEAPON_LIST_SHEET)
def _weapon_list_sheet(state: State, character_id: str) -> SheetContent:
    """List the weapons by skill, with those that the character is trained in first."""
    character = state.need(Character, character_id)
    weapons = GAMES[character.game].skill_list().weapons
    groups: dict[str, list[Element]] = {}
    for weapon in sorted(weapons, key=lambda each: not character.skill_named(each.skill)):
        title = weapon.skill
        if own := character.skill_named(weapon.skill):
            title += f" {signed(own.skill)}"
        elif not character.foe:
            title += ", untrained"
        tap = do(_tap_weapon, character, weapon)
        has_it = _own_weapon(character, weapon) is not None
        label = f"{weapon.name} d{weapon.sides}"
        groups.setdefault(title, []).append(button("", tap, label, aria_pressed=has_it))
    return SheetContent(
        "Weapons",
        _groups(groups),
        h(
            "div.row.built",
            button("", do(_type_another, WEAPON_SHEET, character), "Type another"),
            button("primary", do(go_back), "Done"),
        ),
    )
