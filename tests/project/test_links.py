"""Checks the relative links of the README and the manual, and that the README lists every page."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/*.md"))
CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ (.+)", re.MULTILINE)
RELATIVE_LINK = re.compile(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)")


def prose(page):
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    titles = HEADING.findall(prose(page))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def broken_links(page):
    for path, anchor in RELATIVE_LINK.findall(prose(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield path, anchor


@pytest.mark.parametrize("page", [README, *MANUAL], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `key`'s use\n```sh\n# comment\n```\n"
        "[a](#the-keys-use) [b](page.md) [c](https://example.org/#c) [d](gone.md) [e](#comment)\n"
    )
    assert list(broken_links(page)) == [("gone.md", ""), ("", "comment")]


def test_the_readme_has_a_row_for_every_page():
    listed = re.findall(r"^\| \[[^]]+\]\(docs/([^)]+)\)", prose(README), re.MULTILINE)
    assert sorted(listed) == sorted(page.name for page in MANUAL)
