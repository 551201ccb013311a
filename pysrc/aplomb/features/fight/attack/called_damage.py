"""A hit's damage as a player calls it out, and the LUC that they spend against one."""

from aplomb.app import State, close_sheets, do
from aplomb.app.asking import NumberQuestion, Waiting, ask, ask_number, run_asking
from aplomb.features.fight.attack.damage import attack_of, change_attack, part_of
from aplomb.features.fight.sheets import DAMAGE_DICE_SHEET, DAMAGE_LUCK_SHEET
from aplomb.features.rolling.cards import save_and_regrade
from aplomb.games import calling, cards
from aplomb.games.catalogue import GAMES
from aplomb.model import Roll, number
from aplomb.model.immutable import replace
from aplomb.rules.limits import AplombError, Limit
from aplomb.ui import Element, button, opens

_USUAL_DAMAGE = range(1, 41)


def _ask_for_sixes(state: State, roll: Roll, called: int) -> int | None:
    """Ask how many sixes the damage had, if that can matter to any target."""
    rules = GAMES[roll.attempt.challenge.game].combat.damage
    hits = (part for part in roll.parts if (cards.read(part).tier or 0) > 0)
    if not any(rules.can_sixes_matter(attack_of(part), called) for part in hits):
        return None
    formula = attack_of(roll).damage
    counts = range((called - (formula.bonus if formula else 0)) // 6 + 1)
    advice = "Each six gets 1 damage through SOAK. If they called none, tap 0."
    sixes = ask_number(state, NumberQuestion(roll.character, "Sixes?", advice, counts))
    if sixes not in counts:
        raise AplombError(f"Damage {number(called)} can have {counts[-1]} sixes at most.")
    return sixes


def _take_called_damage(state: State, roll_id: str) -> State:
    roll = state.records.need(Roll, roll_id)
    attack, old = attack_of(roll), roll.damage_dice
    rules = GAMES[roll.attempt.challenge.game].combat.damage
    advice = f"{rules.describe_dice(attack)}. Tap the total, with its bonus and before armour."
    answer = ask(
        state,
        NumberQuestion(roll.character, "Damage?", advice[:1].upper() + advice[1:], _USUAL_DAMAGE),
    )
    called = sixes = None
    if answer:
        rules.check_called(attack, called := answer.number)
        sixes = _ask_for_sixes(state, roll, called)
    is_change = bool(old.dice) or old.called not in (None, called)
    damage_dice = replace(old, dice=() if answer else old.dice, called=called, called_sixes=sixes)
    roll = replace(roll, damage_dice=damage_dice, edited=roll.edited or is_change)
    state = save_and_regrade(close_sheets(state), roll, throw_all=True)
    return state.undoable("damage", f"entering roll {roll.number}’s damage")


def ask_for_damage(state: State, roll_id: str) -> State:
    """Ask for a hit's damage: as a total from a player who calls it out, or else face by face."""
    if state.records.need(Roll, roll_id).real.called:
        return run_asking(state, Waiting(do(_take_called_damage, roll_id).run))
    return state.with_sheet(DAMAGE_DICE_SHEET, roll_id)


def take_luck_called(state: State, roll_id: str, target_id: str) -> State:
    """Take what is left of a hit's damage, once its target has spent LUC on their own phone."""
    part = part_of(state, roll_id, target_id)
    attack = attack_of(part)
    result = calling.card_before_luck(part, attack).damage_result
    full = (result.amount or 0) if result else 0
    title, advice = f"{attack.defender.name}’s damage, after LUC?", f"It was {full}."
    left = ask_number(state, NumberQuestion(target_id, title, advice, range(min(40, full + 1))))
    attack = attack.with_rulings(luck_called=full - Limit("The damage", 0, full).check(left))
    return change_attack(close_sheets(state), part, attack)


def luck_button(state: State, part: Roll) -> Element:
    """Draw the button for LUC on a hit's damage."""
    if state.is_kept_elsewhere(part.target_id):
        return button("", do(take_luck_called, part.id, part.target_id), "After LUC")
    return button("", opens(DAMAGE_LUCK_SHEET, part.id, part.target_id), "LUC")
