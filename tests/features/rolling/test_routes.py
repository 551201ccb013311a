"""What is set up for one kind of roll reaches that roll by any route, and no other roll."""

from aplomb.features.rolling.state import rolls_on_card
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import Tab


def test_real_dice_start_on_the_called_roll_and_say_what_they_add(olde):
    olde.open("#cr=12&roll=Sneak")
    assert "Added here: −2 Untrained" in olde.press("Real dice").text
    assert (olde.press(12).result, olde.card.roll_name) == (("Failure", 10), "Sneak")


def test_a_real_damage_die_is_not_said_to_explode():
    tab = Tab()
    tab.character("Ash")
    tab.press("Fight", "To beat", 13, "Real dice", 16)
    assert "For a d7" in tab.text and "explode" not in tab.text


def test_what_is_kept_for_every_attack_is_not_on_a_defense(olde):
    olde.press("Adjust", "Range doubled", "Keep for", "Fighters", "End the fight", "Brak")
    olde.press("Adjust", "Range doubled", "Keep for")
    assert olde.press("Roll Defense", faces=[3, 3]).read.total == 6 + 1


def test_a_kept_position_is_lit_and_a_tap_takes_it_off(woin):
    woin.press("Adjust", "Cover", "Keep for", "Adjust")
    assert woin.button("Cover").attrs["aria-pressed"] == "true"
    woin.press("Cover", "Done").press("Roll Pistol")
    assert woin.card.attempt.parts == ()


def test_an_unused_adjustment_for_everyone_is_not_the_next_single_rolls(olde):
    olde.press("Roll", "Brak", "Change character", "No character", "Check", "Party check")
    olde.press("Raise Everyone", "Raise Everyone", "Back", "Close")
    assert olde.press("Roll stat 7", faces=[3, 3]).read.total == 6


def test_a_called_out_hit_moved_to_another_fighter_meets_their_armour(olde):
    olde.press("Fighters", "Brak", "Hit, less armour", 6)
    assert fights.healths(olde)["Brak"] == 12 - 3
    olde.press("Fix", "Whose", "Orc A")
    assert [fights.healths(olde)[name] for name in ("Brak", "Orc A")] == [12, 10 - 4]


def test_a_party_that_rolls_first_is_counted_with_failing_forward_on():
    tab = fights.six("woin")
    tab.open("#game=woin&kind=opposed&ff=1")
    tab.press("Opposed", "Party check").press("STR", faces=[6, 6] * 4 + [1, 1] * 2)
    assert "4 of 6 succeed" in tab.press("Add their total", 7).text


def test_a_partys_line_with_its_own_target_is_marked_and_does_not_relabel_the_card():
    tab = fights.six("olde").press("Check", "Party check").press("Brawn", faces=[5, 5] * 6)
    tab = tab.press("Ash 10", "Fix", "Change target", "Hard").reloaded()
    assert name_of(tab.button("Ash 10")) == "Ash 10 Failure against 12"
    assert ("5 of 6 succeed" in tab.text, "Hard, CR 12" in tab.text) == (True, False)
    tab.press("Add a called-out total", 9)
    assert rolls_on_card(tab.state)[-1].attempt.challenge.target == 9


def test_with_no_character_a_partys_link_still_names_its_skill():
    assert "Everyone: Sneak" in Tab("#cr=9&party=Sneak").text
    assert "up to your cap" in Tab("#game=woin&cr=9&roll=stealth").text


def test_a_total_that_is_typed_and_not_graded_is_taken_by_done():
    tab = Tab("#cr=9").press("Share", "Keep the target secret", "Grade their totals")
    tab.type("Another total", 44).press("Done")
    assert (tab.result, tab.state.sheets) == (("Legendary Success", 44), ())


def test_real_dice_for_a_called_roll_must_say_which_roll_they_were(woin):
    woin.open("#game=woin&cr=9&roll=AGI+stealth")
    assert "Roll stealth (AGI) STR AGI" in woin.press("Real dice").text
