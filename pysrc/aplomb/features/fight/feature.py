"""What the fight adds to the app."""

from collections.abc import Callable
from typing import TypeVar

from aplomb.app import AFTER_ACTION, Feature, State, do
from aplomb.features.characters.places import EDITOR_FIELDS, LIST_BUTTONS
from aplomb.features.check.places import INSTRUCTIONS
from aplomb.features.fight import actions, conditions, corrections, roster, sheets, telling, view
from aplomb.features.fight import state as fight_state
from aplomb.features.fight.attack import fixing, planning, roll_kinds
from aplomb.features.fight.health import card as health_card
from aplomb.features.fight.health import care
from aplomb.features.fight.order import actions as order_actions
from aplomb.features.fight.order import views as order_views
from aplomb.features.rolling.kinds import ROLL_KINDS, RollKind
from aplomb.features.rolling.places import (
    AFTER_NEW_CHOICE,
    DETAIL_BUTTONS,
    FIX_BUTTONS,
    FIX_HINTS,
    FURTHER_CHOICES,
    LEADING_CHOICES,
    LUCK_BARS,
)
from aplomb.features.rolling.planning import CIRCUMSTANCES, ROLLING_TAB, Circumstance
from aplomb.games.catalogue import kind_of
from aplomb.games.mechanics import Pools, RollChoice
from aplomb.model import Attempt, Character, FightStep, HealthRoll, Roll, fight
from aplomb.store import rolls
from aplomb.store.kinds import RecordKind
from aplomb.store.merge import fights as merge_fights
from aplomb.ui import (
    ABOVE_CARD,
    MENU_ENTRIES,
    ONGOING,
    SIDE_PANEL,
    TABLE,
    TABS,
    TOP_BAR,
    Child,
    Tab,
    button,
    h,
    list_button,
    opens,
)

T = TypeVar("T")

_TAB = Tab("fight", do(lambda state: view.show_fight(state)))


def _on_fight_tab(part: Callable[[State], T]) -> Callable[[State], T | None]:
    return lambda state: part(state) if state.table.fighting else None


def _has_changed_health(state: State, before: State) -> bool:
    """Say whether an action has changed anyone who has been hurt."""
    keys = state.records.changed_since(before.records)
    changed = (state.records.read(key) for key in keys if key.startswith("character:"))
    return any(
        isinstance(each, Character)
        and any(line.health or line.replaces for line in reversed(each.ledger))
        for each in changed
    )


def _follow(state: State, before: State) -> State:
    for roll in state.new_rolls:
        if isinstance(roll, Roll) and kind_of(roll.attempt.challenge).is_for_fights:
            state = actions.add_roll_to_fight(state, roll)
    corrected = rolls.corrected_between(before.records, state.records)
    if corrected or _has_changed_health(state, before):
        state = corrections.follow_corrections(before, state, corrected)
    if state.undo_label and not state.undo_label.local and state.table.fighting:
        state = order_actions.place_newcomers(state, before)
    if state.is_gm and state.records.keys("player:") and state.records.pending:
        state = telling.tell_kept_heroes(state, before)
    return state


def _roll_kind(state: State, attempt: Attempt) -> RollKind | None:
    if attempt.attack:
        return roll_kinds.WeaponAttack()
    return roll_kinds.FightRoll() if kind_of(attempt.challenge).is_for_fights else None


def _may_have_conditions(state: State, character: Character) -> bool:
    """Say whether to ask the fight about a character at all, since asking loads it."""
    has_fight = state.records.keys("fight:")
    if has_fight and state.records.single(fight.Fight, f"{state.game.key}-").began:
        return True
    return any(line.inflicted for line in character.ledger)


def _hindrances(state: State, character: Character) -> Circumstance | None:
    may_defend = any(named.defends for named in character.rolls)
    if not (
        may_defend or state.game.mechanic(Pools) or kind_of(state.table.challenge).is_for_fights
    ):
        return None
    if not _may_have_conditions(state, character):
        return None
    return fight_state.Hindrances.of(fight_state.current_fight(state), character)


def _why_no_luck(state: State, character: Character) -> str | None:
    is_possible = _may_have_conditions(state, character)
    return conditions.why_no_luck(state, character) if is_possible else None


def _choices_for_link(state: State, character: Character) -> list[RollChoice]:
    """List the weapons or the Defense, if a link has put an attack or a Defense on the table."""
    kind = kind_of(state.table.challenge)
    if not kind.is_for_fights:
        return []
    attacks = state.game.combat.attacks
    choices = [*attacks.weapons(character), attacks.defence_choice(character)]
    return [choice for choice in choices if choice and choice.kind == kind.key]


def _weapons(state: State, character: Character) -> list[RollChoice]:
    is_armed = any(named.is_weapon for named in character.rolls)
    return (
        state.game.combat.attacks.weapons(character)
        if is_armed and not state.table.fighting
        else []
    )


def _foes_button(state: State) -> Child:
    has_foes = state.records.keys("creature:") or any(each.foe for each in state.characters)
    return button("", opens(sheets.FIGHTERS_SHEET), "Foes") if has_foes and state.is_gm else None


def _camp_button(state: State) -> Child:
    if not (state.game.has_fights and state.heroes):
        return None
    return list_button("Make camp", "A night’s rest", opens(sheets.CAMP_SHEET))


FEATURE = Feature(
    records=[
        RecordKind("fight", lambda: fight.Fight, merge=lambda *both: [merge_fights.merge(*both)])
    ],
    adds=[
        AFTER_ACTION.add(_follow),
        # The Fight tab
        TABS.add(lambda state: _TAB if state.game.has_fights else None, position=-1),
        TOP_BAR.add(_on_fight_tab(lambda state: order_views.turn_button(state))),
        ABOVE_CARD.add(_on_fight_tab(lambda state: order_views.order_strip(state))),
        ONGOING.add(
            lambda state: [*filter(None, [view.step_label(state)])] if state.table.fighting else [],
            position=-2,
        ),
        TABLE.add(_on_fight_tab(lambda state: view.fight_table(state))),
        SIDE_PANEL.add(_on_fight_tab(lambda state: roster.roster_panel(state))),
        # Making and fixing rolls
        ROLLING_TAB.add(_on_fight_tab(lambda _: planning.FIGHT_TAB)),
        ROLL_KINDS.add(_roll_kind),
        CIRCUMSTANCES.add(_hindrances),
        LUCK_BARS.add(_why_no_luck),
        LEADING_CHOICES.add(_choices_for_link),
        FURTHER_CHOICES.add(_weapons),
        FIX_BUTTONS.add(
            lambda state, roll: (
                fixing.defence_fix_button(state, roll) if roll.attempt.attack else None
            )
        ),
        FIX_BUTTONS.add(
            lambda _, roll: fixing.damage_fix_buttons(roll) if roll.attempt.attack else None
        ),
        DETAIL_BUTTONS.add(
            lambda _, roll: (
                health_card.amount_fix_button(roll) if isinstance(roll, HealthRoll) else None
            )
        ),
        AFTER_NEW_CHOICE.add(
            lambda state, roll: (
                care.with_armour_taken_off(state, roll) if isinstance(roll, HealthRoll) else roll
            )
        ),
        FIX_HINTS.add(
            lambda state, roll: corrections.ended_fight_hint(state, roll) if roll.patient else None
        ),
        # The sheets of other features
        INSTRUCTIONS.add(
            lambda state: (
                h("p", "It is under Fight.") if isinstance(state.step, FightStep) else None
            )
        ),
        LIST_BUTTONS.add(_foes_button),
        MENU_ENTRIES.add(_camp_button),
        EDITOR_FIELDS.add(lambda state, character: roster.health_button(state, character)),
    ],
)
