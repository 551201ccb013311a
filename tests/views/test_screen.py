"""The screen, without a browser."""

import random
from dataclasses import replace

import pytest

from aplomb.table.actions import screen as navigate
from aplomb.table.actions import setup
from aplomb.table.actions.rolling import roll
from aplomb.views.screen import SHEETS, screen
from tests.tabletop import Tab, walk, words

TYPED = ("7", "−3", "0", "101", "x", "", " Briven ", "<b>" * 50, "#cr=9", "#scene=A&1.cr=9&2.cr=6")


def chances(tab):
    buttons = [each for each in walk(screen(tab.state)) if "data-roll" in each.attrs]
    return {
        int(each.attrs["data-roll"]): each.attrs["aria-label"].split(", ")[1].split(" d")[0]
        for each in buttons
    }


def test_roll_buttons_follow_each_change():
    tab = Tab("#cr=12")
    assert (list(chances(tab)), chances(tab)[8]) == (list(range(3, 13)), "32%")
    tab.do(setup.set_modifier, -1)
    assert chances(tab)[9] == "32%"
    tab.do(setup.adjust, 3)
    assert chances(tab)[8] == "47%"
    tab.open("#kind=opposed&vs=6")
    tab.do(setup.adjust, -3)
    assert chances(tab)[9] == "65%"


def test_woin_buttons_show_success_without_a_setback_and_what_is_out_of_reach():
    tab = Tab("#game=woin&cr=16&ff=1")
    assert [chances(tab)[n] for n in (2, 5, 12)] == ["can’t reach", "69%", ">99%"]
    tab.do(setup.set_luck, 1)
    assert [chances(tab)[n] for n in (1, 5)] == ["4%", "91%"]
    tab.do(setup.adjust, 49)
    assert [chances(tab)[n] for n in (11, 12)] == ["100%", "too many"]


def test_the_odds_view_tells_in_words_what_it_draws():
    tab = Tab("#game=woin&cr=16")
    tab.do(navigate.choose, "odds_pick", 2)
    tab.do(navigate.show, "odds")
    said = words(screen(tab.state))
    assert "It cannot reach the target" in said
    assert "Totals are from 2 to 12, with 7 in the middle. Of all rolls, 0% reach 16." in said
    assert "+1 die 5% +4.6 points" in said


def test_the_rules_view_holds_both_games():
    tab = Tab()
    tab.do(navigate.show, "rules")
    said = words(screen(tab.state))
    for row in (
        "−2 to −1 Failure",
        "9 or more Legendary Success",
        "Mythical 45",
        "8–10 7",
        "3 to 5 +2",
    ):
        assert row in said


def test_a_secret_share_holds_no_target():
    tab = Tab("#cr=17&label=Gate")
    tab.do(navigate.choose, "secret", True)
    tab.do(navigate.open_sheet, "share")
    dialog = screen(tab.state)[-1]
    assert "17" not in repr(dialog)
    assert "#v=1&game=olde&label=Gate&end" in repr(dialog)


def test_a_link_too_long_to_scan_gets_no_code():
    tab = Tab("#cr=9&label=" + "門" * 30)
    tab.do(navigate.open_sheet, "share")
    assert not [each for each in walk(screen(tab.state)) if "data-qr" in each.attrs]
    assert "too long for a QR code" in words(screen(tab.state))


def test_the_log_pages_and_drops_nothing():
    tab = Tab("#cr=9")
    for _ in range(105):
        tab.do(roll, 7)
    tab.do(navigate.show, "log")

    def entries():
        return sum("data-log-entry" in each.attrs for each in walk(screen(tab.state)))

    assert entries() == 100
    tab.do(navigate.choose, "log_shown", 200)
    assert entries() == 105


def tap_anything(tab, tried):
    """Prefers what has been tried least, so that it reaches the far corners."""
    tree = screen(tab.state)
    controls = [
        (each, name)
        for each in walk(tree[-1:] if tab.state.sheets else tree)
        for name in ("data-do", "data-input", "data-change", "data-submit")
        if name in each.attrs
    ]

    def kind(control):
        return "".join(filter(str.isalpha, control[0].attrs[control[1]][:28]))

    tab.random.shuffle(controls)
    control = min(controls, key=lambda each: tried.get(kind(each), 0) * tab.random.random())
    tried[kind(control)] = tried.get(kind(control), 0) + 1
    element, name = control
    typed = None if name == "data-do" else tab.random.choice(TYPED)
    if element.tag == "select":
        typed = tab.random.choice(element.body).attrs["value"]
    tab.session.tap(element.attrs[name], tab.world(), typed, "data-whole" in element.attrs)
    tab.session.take_effects()


@pytest.mark.parametrize("link", ["#cr=12", "#game=woin&cr=16"])
def test_no_run_of_taps_breaks_the_screen_or_saves_what_cannot_be_read(link):
    tab, tried, opened = Tab(link), {}, set()
    tab.random = random.Random(link)
    for step in range(700):
        device = tab.state.device._replace(wide=step % 7 == 0)
        tab.session.state = replace(tab.state, device=device)
        tap_anything(tab, tried)
        opened |= {sheet.name for sheet in tab.state.sheets}
    assert not any(map(tab.state.shelf.fault, tab.store.texts))
    assert len(opened) > len(SHEETS) * 0.6
