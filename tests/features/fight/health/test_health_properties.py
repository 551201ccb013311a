"""Whatever is done, in two tabs and on a second phone, each card's figures are the ledger's.

The figures are checked against a plain reading of the stored ledger, which is written again here.
"""

import json
import re

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from aplomb.app.navigation import close_sheets, dismiss_notice
from aplomb.app.undo import redo, undo
from aplomb.features.backup.state import waiting_offer
from aplomb.features.fight.actions import end_fight
from aplomb.features.fight.attack.fixing import fix_attack_target
from aplomb.features.fight.attack.setup import act_as, aim_at
from aplomb.features.fight.health import care, care_checks
from aplomb.features.fight.health.rest import rest
from aplomb.features.fight.order.actions import new_turn
from aplomb.features.fight.state import health_now
from aplomb.features.rolling.cards import delete_roll
from aplomb.features.rolling.challenge import show_table
from aplomb.features.rolling.fixing import fix_adjustment
from aplomb.features.rolling.fixing_owner import give_roll_to
from aplomb.features.rolling.making import roll_check
from aplomb.games import cards
from aplomb.model import ledger
from aplomb.model.characters import Character
from aplomb.model.rolls import HealthRoll, Roll
from aplomb.store import encoding, log
from tests import fights
from tests.store.merge.test_totals_properties import accept
from tests.tabletop import Tab

TABS, PICKS = st.integers(0, 2), st.integers(0, 99)


def with_maximum(left, old, new):
    moved = left + new - old
    if left > 0:
        return max(1, moved)
    return min(-new, moved) if left <= -old else max(1 - new, min(0, moved))


def read_ledger(text, maximum):
    """Give the hit points before and after each line that counts, by its id; and those left now."""
    lines, skipped = json.loads(text).get("ledger", []), set()
    for line in reversed(lines):
        if "health_set" in line and line["id"] not in skipped:
            skipped.update(line.get("left_out", ()))
    figures, left, full, stable = {}, maximum, maximum, False
    for line in (each for each in lines if each["id"] not in skipped):
        if "health_set" in line:
            figure = line["health_set"]
            full = figure.get("maximum", maximum)
            left, stable = full - figure.get("damage", 0), figure.get("stable", False)
        elif "health" in line:
            before = left = with_maximum(left, full, line["maximum"])
            full, sort, amount = (
                line["maximum"],
                line["health"]["type"],
                line["health"].get("amount", 0),
            )
            if sort == "injury":
                left, stable = left - amount, stable and not amount
            elif sort == "turn":
                left -= amount if -full < left <= 0 and not stable else 0
            elif sort == "stabilised":
                stable = left <= 0
            else:
                left = min(full, amount if sort == "set" else left + amount)
                stable = stable and left <= 0
            figures[line["id"]] = before, left
    return figures, with_maximum(left, full, maximum)


def on_card(roll):
    found = re.search(
        r": (?:still )?(-?\d+)(?: → (-?\d+))?", cards.read(roll).effect.replace("−", "-")
    )
    return found and (int(found[1]), int(found[2] or found[1]))


def one_of(items, choice):
    return items[choice % len(items)] if items else None


def offer(sender, receiver, name):
    """Offer the hero with this name by link; or with no name, a backup."""
    if not name:
        return receiver.offer(sender.backup())
    sender.do(show_table, True)
    receiver.open(sender.press("Fighters", name, "Edit", "Move to a phone").sent())
    sender.do(close_sheets)
    return receiver


def describe(tab, fighter_id):
    return tab.state.game.combat.health.describe(health_now(tab.state.need(Character, fighter_id)))


class Wounds(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        first = fights.copy_of(fights.olde)
        other = Tab(now=first.now, seed=3).restore(first.backup()).reloaded()
        self.tabs = [first, Tab(store=first.store, now=first.now, seed=2), other]
        other.store.scratch.texts.clear()  # the heroes' arrival is not to be undone

    def pick(self, tab, choice):
        tab = self.tabs[tab]
        tab.session.catch_up_with_other_tabs(tab.world())
        tab.do(dismiss_notice)
        return tab, one_of(tab.state.characters, choice)

    @rule(tab=TABS, choice=PICKS, other=PICKS)
    def attack(self, tab, choice, other):
        tab, attacker = self.pick(tab, choice)
        tab.do(show_table, True)
        tab.do(act_as, attacker.id)
        tab.do(
            aim_at, one_of([each for each in tab.state.characters if each != attacker], other).id
        )
        tab.do(roll_check, "unarmed")
        assert not tab.alert

    @rule(
        tab=TABS,
        choice=PICKS,
        action=st.sampled_from([care.hurt, care.hurt, care.heal, care.set_health, rest]),
        amount=st.integers(1, 8),
    )
    def change_by_hand(self, tab, choice, action, amount):
        tab, patient = self.pick(tab, choice)
        tab.do(action, patient.id, amount)
        if (
            not tab.alert
        ):  # the newest entry starts from where they stood, and says where they stand
            newest = next(log.newest_first(tab.state.records))
            assert on_card(newest)[1] == fights.healths(tab)[patient.name]

    @rule(tab=TABS, choice=PICKS, other=PICKS)
    def first_aid(self, tab, choice, other):
        tab, patient = self.pick(tab, choice)
        tab.do(care_checks.give_first_aid, patient.id, one_of(tab.state.characters, other).id)

    @rule(tab=TABS, choice=PICKS)
    def pass_time(self, tab, choice):
        tab, _ = self.pick(tab, 0)
        tab.now += [0, -120_000, 120_000, 20 * 86_400_000][choice % 4]
        tab.do(end_fight if choice % 7 == 6 else new_turn)

    @rule(tab=TABS, choice=PICKS, maximum=st.integers(6, 16))
    def change_the_maximum(self, tab, choice, maximum):
        tab, fighter = self.pick(tab, choice)
        tab.edit(fighter, max_health=maximum)

    @rule(tab=TABS, choice=PICKS, other=PICKS, what=st.sampled_from(["number", "who", "delete"]))
    def correct(self, tab, choice, other, what):
        tab, someone = self.pick(tab, other)
        roll = one_of(list(log.newest_first(tab.state.records)), choice)
        if roll and what == "delete":
            tab.do(delete_roll, roll.id)
        elif isinstance(roll, HealthRoll):
            tab.do(
                *(
                    (give_roll_to, roll.id, someone.id)
                    if what == "who"
                    else (care.fix_amount, roll.id, other % 6)
                )
            )
        elif isinstance(roll, Roll) and what == "who" and roll.attempt.attack:
            if someone.id != roll.character:
                tab.do(fix_attack_target, roll.id, someone.id)
        elif roll:
            tab.do(fix_adjustment, roll.id, other % 13 - 6)
        assert not tab.alert

    @rule(tab=TABS, times=st.integers(1, 3), again=st.booleans())
    def undo(self, tab, times, again):
        tab, _ = self.pick(tab, 0)
        for action in [undo] * times + [redo] * again:
            tab.do(action)
            assert not tab.alert

    @rule(tab=TABS, choice=PICKS, by_link=st.booleans(), back=st.booleans())
    def merge(self, tab, choice, by_link, back):
        (receiver, _), (sender, _) = self.pick(tab, 0), self.pick(0 if tab == 2 else 2, 0)
        name = one_of(sender.state.heroes, choice).name
        offer(sender, receiver, name if by_link else "")
        chosen = {}
        for _ in range(2):  # the choice of a fight can bring questions about its foes
            receiver.answer(lambda buttons: one_of(buttons, choice))
        for question in (
            waiting_offer(receiver.state).preview.questions if receiver.questions else ()
        ):
            if question.answer[0] in "−0123456789":
                chosen[question.id.split()[0]] = question.answer
        accept(receiver)
        for fighter_id, figure in chosen.items():
            assert describe(receiver, fighter_id) == figure
        if back:
            hero_id = fights.who(sender, name).id
            offer(receiver, sender, name)
            assert not sender.questions
            if "With that changed" not in accept(sender).text:
                assert describe(sender, hero_id) == describe(receiver, hero_id)

    @invariant()
    def cards_and_the_roster_agree_with_the_ledger(self):
        for tab in (self.tabs[0].reloaded(), self.tabs[2]):
            records = tab.state.records
            rolls = [roll for roll in log.newest_first(records) if on_card(roll)]
            for fighter in records.all(Character):
                text = records.text(encoding.key_of(fighter))
                figures, left = read_ledger(text, health_now(fighter).maximum)
                assert health_now(fighter).left == left
                dropped = max((line.id for line in fighter.ledger if line.drops_wounds), default="")
                own = (
                    roll for roll in rolls if roll.patient.id == fighter.id and roll.id > dropped
                )
                shown = {roll.id: on_card(roll) for roll in own}
                if fighter.foe:  # one whose fight had ended here may have come back from the other
                    shown = {key: shown[key] for key in shown if ledger.find_line(fighter, key)}
                assert shown.items() <= figures.items()
                # Only a fix that came by link, without its roll, can leave a card with no figures.
                for line in fighter.ledger:
                    if line.id in figures and line.id not in shown and records.get_roll(line.id):
                        assert line.changed


TestWounds = Wounds.TestCase
# Shrinking a run of this length takes minutes.
TestWounds.settings = settings(
    max_examples=settings().max_examples // 2, stateful_step_count=40, phases=[Phase.generate]
)
