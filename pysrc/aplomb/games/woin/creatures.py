"""Turning what was read from a stat block into a character, and the preview's notes on it."""

from aplomb.games.combat import PastedCreature
from aplomb.games.woin.blocks import reader
from aplomb.games.woin.blocks import toughness as toughness_lines
from aplomb.games.woin.blocks.creature import Attack, Attribute, Skill, StatBlock
from aplomb.games.woin.blocks.typed import read_typed_attack
from aplomb.model import NAMED_ROLLS, Character, NamedRoll, Resistance, Stat, name_key
from aplomb.rules import limits, woin

# POW, the one optional attribute. Stat blocks print it under other names, such as MAG or PSI.
_POWER = woin.ATTRIBUTES[-1]


def _sort_attributes(creature: StatBlock) -> tuple[dict[str, Attribute], list[Attribute]]:
    """Give a creature's attributes by name, and the extras that a character has no place for.

    If POW is not printed, the first attribute with an unusual name takes its place.
    """
    by_name = {attribute.name: attribute for attribute in creature.attributes}
    extras = [each for each in creature.attributes if each.name not in woin.ATTRIBUTES]
    if extras and _POWER not in by_name:
        by_name[_POWER] = extras.pop(0)
    return by_name, extras


def _as_stat(name: str, attribute: Attribute | None) -> Stat:
    """Make a stat, which keeps the printed name and dice only where they are not the usual ones."""
    if attribute is None:
        return Stat(name, 0)
    has_usual_dice = attribute.dice == woin.score_dice(attribute.score)
    return Stat(
        name,
        attribute.score,
        alias="" if attribute.name == name else attribute.name,
        printed_dice=None if has_usual_dice else attribute.dice,
    )


def _skill_roll(skill: Skill) -> NamedRoll:
    """Make a named roll that has a skill's printed dice, even if its score would give others."""
    score = skill.score
    if not score or woin.score_dice(score) != skill.dice:
        score = skill.dice * (skill.dice + 1) // 2  # the lowest score that gives those dice
    return NamedRoll(skill.name, stat="", skill=min(score, limits.SCORE.high))


def as_weapon(attack: Attack) -> NamedRoll:
    return NamedRoll(
        attack.name,
        stat="",
        damage=attack.damage,
        printed_dice=attack.dice,
        defence_name=attack.defence_name,
        damage_type=attack.damage_type,
        remark=attack.remark,
    )


def _named_rolls(creature: StatBlock, extra_attributes: list[Attribute]) -> list[NamedRoll]:
    """List a creature's rolls: its attacks, PERCEPTION, any extra attributes, and its skills."""
    rolls = [as_weapon(attack) for attack in creature.attacks]
    if creature.perception is not None:
        rolls.append(NamedRoll("Perception", stat="", printed_dice=creature.perception))
    for attribute in extra_attributes:
        dice = woin.score_dice(attribute.score) if attribute.dice is None else attribute.dice
        if creature.cap:
            dice = min(dice, creature.cap)
        rolls.append(NamedRoll(attribute.name, stat="", printed_dice=dice))
    # The printed PERCEPTION includes the skill of that name, and a skill may be listed twice.
    for skill in creature.skills:
        if all(each.is_weapon or name_key(each.name) != name_key(skill.name) for each in rolls):
            rolls.append(_skill_roll(skill))
    return rolls


def _cap_to_store(creature: StatBlock, grade: int) -> int:
    """Give the most dice that a creature may roll; or 0, to let its grade decide."""
    cap = creature.cap or 0
    if not (cap or creature.grade or creature.is_hero):
        cap = limits.POOL.high  # nothing printed limits a foe's pools
    if creature.is_hero and cap == woin.dice_cap(grade):
        return 0  # so that the cap rises with the hero's grade
    return cap


def _list_facts(creature: StatBlock) -> tuple[str, ...]:
    """List the lesser numbers that were read, for the preview to show."""
    facts = [f"{attribute.name} {attribute.score}" for attribute in creature.attributes]
    if creature.cap:
        facts.append(f"largest pool {creature.cap}d6")
    if creature.grade:
        facts.append(f"grade {creature.grade}")
    if creature.perception is not None:
        facts.append(f"PERCEPTION {creature.perception}d6")
    facts += [f"{skill.name} {skill.dice}d6" for skill in creature.skills]
    return tuple(facts)


def _as_pasted(game: str, creature: StatBlock) -> PastedCreature:
    """Make a creature's character, with 0 in place of each number that was not read."""
    attributes, extra_attributes = _sort_attributes(creature)
    rolls = _named_rolls(creature, extra_attributes)
    unused = [(note.text, note.reason) for note in creature.unused]
    if left_out := rolls[NAMED_ROLLS.most :]:
        why = f"A character holds {NAMED_ROLLS.most} rolls at most, so these were left out."
        unused.append((", ".join(named.name for named in left_out), why))
    grade = min(max(creature.grade or 5, limits.GRADE.low), limits.GRADE.high)
    toughness, soak = creature.toughness, creature.soak or 0
    is_natural = toughness.soak_is_natural
    if is_natural is None:
        is_natural = not creature.is_hero
    character = Character(
        id="",
        game=game,
        name=creature.name,
        stats=tuple(_as_stat(name, attributes.get(name)) for name in woin.ATTRIBUTES),
        rolls=tuple(rolls[: NAMED_ROLLS.most]),
        grade=grade,
        cap=_cap_to_store(creature, grade),
        foe=not creature.is_hero,
        defences=tuple(defence or 0 for defence in creature.defences),
        armour=0 if is_natural else soak,
        max_health=toughness.health or 0,
        resistance=Resistance(
            natural_soak=soak if is_natural else 0,
            soak_types=toughness.soak_types,
            vuln=toughness.vuln,
            immune=toughness.immune,
            mindless=creature.is_mindless,
            notes=toughness.notes,
        ),
        actions=toughness.actions or 2,
        initiative=creature.initiative or 0,
        prose=creature.prose,
    )
    other_side = None
    if creature.is_side_open:
        settled = creature._replace(is_hero=not creature.is_hero, is_side_open=False)
        other_side = _as_pasted(game, settled).character
    numbers = {"grade": creature.grade, "cap": creature.cap, "actions": toughness.actions}
    not_given = {name for name, value in numbers.items() if not value}
    return PastedCreature(
        character,
        defences=creature.defences,
        armour=creature.soak,
        initiative=creature.initiative,
        facts=_list_facts(creature),
        unused=tuple(unused),
        other_side=other_side,
        not_given=frozenset(not_given | (set(woin.ATTRIBUTES) - set(attributes))),
    )


def read(game: str, text: str) -> list[PastedCreature]:
    """Give a creature for each stat block in the text. `game` is the key for their characters."""
    return [_as_pasted(game, creature) for creature in reader.read(text)]


def read_weapon(text: str) -> NamedRoll:
    """Read a weapon from an attack that is typed as a stat block prints it, or refuse."""
    return as_weapon(read_typed_attack(text))


def read_soak_types(line: str) -> str:
    return toughness_lines.read_soak_types(line)
