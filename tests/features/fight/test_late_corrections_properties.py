"""Correcting any earlier roll of a fight gives the same fight as never making the mistake.

A clumsy GM plays a fight with one slip in it, and mends that only at the end. A careful GM then
plays the same fight with no slip, on the dice that the clumsy one's cards have ended up with.
"""

import random
import re

from hypothesis import given
from hypothesis import strategies as st

from aplomb.app.editing import add_fight_event
from aplomb.features.fight import conditions
from aplomb.features.fight.attack.fixing import fix_attack_target
from aplomb.features.fight.attack.setup import act_as, adjust_attack, aim_at
from aplomb.features.fight.health import care, care_checks
from aplomb.features.fight.health.rest import rest
from aplomb.features.fight.order.actions import new_turn
from aplomb.features.fight.state import current_fight
from aplomb.features.fight.stun import resist_stun
from aplomb.features.rolling.cards import delete_roll
from aplomb.features.rolling.fixing import fix_adjustment
from aplomb.features.rolling.making import roll_check
from aplomb.games import card_text, cards
from aplomb.model.fight import GoStarted, TurnStarted
from aplomb.model.immutable import replace
from aplomb.model.rolls import Roll
from aplomb.model.setups import DEFENDING
from aplomb.store import log
from tests import fights

STEPS = {
    "olde": ["attack"] * 6
    + ["hurt", "heal", "set", "aid", "rest", "stun", "stun", "defend", "turn"],
    "woin": ["attack"] * 6 + ["hurt", "heal", "set", "aid", "go", "go", "go"],
}


def start(game, seed):
    tab = fights.copy_of(getattr(fights, game))
    if game == "woin":
        for fighter in tab.state.characters:
            weapon = replace(fighter.rolls[0], damage_type="poison" if seed % 2 else "ballistic")
            tab.edit(fighter, rolls=(weapon,), max_health=60)
    return tab


def start_go(state, fighter_id):
    """Start a round, with no dice for the order, and then this fighter's go."""
    state = add_fight_event(add_fight_event(state, TurnStarted(0, 1)), GoStarted(0, fighter_id))
    return conditions.take_turn_damage(state, fighter_id)


def play(tab, step, causes):
    """Take one step. `causes` gives the roll that each earlier step made on this phone."""
    what, actor, other, amount, cause = step
    ids = [each.id for each in tab.state.characters]
    actor_id, other_id = ids[actor], ids[other]
    if what in ("attack", "defend"):
        tab.do(act_as, actor_id)
        tab.do(aim_at, other_id if what == "attack" else DEFENDING)
        tab.do(adjust_attack, amount - 3 if tab.state.game.key == "olde" else 1, 0, 0)
        weapon = tab.state.game.combat.attacks.weapons(tab.state.character)[0]
        tab.do(roll_check, weapon.ref if what == "attack" else 6)
    else:
        tab.do(
            *{
                "hurt": (care.hurt, actor_id, amount),
                "heal": (care.heal, actor_id, amount),
                "set": (care.set_health, actor_id, amount),
                "aid": (care_checks.give_first_aid, actor_id, other_id),
                "rest": (rest, actor_id, 6),
                "stun": (resist_stun, causes.get(cause, "")),
                "go": (start_go, actor_id),
                "turn": (new_turn,),
            }[what]
        )


def counts(roll):
    return "no longer counts" not in cards.read(roll).remarks


def faces_of(roll):
    """List the faces of a roll's dice, in the order in which they are thrown."""
    if not isinstance(roll, Roll):
        return [face for die in roll.dice for face in die.throws]
    theirs = roll.their_dice if cards.read(roll).theirs else ()
    thrown = (*theirs, *roll.dice, *roll.damage_dice.dice)
    return [face for die in thrown for face in die.throws] + [roll.damage_dice.condition_face or 1]


class Dice:
    """Throws these faces, and then whatever a seed gives. Many sixes make conditions common."""

    def __init__(self, seed, faces=()):
        self.faces, self.random = list(faces), random.Random(seed)

    def randint(self, _, sides):
        if self.faces:
            return self.faces.pop(0)
        return 6 if sides == 6 and self.random.random() < 0.3 else self.random.randint(1, sides)


def seen(tab):
    fight = current_fight(tab.state)
    rolls = [roll for roll in log.newest_first(tab.state.records) if counts(roll)]
    texts = [re.sub(r"#\d+| · edited", "", card_text.as_text(cards.read(roll))) for roll in rolls]
    levels = {fighter: dict(each) for fighter, each in fight.conditions.items() if each}
    owed = sorted(fight.stun_checks.values())
    return *texts, fights.healths(tab), fight.stunned, owed, levels, fight.this_turn.stumbles


@given(
    game=st.sampled_from(["olde", "woin"]),
    seed=st.integers(0, 10**9),
    slip=st.sampled_from(["stray", "number", "target"]),
)
def test_mending_a_slip_at_the_end_is_the_same_as_never_making_it(game, seed, slip):
    picks, clumsy = random.Random(seed), start(game, seed)
    steps, made, spans, wrong = [], {}, [], None
    slip_at = picks.randrange(6)
    for index in range(18):
        actor, other, third = picks.sample(range(4), 3)
        what = picks.choice(["attack", "attack", "hurt"] if index == slip_at else STEPS[game])
        owed = [
            each for each, roll in made.items() if roll in current_fight(clumsy.state).stun_checks
        ]
        step = (what, actor, other, picks.randint(1, 8), owed[0] if owed else None)
        steps.append(step)
        if index == slip_at:
            if what == "attack" and slip == "target":
                step = (what, actor, third, *step[3:])
            elif slip == "number" and (what == "hurt" or game == "olde"):
                step = (*step[:3], picks.randint(1, 12), None)
            else:
                slip = "stray"
            wrong = step
        clumsy.random, began, rolls = (
            Dice(seed + index),
            clumsy.now,
            len(log.keys(clumsy.state.records)),
        )
        play(clumsy, step, made)
        spans.append(None if clumsy.alert else (began, clumsy.now + 999))
        if len(log.keys(clumsy.state.records)) > rolls:
            made[index] = next(log.newest_first(clumsy.state.records)).id

    what, _, other, amount, _ = steps[slip_at]
    if slip == "stray":
        clumsy.do(delete_roll, made[slip_at])
        spans[slip_at] = None
    elif what == "hurt":
        clumsy.do(care.fix_amount, made[slip_at], amount)
    elif slip == "number":
        clumsy.do(fix_adjustment, made[slip_at], amount - wrong[3])
    else:
        clumsy.do(fix_attack_target, made[slip_at], clumsy.state.characters[other].id)
    assert not clumsy.alert

    careful, made = start(game, seed), {}
    final = list(reversed(list(log.newest_first(clumsy.state.records))))
    for index, (step, span) in enumerate(zip(steps, spans, strict=True)):
        if span:
            rolls = [
                roll for roll in final if span[0] + 1000 <= roll.at <= span[1] and counts(roll)
            ]
            if step[0] == "stun" and not rolls:  # the blow may have moved to someone else
                continue
            faces = [face for roll in rolls for face in faces_of(roll)]
            careful.random = Dice(seed + index, faces)
            count = len(log.keys(careful.state.records))
            play(careful, step, made)
            if len(log.keys(careful.state.records)) > count:
                made[index] = next(log.newest_first(careful.state.records)).id
    for mended, right in zip(seen(clumsy.reloaded()), seen(careful), strict=True):
        assert mended == right
