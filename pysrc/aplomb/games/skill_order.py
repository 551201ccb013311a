"""Which of a character's skills get the few buttons on the Roll tab."""

from collections.abc import Collection, Sequence

from aplomb.games.mechanics import RollChoice
from aplomb.model import Character, NamedRoll, name_key


def best_skills_first(
    character: Character, choices: Sequence[RollChoice], weapon_skills: Collection[str]
) -> list[tuple[RollChoice, NamedRoll]]:
    """Pair each skill with its choice: the pinned first, then the best, with weapon skills last.

    `choices` has one for each named roll. Nothing that a roll changes bears on the order.
    """
    used_by_weapons = (named.uses_skill for named in character.rolls)
    for_weapons = set(map(name_key, (*weapon_skills, *used_by_weapons)))

    def place(pair: tuple[RollChoice, NamedRoll]) -> tuple[bool, bool, int, str]:
        _, named = pair
        key = name_key(named.title)
        return not named.pinned, key in for_weapons, -named.skill, key

    pairs = zip(choices, character.rolls, strict=True)
    return sorted((pair for pair in pairs if not pair[1].is_weapon), key=place)
