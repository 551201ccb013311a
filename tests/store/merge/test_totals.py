"""Health, CP and LUC that have changed on two phones: the merge asks, and the answer stands."""

import time

import pytest

from aplomb.app.navigation import close_sheets
from aplomb.features.characters.actions import add_points, delete_character, set_points
from aplomb.features.fight.actions import end_fight
from aplomb.features.fight.health import care
from aplomb.features.fight.health.rest import rest
from aplomb.features.fight.state import health_now
from aplomb.features.rolling.cards import claim_points, delete_roll
from aplomb.features.rolling.setup import refill_luck, set_luck, spend_luck
from aplomb.games import cards
from aplomb.store import log
from aplomb.ui.tree import name_of
from tests.store.merge.test_merging import WAYS, claim, editing, only, send
from tests.tabletop import Tab

DAY = 24 * 3_600_000


def phones(count=2, game="olde"):
    """Give phones that all have Brak, who has 12 hit points or else 4 LUC dice."""
    first = Tab(f"#game={game}&cr=3")
    first.character("Brak", **({"Brawn": 9} if game == "olde" else {"LUC": 10}))
    others = [Tab(f"#game={game}&cr=3", now=first.now + 100 * n) for n in range(1, count)]
    return [first, *(send(first, other, "backup") for other in others)]


def choose(tab):
    return tab if tab.state.character else tab.press("No character", "Brak")


def hurt(tab, *amounts):
    for amount in amounts:
        tab.do(care.hurt, only(tab).id, amount)
    return tab


def left(tab):
    return health_now(only(tab)).left


def offered(receiver, sender):
    """Give the answers that a backup's questions offer, and close its preview."""
    questions = receiver.offer(sender.backup()).questions
    receiver.do(close_sheets)
    return [name_of(button) for buttons in questions for button in buttons]


def effects(tab):
    rolls = reversed(list(log.newest_first(tab.state.records)))
    return [cards.read(roll).effect.removeprefix("Brak: ").partition(",")[0] for roll in rolls]


def test_the_question_lists_both_sides_and_nothing_is_chosen_until_it_is_answered():
    gm, player = phones()
    hurt(gm, 4, 3, 2).offer(hurt(player, 4, 5).backup())
    (buttons,) = gm.questions
    assert [(name_of(each), each.attrs["aria-pressed"]) for each in buttons] == [
        ("3/12, wounded: as on both phones", "false"),
        ("−6/12, down, dying: everything counted", "false"),
    ]
    here, there = gm.text.split("On this phone")[1].split("On the other")
    assert (here.count("25 Dec, 19:00: hurt"), there.count("25 Dec, 19:00: hurt")) == (3, 2)
    assert (gm.button("Restore").on, "Changes" in gm.text) == (None, False)
    assert left(gm.press("3/12", "Restore")) == 3


@WAYS
@pytest.mark.parametrize(("answer", "figure"), [("9/12", 9), ("7/12", 7), ("4/12", 4)])
def test_an_answer_travels_and_is_not_asked_again(way, answer, figure):
    gm, player = phones()
    older = hurt(player, 5).backup()
    send(player, hurt(gm, 3), way, answer)
    assert left(gm) == left(send(gm, player, way)) == figure
    assert left(gm.restore(older)) == left(send(player, gm, way)) == figure
    assert left(send(hurt(player, 1), gm, way)) == figure - 1


def test_equal_hurts_a_week_apart_and_one_rest_on_both_phones_are_asked_about():
    gm, player = phones()
    player.now += 7 * DAY
    send(hurt(player, 3), hurt(gm, 3), "link", "6/12")
    for tab in (send(gm, player, "link"), gm):
        tab.do(rest, only(tab).id, 6, faces=[5, 4])
    assert offered(gm, player) == [
        "8/12, bruised: as on both phones",
        "10/12, bruised: everything counted",
    ]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0)])
def test_three_phones_count_everything_alike_in_any_order(order):
    tabs = [hurt(tab, amount) for tab, amount in zip(phones(3), (3, 4, 7), strict=True)]
    first, *others = (tabs[index] for index in order)
    for other in others:
        first.offer(other.backup()).answer(lambda buttons: buttons[-1]).press("Restore")
    assert [left(tab.restore(first.backup())) for tab in tabs] == [-2, -2, -2]


def test_a_third_phones_earlier_hurt_goes_on_top_of_an_answer():
    gm, player, third = phones(3)
    hurt(third, 1)
    gm.now = player.now = third.now + DAY
    hurt(gm, 4).restore(hurt(player, 4).backup(), "8/12")
    assert offered(gm, third)[-1] == offered(third, gm)[-1] == "7/12, bruised: everything counted"


def test_two_phones_that_answer_alike_agree_and_two_that_differ_ask_again():
    for players_answer, asked in (("9/12", False), ("7/12", True)):
        gm, player = phones()
        older = hurt(gm, 3).backup()
        gm.restore(hurt(player, 5).backup(), "9/12")
        player.restore(older, players_answer)
        assert bool(offered(hurt(gm, 1), player)) == asked


@pytest.mark.parametrize(
    ("answer", "shown"),
    [("8/12", ["12 → 8", "overruled in a merge"]), ("4/12", ["12 → 8", "8 → 4"])],
)
@pytest.mark.parametrize("deleted", [0, 1])
def test_the_log_shows_what_counted_and_no_deletion_undoes_the_answer(answer, shown, deleted):
    gm, player = phones()
    hurt(gm, 4).restore(hurt(player, 4).backup(), answer)
    assert effects(gm) == effects(player.restore(gm.backup())) == shown
    figure = left(gm)
    gm.do(delete_roll, list(log.newest_first(gm.state.records))[deleted].id)
    assert f"Brak stays at {figure}/12" in gm.text
    assert left(gm) == left(send(gm, player, "link")) == figure


def test_undoing_an_answer_asks_again():
    gm, player = phones()
    hurt(gm, 4).restore(hurt(player, 5).backup(), "7/12").reloaded()
    assert (left(gm.press("Undo")), effects(gm), len(offered(gm, player))) == (8, ["12 → 8"], 3)


def test_one_hurt_fixed_differently_on_two_phones_is_asked_about():
    gm, player = phones()
    entry = hurt(gm, 4).card.id
    player.restore(gm.backup()).now = gm.now + 60_000
    gm.do(care.fix_amount, entry, 3)
    assert left(player.restore(gm.backup())) == 9
    gm.do(care.fix_amount, entry, 2)
    player.do(care.fix_amount, entry, 5)
    assert [each[:5] for each in offered(gm, player)] == ["10/12", "7/12,"]
    assert left(gm.restore(player.backup(), "10/12")) == left(player.restore(gm.backup())) == 10


def test_a_purchase_against_typed_figures_is_asked_about():
    gm, player = phones()
    gm.do(set_points, only(gm), 3)
    editing(choose(send(gm, player, "link"))).press("Spend CP", "Raise Brawn to 10")
    editing(gm).type("Brawn", 10).type("Character points", 0)
    assert offered(gm, player) == ["0 CP: as on both phones", "−3 CP: everything counted"]
    assert (
        only(send(player, gm, "link", "0 CP")).points == only(send(gm, player, "code")).points == 0
    )


def test_a_claim_against_a_typed_total_or_real_dice_is_asked_about_but_two_claims_add_up():
    player, typed, entered, rolled = phones(4)
    claim(player)
    typed.do(set_points, only(typed), 2)
    choose(entered).press("Real dice", "Brawn", 12, "Claim 2 CP")
    for gm in (typed, entered):
        assert offered(gm, player) == ["2 CP: as on both phones", "4 CP: everything counted"]
    assert only(send(claim(choose(rolled)), player, "link")).points == 4


def test_a_tap_of_plus_on_each_phone_can_count_twice_but_one_purchase_is_paid_once():
    gm, player = phones()
    for tab in (gm, player):
        tab.do(add_points, only(tab), 1)
    send(send(player, gm, "link", "2 CP"), player, "link")
    for tab in (gm, player):
        editing(tab).press("Spend CP", "Learn Brawling")
    hero = only(send(player, gm, "link"))
    assert (hero.points, [named.name for named in hero.rolls]) == (1, ["Brawling"])


def test_after_a_figure_old_rolls_can_be_claimed_and_given_back_but_not_deleted_away():
    (tab,) = phones(1)
    claimed = claim(tab).card.id
    unclaimed = tab.press("Roll Brawn", faces=[6, 6]).card.id
    tab.do(set_points, only(tab), 10)
    tab.now -= DAY
    totals = []
    for roll_id, wanted in ((unclaimed, True), (claimed, False), (claimed, True)):
        tab.do(claim_points, roll_id, wanted)
        totals.append(only(tab).points)
    for roll_id in (claimed, unclaimed):
        tab.do(delete_roll, roll_id)
        totals.append(only(tab).points)
    assert totals == [12, 10, 12, 12, 10]


def award(tab):
    return tab.as_gm().press("Menu", "End the evening", "Give each hero 1 CP", "Done", "Close")


def test_one_evenings_award_counts_once_even_beside_a_claim():
    gm, player = phones()
    assert only(send(claim(award(choose(player))), award(gm), "link")).points == 3


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
def test_awards_in_two_time_zones_are_asked_about(monkeypatch):
    gm, player = phones()
    award(gm)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "XXX+5")
        time.tzset()
        award(player)
    time.tzset()
    assert offered(gm, player) == ["1 CP: as on both phones", "2 CP: everything counted"]
    assert "1 CP (+1 today)" in gm.restore(player.backup(), "1 CP").press("Menu", "End the").text


def roll_with_luck(tab):
    choose(tab).do(set_luck, 1)
    return tab.press("Roll AGI")


def test_luck_on_rolls_adds_up_but_luck_by_hand_and_a_refill_are_asked_about():
    gm, player = phones(game="woin")
    send(send(roll_with_luck(player), roll_with_luck(gm), "link"), player, "link")
    assert only(gm).luck_spent == only(player).luck_spent == 2
    roll_with_luck(player)
    gm.do(spend_luck, only(gm).id, 1)
    assert offered(gm, player) == [
        "1 of 4 left: as on both phones",
        "0 of 4 left: everything counted",
    ]
    gm.now = player.now
    gm.do(refill_luck, only(gm).id)
    assert offered(gm, player) == [
        "4 of 4 left: as on this phone",
        "1 of 4 left: as on the other phone",
    ]


def heal_and_forget(tab, wounds=1):
    for _ in range(wounds):
        hurt(tab, 1)
    tab.do(care.heal, only(tab).id, 99)
    tab.now += 20 * DAY
    tab.do(end_fight)
    assert not any(line.health for line in only(tab).ledger)
    return tab


@WAYS
@pytest.mark.parametrize(("answer", "figure"), [("7/12", 7), ("12/12", 12)])
def test_dropping_healed_wounds_drops_none_that_the_other_phone_has_open(way, answer, figure):
    gm, player = phones()
    gm.now = hurt(player, 5).now
    heal_and_forget(gm)
    assert len(offered(gm, player)) == len(offered(player, gm)) == 2
    send(player, gm, way, answer)
    assert left(send(player, gm, way)) == left(send(gm, player, way)) == figure


@WAYS
def test_a_wound_that_was_shared_and_then_healed_and_dropped_is_healed_on_both(way):
    gm, player = phones()
    send(hurt(player, 5), gm, way)
    heal_and_forget(player)
    assert left(send(gm, player, way)) == left(send(player, gm, way)) == 12


def test_dropping_wounds_is_no_change_for_a_phone_that_was_unhurt_then():
    gm, player = phones()
    gm.now = heal_and_forget(player).now
    assert left(send(hurt(gm, 2), player, "link")) == left(send(player, gm, "link")) == 10


def test_a_separate_copy_has_the_same_figures_and_follows_no_fix():
    (gm,) = phones(1)
    entry = hurt(claim(gm), 5).card.id
    gm.do(close_sheets)
    link = editing(gm.press("Roll")).press("Move to a phone").sent()
    gm.open(link)
    gm.press("Add a separate copy").do(delete_roll, entry)
    assert [(each.points, health_now(each).left) for each in gm.state.heroes] == [
        (2, 12),
        (2, 7),
    ]


def test_a_hero_who_is_deleted_and_sent_again_is_not_hurt_again_by_the_old_log():
    gm, player = phones()
    hurt(gm, 4).do(delete_character, only(gm))
    gm.open(editing(hurt(player, 4)).press("Move to a phone").sent())
    assert left(gm.press("Add to this phone").restore(gm.backup())) == 8


def buy(tab, *titles):
    tab.do(close_sheets)
    choose(tab).press("Brak", "Edit Brak", "Spend CP", *titles).do(close_sheets)


@WAYS
def test_an_advance_that_was_paid_for_survives_a_later_and_lower_one(way):
    gm, player = phones()
    gm.do(set_points, only(gm), 20)
    send(gm, player, way)
    buy(gm, "Raise Brawn to 10", "Raise Brawn to 11", "Learn Brawling", "Raise Brawling")
    player.now = gm.now + 1000
    buy(player, "Raise Brawn to 10", "Learn Brawling")
    points = only(gm).points
    send(send(player, gm, way), player, way)
    for hero in (only(gm), only(player)):
        assert (hero.stat("Brawn").value, hero.skill_named("Brawling").skill) == (11, 1)
        assert hero.points == points


def test_an_advance_can_be_lowered_by_a_phone_that_knows_of_it():
    gm, player = phones()
    gm.do(set_points, only(gm), 20)
    buy(gm, "Raise Brawn to 10")
    choose(send(gm, player, "backup")).press("Brak", "Edit Brak", "Lower Brawn").do(close_sheets)
    assert only(send(player, gm, "backup")).stat("Brawn").value == 9


@pytest.mark.parametrize("is_deleted_here", [False, True])
def test_a_version_of_a_roll_that_was_not_chosen_is_marked_as_overruled(is_deleted_here):
    gm, player = phones()
    send(hurt(gm, 4), player, "backup")
    (roll,) = log.newest_first(gm.state.records)
    gm.do(delete_roll, roll.id) if is_deleted_here else gm.do(care.fix_amount, roll.id, 2)
    player.do(care.fix_amount, roll.id, 6, after=9000)
    assert ("deleted here, and fixed there" in gm.offer(player.backup()).text) == is_deleted_here
    gm.do(close_sheets)
    figure = 12 if is_deleted_here else 10
    gm.restore(player.backup(), f"{figure}/12")
    assert (left(gm), effects(gm)) == (figure, ["overruled in a merge"])


def test_an_overruled_blow_calls_for_no_stun_check():
    gm, player = phones()
    assert "Resist stun" in hurt(gm, 8).text
    gm.restore(hurt(player, 2).backup(), "10/12")
    assert "stun" not in gm.text


def test_luck_that_two_phones_overspend_is_reported_and_leaves_no_debt():
    gm, player = phones(game="woin")
    for tab, dice in ((gm, 4), (player, 2)):
        choose(tab).do(set_luck, dice)
        tab.press("Roll STR")
    assert "0 of 4 left, 2 overspent" in gm.offer(player.backup()).text
    gm.press("Restore").do(spend_luck, only(gm).id, -1)
    assert only(gm).luck_spent == 3


def test_an_answer_that_changes_no_figure_is_still_shown_as_news():
    gm, player = phones()
    hurt(player, 4).restore(hurt(gm, 4).backup(), "8/12")
    assert "Brak: the figure that was chosen on the other phone" in gm.offer(player.backup()).text


def test_deleting_a_claim_from_before_a_typed_total_says_that_the_total_stands():
    tab = Tab("#cr=3")
    tab.character("Ash", Brawn=9)
    tab.press("Roll Brawn", faces=[6, 6]).press("Claim", "Ash", "Edit Ash")
    tab.type("Character points", 7).press("Done").do(delete_roll, tab.card.id)
    assert "Ash stays at 7 CP: that was set after this roll" in tab.state.notice.text
