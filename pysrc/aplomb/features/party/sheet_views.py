"""Sheets for rolling a party check, for entering called-out totals, and for fixing the result."""

from aplomb.app import State, do, do_with
from aplomb.features.characters.actions import new_character
from aplomb.features.check.sheets import CALL_SHEET
from aplomb.features.party import results
from aplomb.features.party.actions import (
    adjust_everyone,
    delete_party_check,
    fix_party_target,
    is_able_to_roll,
    party_challenge,
    set_taking_part,
    taking_part,
)
from aplomb.features.party.called_totals import (
    ask_for_totals,
    enter_total,
    finish_totals,
    next_caller,
    save_total,
    set_caller,
    totals_so_far,
)
from aplomb.features.party.card_view import party_roll_button
from aplomb.features.party.sheets import (
    CALLED_TOTALS_SHEET,
    PARTY_ATTRIBUTE_SHEET,
    PARTY_FIX_SHEET,
    PARTY_SHEET,
    PARTY_TARGET_SHEET,
)
from aplomb.features.party.state import CalledTotal
from aplomb.features.rolling.choices import current_call
from aplomb.features.rolling.fix_sheets import fix_target_chooser
from aplomb.features.rolling.planning import plan_check
from aplomb.features.rolling.real_dice_sheet import ask_about_sixes
from aplomb.features.rolling.state import setup_of
from aplomb.features.rolling.targets import NUMBER_GRID
from aplomb.games import cards
from aplomb.games.calls import Call
from aplomb.games.catalogue import describe, describe_target, kind_of
from aplomb.model import Character, Roll, Setup, name_key, signed
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    number_form,
    number_grid,
    opens,
    option_buttons,
    row,
    stepper,
    user_text,
)


def _describe_setup(state: State, hero: Character) -> str:
    """Say what is set up for one hero's next roll, as in "Briven’s +1, 2 LUC"."""
    setup = setup_of(state, hero.id)
    attempt = plan_check(state, setup).attempt(None)
    parts = []
    if attempt.added:
        parts.append(signed(attempt.added))
    if attempt.luck:
        parts.append(f"{attempt.luck} LUC")
    if attempt.explode:
        parts.append("exploding")
    if setup.aid_score or setup.helpers:
        parts.append("aid")
    return f"{hero.title}’s {', '.join(parts)}" if parts else ""


def _setup_hints(state: State) -> Child:
    """Say who cannot roll, and what is set up elsewhere that will apply to the party's rolls."""
    hints = []
    if down := [hero.title for hero in state.heroes if not is_able_to_roll(state, hero)]:
        hints.append(hint(f"Down, and left out: {', '.join(down)}."))
    if state.table.challenge.needs:
        hints.append(hint("Each success counts toward the task."))
    setups = [_describe_setup(state, hero) for hero in taking_part(state)]
    if any(setups):
        hints.append(hint(f"Also used: {', '.join(filter(None, setups))}."))
    if state.table.check.modifier or setup_of(state, "") != Setup():
        hints.append(hint("What is set up for “No character” does not apply."))
    return hints


@draws(PARTY_SHEET)
def _party_sheet(state: State) -> SheetContent:
    """Ask who takes part, and offer a roll button for each of their skills and stats."""
    enter_totals = button("", do(ask_for_totals, True), "Enter called-out totals")
    if not state.heroes:
        advice = hint("Add the heroes to roll for them here, or take totals from their own phones.")
        buttons = row(button("", do(new_character), "New character"), enter_totals)
        return SheetContent("Party check", advice, buttons)
    game = state.game
    rollers = taking_part(state)
    switches = [
        button(
            "",
            do(set_taking_part, hero.id, hero not in rollers),
            user_text(hero.title),
            aria_pressed=hero in rollers,
        )
        for hero in state.heroes
        if is_able_to_roll(state, hero)
    ]
    odds_note = ""
    if state.table.challenge.has_target:
        has_verdict = results.has_group_verdict(state.table.challenge)
        odds = "the group’s chance" if has_verdict else "the successes to expect"
        odds_note = f". Buttons show {odds}."
    offered = results.party_calls(game, rollers)
    if called := current_call(state):
        offered = [
            called,
            *(each for each in offered if name_key(each.title) != name_key(called.title)),
        ]
    roll_buttons = [party_roll_button(state, each) for each in offered]
    return SheetContent(
        "Party check",
        h("p.hint", user_text(describe(state.table.challenge)), odds_note),
        h("div.options", switches, role="group", aria_label="Who rolls"),
        h("div.rolls.calls", roll_buttons),
        button("", opens(CALL_SHEET, True), "Another skill"),
        stepper(
            "Everyone",
            f"{game.adjustments.many} added to each roll",
            state.table.party.adjustment,
            do_with(adjust_everyone),
        ),
        _setup_hints(state),
        enter_totals,
    )


@draws(PARTY_ATTRIBUTE_SHEET)
def _attribute_sheet(state: State, skill: str) -> SheetContent:
    """Ask which attribute everyone rolls a skill with, when the skill has none of its own."""
    stats = [each.stat for each in results.party_calls(state.game, state.heroes) if not each.skill]
    buttons = [party_roll_button(state, Call(stat, skill), stat) for stat in stats]
    return SheetContent(f"{skill}, with which attribute?", h("div.rolls.calls", buttons))


def _describe_totals(rolls: list[Roll]) -> str:
    """Give the outcome of the latest called-out total, and the party's if there are several."""
    if not rolls:
        return "Tap the total that they call out."
    roll_cards = [cards.read(roll) for roll in rolls]
    latest = roll_cards[-1]
    text = f"{latest.roll.character_name or latest.total}: {latest.headline}. "
    if len(rolls) > 1:
        result = results.party_result(roll_cards)
        text += ", ".join(filter(None, (result.headline, result.detail)))
    return text


@draws(CALLED_TOTALS_SHEET)
def _called_totals_sheet(state: State) -> SheetContent:
    """Ask for the next player's total, or for whether the one just entered had three sixes."""
    total = state.sheet_input(CalledTotal).total
    sixes_question = kind_of(state.table.challenge).sixes_question
    if total is not None and sixes_question:
        return ask_about_sixes(sixes_question, total, do_with(save_total, total))
    rolls = totals_so_far(state)
    have_totals = {roll.character for roll in rolls}
    awaited = {hero.id: hero.title for hero in state.heroes if hero.id not in have_totals}
    caller_id = next_caller(state)
    callers = option_buttons(
        "Whose total", awaited | {"": "Someone else"}, caller_id, do_with(set_caller)
    )
    return SheetContent(
        f"{awaited.get(caller_id, 'A player')}’s total",
        h("div.strip", callers) if awaited else None,
        h("p", user_text(_describe_totals(rolls))),
        number_grid(NUMBER_GRID, do_with(enter_total)),
        number_form("Another total", "Grade", do_with(enter_total), auto_submits=True),
        button("primary", do(finish_totals), "Done"),
    )


@draws(PARTY_FIX_SHEET)
def _fix_sheet(state: State) -> SheetContent:
    challenge = party_challenge(state)
    is_difficulty = kind_of(challenge).target_type == "ladder"
    advice = hint(f"{describe_target(challenge)}. To fix one roll, tap its line on the card.")
    buttons = row(
        button("", opens(PARTY_TARGET_SHEET), "Difficulty" if is_difficulty else "Their total"),
        button("danger", do(delete_party_check), "Delete"),
    )
    return SheetContent("Fix the party check", advice, buttons)


@draws(PARTY_TARGET_SHEET)
def _target_sheet(state: State) -> SheetContent:
    chooser = fix_target_chooser(party_challenge(state), do_with(fix_party_target))
    return SheetContent("The whole party’s target", chooser)
