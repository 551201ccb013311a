"""The controls beneath the Fight tab's card: the target, the adjustments and the roll buttons."""

from functools import lru_cache

from aplomb.app.state import State
from aplomb.app.taps import Tap, do
from aplomb.features.check.planning import luck_left, roll_choices
from aplomb.features.check.roll_buttons import roll_rows
from aplomb.features.check.sheets import OTHER_ROLLS_SHEET, REAL_DICE_SHEET
from aplomb.features.fight.planning import AttackPlanner
from aplomb.features.fight.setup import adjust_attack, aim_at, choose_target_number
from aplomb.features.fight.sheets import ADJUST_ATTACK_SHEET, ANY_WEAPON_SHEET, TARGET_NUMBER_SHEET
from aplomb.features.fight.state import fight_setup, is_opponent, possible_targets
from aplomb.games.fight import FightState
from aplomb.games.mechanics import Luck
from aplomb.model.attempts import AttackAdjustments
from aplomb.model.characters import Character
from aplomb.model.setups import DEFENDING, AttackSetup
from aplomb.model.words import number, signed
from aplomb.ui.names import short_names
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, chip, icon, user_text


@lru_cache(maxsize=256)  # most taps change none of them
def fighter_chip(
    action: Tap,
    title: str,
    short_title: str,
    detail: str,
    *,
    foe: bool,
    chosen: bool,
    is_target: bool = False,
) -> Element:
    """Draw a fighter's button, with `detail` in small print. A target's reads "on" someone."""
    name = h("b", user_text(short_title))
    if is_target:
        content: Child = [h("small", f"on{detail}"), " ", name]
        label = f"on {title}{detail}"
    else:
        content = [name, " ", h("small", detail)]
        label = f"{title} {detail}".strip()
    classes = "chip.fighter.foe" if foe else "chip.fighter"
    return button(classes, action, content, aria_pressed=chosen, aria_label=label)


def _condition_suffix(fight: FightState, fighter: Character) -> str:
    if fighter.id in fight.stunned:
        return ", stunned"
    return ", stumbled" if fight.stumble(fighter.id) else ""


def _target_row(
    state: State, planner: AttackPlanner, fight: FightState, fighters: list[Character]
) -> Element:
    """Draw the choice of target: a fighter, a number to beat, or a Defense roll instead."""
    actor, combat = state.character, state.game.combat
    setup, target = planner.setup, planner.target
    is_defending = setup.target == DEFENDING
    aims_at_number = target is None and not is_defending
    recent_numbers = fight_setup(state).numbers
    targets = possible_targets(actor, fighters)

    chips = []
    has_opponents = any(is_opponent(actor, fighter) for fighter in targets)
    if not has_opponents:
        number_name = state.game.kind(combat.attack_kind).target_name
        for each in recent_numbers:
            chosen = aims_at_number and each == setup.number
            chips.append(chip(number_name, number(each), do(choose_target_number, each), chosen))
    chips += [
        fighter_chip(
            do(aim_at, fighter.id),
            fighter.title,
            short_names(tuple(each.title for each in fighters))[fighter.title],
            _condition_suffix(fight, fighter),
            foe=fighter.foe,
            chosen=bool(target and fighter.id == target.character.id),
            is_target=True,
        )
        for fighter in targets
    ]
    slide = h("div.slide", chips) if chips else None

    number_has_chip = not has_opponents and setup.number in recent_numbers
    is_other_number = aims_at_number and not number_has_chip
    value = number(setup.number) if is_other_number and setup.number is not None else "…"
    other_number = chip("To beat", value, opens(TARGET_NUMBER_SHEET), is_other_number)
    defend = None
    if combat.defend_kind and not actor:
        defend = chip("Or", "Defend", do(aim_at, DEFENDING), is_defending)
    return h(
        "div.targets.attack-targets", slide, other_number, defend, role="group", aria_label="Target"
    )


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

    def step_button(amount: int, icon_name: str, label: str) -> Element:
        action = do(adjust_attack, amount, 0, 0)
        return button("", action, icon(icon_name), aria_label=label, data_steps=True)

    minus = step_button(-1, "minus", f"−1: take off {unit}")
    plus = step_button(1, "plus", f"+1: add {unit}")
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
    count = str(spent) if left is None else f"{spent}/{left}"
    all_spent = left is not None and spent >= left
    step = -setup.luck if setup.luck and all_spent else 1
    return chip("LUC", count, do(adjust_attack, 0, 0, step), bool(spent), steps=True)


def _adjustment_row(state: State, planner: AttackPlanner) -> Element:
    game, setup = state.game, planner.setup
    adjustments = planner.kept.plus(setup.once)
    has_luck = game.mechanic(Luck) and (luck_left(state) != 0 or setup.luck or setup.damage_luck)
    return h(
        "div.adjustments.attack-adjustments",
        _adjustment_stepper(adjustments, game.adjustments.one, is_kept=planner.kept.added != 0),
        _power_chip(state, setup, adjustments) if game.combat.has_power else None,
        h("span.slot.lucky", _luck_chip(state, setup) if has_luck else None),
    )


def _weapon_button(planner: AttackPlanner) -> Element:
    """Draw the button that shows and changes what the plain, numbered roll buttons attack with."""
    combat = planner.game.combat
    weapon = planner.weapon or combat.new_weapon()
    text = str(weapon.damage or "None")
    if combat.stat_sets_damage:
        text += f" {weapon.stat}"
    return button("tool", opens(ANY_WEAPON_SHEET), text, aria_label=f"Weapon: {text}")


def attack_controls(state: State, fight: FightState, fighters: list[Character]) -> Element:
    """Draw everything that sets up and rolls the next attack."""
    planner = AttackPlanner.of(state)
    choices = tuple(roll_choices(state))
    roll_buttons = roll_rows(planner, choices, fewest=True)
    has_own_weapons = bool(choices[0].name)
    other_rolls = button("tool", opens(OTHER_ROLLS_SHEET), "Other rolls")
    tools = h(
        "div.tools" if len(roll_buttons.body) > 1 else "div.tools.flat",
        other_rolls if has_own_weapons else _weapon_button(planner),
        button("tool.real", opens(REAL_DICE_SHEET), "Real dice"),
    )
    return h(
        "section.controls",
        _target_row(state, planner, fight, fighters),
        _adjustment_row(state, planner),
        h("div.pad", roll_buttons, tools),
        key=("fight", state.game.key),
        aria_label="Next attack",
    )
