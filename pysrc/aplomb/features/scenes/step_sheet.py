"""The sheet for editing one step of a scene. It can set everything that a link can hold."""

from collections import Counter
from collections.abc import Callable

from aplomb.app import State, Tap, do, do_with
from aplomb.features.check.call_sheet import call_chooser
from aplomb.features.countdowns.views import speed_buttons
from aplomb.features.creatures.list_sheets import creature_row, new_creature_buttons
from aplomb.features.creatures.sheets import CREATURES_SHEET, Destination
from aplomb.features.rolling.targets import label_field, target_chooser
from aplomb.features.scenes.editing import finish_step, scene_to_edit, set_step, set_step_secret
from aplomb.features.scenes.places import FIGHT_STEP_BUTTONS
from aplomb.features.scenes.scene_sheets import side_by_side, steps_to_edit
from aplomb.features.scenes.sheets import STEP_CALL_SHEET, STEP_SHEET
from aplomb.games.catalogue import GAMES, describe_step, kind_of
from aplomb.games.mechanics import Countdowns
from aplomb.games.secrets import can_be_secret
from aplomb.model import (
    Challenge,
    CheckStep,
    CountdownSpec,
    CountdownStep,
    Creature,
    FightStep,
    PartyStep,
    Scene,
    Step,
)
from aplomb.model.immutable import replace
from aplomb.ui import (
    Child,
    SheetContent,
    button,
    draws,
    h,
    hint,
    list_button,
    opens,
    option_buttons,
    row,
    stepper,
    text_area,
    toggle,
)

# Gives the tap that saves an edited step.
SetStep = Callable[[Step], Tap]


def _step_at(state: State, scene: Scene, index: int) -> Step:
    """Give one of a scene's steps. An index past the last gives a blank one, to be added."""
    if index < len(scene.steps):
        return scene.steps[index]
    return CheckStep(Challenge(scene.steps[-1].challenge.game if scene.steps else state.game.key))


def _call_of(step: Step) -> str:
    return step.party if isinstance(step, PartyStep) else step.challenge.called_roll


def _as_each_type(step: Step) -> dict[str, Step]:
    """Give what a step would become as each type that its game has, by the name of that type."""
    challenge = step.challenge
    game = GAMES[challenge.game]
    steps: dict[str, Step] = {
        kind.name: CheckStep(challenge.of_kind(kind.key), step.id) for kind in game.offered_kinds()
    }
    stat = _call_of(step) or next(iter(game.stats))
    check = replace(challenge.of_kind(game.kinds[0].key), called_roll="")
    steps["Party"] = PartyStep(check, step.id, party=stat)
    label_only = Challenge(game.key, label=challenge.label)
    if game.mechanic(Countdowns):
        spec = step.spec if isinstance(step, CountdownStep) else CountdownSpec()
        steps["Countdown"] = CountdownStep(label_only, step.id, spec=spec)
    if game.has_fights:
        foes = step.foes if isinstance(step, FightStep) else ()
        steps["Fight"] = FightStep(label_only, step.id, foes=foes)
    return steps


def _type_name(step: Step) -> str:
    """Name a step's type. A step for one roller is named after its kind of attempt."""
    names = {PartyStep: "Party", CountdownStep: "Countdown", FightStep: "Fight"}
    return names.get(type(step), kind_of(step.challenge).name)


def _move_to_game(step: Step, game_key: str) -> Step:
    """Give a step as it would be in a game. In another game it keeps only its label."""
    if game_key == step.challenge.game:
        return step
    return CheckStep(Challenge(game_key, label=step.challenge.label), step.id)


def _game_and_type_buttons(step: Step, change: SetStep) -> Child:
    game_names = {key: game.short_name for key, game in GAMES.items()}
    by_type = _as_each_type(step)
    type_names = {name: name for name in by_type}

    def become(other: Step) -> Tap:
        return change(replace(other, note=step.note))

    return [
        option_buttons(
            "Game", game_names, step.challenge.game, lambda key: become(_move_to_game(step, key))
        ),
        option_buttons("Kind", type_names, _type_name(step), lambda name: become(by_type[name])),
    ]


def _fight_fields(state: State, step: FightStep, destination: Destination) -> Child:
    """List the creatures in a step's fight with their numbers, and the ways to add more."""
    rows = [
        creature_row(creature, destination, f"{count} × {creature.title}")
        for creature_id, count in Counter(step.foes).items()
        if (creature := state.records.get(Creature, creature_id))
    ]
    return [
        hint("These foes join the fight when the step is played. Players never get them."),
        h("div.stack", rows),
        row(
            button("", opens(CREATURES_SHEET, destination), "Creatures"),
            new_creature_buttons(state, destination),
        ),
        FIGHT_STEP_BUTTONS.ask(state, step, destination),
    ]


def _countdown_fields(rules: Countdowns, step: CountdownStep, change: SetStep) -> Child:
    def set_spec(spec: CountdownSpec) -> Tap:
        return change(replace(step, spec=spec))

    spec = step.spec
    return [
        stepper("Dice", "at the start", spec.dice, lambda n: set_spec(replace(spec, dice=n))),
        speed_buttons(rules, spec, set_spec),
    ]


def _rival_fields(challenge: Challenge, change: Callable[[Challenge], Tap]) -> Child:
    """Draw the switch for rolling the other side's dice on this phone, and what they roll."""
    game = GAMES[challenge.game]
    without_rival = challenge.with_target(None)
    with_rival = replace(without_rival, rival=game.sizes.usual_at(3))
    switch = toggle(
        "Roll their dice here",
        "In place of a total that they have rolled.",
        challenge.rival is not None,
        lambda on: change(with_rival if on else without_rival),
    )
    if challenge.rival is None:
        return switch
    return [
        switch,
        stepper(
            f"Their {game.sizes.title.lower()}",
            "",
            challenge.rival,
            lambda n: change(replace(challenge, rival=n)),
        ),
        stepper(
            "Their adjustment",
            game.adjustments.many,
            challenge.rival_adjustment,
            lambda n: change(replace(challenge, rival_adjustment=n)),
        ),
    ]


def _challenge_fields(step: Step, change: SetStep, set_target: SetStep, choose_call: Tap) -> Child:
    """Draw the fields of a step that is rolled for. `set_target` is for a target's button."""
    challenge = step.challenge
    kind = kind_of(challenge)

    def set_challenge(edited: Challenge) -> Tap:
        return change(replace(step, challenge=edited))

    def set_needs(needs: int) -> Tap:
        # A single roll is shown as needing 1 success, but saved as 0.
        return set_challenge(replace(challenge, needs=0 if needs == 1 else needs))

    fields: list[Child] = []
    if not kind.is_for_fights:
        title = "Everyone rolls" if isinstance(step, PartyStep) else "What to roll"
        fields.append(list_button(title, _call_of(step) or "The player chooses.", choose_call))
    if kind.series:
        title = "Wins needed" if kind.series == "contest" else "Successes needed"
        fields.append(stepper(title, "", challenge.needs or 1, set_needs))
    if kind.has_rival:
        fields.append(_rival_fields(challenge, set_challenge))
    if kind.target_type != "none" and challenge.rival is None:
        title = "Difficulty" if kind.target_type == "ladder" else kind.target_name
        chooser = target_chooser(
            challenge,
            lambda target: set_target(replace(step, challenge=challenge.with_target(target))),
            lambda typed: set_challenge(challenge.with_target(typed)),
        )
        fields += [h("h3", title), chooser]
    return fields


def _secrecy_switch(scene: Scene, step: Step) -> Child:
    """Draw the switch that keeps one step's target secret, where it would make a difference."""
    challenge = step.challenge
    if scene.secret or not (
        can_be_secret(challenge) and (challenge.secret or challenge.has_target)
    ):
        return None
    change = do_with(set_step_secret, scene, step.id)
    return toggle("Keep the target secret", "", challenge.secret, change)


@draws(STEP_SHEET)
def _step_sheet(state: State, scene_id: str, index: int) -> SheetContent:
    """Draw the editor for a step. An index past the last shows a blank step to add."""
    scene = scene_to_edit(state, scene_id)
    change = do_with(set_step, scene, index)
    step = _step_at(state, scene, index)
    countdown_rules = GAMES[step.challenge.game].mechanic(Countdowns)
    if isinstance(step, FightStep):
        fields = _fight_fields(state, step, Destination(scene_id, index))
    elif isinstance(step, CountdownStep) and countdown_rules:
        fields = _countdown_fields(countdown_rules, step, change)
    else:
        choose_call = opens(STEP_CALL_SHEET, scene_id, index)
        # With the chances in view, the GM can try one target after another.
        set_target = change if state.device.wide else do_with(finish_step, scene, index)
        fields = _challenge_fields(step, change, set_target, choose_call)
    description = h("p", describe_step(step, labelled=False))
    body: Child = [
        label_field(step.challenge, lambda edited: change(replace(step, challenge=edited))),
        text_area(
            "Note", step.note, "Only you see it", lambda note: change(replace(step, note=note))
        ),
        _game_and_type_buttons(step, change),
        _secrecy_switch(scene, step),
        fields,
        h("div.built", description, button("primary", do(finish_step, scene, index, step), "Done")),
    ]
    if state.device.wide:
        body = side_by_side(steps_to_edit(state, scene, index), body)
    return SheetContent(f"Step {index + 1}", body)


@draws(STEP_CALL_SHEET)
def _step_call_sheet(state: State, scene_id: str, index: int) -> SheetContent:
    """Ask which stat or skill a step calls for."""
    scene = scene_to_edit(state, scene_id)
    step = _step_at(state, scene, index)
    game = GAMES[step.challenge.game]

    def calling(name: str) -> Step:
        if isinstance(step, PartyStep):  # a party must be told what to roll
            return replace(step, party=name or next(iter(game.stats)))
        return replace(step, challenge=replace(step.challenge, called_roll=name))

    chooser = call_chooser(
        state,
        game,
        _call_of(step),
        change=lambda name: do(set_step, scene, index, calling(name)),
        finish=lambda name: do(finish_step, scene, index, calling(name)),
    )
    return SheetContent("What to roll", chooser)
