"""Correcting a mistake by Fix, Delete or Undo gives the same screen as never making it.

A careful GM and a clumsy one play the same evening with the same dice. Only the clumsy one slips.
"""

import random
import re
from functools import cache

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from aplomb.app.navigation import dismiss_notice
from aplomb.features.characters.actions import play_as
from aplomb.features.countdowns.state import countdown_state
from aplomb.features.fight.attack.setup import act_as, aim_at
from aplomb.features.fight.order.actions import fighter_yet_to_act
from aplomb.features.fight.roster import FightingOn
from aplomb.features.fight.state import current_fight, is_down
from aplomb.features.log.actions import clear_log
from aplomb.features.rolling.cards import delete_roll, delete_rolls
from aplomb.features.rolling.challenge import show_table
from aplomb.features.tasks.state import current_score
from aplomb.games import card_text, cards
from aplomb.model.characters import Character
from aplomb.model.countdown import Countdown
from aplomb.model.task import Task
from aplomb.shell.frame import draw_screen
from aplomb.store import log
from aplomb.store.records import MemoryStore
from aplomb.ui.tree import name_of
from tests import fights
from tests.tabletop import Tab, walk, words

PICKS, SEEDS = st.integers(0, 99), st.integers(0, 10**6)
FIGHTERS = {
    "olde": {"Brak": "Axe", "Isa": "Dagger", "Orc A": "Club", "Orc B": "Club"},
    "woin": {"Sable": "Pistol", "Goblin A": "Crossbow", "Goblin B": "Crossbow"},
}
LINKS = (
    "cr=9",
    "cr=7&needs=3&label=Dig",
    "cr=12&needs=2&label=Hack",
    "kind=opposed&vs=4&needs=2&label=Chase",
    "kind=opposed&vs=5",
)


@cache
def prepared(game):
    return getattr(fights, game)()


def start(game):
    store = MemoryStore()
    store.texts = dict(prepared(game).store.texts)
    tab = Tab(f"#game={game}&cr=9", store, now=prepared(game).now)
    if game == "woin":
        tab.open("#kind=countdown&dice=12&label=Flood")
    return tab


def one_of(items, choice):
    return list(items)[choice % len(items)]


def seen(tab):
    """Both tabs' screens, the log and the totals, without what only a correction leaves behind."""
    lines = []
    for fighting_now in (False, True):
        _, main, *_ = draw_screen(
            tab.state.with_table(fighting=fighting_now).with_selection(FightingOn())
        )
        lit = [each for each in walk([main]) if each.attrs.get("aria-pressed") == "true"]
        lines += [words([main]), *map(name_of, lit)]
    lines += [card_text.as_text(cards.read(roll)) for roll in log.newest_first(tab.state.records)]
    text = re.sub(r"#\d+| · edited| edited", "", "\n".join(lines))
    totals = [
        (character.points, character.luck_spent) for character in tab.state.records.all(Character)
    ]
    return text.splitlines(), totals, tab.state.table.fighting, tab.state.roller_id


def ongoing(tab):
    state = tab.state
    scores = [current_score(state, task) for task in state.records.all(Task)]
    dice = [countdown_state(each, state.records) for each in state.records.all(Countdown)]
    return scores, dice, current_fight(state)


class Evening(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(["olde", "woin"]))
    def sit_down(self, game):
        self.game, self.careful, self.clumsy = game, start(game), start(game)
        self.ids = {
            character.name: character.id for character in self.careful.state.records.all(Character)
        }

    def both(self, seed=0):
        for tab in (self.careful, self.clumsy):
            tab.random = random.Random(seed)
            yield tab

    def hero_check(self, tab):
        tab.do(show_table, False)
        tab.do(play_as, self.ids[one_of(FIGHTERS[self.game], 0)])
        return "Roll Brawn" if self.game == "olde" else "Roll AGI"

    def attack(self, tab, attacker, target):
        tab.do(show_table, True)
        if "Play on" in tab.text:
            tab.press("Play on")
        tab.do(act_as, self.ids[attacker])
        tab.do(aim_at, self.ids[target])
        return f"Roll {FIGHTERS[self.game][attacker]}"

    def sides(self, choice):
        """A hero, and two foes who are alike."""
        *heroes, foe, twin = FIGHTERS[self.game]
        return one_of(heroes, choice), *((foe, twin) if choice % 3 else (twin, foe))

    def set_up(self, tab, what, choice):
        """Get ready to do something, and give the taps that do it."""
        hero, foe, _ = self.sides(choice)
        if what == "check":
            return [self.hero_check(tab)]
        if what == "party":
            stat = self.hero_check(tab).removeprefix("Roll ")
            kind = "Check" if tab.state.table.challenge.kind == "check" else "Opposed"
            return [kind, "Party check", stat]
        if what == "attack":
            return [self.attack(tab, *((hero, foe) if choice % 2 else (foe, hero)))]
        if what == "countdown" and self.game == "woin" and "Now!" not in tab.text:
            return ["Flood"]
        tab.do(show_table, True)
        if "Play on" in tab.text:
            tab.press("Play on")
        if what in ("Hurt", "Heal"):
            return ["Fighters", f"{what} {hero}", 1 + choice % 7]
        if what == "next" and current_fight(tab.state).places:
            if interrupted := fighter_yet_to_act(
                tab.state
            ):  # going back to them is nothing to undo
                tab.do(act_as, interrupted.id)
            return ["Pass" if " Pass " in tab.text else "Next"]
        prompt = re.search(r"Resist stun|Roll countdown|Shake off \w+", tab.text)
        if what == "prompt" and prompt:
            return [prompt[0]]
        return [
            "Initiative"
            if "Initiative" in words(tab.layer[:1])
            else "New turn"
            if self.game == "olde"
            else "New round"
        ]

    WHATS = st.sampled_from(
        [
            "check",
            "party",
            "attack",
            "attack",
            "countdown",
            "turn",
            "next",
            "prompt",
            "Hurt",
            "Heal",
        ]
    )

    @rule(choice=PICKS)
    def set_a_challenge(self, choice):
        for tab in self.both():
            tab.open(f"#game={self.game}&{one_of(LINKS, choice)}")

    @rule(
        what=WHATS,
        choice=PICKS,
        seed=SEEDS,
        adjusts=st.booleans(),
        slip=st.sampled_from(["", "Undo", "Redo", "Delete"]),
    )
    def play(self, what, choice, seed, adjusts, slip):
        """Perhaps do it by mistake first, with everything set up, and take that back."""
        for tab in self.both(seed):
            taps = self.set_up(tab, what, choice)
            if adjusts and what in ("check", "party", "attack"):
                tab.press("+1")
            if tab is self.clumsy and slip in ("Undo", "Delete"):
                before, tab.random = set(log.keys(tab.state.records)), random.Random(seed + 1)
                tab.press(*taps)
                made = [
                    key.removeprefix("roll:") for key in set(log.keys(tab.state.records)) - before
                ]
                if (
                    slip == "Delete"
                    and made
                    and "Undo next" not in tab.text
                    and "Undo new" not in tab.text
                ):
                    tab.do(delete_rolls, made, "It")
                else:
                    tab.press("Undo")
                tab.random = random.Random(seed)
            assert not tab.press(*taps).alert
            if tab is self.clumsy and slip == "Redo":
                tab.press("Undo", "Redo")

    @rule(seed=SEEDS, choice=PICKS, step=st.sampled_from([-1, 1]), attacks=st.booleans())
    def forget_an_adjustment(self, seed, choice, step, attacks):
        attacks = attacks and self.game == "olde"  # a die that comes late would be another die
        for tab in self.both(seed):
            taps = self.set_up(tab, "attack" if attacks else "check", choice)
            name = "+1" if step > 0 else "−1"
            if tab is self.careful:
                tab.press(name, *taps)
            else:
                tab.press(*taps, "Fix", name, "Close")

    @rule(seed=SEEDS, choice=PICKS, wrong=st.sampled_from(["target", "attacker"]))
    def mix_up_two_foes(self, seed, choice, wrong):
        hero, foe, twin = self.sides(choice)
        state = self.careful.state
        pair = [state.records.get(Character, self.ids[name]) for name in (foe, twin)]
        if any(is_down(state, each) or each.id in current_fight(state).stunned for each in pair):
            return  # one of them makes no Defense roll, so the same dice would fall differently
        for tab in self.both(seed):
            named = foe if tab is self.careful else twin
            tab.press(self.attack(tab, *((hero, named) if wrong == "target" else (named, hero))))
        if wrong == "target":
            self.clumsy.press("Fix", "Change target", foe)
        else:
            self.clumsy.press("Fix", "Whose roll", foe, FIGHTERS[self.game][foe])

    @rule(seed=SEEDS, whole_party=st.booleans())
    def pick_the_wrong_difficulty(self, seed, whole_party):
        for tab in self.both(seed):
            tab.open(f"#game={self.game}&cr={10 if tab is self.careful else 14}")
            tab.press(*self.set_up(tab, "party" if whole_party else "check", 0))
        self.clumsy.press("Fix", "Difficulty" if whole_party else "Change target", 10)
        for tab in self.both():  # Fix changes the card, and leaves the table to the GM
            tab.open(f"#game={self.game}&cr=10")

    @rule()
    def claim(self):
        for tab in self.both():
            offers = [
                each for each in walk(tab.layer) if each.on and name_of(each).startswith("Claim")
            ]
            if offers:
                tab.apply(offers[0].on.run)

    @rule(seeds=st.tuples(SEEDS, SEEDS))
    def notice_a_stray_roll_only_after_the_next(self, seeds):
        self.hero_check(self.careful)
        tap = self.hero_check(self.clumsy)
        stray = self.clumsy.press(tap).card
        for seed in seeds:
            if self.clumsy.state.table.challenge.needs != self.careful.state.table.challenge.needs:
                break  # the stray roll has finished a task, so the next would not be made for it
            for tab in self.both(seed):
                tab.press(self.hero_check(tab))
        self.clumsy.do(delete_roll, stray.id)

    @rule()
    def clear_the_log(self):
        """This must change no task, countdown or fight."""
        for tab in self.both():
            if log.keys(tab.state.records):
                before = ongoing(tab)
                tab.do(clear_log)
                assert ongoing(tab) == before

    @invariant()
    def they_see_the_same_before_and_after_a_reload(self):
        for tab in self.both():
            tab.do(dismiss_notice)
        expected = seen(self.careful)
        lines, *totals = seen(self.clumsy)
        assert lines == expected[0]
        assert tuple(totals) == expected[1:]
        self.clumsy = self.clumsy.reloaded()
        assert seen(self.clumsy) == expected


TestEvening = Evening.TestCase
# Shrinking a run of this length takes minutes.
TestEvening.settings = settings(
    max_examples=settings().max_examples // 3, stateful_step_count=30, phases=[Phase.generate]
)
