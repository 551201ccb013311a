"""Sheets for who is in the fight, and in what order."""

from collections import Counter
from collections.abc import Iterable

from aplomb.app.navigation import close_sheets, go_back
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.list_sheets import edit_button
from aplomb.features.characters.sheets import PASTE_SHEET
from aplomb.features.fight.actions import end_fight, set_surprised
from aplomb.features.fight.fighters import delete_foes, new_fighter, set_in_fight
from aplomb.features.fight.order import set_score
from aplomb.features.fight.setup import act_as
from aplomb.features.fight.sheets import DELETE_FOES_SHEET, FIGHTERS_SHEET, ORDER_SHEET
from aplomb.features.fight.state import current_fight, fighters_in_order
from aplomb.model.characters import Character
from aplomb.model.words import plural
from aplomb.ui.fields import stepper
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, row, toggle, user_text


def _side(state: State, title: str, people: list[Character]) -> Child:
    outline = state.game.combat.describe_fighter
    rows = [
        row(
            toggle(
                character.title,
                outline(character),
                not character.out_of_fight,
                do_with(set_in_fight, character),
            ),
            edit_button(character),
        )
        for character in people
    ]
    return [h("h3", title), h("div.stack.cast", rows)] if rows else None


@draws(FIGHTERS_SHEET)
def _fighters(state: State) -> SheetContent:
    people = state.characters
    foes, heroes = (
        [character for character in people if character.foe == foe] for foe in (True, False)
    )
    started = (
        current_fight(state).turn
        or current_fight(state).last_attacks
        or any(not character.out_of_fight for character in foes)
    )
    return SheetContent(
        "In the fight",
        [
            row(
                button("primary", do(new_fighter, True), "New foe"),
                button("", do(new_fighter, False), "New hero"),
                button("", opens(PASTE_SHEET, False), "Paste…"),
            ),
            _side(state, "Foes", foes),
            _side(state, "Heroes", heroes),
            h(
                "div.tiles",
                button("", opens(ORDER_SHEET), "Change the order") if people else None,
                button("", do(act_as, ""), "Roll for no character") if people else None,
                button("", do(end_fight), "End the fight") if started else None,
                button("danger", opens(DELETE_FOES_SHEET), "Delete foes who are out")
                if any(character.out_of_fight for character in foes)
                else None,
            ),
        ],
    )


@draws(DELETE_FOES_SHEET)
def _delete_foes(state: State) -> SheetContent:
    names = [
        character.title
        for character in state.characters
        if character.foe and character.out_of_fight
    ]
    count = plural(len(names), "foe")
    answers = row(
        button("", do(go_back), "Keep them"), button("danger", do(delete_foes), f"Delete {count}")
    )
    return SheetContent(f"Delete {count}?", [h("p", user_text(", ".join(names))), answers])


@draws(ORDER_SHEET)
def _order(state: State) -> SheetContent:
    fight, combat = current_fight(state), state.game.combat
    people, scores = (
        sorted(fighters_in_order(state), key=lambda character: character.id),
        {p.id: p.score for p in fight.order},
    )
    titles = _distinct_titles(character.title for character in people)
    steppers = [
        stepper(
            title,
            "" if character.id in scores else "not rolled",
            scores.get(character.id, 0),
            do_with(set_score, character.id),
        )
        for character, title in zip(people, titles, strict=True)
    ]
    surprise = [
        button(
            "",
            do(set_surprised, character, character.id not in fight.surprised),
            user_text(character.title),
            aria_pressed=character.id in fight.surprised,
        )
        for character in people
    ]
    return SheetContent(
        "The order",
        [
            [
                h("h3", "Surprised"),
                hint(combat.surprise_effect),
                h("div.options", surprise, role="group", aria_label="Surprised"),
            ]
            if combat.surprise_effect
            else None,
            h("h3", f"{combat.score_name}, for those who roll their own"),
            steppers,
            button("primary", do(close_sheets), "Done"),
        ],
    )


def _distinct_titles(titles: Iterable[str]) -> list[str]:
    """A field is known by its title, so two fighters of one name need two titles."""
    seen: Counter[str] = Counter()
    found = []
    for title in titles:
        seen[title] += 1
        found.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return found
