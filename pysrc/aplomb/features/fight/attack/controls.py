"""The controls beneath the Fight tab's card: the target, the adjustments and the roll buttons."""

from aplomb.app import State, do
from aplomb.features.check.sheets import OTHER_ROLLS_SHEET
from aplomb.features.fight.attack.planning import NextAttack, cannot_defend, plan_attack
from aplomb.features.fight.attack.setup import adjust_attack, aim_at, choose_target_number
from aplomb.features.fight.order.actions import fighter_yet_to_act, move, next_fighter
from aplomb.features.fight.roster import describe_defences, look_of, target_chip
from aplomb.features.fight.sheets import (
    ADJUST_ATTACK_SHEET,
    ANY_WEAPON_SHEET,
    TARGET_NUMBER_SHEET,
    TOLD_HIT_SHEET,
)
from aplomb.features.fight.state import (
    current_fight,
    fight_setup,
    health_of,
    is_down,
    is_players_tab,
    other_targets,
    possible_targets,
)
from aplomb.features.rolling.choices import roll_choices
from aplomb.features.rolling.planning import luck_left
from aplomb.features.rolling.roll_buttons import roll_rows
from aplomb.features.rolling.sheets import REAL_DICE_SHEET
from aplomb.games.combat import Combat
from aplomb.games.mechanics import Luck, PowerAttacks
from aplomb.model import (
    DEFENDING,
    AttackAdjustments,
    AttackSetup,
    AttackSpec,
    Character,
    NamedRoll,
    number,
    signed,
)
from aplomb.ui import Child, Element, button, chip, h, opens, step_button
from aplomb.ui.names import short_names


def _own_defence_chip(state: State, actor: Character) -> Element | None:
    """Draw a player's button that takes a hit. If they make no Defense roll, it says what hits."""
    combat = state.game.combat
    if not is_players_tab(state):
        return None
    defence = f"DEFENSE {describe_defences(state, actor)}"
    if combat.attacks.defend_kind:
        helpless = combat.attacks.challenge_against(AttackSpec(), actor, stunned=True, stumble=0)
        defence = f"Hit on CR {helpless.target}" if cannot_defend(state, actor) else "Or"
    take_hit = opens(TOLD_HIT_SHEET, actor.id) if health_of(state, actor) else None
    return button("chip", take_hit, h("small", defence), " ", h("b", "You are hit"))


def _target_row(state: State, attack: NextAttack, fighters: list[Character]) -> Element:
    """Draw the choice of target: a standing opponent, someone else, a number, or a Defense roll."""
    actor, combat = state.character, state.game.combat
    setup, target = attack.setup, attack.target
    target_id = target.character.id if target else ""
    is_defending = setup.target == DEFENDING
    aims_at_number = target is None and not is_defending
    others = other_targets(state)
    other_ids = {each.id for each in others} - {target_id}
    targets = [each for each in possible_targets(actor, fighters) if each.id not in other_ids]
    recent_numbers = () if targets else fight_setup(state).numbers

    number_name = state.game.kind(combat.attacks.kind).target_name
    chips = [
        chip(
            number_name,
            number(each),
            do(choose_target_number, each),
            aims_at_number and each == setup.number,
        )
        for each in recent_numbers
    ]
    names = short_names(tuple(each.title for each in targets))
    chips += [
        target_chip(
            do(aim_at, each.id),
            look_of(state, each),
            names[each.title],
            chosen=each.id == target_id,
        )
        for each in targets
    ]
    slide = h("div.slide", chips) if chips else None

    is_other_number = aims_at_number and setup.number not in recent_numbers
    has_number = is_other_number and setup.number is not None
    caption = "Other" if targets and not has_number else "To beat"
    value = number(setup.number or 0) if has_number else "…"
    other = chip(caption, value, opens(TARGET_NUMBER_SHEET), is_other_number)
    defend = None
    if actor:
        defend = _own_defence_chip(state, actor)
    elif combat.attacks.defend_kind:
        defend = chip("Or", "Defend", do(aim_at, DEFENDING), is_defending)
    return h("div.targets.attack-targets", slide, other, defend, role="group", aria_label="Target")


def _turn_buttons(state: State) -> Child:
    """Draw Next once there is an order. With action points it may be Pass, and there is Move."""
    fight, actor = current_fight(state), state.character
    if not (fight.places or fight.ambushers) or is_players_tab(state):
        return None
    order = state.game.combat.order
    move_button, is_passing = None, False
    if order.move_cost:
        can_move = actor and fight.score_left(order, actor.id) and not is_down(state, actor)
        can_move = can_move and actor and not fight.effects_on(actor).stops_moving
        is_free = can_move and state.roller_id not in fight.this_turn.stepped
        label = ["Move", " ", h("small", "free") if is_free else None]
        action = do(move) if can_move else None
        move_button = button("tool.move", action, label, data_steps=True)
        is_passing = actor is not None and fighter_yet_to_act(state) == actor
    return [move_button, button("tool.next", do(next_fighter), "Pass" if is_passing else "Next")]


def _adjustment_stepper(adjustments: AttackAdjustments, unit: str, *, is_kept: bool) -> Element:
    """Draw − and + around the total adjustment, which opens the sheet of adjustments."""
    names = [part.name for part in adjustments.parts]
    if is_kept:
        names.append("kept")
    total = button(
        "chip",
        opens(ADJUST_ATTACK_SHEET),
        h("small", " · ".join(names) or "Adjust", data_cut=True),
        " ",
        h("b", signed(adjustments.added)),
        aria_pressed=bool(adjustments.added or names),
        aria_label=" ".join(["Adjust", *names, signed(adjustments.added)]),
    )

    minus = step_button("minus", do(adjust_attack, -1, 0, 0), f"−1: take off {unit}")
    plus = step_button("plus", do(adjust_attack, 1, 0, 0), f"+1: add {unit}")
    return h("div.joined", minus, total, plus)


def _power_chip(state: State, setup: AttackSetup, adjustments: AttackAdjustments) -> Element:
    """Draw the button that trades one more attack die for damage.

    At its limit it goes round to none, so that a mistaken tap needs no sheet to undo.
    """
    power = adjustments.power
    largest_pool = max(choice.size for choice in roll_choices(state)) + adjustments.added
    step = 1 if power + 1 < largest_pool else -setup.once.power
    return chip("Power", str(power), do(adjust_attack, 0, step, 0), bool(power), steps=True)


def _luck_chip(state: State, setup: AttackSetup) -> Element:
    """Draw the button that adds one more LUC die. With no more to spend, it goes round to none."""
    spent, left = setup.luck + setup.damage_luck, luck_left(state)
    count = Luck.describe_choice(spent, left)
    all_spent = left is not None and spent >= left
    step = -setup.luck if setup.luck and all_spent else 1
    return chip("LUC", count, do(adjust_attack, 0, 0, step), bool(spent), steps=True)


def _adjustment_row(state: State, attack: NextAttack) -> Element:
    game, setup = state.game, attack.setup
    adjustments = attack.kept.plus(setup.once)
    has_luck = (
        game.mechanic(Luck)
        and not state.is_kept_elsewhere(state.roller_id)
        and (luck_left(state) != 0 or setup.luck or setup.damage_luck)
    )
    return h(
        "div.adjustments.attack-adjustments",
        _adjustment_stepper(adjustments, game.adjustments.one, is_kept=attack.kept.added != 0),
        _power_chip(state, setup, adjustments) if game.mechanic(PowerAttacks) else None,
        h("span.slot.lucky", _luck_chip(state, setup) if has_luck else None),
        _turn_buttons(state),
    )


def _weapon_button(combat: Combat, weapon: NamedRoll) -> Element:
    """Draw the button that shows and changes what the plain, numbered roll buttons attack with."""
    text = str(weapon.damage or "None")
    if combat.attacks.damage_stats:
        text += f" {weapon.stat}"
    return button("tool", opens(ANY_WEAPON_SHEET), text, aria_label=f"Weapon: {text}")


def attack_controls(state: State, fighters: list[Character]) -> Element:
    """Draw everything that sets up and rolls the next attack."""
    attack = NextAttack.of(state)
    choices = tuple(roll_choices(state))
    roll_buttons = roll_rows(plan_attack(state), choices, has_tools=True)
    has_own_weapons = bool(choices[0].name)
    other_rolls = button("tool", opens(OTHER_ROLLS_SHEET), "Other rolls")
    tools = h(
        "div.tools" if len(roll_buttons.body) > 1 else "div.tools.flat",
        other_rolls if has_own_weapons else _weapon_button(state.game.combat, attack.weapon),
        button("tool", opens(REAL_DICE_SHEET), "Real dice"),
    )
    return h(
        "section.controls",
        _target_row(state, attack, fighters),
        _adjustment_row(state, attack),
        h("div.pad", roll_buttons, tools),
        key=("fight", state.game.key),
        aria_label="Next attack",
    )
