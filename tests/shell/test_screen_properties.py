from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aplomb.app.drafts import TextField
from aplomb.app.taps import Tap
from aplomb.store import backup
from aplomb.ui import Dropdown
from tests.tabletop import NoFieldError, Tab, walk

TYPED = ("7", "−3", "0", "101", "x", "", " Briven ", "<b>" * 50, "#cr=9", "#scene=A&1.cr=9&2.cr=6")


def use_anything(tab, random, tried):
    """Prefers what has been tried least, so that it reaches the far corners."""

    def sort(control):
        on = control.on
        return (on.action, repr(on.args[:1])[:60]) if isinstance(on, Tap) else control.tag

    controls = [each for each in walk(tab.layer) if isinstance(each.on, Tap | TextField | Dropdown)]
    control = min(controls, key=lambda each: (tried.get(sort(each), 0) + 0.1) * random.random())
    tried[sort(control)] = tried.get(sort(control), 0) + 1
    if isinstance(control.on, Tap):
        tab.apply(control.on.run)
    elif isinstance(control.on, TextField):
        with suppress(NoFieldError):  # a key may take its field away, as 0 does Largest pool
            tab.type(control.on.title, random.choice(TYPED), enter=random.random() < 0.5)
    else:
        tab.apply(control.on.on_choose(random.choice(control.body).attrs["value"]).run)
    tab.session.take_effects()


@pytest.mark.parametrize("link", ["#cr=12", "#game=woin&cr=16"])
@settings(max_examples=settings().max_examples // 15)
@given(random=st.randoms(use_true_random=True), wide=st.booleans())
def test_no_run_of_taps_breaks_the_screen_or_saves_what_cannot_be_read(link, random, wide):
    tab, tried = Tab(link), {}
    tab.session.set_device(tab.state.device._replace(wide=wide))
    for _ in range(300):
        use_anything(tab, random, tried)
    assert not any(map(tab.state.records.read_error, tab.store.texts))
    other = Tab()
    other.restore(backup.write(tab.state.records).encode())
    assert not other.alert
