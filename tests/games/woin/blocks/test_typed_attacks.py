"""A typed attack is read as a pasted one is, or refused with the reason."""

import pytest

from aplomb.games.woin.blocks.reader import read
from aplomb.games.woin.blocks.typed import read_typed_attack
from aplomb.rules import AplombError
from tests.games.creatures import GOBLIN, HUGE, PLAYER, WRAITH


def summary(typed):
    attack = read_typed_attack(typed)
    parts = (attack.name, f"{attack.dice}d6", attack.defence_name, attack.damage, *attack[4:])
    return " · ".join(str(part) for part in parts if part)


@pytest.mark.parametrize(
    "typed",
    [
        "Bite 5d6, 2d6+1 piercing",
        "Bite 5d6,2d6+1piercing",
        "Bite: 5D6 (2D6 + 1 Piercing damage).",
        "Bite 5 d6 to hit, 2 d6 plus 1 pierce",
        "Bite: to hit 5d6; dmg: 2d6+1 piercng",
        "Bite, attack 5d6, piercing damage 2d6+1",
        "Bite 5d6 for 2d6+1 points of piercing damage",
        "Bite (melee) 5d6, 2d6+1 (piercing)",
        "Bite 5d6 vs. MELEE DEFENSE -> 2d6+1 damage, piercing",
        "Bite 5d6/2d6+1 piercing",
        "Bite – 5d6 – 2d6+1 – piercing",
        "Bite | 5d6 | 2d6+1 | piercing",
        "Bite\t[5d6]\t[2d6+1 piercing]",
        "🅜 Bite 5d6 melee (2d6+1 piercing damage)",
    ],
)
def test_spellings_of_one_attack(typed):
    assert summary(typed) == "Bite · 5d6 · melee · 2d6+1 · piercing"


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        (
            "Crossbow 5d6, range 10, 3d6 piercing",
            "Crossbow · 5d6 · ranged · 3d6 · piercing · range 10",
        ),
        ("Crossbow 5d6 to hit, 3d6+1 piercing", "Crossbow · 5d6 · ranged · 3d6+1 · piercing"),
        ("Laser ranged 5d6, 3d6 heat", "Laser · 5d6 · ranged · 3d6 · heat"),
        ("Elbow 4d6, 1d6 blunt", "Elbow · 4d6 · melee · 1d6 · blunt"),
        (
            "Slugger 5d6 (2d6 ballistic damage; range 10)",
            "Slugger · 5d6 · ranged · 2d6 · ballistic · range 10",
        ),
        ("Machinegun 5d6, 3d6", "Machinegun · 5d6 · ranged · 3d6"),
        ("Laser sword 5d6, 3d6", "Laser sword · 5d6 · melee · 3d6"),
        ("Sneak attack 5d6, 2d6", "Sneak attack · 5d6 · melee · 2d6"),
        ("Mk 2 5d6 2d6", "Mk 2 · 5d6 · melee · 2d6"),
        ("5d6, 2d6", "Attack · 5d6 · melee · 2d6"),
        ("Sting 5d6, 2d6 piercing and poison", "Sting · 5d6 · melee · 2d6 · piercing/poison"),
        ("Sting 5d6, 2d6 piercing, poisoned", "Sting · 5d6 · melee · 2d6 · piercing · poisoned"),
        ("Axe 4d6, 2d6 cold iron slashing", "Axe · 4d6 · melee · 2d6 · cold iron/slashing"),
        ("Zap 4d6, 2d6 plasma damage", "Zap · 4d6 · melee · 2d6 · plasma"),
        ("Stare 4d6, 2d6 psychic vs mental", "Stare · 4d6 · mental · 2d6 · psychic"),
        ("Bow 4d6, useless in melee", "Bow · 4d6 · ranged · useless in melee"),
        ("Hug 4d6, stops ranged attacks", "Hug · 4d6 · melee · stops ranged attacks"),
        ("Net 4d6 ranged, held for 2 rounds", "Net · 4d6 · ranged · held for 2 rounds"),
    ],
)
def test_what_is_understood(typed, understood):
    assert summary(typed) == understood


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Bite 5d6, 2d6 piercing + 1d6 poison", "more than one lot of dice"),
        ("Claw 4d6, 2d6; Bite 5d6, 3d6", "each attack on its own"),
        ("Bite", "no dice to hit with"),
        ("Bite d6, 2d6", "with their number"),
        ("Bite 5, 2d6", "a number alone"),
        ("Bite +5, 2d6", "a number alone"),
        ("Bite 5d6+1d6", "nothing is added"),
        ("Bite 2d6 piercing", "must come first"),
        ("Bite 2d6, 5d6 to hit", "must come first"),
        ("Bite 5d6, 3 piercing", "dice for its damage"),
        ("Bite 5d6, 2d8", "not in d8s"),
        ("Bite 61d6", "0 to 60"),
        ("Bite 5d6, 2d6+STR", "“+str”"),
        ("Bite 5d6, 2d6 fire +2", "“+2”"),
        ("Bite 5d6, 2d6 x2", "“2d6 x2”"),
        ("Bite 5d6, 2d6 twice", "“twice” is no known type"),
        ("Net 4d6 (dazed for 1d6)", "“dazed for 1d6”"),
        ("Stare 4d6 vs Will, 2d6", "“vs will”"),
        ("Sting 5d6 melee/vital, 2d6", "only one DEFENSE"),
        ("B" * 301, "300 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_what_cannot_be_placed_is_refused(typed, reason):
    with pytest.raises(AplombError) as refusal:
        read_typed_attack(typed)
    assert reason in str(refusal.value)


@pytest.mark.parametrize("block", [GOBLIN, HUGE, PLAYER, WRAITH], ids=lambda block: block[:6])
def test_a_printed_attack_is_the_same_typed_or_pasted(block):
    (creature,) = read(block)
    lines = block[block.index("ACTIONS") : block.index("Skills")].splitlines()
    typed = [read_typed_attack(line) for line in lines if "d6 " in line]
    assert tuple(typed) == creature.attacks
