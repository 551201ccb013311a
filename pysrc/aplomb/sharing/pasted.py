"""Finding the link in pasted text, which may be a whole chat message."""

import re

from aplomb.model.fields import LengthLimit
from aplomb.model.scenes import PartyStep
from aplomb.rules import AplombError
from aplomb.sharing import links
from aplomb.sharing.address import LINK_LENGTH
from aplomb.sharing.links import CharacterLink, CodePart, Link, SceneLink
from aplomb.sharing.packed import unpack_character

PASTED = LengthLimit("Pasted text", 4 * LINK_LENGTH.most)
# A link that the app made. Some apps show its label unescaped, so it may hold spaces.
_WHOLE = re.compile(r"[#?]v=[^\n#?]*?&(?:amp;)*end(?![^\W_])", re.I)


class NoLinkError(AplombError):
    """Text with nothing like a link in it."""


def has_whole_link(text: str) -> bool:
    return bool(_WHOLE.search(text))


def _candidates(text: str) -> list[str]:
    found = _WHOLE.findall(text)
    if found:
        # A second link that was cut short must not go unnoticed beside a whole one.
        return found + re.findall(r"#v=\S*", _WHOLE.sub("", text), flags=re.I)
    for line in text.splitlines():
        for word in re.finditer(r"\S+", line):
            if "=" in word[0] or "%3d" in word[0].lower():
                # A hand-typed label runs to the end of its line.
                runs_on = re.search(r"(?:^|[#?&])label=", word[0], flags=re.I)
                candidate = line[word.start() :] if runs_on else word[0]
                found.append(candidate if re.search(r"[#?]", word[0]) else f"#{candidate}")
                if runs_on:
                    break
    return found


def _names_in(link: Link) -> list[str]:
    """List all the text of people's own that a link holds."""
    if isinstance(link, CodePart):
        return []
    if isinstance(link, CharacterLink):
        return [unpack_character(link.packed).name]
    names = [link.name] if isinstance(link, SceneLink) else []
    for step in links.steps_in(link):
        names.append(step.challenge.label)
        if isinstance(step, PartyStep):
            names.append(step.party)
    return names


def _without_its_line(text: str) -> str:
    """The line sent before a link repeats its label, which may itself look like a link."""
    last = max(text.rfind("#v="), 0)
    whole = _WHOLE.match(text, last)
    try:
        link = links.read(whole[0]) if whole else None
        if link is None:
            return text
        words = _names_in(link)
    except AplombError:
        return text
    line = text[:last]
    for each in sorted(filter(None, words), key=len, reverse=True):
        line = line.replace(each, " ", 1) if "=" in each else line
    return line + text[last:]


def find_link(text: str) -> Link:
    PASTED.check(text)
    text = _without_its_line(text)
    found: set[Link | None] = set()
    strangers = []
    for candidate in _candidates(text):
        try:
            found.add(links.read(candidate))
        except AplombError as error:
            if "#" in candidate:
                raise
            strangers.append(error)  # another site's query may use our keys, such as v
    ours = [link for link in found if link]
    if len(ours) > 1:
        raise AplombError(f"That text holds {len(ours)} different links. Paste just one.")
    if ours:
        return ours[0]
    if strangers:
        raise strangers[0]
    if spaced := links.read(text if "#" in text or "?" in text else f"#{text}"):
        return spaced
    raise NoLinkError("There is no Aplomb link in that text.")
