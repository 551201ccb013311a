"""Sheets that ask before taking in a backup, or a character from a link."""

from collections.abc import Sequence

from aplomb.model import Character
from aplomb.rules import AplombError
from aplomb.sharing.packed import unpack
from aplomb.table import sheets
from aplomb.table.actions import restoring as act
from aplomb.table.actions.screen import ask_page, back
from aplomb.table.preview import preview
from aplomb.table.state import State
from aplomb.table.taps import do
from aplomb.views.characters import outline
from aplomb.views.panels import Panel, draws
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, hint, own_words, row


def _lists(adds: Sequence[str], changes: Sequence[str], keeps: Sequence[str]) -> Child:
    titled = {"Adds": adds, "Changes": changes, "Keeps what is later on this phone": keeps}
    return [
        [h("h3", title), h("ul.changes", [h("li", own_words(line)) for line in lines])]
        for title, lines in titled.items()
        if lines
    ]


@draws(sheets.RESTORE)
def _restore(state: State) -> Panel:
    if state.offer is None:
        raise AplombError("Choose the backup again.")
    _, adds, changes, keeps = state.offer
    if not (adds or changes):
        return Panel("Nothing to restore", [_lists((), (), keeps), button("", do(back), "Done")])
    answers = row(
        button("", do(back), "Cancel"), button("primary", do(ask_page, "restore"), "Restore")
    )
    return Panel("Restore this backup?", [_lists(adds, changes, keeps), answers])


@draws(sheets.ARRIVAL)
def _arrival(state: State, packed: str) -> Panel:
    who = unpack(packed)
    known, apart = act.known_as(state, who), do(act.adopt_apart, who)
    stats = h("p", ", ".join(f"{stat.name} {stat.value}" for stat in who.stats if stat.value))
    no = button("", do(back), "No thanks")
    if known is None:
        twin = any(each.name == who.name for each in state.shelf.all(Character))
        why = hint("You have a character of this name. Both will be kept." if twin else "")
        yes = button("primary", do(act.adopt, who), "Add to this phone")
        other = button("quiet", apart, "Add as a different character")
        return Panel(f"Add {who.title}?", [h("p", outline(who)), stats, why, row(no, yes), other])
    _, changes, keeps = preview(state.shelf, act.arrival(state, who))
    update = button("primary", do(act.adopt, who), "Update") if changes else None
    return Panel(
        f"{known.title} is already here",
        [
            _lists((), changes, keeps) or h("p", "The link holds nothing new."),
            row(no, button("", apart, "Add a separate copy"), update),
        ],
    )
