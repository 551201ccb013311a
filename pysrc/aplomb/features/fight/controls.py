from functools import lru_cache

from aplomb.app.state import State
from aplomb.app.taps import Tap, do
from aplomb.features.check.controls import roll_rows
from aplomb.features.check.planning import luck_left, roll_choices
from aplomb.features.check.sheets import OTHER_ROLLS_SHEET, REAL_DICE_SHEET
from aplomb.features.fight.actions import keep_adjustments
from aplomb.features.fight.planning import AttackPlanner
from aplomb.features.fight.setup import adjust_attack, aim_at, choose_target_number
from aplomb.features.fight.sheets import ADJUST_ATTACK_SHEET, ANY_WEAPON_SHEET, TARGET_NUMBER_SHEET
from aplomb.features.fight.state import current_fight, fight_setup, possible_targets
from aplomb.games.fight import FightState
from aplomb.games.mechanics import Luck
from aplomb.model.attempts import AttackAdjustments
from aplomb.model.characters import Character
from aplomb.model.setups import DEFENDING
from aplomb.model.words import number, signed
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, chip, icon, user_text

_LONGEST_NAME = 12


@lru_cache(maxsize=256)  # most taps change none of them
def fighter_chip(action: Tap, top: str, title: str, foe: bool, chosen: bool) -> Element:
    short = title if len(title) <= _LONGEST_NAME else f"{title[: _LONGEST_NAME - 4]}…{title[-2:]}"
    face: list[Child] = [h("small", top), " ", h("b", user_text(short))]
    return button(
        "chip.fighter.foe" if foe else "chip.fighter",
        action,
        face if top.startswith("on") else face[::-1],
        aria_pressed=chosen,
        aria_label=f"on {title}{top[2:]}" if top.startswith("on") else f"{title} {top}".strip(),
    )


def _condition(fight: FightState, character: Character) -> str:
    if character.id in fight.stunned:
        return ", stunned"
    return ", stumbled" if fight.stumble(character.id) else ""


def _targets(state: State, planner: AttackPlanner, people: list[Character]) -> Element:
    combat, fighter, numbers = state.game.combat, planner.setup, fight_setup(state).numbers
    target = planner.target.character if planner.target else None
    others, name = (
        possible_targets(state.character, people),
        state.game.kind(combat.attack_kind).target_name,
    )
    chips = [
        fighter_chip(
            do(aim_at, character.id),
            "on" + _condition(current_fight(state), character),
            character.title,
            character.foe,
            bool(target and character.id == target.id),
        )
        for character in others
    ]
    defending = fighter.target == DEFENDING
    spoken = target is None and not defending
    if not any(
        character.foe != bool(state.character and state.character.foe) for character in others
    ):
        chips[:0] = [
            chip(
                name,
                number(each),
                do(choose_target_number, each),
                spoken and each == fighter.number,
            )
            for each in numbers
        ]
    value = number(fighter.number) if spoken and fighter.number is not None else "…"
    listed = not others and fighter.number in numbers
    ask = chip(
        "A number", "…" if listed else value, opens(TARGET_NUMBER_SHEET), spoken and not listed
    )
    defend = None
    if combat.defend_kind and not state.character:
        defend = chip("Or", "Defend", do(aim_at, DEFENDING), defending)
    slide = h("div.slide", chips) if chips else None
    return h("div.targets.marks", slide, ask, defend, role="group", aria_label="Target")


def _describe_adjustments(adjustments: AttackAdjustments) -> str:
    added = [signed(adjustments.added)] if adjustments.added or not adjustments.power else []
    return " ".join([*added, *[f"P{adjustments.power}"] * bool(adjustments.power)])


def _adjustments(state: State, planner: AttackPlanner) -> Element:
    game, fighter, unit = state.game, planner.setup, state.game.adjustments.one
    adjustments, left = planner.kept.plus(fighter.once), luck_left(state)
    names = [part.name for part in adjustments.parts]
    summary = " · ".join(names) or "Adjust"
    # At their most, these two go round to none, so that a slip needs no sheet to undo.
    pool = max(choice.size for choice in roll_choices(state)) + adjustments.added
    power_step = 1 if adjustments.power + 1 < pool else -fighter.once.power
    power = chip(
        "Power",
        str(adjustments.power),
        do(adjust_attack, 0, power_step, 0),
        bool(adjustments.power),
        steps=True,
    )
    spent = fighter.luck + fighter.damage_luck
    count = str(spent) if left is None else f"{spent}/{left}"
    luck_step = -fighter.luck if fighter.luck and left is not None and spent >= left else 1
    luck = chip("LUC", count, do(adjust_attack, 0, 0, luck_step), bool(spent), steps=True)
    kept, more = planner.kept != AttackAdjustments(), fighter.once != AttackAdjustments()
    keep = (
        ("Keep", _describe_adjustments(adjustments))
        if more or not kept
        else ("Clear", _describe_adjustments(adjustments))
    )
    return h(
        "div.adjustments.stance",
        h(
            "div.joined",
            button(
                "",
                do(adjust_attack, -1, 0, 0),
                icon("minus"),
                aria_label=f"−1: take off {unit}",
                data_steps=True,
            ),
            button(
                "chip",
                opens(ADJUST_ATTACK_SHEET),
                h("small", summary, data_cut=True),
                " ",
                h("b", signed(adjustments.added)),
                aria_pressed=bool(adjustments.added or names),
            ),
            button(
                "",
                do(adjust_attack, 1, 0, 0),
                icon("plus"),
                aria_label=f"+1: add {unit}",
                data_steps=True,
            ),
        ),
        power if game.combat.has_power else None,
        h("span.slot.lucky", luck) if game.mechanic(Luck) else None,
        chip(*keep, do(keep_adjustments), kept and not more),
    )


def attack_controls(state: State, fight: FightState, people: list[Character]) -> Element:
    planner, shown = AttackPlanner.of(state), tuple(roll_choices(state))
    rolls, weapon = roll_rows(planner, shown, fewest=True), None
    if not shown[0].name:
        named = planner.weapon or state.game.combat.new_weapon()
        words = str(named.damage or "None")
        if state.game.combat.stat_sets_damage:
            words += f" {named.stat}"
        weapon = button("tool", opens(ANY_WEAPON_SHEET), words, aria_label=f"Weapon: {words}")
    real = button("tool.real", opens(REAL_DICE_SHEET), "Real dice")
    more = button("tool", opens(OTHER_ROLLS_SHEET), "Other rolls")
    tall = len(rolls.body) > 1
    return h(
        "section.controls",
        _targets(state, planner, people),
        _adjustments(state, planner),
        h("div.pad", rolls, h("div.tools" if tall else "div.tools.flat", weapon or more, real)),
        key=("fight", state.game.key),
        aria_label="Next attack",
    )
