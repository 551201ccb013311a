"""The odds of the chosen attack, and what trading its dice for damage ("power") would do."""

from fractions import Fraction
from functools import lru_cache

from aplomb.app import State, do
from aplomb.features.fight.attack.planning import plan_attack
from aplomb.features.fight.attack.setup import spend_on_power
from aplomb.features.fight.state import current_fight
from aplomb.features.odds.charts import outcome_bar, roll_chooser
from aplomb.features.rolling.choices import roll_choices
from aplomb.features.rolling.state import ChosenRoll
from aplomb.games.catalogue import GAMES, describe_target, notation
from aplomb.games.mechanics import PowerAttacks, RollChoice
from aplomb.model import Attempt, percent
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.ui import Child, button, data_table, h, hint, user_text


@lru_cache(maxsize=128)
def _mean_damage(attempt: Attempt) -> Fraction | None:
    """Give an attack's mean damage, counting a miss as 0, or None if it has none to work out."""
    combat = GAMES[attempt.challenge.game].combat
    return combat.damage.mean_damage(attempt, attempt.attack) if attempt.attack else None


@lru_cache(maxsize=128)
def _chance_to_bring_down(attempt: Attempt) -> Fraction | None:
    """Give the chance that an attack downs its defender, if they are standing with known health."""
    attack = attempt.attack
    if (
        not (attack and attack.defender.health and attack.defender.health.maximum)
        or attack.defender.health.is_down
    ):
        return None
    return GAMES[attempt.challenge.game].combat.damage.chance_to_deal(
        attempt, attack, attack.defender.health.left
    )


def _power_table(state: State, attempt: Attempt) -> Child:
    """Draw the chance to hit and the mean damage for each number of dice spent on power."""
    game, attack = state.game, attempt.attack
    if not (game.mechanic(PowerAttacks) and attack and _mean_damage(attempt) is not None):
        return None
    pool = max(0, (attempt.size or 0) + attempt.added)
    options = []
    for power in range(pool + 1):
        with_power = replace(attempt, attack=replace(attack, power=power))
        chance = game.chance(with_power)
        options.append((power, chance, _mean_damage(with_power) or Fraction(0)))
        if not chance and power >= attack.power:
            break
    best = max(mean for _, _, mean in options)
    rows = []
    for power, chance, mean in options:
        spend = button(
            "",
            do(spend_on_power, power),
            str(power),
            aria_pressed=power == attack.power,
            aria_label=f"Spend {power}",
        )
        mean_text = f"{float(mean):.2f}"
        mean_cell = h("b", f"{mean_text}, the best") if mean == best > 0 else mean_text
        rows.append((spend, percent(chance), mean_cell))
    table = data_table(("Dice spent", "To hit", "Mean damage"), rows)
    return [h("h2", "Power attack"), h("div.power", table)]


def _overview(state: State, choice: RollChoice, attempt: Attempt) -> Child:
    """Draw an attack's chance to hit, its mean damage and the chance of each outcome."""
    game, attack = state.game, attempt.attack
    name = choice.name or game.describe_size(choice.size)
    if attack and attack.defender.name:
        name += f" on {attack.defender.name}"
    title = h("h2", user_text(name))
    if not game.has_odds(attempt):
        advice = "Set the number to beat, on the Fight tab, to see the odds."
        if attack and attack.defender.name:
            advice = f"Their {attack.defence_name} DEFENSE is not known, so there are no odds yet."
        return [title, hint(f"{notation(attempt)}. {advice}")]
    mean = _mean_damage(attempt)
    headline = f"{percent(game.chance(attempt))} to hit"
    facts = f"{notation(attempt)} · {describe_target(attempt.challenge)}"
    if mean is not None:
        headline += f" · mean damage {float(mean):.2f}"
        caveat = (
            f", before {game.combat.fighters.armour.title}"
            if attack and attack.armour is None
            else ""
        )
        facts += f". The mean counts a miss as 0{caveat}."
    if (chance := _chance_to_bring_down(attempt)) is not None:
        headline += f" · {percent(chance)} to bring them down"
    if attack and (unjudged := game.combat.damage.left_to_the_gm(attack)):
        facts += f" It leaves out what the GM must judge: {'; '.join(unjudged)}."
    return [title, h("p", h("b", headline)), hint(facts), outcome_bar(attempt)]


def _attack_choices(state: State) -> list[RollChoice]:
    """List the roll buttons that attack: the fighter's weapons, or the plain, numbered ones."""
    return [choice for choice in roll_choices(state) if choice.attack or not choice.name]


def _likely_choice(state: State, choices: list[RollChoice]) -> RollChoice:
    """Give the button whose odds were asked for; or else the one last used; or else the first."""
    for choice in choices:
        if choice.ref == state.selection(ChosenRoll).ref:
            return choice
    if last_roll := current_fight(state).last_attacks.get(state.roller_id):
        for choice in choices:
            if (choice.name or choice.size) == (last_roll.roll_name or last_roll.attempt.size):
                return choice
    return choices[0]


def attack_has_target(state: State) -> bool:
    """Say whether the next attack has something to beat, so that it has odds to show."""
    choice = _likely_choice(state, _attack_choices(state))
    return state.game.has_odds(plan_attack(state).attempt(choice))


def attack_odds(state: State, in_full: bool) -> Child:
    """Draw the next attack's odds. `in_full` adds the choice of weapon and the power table."""
    choices = _attack_choices(state)
    choice = _likely_choice(state, choices)
    attempt = plan_attack(state).attempt(choice)
    try:
        overview = _overview(state, choice, attempt)
        power = _power_table(state, attempt) if in_full and state.game.has_odds(attempt) else None
    except AplombError as error:
        overview, power = hint(str(error)), None
    return [roll_chooser(choices, choice) if in_full else None, h("div.stack", overview, power)]
