"""How the order is shown, read out and changed by hand."""

from aplomb.app.effects import Announce
from tests.features.fight.health.test_health import hurt
from tests.features.fight.order.test_turns import acting, in_order
from tests.reading import notice, reading, sheet, undo_names
from tests.tabletop import Tab


def read_out(tab):
    return [each.text for each in tab.session.take_effects() if isinstance(each, Announce)]


def test_a_new_turn_is_shown_with_its_dice_and_read_out(olde):
    assert reading(olde, "turns") == "[New turn] [Fighters]"
    olde.session.take_effects()
    olde.press("New turn", faces=[5, 4, 2, 1])
    assert read_out(olde) == ["Turn 1: Brak 5, Isa 4, Orc A 2, Orc B 1."]
    assert reading(olde, "turns") == "[New turn Turn 1] [Fighters]"
    assert (
        reading(olde, "stage")
        == "{Turn 1 · AP: 5 Brak 4 Isa 2 Orc A(foe) 1 Orc B(foe)} Turn 1 · AP [Change]"
    )
    assert reading(olde, "order") == (
        "{The order: {Who acts: [Brak 5 AP · 12/12 | Brak 5 AP, 12/12](chosen) "
        "[Isa 4 AP · 8/8 | Isa 4 AP, 8/8] [Orc A 2 AP · 10/10 | Orc A 2 AP, 10/10](foe) "
        "[Orc B 1 AP · 10/10 | Orc B 1 AP, 10/10](foe)}}"
    )
    assert undo_names(olde) == ("Undo new turn", "Undo starting turn 1")
    assert (read_out(olde.press("Pass")), undo_names(olde)) == (
        ["Isa acts."],
        ("Undo next", "Undo going on to Isa"),
    )


def test_a_tie_is_settled_by_a_roll_off_which_the_card_shows(woin):
    assert reading(woin, "turns") == "[Initiative] [Fighters]"
    woin.press("Initiative", faces=[6, 6, 6, 4, 4, 4, 4, 4, 4, 1, 1, 1, 2, 5])
    assert reading(woin, "stage") == (
        "{Round 1 · Initiative: 18 Sable rolled 6 6 6 12 Goblin B rolled 4 4 4, roll-off 5(foe) "
        "12 Goblin A rolled 4 4 4, roll-off 2(foe) 3 Goblin C rolled 1 1 1(foe)} Round 1 · "
        "Initiative [Change]"
    )
    assert undo_names(woin.press("New round", faces=[])) == (
        "Undo new round",
        "Undo starting round 2",
    )


def test_scores_can_be_called_out_and_fighters_surprised(olde):
    olde.press("Surprise", "Orc B")
    assert undo_names(olde) == ("Undo surprise", "Undo changing Orc B’s surprise")
    olde.press("Isa AP", 7)
    assert sheet(olde) == (
        "The order: AP, for those who roll their own [Brak AP not rolled] [Isa AP 7] "
        "[Orc A AP not rolled] [Orc B AP not rolled] Surprised They have 1 AP in the next turn "
        "that you roll. {Surprised: [Brak] [Isa] [Orc A] [Orc B](chosen)} [Done](primary)"
    )
    assert undo_names(olde) == ("Undo order", "Undo changing the order")
    assert sheet(olde.press("Isa AP")) == "Isa’s AP: [0…23](7 chosen) Another number <> [Set]"
    assert reading(olde.press("Back", "Done"), "turns") == "[Roll AP Turn 1] [Fighters]"
    olde.press("Roll AP", faces=[5, 3])
    assert reading(olde, "stage") == (
        "{Turn 1 · AP: 7 Isa called out 5 Brak 3 Orc A(foe) 1 Orc B surprised(foe)} Turn 1 · AP "
        "[Change]"
    )
    assert undo_names(olde) == ("Undo order", "Undo rolling for the order")


def test_surprise_can_be_taken_off_again(olde):
    olde.press("Surprise", "Orc B", "Orc B", "Done").press("New turn", faces=[5, 4, 2, 3])
    assert olde.button("Orc B 3 AP")


def test_initiative_can_be_entered_before_any_is_rolled(woin):
    assert sheet(woin.press("Ambush")) == (
        "The order: Who has won an ambush? Each of them takes one action before initiative. "
        "[The heroes] [The foes] Initiative, for those who roll their own "
        "[Sable Initiative not rolled] [Goblin A Initiative not rolled] "
        "[Goblin B Initiative not rolled] [Goblin C Initiative not rolled] [Done](primary)"
    )


def test_a_foe_with_no_dice_is_named_and_placed_last(woin):
    in_order(woin.press("Fighters", "New foe").type("Name", "Thug").press("Done", "Close"))
    assert notice(woin) == "No dice to roll for Thug. Tap Change to place them."
    assert "0 Thug not rolled(foe)" in reading(woin, "stage")


def test_a_new_turn_tells_of_the_dying_and_lists_a_fallen_hero(olde):
    hurt(hurt(olde.press("New turn"), "Isa", 9), "Orc B", 11).press("New turn", faces=[5, 3])
    assert notice(olde) == "Isa: −2/8, down, dying. Orc B: −2/10, down, dying."
    assert reading(olde, "stage") == (
        "{Turn 2 · AP: 5 Orc A(foe) 3 Brak Isa −2/8, down, dying} [Isa: first aid](primary) "
        "[Change]"
    )


def test_the_fighter_who_acts_stays_in_the_row_whatever_has_become_of_them(olde):
    def chip():
        return reading(olde, "fighter").partition("(chosen)")[0].rpartition("[")[2]

    hurt(olde, "Brak", 13)
    assert chip() == "Brak dying · −1/12 | Brak dying, −1/12]"
    olde.press("Fighters", "Brak", "First aid", "Someone succeeded")
    assert chip() == "Brak down · −1/12 | Brak down, −1/12]"
    hurt(olde, "Brak", 11)
    assert chip() == "Brak dead · −12/12 | Brak dead, −12/12]"
    olde.press("Fighters", "Brak", "In the fight", "Back", "Close")
    assert chip() == "Brak out · −12/12 | Brak out, −12/12]"


def test_with_nobody_in_the_fight_the_row_leads_to_the_list():
    tab = Tab().press("Fight")
    assert (reading(tab, "order"), reading(tab, "turns")) == (
        "{The order: {Who acts: [No character](chosen)} [Fighters]}",
        "",
    )
    assert sheet(tab.press("No character")) == (
        "In the fight: [I am the GM] [New hero] [Try a sample party] [Keep count of hit points "
        "Switch it off to keep them on paper.](on)"
    )


def test_a_fighter_who_gets_up_in_mid_turn_rolls_for_a_place(olde):
    hurt(olde, "Orc B", 10).press("New turn", faces=[5, 4, 2])
    olde.press("Fighters", "Heal Orc B").press(5, faces=[3])
    assert olde.button("Orc B 3 AP") and acting(olde) == "Brak"


def test_a_newcomer_who_is_quickest_goes_first_if_nobody_has_acted(olde):
    olde.press("New turn", faces=[3, 4, 2, 1]).press("Fighters", "Creatures", "Orc")
    assert acting(olde.press(1, faces=[5]).press("Close")) == "Orc C"
