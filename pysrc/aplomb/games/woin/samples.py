"""A made-up party and its foes for O.L.D./N.E.W."""

from aplomb.model import Character, DamageFormula, NamedRoll, Resistance, Stat
from aplomb.model.immutable import replace
from aplomb.rules import woin

# The name; STR to LUC; the four DEFENSEs; SOAK and HEALTH; the weapon's name, attribute, damage
# type and the DEFENSE that it is aimed at; and a skill.
_HEROES = (
    (
        "Sable",
        (4, 10, 5, 7, 4, 4, 6, 6),
        (14, 18, 11, 10),
        (4, 22),
        "Pistol AGI ballistic ranged",
        "stealth",
    ),
    (
        "Tor",
        (10, 5, 10, 4, 3, 6, 3, 3),
        (18, 12, 11, 14),
        (6, 32),
        "Sword STR slashing melee",
        "climbing",
    ),
    (
        "Juno",
        (4, 6, 6, 6, 10, 6, 4, 3),
        (13, 14, 14, 11),
        (4, 24),
        "Laser AGI heat ranged",
        "medicine",
    ),
    (
        "Pike",
        (6, 7, 6, 10, 4, 4, 4, 6),
        (16, 16, 11, 11),
        (4, 26),
        "Spear STR piercing melee",
        "tracking",
    ),
)


def _character(game: str, name: str, scores: tuple[int, ...], *rolls: NamedRoll) -> Character:
    stats = tuple(
        Stat(attribute, scores[index] if index < len(scores) else 0)
        for index, attribute in enumerate(woin.ATTRIBUTES)
    )
    return Character("", game, name, stats, rolls)


def _foes(game: str) -> list[tuple[Character, int]]:
    cleaver = NamedRoll("Cleaver", "", printed_dice=4, damage=DamageFormula(2, 6, 2))
    cleaver = replace(cleaver, damage_type="slashing", defence_name="melee")
    raider = _character(game, "Raider", (6, 6, 5, 4, 3, 3, 3, 1), cleaver)
    raider = replace(raider, foe=True, defences=(14, 13, 10, 11), armour=3, max_health=14)
    slam = replace(
        cleaver, name="Slam", printed_dice=5, damage=DamageFormula(3), damage_type="blunt"
    )
    hulk = replace(
        _character(game, "Bog hulk", (15, 3, 15, 3, 1, 6, 1, 0), slam),
        foe=True,
        defences=(13, 10, 10, 18),
        max_health=30,
        resistance=Resistance(natural_soak=5, vuln="1d6 fire", immune="poison"),
        actions=3,
    )
    return [(raider, 3), (hulk, 1)]


def party_and_foes(game: str) -> list[tuple[Character, int]]:
    """List each sample, with how many of it join the fight. `game` is the game's key."""
    samples = []
    for name, scores, defences, (soak, health), weapon_words, skill in _HEROES:
        weapon_name, attribute, damage_type, defence_name = weapon_words.split()
        weapon = NamedRoll(weapon_name, attribute, skill=3, damage=DamageFormula(3))
        weapon = replace(weapon, damage_type=damage_type, defence_name=defence_name)
        hero = _character(game, name, scores, weapon, NamedRoll(skill, "", skill=3))
        samples.append((replace(hero, defences=defences, armour=soak, max_health=health), 1))
    return samples + _foes(game)
