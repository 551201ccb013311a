"""The whole party, and what takes several rolls, on a small phone."""

from playwright.sync_api import expect

from tests import fights


def test_six_heroes_roll_in_three_taps_fit_the_screen_and_end_the_evening(player):
    player.having(fights.six("olde")).load(7, *[6, 6] * 5, 1, 1)
    with player.counting(3):
        player.tap("Check", "Party check", "Stealth")
    for line in player.page.locator(".line").all():
        expect(line).to_be_in_viewport(ratio=0.98)
    with player.counting(1):
        player.tap("Claim 2 CP: Fenwick")
    player.reload().tap("Menu", "End the evening", "Give each hero")
    expect(player.sheet).to_contain_text("3 CP (+3 today)")


def test_aid_a_task_and_a_countdown_that_stays_in_view_in_a_fight(player):
    player.having(fights.six("woin")).tap("Check", "Several rolls", 2, "Adjust dice", "Ash", "Done")
    for faces, said in (((3, 3, 3), "1 of 2"), ((5, 5), "Done, in 2 rolls")):
        player.load(6, *faces)
        player.roll("STR")
        expect(player.page.locator("[data-progress]")).to_contain_text(said)
    player.tap("Menu", "Countdowns", "Medium", 3).load(6, 5, 2, 6)
    player.tap("Countdown 3")
    expect(player.reload().tap("Fight").page.locator(".gone")).to_have_count(2)
    expect(player.page.locator("[data-countdown]")).to_have_attribute("data-countdown", "1")
