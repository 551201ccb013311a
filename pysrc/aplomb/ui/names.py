"""Shortening names to fit a button, while keeping what tells them apart."""

from collections.abc import Iterator
from functools import lru_cache

_LONGEST = 12
_LONGEST_LETTERS = 3


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def _short_forms(name: str, longest: int) -> Iterator[str]:
    """Yield ways to shorten a name, the most readable first. Each keeps any closing letter."""
    *words, letter = name.split()
    if not words or len(letter) > _LONGEST_LETTERS:
        words, letter = [*words, letter], ""
    ending = f" {letter}" if letter else ""
    room = longest - len(ending)
    if letter:  # in "Goblin Champion A", the last word says the most
        yield _cut(words[-1], room) + ending
    yield _cut(" ".join(words), room) + ending
    for word in reversed(words):
        yield _cut(word, room) + ending
    initials = "".join(f"{word[0]}." for word in words[:-1][:2])
    yield _cut(f"{initials} {words[-1]}".strip(), room) + ending
    yield f"{name[: longest // 3]}…{name[longest // 3 + 1 - longest :]}"


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...], longest: int = _LONGEST) -> dict[str, str]:
    """Give a short form of each name. One that cannot be told from the others is left whole."""
    forms = {name: list(_short_forms(name, longest)) if name.strip() else [] for name in names}
    shortened = {}
    for name, own_forms in forms.items():
        if len(name) <= longest:
            shortened[name] = name
            continue
        others = {form for other in forms if other != name for form in (other, *forms[other])}
        shortened[name] = next((form for form in own_forms if form not in others), name)
    return shortened
