"""The Odds tab, which chooses between the odds of the next check and of the next attack."""

from aplomb.app import State, do, select
from aplomb.features.odds.attack_odds import attack_has_target, attack_odds
from aplomb.features.odds.check_odds import check_odds
from aplomb.features.rolling.state import ChosenRoll
from aplomb.ui import Child, h, option_buttons


def _draw_odds(state: State, in_full: bool) -> Child:
    """Draw the check's odds, or the attack's if the player has come from the Fight tab.

    From there, the check is drawn if it alone has a target. If both have, a switch chooses.
    """
    if not state.table.fighting:
        return check_odds(state, in_full)
    if not state.table.challenge.has_target:
        return attack_odds(state, in_full)
    on_roll_tab = state.with_table(fighting=False)
    if not attack_has_target(state):
        return check_odds(on_roll_tab, in_full)
    is_attack = not state.selection(ChosenRoll).is_for_check
    subjects = {False: "The attack", True: "The check"}
    switch = option_buttons(
        "Odds of", subjects, not is_attack, lambda check: do(select, ChosenRoll(None, check))
    )
    odds = attack_odds(state, in_full) if is_attack else check_odds(on_roll_tab, in_full)
    return [switch if in_full else None, odds]


def odds_view(state: State) -> Child:
    """Draw the whole Odds tab."""
    return _draw_odds(state, in_full=True)


def odds_summary(state: State) -> Child:
    """Draw the short form of the odds, which a wide screen shows beside the card."""
    return h("div.stack", _draw_odds(state, in_full=False))
