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


def with_ending(lines):
    (hero,) = read(TYPED_SHEET[: TYPED_SHEET.index("Soak")] + lines)
    return hero, [each for each in warned(hero) if each not in ("GC 1", "Home Varn")]


def test_lines_below_the_gear_are_read_or_named():
    hero, warnings = with_ending(
        "Gear: rope, lantern\nRapier 5d6, 2d6+2 piercing\nStealth 6 (3d6)\nGrade 7\nRiding 2"
    )
    assert [(each.name, str(each.damage)) for each in hero.attacks] == [("Rapier", "2d6+2")]
    assert (hero.skills, hero.grade, warnings) == ((("stealth", 6, 3),), 7, ["Riding 2"])
    assert hero.prose.endswith("Gear: rope, lantern\nRiding 2")


@pytest.mark.parametrize("bullet", ["- ", "* ", ""])
def test_lists_may_have_a_line_for_each_entry(bullet):
    hero, warnings = with_ending(
        f"Skills:\n{bullet}swords 3\n{bullet}stealth 6\nWeapons:\n"
        f"{bullet}Rapier 5d6, damage 2d6+2\nArmor: leather (SOAK 4)"
    )
    assert hero.skills == (("swords", 3, 2), ("stealth", 6, 3))
    assert ([each.name for each in hero.attacks], hero.soak, warnings) == (["Rapier"], 4, [])


@pytest.mark.parametrize("above", ["", "Actions 2\n", "Skills: muskets 3\n", "Gear: rope\n"])
@pytest.mark.parametrize(
    ("line", "attack"),
    [
        ("Rapier 5d6 (2d6+2 piercing)", ("Rapier", 5, "2d6+2", "piercing", "")),
        ("Rapier 5d6, damage 2d6+2", ("Rapier", 5, "2d6+2", "", "")),
        (
            "Musket: 5d6 to hit, 3d6 ballistic damage, range 8",
            ("Musket", 5, "3d6", "ballistic", "range 8"),
        ),
    ],
)
def test_an_attack_is_read_as_it_would_be_typed(above, line, attack):
    hero, warnings = with_ending(above + line)
    found = [(*each[:2], str(each.damage), *each[4:]) for each in hero.attacks]
    assert (found, warnings) == ([attack], [])


def test_each_refused_line_has_its_own_warning_with_an_example():
    lines = ["Rapier 5d6, 2d6+STR", "Dagger 4d6"]
    hero, warnings = with_ending("Skills: swords 3\n" + "\n".join(lines))
    assert warnings == lines
    assert all("Crossbow 5d6" in each.reason for each in hero.unused if each.text in lines)


def test_attributes_may_have_their_full_names_and_need_no_dice():
    hero = typed("STR 4 AGI 7 END 5", "Strength 4 (2d6)\nAgility: 8\nEndurance 5")
    assert hero.attributes[:3] == (("STR", 4, 2), ("AGI", 8, None), ("END", 5, None))
    assert warned(hero) == ["GC 1", "Home Varn"]


def test_a_long_name_or_a_fields_name_does_not_hide_a_line():
    hero, warnings = with_ending(
        "Gear: rope\nClimb 3 (2d6)\nLong curved blade of the elves 5d6, 2d6\n"
        "Feint. She may do this\nabout 2 times a day."
    )
    assert (hero.skills, len(hero.attacks), warnings) == ((("climb", 3, 2),), 1, [])
