"""Whatever the GM has prepared, all of it reaches their other phone, and none of it a player."""

from hypothesis import given, settings
from hypothesis import strategies as st

from aplomb.features.scenes.playing import go_to_step
from aplomb.model import (
    Challenge,
    CheckStep,
    CountdownSpec,
    CountdownStep,
    Creature,
    FightStep,
    PartyStep,
    Scene,
)
from aplomb.model.immutable import replace
from aplomb.sharing import packed
from tests import fights
from tests.features.scenes.test_preparation import editor, for_gm, steps
from tests.tabletop import Tab

# Each of these marks something that a player must not get.
NOTE, FOE, TARGET = "whisper", "-creature", "=-87"
HIDDEN = Challenge("woin", target=-87, secret=True)
STEPS = st.sampled_from(
    [
        CheckStep(HIDDEN),
        CheckStep(replace(HIDDEN, needs=3, label="Dig")),
        CheckStep(Challenge("woin", target=10)),
        PartyStep(HIDDEN, party="AGI"),
        CountdownStep(Challenge("woin"), spec=CountdownSpec()),
        FightStep(Challenge("woin")),
    ]
)
NOTES = st.text(
    st.sampled_from([*'&|=#%"\\\n\1\2<😀门', "u", "0", "-"]) | st.characters(codec="utf-8")
)


def unpacked(texts):
    """Give all that a link, or a set of codes, says once it is unpacked."""
    if "kind=part" in texts[0]:
        pieces = (text.removesuffix("&end").partition("&p=")[2].split("-", 3)[3] for text in texts)
        return packed.unpack_text("".join(pieces))
    _, is_packed, rest = texts[0].partition("kind=packed&p=")
    return packed.unpack_text(rest.removesuffix("&end")) if is_packed else texts[0]


@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(STEPS, NOTES), min_size=1, max_size=5), st.booleans())
def test_only_the_gms_link_holds_notes_foes_and_secret_targets(drawn, is_secret):
    gm = fights.copy_of(fights.woin).press("Fighters", "End the fight")
    (goblin,) = gm.state.records.all(Creature)
    prepared = [replace(step, note=NOTE + note) for step, note in drawn]
    prepared = [
        replace(step, foes=(goblin.id,)) if isinstance(step, FightStep) else step
        for step in prepared
    ]
    gm.press("Menu", "Scenes", "New scene").type("Name", "Crypt")
    (scene,) = gm.state.records.all(Scene)
    gm.edit(scene, steps=tuple(prepared), secret=is_secret)

    whole = for_gm(gm)
    phone = Tab().scan(gm.codes()).press("I am the GM")
    assert NOTE in unpacked([whole]) and steps(phone) == steps(gm)

    editor(phone).press("Share scene")
    public = [[phone.sent()], phone.codes()]
    for index in range(len(prepared)):
        phone.do(go_to_step, scene.id, index)
        phone.do(lambda state: state.back_at_table())
        public += [[phone.session.link], [phone.press("Roll", "Share").sent()], phone.codes()]
    for text in map(unpacked, public):
        assert [mark for mark in (NOTE, FOE, goblin.name, TARGET) if mark in text] == []
