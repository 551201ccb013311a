"""Two phones, one with two tabs, doing everything that touches CP and LUC in any order."""

from itertools import permutations

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from aplomb.games import cards
from aplomb.model import Character, Roll
from aplomb.table import log
from aplomb.table.actions import card, challenge, characters, data, fixing, setup, undoing
from aplomb.table.actions.rolling import roll
from tests.tabletop import Tab

TABS, PICKS = st.integers(0, 2), st.integers(0, 5)


def totals(tab):
    return {who.id: (who.points, who.luck_spent) for who in tab.state.shelf.all(Character)}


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

    def some_roll(self, tab, pick):
        rolls = list(log.newest_first(self.tabs[tab].state.shelf))
        return rolls[pick % len(rolls)] if rolls else None

    @rule(tab=TABS, pick=PICKS, claims=st.booleans())
    def roll(self, tab, pick, claims):
        tab = self.tabs[tab]
        before = next(log.newest_first(tab.state.shelf), None)
        tab.do(characters.play_as, self.people[pick % 3])
        tab.do(challenge.set_target, 2)
        tab.do(setup.set_luck, int(tab.state.game.key == "woin"))
        tab.do(roll, tab.state.character.stats[0].name)
        if not tab.alert:
            assert next(log.newest_first(tab.state.shelf)) == tab.card
            assert before is None or tab.card.number > before.number
            tab.do(card.claim, tab.card.id, claims)

    @rule(tab=TABS, pick=PICKS, what=st.sampled_from(["claim", "unclaim", "fix", "own", "delete"]))
    def change(self, tab, pick, what):
        found, tab = self.some_roll(tab, pick), self.tabs[tab]
        if found and (what != "own" or found.attempt.challenge.game == "olde"):
            action, *args = {
                "claim": (card.claim, True),
                "unclaim": (card.claim, False),
                "fix": (fixing.fix_target, 3 * pick),
                "own": (fixing.fix_owner, self.people[1 + pick % 2]),
                "delete": (card.delete_roll,),
            }[what]
            tab.do(action, found.id, *args)
            assert not tab.alert or what == "own"

    @rule(tab=TABS, again=st.booleans())
    def undo(self, tab, again):
        tab = self.tabs[tab]
        tab.session.notice_others(tab.world())
        if any(entry.tab == tab.state.tab for entry in tab.state.history):
            tab.do(undoing.undo)
            if again:
                tab.do(undoing.redo)

    @rule(tab=TABS, pick=PICKS)
    def rename(self, tab, pick):
        tab = self.tabs[tab]
        before = totals(tab)
        tab.edit(tab.state.shelf.get(Character, self.people[pick % 3]), name=f"Name {pick}")
        assert tab.state.shelf.get(Character, self.people[pick % 3]).name == f"Name {pick}"
        assert totals(tab) == before

    @rule(tab=TABS, seconds=st.sampled_from([-86_400, -2, -1, 3, 86_400]))
    def set_the_clock(self, tab, seconds):
        self.tabs[tab].now += 1000 * seconds

    @rule(tab=TABS, pick=PICKS, fresh=st.booleans())
    def exchange(self, tab, pick, fresh):
        if fresh:
            self.files.append(self.tabs[0 if tab == 2 else 2].backup())
        assert not self.tabs[tab].restore(self.files[-1 if fresh else pick % len(self.files)]).alert

    @invariant()
    def totals_are_the_sums_of_the_logs(self):
        for tab in self.tabs[1:]:
            rolls = tab.state.shelf.all(Roll)
            for id, (points, luck) in totals(tab).items():
                theirs = [each for each in rolls if each.character == id]
                assert points == sum(cards.read(each).claimed for each in theirs)
                assert luck == sum(each.attempt.luck for each in theirs)

    def teardown(self):
        files, results = [self.files[-1], *(tab.backup() for tab in self.tabs[1:])], []
        for order in permutations(files):
            phone = Tab()
            for file in (*order, order[0]):
                phone.restore(file)
            phone.do(data.clear_log)
            people = phone.state.shelf.all(Character)
            results.append([(who.name, who.points, who.luck_spent) for who in people])
        assert all(each == results[0] for each in results)


TestPhones = Phones.TestCase
# Shrinking a run of this length takes minutes.
TestPhones.settings = settings(
    max_examples=settings().max_examples // 3, stateful_step_count=40, phases=[Phase.generate]
)
