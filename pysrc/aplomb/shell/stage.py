from aplomb.app.state import State
from aplomb.app.taps import do
from aplomb.features.check.card_view import check_card, plain_dice_strip
from aplomb.features.check.challenge import finish_help
from aplomb.features.check.planning import CheckPlanner
from aplomb.features.check.state import card_is_current, rolls_on_card, shown_card
from aplomb.features.countdowns import sheets as countdowns_sheets
from aplomb.features.countdowns import views as countdowns_views
from aplomb.features.fight import attack_card as fight_attack_card
from aplomb.features.links.sheets import SHARE_SHEET
from aplomb.features.party import card_view as party_card_view
from aplomb.features.scenes import playing as scenes_playing
from aplomb.features.scenes import sheets as scenes_sheets
from aplomb.features.tasks import views as tasks_views
from aplomb.games.catalogue import describe_target, kind_of
from aplomb.games.mechanics import Countdowns
from aplomb.model.rolls import Roll
from aplomb.model.scenes import CountdownStep, FightStep, PartyStep, Scene
from aplomb.shell.sheets import CHALLENGE_SHEET
from aplomb.ui.sheets import opens
from aplomb.ui.tree import Child, Element, h
from aplomb.ui.widgets import button, icon, user_text


def _invitation(state: State) -> Element | None:
    """Say what a link or a scene has asked for, if that is more than one roll."""
    match state.step:
        case FightStep():
            return h("p", "It is under Fight.")
        case CountdownStep():
            return h("p", "Tap the countdown once a turn.")
        case PartyStep(party=name) if len(state.heroes) > 1:
            return party_card_view.party_invitation(state, name)
        case PartyStep(party=name):
            return h("p", "Everyone rolls ", user_text(name), ". Call out your total.")
    return None


def _single_card(roll: Roll) -> Element:
    if roll.attempt.attack:
        return fight_attack_card.attack_card(roll, can_take_out=False)
    return check_card(roll)


def _welcome(state: State) -> Element:
    challenge, game = state.table.challenge, state.game
    first = kind_of(challenge).hint
    if kind_of(challenge).target_type == "ladder":
        first = "Pick a difficulty." if challenge.target is None else "The difficulty is set."
    if challenge.needs and kind_of(challenge).series == "contest":
        first = "A tied round goes to nobody."
    if challenge.secret and not challenge.has_target:
        first = "The GM has the target."
    below = "a roll" if state.character else game.sizes.prompt
    title = describe_target(challenge) if rolls_on_card(state) else game.name
    return h(
        "div.welcome",
        h("i.emblem", aria_hidden=True),
        h("h2", user_text(challenge.label or title), data_cut=True),
        _invitation(state) or h("p", f"{first} Tap {below} below to roll."),
        key="welcome",
        tabindex=-1,
    )


def roll_stage(state: State) -> Element:
    rolls = [roll for roll in rolls_on_card(state) if roll.attempt.challenge.game == state.game.key]
    damage_result = plain_dice_strip(state)
    if rolls[1:] or (rolls and shown_card(state).party):
        shown = party_card_view.party_card(
            rolls, card_is_current(state), state.table.challenge.target
        )
    else:
        shown = _single_card(rolls[0]) if rolls else _welcome(state)
    if rolls and not card_is_current(state):
        earlier = h("section.earlier", h("h3", "Earlier"), shown, aria_label="An earlier challenge")
        return h("div.stage.moved-on", _welcome(state), earlier, damage_result)
    return h(
        "div.stage.hurt" if damage_result else "div.stage",
        shown,
        damage_result,
        data_deal=state.cards_shown % 2,
    )


def scene_button(state: State) -> Element | None:
    scene = state.records.get(Scene, state.table.scene)
    if scene is None or state.table.check.suspended:
        return None
    (index, there), count = scenes_playing.scene_position(state, scene), len(scene.steps)
    return button(
        "chip",
        do(scenes_playing.go_to_step, scene.id, index + there),
        h("small", f"{index + 1} of {count}" if there else "Deleted"),
        " ",
        h("b", "Next" if index + there < count else "End"),
    )


def ongoing_row(state: State) -> Child:
    """Draw the row of tasks and countdowns. Neither is imported until there is one."""
    tasks: list[Element] = []
    countdowns: list[Element] = []
    if state.records.keys("task:"):
        tasks = tasks_views.task_buttons(state)
    if state.game.mechanic(Countdowns) and state.records.keys("countdown:"):
        countdowns = countdowns_views.countdown_buttons(state, sharing_the_row=bool(tasks))
    if not (tasks or countdowns):
        return None
    first = 1 if state.table.task and not state.table.fighting else 0  # the task on the table
    manage = button(
        "tool", opens(countdowns_sheets.COUNTDOWNS_SHEET), icon("dots"), aria_label="Countdowns"
    )
    return h(
        "div.fuses",
        h("div.slide", tasks[:first], countdowns, tasks[first:]),
        manage if countdowns else None,
    )


def challenge_line(state: State) -> Element:
    challenge, game = state.table.challenge, state.game
    attempt = CheckPlanner.of(state).attempt(None)
    remarks = [mechanic.remark(attempt) for mechanic in game.mechanics]
    remarks += ["secret"] * (challenge.secret and challenge.has_target)
    facts = [describe_target(challenge), *filter(None, remarks)]
    title = challenge.label or facts.pop(0)
    if state.table.check.suspended:
        kind = button("primary", do(finish_help), "Done helping")
    else:
        kind = button("drop", opens(CHALLENGE_SHEET), kind_of(challenge).name, icon("down"))
    return h(
        "section.challenge",
        kind,
        button(
            "title",
            opens(
                scenes_sheets.STEPS_SHEET
                if state.records.get(Scene, state.table.scene)
                else CHALLENGE_SHEET
            ),
            h("b", title, dir="auto", data_cut=bool(challenge.label)),
            " ",
            h("small", " · ".join(facts)),
        ),
        h("span.slot", scene_button(state)),
        button("quiet", opens(SHARE_SHEET), "Share"),
        aria_label="Challenge",
        hidden=state.table.fighting,
        data_challenge=True,
        data_game=game.key,
        data_target="" if challenge.target is None else challenge.target,
    )
