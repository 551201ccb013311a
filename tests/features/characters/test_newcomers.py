"""The first minutes: choosing a game, making a hero from the lists, and spending CP."""

from aplomb.model.characters import Character
from aplomb.model.scenes import Scene
from tests import fights
from tests.tabletop import Tab, walk

SKILLS = ("Swords", "Bows", "Climb", "Sneak", "Healing", "Tracking")
MORE_SKILLS = ("Dodge", "Forage", "Persuade", "Ride", "Swim", "Shields")


def points(tab):
    return {each.name: each.points for each in tab.state.heroes}


def test_a_first_visit_offers_both_games_and_blocks_nothing():
    tab = Tab()
    assert ("Dungeons of Olde" in tab.text, "a pool of d6s" in tab.text) == (True, True)
    assert tab.press("O.L.D./N.E.W. What").state.game.key == "woin"
    assert "Which game" not in tab.press("Routine", "Roll pool 4").reloaded().text
    assert "Which game" not in Tab("#cr=9").text


def test_a_hero_with_twelve_skills_and_two_weapons_takes_thirty_taps_at_most():
    start = ("No character", "New character")
    rest = (
        *("Pick the numbers", 9, 8, 6, 5, "Back"),
        *("Add skills", *MORE_SKILLS, "Journeyman", *SKILLS),
        *("Next: weapons", "Broadsword", "Longbow", "Done", "Done"),
    )
    tab = Tab("#cr=9").press(*start).type("Name", "Briven").press(*rest)
    assert len(start) + 1 + len(rest) <= 30  # one is the tap on the name's field
    hero = tab.state.character
    assert ([stat.value for stat in hero.stats], len(hero.rolls)) == ([9, 8, 6, 5], 14)

    tab.press("Fight", "To beat", 9)
    assert tab.press("Roll Broadsword").card.attempt.added == 1
    assert tab.press("Roll Fist").card.attempt.added == -2
    tab.press("Roll", "Briven", "Edit Briven", "Add skills", "Master", "Swords +1", "Brawling")
    tab.press("Done", "Done", "Close", "Fight")
    assert tab.press("Roll Broadsword").card.attempt.added == 3
    assert tab.press("Roll Fist").card.attempt.added == 3


def test_spending_raises_and_pays_at_once_and_can_be_undone():
    tab = Tab()
    tab.character("Briven", **{"Character points": 3})
    tab.press("Briven", "Edit Briven", "Spend CP", "Raise Finesse to 8: 2 CP")
    assert (tab.state.character.stat("Finesse").value, points(tab)) == (8, {"Briven": 1})
    assert tab.button("Raise Finesse to 9").on is None
    tab.press("Undo")
    assert (tab.state.character.stat("Finesse").value, points(tab)) == (7, {"Briven": 3})


def test_the_same_purchase_on_two_phones_is_paid_for_once():
    one = Tab()
    one.character("Briven", **{"Character points": 5})
    two = Tab(now=one.now).restore(one.backup()).press("No character", "Briven")
    for tab in (one, two):
        tab.press("Briven", "Edit Briven", "Spend CP", "Learn Sneak", "Done", "Done", "Close")
    hero = one.restore(two.backup()).state.character
    assert (hero.points, [named.name for named in hero.rolls]) == (4, ["Sneak"])


def test_both_heroes_claim_an_attack_and_the_evening_lists_what_is_left():
    tab = fights.olde()
    tab.press("Other …", "Isa").press("Roll Axe", faces=[1, 2, 7, 3, 1])
    tab.press("Claim 1 CP for Isa")
    assert points(tab) == {"Brak": 0, "Isa": 1}
    tab.press("Roll", "Easy").press("Roll Brawn", faces=[8, 8])
    assert "3 CP unclaimed" in tab.press("Menu", "End the evening").text
    assert points(tab.press("Claim all")) == {"Brak": 3, "Isa": 1}
    assert points(tab.press("Undo")) == {"Brak": 0, "Isa": 1}


def test_a_tap_on_a_card_explains_it():
    tab = Tab("#cr=9").press("+1").press("Roll stat 7", faces=[7, 2, 3])
    (body,) = [each for each in walk(tab.layer) if each.attrs.get("class") == "card-body"]
    assert "% of throws" not in tab.text
    tab.apply(body.on.run)
    for words in ("7 + 2 + 3 = 12", "explodes", "13, is 4 more than 9", "challenge rating"):
        assert words in tab.text


def test_done_keeps_a_new_character_or_step_that_was_not_edited():
    tab = Tab().press("No character", "New character", "Done")
    tab.press("Menu", "Scenes", "New scene", "Add a step", "Done")
    assert len(tab.state.records.all(Character)) == 1
    assert len(tab.state.records.all(Scene)[0].steps) == 1


def test_the_pool_builder_offers_no_pool_below_nothing():
    tab = Tab("#game=woin&cr=9").press("Pool", "Build a pool")
    tab.type("Attribute", 1).type("Skill", 0).press("Improvised")
    assert "−1d6" not in tab.text
    assert "0d6" in tab.text
