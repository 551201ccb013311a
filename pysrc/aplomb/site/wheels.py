"""Python for the browser, as bytecode in zips that are the same on every build."""

import base64
import hashlib
import io
import tempfile
import zipfile
import zlib
from pathlib import Path

from aplomb import __version__
from aplomb.site.tools import PACKAGE, Files, read_folder, run, write_folder

WHEEL = f"aplomb-{__version__}-py3-none-any.whl"


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method, 9)
    return out.getvalue()


def packed(files: Files) -> bytes:
    """A zip that is compressed as a whole, for the boot script to inflate.

    It is not gzip, which hosts and WebKit confuse with the encoding of the response.
    """
    return zlib.compress(zipped(files, zipfile.ZIP_STORED), 9)


def compiled(files: Files, pyodide: Path) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        write_folder(Path(scratch), files)
        run("node", Path(__file__).with_name("compile.mjs"), pyodide, scratch)
        return read_folder(Path(scratch))


def wheel(files: Files) -> bytes:
    """Zip files that include a METADATA, with a RECORD to match."""
    record = next(name for name in files if name.endswith("/METADATA")).replace(
        "METADATA", "RECORD"
    )
    lines = []
    for name in sorted(files.keys() - {record}):
        sha256 = base64.urlsafe_b64encode(hashlib.sha256(files[name]).digest()).decode()
        lines.append(f"{name},sha256={sha256.rstrip('=')},{len(files[name])}\n")
    return zipped(files | {record: "".join([*lines, f"{record},,\n"]).encode()})


def metadata(name: str, version: str) -> Files:
    info = f"{name}-{version}.dist-info"
    return {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }


def browser_sources() -> Files:
    sources = read_folder(PACKAGE, "**/*.py")
    return {f"aplomb/{name}": text for name, text in sources.items() if name[:5] != "site/"}


def browser_wheel(sources: Files, pyodide: Path) -> bytes:
    return wheel(compiled(sources, pyodide) | metadata("aplomb", __version__))
