"""Packs Python for the browser, as bytecode in zips that are the same on every build."""

import io
import lzma
import tempfile
import zipfile
from pathlib import Path

from aplomb import __version__
from aplomb.site.tools import PACKAGE, Files, read_folder, run, write_folder

WHEEL = f"aplomb-{__version__}-py3-none-any.whl"


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Files) -> bytes:
    """Zip without compressing: the whole packs smaller, and Python has nothing to inflate."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return out.getvalue()


def packed(content: bytes) -> bytes:
    """Compress as xz, for the boot script to unpack. Hosts and WebKit take gzip for an encoding."""
    window = max(4096, len(content))  # the unpacker allocates all of it
    lzma2 = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}
    return lzma.compress(content, check=lzma.CHECK_CRC32, filters=[lzma2 | {"dict_size": window}])


def compiled(files: Files, pyodide: Path) -> Files:
    """Replace each .py file with its .pyc, compiled by the Pyodide that will run it."""
    with tempfile.TemporaryDirectory() as scratch:
        write_folder(Path(scratch), files)
        run("node", Path(__file__).with_name("compile.mjs"), pyodide, scratch)
        return read_folder(Path(scratch))


def wheel(files: Files) -> bytes:
    """Make a wheel of files that include a METADATA, adding a RECORD to match.

    It has no hashes, which do not compress. micropip reads none, and the page checks the whole.
    """
    metadata_path = next(name for name in files if name.endswith("/METADATA"))
    record = metadata_path.replace("METADATA", "RECORD")
    lines = (f"{name},,\n" for name in sorted({*files, record}))
    return zipped(files | {record: "".join(lines).encode()})


def metadata(name: str, version: str) -> Files:
    """Give the least that a wheel's dist-info folder must hold, apart from RECORD."""
    info = f"{name}-{version}.dist-info"
    return {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }


def browser_sources() -> Files:
    """Give the source of every module that is sent to the browser, which is all but `site`."""
    sources = read_folder(PACKAGE, "**/*.py")
    return {f"aplomb/{name}": text for name, text in sources.items() if name[:5] != "site/"}


def browser_wheel(sources: Files, pyodide: Path) -> bytes:
    return wheel(compiled(sources, pyodide) | metadata("aplomb", __version__))
