"""The controls of each optional mechanic. The screen has places for them, and names none."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, Generic, TypeVar

from aplomb.games import mechanics
from aplomb.games.game import Game
from aplomb.model import Attempt, Character, Stat
from aplomb.model.words import signed
from aplomb.rules import limits
from aplomb.table import sheets
from aplomb.table.actions.challenge import start_help
from aplomb.table.actions.characters import refill_luck, set_points, set_stat, spend_luck
from aplomb.table.actions.editing import choose_table_setting, edit
from aplomb.table.actions.rolling import roll_effect
from aplomb.table.actions.setup import set_luck, set_modifier, set_skill, set_up
from aplomb.table.attempts import help_for, luck_left
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.fields import stepper
from aplomb.views.panels import sheet
from aplomb.views.tree import Child, El, h
from aplomb.views.widgets import (
    button,
    chip,
    dotted,
    hint,
    icon,
    item,
    named_values,
    options,
    own_words,
    row,
    toggle,
)

M = TypeVar("M", bound=mechanics.Mechanic)


class MechanicView(Generic[M]):
    """One method for each place. A mechanic fills those that it needs."""

    more_rolls = ""  # a better name for the button that leads to `in_other_rolls`

    def __init__(self, mechanic: M) -> None:
        self.mechanic = mechanic

    def beside_adjust(self, attempt: Attempt, left: int | None) -> El | None:
        return None

    def in_adjust(self, state: State) -> Child:
        return None

    def in_kinds(self) -> Child:
        return None

    def in_settings(self, state: State) -> Child:
        return None

    def in_menu(self) -> Child:
        return None

    def in_other_rolls(self) -> Child:
        return None

    def in_character(self, who: Character) -> Child:
        return None

    def after_picks(self, state: State) -> Child:
        return None

    def outline(self, who: Character) -> str:
        return ""

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        """The chance of success with a little more of this mechanic, for the Odds view."""
        return {}


class SkillRanks(MechanicView[mechanics.SkillRanks]):
    def in_adjust(self, state: State) -> Child:
        names: dict[int | None, str] = {None: "No rank"} | named_values(self.mechanic.names)
        return options("Skill rank", names, state.setup.skill, asking(set_skill))


class Help(MechanicView[mechanics.Help]):
    def in_kinds(self) -> Child:
        start = do(start_help, self.mechanic.kind.key)
        return item("Get help", "Roll assistants here, then roll.", start)

    def in_adjust(self, state: State) -> Child:
        if state.seat.aside:
            return None
        setup = state.setup
        parts = []
        for helped in help_for(state, setup, state.character):
            stat = helped.stat or (f"stat {helped.value}" if helped.value else "")
            parts.append(
                f"{helped.part.name} {signed(helped.part.value)}{stat and f', for {stat}'}"
            )
        drop = button("", do(set_up, replace(setup, help=())), "Drop the help")
        start = button("", do(start_help, self.mechanic.kind.key), "Get help")
        return [h("p", dotted(parts)) if parts else None, row(start, drop if setup.help else None)]

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        helping = attempt.challenge.kind == self.mechanic.kind.key
        chance = None if helping else self.mechanic.gain(attempt, game.total(attempt))
        return {} if chance is None else {"An assistant as good as you": chance}


class Modifiers(MechanicView[mechanics.Modifiers]):
    def in_adjust(self, state: State) -> Child:
        if who := state.character:
            steppers = [self._stepper(who, stat) for stat in who.stats]
        else:
            value = state.seat.modifier
            steppers = [
                stepper("Modifier", "on every button", value, asking(set_modifier), "sides")
            ]
        return [
            h("h3", "Die size, until cleared"),
            hint("A modifier changes the dice, not the total: stat 8 with −2 rolls d6s."),
            steppers,
        ]

    def _stepper(self, who: Character, stat: Stat) -> El:
        def set(modifier: int) -> Tap:
            return do(set_stat, who, replace(stat, modifier=modifier))

        return stepper(f"{stat.name} modifier", f"stat {stat.value}", stat.modifier, set, "sides")


class EffectRolls(MechanicView[mechanics.EffectRolls]):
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


class CharacterPoints(MechanicView[mechanics.CharacterPoints]):
    def outline(self, who: Character) -> str:
        return f"{who.points} CP"

    def in_menu(self) -> Child:
        return item("End the evening", "A CP for each hero", sheet(sheets.EVENING))

    def in_character(self, who: Character) -> Child:
        return (
            None
            if who.foe
            else stepper("Character points", "", who.points, asking(set_points, who))
        )


def luck_by_hand(luck: mechanics.Luck, who: Character) -> El:
    spent = bool(who.luck_spent)
    return row(
        button("", do(spend_luck, who.id, -1) if spent else None, "Give one back"),
        button("", do(spend_luck, who.id, 1) if luck.left(who) else None, "Spend one"),
        button("", do(refill_luck, who.id) if spent else None, "Refill LUC"),
    )


class Luck(MechanicView[mechanics.Luck]):
    def beside_adjust(self, attempt: Attempt, left: int | None) -> El | None:
        dice = attempt.luck
        fewer = do(set_luck, dice - 1) if dice else None
        count = str(dice) if left is None else f"{dice} of {left}"
        return h(
            "div.joined.lucky",
            button("", fewer, icon("minus"), aria_label="One LUC die fewer", data_steps=True),
            chip("Add LUC", count, do(set_luck, dice + 1), bool(dice), steps=True),
        )

    def in_adjust(self, state: State) -> Child:
        who, left = state.character, luck_left(state)
        detail = "they explode on a 6" if left is None else f"{left} left in the pool"
        return [
            stepper("LUC dice", detail, state.setup.luck, asking(set_luck), "lucky"),
            luck_by_hand(self.mechanic, who) if who else None,
        ]

    def outline(self, who: Character) -> str:
        return f"LUC {self.mechanic.left(who)} left"

    def in_character(self, who: Character) -> Child:
        left = f"LUC dice: {self.mechanic.left(who)} of {self.mechanic.pool(who)} left"
        return [h("p", left), luck_by_hand(self.mechanic, who)]

    def gains(self, game: Game, attempt: Attempt) -> dict[str, Fraction]:
        if attempt.luck == limits.LUCK.high:
            return {}
        return {"One more LUC die": game.chance(replace(attempt, luck=attempt.luck + 1))}


class ExplodingPool(MechanicView[mechanics.ExplodingPool]):
    def in_adjust(self, state: State) -> Child:
        setup = state.setup
        return toggle(
            "Explode the whole pool",
            "For a hook or trait. Never on attacks.",
            setup.explode,
            lambda on: do(set_up, replace(setup, explode=on)),
        )


class Pools(MechanicView[mechanics.Pools]):
    more_rolls = "Pool & more"

    def in_other_rolls(self) -> Child:
        return item("Build a pool", "From attribute, skill, gear and grade.", sheet(sheets.POOL))

    def in_character(self, who: Character) -> Child:
        if who.cap:
            return stepper(
                "Largest pool", "as printed", who.cap, lambda n: do(edit, who, replace(who, cap=n))
            )
        return stepper(
            "Grade", "sets the cap", who.grade, lambda n: do(edit, who, replace(who, grade=n))
        )


class Aid(MechanicView[mechanics.Aid]):
    def in_adjust(self, state: State) -> Child:
        setup, who = state.setup, state.character

        def helping(id: str) -> Tap:
            others = tuple(each for each in setup.helpers if each != id)
            return do(
                set_up, replace(setup, helpers=(*others, id) if others == setup.helpers else others)
            )

        helpers = [
            button(
                "", helping(each.id), own_words(each.title), aria_pressed=each.id in setup.helpers
            )
            for each in state.heroes
            if who and each.id != who.id
        ]
        why = "Helpers add their score in the attribute to yours, and the sum gives the dice."
        return [
            h("h3", "Aid"),
            hint(why + ("" if who else " It applies when you build a pool.")),
            h("div.options", helpers, role="group", aria_label="Helpers") if helpers else None,
            aid_stepper(state),
        ]


def aid_stepper(state: State) -> El:
    setup = state.setup
    return stepper(
        "Helpers’ scores", "added together", setup.aid, lambda n: do(set_up, replace(setup, aid=n))
    )


class Countdowns(MechanicView[mechanics.Countdowns]):
    def in_kinds(self) -> Child:
        return item("Countdowns", "A pool that runs out.", sheet(sheets.COUNTDOWNS))

    def in_menu(self) -> Child:
        return self.in_kinds()

    def in_character(self, who: Character) -> Child:
        from aplomb.table.actions.countdowns import start_dying  # not needed at start-up

        dice = self.mechanic.dying(who)
        return (
            button("", do(start_dying, who.id), f"Dying: count down from END, {dice}d6")
            if dice
            else None
        )


class FailingForward(MechanicView[mechanics.FailingForward]):
    def in_settings(self, state: State) -> Child:
        now = state.settings
        return toggle(
            "Failing forward",
            "A failure becomes a success with a major setback. Never on attacks.",
            now.fail_forward,
            asking(choose_table_setting, "fail_forward"),
        )


class ExceptionalOutcomes(MechanicView[mechanics.ExceptionalOutcomes]):
    def in_settings(self, state: State) -> Child:
        now = state.settings
        return toggle(
            "Exceptional outcomes",
            "In opposed attempts. Off, they only succeed or fail.",
            now.exceptional,
            asking(choose_table_setting, "exceptional"),
        )


_VIEWS: dict[type, type[MechanicView[Any]]] = {
    mechanics.SkillRanks: SkillRanks,
    mechanics.Help: Help,
    mechanics.Modifiers: Modifiers,
    mechanics.EffectRolls: EffectRolls,
    mechanics.CharacterPoints: CharacterPoints,
    mechanics.Luck: Luck,
    mechanics.ExplodingPool: ExplodingPool,
    mechanics.Pools: Pools,
    mechanics.Aid: Aid,
    mechanics.Countdowns: Countdowns,
    mechanics.FailingForward: FailingForward,
    mechanics.ExceptionalOutcomes: ExceptionalOutcomes,
}


@cache
def views_of(game: Game) -> list[MechanicView[Any]]:
    return [_VIEWS.get(type(each), MechanicView)(each) for each in game.mechanics]
