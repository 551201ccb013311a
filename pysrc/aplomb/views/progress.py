"""An extended task or a contest: its pips, and the sheet that sets it."""

from contextlib import suppress

from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.table import progress, sheets
from aplomb.table.actions.challenge import set_needs
from aplomb.table.attempts import Planner, likely_pick
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.fields import number_form
from aplomb.views.panels import Panel, draws
from aplomb.views.tree import El, h
from aplomb.views.widgets import button, hint, number_grid, own_words, row

_MOST_PIPS = 8


def _pips(count: int, needs: int, look: str) -> El | None:
    pips = [h("i.won" if index < count else "i") for index in range(needs)]
    return h(f"span.pips.{look}", pips, aria_hidden=True) if needs <= _MOST_PIPS else None


def pips(state: State) -> El:
    needs, now, contest = (
        state.seat.challenge.needs,
        progress.score(state),
        progress.is_contest(state),
    )
    count = f"{now.ours}–{now.theirs}" if contest else f"{now.ours} of {needs}"
    told = f"first to {needs}" if contest else ""
    if now.theirs >= needs:
        told = "They win"
    elif now.ours >= needs:
        told = "You win" if contest else f"Done, in {plural(now.rolls, 'roll')}"
    elif pick := likely_pick(state):
        with suppress(AplombError):  # a pool that is too large
            outlook = progress.outlook(Planner.of(state).attempt(pick), now)
            told = f"{pick.name or state.game.sized(pick.size)}: {outlook}" if outlook else told
    return h(
        "p.progress.done" if progress.is_done(state) else "p.progress",
        _pips(now.ours, needs, "ours"),
        h("b", count),
        _pips(now.theirs, needs, "theirs") if contest else None,
        " ",
        h("small", own_words(told)),
        aria_live="polite",
        data_progress=now.ours,
    )


@draws(sheets.TASK)
def _task(state: State) -> Panel:
    needs, contest = state.seat.challenge.needs, progress.is_contest(state)
    why = "The first side to win this many rounds wins; 6 is usual. A tie goes to nobody."
    if not contest:
        why = "3 is usual. Failures cost only time. For a contest, choose Opposed first."
    again = button("", do(set_needs, needs, True), "Start again") if state.seat.tally else None
    return Panel(
        "Wins needed" if contest else "Successes needed",
        [
            hint(why),
            number_grid(range(2, 10), lambda n: do(set_needs, n, False), needs),
            number_form("Another number", "Set", lambda n: do(set_needs, n, False)),
            row(again, button("", do(set_needs, 0, True), "Just one roll")) if needs else None,
        ],
    )
