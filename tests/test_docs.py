"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pegboard import engine, solver
from pegboard.config import parse_settings

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("hardware/*.md")),
]


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def every(language):
    return [
        pytest.param(block, id=f"{page.name}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks(page, language))
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=str)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, "", None, 0)

    results = doctest.DocTestRunner().run(examples)

    assert results.attempted > results.failed == 0


# Settings begin with a table's heading. The other TOML in the manual is from the language files.
@pytest.mark.parametrize("block", [each for each in every("toml") if each.values[0][0] == "["])
def test_settings_examples(block):
    assert parse_settings(block).play_config.levels


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("block", every("console"))
def test_command_examples(block, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}

    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, promised = example.partition("\n")
        done = subprocess.run(
            f"({command}) 2>&1", shell=True, cwd=tmp_path, env=environment, stdout=subprocess.PIPE
        )
        printed = re.sub(r" +\n", "\n", done.stdout.decode())
        assert doctest.OutputChecker().check_output(promised, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    readme = text_of(ROOT / "README.md")

    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_released_python_names_are_still_there():
    assert set(engine.__all__) >= {
        *("DEFAULT_LEVEL", "EMPTY", "LEVELS", "MAX_COLOURS", "MAX_PEGS", "MAX_ROWS", "TRACK"),
        *("TRACK_HOLES", "Code", "EmptyHoles", "Game", "IllegalMove", "Keys", "Level", "Match"),
        *("MatchLength", "Outcome", "Reason", "ReverseGame", "Row", "score"),
    }
    assert set(solver.__all__) >= {"Contradiction", "count", "par", "review", "suggest"}
