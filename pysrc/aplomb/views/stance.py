"""Sheets that set up the next attack."""

from dataclasses import replace

from aplomb.games.mechanics import Luck
from aplomb.model import Challenge
from aplomb.model.rolls import Stance
from aplomb.model.words import signed
from aplomb.table import sheets
from aplomb.table.actions import fighting as act
from aplomb.table.actions.screen import close_sheets
from aplomb.table.fight import Planner, chosen_setup, fight_setup
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.challenge import target_chooser
from aplomb.views.editor import damage_choices
from aplomb.views.fields import stepper
from aplomb.views.mechanics import luck_by_hand
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, chip, hint, options, row, toggle


def _kept(stance: Stance, unit: str) -> str:
    told = [f"{part.name} {signed(part.value)}" for part in stance.parts]
    told += [f"{signed(stance.adjustment)} {unit}"] * bool(stance.adjustment)
    return ", ".join(told + [f"power {stance.power}"] * bool(stance.power))


def _luck(state: State) -> Child:
    fighter, set = chosen_setup(state), asking(act.set_up_attack)
    who, luck = state.character, state.game.mechanic(Luck)
    if luck is None:
        return None
    left = f"{luck.left(who)} left in the pool" if who else ""
    return [
        stepper(
            "LUC on the attack",
            left,
            fighter.luck,
            lambda n: set(replace(fighter, luck=n)),
            "lucky",
        ),
        stepper(
            "LUC on damage",
            "spent only on a hit",
            fighter.damage_luck,
            lambda n: set(replace(fighter, damage_luck=n)),
            "lucky",
        ),
        luck_by_hand(luck, who) if who else None,
    ]


@draws(sheets.STANCE)
def _stance(state: State) -> Panel:
    planner, combat, measure = Planner.of(state), state.game.combat, state.game.measure
    once, set = planner.setup.once, asking(act.set_stance)
    chips = [
        chip(
            each.name,
            signed(each.value * max(1, count)),
            do(act.take_position, each),
            bool(count),
            steps=each.most > 1,
        )
        for each in combat.positions
        for count in [act.times(once, each)]
    ]
    power = stepper(
        "Power", "each die spent adds 1d6 damage", once.power, lambda n: set(replace(once, power=n))
    )
    stunned = kept = None
    if combat.stun and (target := planner.target):
        who = target.character
        stunned = toggle(
            f"{who.title} is stunned", combat.stun, target.stunned, asking(act.set_stunned, who)
        )
    if planner.kept != Stance():
        clear = button("narrow", do(act.set_kept, Stance()), "Clear")
        kept = row(h("p", f"Kept as well: {_kept(planner.kept, measure.many)}"), clear)
    return Panel(
        f"{state.character.title}’s attack" if state.character else "The next attack",
        [
            h("div.ladder.positions", chips),
            stepper(
                "Anything else",
                measure.many,
                once.adjustment,
                lambda n: set(replace(once, adjustment=n)),
            ),
            power if combat.power else None,
            kept,
            stunned,
            _luck(state),
            button("primary", do(close_sheets), "Done"),
        ],
    )


@draws(sheets.SPOKEN)
def _spoken(state: State) -> Panel:
    game, fighter = state.game, Planner.of(state).setup
    challenge = Challenge(game.key, game.combat.attack, fighter.number)
    return Panel(
        f"Their {game.kind(challenge.kind).target_name}",
        [
            target_chooser(challenge, asking(act.pick_number), asking(act.aim_number)),
            button("", do(act.pick_number, None), "Not known yet: I roll first"),
        ],
    )


@draws(sheets.ANY_WEAPON)
def _any_weapon(state: State) -> Panel:
    combat, set = state.game.combat, asking(act.set_weapon)
    named = fight_setup(state).weapon or combat.new_weapon()
    stats = {name: name for name in combat.weapon_stats}
    return Panel(
        "Weapon",
        [
            hint("For the plain roll buttons. A character’s own weapons are one tap each."),
            None
            if combat.aims
            else options(
                "Rolled with", stats, named.stat, lambda each: set(replace(named, stat=each))
            ),
            damage_choices(state.game, named, set),
            row(
                button("", sheet(sheets.SIZES), "Other rolls"),
                button("primary", do(close_sheets), "Done"),
            ),
        ],
    )
