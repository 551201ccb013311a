"""Saving a pasted stat block, so that whoever is pasted twice is still saved once."""

from itertools import count, zip_longest
from typing import Literal

from aplomb.app import State, edit_record
from aplomb.features.creatures.foes import check_room_for
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import PastedCreature
from aplomb.games.mechanics import Pools
from aplomb.model import Character, Creature, NamedRoll, as_creature, assign_roll_ids, name_key
from aplomb.model.immutable import replace
from aplomb.store.creatures import list_creatures, split_name

# What to do if a creature or a hero of the same name is saved already.
IfSaved = Literal["use", "replace", "both"]


def _filled_in(creature: Creature, pasted: Character) -> Creature:
    """Fill in what a saved creature lacks, if it has no HEALTH.

    One with VULN, IMMUNE or notes lacks only HEALTH. Any other gets them all. Its SOAK stays, as
    the GM may have corrected it.
    """
    if creature.max_health:
        return creature
    own = creature.resistance
    if own.vuln or own.immune or own.notes:
        return replace(creature, max_health=pasted.max_health)
    soak = max(creature.armour, creature.resistance.natural_soak)
    return replace(
        creature,
        max_health=pasted.max_health,
        actions=pasted.actions,
        armour=soak if pasted.armour else 0,
        resistance=replace(pasted.resistance, natural_soak=0 if pasted.armour else soak),
    )


def _is_from_block(creature: Creature, pasted: Character) -> bool:
    """Say whether a creature seems to have come from this stat block, and not a namesake's."""
    return creature.stats == pasted.stats or creature.defences == pasted.defences


def _namesakes(state: State, pasted: Character) -> list[Creature]:
    """List the creatures with this name, or with this name and a letter or a number."""
    found = []
    for creature_id, _, name in list_creatures(state.records, pasted.game):
        without_letter, _ = split_name(name)
        without_number, _, _ = name.rpartition(" (")
        is_namesake = name_key(pasted.name) in map(
            name_key, filter(None, (name, without_letter, without_number))
        )
        if is_namesake and (creature := state.records.get(Creature, creature_id)):
            found.append(creature)
    return sorted(found, key=lambda each: (not _is_from_block(each, pasted), len(each.name)))


def saved_version(state: State, pasted: Character) -> Creature | None:
    """Find the saved creature that a pasted one would be, with any lines it lacks filled in."""
    for creature in _namesakes(state, pasted) if pasted.foe else ():
        if _is_from_block(creature, pasted):
            return _filled_in(creature, pasted)
        if name_key(creature.name) == name_key(pasted.name):
            return creature
    return None


def as_new_version(saved: Creature, pasted: Character) -> Creature:
    """Give what a saved creature would be if the pasted one replaced it."""
    ids = {(named.name, named.is_weapon): named.id for named in saved.rolls}
    rolls = [replace(each, id=ids.pop((each.name, each.is_weapon), 0)) for each in pasted.rolls]
    rolls.sort(key=lambda named: (not named.id, named.id))
    new = replace(pasted, id=saved.id, name=saved.name, rolls=tuple(rolls), stamps=saved.stamps)
    return as_creature(replace(new, own_notes=saved.own_notes))


def saved_hero(state: State, pasted: Character) -> Character | None:
    """Find the hero who has a pasted hero's name. Of several, the chosen one comes first."""
    namesakes = [
        each
        for each in state.records.all(Character)
        if (each.foe, each.game, name_key(each.name)) == (False, pasted.game, name_key(pasted.name))
    ]
    if pasted.foe or not pasted.name:
        return None
    return min(namesakes, key=lambda each: each.id != state.table.character, default=None)


def rolls_not_pasted(hero: Character, pasted: Character) -> list[NamedRoll]:
    """List a hero's skills and weapons that their pasted sheet does not have."""
    identities = {named.identity for named in pasted.rolls}
    return [named for named in hero.rolls if named.identity not in identities]


def cap_for_grade(hero: Character, grade: int) -> int:
    """Give the most dice that a hero of this grade can roll, or 0 if their game has no pools."""
    pools = GAMES[hero.game].mechanic(Pools)
    return pools.cap_for_grade(grade) if pools else 0


def _with_pasted_cap(hero: Character, pasted: Character, creature: PastedCreature) -> Character:
    """Give a hero the grade and the largest pool of their sheet, where it gives them."""
    grade = hero.grade if "grade" in creature.not_given else pasted.grade
    if "cap" in creature.not_given:
        return replace(hero, grade=grade)
    cap = pasted.cap or cap_for_grade(pasted, pasted.grade)
    return replace(hero, grade=grade, cap=0 if cap == cap_for_grade(pasted, grade) else cap)


def as_updated(hero: Character, pasted: Character, creature: PastedCreature) -> Character:
    """Give a hero with the numbers of their pasted sheet. They keep all that it does not say.

    `pasted` is the character of `creature`, as it was chosen in the preview.
    """
    own_rolls = {named.identity: named for named in hero.rolls}
    rolls = rolls_not_pasted(hero, pasted)
    for named in pasted.rolls:
        if own := own_rolls.pop(named.identity, None):
            named = replace(named, id=own.id, pinned=own.pinned, last_stat=own.last_stat)
            if named.printed_dice is None:
                named = replace(named, name=own.name, stat=own.stat, bonus=own.bonus)
        rolls.append(named)
    defences = zip_longest(pasted.defences, hero.defences, fillvalue=0)
    stats = (
        own if own.name in creature.not_given else replace(given, modifier=own.modifier)
        for own, given in zip(hero.stats, pasted.stats, strict=True)
    )
    old, new = hero.resistance, pasted.resistance
    gives_armour = creature.armour is not None and not new.natural_soak
    return replace(
        _with_pasted_cap(hero, pasted, creature),
        stats=tuple(stats),
        rolls=tuple(sorted(rolls, key=lambda named: (not named.id, named.id))),
        defences=tuple(given or own for given, own in defences),
        armour=pasted.armour if gives_armour else hero.armour,
        resistance=replace(
            old,
            natural_soak=new.natural_soak or old.natural_soak,
            soak_types=new.soak_types or ("" if new.natural_soak else old.soak_types),
            vuln=new.vuln or old.vuln,
            immune=new.immune or old.immune,
            mindless=new.mindless or old.mindless,
            notes=new.notes or old.notes,
        ),
        max_health=pasted.max_health or hero.max_health,
        actions=hero.actions if "actions" in creature.not_given else pasted.actions,
        initiative=pasted.initiative or hero.initiative,
        prose=pasted.prose or hero.prose,
    )


def usual_choice(saved: Creature, pasted: Character) -> IfSaved:
    return "use" if _is_from_block(saved, pasted) else "both"


def _unused_name(state: State, pasted: Character) -> str:
    if pasted.foe:
        in_use = {each.name for each in list_creatures(state.records, pasted.game)}
    else:
        in_use = {each.name for each in state.records.all(Character) if each.game == pasted.game}
    if pasted.name not in in_use:
        return pasted.name
    numbered = (f"{pasted.name[:112]} ({number})" for number in count(2))
    return next(name for name in numbered if name not in in_use)


def save_pasted(
    state: State, pasted: Character, block: PastedCreature, choice: IfSaved | None
) -> tuple[State, Character]:
    """Save a pasted hero or creature, and give it as it is saved. None is the usual choice."""
    if (hero := saved_hero(state, pasted)) and choice != "both":
        state = edit_record(state, hero, as_updated(hero, pasted, block))
        return state, state.records.need(Character, hero.id)
    saved = saved_version(state, pasted)
    if saved and (choice or usual_choice(saved, pasted)) != "both":
        for creature in _namesakes(state, pasted):
            if not creature.max_health and _is_from_block(creature, pasted):
                state = edit_record(state, creature, _filled_in(creature, pasted))
        if choice == "replace":
            state = edit_record(state, saved, as_new_version(saved, pasted))
        return state, state.records.need(Creature, saved.id)
    new_id = state.new_id(Creature if pasted.foe else Character)
    new = assign_roll_ids(replace(pasted, id=new_id, name=_unused_name(state, pasted)), 1)
    if new.foe:
        new = as_creature(new)
    check_room_for(state, new)
    return state.with_record(new), new
