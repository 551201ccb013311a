"""The forecast against fights played through the app. `./run bench forecast` plays many more."""

import pytest

from tests import forecasts


@pytest.mark.parametrize("game", ["olde", "woin"])
@pytest.mark.parametrize("set_up", [forecasts.samples, forecasts.battered])
def test_a_forecast_agrees_with_fights_played_through_the_app(set_up, game):
    gaps = forecasts.compare(set_up(game), 20)
    assert {name: figures for name, figures in gaps.items() if figures[2] > 3.5} == {}
