"""Reading the words of a VULN or an IMMUNE line, whether they were pasted or typed."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from aplomb.model import AttackSpec, Resistance
from aplomb.rules import conditions, resistance

_NOTHING = ("", "none", "no", "nil", "n/a", "nothing")
_SEPARATOR = re.compile(r"[,;/&+]|\band\b|\bor\b")
# One entry of a list, which ends at a comma or a semicolon that is outside any brackets.
_ENTRY = re.compile(r"(?:[^,;()]|\([^()]*+\)?)++")
_DICE = re.compile(r"\+?([0-9]{0,2}) ?d6")
# Words around a name that add nothing to it, as in "all blunt attacks".
_FILLER = re.compile(r"\b(?:all|any|to|vs?|from|the|attacks?|damage|weapons?|conditions?)\b|[().:]")
CONDITION_NAMES = conditions.names_by_word(conditions.WOIN)
_IMMUNITIES = (*resistance.DAMAGE_TYPES, *CONDITION_NAMES, resistance.MENTAL)
# These are for the GM to remember, but cannot change what a hit deals.
_ONLY_A_REMINDER = re.compile(
    r"HEALTH\b.*|(?:IMMUNE )?diseases?|diseased|poison|venom|madness|grab(?:s|bed)?|grappled?"
    r"|knock(?:down|back)|trip|push",
    re.I,
)
# An exception may reverse the sense of every name that follows it, and narrow the one before.
_EXCEPTION = re.compile(r"\b(?:except|unless|but|not|other than|apart from)\b")
# These narrow only the entry that they are in, as in "fire and cold while it rages".
_NARROWED = re.compile(r"\b(?:non|only|while|when|if|in|mental conditions?)\b|[a-z] ?\(")


class Understood(NamedTuple):
    """A VULN or an IMMUNE line, sorted into what the app applies and what the GM must judge."""

    applied: tuple[tuple[str, int], ...]  # each name, with its dice if it is a VULN
    unjudged: tuple[str, ...]

    def __str__(self) -> str:
        return ", ".join(f"{dice}d6 {name}" if dice else name for name, dice in self.applied)


def _bare_name(words: str) -> str:
    name = " ".join(_FILLER.sub(" ", words).split()).strip("- ")
    return name[:-1] if name.endswith("s") and name[:-1] in resistance.DAMAGE_TYPES else name


def _split_at_dice(entry: str) -> list[str]:
    """Split VULNs that have no comma between them: "1d6 fire and 2d6 cold", "fire 1d6 cold 2d6"."""
    if len(_DICE.findall(entry)) < 2:
        return [entry]
    if _DICE.match(entry.strip()):
        return re.split(r"(?<=[a-z)])(?: and | ?[&/] ?| )(?=[0-9]{1,2} ?d6)", entry.strip())
    return re.split(r"(?:(?<=d6)|(?<=d6\)))(?: and | ?[&/] ?| )(?=[a-z])", entry)


@lru_cache(maxsize=64)
def read_vuln(text: str) -> Understood:
    """Read such as "1d6 electricity, 2d6 ion", "cold (1d6)" or "holy"."""
    applied, unjudged = [], []
    text = text.lower()
    for entry in (part for each in _ENTRY.findall(text) for part in _split_at_dice(each)):
        counts = _DICE.findall(entry)
        dice = int(counts[0] or 1) if counts else 1
        names = [_bare_name(part) for part in _SEPARATOR.split(_DICE.sub(" ", entry))]
        names = [name for name in names if name]
        if not counts and (entry.strip(" .-–—") in _NOTHING or names == ["none"]):
            continue
        if len(counts) > 1 or not dice or not names or not all(map(_is_short_name, names)):
            unjudged.append(entry.strip())
        else:
            applied += [(name, dice) for name in names]
    return Understood(tuple(dict.fromkeys(applied)), tuple(unjudged))


def _is_short_name(name: str) -> bool:
    """Say whether words could be a type of damage, or a material such as cold iron."""
    return bool(re.fullmatch(r"[a-z]+|cold[ -]iron", name))


@lru_cache(maxsize=64)
def read_immune(text: str) -> Understood:
    """Read a list of types of damage and of conditions, such as "fire, Sick, mental attacks"."""
    text = text.lower()
    applied, unjudged = [], []
    for entry in _ENTRY.finditer(text):
        if _EXCEPTION.search(entry[0]):
            unjudged.append(text[entry.start() :].strip())
            break
        if _NARROWED.search(entry[0]):
            unjudged.append(entry[0].strip())
            continue
        for words in _SEPARATOR.split(entry[0].replace("n/a", "")):
            name = _bare_name(words)
            if name in _IMMUNITIES:
                applied.append((CONDITION_NAMES.get(name, name).lower(), 0))
            elif words.strip(" .-–—") not in _NOTHING:
                unjudged.append(words.strip())
    return Understood(tuple(dict.fromkeys(applied)), tuple(unjudged))


def immunities(immune: str, *, mindless: bool) -> frozenset[str]:
    """Give the standard name of each type of damage and each condition that has no effect."""
    names = {resistance.standard_type(name) for name, _ in read_immune(immune).applied}
    return frozenset(names | {resistance.MENTAL} if mindless else names)


def damage_types(text: str) -> list[str]:
    """List types of damage, however they were typed: "Fire, cold" is two."""
    parts = _SEPARATOR.split(text.lower())
    return [name for part in parts for name in re.findall(r"cold[ -]iron|\w+", part)]


def read_resistances(theirs: Resistance, armour: int) -> resistance.Resistances:
    """Give a fighter's SOAK, VULN and IMMUNE as the rules take them."""
    vulnerabilities: dict[str, int] = {}
    for name, dice in sorted(read_vuln(theirs.vuln).applied, key=lambda each: each[1]):
        vulnerabilities[resistance.standard_type(name)] = dice
    return resistance.Resistances(
        natural_soak=theirs.natural_soak,
        armour_soak=armour,
        vulnerabilities=vulnerabilities,
        immunities=immunities(theirs.immune, mindless=theirs.mindless),
        soak_types=frozenset(map(resistance.standard_type, damage_types(theirs.soak_types))),
    )


@lru_cache(maxsize=64)
def protection_against(attack: AttackSpec) -> resistance.Protection:
    """Work out what the defender's SOAK, VULN and IMMUNE do to an attack."""
    armour = attack.armour or 0
    theirs = attack.resistance
    if theirs is None:  # a roll from format 2 keeps its result, in which SOAK always counted
        return resistance.protection(resistance.Resistances(armour_soak=armour), (), 0)
    resistances = read_resistances(theirs, armour)._replace(exposure=attack.defender.exposure)
    own_dice = attack.damage.count + attack.power if attack.damage else 0
    is_mental = attack.defence_name == resistance.MENTAL
    return resistance.protection(
        resistances, damage_types(attack.style), own_dice, mental=is_mental
    )


def left_to_the_gm(theirs: Resistance, vulnerable_to: str = "") -> list[str]:
    """List the lines that the app cannot judge.

    They include a VULN to a material such as silver, unless the attack is known to be of it.
    """
    vuln, immune = read_vuln(theirs.vuln), read_immune(theirs.immune)
    materials = [
        f"{dice}d6 {name}"
        for name, dice in vuln.applied
        if name not in resistance.DAMAGE_TYPES and resistance.standard_type(name) != vulnerable_to
    ]
    lines = [theirs.notes] if theirs.notes else []
    if materials or vuln.unjudged:
        lines.append(f"VULN {', '.join([*materials, *vuln.unjudged])}")
    if immune.unjudged:
        lines.append(f"IMMUNE {', '.join(immune.unjudged)}")
    return lines


def may_change_a_hit(lines: Iterable[str]) -> bool:
    """Say whether any of what is left to the GM could make the app's result wrong."""
    clauses = (clause for line in lines for clause in line.split("; "))
    return not all(map(_ONLY_A_REMINDER.fullmatch, clauses))
