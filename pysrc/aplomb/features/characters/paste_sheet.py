"""The sheet for pasted text, with a preview of each stat block in it."""

from aplomb.app.navigation import request_effect
from aplomb.app.state import State
from aplomb.app.taps import do, do_with
from aplomb.features.characters.pasting import (
    PASTE_FIELD,
    add_creatures,
    counts_wanted,
    open_pasted,
    pasted_text,
    set_count,
)
from aplomb.features.characters.roll_editor import describe_damage
from aplomb.features.characters.sheets import PASTE_SHEET
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import PastedCreature
from aplomb.model.characters import NamedRoll
from aplomb.model.words import plural
from aplomb.rules import AplombError
from aplomb.sharing import creatures
from aplomb.ui.fields import text_form
from aplomb.ui.sheets import SheetContent, draws
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, hint, option_buttons, user_text

_FOE_COUNTS = {count: str(count) for count in range(7)}
_HERO_COUNTS = {0: "Leave out", 1: "Add as a hero"}


def _number_text(value: int | None, if_unknown: str = "") -> str:
    return if_unknown if value is None else str(value)


def _number_list(creature: PastedCreature) -> Element:
    """Draw a creature's defences, armour and initiative, with "?" for any that was not read."""
    game = GAMES[creature.character.game]
    numbers = [
        (name.title(), _number_text(value, "?"))
        for name, value in zip(game.defence_names, creature.defences, strict=True)
    ]
    numbers += [
        (game.combat.armour.title, _number_text(creature.armour, "?")),
        ("Initiative", "?" if creature.initiative is None else f"{creature.initiative}d6"),
    ]
    return h("dl", [h("div", h("dt", name), h("dd", value)) for name, value in numbers])


def _attack_line(creature: PastedCreature, weapon: NamedRoll) -> Element:
    damage = describe_damage(GAMES[creature.character.game], weapon)
    return h(
        "li",
        h("b", user_text(weapon.name)),
        f" {weapon.printed_dice}d6 · {damage}",
        data_attack=True,
        data_name=weapon.name,
        data_dice=weapon.printed_dice,
        data_damage=str(weapon.damage or "").replace("−", "-"),
    )


def _unused_text_warning(creature: PastedCreature, for_later: bool) -> Child:
    """List what in a stat block could not be used, and why, and offer to correct it by hand."""
    if not creature.unused:
        return None
    items = [
        h("li", h("q", user_text(text)) if text else None, " ", reason)
        for text, reason in creature.unused
    ]
    add_and_edit = do(add_creatures, ((creature.character, 1),), True, for_later)
    return [
        h("b.warn", "Not used as printed"),
        h("ul.unused", items),
        hint("Correct the text above, or:"),
        button("", add_and_edit, "Add one, and mend it"),
    ]


def _creature_preview(index: int, creature: PastedCreature, count: int, for_later: bool) -> Element:
    """Show a stat block as it was understood, with the choice of how many to add."""
    character = creature.character
    count_buttons = option_buttons(
        f"How many: {character.title}",
        _FOE_COUNTS if character.foe else _HERO_COUNTS,
        count,
        do_with(set_count, index, creature),
    )
    attacks = [_attack_line(creature, named) for named in character.rolls if named.is_weapon]
    return h(
        "section.block",
        h("h3", user_text(character.title)),
        count_buttons,
        _number_list(creature),
        h("ul.attacks", attacks),
        _unused_text_warning(creature, for_later),
        h("small", user_text(" · ".join(creature.facts))),
        data_stat_block=True,
        data_name=character.name,
        data_defences=" ".join(_number_text(value, "?") for value in creature.defences),
        data_soak=_number_text(creature.armour),
        data_initiative=_number_text(creature.initiative),
    )


@draws(PASTE_SHEET)
def _paste_sheet(state: State, for_later: bool) -> SheetContent:
    try:
        pasted = creatures.find(pasted_text(state))
    except AplombError:  # the text is too long, which the field says when it is submitted
        pasted = ()
    form = text_form(PASTE_FIELD, "Open", do_with(open_pasted), small=bool(pasted))
    if not pasted:
        clipboard = button("", do(request_effect, "paste"), "From the clipboard")
        tip = "An iPhone opens links in Safari, not in the installed app. Paste them here instead."
        body = [form, clipboard if state.device.can_paste else None, hint(tip)]
        return SheetContent("Paste", body)
    counts = counts_wanted(state, pasted)
    previews = []
    chosen = []
    for index, (creature, count) in enumerate(zip(pasted, counts, strict=True)):
        previews.append(_creature_preview(index, creature, count, for_later))
        if count:
            chosen.append((creature.character, count))
    add = do(add_creatures, tuple(chosen), False, for_later) if chosen else None
    label = f"Add {plural(sum(counts), 'fighter')}" if chosen else "Choose how many of each"
    body = [
        form,
        *previews,
        hint("Abilities that are described in prose are not read."),
        h("div.built", button("primary.wide", add, label)),
    ]
    return SheetContent(plural(len(pasted), "stat block"), body)
