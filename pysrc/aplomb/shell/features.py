"""The list of features. Each is a folder of `features`, whose `feature.py` says what it adds."""

from aplomb.app import install
from aplomb.shell import loading

# Where several add to one place, this is their order. It is also that of their style sheets.
FEATURES = [
    "rolling",
    "check",
    "secrets",
    "characters",
    "scenes",
    "scanning",
    "creatures",
    "backup",
    "reference",
    "log",
    "countdowns",
    "party",
    "tasks",
    "fight",
    "forecast",
    "odds",
    "links",
    "roles",
]


def install_features() -> None:
    install([loading.load(f"features.{name}.feature").FEATURE for name in FEATURES])
