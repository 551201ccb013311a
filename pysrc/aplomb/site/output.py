"""Writes a site into a folder that may hold other people's files.

An earlier build is known by its service worker, which lists what it wrote.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

from aplomb.site.tools import BuildError, Files, digest, integrity, read_folder

# How a build's sw.js starts: with its id, and then the digest of each of its files.
_WORKER_HEADER = re.compile(rb'const BUILD = "([0-9a-f]{12})";\s+const DIGESTS = (\{.*\});\s')
# What marks an index.html as a build's.
_BUILD_SCRIPT = re.compile(rb'<script [^>]*id="?build"?[^>]*>\{"id": ?"[0-9a-f]{12}", ?"core"')
_HASHED_FOLDER = re.compile(r"[a-z]+-([0-9a-f]{12})")
# A path that a build could have written, and so one that cannot lead out of the folder.
_BUILD_PATH = re.compile(rf"({_HASHED_FOLDER.pattern}/)?\w[\w.-]*")
_MARKER = ".nojekyll"  # only its presence counts


def write_site(folder: Path, files: Files) -> None:
    """Write a site in place of any earlier build, or refuse if someone else's file is in the way.

    Each file appears whole, and the page only after all that it needs, so a build that is stopped
    leaves a site that works.
    """
    earlier = _files_of_earlier_builds(folder)
    for name, content in files.items():
        if obstacle := _find_obstacle(folder, name, content, earlier):
            raise BuildError(
                f"{obstacle} is not as a build of Aplomb wrote it, so nothing was changed. "
                "Move it away, or choose another folder."
            )
    # The folders come first, then the files at the top, and the service worker last.
    for name in sorted(files, key=lambda name: ("/" not in name, name == "sw.js")):
        if not _is_up_to_date(folder, name, files[name]):
            _write_atomically(folder, name, files[name])
    for name in earlier - files.keys():
        path = folder / name
        path.unlink()
        if "/" in name and not any(path.parent.iterdir()):
            path.parent.rmdir()


def _read_if_present(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _files_of_earlier_builds(folder: Path) -> set[str]:
    """Name the files that an earlier build wrote, and that nobody has changed."""
    if not folder.is_dir():
        return set()
    names = _files_listed_by_worker(folder) | _files_in_hashed_folders(folder)
    if _BUILD_SCRIPT.search(_read_if_present(folder / "index.html")):
        names.add("index.html")
    return names


def _files_listed_by_worker(folder: Path) -> set[str]:
    """Name our service worker, if it is there, and the files that still match its digests."""
    header = _WORKER_HEADER.match(_read_if_present(folder / "sw.js"))
    if not header:
        return set()
    names = {"sw.js"}
    with suppress(ValueError):
        for address, expected in json.loads(header[2]).items():
            name = address.partition("?")[0]
            if not _BUILD_PATH.fullmatch(name):
                continue
            if integrity(_read_if_present(folder / name)) == expected:
                names.add(name)
    return names


def _files_in_hashed_folders(folder: Path) -> set[str]:
    """Name the files in each folder that is named for their hash, whichever build wrote it."""
    names: set[str] = set()
    for child in folder.iterdir():
        hashed_name = _HASHED_FOLDER.fullmatch(child.name)
        if hashed_name and child.is_dir() and not child.is_symlink():
            contents = read_folder(child)
            if digest(contents) == hashed_name[1]:
                names |= {f"{child.name}/{path}" for path in contents}
    return names


def _is_up_to_date(folder: Path, name: str, content: bytes) -> bool:
    path = folder / name
    return path.is_file() and (name == _MARKER or path.read_bytes() == content)


def _find_obstacle(folder: Path, name: str, content: bytes, earlier: set[str]) -> Path | None:
    """Give the path of anything of someone else's that writing this file would destroy."""
    path = folder / name
    if path.parent.exists() and not path.parent.is_dir():
        return path.parent
    is_taken = path.exists() or path.is_symlink()
    if is_taken and name not in earlier and not _is_up_to_date(folder, name, content):
        return path
    return None


def _write_atomically(folder: Path, name: str, content: bytes) -> None:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{digest({name: content})}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
