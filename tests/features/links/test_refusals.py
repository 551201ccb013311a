"""A link that cannot be trusted is refused whole, with the reason."""

import pytest

from aplomb.model.scenes import Scene
from aplomb.rules import AplombError
from aplomb.sharing.pasted import find_link
from tests.tabletop import Tab


@pytest.mark.parametrize("ids", ["1.id=7&2.id=7", "1.id=2", "2.id=1"])
def test_a_scene_with_one_id_for_two_steps_is_refused(ids):
    tab = Tab(f"#scene=Crypt&1.cr=9&2.cr=6&{ids}")
    assert "Two steps of the scene in this link have the same id." in tab.alert
    assert not tab.state.records.all(Scene)


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        (
            "#cr=banana",
            (
                "The link’s cr, “banana”, is neither a whole number nor a difficulty in "
                "Dungeons of "
                "Olde."
            ),
        ),
        ("#cr=9&vs=x", "The link’s vs, “x”, is not a whole number."),
        ("#cr=9&secret=yes", "The link’s secret must be 1 or 0, not “yes”."),
        ("#cr=9&cr=12", "The link gives cr twice, with different values."),
        ("#label=%E9%96", "The link’s label holds a broken character."),
        ("#v=2&cr=12&end", "This link needs a newer version of Aplomb. Update the app to open it."),
        ("#v=x&cr=12&end", "The link’s version, v, cannot be “x”."),
        (
            "#v=1&cr=12",
            "This link was cut short, so its numbers cannot be trusted. Ask for it again.",
        ),
        ("#v=", "This link was cut short, so its numbers cannot be trusted. Ask for it again."),
        ("#1.cr=9", "This link has numbered challenges but no scene to hold them."),
        ("#scene=A", "The scene in this link is missing a step."),
        ("#scene=A&1.cr=9&sid=a-b", "The link’s sid cannot be “a-b”."),
        ("#scene=A&1.cr=9&sid=a&edits=x", "The link’s edits cannot be “x”."),
        ("#scene=A&1.cr=9&sid=a&rev=-1", "The link’s rev must be from 0 to 9999999999999, not -1."),
        ("#scene=A&1.cr=9&issued=-1", "The link’s issued must be from 0 to 1000000000000, not -1."),
        ("#kind=countdown", "A countdown’s link needs its dice, such as dice=4."),
        ("#v=1&kind=part&p=0-2-abcdef-x&end", "This code was damaged on the way. Scan it again."),
        ("#v=1&kind=packed&p=abc&end", "This link was damaged on the way. Ask for it again."),
        ("#character=abc", "The character in this link was damaged on the way. Ask for it again."),
    ],
)
def test_the_reason_is_told_in_full(link, reason):
    assert reason == Tab(link).alert


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("see you at 8", "There is no Aplomb link in that text."),
        ("#cr=9 or #cr=12", "That text holds 2 different links. Paste just one."),
        ("https://example.org/?v=x&cr=9", "The link’s version, v, cannot be “x”."),
    ],
)
def test_pasted_text_is_refused_with_the_reason(text, reason):
    with pytest.raises(AplombError) as refusal:
        find_link(text)
    assert reason == str(refusal.value)
