"""The sheet in which a GM picks the stat or skill to be rolled."""

from collections.abc import Callable

from aplomb.app import State, Tap, do_with, go_back
from aplomb.features.check.sheets import CALL_SHEET, OTHER_SKILL_SHEET
from aplomb.features.rolling.challenge import set_called_roll
from aplomb.features.rolling.setup import set_own_call
from aplomb.features.rolling.state import current_setup
from aplomb.games.calls import Call, read_call
from aplomb.games.game import Game
from aplomb.games.mechanics import Pools
from aplomb.model import Character, name_key
from aplomb.ui import Child, SheetContent, button, draws, h, option_buttons, text_field


def _own_skills(state: State, game: Game) -> list[str]:
    """List the skills that this phone's heroes have and the game's list does not."""
    found: dict[str, str] = {}
    for hero in state.records.all(Character):
        if hero.game == game.key and not hero.foe:
            for named in hero.rolls:
                if hero.skill_named(named.title) and not game.skill_list().skill_named(named.title):
                    found.setdefault(name_key(named.title), named.title)
    return sorted(found.values(), key=name_key)


def call_chooser(
    state: State, game: Game, text: str, change: Callable[[str], Tap], finish: Callable[[str], Tap]
) -> Child:
    """Draw every way to name a roll. `change` leaves the sheet open, and `finish` closes it.

    In a game where any attribute can go with any skill, the two are picked one after the other.
    """
    call = read_call(game, text)
    combines = bool(game.mechanic(Pools))
    choose = change if combines else finish

    def choose_stat(stat: str) -> Tap:
        kept = call.skill if combines else ""
        return choose(Call("" if stat == call.stat else stat, kept).title)

    def choose_skill(skill: str) -> Tap:
        kept = call.stat if combines else ""
        return choose(Call(kept, "" if skill == call.skill else skill).title)

    def skill_buttons(title: str, names: list[str]) -> Child:
        options = option_buttons(title, {name: name for name in names}, call.skill, choose_skill)
        return [h("h3", title), options] if names else None

    groups: dict[str, list[str]] = {}
    for skill in game.skill_list().skills:
        groups.setdefault(f"{' or '.join(skill.stats)} skills", []).append(skill.name)
    stats = {stat: stat for stat in game.stats}
    return [
        option_buttons("Stat", stats, call.stat, choose_stat),
        skill_buttons("The party’s skills", _own_skills(state, game)),
        [skill_buttons(title, names) for title, names in groups.items()],
        text_field("Or type it", text, "stealth (AGI)" if combines else "Boat handling", change),
        h(
            "div.row.built",
            button("", finish(""), "Leave it open"),
            button("primary", finish(text), "Done"),
        ),
    ]


def _finish(state: State, stays: bool, name: str) -> State:
    if name != state.table.challenge.called_roll:
        state = set_called_roll(state, name)
    return go_back(state) if stays else state.back_at_table()


@draws(CALL_SHEET)
def _draw_call_sheet(state: State, stays: bool) -> SheetContent:
    text = state.table.challenge.called_roll
    chooser = call_chooser(
        state, state.game, text, do_with(set_called_roll), do_with(_finish, stays)
    )
    return SheetContent("What to roll", chooser)


def _finish_own_call(state: State, name: str) -> State:
    return set_own_call(state, name).back_at_table()


@draws(OTHER_SKILL_SHEET)
def _draw_other_skill_sheet(state: State) -> SheetContent:
    """Pick a roll for one character, and leave the challenge as it is."""
    text = current_setup(state).call
    chooser = call_chooser(
        state, state.game, text, do_with(set_own_call), do_with(_finish_own_call)
    )
    return SheetContent("Another skill, for this roll", chooser)
