"""Who is in the fight, how it begins, and how it ends."""

import pytest

from tests.features.fight.health.test_health import EIGHT_DAMAGE, hurt
from tests.fights import healths
from tests.reading import notice, reading, sheet, undo_names
from tests.tabletop import Tab, walk


def test_before_the_first_roll_the_tab_says_how_to_begin(olde, woin):
    assert reading(Tab().press("Fight"), "stage") == (
        "A fight A player calls out their rolls. The GM’s phone has the foes and the order. "
        "[I am the GM] [Try a sample party]"
    )
    assert reading(olde, "stage") == (
        "A fight Tap New turn to roll the order. Then pick a target, and tap a weapon. [New foe] "
        "[Surprise]"
    )
    assert reading(woin, "stage") == (
        "A fight Tap Initiative to roll the order. Then pick a target, and tap a weapon. "
        "[New foe] [Paste…] [Ambush]"
    )


def test_the_list_of_fighters_says_how_each_stands(woin):
    woin.press("+1", "Power", "Adjust", "Keep for", "Fighters", "Goblin A", "In the fight", "Back")
    hurt(woin.press("Close"), "Goblin B", 20)
    assert sheet(woin.press("Fighters")) == (
        "In the fight: [Creatures] [New foe] [Paste…] [New hero] [Forecast] "
        "[Sable 30/30 · kept +1 · power 1] [Hurt | Hurt Sable] [Heal | Heal Sable] "
        "[Goblin B 0/20, down](foe, down) [Hurt | Hurt Goblin B] [Heal | Heal Goblin B] "
        "[Goblin C 20/20](foe) [Hurt | Hurt Goblin C] [Heal | Heal Goblin C] "
        "[Goblin A 20/20 · out of the fight](foe, down) [Hurt | Hurt Goblin A] "
        "[Heal | Heal Goblin A] [Change the order] [Roll for no character] [End the fight] "
        "[Make camp] [Keep count of HEALTH Switch it off to keep them on paper.](on)"
    )


def test_with_health_on_paper_the_list_gives_each_fighters_defence(olde):
    assert reading(olde.press("Fighters", "Keep count"), "roster") == (
        "[Brak Defense 2d6!+1 · armour 3] [Isa Defense 2d8!+0 · armour 1] "
        "[Orc A Defense 2d6!+2 · armour 2](foe) [Orc B Defense 2d6!+2 · armour 2](foe)"
    )
    assert sheet(olde.press("Brak")) == (
        "Brak: Defense 2d6!+1 · armour 3 [Stunned Hit on CR 6, and no AP, until they recover.] "
        "[Add a condition] [Act now] [Sheet] [Edit] Who rolls for them? {Who rolls: "
        "[This phone](chosen) [Their player, with real dice] [Their player, on their own phone]} "
        "[In the fight](on)"
    )


def test_a_wide_screen_has_the_list_beside_the_card(olde):
    olde.session.set_device(olde.state.device._replace(wide=True))
    assert "Fighters [Brak 12/12, healthy]" in reading(olde, "side")


def test_a_fighters_bar_and_hooks_give_their_health(olde):
    for damage, left, bar in ((3, "9", "--left:75%"), (10, "-1", "--left:0%")):
        hurt(olde, "Brak", damage)
        chip = next(each for each in walk(olde.layer) if "data-fighter" in each.attrs)
        assert (chip.attrs["data-health"], chip.attrs["data-max-health"]) == (left, "12")
        assert [each.attrs["style"] for each in walk([chip]) if "style" in each.attrs] == [bar]


def test_the_summary_tells_of_a_win_and_ending_it_clears_the_table(olde):
    olde.press("New turn", faces=[5, 4, 2, 1]).press("Roll Axe", faces=EIGHT_DAMAGE)
    hurt(hurt(olde, "Orc A", 2), "Orc B", 10)
    assert reading(olde, "controls") == (
        "{How the fight ended: {Every foe is down: Every foe is down It took 1 turn and 1 "
        "attack. Brak dealt the most damage, 8. No hero is hurt.} [Play on] "
        "[End the fight](primary)}"
    )
    assert (notice(olde.press("End the fight")), undo_names(olde)) == (
        "The fight is over.",
        ("Undo ending", "Undo ending the fight"),
    )


def test_the_summary_tells_of_a_defeat_and_the_fallen_stay_in_view(olde):
    hurt(hurt(olde, "Brak", 12), "Isa", 16)
    assert reading(olde, "controls") == (
        "{How the fight ended: {Every hero is down: Every hero is down It took 0 attacks. Brak "
        "0/12, down, dying; Isa −8/8, dead.} [Play on] [End the fight](primary)}"
    )
    assert (
        reading(olde.press("End the fight"), "stage")
        == "A fight [Brak: down, dying] [New foe] [Surprise]"
    )


def test_ending_a_fight_brings_back_the_heroes_who_sat_out_and_forgets_what_was_set_up(olde):
    olde.press("+1", "Other …", 11, "Fighters", "Isa", "In the fight", "Back", "Close", "Orc A")
    olde.press("Fighters", "End the fight")
    assert (olde.state.character.name, healths(olde)) == ("Brak", {"Brak": 12, "Isa": 8})
    assert olde.button("Adjust +0") and "11" not in reading(olde, "targets")


@pytest.fixture
def ambush(olde):
    """A scene whose first step is a fight with an orc, played while two others still stand."""
    olde.press("Menu", "Scenes", "New scene").type("Name", "Road").press("Add a step", "Fight")
    olde.type("Label", "Ambush").press("Creatures", "Orc", 1, "Done", "Add a step", "Easy")
    return olde.press("1. Ambush")


def test_a_steps_fight_asks_before_it_ends_another(ambush):
    assert sheet(ambush) == (
        "The last fight is not over: Still standing: Orc A, Orc B . "
        "[End it Those foes go, and this step’s fight starts.] "
        "[Join them This step’s foes come into the same fight.] "
        "[Not yet The fight goes on as it is.]"
    )
    assert reading(ambush.press("Not yet"), "step-label") == "[Start Ambush]"
    assert ambush.press("Start Ambush").button("End it")


def test_a_steps_foes_can_join_the_fight(ambush):
    assert list(healths(ambush.press("Join them"))) == ["Brak", "Isa", "Orc A", "Orc B", "Orc C"]
    assert (reading(ambush, "step-label"), undo_names(ambush)) == (
        "Ambush",
        ("Undo adding", "Undo adding the foes"),
    )


def test_a_steps_fight_that_is_over_stays_so_until_it_is_fought_again(ambush):
    assert undo_names(ambush.press("End it")) == ("Undo new fight", "Undo starting the fight")
    foes = list(healths(ambush))[2:]
    ambush.press("Fighters", "End the fight", "Menu", "Scenes", "Road", "2. Easy")
    ambush.press("Menu", "Scenes", "Road", "1. Ambush")
    assert reading(ambush, "stage") == "A fight This step’s fight is over. [Fight it again]"
    assert (len(foes), list(healths(ambush))[2:]) == (1, [])
    assert list(healths(ambush.press("Fight it again")))[2:] == foes


def test_the_roll_tab_points_to_the_fight_and_its_foes(ambush):
    assert "It is under Fight." in ambush.press("End it", "Roll").text
    assert sheet(ambush.press("Brak", "Change character", "Foes")).startswith("In the fight: ")


def test_a_fight_from_a_link_is_not_over_because_a_steps_fight_has_taken_anothers_place(ambush):
    ambush.press("End it").open("#kind=fight&label=Brawl")
    assert "Brawl" in ambush.text and "is over" not in ambush.text


def test_each_new_card_is_dealt_afresh(olde):
    deals = []
    for _ in range(3):
        shown = walk(hurt(olde, "Brak", 1).layer)
        deals += [each.attrs["data-deal"] for each in shown if "data-deal" in each.attrs]
    assert deals in (["0", "1", "0"], ["1", "0", "1"])
