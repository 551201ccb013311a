"""Scanning inside the app, with the test in the camera's place, and a set of codes that plays."""

import pytest

from aplomb.model.characters import Character
from aplomb.ui import Camera, Timer
from tests import shareable
from tests.tabletop import Tab, walk, words

NOT_OURS = "not an Aplomb code"


def running(tab, kind):
    """Give the camera or the timer that the page would run for this screen, or None."""
    return next((each.on for each in walk(tab.layer) if isinstance(each.on, kind)), None)


def scanning(link="#cr=6"):
    return Tab(link).press("Menu", "Scan")


def sees(tab, *texts):
    """Show the camera each of these codes in turn. It must still be on for each."""
    for text in texts:
        tab.apply(running(tab, Camera).on_code(text).run)
    return tab


def alert_in(tab):
    return words(each for each in walk(tab.layer) if each.attrs.get("role") == "alert")


def sending_a_set(claims=60):
    tab, taps = shareable.hero("olde", claims=claims)
    return tab.press(*taps)


def shown(tab):
    return next(each.attrs["data-qr"] for each in walk(tab.layer) if "data-qr" in each.attrs)


def tick(tab):
    tab.session.tick(running(tab, Timer).on_tick.run)
    return tab


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/aplomb/#v=1&game=woin&cr=16&label=Hack&end",
        "https://another.example/dice/?cr=hard",
        "#scene=Crypt&1.cr=12&2.cr=9",
        "#kind=fight",
    ],
)
def test_a_code_does_what_pasting_it_does_and_turns_the_camera_off(text):
    pasted = Tab("#cr=6").press("Menu", "Open a link").type("Paste a link", text, enter=True)
    scanned = sees(scanning(), text)
    assert scanned.session.link != Tab("#cr=6").session.link
    assert (scanned.text, scanned.session.link) == (pasted.text, pasted.session.link)
    assert (scanned.state.sheets, running(scanned, Camera)) == ((), None)


def test_a_code_that_is_reported_after_the_sheet_has_closed_does_nothing():
    tab = scanning()
    late = running(tab, Camera).on_code("#cr=12")
    tab.press("Back").apply(late.run)
    assert tab.state.table.challenge.target == 6


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("https://example.com/menu", NOT_OURS),
        ("https://video.example/watch?v=abc123", NOT_OURS),
        ("https://video.example/watch?v=7#t=30", NOT_OURS),
        ("WIFI:T:WPA;S:Tavern;P:a=b;;", NOT_OURS),
        ("javascript:alert(1)", NOT_OURS),
        ("#v=1&cr=1", "cut short"),
        ("#v=2&cr=12&end", "newer version"),
        ("#v=1&kind=part&p=1-1-abcdef-xyz&end", "damaged"),
        ("#v=1&kind=part&p=1-99-abcdef-xyz&end", "60"),
    ],
)
def test_a_code_that_cannot_be_opened_is_explained_and_scanning_goes_on(text, said):
    tab = sees(scanning(), text)
    assert said in alert_in(tab)
    assert tab.state.table.challenge.target == 6
    assert sees(tab, "#cr=12").state.table.challenge.target == 12


def test_a_set_is_read_in_any_order_with_progress_and_each_code_counts_once():
    sender = sending_a_set()
    first, *middle, last = codes = sender.codes()
    tab = scanning()
    tab.session.take_effects()
    sees(tab, last, last, "a stranger’s code", last)
    progress = f"1 of {len(codes)} codes scanned"
    assert (progress in tab.text, NOT_OURS in alert_in(tab)) == (True, True)
    assert [effect.text for effect in tab.session.take_effects()] == [progress]
    marks = ["data-read" in each.attrs for each in walk(tab.layer) if each.tag == "i"]
    assert marks == [code == last for code in codes]
    assert alert_in(sees(tab, *middle)) == ""
    assert running(sees(tab, first), Camera) is None
    assert not tab.state.records.all(Character)
    assert tab.press("Add to this phone").state.character == sender.state.character


def test_two_sets_are_kept_apart_and_the_first_to_be_whole_is_opened():
    one, other = sending_a_set(), sending_a_set(claims=120)
    ones, others = one.codes(), other.codes()
    tab = sees(scanning(), *ones[1:], others[0])
    assert f"1 of {len(others)} codes scanned" in tab.text
    assert sees(tab, ones[0]).press("Add to this phone").state.character == one.state.character


def test_a_set_begun_with_a_camera_app_is_finished_here_and_outlasts_a_reload():
    first, second, *rest = codes = sending_a_set().codes()
    tab = sees(Tab(first).press("Scan the rest"), second)
    assert f"2 of {len(codes)} codes scanned" in tab.text
    tab = tab.reloaded(tab.session.link)
    assert running(tab, Camera) is None
    assert "Add to this phone" in sees(tab.press("Menu", "Scan"), *rest).text


@pytest.mark.parametrize(
    ("problem", "said"),
    [("refused", "not allowed"), ("missing", "cannot find"), ("failed", "not working")],
)
def test_a_camera_that_cannot_be_used_is_explained_and_can_be_tried_again(problem, said):
    tab = scanning()
    tab.apply(running(tab, Camera).on_problem(problem).run)
    assert (said in alert_in(tab), running(tab, Camera)) == (True, None)
    assert running(tab.press("Try again"), Camera)


def test_on_plain_http_the_camera_is_not_asked_for_and_pasting_is_offered():
    tab = Tab("#cr=6")
    tab.session.set_device(tab.state.device._replace(secure=False))
    tab.press("Menu", "Scan")
    assert ("plain http" in alert_in(tab), running(tab, Camera)) == (True, None)
    assert "Paste a link" in tab.press("Open a link").text


def test_a_set_plays_round_by_itself_and_leaves_the_notice_alone():
    codes = sending_a_set().codes()
    tab = sending_a_set()
    tab.apply(lambda state: state.with_notice("Copied."))
    played = [shown(tick(tab)) for _ in codes]
    assert (len(set(played)), "Copied." in tab.text) == (len(codes), True)
    assert f"1 of {len(codes)}" in tab.text


@pytest.mark.parametrize(("name", "place"), [("Pause", 2), ("Next code", 3), ("Previous", 1)])
def test_each_button_holds_one_code_still_until_play(name, place):
    tab = tick(sending_a_set()).press(name)
    assert (f"p={place}-" in shown(tab), running(tab, Timer)) == (True, None)
    assert running(tab.press("Play"), Timer)


def test_with_reduced_motion_a_set_waits_for_play():
    tab = sending_a_set()
    tab.session.set_device(tab.state.device._replace(reduces_motion=True))
    assert running(tab, Timer) is None
    assert "p=2-" in shown(tick(tab.press("Play")))
