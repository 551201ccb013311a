"""A hero who was hurt on two phones, and an attack on a phone whose storage is full."""

from playwright.sync_api import expect

from tests import fights
from tests.store.merge.test_merging import link_of
from tests.store.merge.test_totals import choose, hurt
from tests.store.merge.test_totals import phones as headless_phones

# Takes all the room in storage but for a few characters.
FILL_STORAGE = """(spare) => {
  let size = 0;
  for (let step = 2 ** 23; step >= 1; step /= 2) {
    try {
      localStorage.setItem("other-site", "x".repeat(size + step));
      size += step;
    } catch {}
  }
  localStorage.setItem("other-site", "x".repeat(size - spare));
}"""


def test_a_merge_waits_for_its_answer_and_the_figure_outlasts_a_reload(player):
    gm, other = headless_phones()
    link = link_of(hurt(choose(other), 4, 5))
    player.having(hurt(gm, 4, 3, 2)).open(link)
    answers = player.page.locator("[data-question]").get_by_role("button")
    expect(answers).to_have_text(
        ["3/12, wounded: as on both phones", "−6/12, down, dying: everything counted"]
    )
    expect(player.button("Update")).to_be_disabled()
    with player.counting(2):
        player.tap("3/12", "Update")
    player.reload().open(link)
    expect(player.page.locator("[data-question]")).to_have_count(0)
    player.tap("Done")
    expect(player.page.locator("[data-fighter]")).to_have_attribute("data-health", "3")


def test_an_attack_that_does_not_fit_leaves_no_damage_after_a_reload(player):
    player.having(fights.olde()).settle()
    player.page.evaluate(FILL_STORAGE, 250)
    for sides, *faces in ((6, 3, 4), (9, 8, 7), (8, 5)):
        player.load(sides, *faces)
    player.tap("Roll Axe")
    orc = player.page.locator('[data-fighter][data-name="Orc A"]')
    expect(orc).to_have_attribute("data-health", "2")
    expect(player.alert).to_contain_text("isn’t saving")
    player.reload()
    expect(orc).to_have_attribute("data-health", "10")
    expect(player.card).to_have_count(0)
