"""Two phones' fights: which one stays, and that one which has ended stays so."""

import pytest

from tests import fights
from tests.reading import sheet
from tests.tabletop import Tab


def fighting():
    return fights.copy_of(fights.olde).press("New turn")


def foes(tab):
    return [each.name for each in tab.state.characters if each.foe]


def sample_fight(now):
    return Tab(now=now).press("Fight", "Try a sample party", "New turn", "New turn")


def test_a_phone_that_hears_of_a_fights_end_never_takes_that_fight_from_an_older_backup():
    gm = fighting()
    older = gm.backup()
    ended = gm.press("Fighters", "End the fight").backup()
    third = Tab(now=gm.now).restore(ended).restore(older).press("Fight")
    assert (foes(third), "Turn" in third.text) == ([], False)


@pytest.mark.parametrize("ended_here", [False, True])
def test_a_fight_stays_ended_after_another_has_taken_its_place(ended_here):
    gm = fighting()
    older = gm.backup()
    other = sample_fight(gm.press("Fighters", "End the fight").now)
    here, there = (gm, other) if ended_here else (other, gm)
    here.restore(there.backup()).offer(older)
    assert here.questions == []
    assert "Ogre" in foes(here)


def test_the_end_of_a_fight_reaches_a_phone_that_is_still_in_it():
    gm = fighting()
    player = Tab(now=gm.now).restore(gm.backup())
    assert foes(player) == ["Orc A", "Orc B"]
    assert foes(player.restore(gm.press("Fighters", "End the fight").backup())) == []


def test_two_fights_are_described_and_neither_is_chosen_beforehand():
    gm = fighting()
    other = sample_fight(gm.now)
    gm.press("Fighters", "Creatures", "Orc", 4, "Close")
    other.offer(gm.backup())
    assert sheet(other) == (
        "Restore this backup?: This phone and the backup each have a fight in progress in "
        "Dungeons of Olde. Which stays? {This phone and the backup each have a fight in progress "
        "in Dungeons of Olde. Which stays?: [This phone’s: Orc A, Orc B, Orc C and Ogre, turn 2] "
        "[The backup’s: Orc A, Orc B, Orc C and 3 more, turn 1]} Adds Brak, a character Isa, a "
        "character Orc, a creature [Cancel] [Restore](primary, disabled)"
    )


def test_a_fight_that_was_ended_here_and_brought_back_there_is_asked_about():
    gm = fighting()
    player = Tab(now=gm.now).restore(gm.press("Fighters", "End the fight").backup())
    player.offer(gm.press("Undo").backup())
    assert "The backup has a fight in Dungeons of Olde that was ended on this phone." in player.text
    assert foes(player.press("The backup’s", "Restore")) == ["Orc A", "Orc B"]
