"""The controls of each optional mechanic that a game may have.

The screen has a few places for such controls, and asks every mechanic what it puts in each. So
the screen itself names no mechanic.
"""

from fractions import Fraction
from functools import cache
from typing import Any, Generic, TypeVar

from aplomb.app import State, Tap, choose_table_setting, do, do_with
from aplomb.features.check.sheets import EFFECT_SHEET, HELP_SHEET, POOL_SHEET
from aplomb.features.rolling.challenge import start_help
from aplomb.features.rolling.help import HelpResult, help_results
from aplomb.features.rolling.planning import luck_left
from aplomb.features.rolling.setup import (
    refill_luck,
    set_luck,
    set_modifier,
    set_setup,
    set_skill_rank,
    set_stat,
    spend_luck,
)
from aplomb.features.rolling.state import current_setup
from aplomb.games import mechanics
from aplomb.games.game import Game
from aplomb.model import Attempt, Character, Setup, Stat, signed
from aplomb.model.immutable import replace
from aplomb.rules import limits
from aplomb.ui import (
    Child,
    Element,
    button,
    chip,
    h,
    hint,
    join_with_dots,
    list_button,
    opens,
    option_buttons,
    row,
    step_button,
    stepper,
    toggle,
    user_text,
    with_signed_values,
)

M = TypeVar("M", bound=mechanics.Mechanic)


class MechanicView(Generic[M]):
    """Draws one mechanic's controls. A subclass overrides the method for each place it uses."""

    other_rolls_title = ""  # a better name for the button that opens Other rolls, if it has one

    def __init__(self, mechanic: M) -> None:
        self.mechanic = mechanic

    def beside_adjust(self, attempt: Attempt, unspent_luck: int | None) -> Element | None:
        """Draw what goes on the Roll tab, beside the buttons that adjust the next roll."""
        return None

    def in_adjust(self, state: State) -> Child:
        """Draw what goes in the sheet that adjusts the next roll."""
        return None

    def in_kinds(self) -> Child:
        """Draw what goes among the kinds of attempt, in the Challenge sheet."""
        return None

    def in_settings(self, state: State) -> Child:
        """Draw what goes among the table's settings."""
        return None

    def in_other_rolls(self, state: State) -> Child:
        """Draw what goes among the tiles of the Other rolls sheet."""
        return None

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        """Give the chance of success with a little more of this mechanic, by its name in Odds."""
        return {}


class SkillRanksView(MechanicView[mechanics.SkillRanks]):
    """Chooses a skill rank for the next roll."""

    def in_adjust(self, state: State) -> Child:
        names: dict[int | None, str] = {None: "No rank"} | with_signed_values(self.mechanic.names)
        chosen = current_setup(state).skill
        return option_buttons("Skill rank", names, chosen, do_with(set_skill_rank))


def _describe_help(result: HelpResult) -> str:
    """Say who has helped, by how much, and with which stat, as in "Isa +2, for Brawn"."""
    text = f"{result.adjustment.name} {signed(result.adjustment.value)}"
    return f"{text}, for {result.assistant_roll.stat or f'stat {result.stat_value}'}"


class HelpView(MechanicView[mechanics.Help]):
    """Lets assistants roll first, and lists the help that they have given."""

    def in_kinds(self) -> Child:
        return list_button("Help", "Get help with a roll, or give it.", opens(HELP_SHEET))

    def in_adjust(self, state: State) -> Child:
        if state.table.helping:
            return None
        setup = current_setup(state)
        given = [_describe_help(result) for result in help_results(state, setup)]
        start = button("", do(start_help, self.mechanic.kind.key), "Get help")
        drop = button("", do(set_setup, replace(setup, help=())), "Drop the help")
        return [
            h("p", join_with_dots(given)) if given else None,
            row(start, drop if setup.help else None),
        ]

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        if attempt.challenge.kind == self.mechanic.kind.key:  # this roll is itself an assistant's
            return {}
        chance = self.mechanic.chance_with_help(attempt, game.total(attempt))
        return {} if chance is None else {"An assistant as good as you": chance}


def _modifier_stepper(character: Character, stat: Stat) -> Element:
    def change(modifier: int) -> Tap:
        return do(set_stat, character, replace(stat, modifier=modifier))

    title = f"{stat.name} modifier"
    return stepper(title, f"stat {stat.value}", stat.modifier, change, look="sides")


class ModifiersView(MechanicView[mechanics.Modifiers]):
    """Changes the size of the dice: for each of a character's stats, or else for every button."""

    def in_adjust(self, state: State) -> Child:
        steppers: Child
        if character := state.character:
            steppers = [_modifier_stepper(character, stat) for stat in character.stats]
        else:
            modifier = state.table.check.modifier
            change = do_with(set_modifier)
            steppers = stepper("Modifier", "on every button", modifier, change, look="sides")
        return [
            h("h3", "Die size, until cleared"),
            hint("A modifier changes the dice, not the total: stat 8 with −2 rolls d6s."),
            steppers,
        ]


class EffectRollsView(MechanicView[mechanics.EffectRolls]):
    """Rolls one to four of a stat's exploding dice, against no target."""

    def in_other_rolls(self, state: State) -> Child:
        if state.character is None:
            return None
        return list_button("Effect roll", "A stat’s dice, against nothing.", opens(EFFECT_SHEET))


def luck_buttons(luck: mechanics.Luck, character: Character) -> Element:
    """Draw the buttons that change a character's pool of LUC dice by hand."""
    spent = character.luck_spent
    return row(
        button("", do(spend_luck, character.id, -1) if spent else None, "Give one back"),
        button("", do(spend_luck, character.id, 1) if luck.left(character) else None, "Spend one"),
        button("", do(refill_luck, character.id) if spent else None, "Refill LUC"),
    )


class LuckView(MechanicView[mechanics.Luck]):
    """Adds LUC dice to the next roll, from the character's limited pool of them."""

    def beside_adjust(self, attempt: Attempt, unspent_luck: int | None) -> Element | None:
        dice = attempt.luck
        if unspent_luck == 0 and not dice:
            return None
        count = self.mechanic.describe_choice(dice, unspent_luck)
        return h(
            "div.joined.lucky",
            step_button("minus", do(set_luck, dice - 1) if dice else None, "One LUC die fewer"),
            chip("Add LUC", count, do(set_luck, dice + 1), bool(dice), steps=True),
        )

    def in_adjust(self, state: State) -> Child:
        left = luck_left(state)
        detail = "they explode on a 6" if left is None else f"{left} left in the pool"
        return [
            stepper("LUC dice", detail, current_setup(state).luck, do_with(set_luck), look="lucky"),
            luck_buttons(self.mechanic, state.character) if state.character else None,
        ]

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        if attempt.luck == limits.LUCK.high:
            return {}
        return {"One more LUC die": game.chance(replace(attempt, luck=attempt.luck + 1))}


class ExplodingPoolView(MechanicView[mechanics.ExplodingPool]):
    """Makes every die of the next roll explode: on its top face, it is thrown again and added."""

    def in_adjust(self, state: State) -> Child:
        setup = current_setup(state)
        return toggle(
            "Explode the whole pool",
            "For a hook or trait. Never on attacks.",
            setup.explode,
            lambda on: do(set_setup, replace(setup, explode=on)),
        )


class PoolsView(MechanicView[mechanics.Pools]):
    """Leads to the sheet that works out how many dice to roll."""

    other_rolls_title = "Pool & more"

    def in_other_rolls(self, state: State) -> Child:
        detail = "From attribute, skill, gear and grade."
        return list_button("Build a pool", detail, opens(POOL_SHEET))


def aid_stepper(state: State) -> Element:
    """Draw the field for the summed scores of helpers who have no character on this phone."""
    setup = current_setup(state)
    return stepper(
        "Helpers’ scores",
        "added together",
        setup.aid_score,
        lambda score: do(set_setup, replace(setup, aid_score=score)),
    )


def _helper_button(setup: Setup, hero: Character) -> Element:
    """Draw the button that makes a hero a helper for the next roll, or stops them being one."""
    is_helping = hero.id in setup.helpers
    if is_helping:
        helpers = tuple(helper_id for helper_id in setup.helpers if helper_id != hero.id)
    else:
        helpers = (*setup.helpers, hero.id)
    change = do(set_setup, replace(setup, helpers=helpers))
    return button("", change, user_text(hero.title), aria_pressed=is_helping)


class AidView(MechanicView[mechanics.Aid]):
    """Chooses the helpers who add their attribute scores to the next roll."""

    def in_adjust(self, state: State) -> Child:
        advice = "Helpers add their score in the attribute to yours, and the sum gives the dice."
        helpers = []
        if roller := state.character:
            setup = current_setup(state)
            helpers = [_helper_button(setup, hero) for hero in state.heroes if hero.id != roller.id]
        else:
            advice += " It applies when you build a pool."
        return [
            h("h3", "Aid"),
            hint(advice),
            h("div.options", helpers, role="group", aria_label="Helpers") if helpers else None,
            aid_stepper(state),
        ]


class FailingForwardView(MechanicView[mechanics.FailingForward]):
    """Switches the table's setting that turns a failure into a success at a cost."""

    def in_settings(self, state: State) -> Child:
        return toggle(
            "Failing forward",
            "A failure becomes a success with a major setback. Never on attacks.",
            state.settings.fail_forward,
            do_with(choose_table_setting, "fail_forward"),
        )


class ExceptionalOutcomesView(MechanicView[mechanics.ExceptionalOutcomes]):
    """Switches the table's setting that gives opposed attempts degrees of success and failure."""

    def in_settings(self, state: State) -> Child:
        return toggle(
            "Exceptional outcomes",
            "In opposed attempts. Off, they only succeed or fail.",
            state.settings.exceptional,
            do_with(choose_table_setting, "exceptional"),
        )


_VIEWS: dict[type, type[MechanicView[Any]]] = {
    mechanics.SkillRanks: SkillRanksView,
    mechanics.Help: HelpView,
    mechanics.Modifiers: ModifiersView,
    mechanics.EffectRolls: EffectRollsView,
    mechanics.Luck: LuckView,
    mechanics.ExplodingPool: ExplodingPoolView,
    mechanics.Pools: PoolsView,
    mechanics.Aid: AidView,
    mechanics.FailingForward: FailingForwardView,
    mechanics.ExceptionalOutcomes: ExceptionalOutcomesView,
}


@cache
def mechanic_views(game: Game) -> list[MechanicView[Any]]:
    """List a view for each of a game's mechanics. One with no controls gets an empty view."""
    return [_VIEWS.get(type(each), MechanicView)(each) for each in game.mechanics]
