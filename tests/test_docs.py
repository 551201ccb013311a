import doctest
import re
from pathlib import Path

import pytest

from aplomb.rules import dice, olde, woin
from aplomb.table import links

CHECKOUT = Path(__file__).parent.parent
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def test_the_library_examples_run():
    text = (CHECKOUT / "docs/library.md").read_text("utf-8")
    examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "library", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 10) == (0, True)
    assert not [name for part in (dice, olde, woin) for name in part.__all__ if name not in text]


def test_the_example_links_open():
    examples = re.findall(r"^(#\S+)$", (CHECKOUT / "docs/links.md").read_text("utf-8"), re.M)
    assert examples
    assert all(links.read(example).challenges for example in examples)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_references_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
