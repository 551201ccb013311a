"""The questions that make a starting hero in Dungeons of Olde, and what the answers come to."""

from collections.abc import Generator, Mapping
from functools import partial
from typing import NamedTuple

from aplomb.games.making import Finishing, HeroMaking, MadeHero, Question, Questions
from aplomb.model import name_key, signed
from aplomb.rules import AplombError, olde
from aplomb.rules import olde_heroes as book
from aplomb.rules.olde_lists import SKILLS, WEAPONS, Skill

_NO_ARMOUR, _NO_SHIELD = "No armour", "No shield"


class _Choices(NamedTuple):
    stats: Mapping[str, int]
    package: str
    ranks: Mapping[str, int]  # by the skill's name
    armour: str
    shield: str


def _describe_stats(stats: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in stats.items())


def _ask_stats() -> Generator[Question, str, dict[str, int]]:
    """Ask for an array, and then for each stat's value while there is a choice."""
    arrays = {"/".join(map(str, array)): array for array in book.ARRAYS}
    advice = "These are your four stats. Next you say which value goes where."
    left = list(arrays[(yield Question("Choose an array", advice, dict.fromkeys(arrays, "")))])
    stats: dict[str, int] = {}
    for name in olde.STATS:
        value = left[0]
        if len(set(left)) > 1:
            advice = f"Still to place: {', '.join(map(str, left))}."
            if stats:
                advice = f"{_describe_stats(stats)}. {advice}"
            value = int((yield Question(f"Your {name}", advice, dict.fromkeys(map(str, left), ""))))
        stats[name] = value
        left.remove(value)
    return stats


def _describe_package(package: book.Package) -> str:
    return ", ".join(filter(None, (*package.gives, package.power)))


def _describe_set(name: str) -> str:
    skills = book.skills_in(name)
    return ", ".join(skills) if len(skills) > 1 else ""


def _ask_ranks(name: str) -> Generator[Question, str, dict[str, int]]:
    """Ask for a package's choices, and give the rank of each skill that it comes to."""
    package = book.PACKAGES[name]
    taken = list(package.gives)
    for choice in package.choices:
        options = {each: _describe_set(each) for each in choice}
        taken.append((yield Question("Choose one", f"A {name} takes one of these.", options)))
    ranks = {
        skill: book.APPRENTICE
        for each in taken
        if each != book.RAISE_A_SKILL
        for skill in book.skills_in(each)
    }
    if package.raises_a_skill or book.RAISE_A_SKILL in taken:
        known = {*ranks, *(skill.name for skill in SKILLS.values() if skill.is_common)}
        advice = "It rolls at +1. Your other skills are at Apprentice, +0."
        raised = yield Question(book.RAISE_A_SKILL, advice, dict.fromkeys(sorted(known), ""))
        ranks.pop(raised, None)
        ranks = {raised: book.JOURNEYMAN, **ranks}  # the best skill comes first
    return ranks


def _ask() -> Questions:
    stats = yield from _ask_stats()
    packages = {name: _describe_package(each) for name, each in book.PACKAGES.items()}
    package = yield Question("Choose a package", f"{_describe_stats(stats)}.", packages)
    ranks = yield from _ask_ranks(package)
    armours = {_NO_ARMOUR: ""} | {name: f"stops {each}" for name, each in book.ARMOUR.items()}
    armour = yield Question("Your armour", "It comes off the damage of each hit.", armours)
    shields = {_NO_SHIELD: ""} | {name: signed(each) for name, each in book.SHIELDS.items()}
    shield = yield Question("Your shield", "It adds to your Defense.", shields)
    return partial(_finish, _Choices(stats, package, ranks, armour, shield))


def _defence_parts(choices: _Choices, finishing: Finishing) -> dict[str, int]:
    """Give the shield's bonus, and the better of the ranks with it and with the first weapon."""
    parts = {}
    skills = [weapon.skill for weapon in finishing.weapons[:1]]
    if choices.shield != _NO_SHIELD:
        parts[choices.shield] = book.SHIELDS[choices.shield]
        skills.append(book.SHIELD_SKILL)
    ranks = {skill: choices.ranks.get(skill, min(olde.SKILL_RANKS)) for skill in skills}
    if ranks:
        best = max(ranks, key=ranks.__getitem__)
        parts[best] = ranks[best]
    return parts


def _with_fields(name: str, typed: str) -> list[str]:
    """Give a skill's name, or for Knowledge, a name for each field. It stays for any not named."""
    if name != book.KNOWLEDGE:
        return [name]
    fields = {name_key(each): each.strip() for each in typed.split(",") if each.strip()}
    if len(fields) > book.KNOWLEDGE_FIELDS:
        raise AplombError(f"That is {len(fields)} fields, and you have {book.KNOWLEDGE_FIELDS}.")
    return [*(f"{name} ({each})" for each in fields.values()), name][: book.KNOWLEDGE_FIELDS]


def _listed(name: str) -> Skill:
    """Give a skill of the game's list under a name that may add a field in brackets."""
    return SKILLS[name.partition(" (")[0]]._replace(name=name)


def _finish(choices: _Choices, finishing: Finishing) -> MadeHero:
    parts = _defence_parts(choices, finishing)
    defence = sum(parts.values())
    addends = ", ".join(f"{name} {signed(points)}" for name, points in parts.items())
    notes = []
    if power := book.PACKAGES[choices.package].power:
        notes.append(f"A {choices.package} also has {power}, for which the game has no rules yet.")
    if not any(weapon.skill in choices.ranks for weapon in WEAPONS):
        notes.append("The game lists no weapon for your skills. Add your own in the editor.")
    noted = [power] if power else []
    if choices.armour != _NO_ARMOUR:
        noted.append(f"Armour: {choices.armour}")
    if choices.shield != _NO_SHIELD:
        noted.append(f"Shield: {choices.shield}")
    return MadeHero(
        choices.stats,
        {
            _listed(name): rank
            for skill, rank in choices.ranks.items()
            for name in _with_fields(skill, finishing.fields)
        },
        book.ARMOUR.get(choices.armour, 0),
        defence,
        f"{choices.package}: {_describe_stats(choices.stats)}",
        f"Defense {signed(defence)}" + (f": {addends}" if addends else ""),
        notes,
        "Five fields of Knowledge" if book.KNOWLEDGE in choices.ranks else "",
        "\n".join(noted),
    )


MAKING = HeroMaking("An array, a package, then armour and weapons", _ask)
