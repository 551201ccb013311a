"""Turning the foes of format 2 into creatures.

That format saved each goblin as a character of its own. Foes that are alike become one creature.
Those in the fight stay in it as its fighters, under the same ids, and the rest are not kept apart.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aplomb.games.catalogue import GAMES
from aplomb.model import Character, Creature, FightStep, Scene, Stamp, as_creature
from aplomb.model.immutable import replace
from aplomb.store.creatures import make_fighter, split_name


class Converted(NamedTuple):
    """What one old foe becomes."""

    creature: Creature
    fighter: Character | None  # None if they were out of the fight


def becomes_creature(character: Character) -> bool:
    """Say whether an old character becomes a creature. A foe with CP was a hero, and stays."""
    return character.foe and not character.points


def creature_from(foe: Character) -> Creature:
    """Make a creature of an old foe. Its one SOAK is taken to be natural, as most are."""
    creature = as_creature(foe)
    game = GAMES[foe.game]
    if game.has_fights and game.combat.fighters.explain_resistances(foe):
        return replace(creature.with_resistance(natural_soak=creature.armour), armour=0)
    return creature


def _likeness(creature: Creature) -> Creature:
    """Reduce a creature to what must be equal in foes that are alike."""
    rolls = tuple(replace(named, id=0) for named in creature.rolls)
    name, _ = split_name(creature.name)
    return replace(creature, id="", name=name, rolls=rolls, stamps=())


def _as_fighter(foe: Character, creature: Creature) -> Character:
    name, letter = split_name(foe.name)
    fighter = make_fighter(creature, foe.id, letter if name == creature.name else "")
    if fighter.name != foe.name:  # the stamp keeps their name from following the creature's
        fighter = replace(fighter, name=foe.name, stamps=(Stamp("name", 1),))
    return replace(fighter, ledger=foe.ledger)


def convert(characters: Iterable[Character], known: Sequence[Creature]) -> dict[str, Converted]:
    """Say what each old foe becomes, by their id. A `known` creature is used if it is theirs."""
    groups: dict[Creature, list[Character]] = {}
    for foe in sorted(filter(becomes_creature, characters), key=lambda each: each.id):
        groups.setdefault(_likeness(creature_from(foe)), []).append(foe)

    known_by_likeness = {_likeness(creature): creature for creature in known}
    known_by_id = {creature.id: creature for creature in known}
    names = {(creature.game, creature.name) for creature in known}
    converted = {}
    # The largest group gets the plain name.
    for likeness, foes in sorted(groups.items(), key=lambda group: -len(group[1])):
        creature = creature_from(foes[0])
        if creature.id in known_by_id:
            creature = replace(creature, name=known_by_id[creature.id].name)
        elif likeness in known_by_likeness:
            creature = known_by_likeness[likeness]
        elif len(foes) > 1 and (likeness.game, likeness.name) not in names:
            creature = replace(creature, name=likeness.name)
        names.add((creature.game, creature.name))
        for foe in foes:
            fighter = None if foe.out_of_fight else _as_fighter(foe, creature)
            converted[foe.id] = Converted(creature, fighter)
    return converted


def scene_with_creatures(scene: Scene, converted: dict[str, Converted]) -> Scene:
    """Put each old foe's creature in their place, in every fight of a scene."""
    steps = []
    for step in scene.steps:
        if isinstance(step, FightStep):
            ids = (converted[each].creature.id if each in converted else each for each in step.foes)
            step = replace(step, foes=tuple(ids))
        steps.append(step)
    return replace(scene, steps=tuple(steps))
