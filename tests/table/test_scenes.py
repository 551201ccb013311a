from aplomb.table import links
from aplomb.table.actions import challenge, scenes, screen
from aplomb.table.model import Scene
from tests.tabletop import Tab


def prepared(*targets):
    tab = Tab()
    tab.do(scenes.new_scene)
    id = tab.state.shelf.all(Scene)[0].id
    for step, target in enumerate(targets):
        tab.do(scenes.add_step, id)
        tab.do(scenes.edit_step, id, step, "target", target)
    return tab, id


def targets(tab, id):
    return [each.target for each in tab.state.shelf.get(Scene, id).challenges]


def test_editing_a_scene():
    tab, id = prepared(6, 9, 12)
    tab.do(scenes.move_step_up, id, 2)
    assert targets(tab, id) == [6, 12, 9]
    tab.do(scenes.delete_step, id, 0)
    assert targets(tab, id) == [12, 9]
    tab.do(screen.undo)
    assert targets(tab, id) == [6, 12, 9]


def test_a_scene_holds_thirty():
    tab, id = prepared(*range(30))
    tab.do(scenes.add_step, id)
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
