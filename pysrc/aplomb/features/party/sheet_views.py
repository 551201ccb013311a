"""The party check: its sheets, and its card."""

from aplomb.app.navigation import close_sheets
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.actions import new_character
from aplomb.features.check.fix_sheets import target_fixer
from aplomb.features.check.planning import CheckPlanner
from aplomb.features.check.state import rolls_on_card, setup_of
from aplomb.features.check.target_sheets import NUMBER_GRID
from aplomb.features.party.actions import (
    adjust_everyone,
    delete_party_check,
    fix_party_target,
    set_taking_part,
    taking_part,
)
from aplomb.features.party.called_totals import (
    ask_totals,
    call_total,
    call_with_sixes,
    next_caller,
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
from aplomb.games import cards, party
from aplomb.games.catalogue import describe, kind_of
from aplomb.games.mechanics import GroupVerdict
from aplomb.games.party import PartyRoll
from aplomb.model.characters import Character
from aplomb.model.setups import Setup
from aplomb.model.words import signed
from aplomb.rules import AplombError
from aplomb.ui.fields import number_form, stepper
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, number_grid, option_buttons, row, user_text


def _set_up(state: State, character: Character) -> str:
    setup = setup_of(state, character.id)
    attempt = CheckPlanner.of(state, setup).attempt(None)
    told = [signed(attempt.added)] * bool(attempt.added) + [f"{attempt.luck} LUC"] * bool(
        attempt.luck
    )
    told += ["exploding"] * attempt.explode + ["aid"] * bool(setup.aid_score or setup.helpers)
    return f"{character.title}’s {', '.join(told)}" if told else ""


def _what_applies(state: State) -> Child:
    used = ", ".join(filter(None, (_set_up(state, character) for character in taking_part(state))))
    nobody = setup_of(state, "")
    unused = state.table.check.modifier or nobody != Setup(nobody.adjustment)
    return [
        hint("Each success counts toward the task." if state.table.challenge.needs else ""),
        hint(f"Also used: {used}." if used else ""),
        hint("What else is set up for “No character” does not apply." if unused else ""),
    ]


@draws(PARTY_SHEET)
def _party(state: State) -> SheetContent:
    game, rolling = state.game, taking_part(state)
    called = button("", do(ask_totals, True), "Enter called-out totals")
    if not state.heroes:
        why = hint("Add the heroes to roll for them here, or take totals from their own phones.")
        return SheetContent(
            "Party check", [why, row(button("", do(new_character), "New character"), called)]
        )
    switches = [
        button(
            "",
            do(set_taking_part, character.id, character not in rolling),
            user_text(character.title),
            aria_pressed=character in rolling,
        )
        for character in state.heroes
    ]
    shows = "the group’s chance" if game.mechanic(GroupVerdict) else "the successes to expect"
    aimed = f". Buttons show {shows}." if state.table.challenge.has_target else ""
    everyone = setup_of(state, "").adjustment
    return SheetContent(
        "Party check",
        [
            h("p.hint", user_text(describe(state.table.challenge)), aimed),
            h("div.options", switches, role="group", aria_label="Who rolls"),
            h(
                "div.rolls.calls",
                [party_roll_button(state, call) for call in party.party_rolls(game, rolling)],
            ),
            stepper(
                "Everyone",
                f"{game.adjustments.many} added to each roll",
                everyone,
                do_with(adjust_everyone),
            ),
            _what_applies(state),
            called,
        ],
    )


@draws(PARTY_ATTRIBUTE_SHEET)
def _attribute(state: State, skill: str) -> SheetContent:
    stats = [call.stat for call in party.party_rolls(state.game, state.heroes) if not call.skill]
    buttons = [party_roll_button(state, PartyRoll(stat, skill), stat) for stat in stats]
    return SheetContent(f"{skill}, with which attribute?", h("div.rolls.calls", buttons))


@draws(CALLED_TOTALS_SHEET)
def _called(state: State) -> SheetContent:
    read, caller = [*map(cards.read, totals_so_far(state))], next_caller(state)
    done = {card.roll.character for card in read}
    names = {
        character.id: character.title for character in state.heroes if character.id not in done
    } | {"": "Someone else"}
    if (total := state.sheet_input(CalledTotal).total) is not None and (
        sixes := kind_of(state.table.challenge).sixes_question
    ):
        no, yes = (do(call_with_sixes, total, answer) for answer in (False, True))
        answers = row(button("", no, "No"), button("", yes, "Yes"))
        return SheetContent(f"Total {total}", [h("p", sixes.question), answers])
    latest = (
        f"{read[-1].roll.character_name or read[-1].total}: {read[-1].headline}. " if read else ""
    )
    told = latest + (", ".join(filter(None, party.party_result(read)[:2])) if read[1:] else "")
    return SheetContent(
        f"{names[caller]}’s total" if caller in names and caller else "A player’s total",
        [
            h("div.strip", option_buttons("Whose total", names, caller, do_with(set_caller)))
            if names.keys() - {""}
            else None,
            h("p", user_text(told or "Tap the total that they call out.")),
            number_grid(NUMBER_GRID, do_with(call_total)),
            number_form("Another total", "Grade", do_with(call_total)),
            button("primary", do(close_sheets), "Done"),
        ],
    )


@draws(PARTY_FIX_SHEET)
def _fix(state: State) -> SheetContent:
    if not rolls_on_card(state):
        raise AplombError("That party check is no longer on this phone.")
    first = cards.read(rolls_on_card(state)[0])
    is_difficulty = kind_of(rolls_on_card(state)[0].attempt.challenge).target_type == "ladder"
    return SheetContent(
        "Fix the party check",
        [
            hint(f"{first.target_text}. To fix one roll, tap its line on the card."),
            row(
                button(
                    "", opens(PARTY_TARGET_SHEET), "Difficulty" if is_difficulty else "Their total"
                ),
                button("danger", do(delete_party_check), "Delete"),
            ),
        ],
    )


@draws(PARTY_TARGET_SHEET)
def _target(state: State) -> SheetContent:
    if not rolls_on_card(state):
        raise AplombError("That party check is no longer on this phone.")
    return SheetContent(
        "The whole party’s target", target_fixer(rolls_on_card(state)[0], do_with(fix_party_target))
    )
