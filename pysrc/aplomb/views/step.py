"""The sheet for one step of a scene. It takes everything that a link can hold."""

from collections.abc import Callable
from dataclasses import replace

from aplomb.games.catalogue import GAMES, describe_step, kind_of
from aplomb.games.mechanics import Countdowns
from aplomb.model import Challenge, Character, Fuse, Scene, Step
from aplomb.table import sheets
from aplomb.table.actions import scenes as act
from aplomb.table.actions.cast import new_foe_for
from aplomb.table.actions.screen import back
from aplomb.table.actions.secrets import set_step_secret
from aplomb.table.state import State
from aplomb.table.taps import Tap, asking, do
from aplomb.views.challenge import label_field, target_chooser
from aplomb.views.countdowns import speed_choice
from aplomb.views.fields import stepper, text_field
from aplomb.views.panels import Panel, draws, sheet
from aplomb.views.tree import Child, h
from aplomb.views.widgets import button, hint, options, row, toggle

Set = Callable[[Step], Tap]


def _sorts(step: Step, set: Set) -> Child:
    challenge, game = step.challenge, GAMES[step.challenge.game]
    plain = Step(Challenge(game.key, label=challenge.label), step.id)
    check = replace(plain, challenge=challenge.of_kind(game.kinds[0].key))
    sorts = {
        kind.name: replace(plain, challenge=challenge.of_kind(kind.key)) for kind in game.offered()
    }
    sorts["Party"] = replace(check, party=step.party or next(iter(game.stats)))
    if game.mechanic(Countdowns):
        sorts["Countdown"] = replace(plain, fuse=step.fuse or Fuse())
    if game.fights:
        sorts["Fight"] = replace(plain, fight=True, foes=step.foes)
    chosen = (
        "Fight"
        if step.fight
        else "Countdown"
        if step.fuse
        else "Party"
        if step.party
        else kind_of(challenge).name
    )
    games = {key: each.short_name for key, each in GAMES.items()}
    return [
        options(
            "Game",
            games,
            game.key,
            lambda key: set(
                step
                if key == game.key
                else replace(plain, challenge=Challenge(key, label=challenge.label))
            ),
        ),
        options("Kind", {name: name for name in sorts}, chosen, lambda name: set(sorts[name])),
    ]


def _foes(state: State, step: Step, set: Set) -> Child:
    game = GAMES[step.challenge.game]

    def having(id: str) -> Callable[[bool], Tap]:
        others = tuple(each for each in step.foes if each != id)
        return lambda on: set(replace(step, foes=(*others, id) if on else others))

    foes = [
        toggle(who.title, game.combat.outline(who), who.id in step.foes, having(who.id))
        for who in state.shelf.all(Character)
        if who.foe and who.game == game.key
    ]
    paste = button("", sheet(sheets.PASTE), "Paste…") if game.combat.printed else None
    return [
        hint("These foes join the fight when the step is played. They stay on this phone."),
        foes,
        row(button("", do(new_foe_for, game.key), "New foe"), paste),
    ]


def _other_side(challenge: Challenge, set: Callable[[Challenge], Tap]) -> Child:
    game, rival = GAMES[challenge.game], challenge.rival
    rolling = replace(challenge.aimed_at(None), rival=game.sizes.usual[3])
    switch = toggle(
        "Roll their dice here",
        "In place of a total that they have rolled.",
        rival is not None,
        lambda on: set(rolling if on else challenge.aimed_at(None)),
    )
    if rival is None:
        return switch
    return [
        switch,
        stepper(
            f"Their {game.sizes.title.lower()}",
            "",
            rival,
            lambda n: set(replace(challenge, rival=n)),
        ),
        stepper(
            "Their adjustment",
            game.measure.many,
            challenge.rival_adjustment,
            lambda n: set(replace(challenge, rival_adjustment=n)),
        ),
    ]


def _roll(step: Step, set: Set, finish: Set) -> Child:
    challenge, kind = step.challenge, kind_of(step.challenge)

    def facing(edited: Challenge) -> Tap:
        return set(replace(step, challenge=edited))

    party = needs = target = None
    if step.party:
        example = "Stealth"
        party = text_field(
            "Everyone rolls",
            step.party,
            example,
            lambda name: set(replace(step, party=name or "?")),
        )
    if kind.lasts:
        title = "Wins needed" if kind.lasts == "contest" else "Successes needed"
        needs = stepper(
            title,
            "",
            challenge.needs or 1,
            lambda n: facing(replace(challenge, needs=0 if n == 1 else n)),
        )
    if kind.aim != "none" and challenge.rival is None:
        target = [
            h("h3", "Difficulty" if kind.aim == "ladder" else kind.target_name),
            target_chooser(
                challenge,
                lambda n: finish(replace(step, challenge=challenge.aimed_at(n))),
                lambda n: facing(challenge.aimed_at(n)),
            ),
        ]
    return [party, needs, _other_side(challenge, facing) if kind.has_rival else None, target]


def _secrecy(scene: Scene, step: Step) -> Child:
    challenge = step.challenge
    if (
        scene.secret
        or not (challenge.secret or challenge.aimed)
        or kind_of(challenge).aim == "stat"
    ):
        return None
    return toggle(
        "Keep the target secret", "", challenge.secret, asking(set_step_secret, scene, step.id)
    )


@draws(sheets.STEP)
def _step(state: State, id: str, index: int) -> Panel:
    scene = state.need(Scene, id)
    steps, set = scene.steps, asking(act.set_step, scene, index)
    game = steps[-1].challenge.game if steps else state.game.key
    step = steps[index] if index < len(steps) else Step(Challenge(game))
    countdowns, fuse = GAMES[step.challenge.game].mechanic(Countdowns), step.fuse
    if step.fight:
        body = _foes(state, step, set)
    elif fuse and countdowns:
        body = [
            stepper(
                "Dice",
                "at the start",
                fuse.dice,
                lambda n: set(replace(step, fuse=replace(fuse, dice=n))),
            ),
            speed_choice(countdowns, fuse, lambda each: set(replace(step, fuse=each))),
        ]
    else:
        body = _roll(step, set, asking(act.finish_step, scene, index))
    return Panel(
        f"Step {index + 1}",
        [
            label_field(step.challenge, lambda edited: set(replace(step, challenge=edited))),
            _sorts(step, set),
            _secrecy(scene, step),
            body,
            h(
                "div.built",
                h("p", describe_step(step, labelled=False)),
                button("primary", do(back), "Done"),
            ),
        ],
    )
