import pytest

from aplomb.page.user_agent import home_screen_app_can_stay_awake

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 {} Mobile/15E148"
)
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 {} Safari/605.1.15"


@pytest.mark.parametrize(
    ("user_agent", "can"),
    [
        (IPHONE.format("16_4", "Version/16.4"), False),
        (IPHONE.format("18_3_2", "Version/18.3.1"), False),
        (IPHONE.format("17_7", ""), False),
        (IPHONE.format("18_4", "Version/18.4"), True),
        (IPHONE.format("18_10", ""), True),
        (IPHONE.format("18_6", "Version/26.0"), True),
        (IPAD.format("Version/17.6"), False),
        (IPAD.format("Version/26.1"), True),
        (IPAD.format(""), True),
    ],
)
def test_a_home_screen_app_stays_awake_from_ios_18_4(user_agent, can):
    assert home_screen_app_can_stay_awake(user_agent) == can
