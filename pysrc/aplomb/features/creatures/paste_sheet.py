"""The sheet for pasted text, with a preview of each stat block in it."""

from collections.abc import Callable

from aplomb.app import ReadClipboard, State, Tap, do, do_with, request_effect
from aplomb.features.characters.mechanic_fields import resistance_lines
from aplomb.features.characters.roll_editor import describe_damage
from aplomb.features.characters.sheets import CHARACTER_SHEET
from aplomb.features.creatures.pasted_creatures import (
    IfSaved,
    as_new_version,
    as_updated,
    cap_for_grade,
    rolls_not_pasted,
    saved_hero,
    saved_version,
    usual_choice,
)
from aplomb.features.creatures.pasting import (
    PASTE_FIELD,
    PasteChoice,
    add_and_mend,
    add_chosen,
    as_chosen,
    choices_made,
    hero_to_update,
    is_foe,
    mended_version,
    open_pasted,
    paste_from_clipboard,
    pasted_text,
    save_all,
    set_choice,
)
from aplomb.features.creatures.sheets import PASTE_SHEET, Destination
from aplomb.games.catalogue import GAMES
from aplomb.games.combat import PastedCreature
from aplomb.model import Character, Creature, NamedRoll, assign_roll_ids, plural
from aplomb.model.fight import FIGHTERS
from aplomb.model.immutable import replace
from aplomb.rules import AplombError
from aplomb.sharing import creatures
from aplomb.store.merge.describing import NONE, PRESENT, Difference, character_differences
from aplomb.ui import (
    Child,
    Element,
    SheetContent,
    button,
    draws,
    h,
    hint,
    opens,
    option_buttons,
    row,
    text_form,
    user_text,
)

_FOE_COUNTS = {count: str(count) for count in range(FIGHTERS.high + 1)}
_HERO_COUNTS = {0: "Leave out", 1: "Add as a hero"}
_IF_SAVED: dict[IfSaved, str] = {"use": "Use mine", "replace": "Replace mine", "both": "Keep both"}
_MOST_DIFFERENCES = 4

# Gives the tap that keeps what is chosen for one creature.
SetChoice = Callable[[PasteChoice], Tap]


def _number_text(value: int | None, if_unknown: str = "") -> str:
    return if_unknown if value is None else str(value)


def _number_list(creature: PastedCreature) -> Element:
    """Draw a creature's defences and other numbers, with "?" for any that was not read."""
    game = GAMES[creature.character.game]
    numbers = [
        (name.title(), _number_text(value, "?"))
        for name, value in zip(game.defence_names, creature.defences, strict=True)
    ]
    numbers += [
        (game.combat.fighters.armour.title, _number_text(creature.armour, "?")),
        ("HEALTH", str(creature.character.max_health or "?")),
        ("Actions", str(creature.character.actions)),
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


def _unused_text_warning(index: int, creature: PastedCreature, *, updates: bool) -> Child:
    """List what in a stat block could not be used, and why, and offer to correct it by hand."""
    if not creature.unused:
        return None
    items = [
        h("li", h("q", user_text(text)) if text else None, " ", reason)
        for text, reason in creature.unused
    ]
    return [
        h("b.warn", "Not used as printed"),
        h("ul.unused", items),
        hint("Correct the text above, or:"),
        button(
            "",
            do(add_and_mend, index),
            "Update, and mend it" if updates else "Add one, and mend it",
        ),
    ]


def _soak_buttons(creature: PastedCreature, choice: PasteChoice, change: SetChoice) -> Child:
    """Say whether a creature's SOAK is natural or armour, and let that be changed."""
    if not creature.armour:
        return None
    is_natural = bool(as_chosen(creature, choice).resistance.natural_soak) != choice.swaps_soak
    return option_buttons(
        f"Sort of SOAK: {creature.character.title}",
        {not is_natural: "Natural SOAK", is_natural: "Armour SOAK"},
        choice.swaps_soak,
        lambda swaps: change(choice._replace(swaps_soak=swaps)),
    )


def _describe_difference(difference: Difference) -> str:
    """Finish the sentence "In yours, …"."""
    if (difference.old, difference.new) == (PRESENT, NONE):
        return f"{difference.name} is added"
    if (difference.old, difference.new) == (NONE, PRESENT):
        return f"{difference.name} is missing"
    return f"{difference.name} is {difference.old}, not {difference.new}"


def _count_buttons(
    state: State, pasted: Character, choice: PasteChoice, change: SetChoice
) -> Child:
    """Ask how many of a foe to add; or whether to add a hero, or to update the one of that name."""
    title = f"How many: {pasted.title}"
    hero = None if choice.saved_as else saved_hero(state, pasted)
    if hero is None:
        counts = _FOE_COUNTS if pasted.foe else _HERO_COUNTS
        buttons = option_buttons(
            title, counts, choice.how_many, lambda count: change(choice._replace(how_many=count))
        )
        if pasted.foe:
            return [hint("How many of this foe join the fight?"), h("div.strip.counts", buttons)]
        return h("div", buttons)
    leave = choice._replace(how_many=0, if_saved=None)
    update = leave._replace(how_many=1)
    both = update._replace(if_saved="both")
    chosen = (both if choice.if_saved == "both" else update) if choice.how_many else leave
    names = {leave: "Leave out", update: "Update mine", both: "Keep both"}
    return h("div", option_buttons(title, names, chosen, change))


def _hero_changes(hero: Character, pasted: Character, creature: PastedCreature) -> Child:
    """List all that updating a hero would change, and the skills and weapons that would stay."""
    lines = []
    for each in character_differences(hero, assign_roll_ids(as_updated(hero, pasted, creature), 1)):
        change = {(PRESENT, NONE): "removed", (NONE, PRESENT): "added"}.get((each.old, each.new))
        lines.append(f"{each.name}: {change or f'{each.old} → {each.new}'}")
    if kept := ", ".join(named.title for named in rolls_not_pasted(hero, pasted)):
        lines.append(f"Kept, though not in the text: {kept}")
    if not lines:
        return hint(f"You have {hero.title} already, just as this sheet says.")
    return [
        hint(f"You have {hero.title} already. An update keeps all that the text does not give."),
        h("ul.attacks", [h("li", user_text(line)) for line in lines]),
    ]


def _grade_warning(creature: PastedCreature, pasted: Character) -> Child:
    """Say what limits a new hero's pools, if their sheet does not."""
    if pasted.foe or not creature.not_given >= {"grade", "cap"}:
        return None
    limit = f"grade {pasted.grade}, and rolls {cap_for_grade(pasted, pasted.grade)}d6 at most"
    return h("p.warn", f"No grade was read, so this hero starts at {limit}.")


def _side_buttons(
    state: State, creature: PastedCreature, choice: PasteChoice, change: SetChoice
) -> Child:
    """Ask whether a block is a hero's or a foe's, and tell a player what adding a foe does."""
    read_as_foe = creature.character.foe
    advice = None
    if choice.swaps_side is None:
        advice = hint("Is this a hero or a foe? The text does not say.")
    elif is_foe(creature, choice) and not state.is_gm:
        advice = hint("This is a foe. Adding or saving it makes this the GM’s phone.")
    if not creature.other_side:
        return advice
    names: dict[bool | None, str] = {read_as_foe: "A hero", not read_as_foe: "A foe"}
    buttons = option_buttons(
        f"Side: {creature.character.title}",
        names,
        choice.swaps_side,
        lambda swaps: change(PasteChoice(how_many=1, swaps_side=swaps)),
    )
    return [buttons, advice]


def _saved_already(
    state: State, pasted: Character, choice: PasteChoice, change: SetChoice
) -> Child:
    """Say if a creature of this name is saved. If it differs, ask which to use."""
    if mended := mended_version(state, choice):
        edit = button("narrow", opens(CHARACTER_SHEET, mended.id), "Edit")
        return row(hint("It is saved. Tap Add below to bring in your mended version."), edit)
    saved = saved_version(state, pasted)
    if saved is None:
        return None
    sentence = f"You have {saved.title} already."
    stored = state.records.need(Creature, saved.id)
    if saved != stored and saved == replace(stored, max_health=saved.max_health):
        sentence += " Its HEALTH will be filled in."
    elif saved != stored:
        sentence += " Its HEALTH, VULN and IMMUNE will be filled in."
    differences = character_differences(saved, assign_roll_ids(as_new_version(saved, pasted), 1))
    if not differences:
        return hint(sentence)
    listed = [_describe_difference(each) for each in differences]
    if len(listed) > _MOST_DIFFERENCES:
        listed[_MOST_DIFFERENCES:] = ["and more"]
    chosen = choice.if_saved or usual_choice(saved, pasted)
    buttons = option_buttons(
        f"Saved already: {pasted.title}",
        _IF_SAVED,
        chosen,
        lambda answer: change(choice._replace(if_saved=answer)),
    )
    return [hint(f"{sentence} In yours, {'; '.join(listed)}."), buttons]


def _creature_preview(
    state: State, index: int, creature: PastedCreature, choice: PasteChoice
) -> Element:
    """Show a stat block as it was understood, with the choice of how many to add."""
    character = as_chosen(creature, choice)
    change = do_with(set_choice, index, creature)
    hero = hero_to_update(state, creature, choice)
    attacks = [_attack_line(creature, named) for named in character.rolls if named.is_weapon]
    vuln, immune, _ = GAMES[character.game].combat.fighters.explain_resistances(character) or (
        "",
        "",
        [],
    )
    is_mended = mended_version(state, choice) is not None
    has_side = choice.swaps_side is not None
    can_mend = has_side and not is_mended
    return h(
        "section.block",
        h("h3", user_text(character.title)),
        None if is_mended else _side_buttons(state, creature, choice, change),
        _count_buttons(state, character, choice, change) if has_side else None,
        _hero_changes(hero, character, creature) if hero else None,
        None if hero or is_mended else _grade_warning(creature, character),
        _number_list(creature),
        resistance_lines(character),
        h("ul.attacks", attacks),
        _soak_buttons(creature, choice, change) if can_mend else None,
        _saved_already(state, character, choice, change) if has_side else None,
        _unused_text_warning(index, creature, updates=bool(hero)) if can_mend else None,
        h("small", user_text(" · ".join(creature.facts))),
        data_stat_block=True,
        data_name=character.name,
        data_defences=" ".join(_number_text(value, "?") for value in creature.defences),
        data_soak=_number_text(creature.armour),
        data_initiative=_number_text(creature.initiative),
        data_health=character.max_health or "",
        data_vuln=vuln,
        data_immune=immune,
    )


@draws(PASTE_SHEET)
def _paste_sheet(state: State, destination: Destination) -> SheetContent:
    try:
        pasted = creatures.find(pasted_text(state))
    except AplombError:  # the text is too long, which the field says when it is submitted
        pasted = ()
    form = text_form(PASTE_FIELD, "Open", do_with(open_pasted), small=bool(pasted))
    if not pasted:
        clipboard = button(
            "", do(request_effect, ReadClipboard(paste_from_clipboard)), "From the clipboard"
        )
        tip = (
            "An iPhone opens links in Safari, not in the installed app. Paste them here instead, "
            "and read QR codes with Scan, in the menu."
        )
        return SheetContent("Paste", form, clipboard if state.device.can_paste else None, hint(tip))
    choices = choices_made(state, pasted)
    previews = [
        _creature_preview(state, index, creature, choices[index])
        for index, creature in enumerate(pasted)
    ]
    count = sum(choice.how_many for choice in choices)
    add = do(add_chosen, destination) if count else None
    label = f"Add {plural(count, 'fighter')}" if count else "Choose how many of each"
    if not count and any(choice.swaps_side is None for choice in choices):
        label = "Choose a hero or a foe"
    pairs = list(zip(pasted, choices, strict=True))
    if heroes := [hero for pair in pairs if (hero := hero_to_update(state, *pair))]:
        label = f"Update {heroes[0].title if len(heroes) == 1 else f'{len(heroes)} heroes'}"
        if count > len(heroes):
            label += f", and add {plural(count - len(heroes), 'fighter')}"
    save = None
    if any(is_foe(*pair) for pair in pairs):
        save = button("narrow", do(save_all, destination), "Just save")
    return SheetContent(
        plural(len(pasted), "stat block"),
        form,
        *previews,
        hint("Gear and abilities are kept on the sheet as text, and are not applied."),
        h("div.built", save, button("primary.wide", add, label)),
    )
