"""Writes a site into a folder that may hold other people's files.

An earlier build is known by its service worker, which lists what it wrote.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

from aplomb.site.tools import BuildError, Files, digest, integrity, read_folder

_WORKER = re.compile(rb'const BUILD = "([0-9a-f]{12})";\s+const DIGESTS = (\{.*\});\s')
_PAGE = re.compile(rb'<script [^>]*id="?build"?[^>]*>\{"id": ?"[0-9a-f]{12}", ?"core"')
_HASHED = re.compile(r"[a-z]+-([0-9a-f]{12})")
_MARKER = ".nojekyll"  # only its presence counts


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _earlier(folder: Path) -> set[str]:
    """The files that an earlier build wrote, and nobody has changed."""
    ours = {"index.html"} if _PAGE.search(_read(folder / "index.html")) else set()
    if worker := _WORKER.match(_read(folder / "sw.js")):
        ours.add("sw.js")
        with suppress(ValueError):
            for address, wanted in json.loads(worker[2]).items():
                name = address.partition("?")[0]
                inside = re.fullmatch(rf"({_HASHED.pattern}/)?\w[\w.-]*", name)
                if inside and integrity(_read(folder / name)) == wanted:
                    ours.add(name)
    # A folder that is named for the hash of all that it holds is ours, whichever build wrote it.
    for each in folder.iterdir() if folder.is_dir() else ():
        if (name := _HASHED.fullmatch(each.name)) and each.is_dir() and not each.is_symlink():
            held = read_folder(each)
            if digest(held) == name[1]:
                ours |= {f"{each.name}/{path}" for path in held}
    return ours


def _in_the_way(folder: Path, name: str, content: bytes, ours: set[str]) -> Path | None:
    path = folder / name
    if path.parent.exists() and not path.parent.is_dir():
        return path.parent
    if not (path.exists() or path.is_symlink()) or name in ours:
        return None
    return None if path.is_file() and (name == _MARKER or _read(path) == content) else path


def write_site(folder: Path, files: Files) -> None:
    """Each file appears whole, and the page last, so a stopped build leaves a site that works."""
    ours = _earlier(folder)
    for name, content in files.items():
        if other := _in_the_way(folder, name, content, ours):
            raise BuildError(
                f"{other} is not as a build of Aplomb wrote it, so nothing was changed. "
                "Move it away, or choose another folder."
            )
    for name in sorted(files, key=lambda name: ("/" not in name, name == "sw.js")):
        path = folder / name
        if path.is_file() and (name == _MARKER or _read(path) == files[name]):
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{digest({name: files[name]})}.part")
        try:
            draft.write_bytes(files[name])
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    for name in ours - files.keys():
        (folder / name).unlink()
        if "/" in name and not any((folder / name).parent.iterdir()):
            (folder / name).parent.rmdir()
