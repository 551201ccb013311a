"""The odds of the chosen attack, and what spending dice on power would do to them."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from aplomb.games.catalogue import GAMES, describe_target, notation
from aplomb.games.mechanics import Pick
from aplomb.model import Attempt
from aplomb.model.words import percent
from aplomb.rules import AplombError
from aplomb.table.actions.fighting import spend_on_power
from aplomb.table.actions.screen import choose
from aplomb.table.attempts import picks
from aplomb.table.fight import Planner, state_of
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.odds import outcome_bar
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, data_table, hint, options, own_words


@lru_cache(maxsize=128)
def _mean(attempt: Attempt) -> Fraction | None:
    combat = GAMES[attempt.challenge.game].combat
    return combat.mean(attempt, attempt.blow) if attempt.blow else None


def _power(state: State, attempt: Attempt) -> Child:
    game, blow = state.game, attempt.blow
    if not (game.combat.power and blow and _mean(attempt) is not None):
        return None
    tried = []
    for power in range(max(0, (attempt.size or 0) + attempt.added) + 1):
        spent = replace(attempt, blow=replace(blow, power=power))
        tried.append((power, game.chance(spent), _mean(spent) or Fraction(0)))
        if not tried[-1][1] and power >= blow.power:
            break
    best = max(mean for *_, mean in tried)
    rows = [
        (
            button(
                "",
                do(spend_on_power, power),
                str(power),
                aria_pressed=power == blow.power,
                aria_label=f"Spend {power}",
            ),
            percent(chance),
            h("b", f"{float(mean):.2f}, the best") if mean == best > 0 else f"{float(mean):.2f}",
        )
        for power, chance, mean in tried
    ]
    table = data_table(("Dice spent", "To hit", "Mean damage"), rows)
    return [h("h2", "Power attack"), h("div.power", table)]


def _figures(state: State, pick: Pick, attempt: Attempt) -> Child:
    game, blow = state.game, attempt.blow
    whom = f" on {blow.whom}" if blow and blow.whom else ""
    title = h("h2", own_words((pick.name or game.sized(pick.size)) + whom))
    if not game.has_odds(attempt):
        return [title, hint(f"{notation(attempt)}. Choose a target to see the odds.")]
    mean, told = _mean(attempt), f"{percent(game.chance(attempt))} to hit"
    facts = f"{notation(attempt)} · {describe_target(attempt.challenge)}"
    if mean is not None:
        told += f" · mean damage {float(mean):.2f}"
        before = f", before {game.combat.armour.title}" if blow and blow.armour is None else ""
        facts += f". The mean counts a miss as 0{before}."
    return [title, h("p", h("b", told)), hint(facts), outcome_bar(attempt)]


def _chosen(state: State) -> tuple[list[Pick], Pick]:
    """Give the fighter's weapons, and the one that was chosen here or else last used."""
    choices = [pick for pick in picks(state) if pick.blow or not pick.name]
    asked = [pick for pick in choices if pick.ref == state.choices.odds_pick]
    last = state_of(state).last_attacks.get(state.roller)
    used = [
        pick
        for pick in choices
        if last and (pick.name or pick.size) == (last.what or last.attempt.size)
    ]
    return choices, [*asked, *used, *choices][0]


def has_target(state: State) -> bool:
    return state.game.has_odds(Planner.of(state).attempt(_chosen(state)[1]))


def drawn(state: State, in_full: bool) -> Child:
    planner, (choices, pick) = Planner.of(state), _chosen(state)
    names = {each.ref: each.name or str(each.size) for each in choices}
    chooser = options(
        "Odds for", names, pick.ref, lambda ref: do(choose, state.choices._replace(odds_pick=ref))
    )
    attempt = planner.attempt(pick)
    try:
        figures = _figures(state, pick, attempt)
        power = _power(state, attempt) if in_full and state.game.has_odds(attempt) else None
    except AplombError as error:
        figures, power = hint(str(error)), None
    return [h("div.strip", chooser) if in_full else None, h("div.stack", figures, power)]
