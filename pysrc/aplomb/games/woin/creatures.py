"""From a stat block that has been read to a fighter."""

from aplomb.games.combat import PastedCreature
from aplomb.games.woin.blocks import creature, reader
from aplomb.model.characters import NAMED_ROLLS, Character, NamedRoll, Stat
from aplomb.rules import limits, woin

_OPTIONAL = woin.ATTRIBUTES[-1]  # which a stat block prints under a name of its own


def _stat(name: str, found: creature.Attribute | None) -> Stat:
    if found is None:
        return Stat(name, 0)
    printed = None if found.dice == woin.score_dice(found.score) else found.dice
    return Stat(
        name, found.score, alias="" if found.name == name else found.name, printed_dice=printed
    )


def _skill(skill: creature.Skill) -> NamedRoll:
    """Its dice are the printed ones, even where its score would give others."""
    agree = skill.score is not None and woin.score_dice(skill.score) == skill.dice
    score = skill.score if agree and skill.score else skill.dice * (skill.dice + 1) // 2
    return NamedRoll(skill.name, "", min(score, limits.SCORE.high))


def _found(game: str, read: creature.Creature) -> PastedCreature:
    known = {each.name: each for each in read.attributes}
    others = [each for each in read.attributes if each.name not in woin.ATTRIBUTES]
    if others and _OPTIONAL not in known:
        known[_OPTIONAL] = others.pop(0)
    rolls = [
        NamedRoll(
            each.name,
            "",
            damage=each.damage,
            printed_dice=each.dice,
            defence_name=each.aim,
            damage_type=each.harm,
        )
        for each in read.attacks
    ]
    if read.perception is not None:
        rolls.append(NamedRoll("Perception", "", printed_dice=read.perception))
    for each in others:
        dice = woin.score_dice(each.score) if each.dice is None else each.dice
        rolls.append(NamedRoll(each.name, "", printed_dice=min(dice, read.cap or dice)))
    rolls += map(_skill, read.skills)
    slips = [(slip.text, slip.why) for slip in read.unused]
    if lost := rolls[NAMED_ROLLS.most :]:
        why = f"A character holds {NAMED_ROLLS.most} rolls at most, so these were left out."
        slips.append((", ".join(each.name for each in lost), why))
    grade = min(max(read.grade or 5, limits.GRADE.low), limits.GRADE.high)
    cap = read.cap or (0 if read.grade else limits.POOL.high)
    character = Character(
        "",
        game,
        read.name,
        tuple(_stat(name, known.get(name)) for name in woin.ATTRIBUTES),
        tuple(rolls[: NAMED_ROLLS.most]),
        grade,
        cap=0 if read.hero and cap == woin.dice_cap(grade) else cap,
        foe=not read.hero,
        defences=tuple(each or 0 for each in read.defences),
        armour=read.soak or 0,
        initiative=read.initiative or 0,
    )
    facts = [f"{each.name} {each.score}" for each in read.attributes]
    facts += [f"largest pool {read.cap}d6"] * bool(read.cap) + [f"grade {read.grade}"] * bool(
        read.grade
    )
    facts += [f"PERCEPTION {read.perception}d6"] * (read.perception is not None)
    facts += [f"{each.name} {each.dice}d6" for each in read.skills]
    return PastedCreature(
        character, read.defences, read.soak, read.initiative, tuple(facts), tuple(slips)
    )


def read(game: str, text: str) -> list[PastedCreature]:
    return [_found(game, each) for each in reader.read(text)]
