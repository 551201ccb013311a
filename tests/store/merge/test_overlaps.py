"""A merge keeps track of what each phone knew, so that later merges lose nothing."""

from tests.features.scenes.test_scenes import crypt, editing, steps
from tests.store.merge.test_merging import damage, link_of, only
from tests.store.merge.test_totals import choose, hurt, left, phones
from tests.tabletop import Tab


def test_a_secret_target_that_outlasted_one_merge_outlasts_an_older_backup_too():
    laptop = crypt().press("Keep the targets secret")
    phone = Tab(now=laptop.now).restore(laptop.backup())
    older = laptop.press("Edit 1", "Heroic").backup()
    phone.open(laptop.press("Edit 1", "Godly", "Share scene").sent())
    phone.now = laptop.now
    editing(phone).press("Edit 2", "Trivial")
    for backup in (phone.backup(), older):
        assert steps(laptop.restore(backup))[:2] == ["Gate: Godly, CR 21", "Pit: Trivial, CR 3"]


def test_a_link_that_mends_a_damaged_hero_still_asks_about_both_phones_hurts():
    gm, player = phones()
    damage(hurt(gm, 4), only(gm))
    gm = gm.reloaded()
    gm.open(link_of(hurt(choose(player), 5)))
    assert left(gm.press("3/12, wounded: everything counted", "Update")) == 3
