"""Taking up the table settings that a link carries, and saying so."""

from dataclasses import replace

from aplomb.app.editing import edit_record, send_settings
from aplomb.app.state import State
from aplomb.model.settings import TABLE_SETTINGS
from aplomb.sharing.links import LinkSettings


def add_to_notice(state: State, before: State, text: str) -> State:
    """Add to what has been said since `before`, since a link may have two things to say."""
    if state.notice and state.notice is not before.notice:
        return state.with_notice(f"{state.notice.text} {text}")
    return state.with_notice(text)


def apply_link_settings(state: State, link: LinkSettings) -> State:
    settings = state.settings
    edited = replace(
        settings,
        fail_forward=settings.fail_forward if link.fail_forward is None else link.fail_forward,
        exceptional=settings.exceptional if link.exceptional is None else link.exceptional,
    )
    changed = [name for name in TABLE_SETTINGS if getattr(edited, name) != getattr(settings, name)]
    if not changed:
        return state
    told = " and ".join(
        f"{TABLE_SETTINGS[name]} {'on' if getattr(edited, name) else 'off'}" for name in changed
    )
    state = send_settings(edit_record(state, settings, edited), tuple(changed), False)
    return state.with_notice(f"This link turned {told}.").undoable(
        "link", f"turning {told}", local=True
    )
