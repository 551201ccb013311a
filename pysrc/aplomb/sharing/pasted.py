"""Finding the link in pasted text, which may be a whole chat message."""

import re

from aplomb.model import LengthLimit, PartyStep
from aplomb.rules import AplombError
from aplomb.sharing import gm_scenes, links
from aplomb.sharing.address import LINK_LENGTH
from aplomb.sharing.links import CharacterLink, CodePart, GmSceneLink, Link, SceneLink
from aplomb.sharing.packed import unpack_character

PASTED = LengthLimit("Pasted text", 4 * LINK_LENGTH.most)
# A link that the app made, from its `v` to its `end`. Some chat apps show its label unescaped, so
# it may hold spaces.
_WHOLE_LINK = re.compile(r"[#?]v=[^\n#?]*?&(?:amp;)*end(?![^\W_])", re.I)


class NoLinkError(AplombError):
    """The text holds nothing like a link, as opposed to a damaged one."""


def has_whole_link(text: str) -> bool:
    """Say whether the text holds a link that the app made, with nothing cut off."""
    return bool(_WHOLE_LINK.search(text))


def _find_candidates(text: str) -> list[str]:
    """List what may be links: those that the app made, or else each word with an = in it."""
    if whole_links := _WHOLE_LINK.findall(text):
        # A second link that was cut short must not go unnoticed beside a whole one.
        return whole_links + re.findall(r"#v=\S*", _WHOLE_LINK.sub("", text), flags=re.I)
    candidates = []
    for line in text.splitlines():
        for match in re.finditer(r"\S+", line):
            word = match[0]
            if "=" not in word and "%3d" not in word.lower():
                continue
            prefix = "" if "#" in word or "?" in word else "#"
            if re.search(r"(?:^|[#?&])label=", word, flags=re.I):
                # A hand-typed label runs to the end of its line.
                candidates.append(prefix + line[match.start() :])
                break
            candidates.append(prefix + word)
    return candidates


def _names_in(link: Link) -> list[str]:
    """List the names and labels in a link, which people wrote and which may hold anything."""
    if isinstance(link, CodePart):
        return []
    if isinstance(link, CharacterLink):
        return [unpack_character(link.packed).name]
    if isinstance(link, GmSceneLink):
        scene, _ = gm_scenes.read_records(link)
        return [scene.name]
    names = [link.name] if isinstance(link, SceneLink) else []
    for step in links.steps_in(link):
        names += [step.challenge.label, step.challenge.called_roll]
        if isinstance(step, PartyStep):
            names.append(step.party)
    return names


def _without_repeated_names(text: str) -> str:
    """Take a link's own names and labels out of the text before it, if they look like links too.

    The app sends a link after a line that repeats them, and that line must not count as a second.
    """
    link_start = max(text.rfind("#v="), 0)
    whole_link = _WHOLE_LINK.match(text, link_start)
    try:
        link = links.read(whole_link[0]) if whole_link else None
        if link is None:
            return text
        names = _names_in(link)
    except AplombError:
        return text
    before = text[:link_start]
    for name in sorted(names, key=len, reverse=True):
        if "=" in name:
            before = before.replace(name, " ", 1)
    return before + text[link_start:]


def find_link(text: str) -> Link:
    """Give the one link in pasted text. Refuse text with none, several or a damaged one."""
    PASTED.check(text)
    text = _without_repeated_names(text)
    found: set[Link] = set()
    query_errors = []
    for candidate in _find_candidates(text):
        try:
            if link := links.read(candidate):
                found.add(link)
        except AplombError as error:
            if "#" in candidate:
                raise
            query_errors.append(error)  # another site's query may use our keys, such as v
    if len(found) > 1:
        raise AplombError(f"That text holds {len(found)} different links. Paste just one.")
    if found:
        return found.pop()
    if query_errors:
        raise query_errors[0]
    # The whole text may be one link with spaces in it, such as "cr = 12".
    if link := links.read(text if "#" in text or "?" in text else f"#{text}"):
        return link
    raise NoLinkError("There is no Aplomb link in that text.")
