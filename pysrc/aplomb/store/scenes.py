"""Editing a scene, and deciding between two versions of one.

A scene is merged whole and not field by field, so that its link stays short. Its `edits` give the
time of each phone's latest edit, which shows whether one version already includes the other.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from aplomb.games.catalogue import kind_of
from aplomb.model.attempts import Challenge
from aplomb.model.fields import Stamp
from aplomb.model.scenes import (
    Edit,
    FightStep,
    Scene,
    Step,
    assign_step_ids,
    sid_from_id,
    sid_from_name,
)
from aplomb.model.words import quoted
from aplomb.store import changes, schema
from aplomb.store.questions import Questions

_COPY_NAME = " (my version)"
# The part of a private stamp that dates the whole scene's switch. The other parts are step ids.
_SWITCH = "secret"


def without_secret(challenge: Challenge) -> Challenge:
    """Give a challenge as the players may see it. The stat that an assistant helps is no secret."""
    if not challenge.secret:
        return challenge
    if kind_of(challenge).target_type in ("stat", "none"):
        return replace(challenge, secret=False)
    return challenge.with_target(None)


def step_as_played(scene: Scene, step: Step) -> Step:
    """Give a step as it comes to the table: in a secret scene, its target is secret."""
    if scene.secret and step.challenge.has_target and step.id not in scene.public_steps:
        return replace(step, challenge=replace(step.challenge, secret=True))
    return step


def public_step(step: Step) -> Step:
    """Give a step as a link carries it: with no secret target, and no foes."""
    if isinstance(step, FightStep):
        return replace(step, foes=())
    return replace(step, challenge=without_secret(step.challenge))


def public_steps(scene: Scene) -> tuple[Step, ...]:
    """Give the steps as a link carries them."""
    return tuple(public_step(step_as_played(scene, step)) for step in scene.steps)


def private_parts(scene: Scene) -> dict[str, object]:
    """Give what no link carries, by the part that a stamp would name."""
    parts: dict[str, object] = {_SWITCH: True} if scene.secret else {}
    for step in scene.steps:
        challenge = step_as_played(scene, step).challenge
        if isinstance(step, FightStep) and step.foes:
            parts[str(step.id)] = step.foes
        elif challenge.has_target and challenge != without_secret(challenge):
            parts[str(step.id)] = (challenge.target, challenge.rival, challenge.rival_adjustment)
    return parts


def _differing_private_parts(one: Scene, other: Scene) -> set[str]:
    ours, theirs = private_parts(one), private_parts(other)
    return {part for part in ours | theirs if ours.get(part) != theirs.get(part)}


def _private_times(scene: Scene) -> dict[str, int]:
    return {stamp.part: stamp.at for stamp in scene.private_stamps}


def with_private_times(scene: Scene, times: dict[str, int]) -> Scene:
    parts = {_SWITCH, *(str(step.id) for step in scene.steps)}
    stamps = [Stamp(part, at) for part, at in sorted(times.items()) if part in parts]
    return replace(scene, private_stamps=tuple(stamps))


def edit(saved: Scene, shown: Scene, edited: Scene, now: int, token: str) -> Scene:
    """Change `saved` wherever `edited` differs from `shown`, and date that as this phone's edit."""
    numbered = assign_step_ids(replace(edited, issued=saved.issued))
    edited = replace(shown, name=edited.name, secret=edited.secret, steps=numbered.steps)
    found = changes.compare(schema.encode(shown), schema.encode(edited))
    if not found:
        return saved
    values = [(change.path, change.new) for change in found]
    scene = schema.decode(Scene, changes.set_fields(schema.encode(saved), values))
    at, editor = max(now, saved.revision + 1), saved.editor or token[-6:]
    others = [each for each in saved.edits if each.editor != editor]
    untouched = [step.id for step in scene.steps if step in saved.steps and scene.secret]
    told = tuple(step_id for step_id in saved.public_steps if step_id in untouched)
    scene = replace(scene, issued=numbered.issued, editor=editor, public_steps=told)
    changed = dict.fromkeys(_differing_private_parts(scene, saved), at)
    scene = with_private_times(scene, _private_times(saved) | changed)
    return _with_edits(scene, [*others, Edit(editor, at, own=True)])


def _with_edits(scene: Scene, edits: Sequence[Edit]) -> Scene:
    return replace(scene, edits=tuple(sorted(edits, key=lambda each: each.editor)))


def content(scene: Scene) -> tuple[str, list[Step]]:
    return scene.name, [replace(step, id=0) for step in public_steps(scene)]


def undated_edit(scene: Scene) -> Edit:
    """Stand in for the history of a hand-typed scene, so that the same text is known again."""
    name, steps = content(scene)
    text = repr((name, schema.encode(tuple(steps))))
    return Edit(f"t{zlib.crc32(text.encode()):08x}", 0)


def _has_edits_missing_from(scene: Scene, other: Scene, *, own: bool = False) -> bool:
    known = {each.editor: each.at for each in other.edits}
    return any(each.at > known.get(each.editor, -1) for each in scene.edits if each.own or not own)


def _counterpart(step: Step, among: Sequence[Step]) -> Step | None:
    """Find the step that is plainly this one: it has the same label, or is the same in all."""
    label = step.challenge.label
    for other in among:
        if (label and other.challenge.label == label) or replace(other, id=step.id) == step:
            return other
    return None


def _looks_like_a_version(ours: Scene, theirs: Scene) -> bool:
    kept = [step for step in public_steps(ours) if _counterpart(step, public_steps(theirs))]
    return 2 * len(kept) >= len(ours.steps)


def _with_our_step_ids(theirs: Scene, ours: Scene) -> Scene:
    """A hand-typed link numbers its steps by their places, so match them up by their labels."""
    unmatched, steps = list(public_steps(ours)), []
    for step in theirs.steps:
        counterpart = _counterpart(step, unmatched)
        if counterpart:
            unmatched.remove(counterpart)
        steps.append(replace(step, id=counterpart.id if counterpart else 0))
    return assign_step_ids(replace(theirs, steps=tuple(steps), issued=ours.issued))


def _with_private_parts(step: Step, sources: Sequence[Scene], *, same_history: bool) -> Step:
    """Give a public step its secret target or its foes, from the first scene that has them."""
    challenge = step.challenge
    for scene in sources:
        known = next((each for each in scene.steps if each.id == step.id), None)
        if known is None or (not same_history and known.challenge.label != challenge.label):
            continue
        if (known.challenge.game, known.challenge.kind) != (challenge.game, challenge.kind):
            continue
        if isinstance(step, FightStep) and isinstance(known, FightStep) and known.foes:
            return replace(step, foes=known.foes)
        # A player's copy forgets a target that has become secret. The GM's own copy does not.
        may_know = step_as_played(scene, known).challenge.secret or any(
            each.own for each in scene.edits
        )
        if challenge.secret and known.challenge.has_target and may_know:
            target = replace(
                challenge,
                target=known.challenge.target,
                rival=known.challenge.rival,
                rival_adjustment=known.challenge.rival_adjustment,
            )
            return replace(step, challenge=target)
    return step


def _hidden_steps(scene: Scene) -> set[int]:
    return {step.id for step in public_steps(scene) if step.challenge.secret}


def _combine(ours: Scene, theirs: Scene, winner: Scene, edits: Sequence[Edit]) -> Scene:
    """Give our scene the winner's name and steps, and the latest private parts that either has."""
    loser = ours if winner is theirs else theirs
    same_history = not _has_edits_missing_from(loser, winner, own=True)
    winner_times, loser_times = _private_times(winner), _private_times(loser)

    def latest_first(part: str) -> tuple[Scene, Scene]:
        if same_history and loser_times.get(part, 0) > winner_times.get(part, 0):
            return loser, winner
        return winner, loser

    public = public_steps(winner)
    steps = [
        _with_private_parts(step, latest_first(str(step.id)), same_history=same_history)
        for step in public
    ]
    # The scene's switch stays on unless the winner has given away a target that it was hiding.
    switched = latest_first(_SWITCH)[0]
    told = tuple(step.id for step in public if step.challenge.has_target)
    secret = switched.secret and not _hidden_steps(switched).intersection(told)
    if secret:  # the switch hides these, so switching it off must show them again
        flagged = {step.id for step in switched.steps if step.challenge.secret}
        steps = [
            replace(step, challenge=replace(step.challenge, secret=False))
            if step.challenge.has_target and step.id not in flagged
            else step
            for step in steps
        ]
    own_editors = {each.editor for each in (*ours.edits, *theirs.edits) if each.own}
    scene = replace(
        ours,
        name=winner.name,
        steps=tuple(steps),
        secret=secret,
        public_steps=told if secret else (),
        issued=max(ours.issued, theirs.issued),
    )
    times = {
        part: max(winner_times.get(part, 0), loser_times.get(part, 0))
        for part in winner_times | loser_times
    }
    scene = with_private_times(scene, times)
    return _with_edits(scene, [replace(each, own=each.editor in own_editors) for each in edits])


def _would_lose_a_secret(ours: Scene, theirs: Scene) -> bool:
    """Say whether their version shows no target, or another, for a step that is secret here."""
    their_challenges = {step.id: step.challenge for step in theirs.steps}
    for step in ours.steps:
        here, there = step_as_played(ours, step).challenge, their_challenges.get(step.id)
        if there is None or there.secret or not (here.secret and here.has_target):
            continue
        if (there.target, there.rival) != (here.target, here.rival):
            return True
    return False


def _all_edits(ours: Scene, theirs: Scene) -> list[Edit]:
    by_time = sorted((*ours.edits, *theirs.edits), key=lambda each: each.at)
    return list({each.editor: each for each in by_time}.values())


def _choose(ours: Scene, theirs: Scene, questions: Questions, *, by_link: bool) -> str:
    """Decide between two versions that differ: "ours", "theirs" or "both"."""
    they_have_news = _has_edits_missing_from(theirs, ours)
    we_have_news = _has_edits_missing_from(ours, theirs)
    edited_here = _has_edits_missing_from(ours, theirs, own=True)
    theirs_is_older = we_have_news and not they_have_news
    options = {"both": "Keep both", "ours": "Keep mine", "theirs": "Replace mine"}
    if they_have_news and not we_have_news and ours.edits:
        if by_link and _would_lose_a_secret(ours, theirs):
            text = f"This link would replace a secret target of {quoted(ours.title)}."
            return questions.ask(f"scene {ours.sid}", text, options, "both")
        return "theirs"
    if theirs_is_older:
        came_by_link = not all(each.own for each in ours.edits)
        if not (by_link and edited_here and came_by_link):
            return "ours"
    elif not edited_here:
        known_by_name = ours.sid.startswith("n")
        if theirs.revision > ours.revision and not known_by_name:
            return "theirs"
        is_dated = theirs.revision and theirs.revision < ours.revision
        if not is_dated and _looks_like_a_version(ours, theirs):
            return "theirs"
    why = "is on this phone with other steps"
    if edited_here and _looks_like_a_version(theirs, ours):
        why = "has been changed on this phone"
    text = f"{quoted(ours.title)} {why}. Which version do you want?"
    return questions.ask(f"scene {ours.sid}", text, options, "ours" if theirs_is_older else "both")


def as_compared(ours: Scene, theirs: Scene) -> tuple[Scene, Scene]:
    """Give two versions with one id for each step that they share.

    A step that differs only in what no link carries is given as ours in both.
    """
    theirs = theirs if theirs.revision else _with_our_step_ids(theirs, ours)
    played = tuple(step_as_played(ours, step) for step in ours.steps)
    known = {public_step(step): step for step in played}
    arriving = tuple(known.get(step, step) for step in public_steps(theirs))
    return replace(ours, steps=played, secret=False), replace(theirs, steps=arriving, secret=False)


def find_match(known: Sequence[Scene], theirs: Scene) -> Scene | None:
    """Find the scene on this phone that an arriving one is a version of."""
    same_sid = next((each for each in known if each.sid == theirs.sid), None)
    if same_sid and content(same_sid) == content(theirs):
        return same_sid
    if theirs.sid == sid_from_name(theirs.name):  # hand-typed, so the same text is the same scene
        for each in known:
            original = replace(each, name=each.name.removesuffix(_COPY_NAME))
            if content(original) == content(theirs):
                return each
    return same_sid


def merge(
    ours: Scene, theirs: Scene, questions: Questions, spare_id: str, *, by_link: bool
) -> list[Scene]:
    """Give the scenes to save in place of `ours`. The first is the one to play.

    If both versions are kept, ours becomes a scene of its own, with `spare_id` as its id.
    """
    if ours.sid != theirs.sid:
        return [ours]
    if not theirs.revision:
        theirs = _with_our_step_ids(theirs, ours)
    both_edited = _has_edits_missing_from(ours, theirs) and _has_edits_missing_from(theirs, ours)
    set_on_both = _private_times(ours).keys() & _private_times(theirs).keys()
    secrets_differ = both_edited and set_on_both & _differing_private_parts(ours, theirs)
    if content(ours) == content(theirs) and not secrets_differ:
        winner = theirs if theirs.revision > ours.revision else ours
        return [_combine(ours, theirs, winner, _all_edits(ours, theirs))]
    choice = _choose(ours, theirs, questions, by_link=by_link)
    if choice == "ours":
        return [_combine(ours, theirs, ours, ours.edits)]
    updated = _combine(ours, theirs, theirs, theirs.edits)
    if _has_edits_missing_from(ours, theirs, own=True):
        # A later edit under the same name would claim to include the ones that were given up.
        updated = replace(updated, editor="")
    if choice == "theirs":
        return [updated]
    name = ours.name.removesuffix(_COPY_NAME)[:100] + _COPY_NAME
    return [updated, replace(ours, id=spare_id, sid=sid_from_id(spare_id), name=name)]
