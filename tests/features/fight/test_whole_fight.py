"""Whole fights, in which everyone's health agrees with an independent model at every step."""

import pytest

from aplomb.ui.tree import name_of
from tests.features.fight.whole_fight import Table, random_bytes
from tests.tabletop import Tab, walk


class HeadlessScreen:
    """Drives a `Tab` with the dice that a browser would throw from the same random bytes."""

    def __init__(self, game, seed):
        self.bytes = iter(random_bytes(seed))
        self.tab = Tab(f"#game={game}").press("Fight", "Try a sample party")
        self.elements = list(walk(self.tab.layer))

    def throw(self, sides):
        faces = ((byte >> (8 - sides.bit_length())) + 1 for byte in self.bytes)
        return next(face for face in faces if face <= sides)

    def tap(self, name):
        self.tab.session.apply(self.tab.button(name).on.run, self.tab.world(self.throw))
        assert not self.tab.alert
        self.elements = list(walk(self.tab.layer))

    def reload(self):
        self.tab = self.tab.reloaded()
        self.elements = list(walk(self.tab.layer))

    def _attributes(self, name):
        return [each.attrs for each in self.elements if name in each.attrs]

    def buttons(self):
        return [name_of(each) for each in self.elements if each.tag == "button"]

    def dice(self):
        labels = (each["aria-label"].partition(": ")[2] for each in self._attributes("data-sides"))
        return [tuple(map(int, label.split(" then "))) for label in labels]

    def healths(self):
        return {
            each["data-name"]: int(each["data-health"]) for each in self._attributes("data-fighter")
        }

    def acting(self):
        fighters = self._attributes("data-fighter")
        return next(each["data-name"] for each in fighters if each.get("aria-pressed") == "true")

    def target(self):
        pressed = (
            each for each in self._attributes("aria-pressed") if each["aria-pressed"] == "true"
        )
        label = next(each["aria-label"] for each in pressed if each["aria-label"].startswith("on "))
        return label.removeprefix("on ").partition(",")[0]

    def text(self):
        return self.tab.text


@pytest.mark.parametrize("game", ["olde", "woin"])
def test_fights_are_counted_rightly_in_at_most_three_taps_an_attack(game):
    tables = [Table(HeadlessScreen(game, seed), game).play() for seed in range(6)]
    assert sum(table.taps for table in tables) <= 3 * sum(table.attacks for table in tables)
    assert set().union(*(table.seen for table in tables)) == {"fix", "saved", "stun or condition"}
