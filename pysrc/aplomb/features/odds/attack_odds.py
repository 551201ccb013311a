"""The odds of the chosen attack, and what spending dice on power would do to them."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from aplomb.app.navigation import select
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.planning import roll_choices
from aplomb.features.check.state import ChosenRoll
from aplomb.features.fight.actions import spend_on_power
from aplomb.features.fight.planning import AttackPlanner
from aplomb.features.fight.state import current_fight
from aplomb.features.odds.charts import outcome_bar
from aplomb.games.catalogue import GAMES, describe_target, notation
from aplomb.games.mechanics import RollChoice
from aplomb.model.attempts import Attempt
from aplomb.model.words import percent
from aplomb.rules import AplombError
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, data_table, hint, option_buttons, user_text


@lru_cache(maxsize=128)
def _mean(attempt: Attempt) -> Fraction | None:
    combat = GAMES[attempt.challenge.game].combat
    return combat.mean_damage(attempt, attempt.attack) if attempt.attack else None


def _power(state: State, attempt: Attempt) -> Child:
    game, attack = state.game, attempt.attack
    if not (game.combat.has_power and attack and _mean(attempt) is not None):
        return None
    tried = []
    for power in range(max(0, (attempt.size or 0) + attempt.added) + 1):
        spent = replace(attempt, attack=replace(attack, power=power))
        tried.append((power, game.chance(spent), _mean(spent) or Fraction(0)))
        if not tried[-1][1] and power >= attack.power:
            break
    best = max(mean for *_, mean in tried)
    rows = [
        (
            button(
                "",
                do(spend_on_power, power),
                str(power),
                aria_pressed=power == attack.power,
                aria_label=f"Spend {power}",
            ),
            percent(chance),
            h("b", f"{float(mean):.2f}, the best") if mean == best > 0 else f"{float(mean):.2f}",
        )
        for power, chance, mean in tried
    ]
    table = data_table(("Dice spent", "To hit", "Mean damage"), rows)
    return [h("h2", "Power attack"), h("div.power", table)]


def _figures(state: State, choice: RollChoice, attempt: Attempt) -> Child:
    game, attack = state.game, attempt.attack
    defender = f" on {attack.defender_name}" if attack and attack.defender_name else ""
    title = h("h2", user_text((choice.name or game.describe_size(choice.size)) + defender))
    if not game.has_odds(attempt):
        return [title, hint(f"{notation(attempt)}. Choose a target to see the odds.")]
    mean, told = _mean(attempt), f"{percent(game.chance(attempt))} to hit"
    facts = f"{notation(attempt)} · {describe_target(attempt.challenge)}"
    if mean is not None:
        told += f" · mean damage {float(mean):.2f}"
        before = f", before {game.combat.armour.title}" if attack and attack.armour is None else ""
        facts += f". The mean counts a miss as 0{before}."
    return [title, h("p", h("b", told)), hint(facts), outcome_bar(attempt)]


def _chosen(state: State) -> tuple[list[RollChoice], RollChoice]:
    """Give the fighter's weapons, and the one that was chosen here or else last used."""
    choices = [choice for choice in roll_choices(state) if choice.attack or not choice.name]
    asked = [choice for choice in choices if choice.ref == state.selection(ChosenRoll).ref]
    last = current_fight(state).last_attacks.get(state.roller_id)
    used = [
        choice
        for choice in choices
        if last and (choice.name or choice.size) == (last.roll_name or last.attempt.size)
    ]
    return choices, [*asked, *used, *choices][0]


def attack_has_target(state: State) -> bool:
    return state.game.has_odds(AttackPlanner.of(state).attempt(_chosen(state)[1]))


def attack_odds(state: State, in_full: bool) -> Child:
    planner, (choices, choice) = AttackPlanner.of(state), _chosen(state)
    names = {each.ref: each.name or str(each.size) for each in choices}
    chooser = option_buttons("Odds for", names, choice.ref, lambda ref: do(select, ChosenRoll(ref)))
    attempt = planner.attempt(choice)
    try:
        figures = _figures(state, choice, attempt)
        power = _power(state, attempt) if in_full and state.game.has_odds(attempt) else None
    except AplombError as error:
        figures, power = hint(str(error)), None
    return [h("div.strip", chooser) if in_full else None, h("div.stack", figures, power)]
