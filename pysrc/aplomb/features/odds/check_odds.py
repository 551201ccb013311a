"""The odds in pictures, each with the same figures in words."""

from contextlib import suppress
from dataclasses import replace

from aplomb.app.navigation import select
from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.challenge import set_check
from aplomb.features.check.mechanic_views import mechanic_views
from aplomb.features.check.planning import CheckPlanner, likely_choice, number_choice, roll_choices
from aplomb.features.check.state import ChosenRoll
from aplomb.features.odds.charts import outcome_bar, totals_chart
from aplomb.features.tasks.state import current_score, describe_outlook, task_on_table
from aplomb.games.catalogue import describe_needs, describe_target, notation
from aplomb.games.mechanics import RollChoice
from aplomb.games.progress import is_contest
from aplomb.model.attempts import Attempt, Challenge
from aplomb.model.words import percent, signed
from aplomb.rules import AplombError
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, data_table, hint, option_buttons, row, user_text

_GRID_COLUMNS = 5


def _pictures(state: State, choice: RollChoice, attempt: Attempt) -> Child:
    game, challenge = state.game, attempt.challenge
    title = h("h2", user_text(choice.name or game.describe_size(choice.size)))
    spread = totals_chart(game.dice_set(attempt), game.total(attempt), challenge.target)
    if not game.has_odds(attempt):
        why = hint(f"{notation(attempt)}. Set a target to see the chance of each outcome.")
        return [title, why, spread]
    chance = game.chance(attempt)
    goal = "win the round" if challenge.needs and is_contest(challenge) else "succeed"
    verdict = f"{percent(chance)} to {goal}" if chance else "It cannot reach the target"
    facts = f" · {notation(attempt)} · {describe_target(challenge)}"
    if challenge.needs:
        outlook = describe_outlook(attempt, current_score(state, task_on_table(state)))
        facts += f" · {describe_needs(challenge)}{outlook and f': {outlook}'}"
    return [title, h("p", h("b", verdict), facts), outcome_bar(attempt), spread]


def _gains(state: State, attempt: Attempt) -> Child:
    game = state.game
    better = replace(attempt, adjustment=attempt.adjustment + 1)
    chances = {}
    with suppress(AplombError):  # the pool is already as large as it may be
        chances[f"+1{game.adjustments.suffix}"] = game.chance(better)
    for view in mechanic_views(game):
        chances |= view.gains(game, attempt)
    now = game.chance(attempt)
    rows = [
        (name, percent(chance), f"{float(chance - now) * 100:+.1f} points".replace("-", "−"))
        for name, chance in chances.items()
    ]
    return data_table(("With", "Success", "Change"), rows)


def _including(planner: CheckPlanner, choice: RollChoice) -> str:
    """What of the next roll's setup is in the grid's figures."""
    attempt = planner.attempt(choice._replace(skill=0, bonus=0))
    told = [f"{signed(attempt.added)}{planner.game.adjustments.suffix}"] * bool(attempt.added)
    told += [f"{attempt.luck} LUC"] * bool(attempt.luck) + ["exploding dice"] * attempt.explode
    told += [f"modifier {signed(attempt.modifier)}"] * bool(attempt.modifier and not choice.name)
    told += ["aid"] * bool(attempt.aid and attempt.aid.value)
    return f", with the next roll’s {' and '.join(told)}" if told else ""


def _shift(state: State, size: int) -> Element:
    _, low, high = state.game.sizes.limit

    def move(by: int, name: str) -> Element:
        to = max(low, min(high, size + by))
        action = do(select, ChosenRoll(to)) if to != size else None
        return button("", action, name, data_steps=True)

    return row(move(-_GRID_COLUMNS, "Smaller"), move(_GRID_COLUMNS, "Larger"))


def _grid(
    state: State, planner: CheckPlanner, choices: list[RollChoice], chosen: RollChoice
) -> Child:
    """The chance of a plain check, for a GM who is looking for a fair one."""
    game = state.game
    if not chosen.name:
        _, low, high = game.sizes.limit
        sizes = range(
            max(low, chosen.size - _GRID_COLUMNS), min(high, chosen.size + _GRID_COLUMNS) + 1
        )
        choices = [number_choice(state, size) for size in sizes]
    at = choices.index(chosen)
    longest = max(len(word) for choice in choices for word in (choice.name.split() or [""]))
    count = _GRID_COLUMNS - 2 * (longest > 7)  # a long name needs a wider column
    first = max(0, min(at - count // 2, len(choices) - count))
    columns = choices[first : first + count]
    rows = []
    for name, target in game.ladder:
        cells = []
        for choice in columns:
            attempt = replace(
                planner.attempt(choice), challenge=Challenge(game.key, target=target), attack=None
            )
            try:
                chance = game.chance(attempt)
            except AplombError:
                cells.append(h("td", "–"))
                continue
            text = percent(chance)
            label = f"{text} for {choice.name or choice.size}: set {name}"
            heat = f"--chance:{float(chance):.2f}"
            cell = button("", do(set_check, target), text, aria_label=label, style=heat)
            cells.append(h("td", cell))
        rows.append(h("tr", h("th", f"{name} {target}", scope="row"), cells))
    head = [h("th", user_text(choice.name or str(choice.size)), scope="col") for choice in columns]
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


def check_odds(state: State, in_full: bool) -> Child:
    choices, planner = (
        [choice for choice in roll_choices(state) if not choice.attribute_choices],
        CheckPlanner.of(state),
    )
    choice = likely_choice(state)
    if choice is None:
        return hint("This character has nothing to roll.")
    attempt = planner.attempt(choice)
    names = {each.ref: each.name or str(each.size) for each in (*choices, choice)}
    chooser = h(
        "div.strip",
        option_buttons(
            "Odds for",
            names,
            choice.ref,
            lambda ref: do(select, ChosenRoll(ref)),
        ),
    )
    try:
        pictures = _pictures(state, choice, attempt)
    except AplombError as error:
        return [chooser, hint(str(error))]
    if not in_full:
        return pictures
    gains = _gains(state, attempt) if state.game.has_odds(attempt) else None
    return [chooser, h("div.stack", pictures, gains), _grid(state, planner, choices, choice)]
