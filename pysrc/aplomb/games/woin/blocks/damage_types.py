"""Reading the types of damage that follow an attack's damage dice, as in "2d6 piercing/poison"."""

import re

from aplomb.rules import resistance

_KNOWN = (*resistance.MATERIALS, *resistance.DAMAGE_TYPES)
TYPE = rf"\b(?:{'|'.join(_KNOWN)})\b"  # a pattern for any type or material that the rules know
# The next word of a list, with whatever joins it to the word before.
_NEXT_WORD = re.compile(
    r"(?P<join>(?:[ ,/&+]|\b(?:and|or|plus)\b)*+)(?P<word>cold[ -]iron|[a-z]++)"
)
_ENDS_IN_DAMAGE = re.compile(r"(?:[ /][a-z]++)?? (?:damage|dmg)\b")
_SHORT_FORMS = {
    "pierce": "piercing",
    "slash": "slashing",
    "bludgeon": "bludgeoning",
    "crush": "crushing",
    "elec": "electricity",
    "psi": "psionic",
    "cold-iron": "cold iron",
}
_NEVER_TYPES = ("damage", "dmg", "range", "reach", "burst", "cone", "no", "extra", "per", "to")
_SHORTEST_CORRECTED = 5  # letters; a shorter word is often another word, as "iron" is not "ion"


def _without_one_letter(word: str) -> set[str]:
    return {word[:index] + word[index + 1 :] for index in range(len(word))}


def known_type(word: str) -> str:
    """Give the type that a word stands for, even if one letter is wrong; or else nothing."""
    word = _SHORT_FORMS.get(word, word)
    if word in _KNOWN:
        return word
    if not _SHORTEST_CORRECTED <= len(word) <= max(map(len, _KNOWN)) + 1:
        return ""
    variants = {word} | _without_one_letter(word)
    for name in _KNOWN:
        is_long = len(name) > _SHORTEST_CORRECTED
        if is_long and variants & ({name} | _without_one_letter(name)):
            return name
    return ""


def split_types(words: str) -> tuple[str, str]:
    """Give the types in the words after damage dice, as "piercing/poison", and the words left.

    A word that the rules do not know is a type only after a slash, or just before "damage".
    """
    words = re.sub(r"^ ?(?:points? )?of\b", "", words)
    types: list[str] = []
    at = 0
    while (match := _NEXT_WORD.match(words, at)) and match["word"] not in _NEVER_TYPES:
        name = known_type(match["word"])
        is_first = not types and not match["join"].strip()
        is_before_damage = is_first and _ENDS_IN_DAMAGE.match(words, match.end())
        if not name and ("/" in match["join"] or is_before_damage):
            name = match["word"]
        if not name:
            break
        types.append(name)
        at = match.end()
    return "/".join(dict.fromkeys(types)), re.sub(r"^ ?(?:damage|dmg)\b", "", words[at:])
