import doctest
import inspect
import re
from pathlib import Path

import pytest

from aplomb import rules
from aplomb.rules import forecast
from aplomb.sharing import links
from tests.tabletop import Tab

CHECKOUT = Path(__file__).parent.parent
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def test_the_library_examples_run():
    text = (CHECKOUT / "docs/library.md").read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "library", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 10) == (0, True)


def documented(name, value):
    """A name as the docs must give it: a function with its arguments and their defaults."""
    if not inspect.isfunction(value):
        return name
    signature = inspect.signature(value)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return re.sub(r"<function (\w+) at \w+>", r"\1", f"{name}{inspect.Signature(bare)}")


@pytest.mark.parametrize("part", [rules, rules.dice, rules.olde, rules.woin, forecast])
def test_the_library_page_lists_each_public_name_with_its_defaults(part):
    text = (CHECKOUT / "docs/library.md").read_text("utf-8")
    section = text.split(f"\n## `{part.__name__.rpartition('.')[2]}`\n")[1].split("\n## ")[0]
    cells = "".join(re.findall(r"^\| (`.*?) \|", section, re.M))
    public = [documented(name, getattr(part, name)) for name in part.__all__]
    assert sorted(re.findall(r"`(.*?)`", cells)) == sorted(public)


def test_the_example_links_open():
    examples = re.findall(r"^(#\S+)$", (CHECKOUT / "docs/links.md").read_text("utf-8"), re.M)
    assert examples
    assert all(links.steps_in(links.read(example)) for example in examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_references_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()


def test_about_gives_the_version_that_heads_the_changelog():
    (version,) = re.findall(r"^Aplomb (\S+)", Tab().press("Menu", "About").text)
    changelog = (CHECKOUT / "docs/changelog.md").read_text(encoding="utf-8")
    assert re.findall(r"^## (.*)", changelog, re.M)[0].startswith(f"{version}: ")
