"""Runs pytest inside the runtime that ships, against the wheel that ships.

pytest needs much of the standard library that the site leaves out, so the rest is added for it.
A guard keeps our own code from leaning on that: whatever is imported beneath one of our frames
must come from the shipped zip.
"""

import builtins
import importlib
import os
import sys
import zipfile
from pathlib import Path

EXTRA = "/extra"  # where the full standard library is unpacked


def import_the_package():
    """Import all of our modules while only the shipped library is there to be found."""
    import aplomb

    wheel = Path(aplomb.__file__).parent.parent  # it is imported without being unpacked
    for path in map(Path, zipfile.ZipFile(wheel).namelist()):
        parts = path.with_suffix("").parts
        if path.suffix == ".pyc" and parts[1] != "page":  # the page needs a browser
            importlib.import_module(".".join(parts).removesuffix(".__init__"))


def add_the_rest_of_the_library():
    """Let pytest import the modules that the site leaves out, even from a trimmed package."""
    zipfile.ZipFile("/full.zip").extractall(EXTRA)

    class ExtraFinder:
        @staticmethod
        def find_spec(name, path=None, target=None):
            folder = "/".join([EXTRA, *name.split(".")[:-1]])
            return importlib.machinery.PathFinder.find_spec(name, [folder])

    sys.meta_path.append(ExtraFinder)
    sys.path += [EXTRA, "/packages"]


def guard_imports():
    """Make it an error for our own code to import anything from `EXTRA`."""
    plain_import = builtins.__import__

    def guarded(name, globals=None, locals=None, fromlist=(), level=0):
        module = plain_import(name, globals, locals, fromlist, level)
        # Look past the shipped library's frames for the code that set the import off. The tests'
        # and the extra library's files have absolute paths.
        frame = sys._getframe(1)
        while frame and not frame.f_code.co_filename.startswith(("aplomb/", "/")):
            frame = frame.f_back
        if frame and frame.f_code.co_filename.startswith("aplomb/"):
            for each in (module, sys.modules.get(name)):
                if str(getattr(each, "__file__", "")).startswith(EXTRA):
                    raise RuntimeError(f"{name} is not in the shipped runtime")
        return module

    builtins.__import__ = guarded


def main(*arguments):
    """Run pytest with these arguments, and give its exit status. in_pyodide.mjs calls this."""
    sys.dont_write_bytecode = True
    import_the_package()
    add_the_rest_of_the_library()
    import pytest

    guard_imports()
    os.chdir("/checkout")
    flags = ("-p", "no:cacheprovider", "-p", "no:faulthandler", "--capture=sys", "--noconftest")
    # The top conftest needs Hypothesis and the builder, so only the features' is loaded.
    return int(pytest.main([*flags, "-p", "tests.features.conftest", "-q", *arguments]))
