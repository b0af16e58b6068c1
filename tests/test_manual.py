"""The manual's links lead somewhere."""

import re

import pytest

from tests.servers import ROOT

README = ROOT / "README.md"
PAGES = sorted(ROOT.glob("docs/*.md"))


def links_in(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in targets]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [README, ROOT / "CHANGELOG.md", ROOT / "tests/README.md", *PAGES],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_each_link_has_its_file_and_heading(page):
    assert [
        f"{target.name}#{anchor}"
        for target, anchor in links_in(page)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ] == []


def test_the_readme_lists_every_page():
    assert set(PAGES) <= {target for target, _ in links_in(README)}
