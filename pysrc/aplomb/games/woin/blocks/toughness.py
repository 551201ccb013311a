"""Reading HEALTH, ACTIONS, VULN and IMMUNE, and what is said of SOAK after its number."""

import re

from aplomb.games.woin.blocks.abilities import find_protections
from aplomb.games.woin.blocks.creature import Toughness
from aplomb.games.woin.blocks.damage_types import TYPE, split_types
from aplomb.games.woin.blocks.numbers import NUMBER, Notes
from aplomb.games.woin.blocks.text import PUNCTUATION, Text
from aplomb.games.woin.resistances import read_immune, read_vuln
from aplomb.rules.limits import Limit
from aplomb.rules.resistance import DAMAGE_TYPES

_LEFT_OUT = "It was left out."
_LONGEST_LINE = 400
_COUNTED = re.compile(rf"(?:health|actions)\+?:? ?({NUMBER}|\S*)(.*)")
# What is left of full HEALTH, as players write it: "17/24" or "17 of 24".
_LEFT_OF_FULL = re.compile(r"([0-9]{1,5}+) ?(?:/|of) ?([0-9]{1,5}+)(?![-.,/]?[0-9])(.*)")
_LISTED = re.compile(r"(?:vuln|immun)[a-z]{0,9}?(?:\b|(?=[0-9]))[:= ]*(?:to )?(.*)")
_NATURAL = re.compile(
    r"natural|\b(?:hide|skin|scales|scaly|shell|chitin\w*|carapace|fur|pelt|bark|stone|bones?"
    r"|exoskeleton|blubber|feathers|plating|chassis)\b(?! armou?r)"
)
_ARMOUR = re.compile(
    r"armou?r\b|mail\b|suit\b|plate\b|\b(?:leathers?|jerkin|vest|padded|kevlar|weave|coat|jacket"
    r"|longcoat|cuirass|brigandine|mesh|lining|robes?|chain|studded|splint|banded|riot)\b"
)
# Signs that the words after a SOAK do more than describe it.
_RULE = re.compile(
    r"[0-9]|\b(?:vs?|versus|against|only|except|unless|when|while|if|requires?|incorporeal)\b"
    rf"|{TYPE}"
)
# A DEFENSE that no attack can beat, as in "MENTAL DEFENSE 15 (immune)".
_IMMUNE_DEFENCE = re.compile(r"(melee|ranged|mental|vital) ?def.*immune", re.I)


def _read_count(lines: list[str], limit: Limit, notes: Notes) -> tuple[int | None, str]:
    """Read HEALTH or ACTIONS, and give any remark that follows the number."""
    if len(set(lines)) > 1:
        notes.add("; ".join(lines), f"{limit.name} is printed more than once. {_LEFT_OUT}")
        return None, ""
    match = _COUNTED.match(lines[0].lower()) if lines else None
    if match is None:
        return None, ""
    value, remark = match.groups()
    if limit.name == "HEALTH" and (both := _LEFT_OF_FULL.match(value + remark)):
        left, full = int(both[1]), int(both[2])
        if left <= full:
            value, remark = both[2], both[3]
        if left < full:
            notes.add(lines[0], f"{full} was used as full HEALTH. No wounds were read from it.")
    if re.match(r" ?[-+/x×*d] ?[0-9]| [0-9]|[a-z%](?![a-z])", remark):  # the number runs on
        value = ""
    return notes.read_number(value, limit, lines[0], _LEFT_OUT), remark.strip(PUNCTUATION)


def _read_list(lines: list[str]) -> list[str]:
    matches = (_LISTED.match(line.lower()) for line in lines)
    return [match[1].strip(PUNCTUATION) for match in matches if match]


def _read_soak_remark(line: str) -> tuple[bool | None, list[str], bool]:
    """Give whether a SOAK is natural, any immunities in its bracket, and whether it has a rule."""
    remark = re.sub(rf"^soak ?[:=]? ?(?:{NUMBER}|-|none)?", "", line.lower())
    remark, _, immune = remark.partition("immune")
    immunities = [immune.strip(PUNCTUATION + ")").removeprefix("to ")] if immune else []
    is_natural = None
    has_rule = False
    for words in re.split("[,;()]", remark):
        if _NATURAL.search(words):
            is_natural = is_natural is not False
        elif _ARMOUR.search(words):
            is_natural = False
        elif words.strip(PUNCTUATION) not in ("", "none"):
            has_rule = True
    return is_natural, immunities, has_rule or bool(_RULE.search(remark))


def read_soak_types(line: str) -> str:
    """Give the types in a line such as "SOAK 5 (heat)", if its bracket holds nothing else."""
    match = re.fullmatch(rf"soak ?[:=]? ?{NUMBER} ?\(([^()]*)\)[.,;]?", line.lower().strip())
    types, rest = split_types(match[1]) if match else ("", "")
    are_known = all(name in DAMAGE_TYPES for name in types.split("/"))
    return types[:120] if are_known and rest.strip() in ("", "only") else ""


def _join(parts: list[str], separator: str, notes: Notes) -> str:
    """Join as many parts as can be saved. Half of one could mislead, so each is kept or noted."""
    kept: list[str] = []
    for part in dict.fromkeys(parts):
        if len(separator.join([*kept, part])) <= _LONGEST_LINE:
            kept.append(part)
        else:
            notes.add(part, f"A line may have {_LONGEST_LINE} characters. {_LEFT_OUT}")
    return separator.join(kept)


def is_immune_to_mental(fields: list[str]) -> bool:
    """Say whether a block's MENTAL DEFENSE is marked as immune."""
    return any(re.match(r"mental ?def[a-z]*[-0-9:( ]*immune\)?$", each, re.I) for each in fields)


def read_toughness(
    fields: list[str], prose: list[Text], notes: Notes, *, mindless: bool
) -> Toughness:
    """Read these lines from among a block's fields, each of which is given whole, as printed.

    `prose` is the rest of the block, where an ability may protect the creature too.
    """

    def starting(word: str) -> list[str]:
        return [field for field in fields if field.lower().startswith(word)]

    if not starting("health"):
        notes.add_missing("HEALTH")
    health, remark = _read_count(starting("health"), Limit("HEALTH", 1, 99_999), notes)
    actions, _ = _read_count(starting("actions"), Limit("ACTIONS", 1, 20), notes)
    for_the_gm = starting("health")[:1] if remark else []

    vuln = [text for text in _read_list(starting("vuln")) if any(read_vuln(text))]
    immune = _read_list(starting("immun"))
    soak_is_natural = None
    soak_types = read_soak_types(starting("soak")[0]) if len(starting("soak")) == 1 else ""
    for line in starting("soak"):
        soak_is_natural, immunities, has_rule = _read_soak_remark(line)
        immune += immunities
        if has_rule and not soak_types:
            for_the_gm.append(line)
    for_the_gm += [
        each for each in fields if _IMMUNE_DEFENCE.match(each) and not is_immune_to_mental([each])
    ]
    toughness = Toughness(
        health,
        actions,
        soak_is_natural,
        soak_types=soak_types,
        vuln=_join(vuln, ", ", notes),
        immune=_join([text for text in immune if any(read_immune(text))], ", ", notes),
    )
    for_the_gm += find_protections(prose, toughness, notes, mindless=mindless)
    return toughness._replace(notes=_join(for_the_gm, "; ", notes))
