"""Times the forecast against the session and a repeat open, and checks it against the app."""

import sys
import time
from statistics import median

from aplomb.features.fight.attack.setup import act_as
from aplomb.features.rolling.making import roll_check
from aplomb.model import Creature
from aplomb.rules import forecast
from tests import forecasts
from tests.bench.rig import rig

GAMES = ("olde", "woin")
RUNS = 9
FIGHTS_IN_APP = 300
# Taps Forecast. Gives the time until its figures are painted, until those for other numbers of
# foes are too, and the longest wait for a frame after the first.
TIME_FORECAST = """() => new Promise((done) => {
  const buttons = [...document.querySelectorAll("dialog button")];
  const start = performance.now();
  let own, last, longest = 0;
  const watch = () => {
    const now = performance.now();
    longest = Math.max(longest, now - (last ?? now));
    last = now;
    if (document.querySelector("[data-forecast][data-done]")) own ??= now - start;
    if (document.querySelector("dialog [aria-busy=true]")) requestAnimationFrame(watch);
    else done([own, now - start, longest]);
  };
  buttons.find((each) => each.textContent === "Forecast").click();
  requestAnimationFrame(watch);
})"""


def _clear_caches():
    for name, module in list(sys.modules.items()):
        for each in vars(module).values() if name.startswith("aplomb.rules") else ():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


def forecast_attack_time(heroes, foes):
    """Give the µs of CPU time for each attack in 2,000 fights, with turns and tables included."""
    _clear_caches()
    start = time.process_time()
    attacks = forecast.play(heroes, foes).attacks
    return (time.process_time() - start) * 1e6 / attacks


def session_attack_time(game):
    """Give the µs of CPU time for an attack through the session, with nothing drawn."""
    tab = forecasts.samples(game)
    for creature in tab.state.records.all(Creature):
        tab.edit(creature, max_health=2000)  # so that nobody falls
    tab.do(act_as, tab.state.heroes[0].id)
    weapon = tab.state.game.combat.attacks.weapons(tab.state.character)[0]
    tab.do(roll_check, weapon.ref)
    start = time.process_time()
    for _ in range(20):
        tab.do(roll_check, weapon.ref)
    return (time.process_time() - start) * 1e6 / 20


def _spread(values, digits=0):
    return f"{median(values):.{digits}f}× ({min(values):.{digits}f} to {max(values):.{digits}f})"


def _report_attacks():
    print(f"\nAn attack in CPython, CPU time, caches cold, median of {RUNS} (target 200×)")
    for game in GAMES:
        matchup = forecasts.matchup_of(forecasts.samples(game))
        runs = [(forecast_attack_time(*matchup), session_attack_time(game)) for _ in range(RUNS)]
        ours, theirs = map(median, zip(*runs, strict=True))
        ratios = _spread([slow / quick for quick, slow in runs])
        print(f"  {game}: forecast {ours:.2f} µs, session {theirs:.0f} µs: {ratios}")


def _report_growth():
    print("\nTime for each attack, by the number of fighters (target: the same as with 8)")
    for game in GAMES:
        heroes, foes = forecasts.matchup_of(forecasts.samples(game))
        runs = [
            {n: forecast_attack_time(heroes * n, foes * n) for n in (1, 2, 5)} for _ in range(RUNS)
        ]
        for n in (2, 5):
            ratios = _spread([run[n] / run[1] for run in runs], 2)
            print(f"  {game}, {8 * n}: {median(run[n] for run in runs):.2f} µs, {ratios}")


def time_in_browser(phone, tab):
    """Describe the first forecast after a repeat open, against the time of that open."""
    phone.fill(tab)
    runs = []
    for _ in range(RUNS + 1):
        with phone.tab("#cr=12") as page:  # the same start that the startup benchmark times
            opening = page.evaluate("marks.ready")
        with phone.tab(f"#game={tab.state.game.key}&kind=fight") as page:
            page.get_by_role("button", name="Fighters").first.click()
            page.wait_for_timeout(500)
            runs.append((opening, *page.evaluate(TIME_FORECAST)))
    runs = runs[1:]  # the first only warms the caches
    opening, own, every, longest = map(median, zip(*runs, strict=True))
    return (
        f"{own:.0f} ms, open {opening:.0f} ms: {_spread([run[1] / run[0] for run in runs], 2)}; "
        f"with other counts {every:.0f} ms; longest frame {longest:.0f} ms"
    )


def _report_agreement():
    print(f"\n{FIGHTS_IN_APP} fights through the app, and the forecast (target: within 3 errors)")
    for game in GAMES:
        for set_up in (forecasts.samples, forecasts.battered):
            gaps = forecasts.compare(set_up(game), FIGHTS_IN_APP)
            in_app, expected, _ = gaps["wins"]
            worst = max(gaps, key=lambda name: gaps[name][2])
            print(
                f"  {game}, {set_up.__name__}: wins {in_app:.1%} and {expected:.1%}; the widest of "
                f"{len(gaps)} gaps is {gaps[worst][2]:.1f} standard errors ({worst})"
            )


def report(playwright, files):
    _report_attacks()
    _report_growth()
    print(f"\n2,000 fights in the browser, from the tap, median of {RUNS} (target 1× an open)")
    with rig(playwright, files) as phone:
        phone.first_visit()
        for game in GAMES:
            print(f"  {game}: {time_in_browser(phone, forecasts.samples(game))}")
    _report_agreement()
