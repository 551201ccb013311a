"""What secret targets add to the app."""

from aplomb.app import AFTER_ACTION, Feature
from aplomb.features.secrets.following import follow_secrecy

# It comes last, since a scene may have just made the challenge secret.
FEATURE = Feature(adds=[AFTER_ACTION.add(follow_secrecy, position=1)])
