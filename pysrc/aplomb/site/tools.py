"""Where the sources are, files and their digests, and running the tools that a build needs."""

import base64
import hashlib
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_PACKAGED = PACKAGE / "site" / "sources"
# An installed wheel carries the page's sources; in a checkout they are at the top.
SOURCES = _PACKAGED if _PACKAGED.is_dir() else PACKAGE.parent.parent
OLDEST_NODE = 20

Files = dict[str, bytes]  # each file's content, by its relative path


class BuildError(Exception):
    """The site cannot be built or served. The message says why, and what to do about it."""


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Run a program and give what it prints. Raise `BuildError` if it is missing or fails."""
    program = shutil.which(command[0])
    if program is None:
        raise BuildError(
            f"{command[0]} is not on PATH. Install Node.js {OLDEST_NODE} or later, with npm."
        )
    result = subprocess.run(
        [program, *command[1:]], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        name = " ".join(Path(word).name for word in command[:4])
        output = (result.stderr or result.stdout).strip()
        raise BuildError(f"`{name}` failed:\n{output[-1500:]}")
    return result.stdout


def check_node() -> None:
    """Raise `BuildError` unless Node.js is installed and new enough."""
    version = run("node", "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node.js is {version}. Install Node.js {OLDEST_NODE} or later.")


def digest(files: Mapping[str, bytes]) -> str:
    """Give a short hash of these files' names and contents."""
    whole = hashlib.sha256()
    for name in sorted(files):
        whole.update(name.encode() + hashlib.sha256(files[name]).digest())
    return whole.hexdigest()[:12]


def integrity(content: bytes) -> str:
    """Give a file's hash in the form that browsers check, as in an `integrity` attribute."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def read_folder(folder: Path, pattern: str = "**/*") -> Files:
    paths = (path for path in sorted(folder.glob(pattern)) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
