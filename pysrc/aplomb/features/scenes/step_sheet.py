"""The sheet for one step of a scene. It takes everything that a link can hold."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.app.navigation import go_back
from aplomb.app.state import State
from aplomb.app.taps import Tap, do, do_with
from aplomb.features.characters.sheets import PASTE_SHEET
from aplomb.features.check.target_sheets import label_field, target_chooser
from aplomb.features.countdowns.views import speed_choice
from aplomb.features.fight.fighters import new_foe_for
from aplomb.features.scenes.editing import finish_step, set_step, set_step_secret
from aplomb.features.scenes.sheets import STEP_SHEET
from aplomb.games.catalogue import GAMES, describe_step, kind_of
from aplomb.games.mechanics import Countdowns
from aplomb.model.attempts import Challenge
from aplomb.model.characters import Character
from aplomb.model.scenes import (
    CheckStep,
    CountdownSpec,
    CountdownStep,
    FightStep,
    PartyStep,
    Scene,
    Step,
)
from aplomb.ui.fields import stepper, text_field
from aplomb.ui.sheets import SheetContent, draws, opens
from aplomb.ui.tree import Child, h
from aplomb.ui.widgets import button, hint, option_buttons, row, toggle

SetStep = Callable[[Step], Tap]


def _as_each_type(step: Step) -> dict[str, Step]:
    """Give what a step would become as each type that its game has, by the name of that type."""
    challenge, game = step.challenge, GAMES[step.challenge.game]
    label_only = Challenge(game.key, label=challenge.label)
    steps: dict[str, Step] = {
        kind.name: CheckStep(challenge.of_kind(kind.key), step.id) for kind in game.offered_kinds()
    }
    stat = step.party if isinstance(step, PartyStep) else next(iter(game.stats))
    steps["Party"] = PartyStep(challenge.of_kind(game.kinds[0].key), step.id, party=stat)
    if game.mechanic(Countdowns):
        spec = step.spec if isinstance(step, CountdownStep) else CountdownSpec()
        steps["Countdown"] = CountdownStep(label_only, step.id, spec=spec)
    if game.has_fights:
        foes = step.foes if isinstance(step, FightStep) else ()
        steps["Fight"] = FightStep(label_only, step.id, foes=foes)
    return steps


def _type_name(step: Step) -> str:
    names = {PartyStep: "Party", CountdownStep: "Countdown", FightStep: "Fight"}
    return names.get(type(step), kind_of(step.challenge).name)


def _in_game(step: Step, game_key: str) -> Step:
    """Move a step to a game. Only its label means anything in another."""
    if game_key == step.challenge.game:
        return step
    return CheckStep(Challenge(game_key, label=step.challenge.label), step.id)


def _step_types(step: Step, change: SetStep) -> Child:
    games, types = {key: game.short_name for key, game in GAMES.items()}, _as_each_type(step)
    names = {name: name for name in types}
    return [
        option_buttons("Game", games, step.challenge.game, lambda key: change(_in_game(step, key))),
        option_buttons("Kind", names, _type_name(step), lambda name: change(types[name])),
    ]


def _foes(state: State, step: FightStep, change: SetStep) -> Child:
    game = GAMES[step.challenge.game]

    def having(record_id: str) -> Callable[[bool], Tap]:
        others = tuple(each for each in step.foes if each != record_id)
        return lambda on: change(replace(step, foes=(*others, record_id) if on else others))

    foes = [
        toggle(
            character.title,
            game.combat.describe_fighter(character),
            character.id in step.foes,
            having(character.id),
        )
        for character in state.records.all(Character)
        if character.foe and character.game == game.key
    ]
    paste = button("", opens(PASTE_SHEET, True), "Paste…") if game.combat.attack_example else None
    return [
        hint("These foes join the fight when the step is played. They stay on this phone."),
        foes,
        row(button("", do(new_foe_for, game.key), "New foe"), paste),
    ]


def _other_side(challenge: Challenge, change: Callable[[Challenge], Tap]) -> Child:
    game, rival = GAMES[challenge.game], challenge.rival
    rolling = replace(challenge.with_target(None), rival=game.sizes.usual_at(3))
    switch = toggle(
        "Roll their dice here",
        "In place of a total that they have rolled.",
        rival is not None,
        lambda on: change(rolling if on else challenge.with_target(None)),
    )
    if rival is None:
        return switch
    return [
        switch,
        stepper(
            f"Their {game.sizes.title.lower()}",
            "",
            rival,
            lambda n: change(replace(challenge, rival=n)),
        ),
        stepper(
            "Their adjustment",
            game.adjustments.many,
            challenge.rival_adjustment,
            lambda n: change(replace(challenge, rival_adjustment=n)),
        ),
    ]


def _roll(step: Step, change: SetStep, finish: SetStep) -> Child:
    challenge, kind = step.challenge, kind_of(step.challenge)

    def facing(edited: Challenge) -> Tap:
        return change(replace(step, challenge=edited))

    party = needs = target = None
    if isinstance(step, PartyStep):
        example = "Stealth"
        party = text_field(
            "Everyone rolls",
            step.party,
            example,
            lambda name: change(replace(step, party=name or "?")),
        )
    if kind.series:
        title = "Wins needed" if kind.series == "contest" else "Successes needed"
        needs = stepper(
            title,
            "",
            challenge.needs or 1,
            lambda n: facing(replace(challenge, needs=0 if n == 1 else n)),
        )
    if kind.target_type != "none" and challenge.rival is None:
        target = [
            h("h3", "Difficulty" if kind.target_type == "ladder" else kind.target_name),
            target_chooser(
                challenge,
                lambda n: finish(replace(step, challenge=challenge.with_target(n))),
                lambda n: facing(challenge.with_target(n)),
            ),
        ]
    return [party, needs, _other_side(challenge, facing) if kind.has_rival else None, target]


def _secrecy(scene: Scene, step: Step) -> Child:
    challenge = step.challenge
    if (
        scene.secret
        or not (challenge.secret or challenge.has_target)
        or kind_of(challenge).target_type == "stat"
    ):
        return None
    return toggle(
        "Keep the target secret", "", challenge.secret, do_with(set_step_secret, scene, step.id)
    )


@draws(STEP_SHEET)
def _step(state: State, record_id: str, index: int) -> SheetContent:
    scene = state.need(Scene, record_id)
    steps, change = scene.steps, do_with(set_step, scene, index)
    game = steps[-1].challenge.game if steps else state.game.key
    step = steps[index] if index < len(steps) else CheckStep(Challenge(game))
    countdowns = GAMES[step.challenge.game].mechanic(Countdowns)
    if isinstance(step, FightStep):
        body = _foes(state, step, change)
    elif isinstance(step, CountdownStep) and countdowns:
        spec = step.spec
        body = [
            stepper(
                "Dice",
                "at the start",
                spec.dice,
                lambda n: change(replace(step, spec=replace(spec, dice=n))),
            ),
            speed_choice(countdowns, spec, lambda each: change(replace(step, spec=each))),
        ]
    else:
        body = _roll(step, change, do_with(finish_step, scene, index))
    return SheetContent(
        f"Step {index + 1}",
        [
            label_field(step.challenge, lambda edited: change(replace(step, challenge=edited))),
            _step_types(step, change),
            _secrecy(scene, step),
            body,
            h(
                "div.built",
                h("p", describe_step(step, labelled=False)),
                button("primary", do(go_back), "Done"),
            ),
        ],
    )
