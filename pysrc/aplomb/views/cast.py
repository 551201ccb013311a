"""Sheets for who is in the fight, and in what order."""

from collections import Counter
from collections.abc import Iterable

from aplomb.model import Character
from aplomb.model.words import plural
from aplomb.table import sheets
from aplomb.table.actions import cast as act
from aplomb.table.actions import fighting
from aplomb.table.actions.screen import back, close_sheets
from aplomb.table.fight import cast, everyone, state_of
from aplomb.table.state import State
from aplomb.table.taps import asking, do
from aplomb.views.characters import edit_button
from aplomb.views.fields import stepper
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, hint, own_words, row, toggle


def _side(state: State, title: str, people: list[Character]) -> Child:
    outline = state.game.combat.outline
    rows = [
        row(
            toggle(who.title, outline(who), not who.out, asking(act.take_part, who)),
            edit_button(who),
        )
        for who in people
    ]
    return [h("h3", title), h("div.stack.cast", rows)] if rows else None


@draws(sheets.CAST)
def _cast(state: State) -> Panel:
    people = everyone(state)
    foes, heroes = ([who for who in people if who.foe == foe] for foe in (True, False))
    started = (
        state_of(state).turn or state_of(state).last_attacks or any(not who.out for who in foes)
    )
    return Panel(
        "In the fight",
        [
            row(
                button("primary", do(act.new_fighter, True), "New foe"),
                button("", do(act.new_fighter, False), "New hero"),
                button("", sheet(sheets.PASTE), "Paste…"),
            ),
            _side(state, "Foes", foes),
            _side(state, "Heroes", heroes),
            h(
                "div.tiles",
                button("", sheet(sheets.ORDER), "Change the order") if people else None,
                button("", do(fighting.act_as, ""), "Roll for no character") if people else None,
                button("", do(fighting.end_fight), "End the fight") if started else None,
                button("danger", sheet(sheets.DELETE_FOES), "Delete foes who are out")
                if any(who.out for who in foes)
                else None,
            ),
        ],
    )


@draws(sheets.DELETE_FOES)
def _delete_foes(state: State) -> Panel:
    names = [who.title for who in everyone(state) if who.foe and who.out]
    count = plural(len(names), "foe")
    answers = row(
        button("", do(back), "Keep them"), button("danger", do(act.delete_foes), f"Delete {count}")
    )
    return Panel(f"Delete {count}?", [h("p", own_words(", ".join(names))), answers])


@draws(sheets.ORDER)
def _order(state: State) -> Panel:
    fight, combat = state_of(state), state.game.combat
    people, scores = (
        sorted(cast(state), key=lambda who: who.id),
        {p.id: p.score for p in fight.order},
    )
    titles = distinct(who.title for who in people)
    steppers = [
        stepper(
            title,
            "" if who.id in scores else "not rolled",
            scores.get(who.id, 0),
            asking(fighting.set_score, who.id),
        )
        for who, title in zip(people, titles, strict=True)
    ]
    surprise = [
        button(
            "",
            do(fighting.set_surprised, who, who.id not in fight.surprised),
            own_words(who.title),
            aria_pressed=who.id in fight.surprised,
        )
        for who in people
    ]
    return Panel(
        "The order",
        [
            [
                h("h3", "Surprised"),
                hint("They have 1 AP in the next turn that you roll."),
                h("div.options", surprise, role="group", aria_label="Surprised"),
            ]
            if combat.every_turn
            else None,
            h("h3", f"{combat.score_name}, for those who roll their own"),
            steppers,
            button("primary", do(close_sheets), "Done"),
        ],
    )


def distinct(titles: Iterable[str]) -> list[str]:
    """A field is known by its title, so two fighters of one name need two titles."""
    seen: Counter[str] = Counter()
    found = []
    for title in titles:
        seen[title] += 1
        found.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return found
