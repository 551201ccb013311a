"""Deciding between two versions of a scene, without losing what only the GM's phone knows.

A scene is merged whole and not field by field, so that its link stays short. Its `edits` give the
time of each phone's latest edit, which shows whether one version already includes the other.
"""

from collections.abc import Iterable, Iterator, Sequence

from aplomb.games.secrets import public_steps, step_as_played
from aplomb.model import Edit, FightStep, Scene, Step, quoted, sid_from_id
from aplomb.model.immutable import replace
from aplomb.store import scenes
from aplomb.store.merge.arrival import Merging
from aplomb.store.merge.questions import Question, Questions


def _has_edits_missing_from(scene: Scene, other: Scene, *, own_only: bool = False) -> bool:
    """Say whether `scene` has an edit that `other` lacks; with `own_only`, one by its own phone."""
    edits = [edit for edit in scene.edits if edit.own or not own_only]
    other_times = {edit.editor: edit.at for edit in other.edits}
    return any(edit.at > other_times.get(edit.editor, -1) for edit in edits)


def _latest_edits(ours: Scene, theirs: Scene) -> list[Edit]:
    """List each phone's latest edit in either version."""
    by_time = sorted((*ours.edits, *theirs.edits), key=lambda edit: edit.at)
    return list({edit.editor: edit for edit in by_time}.values())


def _is_mostly_in(scene: Scene, other: Scene) -> bool:
    """Say whether at least half of the steps of `scene` have a counterpart in `other`."""
    other_steps = public_steps(other)
    shared = [step for step in public_steps(scene) if scenes.find_counterpart(step, other_steps)]
    return 2 * len(shared) >= len(scene.steps)


def _would_lose_a_secret(ours: Scene, theirs: Scene) -> bool:
    """Say whether their version shows no target, or another, for a step that is secret here."""
    their_challenges = {step.id: step.challenge for step in theirs.steps}
    for step in ours.steps:
        here = step_as_played(ours, step).challenge
        there = their_challenges.get(step.id)
        if there is None or there.secret or not (here.secret and here.has_target):
            continue
        if (there.target, there.rival) != (here.target, here.rival):
            return True
    return False


def _choose_version(ours: Scene, theirs: Scene, questions: Questions, *, by_link: bool) -> str:
    """Decide which of two differing versions to keep: "ours", "theirs" or "both"."""
    they_have_new_edits = _has_edits_missing_from(theirs, ours)
    we_have_new_edits = _has_edits_missing_from(ours, theirs)
    was_edited_here = _has_edits_missing_from(ours, theirs, own_only=True)
    theirs_is_newer = they_have_new_edits and not we_have_new_edits
    theirs_is_older = we_have_new_edits and not they_have_new_edits
    question_id = f"scene {ours.sid}"
    options = {"both": "Keep both", "ours": "Keep mine", "theirs": "Replace mine"}

    if theirs_is_newer and ours.edits:
        if by_link and _would_lose_a_secret(ours, theirs):
            text = f"This link would replace a secret target of {quoted(ours.title)}."
            return questions.ask(Question(question_id, text, options, stand_in="both"))
        return "theirs"
    if theirs_is_older:
        # Someone who edits a scene from a link, and opens that link again, may want the original.
        ours_came_by_link = not all(edit.own for edit in ours.edits)
        if not (by_link and was_edited_here and ours_came_by_link):
            return "ours"
    elif not was_edited_here:
        is_hand_typed = ours.sid.startswith("n")  # see `sid_from_name`
        if theirs.revision > ours.revision and not is_hand_typed:
            return "theirs"
        theirs_is_dated_earlier = 0 < theirs.revision < ours.revision
        if not theirs_is_dated_earlier and _is_mostly_in(ours, theirs):
            return "theirs"

    if was_edited_here and _is_mostly_in(theirs, ours):
        why = "has been changed on this phone"
    else:
        why = "is on this phone with other steps"
    text = f"{quoted(ours.title)} {why}. Which version do you want?"
    return questions.ask(Question(question_id, text, options, stand_in="both"))


def _versions_of(
    step: Step, part: str, sources: tuple[Scene, Scene], *, same_history: bool
) -> Iterator[tuple[Scene, Step]]:
    """Yield the versions of a step that one of its private parts may come from, with their scenes.

    If the first scene changed that part last, the second is left out, so what was removed stays so.
    Without the same history, two steps may share an id by chance, so their labels must match too.
    """
    first_time, second_time = (scenes.private_times(scene).get(part, 0) for scene in sources)
    for scene in sources[:1] if first_time > second_time else sources:
        for each in scene.steps:
            if each.id == step.id and (
                same_history or each.challenge.label == step.challenge.label
            ):
                yield scene, each


def _restore_target_or_foes(step: Step, versions: Iterable[tuple[Scene, Step]]) -> Step:
    """Give a public step its secret target or its foes, from the first version that has them."""
    challenge = step.challenge
    for scene, source_step in versions:
        source = source_step.challenge
        if (source.game, source.kind) != (challenge.game, challenge.kind):
            continue
        if isinstance(step, FightStep) and isinstance(source_step, FightStep) and source_step.foes:
            return replace(step, foes=source_step.foes)
        # A player's copy forgets a target that has become secret. The GM's own copy does not.
        was_secret = step_as_played(scene, source_step).challenge.secret
        is_own_copy = any(edit.own for edit in scene.edits)
        if challenge.secret and source.has_target and (was_secret or is_own_copy):
            with_target = replace(
                challenge,
                target=source.target,
                rival=source.rival,
                rival_adjustment=source.rival_adjustment,
            )
            return replace(step, challenge=with_target)
    return step


def _combine(ours: Scene, theirs: Scene, winner: Scene, edits: Sequence[Edit]) -> Scene:
    """Give our scene the winner's name and steps, and the latest private parts that either has."""
    loser = ours if winner is theirs else theirs
    same_history = not _has_edits_missing_from(loser, winner, own_only=True)
    winner_times, loser_times = scenes.private_times(winner), scenes.private_times(loser)

    def latest_first(part: str) -> tuple[Scene, Scene]:
        """Give both versions, starting with the one to trust for this private part."""
        if same_history and loser_times.get(part, 0) > winner_times.get(part, 0):
            return loser, winner
        return winner, loser

    def versions(step: Step, part: str) -> Iterator[tuple[Scene, Step]]:
        return _versions_of(step, part, latest_first(part), same_history=same_history)

    # The scene's switch stays on unless the winner has given away a target that it was hiding.
    winning_steps = public_steps(winner)
    revealed_ids = tuple(step.id for step in winning_steps if step.challenge.has_target)
    switch_source, _ = latest_first(scenes.SECRET_SWITCH)
    hidden_ids = {step.id for step in public_steps(switch_source) if step.challenge.secret}
    is_secret = switch_source.secret and hidden_ids.isdisjoint(revealed_ids)
    individually_secret_ids = {step.id for step in switch_source.steps if step.challenge.secret}

    steps = []
    for step in winning_steps:
        step = _restore_target_or_foes(step, versions(step, str(step.id)))
        notes = (each.note for _, each in versions(step, scenes.note_part(step)))
        step = replace(step, note=next(filter(None, notes), ""))
        if is_secret and step.challenge.has_target and step.id not in individually_secret_ids:
            # Only the switch hides this target, so switching it off must show the target again.
            step = replace(step, challenge=replace(step.challenge, secret=False))
        steps.append(step)

    scene = replace(
        ours,
        name=winner.name,
        steps=tuple(steps),
        secret=is_secret,
        public_steps=revealed_ids if is_secret else (),
        issued=max(ours.issued, theirs.issued),
    )
    # A date for a part that was left behind with the loser would make it look removed on purpose.
    left_behind = scenes.private_parts(loser).keys() - scenes.private_parts(scene).keys()
    later_times = {
        part: at
        for part, at in loser_times.items()
        if at > winner_times.get(part, 0) and part not in left_behind
    }
    scene = scenes.with_private_times(scene, winner_times | later_times)
    own_editors = {edit.editor for edit in (*ours.edits, *theirs.edits) if edit.own}
    edits = [replace(edit, own=edit.editor in own_editors) for edit in edits]
    return scenes.with_edits(scene, edits)


def _private_parts_conflict(ours: Scene, theirs: Scene) -> bool:
    """Say whether the versions were edited apart, and gave one private part different values."""
    if not (_has_edits_missing_from(ours, theirs) and _has_edits_missing_from(theirs, ours)):
        return False
    set_on_both = scenes.private_times(ours).keys() & scenes.private_times(theirs).keys()
    return bool(set_on_both & scenes.differing_private_parts(ours, theirs))


def merge(
    ours: Scene, theirs: Scene, questions: Questions, spare_id: str, *, by_link: bool
) -> list[Scene]:
    """Give the scenes to save in place of `ours`. The first is the one to play.

    If both versions are kept, ours becomes a scene of its own, with `spare_id` as its id.
    """
    if ours.sid != theirs.sid:
        return [ours]
    if not theirs.revision:
        theirs = scenes.with_our_step_ids(theirs, ours)
    if scenes.content(ours) == scenes.content(theirs) and not _private_parts_conflict(ours, theirs):
        winner = theirs if theirs.revision > ours.revision else ours
        return [_combine(ours, theirs, winner=winner, edits=_latest_edits(ours, theirs))]

    choice = _choose_version(ours, theirs, questions, by_link=by_link)
    if choice == "ours":
        return [_combine(ours, theirs, winner=ours, edits=ours.edits)]
    updated = _combine(ours, theirs, winner=theirs, edits=theirs.edits)
    if _has_edits_missing_from(ours, theirs, own_only=True):
        # A later edit under the same name would claim to include the ones that were given up.
        updated = replace(updated, editor="")
    if choice == "theirs":
        return [updated]
    copy_name = ours.name.removesuffix(scenes.COPY_SUFFIX)[:100] + scenes.COPY_SUFFIX
    our_copy = replace(ours, id=spare_id, sid=sid_from_id(spare_id), name=copy_name)
    return [updated, our_copy]


def take_in(merging: Merging, theirs: Scene) -> list[Scene]:
    """Give the scenes to save for one that arrives. The first is the one to play."""
    records, spare_id = merging.records, merging.spare_id
    if ours := scenes.find_match(records.all(Scene), theirs):
        return merge(ours, theirs, merging.questions, spare_id, by_link=merging.arrival.by_link)
    scene_id = spare_id if records.get(Scene, theirs.id) else theirs.id
    return [replace(theirs, id=scene_id, editor="")]
