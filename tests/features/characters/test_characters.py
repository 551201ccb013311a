import pytest

from aplomb.features.characters.actions import set_points
from aplomb.features.rolling.cards import claim_points
from aplomb.features.rolling.challenge import set_game
from aplomb.features.rolling.fixing import fix_adjustment, fix_target
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import set_luck
from aplomb.features.rolling.state import current_setup, rolls_on_card
from aplomb.games import card_text
from aplomb.model.characters import Character, NamedRoll
from aplomb.rules import AplombError
from aplomb.sharing import links, packed
from tests.tabletop import Tab


def add_roll(tab, name="", stat="Brawn", **fields):
    character = tab.state.character
    tab.edit(character, rolls=(*character.rolls, NamedRoll(name, stat, **fields)))


def test_a_named_roll_has_its_stats_modifier_and_its_own_rank():
    tab = Tab("#cr=9")
    tab.character("Briven", Finesse=8)
    add_roll(tab, name="Sneak", stat="Finesse", skill=1)
    tab.press("Adjust", "Lower Finesse modifier", "Lower Finesse modifier", "Done")
    tab.do(roll_check, "#0", faces=[6, 1, 2])
    assert card_text.describe_sum(tab.read) == "[6→1] [2] +1 Journeyman = 10"
    assert list(tab.read.subject) == ["Briven", "Sneak"]
    tab.do(roll_check, "Brawn")
    assert tab.card.dice[0].sides == 7


def test_a_defense_rolls_first_whatever_the_challenge():
    tab = Tab("#kind=attack&cr=9")
    tab.character("Briven")
    add_roll(tab, name="Defense", stat="Finesse", bonus=2, defends=True)
    tab.do(roll_check, "#0", faces=[3, 4])
    assert (tab.result, tab.state.table.challenge.kind) == (("Defense", 9), "attack")


def test_a_woin_named_roll_is_capped_by_grade():
    tab = Tab("#game=woin&cr=16")
    tab.character("Sable", AGI=10)
    add_roll(tab, name="Pistol", stat="AGI", skill=3, bonus=3)
    for grade, dice in ((5, 5), (8, 7), (20, 8)):
        tab.edit(tab.state.character, grade=grade)
        tab.do(roll_check, "#0")
        assert len(tab.card.dice) == dice


def test_luck_counts_down_and_only_the_player_refills_it():
    tab = Tab("#game=woin&cr=16")
    tab.character("Sable", LUC=3)
    tab.do(set_luck, 2)
    tab.do(roll_check, "AGI")
    tab.do(set_luck, 1, after=3 * 86_400_000)
    assert "0 LUC dice left" in tab.alert
    tab.press("Adjust dice", "Refill LUC")
    tab.do(set_luck, 1)
    assert current_setup(tab.state).luck == 1


def test_luck_spent_in_another_tab_cannot_be_spent_again():
    one = Tab("#game=woin&cr=16")
    one.character("Sable", LUC=1)
    one.do(set_luck, 1)
    two = Tab(store=one.store)
    two.do(roll_check, "AGI")
    one.do(roll_check, "AGI")
    assert "0 LUC dice left" in one.alert


def test_a_claim_adds_up_can_be_taken_back_and_follows_a_fix():
    tab = Tab("#cr=3")
    tab.character("Briven")
    tab.do(set_points, tab.state.character, 10)
    tab.do(roll_check, "Brawn", faces=[6, 6])
    assert tab.state.character.points == 10
    for action, argument, points in (
        (claim_points, True, 12),
        (claim_points, True, 12),
        (claim_points, False, 10),
        (claim_points, True, 12),
        (fix_adjustment, -1, 11),
        (fix_target, 11, 10),
        (fix_target, 2, 12),
    ):
        tab.do(action, tab.card.id, argument)
        assert (tab.state.character.points, tab.read.points_claimed) == (points, points - 10)


def test_a_claim_goes_to_whoever_rolled():
    tab = Tab("#cr=3")
    first = tab.character("Briven")
    tab.do(roll_check, "Brawn", faces=[6, 6])
    tab.character("Mirel")
    tab.do(claim_points, tab.card.id, True)
    assert (tab.state.records.get(Character, first).points, tab.state.character.points) == (2, 0)


def test_a_link_never_changes_a_character_and_one_from_the_other_game_sits_out():
    tab = Tab()
    tab.character("Briven")
    before = tab.state.character
    tab.open("#game=woin&cr=16")
    assert (tab.state.character, rolls_on_card(tab.state)) == (None, [])
    tab.do(set_game, "olde")
    assert tab.state.character == before


def test_a_character_from_a_link_asks_first_and_never_overwrites():
    tab = Tab()
    tab.character("Brívën 門", Brawn=11)
    add_roll(tab, name="Axe", skill=3)
    original = tab.state.character
    link = links.write(links.CharacterLink(packed.pack_character(original)))
    other = Tab(link)
    assert not other.state.records.all(Character)
    assert other.press("Add to this phone").state.character == original
    tab.open(link)
    assert "is already here" in tab.text
    kept, copy = tab.press("Add a separate copy").state.records.all(Character)
    assert kept == original
    assert (copy.name, copy.stats, copy.rolls) == (kept.name, kept.stats, kept.rolls)


def test_damage_to_a_packed_character_is_caught():
    tab = Tab()
    tab.character("Briven")
    text = packed.pack_character(tab.state.character)
    for damaged in (text.lower(), text[:-6], text[:20] + text[21:], "", "é"):
        with pytest.raises(AplombError, match="damaged"):
            packed.unpack_character(damaged)
