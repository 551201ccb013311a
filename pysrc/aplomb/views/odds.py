"""The odds in pictures, each with the same figures in words."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise

from aplomb.games.catalogue import GAMES, describe_needs, describe_target, notation
from aplomb.games.mechanics import Pick
from aplomb.games.progress import is_contest
from aplomb.model import Attempt, Challenge
from aplomb.model.words import number, percent, signed
from aplomb.rules import AplombError
from aplomb.rules.odds import Handful
from aplomb.table import progress
from aplomb.table.actions.challenge import set_check
from aplomb.table.actions.screen import choose
from aplomb.table.attempts import Planner, likely_pick, picks, plain_pick
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.mechanics import views_of
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import button, data_table, hint, mark, options, own_words, row

_MOST_COLUMNS = 36
_GRID_COLUMNS = 5


@lru_cache(maxsize=16)
def outcome_bar(attempt: Attempt) -> Child:
    game = GAMES[attempt.challenge.game]
    shares, tier = game.odds(attempt), partial(game.tier, attempt.challenge)
    bar = [
        h("i", data_tier=tier(name), style=f"flex-grow:{float(share):.4f}")
        for name, share in shares.items()
        if share
    ]
    legend = [
        h("li", mark(tier(name)), f"{name} ", h("b", percent(share)))
        for name, share in reversed(shares.items())
    ]
    return h("div.bar", bar, aria_hidden=True), h("ul.legend", legend)


@lru_cache(maxsize=16)
def _spread(dice: Handful, points: int, target: int | None) -> El:
    last = dice.ceiling(Fraction(1, 300))
    width = -(-(last - dice.least + 1) // _MOST_COLUMNS)
    first = dice.least
    if target is not None:  # so that the target falls between two columns
        first -= (first + points - target) % width
    starts = range(first, last + 1, width)
    tails = [float(dice.at_least(start)) for start in (*starts, starts[-1] + width)]
    shares = [this - above for this, above in pairwise(tails)]
    tallest = max(shares)
    columns = [
        h(
            "i.meets" if target is None or start + points >= target else "i",
            style=f"height:{100 * share / tallest:.0f}%",
            data_target_mark=number(start + points) if start + points == target else None,
        )
        for start, share in zip(starts, shares, strict=True)
    ]
    low, high = number(dice.least + points), number(last + points)
    goes_on = bool(dice.at_least(last + 1))
    middle = number(dice.ceiling(Fraction(1, 2)) + points)
    text = f"{'Nearly all totals' if goes_on else 'Totals'} are from {low} to {high}"
    text += f", with {middle} in the middle."
    if target is not None:
        text += f" Of all rolls, {percent(dice.at_least(target - points))} reach {number(target)}."
    axis = h("div.axis", low, high + "+" * goes_on, aria_hidden=True)
    return h("figure", h("div.spread", columns, aria_hidden=True), axis, h("figcaption", text))


def _pictures(state: State, pick: Pick, attempt: Attempt) -> Child:
    game, challenge = state.game, attempt.challenge
    title = h("h2", own_words(pick.name or game.sized(pick.size)))
    spread = _spread(game.handful(attempt), game.total(attempt), challenge.target)
    if not game.has_odds(attempt):
        why = hint(f"{notation(attempt)}. Set a target to see the chance of each outcome.")
        return [title, why, spread]
    chance = game.chance(attempt)
    goal = "win the round" if challenge.needs and is_contest(challenge) else "succeed"
    verdict = f"{percent(chance)} to {goal}" if chance else "It cannot reach the target"
    facts = f" · {notation(attempt)} · {describe_target(challenge)}"
    if challenge.needs:
        outlook = progress.outlook(attempt, progress.score(state, progress.on_table(state)))
        facts += f" · {describe_needs(challenge)}{outlook and f': {outlook}'}"
    return [title, h("p", h("b", verdict), facts), outcome_bar(attempt), spread]


def _gains(state: State, attempt: Attempt) -> Child:
    game = state.game
    better = replace(attempt, adjustment=attempt.adjustment + 1)
    chances = {}
    with suppress(AplombError):  # the pool is already as large as it may be
        chances[f"+1{game.measure.suffix}"] = game.chance(better)
    for view in views_of(game):
        chances |= view.gains(game, attempt)
    now = game.chance(attempt)
    rows = [
        (name, percent(chance), f"{float(chance - now) * 100:+.1f} points".replace("-", "−"))
        for name, chance in chances.items()
    ]
    return data_table(("With", "Success", "Change"), rows)


def _including(planner: Planner, pick: Pick) -> str:
    """What of the next roll's setup is in the grid's figures."""
    attempt = planner.attempt(pick._replace(skill=0, bonus=0))
    told = [f"{signed(attempt.added)}{planner.game.measure.suffix}"] * bool(attempt.added)
    told += [f"{attempt.luck} LUC"] * bool(attempt.luck) + ["exploding dice"] * attempt.explode
    told += [f"modifier {signed(attempt.modifier)}"] * bool(attempt.modifier and not pick.name)
    told += ["aid"] * bool(attempt.aid and attempt.aid.value)
    return f", with the next roll’s {' and '.join(told)}" if told else ""


def _shift(state: State, size: int) -> El:
    _, low, high = state.game.sizes.limit

    def move(by: int, name: str) -> El:
        to = max(low, min(high, size + by))
        action = do(choose, state.choices._replace(odds_pick=to)) if to != size else None
        return button("", action, name, data_steps=True)

    return row(move(-_GRID_COLUMNS, "Smaller"), move(_GRID_COLUMNS, "Larger"))


def _grid(state: State, planner: Planner, choices: list[Pick], chosen: Pick) -> Child:
    """The chance of a plain check, for a GM who is looking for a fair one."""
    game = state.game
    if not chosen.name:
        _, low, high = game.sizes.limit
        sizes = range(
            max(low, chosen.size - _GRID_COLUMNS), min(high, chosen.size + _GRID_COLUMNS) + 1
        )
        choices = [plain_pick(state, size) for size in sizes]
    at = choices.index(chosen)
    longest = max(len(word) for pick in choices for word in (pick.name.split() or [""]))
    count = _GRID_COLUMNS - 2 * (longest > 7)  # a long name needs a wider column
    first = max(0, min(at - count // 2, len(choices) - count))
    columns = choices[first : first + count]
    rows = []
    for name, target in game.ladder:
        cells = []
        for pick in columns:
            attempt = replace(
                planner.attempt(pick), challenge=Challenge(game.key, target=target), blow=None
            )
            try:
                chance = game.chance(attempt)
            except AplombError:
                cells.append(h("td", "–"))
                continue
            text = percent(chance)
            label = f"{text} for {pick.name or pick.size}: set {name}"
            heat = f"--chance:{float(chance):.2f}"
            cell = button("", do(set_check, target), text, aria_label=label, style=heat)
            cells.append(h("td", cell))
        rows.append(h("tr", h("th", f"{name} {target}", scope="row"), cells))
    head = [h("th", own_words(pick.name or str(pick.size)), scope="col") for pick in columns]
    return [
        h("h2", "Pick a fair challenge"),
        hint(f"The chance at each difficulty{_including(planner, chosen)}. Tap one to set it."),
        None if chosen.name else _shift(state, chosen.size),
        h(
            "table.heat",
            h("thead", h("tr", h("th", game.sizes.title, scope="col"), head)),
            h("tbody", rows),
        ),
    ]


def _drawn(state: State, in_full: bool) -> Child:
    """After the Fight tab, draw the attack if it has a target, with a way over to the check."""
    if not state.seat.fighting:
        return _check(state, in_full)
    from aplomb.views import fight_odds  # which imports this module

    on_roll_tab = state.seated(fighting=False)
    if not state.seat.challenge.aimed:
        return fight_odds.drawn(state, in_full)
    if not fight_odds.has_target(state):
        return _check(on_roll_tab, in_full)
    of_attack = state.choices.odds_of_attack is not False
    switch = options(
        "Odds of",
        {True: "The attack", False: "The check"},
        of_attack,
        lambda wanted: do(choose, state.choices._replace(odds_of_attack=wanted, odds_pick=None)),
    )
    drawn = fight_odds.drawn(state, in_full) if of_attack else _check(on_roll_tab, in_full)
    return [switch if in_full else None, drawn]


def _check(state: State, in_full: bool) -> Child:
    choices, planner = [pick for pick in picks(state) if not pick.choices], Planner.of(state)
    pick = likely_pick(state)
    if pick is None:
        return hint("This character has nothing to roll.")
    attempt = planner.attempt(pick)
    names = {each.ref: each.name or str(each.size) for each in (*choices, pick)}
    chooser = h(
        "div.strip",
        options(
            "Odds for",
            names,
            pick.ref,
            lambda ref: do(choose, state.choices._replace(odds_pick=ref)),
        ),
    )
    try:
        pictures = _pictures(state, pick, attempt)
    except AplombError as error:
        return [chooser, hint(str(error))]
    if not in_full:
        return pictures
    gains = _gains(state, attempt) if state.game.has_odds(attempt) else None
    return [chooser, h("div.stack", pictures, gains), _grid(state, planner, choices, pick)]


def view(state: State) -> Child:
    return _drawn(state, in_full=True)


def glance(state: State) -> Child:
    return h("div.stack", _drawn(state, in_full=False))
