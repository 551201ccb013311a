import pytest

from aplomb.features.rolling.state import rolls_on_card
from aplomb.model.characters import NamedRoll
from aplomb.page.early_taps import EarlyTaps
from aplomb.shell.snapshots import decode, encode, link_snapshot, table_snapshot
from aplomb.ui.tree import name_of, walk_with_paths
from tests import fights
from tests.tabletop import Tab

REACTOR = "#scene=Reactor&1.game=woin&1.cr=9&2.game=woin&2.kind=countdown&2.dice=3"


def briven():
    tab = Tab("#label=Gate")
    tab.character("Briven", Brawn=8)
    return tab


def carried_out(shown, tab, *names, address=""):
    """Taps these on a snapshot, starts the tab, and gives the names of those that counted."""
    early = EarlyTaps(decode(encode(shown)), tab.state, address, own=not address)
    buttons = [
        (path, name_of(each)) for path, each in walk_with_paths(shown) if each.tag == "button"
    ]
    done = []
    for name in names:
        path = next(path for path, whole in buttons if whole.startswith(name))
        if tap := early.accept(path, tab.state):
            tab.apply(tap.run)
            done.append(name)
        else:
            tab.apply(lambda state, name=name: early.with_refusal(state, name))
    return done


def test_a_roll_is_set_up_and_made_once():
    tab = briven()
    shown, tab = table_snapshot(tab.state), tab.reloaded()
    taps = ["Easy", "+1", "+1", "Roll Brawn"]
    assert carried_out(shown, tab, *taps, "Roll Nerve") == taps
    assert (tab.card.number, tab.card.attempt.size, tab.read.target) == (1, 8, 6)
    assert tab.card.attempt.added == 2


def test_a_refusal_names_each_tap_and_keeps_what_the_link_said():
    tab = briven()
    shown = table_snapshot(tab.state)
    carried_out(shown, tab, "Roll Brawn", "Roll Nerve", "Easy")
    assert tab.state.notice.text == (
        "Tapped early, “Roll Nerve” and “Easy” did not count: one roll was already made."
    )
    link = "#cr=banana"
    shown, tab = link_snapshot(tab.state, "olde"), Tab(link, store=tab.store)
    said = tab.state.notice.text
    carried_out(shown, tab, "Roll Brawn", address=link)
    assert tab.state.notice.text.startswith(f"{said} Tapped early, “Roll Brawn” did not count")


@pytest.mark.parametrize(
    "change",
    [
        lambda tab: tab.press("Briven", "Edit Briven").type("Brawn", 9),
        lambda tab: tab.press("Easy"),
        lambda tab: tab.press("+1"),
        lambda tab: tab.character("Ash", Brawn=8),
    ],
)
def test_a_tap_on_a_screen_that_has_changed_is_refused(change):
    tab = briven()
    shown = table_snapshot(tab.state)
    change(tab)
    assert carried_out(shown, tab.reloaded(), "Roll Brawn") == []


def test_nothing_follows_a_tap_that_leads_elsewhere():
    tab = fights.olde().press("New turn", "Brak")
    shown = table_snapshot(tab.state)
    taps = ["on Orc B", "+1", "Roll Axe"]
    other = fights.olde().press("New turn", "Brak")
    assert carried_out(table_snapshot(other.state), other, *taps) == taps
    assert carried_out(shown, tab.reloaded(), "Isa", "Roll Fist") == ["Isa"]
    assert carried_out(table_snapshot(briven().state), briven(), "Menu", "Roll Brawn") == ["Menu"]


@pytest.mark.parametrize(
    ("link", "name", "target"),
    [
        ("#cr=15", "Roll Brawn", 15),
        ("#game=woin&cr=21&ff=1", "Roll pool 5", 21),
        ("#v=1&game=olde&cr=1", "Roll Brawn", None),
        ("#kind=fight", "Roll Brawn", None),
        ("#kind=attack&vs=6", "Roll Brawn", None),  # a weapon is now where that was
        ("#kind=opposed&cr=7", "Roll Brawn", 7),
        ("#kind=countdown&dice=3", "Roll pool 5", None),
        ("#scene=A&1.kind=countdown&1.dice=3&2.game=woin&2.cr=9", "Roll pool 5", None),
        (REACTOR, "Roll pool 5", 9),
        ("#scene=A&1.cr=9&2.kind=fight", "Roll Brawn", 9),
        ("#cr=9&roll=Brawn", "Roll Brawn", 9),
        ("#cr=9&party=Brawn", "Roll Brawn", 9),
        ("#cr=9&roll=Brawn", "Roll Nerve", None),
        ("#cr=9&roll=Climb", "Roll Brawn", None),  # which would leave out the untrained penalty
    ],
)
def test_under_a_link_a_roll_is_for_that_links_challenge_or_is_refused(link, name, target):
    tab = briven()
    shown = link_snapshot(tab.state, "woin" if "pool" in name else "olde")
    tab = Tab(link, store=tab.store)
    done = carried_out(shown, tab, name, address=link)
    assert (done, [each.attempt.challenge.target for each in rolls_on_card(tab.state)]) == (
        ([name], [target]) if target else ([], [])
    )


@pytest.mark.parametrize("link", [REACTOR, "#game=woin&kind=countdown&dice=3"])
def test_a_roll_is_refused_if_the_link_leads_to_a_countdown(link):
    tab = Tab(REACTOR)
    if link == REACTOR:
        tab.press("1 of 2")
    shown, tab = link_snapshot(tab.state, "woin"), Tab(link, store=tab.store)
    assert carried_out(shown, tab, "Roll pool 5", address=link) == []


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("#kind=attack&vs=6", "+1"),
        ("#kind=defend", "Log"),
        ("#cr=9&roll=Climb", "All controls"),
        ("#kind=fight", "Menu"),
    ],
)
def test_a_link_that_changes_the_roll_buttons_leaves_other_taps_alone(link, name):
    tab = briven()
    shown, tab = link_snapshot(tab.state, "olde"), Tab(link, store=tab.store)
    assert carried_out(shown, tab, name, address=link) == [name]


@pytest.mark.parametrize(
    ("call", "counts"), [("stealth", True), ("AGI stealth", True), ("INT stealth", False)]
)
def test_a_skill_counts_as_the_called_roll_only_with_the_called_attribute(call, counts):
    tab = Tab("#game=woin")
    tab.character("Sable")
    tab.edit(tab.state.character, rolls=(NamedRoll("stealth", "AGI", 3),))
    link = f"#game=woin&cr=9&roll={call}"
    shown, tab = link_snapshot(tab.state, "woin"), Tab(link, store=tab.store)
    carried_out(shown, tab, "Roll stealth", address=link)
    assert len(rolls_on_card(tab.state)) == counts
