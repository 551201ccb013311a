"""The sheet that shows a hero, a foe or a creature to be read, and rolls their stats and skills."""

from aplomb.app import State, do
from aplomb.features.characters.actions import play_as, set_named_roll
from aplomb.features.characters.list_pickers import as_named_roll
from aplomb.features.characters.list_sheets import edit_button
from aplomb.features.characters.mechanic_fields import resistance_lines
from aplomb.features.characters.roll_editor import describe_damage
from aplomb.features.characters.sheets import CHARACTERS_SHEET, OVERVIEW_SHEET
from aplomb.features.characters.standing import health_figure, points_and_luck
from aplomb.features.rolling.challenge import show_table
from aplomb.features.rolling.choices import called_choice, find_choice
from aplomb.features.rolling.making import roll_check
from aplomb.features.rolling.setup import set_own_call
from aplomb.features.rolling.sheets import ATTRIBUTE_SHEET
from aplomb.games import calls
from aplomb.games.catalogue import GAMES
from aplomb.games.mechanics import Pools, RollChoice
from aplomb.model import Character, Creature, name_key, signed
from aplomb.model.immutable import replace
from aplomb.ui import Child, Element, SheetContent, button, draws, h, hint, opens, user_text

# The `ref` of a skill that every hero has, and that is not among this one's own rolls.
_COMMON_SKILL = "common"


def _roll(state: State, character_id: str, choice: RollChoice) -> State:
    """Make one of a character's rolls on the Roll tab, or first ask which attribute it uses."""
    if character_id != state.roller_id:
        state = play_as(state, character_id)
    if state.table.fighting:
        state = show_table(state, False)
    if choice.ref == _COMMON_SKILL:
        state = set_own_call(state, choice.name)
    # The button for a roll that the GM has called for stands in for the character's own.
    called = called_choice(state)
    ref = called.ref if called and called.name == choice.name else choice.ref
    if find_choice(state, ref).attribute_choices:
        return state.with_sheet(ATTRIBUTE_SHEET, str(ref))
    return roll_check(state, ref)


def _tile(character: Character, choice: RollChoice, name: str, detail: Child) -> Element:
    """Draw a stat or a skill. A creature's does not roll, since only its fighters do."""
    text = [h("b", user_text(name)), " ", detail]
    if isinstance(character, Creature):
        return h("div.trait", text)
    return button("trait", do(_roll, character.id, choice), text)


def _standing(state: State, character: Character) -> Child:
    game = GAMES[character.game]
    figures = []
    if figure := health_figure(state, character):
        figures.append([h("b", figure), " ", game.combat.health.name])
    if not (state.is_kept_elsewhere(character.id) or isinstance(character, Creature)):
        for fact in points_and_luck(character):
            amount, _, name = fact.partition(" ")
            figures.append([h("b", amount), " ", name])
    return [
        h("div.standing", [h("p", figure) for figure in figures]) if figures else None,
        h("p", game.combat.fighters.describe_in_full(character)) if game.has_fights else None,
        resistance_lines(character) if game.has_fights else None,
    ]


def _stats(character: Character, choices: list[RollChoice]) -> Element:
    by_name = {choice.ref: choice for choice in choices}
    has_pools = GAMES[character.game].mechanic(Pools)
    tiles = []
    for stat in character.stats:
        if choice := by_name.get(stat.name):
            modifier = f"modifier {signed(stat.modifier)}" if stat.modifier else ""
            aside = f"{choice.size}d6" if has_pools else modifier
            detail = h("span", h("b", str(stat.value)), [" ", h("small", aside)] if aside else None)
            tiles.append(_tile(character, choice, stat.title, detail))
    return h("div.stat-tiles", tiles)


def _pin_button(character: Character, index: int) -> Element:
    named = character.rolls[index]
    action = do(set_named_roll, character, index, replace(named, pinned=not named.pinned))
    word = "Pinned" if named.pinned else "Pin"
    label = f"{word} {named.title}"
    return button("pin", action, word, aria_label=label, aria_pressed=named.pinned)


def _common_skills(character: Character) -> list[tuple[str, Element]]:
    """Name and draw the skills that every hero has, except any that this one has as their own."""
    game = GAMES[character.game]
    rows = []
    for skill in game.skill_list().skills:
        if skill.is_common and not (character.foe or character.skill_named(skill.name)):
            choice = calls.choice_for(game, character, calls.Call(skill=skill.name))
            detail = h("small", game.describe(character, as_named_roll(skill, 0)))
            tile = _tile(character, choice._replace(ref=_COMMON_SKILL), skill.name, detail)
            rows.append((skill.name, h("div", tile)))
    return rows


def _skills(character: Character, choices: list[RollChoice]) -> Child:
    """List the skills by name. One with no attribute of its own asks for one each time."""
    game = GAMES[character.game]
    by_ref = {choice.ref: choice for choice in choices}
    rows = []
    for index, named in enumerate(character.rolls):
        if choice := by_ref.get(f"#{index}"):
            detail = game.describe(character, named)
            if game.mechanic(Pools):
                detail = f"+{choice.size}d6" if choice.attribute_choices else f"{choice.size}d6"
            tile = _tile(character, choice, choice.name, h("small", detail))
            pin = None if character.foe else _pin_button(character, index)
            rows.append((named.title, h("div", tile, pin)))
    rows += _common_skills(character)
    if not rows:
        return None
    advice = "" if character.foe else "A tap rolls. Pinned skills come first on the Roll tab."
    tiles = [tile for _, tile in sorted(rows, key=lambda row: name_key(row[0]))]
    return [h("h3", "Skills"), h("div.skill-tiles", tiles), hint(advice)]


def weapon_list(character: Character) -> Child:
    """List a character's weapons, each with its dice and what it does."""
    game = GAMES[character.game]
    items = [
        h(
            "li",
            h("b", user_text(named.title)),
            " ",
            user_text(f"{game.describe(character, named)} · {describe_damage(game, named)}"),
        )
        for named in character.rolls
        if named.is_weapon
    ]
    title = "Attacks" if character.foe else "Weapons"
    return [h("h3", title), h("ul.weapons", items)] if items else None


def _notes(state: State, character: Character) -> Child:
    """Draw a character's notes and pasted text, and then those of the creature that they are."""
    writers = filter(None, (character, state.records.get(Creature, character.creature)))
    texts = [text for each in writers for text in (each.own_notes, each.prose) if text]
    paragraphs = [h("p.written", text, dir="auto") for text in texts]
    return [h("h3", "Notes"), paragraphs] if texts else None


@draws(OVERVIEW_SHEET)
def _overview_sheet(state: State, character_id: str) -> SheetContent:
    character = state.need(Character, character_id)
    choices = GAMES[character.game].roll_choices(character)
    rolls = [_stats(character, choices), _skills(character, choices)]
    weapons = weapon_list(character)
    is_chosen = character_id == state.roller_id
    return SheetContent(
        character.title,
        _standing(state, character),
        [weapons, rolls] if character.foe else [rolls, weapons],
        _notes(state, character),
        h(
            "div.row.built.sheet-foot",
            button("", opens(CHARACTERS_SHEET), "Change character") if is_chosen else None,
            edit_button(character),
        ),
    )
