"""The middle of the screen: the challenge line, the tasks and countdowns, and the card."""

from typing import NamedTuple

from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.card_view import check_card, plain_dice_strip
from aplomb.features.check.challenge import finish_help, set_game
from aplomb.features.check.planning import CheckPlanner, current_call
from aplomb.features.check.state import card_is_current, rolls_on_card, shown_card
from aplomb.features.countdowns import sheets as countdowns_sheets
from aplomb.features.countdowns import views as countdowns_views
from aplomb.features.fight.attack import card as fight_attack_card
from aplomb.features.links.sheets import SHARE_SHEET
from aplomb.features.party import card_view as party_card_view
from aplomb.features.scenes import playing as scenes_playing
from aplomb.features.scenes import sheets as scenes_sheets
from aplomb.features.tasks import views as tasks_views
from aplomb.games.catalogue import GAMES, describe_target, kind_of
from aplomb.games.mechanics import Countdowns
from aplomb.model.attempts import Challenge
from aplomb.model.rolls import Roll
from aplomb.model.scenes import CountdownStep, FightStep, PartyStep, Scene
from aplomb.shell.sheets import CHALLENGE_SHEET
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, icon, list_button, user_text


def scene_button(state: State) -> Element | None:
    """Draw the button that goes on to the next step, if a scene is being played."""
    scene = state.records.get(Scene, state.table.scene)
    if scene is None or state.table.check.suspended:
        return None
    index, is_on_step = scenes_playing.scene_position(state, scene)
    # If the step in play has been deleted, `index` is already that of the next one.
    next_index = index + 1 if is_on_step else index
    count = len(scene.steps)
    return button(
        "chip",
        do(scenes_playing.go_to_step, scene.id, next_index),
        h("small", f"{index + 1} of {count}" if is_on_step else "Deleted"),
        " ",
        h("b", "Next" if next_index < count else "End"),
    )


def _challenge_title(state: State) -> Element:
    """Draw the challenge's label and target, as a button that opens its sheet or its scene's."""
    challenge = state.table.challenge
    attempt = CheckPlanner.of(state).attempt(None)
    remarks = [mechanic.remark(attempt) for mechanic in state.game.mechanics]
    facts = [describe_target(challenge), *filter(None, remarks)]
    if call := current_call(state):
        is_for_party = isinstance(state.step, PartyStep)
        facts.insert(0, f"Everyone: {call.title}" if is_for_party else call.title)
    title = challenge.label or facts.pop(0)
    if challenge.secret and challenge.has_target:
        facts.insert(0, "secret")  # first, since a long line is cut short
    scene = state.records.get(Scene, state.table.scene)
    return button(
        "title",
        opens(scenes_sheets.STEPS_SHEET if scene else CHALLENGE_SHEET),
        h("b", title, dir="auto", data_cut=bool(challenge.label or call)),
        " ",
        h("small", " · ".join(facts), data_cut=bool(call)),
    )


def challenge_line(state: State) -> Element:
    """Draw the line that says what is being rolled for. The Fight tab hides it."""
    challenge = state.table.challenge
    if state.table.check.suspended:
        first_button = button("primary", do(finish_help), "Done helping")
    else:
        first_button = button("drop", opens(CHALLENGE_SHEET), kind_of(challenge).name, icon("down"))
    return h(
        "section.challenge",
        first_button,
        _challenge_title(state),
        h("span.slot", scene_button(state)),
        button("quiet", opens(SHARE_SHEET), "Share"),
        aria_label="Challenge",
        hidden=state.table.fighting,
        data_challenge=True,
        data_game=state.game.key,
        data_target="" if challenge.target is None else challenge.target,
    )


def ongoing_row(state: State) -> Child:
    """Draw the row of tasks and countdowns. Neither feature is loaded until it has something."""
    tasks: list[Element] = []
    countdowns: list[Element] = []
    if state.records.keys("task:"):
        tasks = tasks_views.task_buttons(state)
    if state.game.mechanic(Countdowns) and state.records.keys("countdown:"):
        countdowns = countdowns_views.countdown_buttons(state, sharing_the_row=bool(tasks))
    if not (tasks or countdowns):
        return None
    # The task on the table is first among the tasks, and goes before the countdowns too.
    leading = 1 if state.table.task and not state.table.fighting else 0
    buttons = h("div.slide", tasks[:leading], countdowns, tasks[leading:])
    manage = button(
        "tool", opens(countdowns_sheets.COUNTDOWNS_SHEET), icon("dots"), aria_label="Countdowns"
    )
    return h("div.ongoing-row", buttons, manage if countdowns else None)


def _has_party(state: State) -> bool:
    return len(state.heroes) > 1


def party_button(state: State) -> Element | None:
    """Draw the button that rolls a party step, if this phone has a party to roll for."""
    if isinstance(state.step, PartyStep) and _has_party(state):
        return party_card_view.everyone_rolls_button(state, state.step.party)
    return None


def _step_instructions(state: State) -> Element | None:
    """Say what a link or a scene has asked for, if that is more than one roll."""
    match state.step:
        case FightStep():
            return h("p", "It is under Fight.")
        case CountdownStep():
            return h("p", "Tap the countdown once a turn.")
        case PartyStep(party=name) if _has_party(state):
            return h("p", "Everyone rolls ", user_text(name), ". One tap below rolls for them all.")
        case PartyStep(party=name):
            return h("p", "Everyone rolls ", user_text(name), ". Call out your total.")
    return None


def _challenge_hint(state: State) -> str:
    """Give the one thing that a player most needs to know before rolling for this challenge."""
    challenge = state.table.challenge
    kind = kind_of(challenge)
    if state.table.check.suspended:
        return "Each helper rolls in turn."
    if challenge.secret and not challenge.has_target:
        return "The GM has the target."
    if challenge.needs and kind.series == "contest":
        return "A tied round goes to nobody."
    if kind.target_type == "ladder":
        return "Pick a difficulty." if challenge.target is None else "The difficulty is set."
    return kind.hint


class GameChoice(NamedTuple):
    """Whether the first visit's question has been answered, even with the game that was set."""

    is_made: bool = False


def _choose_game(state: State, game_key: str) -> State:
    return set_game(state, game_key).with_selection(GameChoice(is_made=True))


def _is_first_visit(state: State) -> bool:
    """Say whether nothing has been rolled, set or saved here, so that the game is still open."""
    is_blank = state.table.challenge == Challenge(state.game.key) and not state.table.step
    return is_blank and not (state.table.last_roll_number or state.records.keys("character:"))


def _game_offer(state: State) -> Element:
    games = [
        list_button(game.name, game.tagline, do(_choose_game, key), game is state.game)
        for key, game in GAMES.items()
    ]
    return h(
        "div.welcome.games",
        h("h2", "Which game?"),
        games,
        h("p", "Then pick a difficulty below, and roll."),
        key="welcome",
        tabindex=-1,
    )


def _awaits_totals(state: State) -> bool:
    """Say whether this is the GM's phone, with a challenge that players call out totals for."""
    challenge = state.table.challenge
    if challenge.secret and challenge.has_target:
        return True
    return isinstance(state.step, PartyStep) and _has_party(state)


def _welcome(state: State) -> Element:
    """Draw what takes the place of the card until the challenge has been rolled for."""
    if _is_first_visit(state) and not state.selection(GameChoice).is_made:
        return _game_offer(state)
    challenge = state.table.challenge
    title = describe_target(challenge) if rolls_on_card(state) else state.game.name
    to_tap = "what to roll" if state.character else state.game.sizes.prompt
    advice = f"{_challenge_hint(state)} Tap {to_tap} below."
    if call := current_call(state):
        advice = f"{_challenge_hint(state)} Roll {call.title}."
    return h(
        "div.welcome",
        h("i.emblem", aria_hidden=True),
        h("h2", user_text(challenge.label or title), data_cut=True),
        _step_instructions(state) or h("p", advice),
        party_card_view.called_totals_button() if _awaits_totals(state) else None,
        key="welcome",
        tabindex=-1,
    )


def _draw_card(state: State, rolls: list[Roll]) -> Element:
    """Draw one or more rolls as a party's card, an attack's or a check's."""
    if len(rolls) > 1 or shown_card(state).party:
        target = state.table.challenge.target
        return party_card_view.party_card(rolls, card_is_current(state), target)
    if rolls[0].attempt.attack:
        return fight_attack_card.attack_card(rolls[0], can_take_out=False)
    return check_card(rolls[0])


def roll_stage(state: State) -> Element:
    """Draw the Roll tab's latest card or its welcome, with any plain dice beneath."""
    rolls = [roll for roll in rolls_on_card(state) if roll.attempt.challenge.game == state.game.key]
    plain_dice = plain_dice_strip(state)
    card = _draw_card(state, rolls) if rolls else _welcome(state)
    if rolls and not card_is_current(state):
        earlier = h("section.earlier", h("h3", "Earlier"), card, aria_label="An earlier challenge")
        return h("div.stage.moved-on", _welcome(state), earlier, plain_dice)
    selector = "div.stage.hurt" if plain_dice else "div.stage"
    # Switching between two animations makes each new card move, even if it repeats the last.
    return h(selector, card, plain_dice, data_deal=state.cards_shown % 2)
