"""The odds of the next check, and a grid of chances that helps a GM to pick a difficulty."""

from contextlib import suppress

from aplomb.app import State, do
from aplomb.features.check.mechanic_views import mechanic_views
from aplomb.features.odds.charts import choose_roll, outcome_bar, roll_chooser, totals_chart
from aplomb.features.rolling.challenge import set_plain_check
from aplomb.features.rolling.choices import likely_choice, number_choice, roll_choices
from aplomb.features.rolling.planning import Plan, plan_check
from aplomb.features.tasks.state import current_score, describe_outlook, task_on_table
from aplomb.games.catalogue import describe_needs, describe_target, is_contest, notation
from aplomb.games.mechanics import RollChoice
from aplomb.model import Attempt, Challenge, percent, signed
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.ui import Child, Element, button, data_table, h, hint, row, user_text

_GRID_COLUMNS = 5
# A word of more letters than this in a heading needs wider columns, and so fewer of them.
_LONGEST_WORD = 7
_WIDE_GRID_COLUMNS = 3


def _overview(state: State, choice: RollChoice, attempt: Attempt) -> Child:
    """Draw a check's chance of success, the chance of each outcome, and the likely totals."""
    game, challenge = state.game, attempt.challenge
    title = h("h2", user_text(choice.name or game.describe_size(choice.size)))
    totals = totals_chart(game.dice_set(attempt), game.total(attempt), challenge.target)
    if not game.has_odds(attempt):
        advice = hint(f"{notation(attempt)}. Set a target to see the chance of each outcome.")
        return [title, advice, totals]
    chance = game.chance(attempt)
    goal = "win the round" if challenge.needs and is_contest(challenge) else "succeed"
    headline = f"{percent(chance)} to {goal}" if chance else "It cannot reach the target"
    facts = f" · {notation(attempt)} · {describe_target(challenge)}"
    if challenge.needs:
        facts += f" · {describe_needs(challenge)}"
        if outlook := describe_outlook(attempt, current_score(state, task_on_table(state))):
            facts += f": {outlook}"
    return [title, h("p", h("b", headline), facts), outcome_bar(attempt), totals]


def _gains_table(state: State, attempt: Attempt) -> Child:
    """Draw what a further +1, or each of the game's other aids, would add to the chance."""
    game = state.game
    plus_one = replace(attempt, adjustment=attempt.adjustment + 1)
    chances = {}
    with suppress(AplombError):  # the pool is already as large as it may be
        chances[f"+1{game.adjustments.suffix}"] = game.chance(plus_one)
    for view in mechanic_views(game):
        chances |= view.gains(game, attempt)
    current = game.chance(attempt)
    rows = [
        (name, percent(chance), f"{float(chance - current) * 100:+.1f} points".replace("-", "−"))
        for name, chance in chances.items()
    ]
    return data_table(("With", "Success", "Change"), rows)


def _describe_setup(plan: Plan, choice: RollChoice) -> str:
    """Give a clause that says what of the next roll's setup is in the grid's figures, if any."""
    attempt = plan.attempt(choice._replace(skill=0, bonus=0))
    phrases = []
    if attempt.added:
        phrases.append(f"{signed(attempt.added)}{plan.game.adjustments.suffix}")
    if attempt.luck:
        phrases.append(f"{attempt.luck} LUC")
    if attempt.explode:
        phrases.append("exploding dice")
    if attempt.modifier and not choice.name:
        phrases.append(f"modifier {signed(attempt.modifier)}")
    if attempt.aid and attempt.aid.value:
        phrases.append("aid")
    return f", with the next roll’s {' and '.join(phrases)}" if phrases else ""


def _size_buttons(state: State, size: int) -> Element:
    """Draw the buttons that page the grid to smaller or larger stats or pools."""
    _, low, high = state.game.sizes.limit

    def size_button(step: int, label: str) -> Element:
        new_size = max(low, min(high, size + step))
        action = do(choose_roll, new_size) if new_size != size else None
        return button("", action, label, data_steps=True)

    return row(size_button(-_GRID_COLUMNS, "Smaller"), size_button(_GRID_COLUMNS, "Larger"))


def _grid_columns(state: State, choices: list[RollChoice], chosen: RollChoice) -> list[RollChoice]:
    """Pick the rolls that get a column in the grid: the chosen one and its neighbours."""
    if not chosen.name:  # the neighbours of a plain size are other sizes
        _, low, high = state.game.sizes.limit
        smallest = max(low, chosen.size - _GRID_COLUMNS)
        largest = min(high, chosen.size + _GRID_COLUMNS)
        choices = [number_choice(state, size) for size in range(smallest, largest + 1)]
    has_long_word = any(len(word) > _LONGEST_WORD for each in choices for word in each.name.split())
    count = _WIDE_GRID_COLUMNS if has_long_word else _GRID_COLUMNS
    first = max(0, min(choices.index(chosen) - count // 2, len(choices) - count))
    return choices[first : first + count]


def _grid_cell(plan: Plan, choice: RollChoice, difficulty: str, target: int) -> Element:
    """Draw one roll's chance at one difficulty, as a button that sets that difficulty."""
    game = plan.game
    challenge = Challenge(game.key, target=target)
    attempt = replace(plan.attempt(choice), challenge=challenge, attack=None)
    try:
        chance = game.chance(attempt)
    except AplombError:
        return h("td", "–")
    text = percent(chance)
    label = f"{text} for {choice.name or choice.size}: set {difficulty}"
    shading = f"--chance:{float(chance):.2f}"
    return h("td", button("", do(set_plain_check, target), text, aria_label=label, style=shading))


def _difficulty_grid(
    state: State, plan: Plan, choices: list[RollChoice], chosen: RollChoice
) -> Child:
    """Draw the chance of a plain check at each difficulty, for a GM who wants a fair one."""
    game = state.game
    columns = _grid_columns(state, choices, chosen)
    rows = []
    for difficulty, target in game.ladder:
        cells = [_grid_cell(plan, choice, difficulty, target) for choice in columns]
        rows.append(h("tr", h("th", f"{difficulty} {target}", scope="row"), cells))
    headings = [h("th", user_text(each.name or str(each.size)), scope="col") for each in columns]
    head = h("thead", h("tr", h("th", game.sizes.title, scope="col"), headings))
    with_setup = _describe_setup(plan, chosen)
    return [
        h("h2", "Pick a fair challenge"),
        hint(f"The chance at each difficulty{with_setup}. Tap one to set it."),
        None if chosen.name else _size_buttons(state, chosen.size),
        h("table.heat", head, h("tbody", rows)),
    ]


def check_odds(state: State, in_full: bool) -> Child:
    """Draw the next check's odds. `in_full` adds the choice of roll and the two tables."""
    choices = [choice for choice in roll_choices(state) if not choice.attribute_choices]
    plan = plan_check(state)
    choice = likely_choice(state)
    if choice is None:
        return hint("This character has nothing to roll.")
    attempt = plan.attempt(choice)
    chooser = roll_chooser(choices, choice)
    try:
        overview = _overview(state, choice, attempt)
    except AplombError as error:
        return [chooser, hint(str(error))]
    if not in_full:
        return overview
    gains = _gains_table(state, attempt) if state.game.has_odds(attempt) else None
    grid = _difficulty_grid(state, plan, choices, choice)
    return [chooser, h("div.stack", overview, gains), grid]
