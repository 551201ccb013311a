import gzip
import json
import re

import pytest

from aplomb.site import licences, runtime, wheels


@pytest.fixture(scope="module")
def packages():
    return runtime.downloads()


@pytest.fixture(scope="module")
def texts(packages):
    """Each holder's text, on one line."""
    _, *parts = re.split(r"^===== (.+) =====$", licences.notices(packages).decode(), flags=re.M)
    return {
        name: " ".join(text.split())
        for names, text in zip(parts[::2], parts[1::2], strict=True)
        for name in names.split(", ")
    }


@pytest.mark.parametrize(
    ("holder", "words"),
    [
        ("Pyodide", "Mozilla Public License Version 2.0"),
        ("CPython", "PSF hereby grants Licensee a nonexclusive, royalty-free, world-wide license"),
        ("Emscripten", "Emscripten is available under 2 licenses"),
        ("musl", "musl as a whole is licensed under the following standard MIT license"),
        ("LLVM", "LLVM Exceptions to the Apache 2.0 License"),
        ("Mersenne-Twister", "Makoto Matsumoto and Takuji Nishimura"),
        ("zstd", "For Zstandard software"),
        ("@pyscript/core", "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"),
        ("codedent", "ISC License"),
        ("xz-decompress", "Contains xz-embedded by Lasse Collin and Igor Pavlov"),
        ("walloc", "Copyright (c) 2020 Igalia, S.L."),
        ("qr", "Paul Miller"),
        ("@fontsource/alegreya-sans", "SIL OPEN FONT LICENSE Version 1.1"),
        ("@fontsource/cinzel", "SIL OPEN FONT LICENSE Version 1.1"),
    ],
)
def test_the_main_licences_are_under_their_holders(texts, holder, words):
    assert words in texts[holder]


def test_every_package_in_pyscripts_shipped_chunks_has_a_text(packages, texts):
    dist = packages / "node_modules/@pyscript/core/dist"
    maps = [path for chunk in runtime._PYSCRIPT for path in dist.glob(f"{chunk}.map")]
    bundled = {
        name
        for path in maps
        for source in json.loads(path.read_bytes())["sources"]
        for name in re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)", source)
    }
    assert {"polyscript", "@webreflection/utils"} <= bundled <= texts.keys()


def test_everything_that_pyodides_loader_and_micropip_vendor_has_a_text(packages, texts):
    loader = json.loads((packages / "node_modules/pyodide/pyodide.mjs.map").read_bytes())
    wheel = wheels.unzipped((packages / runtime.MICROPIP_WHEEL).read_bytes())
    vendored = {
        *re.findall(r"/vendor/(?:\S+/)?([\w-]+)\.ts", "\n".join(loader["sources"])),
        *re.findall(r"/_vendored/(\w+)/", "\n".join(wheel)),
    }
    assert {"stackframe", "packaging"} <= vendored <= texts.keys()


def test_packages_that_are_not_shipped_are_left_out(texts):
    assert not {"ws", "@types/emscripten"} & texts.keys()


def test_the_notices_add_little_to_a_first_visit(packages):
    assert len(gzip.compress(licences.notices(packages))) < 35_000
