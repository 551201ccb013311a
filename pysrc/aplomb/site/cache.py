"""Folders that are slow to make, kept from one build to the next."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from aplomb.site.tools import digest, read_folder

SEAL = "sealed.txt"


def _contents(folder: Path) -> str:
    return digest({name: each for name, each in read_folder(folder).items() if name != SEAL})


def _is_whole(folder: Path) -> bool:
    seal = folder / SEAL
    return seal.is_file() and seal.read_bytes() == _contents(folder).encode()


def cached(name: str, make: Callable[[Path], None], doing: str) -> Path:
    """It appears whole or not at all, even if two builds race, and is made again if it changes."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "aplomb"
    folder = Path(os.environ.get("APLOMB_CACHE") or home).resolve() / name
    if _is_whole(folder):
        return folder
    print(f"{doing}{' again, since the cache is incomplete' * folder.exists()}…", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "new"
        draft.mkdir()
        make(draft)
        (draft / SEAL).write_bytes(_contents(draft).encode())
        if not _is_whole(folder):
            with suppress(FileNotFoundError):
                folder.rename(Path(scratch) / "old")
            try:
                draft.rename(folder)
            except OSError:
                if not _is_whole(folder):
                    raise
    return folder
