"""Three phones change one hero's totals and merge in any order, beside a plain model of the rule.

The model knows only which changes each phone has heard of, and the figure that each shows.
"""

import re
from itertools import count, permutations

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from aplomb.app.navigation import close_sheets
from aplomb.features.characters.actions import add_points, set_points
from aplomb.features.fight.health import care
from aplomb.features.rolling.challenge import show_table
from aplomb.features.rolling.setup import spend_luck
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Luck
from aplomb.ui.tree import name_of
from tests.store.merge.test_merging import claim, editing, only
from tests.store.merge.test_totals import choose, left, roll_with_luck
from tests.tabletop import Tab

PHONES, AMOUNTS = st.integers(0, 2), st.integers(1, 6)


def figure_of(button):
    return int(re.match("−?[0-9]+", name_of(button))[0].replace("−", "-"))


def shown(tab):
    hero = only(tab)
    luck = GAMES[hero.game].mechanic(Luck)
    return {"health": left(tab), "other": luck.left(hero) if luck else hero.points}


def offer(sender, receiver, way):
    sender.do(close_sheets)
    if way == "backup":
        return receiver.offer(sender.backup())
    editing(sender).press("Move to a phone")
    for address in [sender.sent()] if way == "link" else sender.codes():
        receiver.open(address)
    sender.do(close_sheets)
    return receiver


def accept(tab):
    if tab.state.sheets:
        tab.press(
            next(each for each in ("Update", "Done", "Restore") if each in tab.text.split()[-1])
        )
    assert not tab.alert, tab.alert
    return tab


class ThreePhones(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(["olde", "woin"]))
    def sit_down(self, game):
        first = Tab(f"#game={game}&cr=3")
        numbers = {"Hit points": 900} if game == "olde" else {"HEALTH": 900, "LUC": 999}
        first.character("Brak", **numbers)
        others = [Tab(f"#game={game}&cr=3", now=first.now).restore(first.backup()) for _ in "ab"]
        self.game, self.tabs, self.ids = game, [first, *map(choose, others)], count()
        self.figures = [shown(tab) for tab in self.tabs]
        # The changes that each phone knows: what it added if it was the app's dice, or else None.
        self.known = [{"health": {}, "other": {}} for _ in self.tabs]

    def note(self, phone, total, added, *, by_dice=False):
        self.figures[phone][total] += added
        self.known[phone][total][next(self.ids)] = added if by_dice else None

    @rule(phone=PHONES, amount=AMOUNTS, sets=st.booleans())
    def change_health(self, phone, amount, sets):
        tab = self.tabs[phone]
        if sets:
            tab.do(care.set_health, only(tab).id, left(tab) - amount)
        else:
            tab.do(care.hurt, only(tab).id, amount)
        self.note(phone, "health", -amount)

    @rule(phone=PHONES)
    def roll(self, phone):
        tab = self.tabs[phone]
        tab.do(show_table, False)
        if self.game == "olde":
            claim(tab)
            self.note(phone, "other", 2, by_dice=True)
        else:
            roll_with_luck(tab)
            self.note(phone, "other", -1, by_dice=True)

    @rule(phone=PHONES, amount=AMOUNTS, types=st.booleans())
    def change_by_hand(self, phone, amount, types):
        tab = self.tabs[phone]
        if self.game == "woin":
            tab.do(spend_luck, only(tab).id, 1)
        elif types:
            tab.do(set_points, only(tab), only(tab).points + amount)
        else:
            tab.do(add_points, only(tab), amount)
        self.note(phone, "other", -1 if self.game == "woin" else amount)

    @rule(phone=PHONES, minutes=st.sampled_from([-2000, -2, 2, 2000]))
    def set_the_clock(self, phone, minutes):
        self.tabs[phone].now += 60_000 * minutes

    @rule(
        phone=PHONES,
        step=st.integers(1, 2),
        way=st.sampled_from(["backup", "link", "code"]),
        choice=st.integers(0, 2),
    )
    def merge(self, phone, step, way, choice):
        other = (phone + step) % 3
        tab = offer(self.tabs[other], self.tabs[phone], way)
        asked = 0
        for total in ("health", "other"):
            ours, theirs = self.known[phone][total], self.known[other][total]
            here = {key: added for key, added in ours.items() if key not in theirs}
            there = {key: added for key, added in theirs.items() if key not in ours}
            figure, their_figure = self.figures[phone][total], self.figures[other][total]
            ours |= theirs
            if here and there and None in (*here.values(), *there.values()):
                buttons = tab.questions[asked]
                asked += 1
                assert {figure, their_figure} <= {figure_of(each) for each in buttons}
                figure = figure_of(buttons[choice % len(buttons)])
                tab.apply(buttons[choice % len(buttons)].on.run)
                ours[frozenset(here | there), figure] = None
            elif here:
                figure += sum(there.values())
            else:
                figure = their_figure
            self.figures[phone][total] = figure
        assert len(tab.questions) == asked
        accept(tab)

    @invariant()
    def each_phone_shows_the_models_figures(self):
        assert [shown(tab) for tab in self.tabs] == self.figures

    def teardown(self):
        """Every order of merging that asks nothing gives one result."""
        results = []
        for files in permutations([tab.backup() for tab in getattr(self, "tabs", ())], 3):
            phone = Tab()
            for file in (*files, files[0]):
                if phone.offer(file).questions:
                    break
                accept(phone)
            else:
                results.append(only(phone))
        assert all(each == results[0] for each in results)


TestThreePhones = ThreePhones.TestCase
# Shrinking a run of this length takes minutes.
TestThreePhones.settings = settings(
    max_examples=settings().max_examples // 2, stateful_step_count=25, phases=[Phase.generate]
)
