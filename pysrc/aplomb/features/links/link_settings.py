"""Taking up the table settings that a link carries, and saying so."""

from aplomb.app import State, edit_record
from aplomb.model import TABLE_SETTINGS
from aplomb.model.immutable import replace
from aplomb.sharing.links import LinkSettings


def apply_link_settings(state: State, link: LinkSettings) -> State:
    """Change the settings that a link gives, and say which have changed."""
    old = state.settings
    new = replace(
        old,
        fail_forward=old.fail_forward if link.fail_forward is None else link.fail_forward,
        exceptional=old.exceptional if link.exceptional is None else link.exceptional,
    )
    changed = tuple(name for name in TABLE_SETTINGS if getattr(new, name) != getattr(old, name))
    if not changed:
        return state
    summary = " and ".join(
        f"{TABLE_SETTINGS[name]} {'on' if getattr(new, name) else 'off'}" for name in changed
    )
    # These settings were chosen on another phone, so this phone's links do not pass them on.
    state = edit_record(state, old, new)
    set_here = tuple(name for name in old.set_here if name not in changed)
    state = state.with_record(replace(state.settings, set_here=set_here))
    state = state.with_notice(f"This link turned {summary}.")
    return state.undoable("link", f"turning {summary}", local=True)
