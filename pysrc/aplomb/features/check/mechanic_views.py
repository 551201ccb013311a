"""The controls of each optional mechanic. The screen has places for them, and names none."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, Generic, TypeVar

from aplomb.app.editing import choose_table_setting
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.check.challenge import start_help
from aplomb.features.check.planning import help_results, luck_left
from aplomb.features.check.rolling import roll_effect
from aplomb.features.check.setup import (
    refill_luck,
    set_luck,
    set_modifier,
    set_setup,
    set_skill_rank,
    set_stat,
    spend_luck,
)
from aplomb.features.check.sheets import POOL_SHEET
from aplomb.features.check.state import current_setup
from aplomb.games import mechanics
from aplomb.games.game import Game
from aplomb.model.attempts import Attempt
from aplomb.model.characters import Character, Stat
from aplomb.model.words import signed
from aplomb.rules import limits
from aplomb.ui.fields import stepper
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import (
    button,
    chip,
    hint,
    icon,
    join_with_dots,
    list_button,
    option_buttons,
    row,
    toggle,
    user_text,
    with_signed_values,
)

M = TypeVar("M", bound=mechanics.Mechanic)


class MechanicView(Generic[M]):
    """One method for each place. A mechanic fills those that it needs."""

    more_rolls = ""  # a better name for the button that leads to `in_other_rolls`

    def __init__(self, mechanic: M) -> None:
        self.mechanic = mechanic

    def beside_adjust(self, attempt: Attempt, left: int | None) -> Element | None:
        return None

    def in_adjust(self, state: State) -> Child:
        return None

    def in_kinds(self) -> Child:
        return None

    def in_settings(self, state: State) -> Child:
        return None

    def in_other_rolls(self) -> Child:
        return None

    def after_picks(self, state: State) -> Child:
        return None

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        """The chance of success with a little more of this mechanic, for the Odds view."""
        return {}


class SkillRanksView(MechanicView[mechanics.SkillRanks]):
    def in_adjust(self, state: State) -> Child:
        names: dict[int | None, str] = {None: "No rank"} | with_signed_values(self.mechanic.names)
        return option_buttons(
            "Skill rank", names, current_setup(state).skill, do_with(set_skill_rank)
        )


class HelpView(MechanicView[mechanics.Help]):
    def in_kinds(self) -> Child:
        start = do(start_help, self.mechanic.kind.key)
        return list_button("Get help", "Roll assistants here, then roll.", start)

    def in_adjust(self, state: State) -> Child:
        if state.table.check.suspended:
            return None
        setup = current_setup(state)
        parts = []
        for helped in help_results(state, setup, state.character):
            stat = helped.stat or (f"stat {helped.value}" if helped.value else "")
            parts.append(
                f"{helped.part.name} {signed(helped.part.value)}{stat and f', for {stat}'}"
            )
        drop = button("", do(set_setup, replace(setup, help=())), "Drop the help")
        start = button("", do(start_help, self.mechanic.kind.key), "Get help")
        return [
            h("p", join_with_dots(parts)) if parts else None,
            row(start, drop if setup.help else None),
        ]

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        helping = attempt.challenge.kind == self.mechanic.kind.key
        chance = None if helping else self.mechanic.gain(attempt, game.total(attempt))
        return {} if chance is None else {"An assistant as good as you": chance}


class ModifiersView(MechanicView[mechanics.Modifiers]):
    def in_adjust(self, state: State) -> Child:
        if character := state.character:
            steppers = [self._stepper(character, stat) for stat in character.stats]
        else:
            value = state.table.check.modifier
            steppers = [
                stepper("Modifier", "on every button", value, do_with(set_modifier), "sides")
            ]
        return [
            h("h3", "Die size, until cleared"),
            hint("A modifier changes the dice, not the total: stat 8 with −2 rolls d6s."),
            steppers,
        ]

    def _stepper(self, character: Character, stat: Stat) -> Element:
        def set(modifier: int) -> Tap:
            return do(set_stat, character, replace(stat, modifier=modifier))

        return stepper(f"{stat.name} modifier", f"stat {stat.value}", stat.modifier, set, "sides")


class EffectRollsView(MechanicView[mechanics.EffectRolls]):
    def after_picks(self, state: State) -> Child:
        rows = [
            row(
                h("b.effect", stat.name),
                [
                    button(
                        "",
                        do(roll_effect, f"{stat.name} effect", count, sides, 0),
                        f"{count}d{sides}!",
                        aria_label=f"{stat.name} effect {count}d{sides}!",
                    )
                    for count in range(1, 5)
                ],
            )
            for stat in (state.character.stats if state.character else ())
            for sides in [self.mechanic.sides(stat.value, stat.modifier)]
        ]
        return [h("h3", "Effect rolls"), rows] if rows else None


def luck_buttons(luck: mechanics.Luck, character: Character) -> Element:
    spent = bool(character.luck_spent)
    return row(
        button("", do(spend_luck, character.id, -1) if spent else None, "Give one back"),
        button("", do(spend_luck, character.id, 1) if luck.left(character) else None, "Spend one"),
        button("", do(refill_luck, character.id) if spent else None, "Refill LUC"),
    )


class LuckView(MechanicView[mechanics.Luck]):
    def beside_adjust(self, attempt: Attempt, left: int | None) -> Element | None:
        dice = attempt.luck
        fewer = do(set_luck, dice - 1) if dice else None
        count = str(dice) if left is None else f"{dice} of {left}"
        return h(
            "div.joined.lucky",
            button("", fewer, icon("minus"), aria_label="One LUC die fewer", data_steps=True),
            chip("Add LUC", count, do(set_luck, dice + 1), bool(dice), steps=True),
        )

    def in_adjust(self, state: State) -> Child:
        character, left = state.character, luck_left(state)
        detail = "they explode on a 6" if left is None else f"{left} left in the pool"
        return [
            stepper("LUC dice", detail, current_setup(state).luck, do_with(set_luck), "lucky"),
            luck_buttons(self.mechanic, character) if character else None,
        ]

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        if attempt.luck == limits.LUCK.high:
            return {}
        return {"One more LUC die": game.chance(replace(attempt, luck=attempt.luck + 1))}


class ExplodingPoolView(MechanicView[mechanics.ExplodingPool]):
    def in_adjust(self, state: State) -> Child:
        setup = current_setup(state)
        return toggle(
            "Explode the whole pool",
            "For a hook or trait. Never on attacks.",
            setup.explode,
            lambda on: do(set_setup, replace(setup, explode=on)),
        )


class PoolsView(MechanicView[mechanics.Pools]):
    more_rolls = "Pool & more"

    def in_other_rolls(self) -> Child:
        return list_button(
            "Build a pool", "From attribute, skill, gear and grade.", opens(POOL_SHEET)
        )


class AidView(MechanicView[mechanics.Aid]):
    def in_adjust(self, state: State) -> Child:
        setup, character = current_setup(state), state.character

        def helping(record_id: str) -> Tap:
            others = tuple(each for each in setup.helpers if each != record_id)
            return do(
                set_setup,
                replace(setup, helpers=(*others, record_id) if others == setup.helpers else others),
            )

        helpers = [
            button(
                "", helping(each.id), user_text(each.title), aria_pressed=each.id in setup.helpers
            )
            for each in state.heroes
            if character and each.id != character.id
        ]
        why = "Helpers add their score in the attribute to yours, and the sum gives the dice."
        return [
            h("h3", "Aid"),
            hint(why + ("" if character else " It applies when you build a pool.")),
            h("div.options", helpers, role="group", aria_label="Helpers") if helpers else None,
            aid_stepper(state),
        ]


def aid_stepper(state: State) -> Element:
    setup = current_setup(state)
    return stepper(
        "Helpers’ scores",
        "added together",
        setup.aid_score,
        lambda n: do(set_setup, replace(setup, aid_score=n)),
    )


class FailingForwardView(MechanicView[mechanics.FailingForward]):
    def in_settings(self, state: State) -> Child:
        now = state.settings
        return toggle(
            "Failing forward",
            "A failure becomes a success with a major setback. Never on attacks.",
            now.fail_forward,
            do_with(choose_table_setting, "fail_forward"),
        )


class ExceptionalOutcomesView(MechanicView[mechanics.ExceptionalOutcomes]):
    def in_settings(self, state: State) -> Child:
        now = state.settings
        return toggle(
            "Exceptional outcomes",
            "In opposed attempts. Off, they only succeed or fail.",
            now.exceptional,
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
    return [_VIEWS.get(type(each), MechanicView)(each) for each in game.mechanics]
