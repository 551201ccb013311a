"""What the Log tab keeps while the page is open."""

from typing import NamedTuple

# How many rolls the log shows at first, and how many more each time that it is asked.
LOG_PAGE = 100


class LogFilter(NamedTuple):
    """Which rolls the log shows."""

    character: str = ""  # empty for everyone
    day: int | None = None  # the time at which the day starts; None for every day
    rolls_shown: int = LOG_PAGE
