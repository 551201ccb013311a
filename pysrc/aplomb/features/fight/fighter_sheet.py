"""One fighter's own sheet, and the list of conditions that it opens."""

from aplomb.app import State, do, do_with, go_back
from aplomb.features.characters.mechanic_fields import resistance_lines
from aplomb.features.characters.overview import weapon_list
from aplomb.features.characters.sheets import CHARACTER_SHEET, OVERVIEW_SHEET
from aplomb.features.fight import conditions
from aplomb.features.fight.attack.setup import act_as
from aplomb.features.fight.fighters import set_in_fight
from aplomb.features.fight.health import care
from aplomb.features.fight.health.between_turns import wake
from aplomb.features.fight.health.care_checks import first_aid_target
from aplomb.features.fight.health.rest import can_rest, rest_tap
from aplomb.features.fight.roster import defences_now, describe_state
from aplomb.features.fight.sheets import (
    CONDITIONS_SHEET,
    FIGHTER_SHEET,
    FIRST_AID_SHEET,
    HEAL_SHEET,
    HIT_SHEET,
    HURT_SHEET,
    SET_HEALTH_SHEET,
)
from aplomb.features.fight.state import current_fight, health_of
from aplomb.features.fight.stun import stun_section
from aplomb.features.roles.choosing import who_rolls_field
from aplomb.games.conditions import condition_title
from aplomb.model import Character, Health
from aplomb.model.immutable import replace
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    line_form,
    opens,
    option_buttons,
    row,
    toggle,
    user_text,
)


def _health_buttons(state: State, fighter: Character, health: Health) -> Child:
    rules = state.game.combat.health
    buttons = [
        button("", opens(HURT_SHEET, fighter.id), "Hurt"),
        button("", opens(HEAL_SHEET, fighter.id), "Heal"),
        button("", opens(HIT_SHEET, fighter.id), "Hit, less armour"),
    ]
    if health.maximum:
        buttons.append(button("", opens(SET_HEALTH_SHEET, fighter.id), "Set"))
    if first_aid_target(current_fight(state), fighter) is not None:
        buttons.append(
            button(
                "primary" if rules.is_dying(health) else "",
                opens(FIRST_AID_SHEET, fighter.id),
                "First aid",
            )
        )
    if health.will_wake:
        buttons.append(button("", do(wake, fighter.id), "Wake"))
    if can_rest(state, fighter) or (fighter.luck_spent and not health.is_down):
        buttons.append(button("", rest_tap(state, fighter), "Rest"))
    if health.countdown_dice and rules.is_dying(health):
        buttons.append(button("", do(care.roll_dying_countdown, fighter.id), "Roll countdown"))
    elif (
        health.is_down
        and not (health.countdown_dice or health.will_wake)
        and care.endurance_dice(state, fighter)
    ):
        buttons.append(button("", do(care.start_countdown, fighter.id), "Start countdown"))
    return h("div.options", buttons)


def _try_button(state: State, fighter: Character, name: str) -> Element | None:
    """Draw the button for the roll that ends a condition, which is off once it has been tried."""
    rules = state.game.combat.conditions
    if name not in current_fight(state).added_conditions(fighter.id):
        return None
    can_try = name in conditions.yet_to_try(state, fighter)
    if target := rules.named(name).ends_on_check:
        action = do(conditions.check_to_end, fighter.id, name) if can_try else None
        return button("narrow", action, f"CR {target}", aria_label=f"Stop {name}, CR {target}")
    if not rules.are_shaken_off:
        return None
    action = do(conditions.shake_off, fighter.id, name) if can_try else None
    return button("narrow", action, "Shake off", aria_label=f"Shake off {name}")


def _condition_row(state: State, fighter: Character, name: str, level: int) -> Child:
    """Draw a condition with what it does, and the ways to be rid of it."""
    rules = state.game.combat.conditions
    is_persistent = name in rules.persistent(fighter)
    switch = None
    if is_persistent or (rules.can_persist and level <= rules.named(name).max_persistent_level):
        action = do(conditions.set_persistent, fighter.id, name, not is_persistent)
        label = f"Persistent {name}"
        switch = button(
            "narrow", action, "Persistent", aria_label=label, aria_pressed=is_persistent
        )
    remove = do(conditions.remove_condition, fighter.id, name)
    lasts = ["until a night’s rest"] if is_persistent else []
    if is_persistent and (lasting := rules.persistent(fighter)[name]) < level:
        lasts = [f"a lesser {condition_title(name, lasting)} lasts until a night’s rest"]
    effects = "; ".join(filter(None, (rules.describe(name, level), *lasts)))
    return h(
        "div.row.condition-row",
        h("p.condition", h("b", user_text(condition_title(name, level))), " ", h("small", effects)),
        _try_button(state, fighter, name),
        switch,
        button("narrow", remove, "Remove", aria_label=f"Remove {name}"),
    )


@draws(FIGHTER_SHEET)
def _fighter_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter = state.records.need(Character, fighter_id)
    health, levels = health_of(state, fighter), current_fight(state).conditions_of(fighter)
    as_they_stand = replace(fighter, defences=defences_now(state, fighter) or fighter.defences)
    standing, defences = (
        describe_state(state, fighter),
        state.game.combat.fighters.describe(as_they_stand),
    )
    return SheetContent(
        fighter.title,
        h("p", h("b", standing), " ", h("small", defences) if defences != standing else None),
        resistance_lines(fighter),
        _health_buttons(state, fighter, health) if health else None,
        [_condition_row(state, fighter, *each) for each in levels.items()],
        stun_section(state, fighter),
        row(
            button("", opens(CONDITIONS_SHEET, fighter_id), "Add a condition"),
            button("", do(act_as, fighter_id), "Act now"),
            button("narrow", opens(OVERVIEW_SHEET, fighter_id), "Sheet"),
            button("narrow", opens(CHARACTER_SHEET, fighter_id), "Edit"),
        ),
        weapon_list(fighter) if fighter.foe else None,
        who_rolls_field(state, fighter),
        toggle("In the fight", "", not fighter.out_of_fight, do_with(set_in_fight, fighter)),
    )


def _add_condition(state: State, fighter_id: str, name: str) -> State:
    return conditions.add_condition(go_back(state), fighter_id, name) if name.strip() else state


@draws(CONDITIONS_SHEET)
def _conditions_sheet(state: State, fighter_id: str) -> SheetContent:
    fighter, rules = state.records.need(Character, fighter_id), state.game.combat.conditions
    add = do_with(_add_condition, fighter_id)
    return SheetContent(
        f"A condition for {fighter.title}",
        option_buttons("Conditions", {name: name for name in rules.table}, "", add),
        hint("Adding one again makes it severe, and then extreme.")
        if rules.are_shaken_off
        else None,
        line_form("Another condition", "Entangled", "Add", add),
    )
