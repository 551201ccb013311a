"""Assistants' help: what their rolls add, and to which roll."""

from aplomb.app import State
from aplomb.games import cards
from aplomb.games.mechanics import RollChoice
from aplomb.model import (
    AssistantRoll,
    NamedAdjustment,
    Roll,
    Setup,
)
from aplomb.model.immutable import immutable
from aplomb.store import log, rolls
from aplomb.store.records import Records


@immutable()
class HelpResult:
    """What an assistant's roll adds, and which of the helped character's rolls it is for."""

    assistant_roll: AssistantRoll
    adjustment: NamedAdjustment
    stat_value: int | None  # the value that was helped, which was the assistant's target

    def applies_to(self, choice: RollChoice | None) -> bool:
        if choice is None:
            return True
        if self.assistant_roll.stat and choice.stat:
            return choice.stat == self.assistant_roll.stat
        return choice.size == self.stat_value


def read_help(records: Records, assistant_roll: AssistantRoll) -> HelpResult | None:
    """Give an assistant's help as their card now has it, or None if their roll is gone."""
    roll = rolls.find(records, assistant_roll.roll)
    card = cards.read(roll) if roll else None
    if not (card and card.verdict) or card.verdict.help_bonus is None:
        return None
    name = card.roll.character_name or f"help #{card.roll.number}"
    adjustment = NamedAdjustment(name, card.verdict.help_bonus, assistant_roll)
    return HelpResult(assistant_roll, adjustment, card.target)


def rolls_helped_by(records: Records, roll_id: str) -> list[Roll]:
    """List the rolls that an assistant's roll has gone into: one, or none."""
    later = log.later_rolls_naming(records, roll_id, roll_id)
    return [
        roll
        for roll in later
        if any(part.help and part.help.roll == roll_id for part in roll.attempt.parts)
    ]


def help_results(state: State, setup: Setup) -> tuple[HelpResult, ...]:
    """Give the help that is waiting in a setup. Any that has been used is not."""
    unused = (each for each in setup.help if not rolls_helped_by(state.records, each.roll))
    return tuple(filter(None, (read_help(state.records, each) for each in unused)))
