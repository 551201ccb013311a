from aplomb.app.state import State
from aplomb.app.taps import do_with
from aplomb.features.check.state import ChosenRoll
from aplomb.features.odds.attack_odds import attack_has_target, attack_odds
from aplomb.features.odds.check_odds import check_odds
from aplomb.features.odds.state import OddsSubject
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import option_buttons


def _choose_subject(state: State, is_attack: bool) -> State:
    return state.with_selection(OddsSubject(is_attack)).with_selection(ChosenRoll())


def _drawn(state: State, in_full: bool) -> Child:
    """After the Fight tab, draw the attack if it has a target, with a way over to the check."""
    if not state.table.fighting:
        return check_odds(state, in_full)

    on_roll_tab = state.with_table(fighting=False)
    if not state.table.challenge.has_target:
        return attack_odds(state, in_full)
    if not attack_has_target(state):
        return check_odds(on_roll_tab, in_full)
    of_attack = state.selection(OddsSubject).is_attack
    switch = option_buttons(
        "Odds of",
        {True: "The attack", False: "The check"},
        of_attack,
        do_with(_choose_subject),
    )
    drawn = attack_odds(state, in_full) if of_attack else check_odds(on_roll_tab, in_full)
    return [switch if in_full else None, drawn]


def odds_view(state: State) -> Child:
    return _drawn(state, in_full=True)


def odds_summary(state: State) -> Child:
    return h("div.stack", _drawn(state, in_full=False))
