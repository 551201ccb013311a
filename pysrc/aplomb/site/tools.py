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

Files = dict[str, bytes]


class BuildError(Exception):
    """Why the site cannot be built or served, and what to do about it."""


def run(*command: str | Path, cwd: Path | None = None) -> str:
    program = shutil.which(command[0])
    if program is None:
        raise BuildError(
            f"{command[0]} is not on PATH. Install Node.js {OLDEST_NODE} or later, with npm."
        )
    done = subprocess.run(
        [program, *command[1:]], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        name = " ".join(Path(word).name for word in command[:4])
        raise BuildError(f"`{name}` failed:\n{(done.stderr or done.stdout).strip()[-1500:]}")
    return done.stdout


def check_node() -> None:
    version = run("node", "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node.js is {version}. Install Node.js {OLDEST_NODE} or later.")


def digest(files: Mapping[str, bytes]) -> str:
    whole = hashlib.sha256()
    for name in sorted(files):
        whole.update(name.encode() + hashlib.sha256(files[name]).digest())
    return whole.hexdigest()[:12]


def integrity(content: bytes) -> str:
    """A digest as browsers check it."""
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def read_folder(folder: Path, pattern: str = "**/*") -> Files:
    found = (path for path in sorted(folder.glob(pattern)) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
