import pytest

from aplomb.games.woin.blocks.creature import Attack, Attribute, Skill, UnusedText
from aplomb.games.woin.blocks.reader import read
from aplomb.model.attempts import DamageFormula
from tests.games.creatures import COPIES, GOBLIN, HUGE, MENU, PLAYER, wrapped

SKILLS = "Skills stealth 3 (2d6), fishing 6 (3d6), perception 1 (1d6)"


def numbers(text):
    """Read a text, leaving out the prose, which follows however it was copied."""
    return [creature._replace(prose="") for creature in read(text)]


def one(text):
    (creature,) = numbers(text)
    return creature


def goblin(old, new):
    assert old in GOBLIN
    return one(GOBLIN.replace(old, new, 1))


def whys(creature):
    return " ".join(note.reason for note in creature.unused)


def test_a_monster_is_read_whole():
    creature = one(GOBLIN)
    assert creature[:2] == ("Bog Goblin", False)
    assert [each.score for each in creature.attributes] == [4, 7, 5, 4, 2, 3, 2, 3, 1]
    assert creature.attributes[1] == Attribute("AGI", 7, 3)
    assert (creature.cap, creature.grade, creature.defences) == (4, None, (13, 17, 11, 12))
    assert (creature.soak, creature.initiative, creature.perception) == (3, 4, 3)
    assert creature.skills == (("stealth", 3, 2), ("fishing", 6, 3), ("perception", 1, 1))
    assert creature.attacks == (
        Attack("Rusty gaff", 4, "melee", DamageFormula(2, 6, 2), "piercing"),
        Attack("Flint sling", 3, "ranged", DamageFormula(1, 6, 0), "blunt", "range 7"),
        Attack("Jeer", 2, "mental", None, "", "range 4; angry"),
    )
    assert creature.unused == ()


def test_a_huge_monster_fits_and_its_aura_is_only_prose():
    creature = one(HUGE)
    assert creature.name == "Mountain That Walks (Elder)"
    assert (creature.attributes[0], creature.attributes[-1]) == (("STR", 190, 19), ("MAG", 28, 7))
    assert (creature.defences, creature.soak, creature.initiative) == ((52, 10, 38, 104), 45, 5)
    damage = DamageFormula(6, 6, -1)
    assert creature.attacks[1] == Attack("Ash-cloud", 12, "vital", damage, "heat", "cone 20")
    assert creature.unused == ()


def test_a_players_sheet_gives_a_hero():
    creature = one(PLAYER)
    assert creature[:2] == ("TAMSIN VELL", True)
    assert (creature.cap, creature.grade, creature.defences) == (6, 6, (15, 19, 12, 10))
    assert (creature.soak, creature.initiative, creature.perception) == (5, 5, 4)
    assert {Attribute("LUC", 10, 4), Attribute("PSI", 4, 2)} < set(creature.attributes)
    assert [each[:3] for each in creature.attacks] == [
        ("Spanner", 3, "melee"),
        ("Flare gun", 6, "ranged"),
    ]
    assert (len(creature.skills), creature.unused) == (3, ())


@pytest.mark.parametrize("copy", COPIES)
def test_however_a_page_is_copied_it_gives_the_same_creatures(copy):
    texts = (GOBLIN, PLAYER.replace("TAMSIN VELL", "Tamsin Vell"), HUGE)
    assert [one(COPIES[copy](text)) for text in texts] == [one(text) for text in texts]
    assert numbers(COPIES[copy]("".join(texts))) == [one(text) for text in texts]


@pytest.mark.parametrize(
    "text",
    [
        MENU + GOBLIN,
        MENU + GOBLIN.replace("\n", " "),
        "Home › Bestiary › " + GOBLIN.replace("\n", " "),
        wrapped(GOBLIN.replace("\n", " "), 45),
        "## " + GOBLIN.replace("SOAK", "**SOAK:**").replace("\nSTR", "\n> STR"),
        GOBLIN.replace("RANGED DEFENCE", "RANGED DE-\nFENCE").replace("pierc", "pierc-\n"),
        GOBLIN.replace("🅜", "Ⓜ\ufe0f").replace("🅡", "\ufffd").replace("🅞", "??"),
        GOBLIN.replace("(4d6)\n", "(4d6)\nIt sulks in ditches. Few (1d6) are ever seen.\n"),
        GOBLIN.replace("Small sentient", "Smal sentient"),
        GOBLIN.replace("Small sentient", "Evil small sentient"),
        GOBLIN.replace("sentient fey goblinoid", "swarm of tiny goblins"),
        GOBLIN.replace("Small sentient fey goblinoid", "Goblinoid"),
        GOBLIN.replace("🅡", "🅐 Reek. Foes nearby lose 1d6.\n").replace("🅞 ", ""),
        GOBLIN.replace("MELEE", "🅐 Ward. Friends get INITIATIVE 5d6\nMELEE", 1),
        GOBLIN.replace("MELEE", "Ward. Pets get MELEE DEFENCE 20, VITAL DEFENCE 20.\nMELEE", 1),
        GOBLIN + "Wolf shape. By night it has STR 9 (3d6), AGI 9 (3d6), LOG 1 (1d6).",
        GOBLIN + "Curl up. MELEE DEFENCE 30; RANGED DEFENCE 30; VITAL DEFENCE 30; SPEED 0.",
    ],
)
def test_what_surrounds_the_numbers_changes_nothing(text):
    assert one(text) == one(GOBLIN)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "See you at 7. Bring 3d6 and a pencil.",
        "It has SOAK 5, MELEE DEFENSE 14 and INITIATIVE 3d6.",
        "Ogre\nSTR 19 (+4) DEX 8 (-1) CON 16 (+3) INT 5 (-3) WIS 7 (-2) CHA 7 (-2)",
    ],
)
def test_other_text_gives_no_creature(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("printed", "soak", "is_noted"),
    [
        ("SOAK 12 v blunt", 12, True),
        ("SOAK 12 vs. blunt", 12, True),
        ("SOAK 5 (10 vs fire)", 5, True),
        ("SOAK 5 (only in water)", 5, True),
        ("SOAK 5 (hide) ", 5, False),
        ("SOAK none", 0, False),
        ("SOAK 4.5", None, True),
        ("SOAK 4½", None, True),
        ("SOAK 5/10", None, True),
        ("SOAK 5 + 2", None, True),
        ("SOAK 1\n2", None, True),
        ("SOAK 1O", None, True),
        ("SOAK 2d6", None, True),
        ("SOAK -2", None, True),
        ("SOAK 5; SOAK 7", None, True),
    ],
)
def test_soak_is_exact_or_noted(printed, soak, is_noted):
    creature, usual = goblin("SOAK 3 (eelskin coat)", printed), one(GOBLIN)
    assert (creature.soak, bool(creature.unused)) == (soak, is_noted)
    assert creature._replace(soak=3, unused=(), toughness=usual.toughness) == usual


@pytest.mark.parametrize(
    ("printed", "dice"),
    [("3d", 3), ("3d6 (scent 7d6)", 3), ("3d6+1", 3), ("3.5d6", None), ("3d8", None), ("3", None)],
)
def test_an_odd_pool_is_named(printed, dice):
    creature = goblin("PERCEPTION 3d6; darksight", f"PERCEPTION {printed}")
    assert creature.perception == dice
    assert [note.text for note in creature.unused] == [f"PERCEPTION {printed}"]


@pytest.mark.parametrize("copy", ["CRLF", "wrapped", "joined by spaces", "joined by nothing"])
def test_prose_never_stands_in_for_a_missing_field(copy):
    text = GOBLIN.replace("MELEE DEFENCE 13\n", "").replace("SOAK 3 (eelskin coat); ", "")
    text += "Shell. It has SOAK 9 when it sleeps."
    creature = one(COPIES[copy](text.replace("─", "")))
    assert (creature.defences, creature.soak) == ((None, 17, 11, 12), None)
    assert creature.unused == (("", "No MELEE DEFENSE was found."), ("", "No SOAK was found."))


@pytest.mark.parametrize(
    ("printed", "skills", "is_noted"),
    [
        ("Skills -", [], False),
        ("Skills none", [], False),
        ("Skills axes1 (1d6)law 6 (2d6),", [("axes", 1, 1), ("law", 6, 2)], False),
        ("Skills lore (bogs) 3 (2d6)", [("lore (bogs)", 3, 2)], False),
        ("Skills axes 4.5 (2d6), law (1d6)", [("axes", None, 2), ("law", None, 1)], True),
        ("Skills axes 3 (d6), law 6", [("axes", 3, 2), ("law", 6, 3)], True),
        ("Skills axes, law 1 (1d6)", [("law", 1, 1)], True),
        ("Skills law 1 (1d6), law 3 (2d6)", [("law", 1, 1), ("law", 3, 2)], True),
        ("Skills any 2 arts 3 (2d6), law 1 (1d6)", [("law", 1, 1)], True),
        ("Skils law 1 (1d6), axes 3 (2d6)", [], True),
    ],
)
def test_skills(printed, skills, is_noted):
    creature = goblin(SKILLS, printed)
    assert (list(creature.skills), bool(creature.unused)) == ([Skill(*s) for s in skills], is_noted)
    assert creature.attacks == one(GOBLIN).attacks


@pytest.mark.parametrize(
    ("printed", "attribute"),
    [("AGI 7 (x3d6)", [("AGI", 7, None)]), ("AGI - (-)", []), ("AGI 7.5 (3d6)", []), ("", [])],
)
def test_one_spoilt_attribute_spares_the_rest(printed, attribute):
    creature, usual = goblin("AGI 7 (3d6)", printed), one(GOBLIN).attributes
    assert creature.attributes == (usual[0], *attribute, *usual[2:])
    assert len(creature.unused) == 1


@pytest.mark.parametrize(
    ("old", "new", "limit"),
    [
        ("STR 4", "STR 1000", "999"),
        ("STR 4", "STR " + "9" * 5000, "999"),
        ("fishing 6", "fishing 1000", "999"),
        ("goblinoid (4d6)", "goblinoid (61d6)", "60"),
        ("INITIATIVE 4", "INITIATIVE 61", "60"),
        ("gaff 4d6", "gaff 61d6", "60"),
        ("DEFENCE 13", "DEFENCE 1,000", "999"),
        ("SOAK 3", "SOAK 1000", "999"),
        ("(2d6+2", "(61d6+2", "60"),
        ("(2d6+2", "(2d101+2", "100"),
        ("(2d6+2", "(2d6-1000", "999"),
        ("Bog Goblin", "B" + "o" * 120, "120"),
        ("Rusty gaff", "G" + "a" * 120, "120"),
    ],
    ids=lambda value: value[:20],
)
def test_a_value_past_a_limit_names_it(old, new, limit):
    assert f" {limit}" in whys(goblin(old, new))


@pytest.mark.parametrize(
    ("before", "name"),
    [("Home Bestiary ", "Bog Goblin"), ("Gear rope, lamp", "Bog Goblin"), ("A B C D E F ", None)],
)
def test_a_name_that_ran_into_other_words_is_a_stated_guess(before, name):
    creature = one(before + GOBLIN.replace("\n", " "))
    assert creature.name == name or (not name and creature.name.endswith("Bog Goblin"))
    assert creature.unused == (
        UnusedText(creature.name, "It is not clear where the name begins. This was used."),
    )


@pytest.mark.parametrize("name", ["Toad, Large", "Small Fry", "Dr. Vex", "K-9 Mk. II", "Élan"])
@pytest.mark.parametrize("join", ["\n", " ", ""])
def test_names(name, join):
    creature = one(GOBLIN.replace("Bog Goblin", name).replace("\n", join))
    assert (creature.name, creature.unused) == (name, ())


def test_a_stray_pool_is_not_taken_for_the_maximum():
    assert goblin("STR 4", "TR 4").cap == 4
    assert goblin("(4d6)", "(1\n4d6)").cap is None


def test_part_of_a_block_says_what_is_missing():
    top, bottom = GOBLIN[: GOBLIN.index("MELEE")], GOBLIN[GOBLIN.index("MELEE") :]
    assert one(top).defences == (None,) * 4
    assert "No INITIATIVE was found." in whys(one(top))
    assert one(bottom).attacks == one(GOBLIN).attacks
    assert "No name was found." in whys(one(bottom))
    assert "No attribute was found." in whys(one(bottom))


def test_a_block_cut_short_borrows_nothing_from_the_next():
    top = GOBLIN[: GOBLIN.index("HEALTH")]
    assert numbers(top + HUGE) == [one(top), one(HUGE)]
