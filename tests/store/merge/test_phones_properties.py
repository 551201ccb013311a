"""Two phones, one with two tabs, doing everything that touches CP and LUC in any order."""

from itertools import permutations

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from aplomb.app.undo import redo, undo
from aplomb.features.characters.actions import play_as
from aplomb.features.log.actions import clear_log
from aplomb.features.rolling.cards import claim_points, delete_roll
from aplomb.features.rolling.challenge import set_target
from aplomb.features.rolling.fixing import fix_target
from aplomb.features.rolling.fixing_owner import fix_owner
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import set_luck
from aplomb.games import cards
from aplomb.model.characters import Character
from aplomb.model.rolls import Roll
from aplomb.store import log
from tests.tabletop import Tab

TABS, PICKS = st.integers(0, 2), st.integers(0, 5)


def totals(tab):
    return {
        character.id: (character.points, character.luck_spent)
        for character in tab.state.records.all(Character)
    }


class Phones(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        first = Tab("#game=woin&cr=9")
        self.people = [first.character("Sable", LUC=100)]
        first.open("#cr=3")
        self.people += [first.character("Briven"), first.character("Ash")]
        self.files = [first.backup()]
        self.tabs = [
            first,
            Tab(store=first.store, seed=2),
            Tab(seed=3).restore(self.files[0]).reloaded(),
        ]
        self.tabs[0].store.scratch.texts.clear()  # making the characters is not to be undone
        self.tabs[2].store.scratch.texts.clear()

    def some_roll(self, tab, choice):
        rolls = list(log.newest_first(self.tabs[tab].state.records))
        return rolls[choice % len(rolls)] if rolls else None

    @rule(tab=TABS, choice=PICKS, claims=st.booleans())
    def roll(self, tab, choice, claims):
        tab = self.tabs[tab]
        before = next(log.newest_first(tab.state.records), None)
        tab.do(play_as, self.people[choice % 3])
        tab.do(set_target, 2)
        tab.do(set_luck, int(tab.state.game.key == "woin"))
        tab.do(roll_check, tab.state.character.stats[0].name)
        if not tab.alert:
            assert next(log.newest_first(tab.state.records)) == tab.card
            assert before is None or tab.card.number > before.number
            tab.do(claim_points, tab.card.id, claims)

    @rule(
        tab=TABS, choice=PICKS, what=st.sampled_from(["claim", "unclaim", "fix", "own", "delete"])
    )
    def change(self, tab, choice, what):
        found, tab = self.some_roll(tab, choice), self.tabs[tab]
        if found and (what != "own" or found.attempt.challenge.game == "olde"):
            action, *args = {
                "claim": (claim_points, True),
                "unclaim": (claim_points, False),
                "fix": (fix_target, 3 * choice),
                "own": (fix_owner, self.people[1 + choice % 2]),
                "delete": (delete_roll,),
            }[what]
            tab.do(action, found.id, *args)
            assert not tab.alert or what == "own"

    @rule(tab=TABS, again=st.booleans())
    def undo(self, tab, again):
        tab = self.tabs[tab]
        tab.session.catch_up_with_other_tabs(tab.world())
        if any(entry.tab == tab.state.tab for entry in tab.state.history):
            tab.do(undo)
            if again:
                tab.do(redo)

    @rule(tab=TABS, choice=PICKS)
    def rename(self, tab, choice):
        tab = self.tabs[tab]
        before = totals(tab)
        tab.edit(tab.state.records.get(Character, self.people[choice % 3]), name=f"Name {choice}")
        assert tab.state.records.get(Character, self.people[choice % 3]).name == f"Name {choice}"
        assert totals(tab) == before

    @rule(tab=TABS, seconds=st.sampled_from([-86_400, -2, -1, 3, 86_400]))
    def set_the_clock(self, tab, seconds):
        self.tabs[tab].now += 1000 * seconds

    @rule(tab=TABS, choice=PICKS, fresh=st.booleans())
    def exchange(self, tab, choice, fresh):
        if fresh:
            self.files.append(self.tabs[0 if tab == 2 else 2].backup())
        assert (
            not self.tabs[tab].restore(self.files[-1 if fresh else choice % len(self.files)]).alert
        )

    @invariant()
    def totals_are_the_sums_of_the_logs(self):
        for tab in self.tabs[1:]:
            rolls = tab.state.records.all(Roll)
            for record_id, (points, luck) in totals(tab).items():
                theirs = [each for each in rolls if each.character == record_id]
                assert points == sum(cards.read(each).points_claimed for each in theirs)
                assert luck == sum(each.attempt.luck for each in theirs)

    def teardown(self):
        files, results = [self.files[-1], *(tab.backup() for tab in self.tabs[1:])], []
        for order in permutations(files):
            phone = Tab()
            for file in (*order, order[0]):
                phone.restore(file)
            phone.do(clear_log)
            people = phone.state.records.all(Character)
            results.append(
                [(character.name, character.points, character.luck_spent) for character in people]
            )
        assert all(each == results[0] for each in results)


TestPhones = Phones.TestCase
# Shrinking a run of this length takes minutes.
TestPhones.settings = settings(
    max_examples=settings().max_examples // 3, stateful_step_count=40, phases=[Phase.generate]
)
