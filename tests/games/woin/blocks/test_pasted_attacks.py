"""An attack in a stat block is read as far as it is sure, with a note of the rest."""

import pytest

from aplomb.games.woin.blocks.reader import read
from tests.games.creatures import COPIES, GOBLIN

GAFF = "🅜 Rusty gaff 4d6 melee (2d6+2 piercing damage)"


def one(text):
    (creature,) = read(text)
    return creature


@pytest.mark.parametrize(
    ("printed", "attack", "is_noted"),
    [
        ("🅥 Spores 4d6 (1d6 poison damage)", ("Spores", 4, "vital", "1d6", "poison"), False),
        ("Dart 4d6 (range 3; 1d6 + 1 damage)", ("Dart", 4, "ranged", "1d6+1", ""), False),
        ("🅜 Nip 4d6 melee (2d6+2acid damage", ("Nip", 4, "melee", "2d6+2", "acid"), False),
        ("🅜 Nip 4d6 melee 2d6 acid damage)", ("Nip", 4, "melee", "2d6", "acid"), False),
        ("🅜 Nip 4d6 melee (2d6 acid)", ("Nip", 4, "melee", "2d6", "acid"), False),
        ("Nip vital 4d6 (2d6 damage)", ("Nip", 4, "vital", "2d6", ""), False),
        ("Nip 4d6 vs. VITAL (no damage)", ("Nip", 4, "vital", "None", ""), False),
        ("🅜 Claws (x2) 4d6 melee", ("Claws (x2)", 4, "melee", "None", ""), False),
        ("🅜 Gear grind 4d6", ("Gear grind", 4, "melee", "None", ""), False),
        ("🅞 Dull perception 4d6 mental", ("Dull perception", 4, "mental", "None", ""), False),
        ("Nip! (4d6) melee [2d6 damage]", ("Nip!", 4, "melee", "2d6", ""), False),
        ("Long reach 4d6 (trips)", ("Long reach", 4, "melee", "None", ""), False),
        ("🅡 Mk. 2 9mm 4d6 (2d6 damage)", ("Mk. 2 9mm", 4, "ranged", "2d6", ""), False),
        ("🅜🅥 Nip 4d6 melee/vital (2d6 damage)", ("Nip", 4, "melee", "2d6", ""), True),
        ("🅡 Nip 4d6 melee (2d6 damage)", ("Nip", 4, "melee", "2d6", ""), True),
        ("🅥 Nip 4d6 vitl (2d6 damage)", ("Nip", 4, "vital", "2d6", ""), True),
        ("Gust 4d6 (2d6 damage; cone 3)", ("Gust", 4, "vital", "2d6", ""), False),
        ("Nip 4dy melee (2d6 damage)", ("Nip", 4, "melee", "2d6", ""), True),
        ("Nip 4d6 (2d6 acid/fire damage)", ("Nip", 4, "melee", "2d6", "acid/fire"), False),
        ("Nip 4d6 (2d6 slasing/gloom damage)", ("Nip", 4, "melee", "2d6", "slashing/gloom"), False),
        ("Nip 4d6 (2d6 acid and it trips)", ("Nip", 4, "melee", "2d6", "acid"), False),
        ("Nip 4d6 (2d6 acid damage plus 3 fire)", ("Nip", 4, "melee", "2d6", "acid"), True),
        ("Nip 4d6 (2d6 acid + 1d6 fire damage)", ("Nip", 4, "melee", "2d6", "acid"), True),
        ("Nip 4d6 (2d6+1d6 acid damage)", ("Nip", 4, "melee", "None", "acid"), True),
        ("Nip 4d6 (2.5d6 acid damage)", ("Nip", 4, "melee", "None", "acid"), True),
        ("Nip 4d6 (2d6+1.5 acid damage)", ("Nip", 4, "melee", "None", "acid"), True),
        ("Nip 4d6 (1 acid damage)", ("Nip", 4, "melee", "None", "acid"), True),
        ("Nip 4d6 (1d6 rounds of itching)", ("Nip", 4, "melee", "None", ""), True),
    ],
)
def test_an_attack_is_read_as_far_as_it_is_sure(printed, attack, is_noted):
    creature = one(GOBLIN.replace(GAFF, printed))
    first, *rest = creature.attacks
    assert (first._replace(damage=str(first.damage))[:5], bool(creature.unused)) == (
        attack,
        is_noted,
    )
    assert tuple(rest) == one(GOBLIN).attacks[1:]


@pytest.mark.parametrize(
    "printed",
    [
        "🅜 Nip 4.5d6 melee (2d6 damage)",
        "🅜 Nip 3d6/4d6 melee (2d6 damage)",
        "🅜 Nip 1\n4d6 melee (2d6 damage)",
        "🅜 Nip 4d\n6 (2d6 damage)",
        "🅜 Nip melee (2d6 damage)",
        "🅜 Nip d6 melee (1 damage)",
        "🅜 Nip, as its master's",
        "Nip 46 melee (2d6 damage)",
        "Nip 4d6",
    ],
)
def test_an_unreadable_attack_is_left_out_and_named(printed):
    for text in (GOBLIN, COPIES["no circled letters"](GOBLIN).replace(GAFF[1:], GAFF)):
        creature = one(text.replace(GAFF, printed))
        assert creature.attacks == one(GOBLIN).attacks[1:]
        assert [note.text[:3] for note in creature.unused] == ["Nip"]
