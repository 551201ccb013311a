"""Gathers the licence notices that must travel with the runtime and fonts in a built site."""

from collections.abc import Iterator
from pathlib import Path

from aplomb.site.runtime import LINKER_EDITS, MICROPIP, MICROPIP_WHEEL
from aplomb.site.wheels import unzipped

_EDITS = "\n".join(f"  - `{old}` is now `{new}`" for old, new in LINKER_EDITS.items())
_SUMMARY = f"""Aplomb's site carries this software and these fonts.

Pyodide (MPL-2.0), source at github.com/pyodide/pyodide, with these lines added to the end of its
_package_loader.py: `import _mount` and `unpack_buffer = _mount.wrap_unpack_buffer(unpack_buffer)`,
and with these edits to pyodide.asm.mjs:
{_EDITS}
It contains:
  - CPython (PSF-2.0). Its standard library is trimmed here, and compiled to bytecode. CPython
    incorporates cfuhash, dtoa, expat, FreeBSD's GUS, HACL*, libmpdec, the Mersenne Twister,
    mimalloc, pyzstd, SipHash, Unicode's data, parts of uvloop and WIDE's socket code.
  - Emscripten's runtime, with musl, MiniLZ4, and LLVM's libc++, libc++abi, libunwind and
    compiler-rt.
  - hiwire (MPL-2.0), source at github.com/pyodide/hiwire.
  - bzip2, libffi, zlib, zstd, error-stack-parser and stackframe.
  - SQLite and XZ Utils' liblzma, which are in the public domain.
micropip (MPL-2.0), source at github.com/pyodide/micropip, compiled to bytecode. It contains
  packaging and part of mousebender.
PyScript (Apache-2.0), source at github.com/pyscript/pyscript. It contains polyscript,
  MicroPython's mip, and small packages by Andrea Giammarchi, each named below.
xz-decompress (MIT), by Tim Perry. It is based on xzwasm, and contains walloc and XZ Embedded,
  which is in the public domain.
qr (MIT or Apache-2.0), by Paul Miller, which draws and reads the QR codes.
Alegreya Sans and Cinzel (OFL-1.1).

The licence texts follow, longest first. Four components name a licence without giving its text:
for codedent and to-json-callback (ISC) it is taken from another package by their author, and for
mip and xz-decompress (MIT) the terms are those printed under walloc.
"""
# Exact copies of the texts that neither node_modules nor micropip's wheel holds.
_NOTICES = Path(__file__).parent / "notices"
# The texts that are in micropip's wheel, by the components that they cover.
_IN_MICROPIP = {
    "Pyodide, hiwire, micropip": f"micropip-{MICROPIP}.dist-info/licenses/LICENSE",
    "packaging": "micropip/_vendored/packaging/LICENSE.BSD",
}
_NOT_SHIPPED = {"@types/emscripten", "add-promise-listener", "esbuild", "ws"}
# A package whose text also stands for others, which come without one.
_SAME_LICENCE = {"plain-tag": "codedent, plain-tag, to-json-callback"}


def _licence_texts(packages: Path) -> Iterator[tuple[str, bytes]]:
    """Give each component's name with the text of its licence."""
    micropip = unzipped((packages / MICROPIP_WHEEL).read_bytes())
    for name, member in _IN_MICROPIP.items():
        yield name, micropip[member]
    for path in _NOTICES.glob("*.txt"):
        yield path.stem, path.read_bytes()
    modules = packages / "node_modules"
    for path in [*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")]:
        name = path.parent.relative_to(modules).as_posix()
        if name not in _NOT_SHIPPED:
            yield _SAME_LICENCE.get(name, name), path.read_bytes()


def notices(packages: Path) -> bytes:
    """Write licences.txt: a summary, and then each distinct text under the names that use it."""
    names_by_text: dict[str, list[str]] = {}
    for name, content in sorted(_licence_texts(packages)):
        text = content.decode("utf-8").replace("\r\n", "\n").strip("\n")
        names_by_text.setdefault(text, []).append(name)
    # Sorting by length puts similar texts side by side, where they compress best.
    sections = [
        f"\n\n===== {', '.join(names_by_text[text])} =====\n\n{text}\n"
        for text in sorted(names_by_text, key=len, reverse=True)
    ]
    return (_SUMMARY + "".join(sections)).encode("utf-8")
