"""`./run mutate FOLDER…`: how many of mutmut's faults the quick tests find.

mutmut makes the mutants, but its own runner is not used. That skips decorated functions, and cannot
see that a test depends on a function whose result an earlier test has cached. Here each mutant is
written into a temporary copy of the checkout, and a new process runs the tests that reach it.
"""

import argparse
import difflib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import libcst
from coverage import CoverageData
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider
from mutmut.mutation.file_mutation import Mutation, MutationVisitor
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import IgnoredCode

CHECKOUT = Path(__file__).parent.parent
PACKAGE = Path("pysrc/aplomb")
# Those that `./run quick` leaves out, and two that read the source and do not run it.
LEFT_OUT = ("journeys", "site", "test_runtime.py", "test_architecture.py", "test_docs.py")


class Mutant(NamedTuple):
    path: Path
    module: libcst.Module
    mutation: Mutation
    lines: range  # of the statement that it changes

    @property
    def source(self):
        changed = self.module.deep_replace(self.mutation.original_node, self.mutation.mutated_node)
        return re.sub(r"(?m)^( *)#@", r"\1@", changed.code)


def mutants_in(copy, path):
    """Give the mutants of a file's functions. Its decorators are hidden from mutmut as comments."""
    source = re.sub(r"(?m)^( *)@", r"\1#@", (copy / path).read_text("utf-8"))
    wrapper = MetadataWrapper(libcst.parse_module(source))
    visitor = MutationVisitor(mutation_operators, IgnoredCode(set(), set(), set()))
    wrapper.visit(visitor)
    parents, positions = wrapper.resolve(ParentNodeProvider), wrapper.resolve(PositionProvider)
    for mutation in visitor.mutations:
        if isinstance(mutation.contained_by_top_level_function, libcst.FunctionDef):
            node = mutation.original_node
            while not isinstance(node, libcst.BaseStatement):
                node = parents[node]
            lines = range(positions[node].start.line, positions[node].end.line + 1)
            yield Mutant(path, wrapper.module, mutation, lines)


def run_pytest(copy, *arguments, timeout=None):
    command = [sys.executable, "-m", "pytest", "-p", "tests.mutate_plugin", "-xq", "--tb=no"]
    return subprocess.run(
        [*command, *arguments],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy / "pysrc")},
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
    )


def tests_that_reach(mutant, copy, seconds):
    """List the tests that run a mutant's statement, quickest first; all, if an import runs it."""
    data = CoverageData(str(copy / ".coverage"))
    data.read()
    by_line = data.contexts_by_lineno(str(copy / mutant.path))
    tests = {test for line in mutant.lines for test in by_line.get(line, ())}
    return sorted(seconds if "" in tests else tests, key=seconds.get)


def write(path, source):
    """Write a module, and drop its bytecode, which is dated only to the second."""
    path.write_text(source, "utf-8")
    for stale in path.parent.glob(f"__pycache__/{path.stem}.*"):
        stale.unlink()


def killer_of(mutant, copy, seconds):
    """Name the first test that fails with this mutant, or give None if it survives."""
    tests = tests_that_reach(mutant, copy, seconds)
    if not tests:
        return None
    (copy / "chosen.json").write_text(json.dumps(tests))
    files = sorted({test.partition("::")[0] for test in tests})
    original = (copy / mutant.path).read_text("utf-8")
    write(copy / mutant.path, mutant.source)
    try:
        done = run_pytest(copy, "--chosen", *files, timeout=30 + 2 * sum(map(seconds.get, tests)))
    except subprocess.TimeoutExpired:
        return "running out of time"
    finally:
        write(copy / mutant.path, original)
    if done.returncode == 0:
        return None
    output = done.stdout + done.stderr
    if failed := re.search(r"(?m)^(?:FAILED|ERROR) (\S+)|^ImportError while", output):
        return failed[1] or "an import"
    sys.exit(f"pytest failed, but no test did:\n{output}")


def diff_of(mutant, copy):
    before, name = (copy / mutant.path).read_text("utf-8"), str(mutant.path)
    lines = (each.splitlines(keepends=True) for each in (before, mutant.source))
    return "".join(difflib.unified_diff(*lines, name, name, n=1))


def main():
    parser = argparse.ArgumentParser(prog="./run mutate")
    parser.add_argument("folders", nargs="+", metavar="FOLDER", help="such as features/fight")
    parser.add_argument("--sample", type=int, metavar="N", help="try only this many mutants")
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="chooses the sample")
    parser.add_argument("-k", default="", metavar="WORDS", help="chooses the tests, as in pytest")
    options = parser.parse_args()
    paths = set()
    for folder in options.folders:
        found = [*(CHECKOUT / PACKAGE / folder).rglob("*.py")]
        if not found:
            parser.error(f"{PACKAGE / folder} is not a folder of the package")
        paths |= {path.relative_to(CHECKOUT) for path in found}

    with tempfile.TemporaryDirectory(prefix="aplomb-mutate-") as temporary:
        copy = Path(temporary).resolve() / "checkout"
        shutil.copytree(
            CHECKOUT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__")
        )
        mutants = [mutant for path in sorted(paths) for mutant in mutants_in(copy, path)]
        count = min(options.sample or len(mutants), len(mutants))
        print(f"Trying {count} of {len(mutants)} mutants. First, which tests reach each line…")
        ignored = (f"--ignore=tests/{each}" for each in LEFT_OUT)
        done = run_pytest(copy, "--record", "-k", options.k, *ignored)
        if done.returncode:
            sys.exit(f"The tests fail with no mutant:\n{done.stdout}{done.stderr}")
        seconds = json.loads((copy / "seconds.json").read_text())

        killed = 0
        for number, mutant in enumerate(random.Random(options.seed).sample(mutants, count), 1):
            killer = killer_of(mutant, copy, seconds)
            killed += bool(killer)
            verdict = f"killed by {killer}" if killer else f"SURVIVED\n{diff_of(mutant, copy)}"
            place = f"{mutant.path.relative_to(PACKAGE)}:{mutant.lines.start}"
            print(f"{number}. {place} {verdict}", flush=True)
    print(f"Killed {killed} of {count}: {killed / max(count, 1):.1%}")


if __name__ == "__main__":
    main()
