from aplomb.model import Scene
from aplomb.sharing import links
from aplomb.table.actions import challenge
from tests.tabletop import Tab


def prepared(*targets):
    tab = Tab().press("Menu", "Scenes", "New scene")
    for target in targets:
        tab.press("Add a challenge", target)
    return tab, tab.state.shelf.all(Scene)[0].id


def targets(tab, id):
    return [each.target for each in tab.state.shelf.get(Scene, id).challenges]


def test_editing_a_scene():
    tab, id = prepared(6, 9, 12)
    tab.press("Move 3 up")
    assert targets(tab, id) == [6, 12, 9]
    tab.press("Delete 1")
    assert targets(tab, id) == [12, 9]
    tab.press("Undo")
    assert targets(tab, id) == [6, 12, 9]


def test_a_scene_holds_thirty():
    tab, _ = prepared(*range(1, 31))
    tab.press("Add a challenge", "Hard")
    assert "30 challenges" in tab.alert


def test_a_player_steps_through_a_shared_scene_which_is_kept_once():
    gm, id = prepared(6, 15)
    link = links.write(links.Link(gm.state.shelf.get(Scene, id).challenges, scene="Crypt"))
    player = Tab(link)
    player.open(link)
    (scene,) = player.state.shelf.all(Scene)
    assert player.state.seat.challenge.target == 6
    player.do(challenge.go_to_step, scene.id, 1)
    assert Tab(store=player.store).state.seat.challenge.target == 15
