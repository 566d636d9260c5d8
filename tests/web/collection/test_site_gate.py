"""A collection that fails the gate gives no site."""

import re

import pytest

import nonokit
from tests.support import puzzles
from tests.support.command import run

AMBIGUOUS = nonokit.Puzzle([[1], [1]], [[1], [1]])
TOO_WIDE = nonokit.Puzzle.from_goal(["#" * 151])
TRIDDLER = nonokit.Triddler(topleft=[[1]], topright=[[1]], bottom=[[1]])


def test_the_command_names_every_failure_and_fetches_and_writes_nothing(tmp_path):
    mine = tmp_path / "mine"
    mine.mkdir()
    for name, puzzle in {"good": puzzles.EASY, "two": AMBIGUOUS, "wide": TOO_WIDE}.items():
        nonokit.write(puzzle, mine / f"{name}.json")
    before = set(tmp_path.rglob("*"))
    words = "web", "--build", tmp_path / "site", "--puzzles", mine, "--jobs", "1"
    done = run(*words, NONOKIT_CACHE=str(tmp_path / "cache"))
    assert done.returncode == 1
    assert "two.json: Its solutions differ" in done.stderr
    assert re.search("wide.json.*: It is 151×1", done.stderr)
    assert "good.json" not in done.stderr
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ([AMBIGUOUS, "absent.non"], {}, "puzzle 1: Its solutions differ.*\nabsent.non: cannot be"),
        (puzzles.NEEDS_SEARCH, {}, "Line logic alone"),
        (TRIDDLER, {}, "It is a triddler, which the site cannot take"),
        ([], {}, "there is no puzzle"),
        (".", {}, "would be read as puzzles"),
        (puzzles.EASY, {"title": " "}, "title must be some text"),
        (puzzles.EASY, {"title": "a\udcffb"}, "title must be one line"),
    ],
)
def test_python_says_why_it_builds_no_site(tmp_path, monkeypatch, given, options, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(nonokit.NonogramError, match=message):
        nonokit.build_site("site", given, jobs=1, **options)
    assert not list(tmp_path.iterdir())
