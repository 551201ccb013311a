"""A sheet as players type it is read, or gets a warning that names the line."""

import pytest

from aplomb.games.woin.blocks.reader import read
from tests.games.creatures import GOBLIN, TYPED_SHEET

SENTENCE = "A bold elf musketeer who loves to gamble (5d6)"


def typed(old="", new=""):
    assert old in TYPED_SHEET
    (hero,) = read(TYPED_SHEET.replace(old, new, 1))
    return hero


def warned(hero):
    return [each.text for each in hero.unused if each.text]


def test_a_typed_sheet_is_read_and_each_odd_line_is_named_and_kept():
    hero = typed()
    assert (hero.name, hero.is_hero, hero.defences) == ("Vesna", True, (14, 18, 19, 10))
    assert hero.attributes[-1][:2] == ("MAG", 7)
    assert [each for each in warned(hero) if "d6" not in each] == ["GC 1", "Home Varn"]
    assert hero.prose.split("\n") == [
        SENTENCE,
        "GC 1",
        "Home Varn",
        "Speed: 5",
        "Gear: musket, <b>rope</b>",
        "Aim. She gains a die to hit.",
    ]


@pytest.mark.parametrize(
    ("line", "health", "warns"),
    [
        ("Health 24/24", 24, False),
        ("HP: 24 / 24", 24, False),
        ("Health = 24", 24, False),
        ("Health 17 of 24", 24, True),
        ("Health 24/17", None, True),
        ("Health 1/2/3", None, True),
    ],
)
def test_health_may_be_what_is_left_of_the_whole(line, health, warns):
    hero = typed("Health 24/24", line)
    assert (hero.toughness.health, line in warned(hero)) == (health, warns)


@pytest.mark.parametrize(
    "head",
    [
        "Vesna\nA bold elf musketeer who loves to gamble",
        "Vesna, a small elf musketeer who gambles (5d6)",
        "Name: Vesna\nPlayer: Sam\nAn old smith who hates elves.\nGrade 5",
        "Vesna\nGrade 5 elf musketeer",
        "Vesna\nA bold elf who gambles\nMedium sentient humanoid (grade 5)",
    ],
)
def test_a_description_is_never_the_name(head):
    hero = typed(f"Vesna\n{SENTENCE}", head)
    assert (hero.name, hero.is_hero) == ("Vesna", True)
    assert hero.grade == (5 if "rade 5" in head else None)


def test_an_attribute_is_never_dropped_in_silence():
    assert "MAG 7" in warned(typed("GC 1 MAG 7", "\nAge: young\nMAG 7"))
    assert "GC 1" in warned(typed(" MAG 7"))


def test_a_spreadsheets_quotation_marks_are_no_part_of_a_name():
    cell = '"' + TYPED_SHEET.strip().replace("Vesna", 'Vesna ""Red"" Ash') + '"'
    heroes = read(f"{cell}\t{cell}\r\n")
    assert [(each.name, each.prose) for each in heroes] == [('Vesna "Red" Ash', typed().prose)] * 2
    assert typed("Vesna", '"Vesna').name == "Vesna"
    assert typed("Vesna", '"Red" Vesna').name == '"Red" Vesna'


def test_prose_past_the_limit_is_named():
    (goblin,) = read(GOBLIN + "It sulks. " * 500)
    assert 3990 < len(goblin.prose) <= 4000
    assert any("4,000 characters" in each.reason for each in goblin.unused)
