"""What only a browser's user agent can tell, because asking for the feature gives no sign."""

import re

# Before this version, a Home Screen app has the wake lock's API, but the screen still sleeps.
_FIRST_IOS_TO_STAY_AWAKE = (18, 4)


def home_screen_app_can_stay_awake(user_agent: str) -> bool:
    """Say whether a wake lock works in an app on this iPhone's or iPad's Home Screen.

    Safari's version is that of the system, and comes first because an iPad may claim to be a Mac.
    If neither is given, the lock is assumed to work.
    """
    for pattern in (r"Version/(\d+)\.(\d+)", r" OS (\d+)_(\d+)"):
        if version := re.search(pattern, user_agent):
            return (int(version[1]), int(version[2])) >= _FIRST_IOS_TO_STAY_AWAKE
    return True
