"""Keeps folders that are slow to make from one build to the next."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from aplomb.site.tools import digest, read_folder

# A file in each cached folder that holds the digest of all the others.
SEAL = "sealed.txt"


def _digest_of(folder: Path) -> str:
    return digest({name: data for name, data in read_folder(folder).items() if name != SEAL})


def _is_whole(folder: Path) -> bool:
    seal = folder / SEAL
    return seal.is_file() and seal.read_bytes() == _digest_of(folder).encode()


def cached(name: str, make: Callable[[Path], None], message: str) -> Path:
    """Give the cached folder of this name. If need be, print `message` and have `make` fill it.

    The folder appears whole or not at all, even if two builds race. It is made again if anything
    in it has changed.
    """
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "aplomb"
    folder = Path(os.environ.get("APLOMB_CACHE") or home).resolve() / name
    if _is_whole(folder):
        return folder
    again = " again, since the cache is incomplete" if folder.exists() else ""
    print(f"{message}{again}…", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "new"
        draft.mkdir()
        make(draft)
        (draft / SEAL).write_bytes(_digest_of(draft).encode())
        if not _is_whole(folder):  # another build may have made it meanwhile
            with suppress(FileNotFoundError):
                folder.rename(Path(scratch) / "old")
            try:
                draft.rename(folder)
            except OSError:
                if not _is_whole(folder):
                    raise
    return folder
