import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import nonokit
from nonokit import Level, PuzzleError, library_puzzles
from tests.support.waiting import GUARD


@pytest.mark.parametrize(
    ("size", "sides"),
    [(10, (10, 10)), ("15", (15, 15)), ((25, 15), (25, 15)), ("15x30", (15, 30))],
)
def test_choosing_by_size(size, sides):
    fitting = {name: p for name, p in library_puzzles().items() if (p.width, p.height) == sides}
    assert library_puzzles(size=size) == fitting != {}


def test_filters_combine():
    expected = {
        name
        for name, puzzle in library_puzzles(size=10).items()
        if not puzzle.palette and nonokit.grade(puzzle).level == "medium"
    }
    assert set(library_puzzles(size=10, grade=Level.MEDIUM, color=False)) == expected != set()


def test_colour_splits_the_library_in_two():
    colored, plain = library_puzzles(color=True), library_puzzles(color=False)
    assert all(puzzle.palette for puzzle in colored.values())
    assert not any(puzzle.palette for puzzle in plain.values())
    assert plain | colored == library_puzzles()


def test_mirror_images_come_only_when_asked_for():
    assert "cat-10-mirrored" not in library_puzzles()
    assert library_puzzles(mirrors=True)["cat-10-mirrored"].title == "Cat (mirrored)"


def test_challenges_come_only_when_asked_for():
    challenges = library_puzzles(grade="lookahead")
    assert challenges
    assert challenges.keys().isdisjoint(library_puzzles())
    assert library_puzzles(challenges=True) == library_puzzles() | challenges


def test_variants_come_only_when_asked_for():
    for options in {"challenges": True, "mirrors": True}, {"grade": "easy"}, {"color": True}:
        assert not any(puzzle.variant for puzzle in library_puzzles(**options).values())
    shelves = {name: library_puzzles(variant=name) for name in ("blots", "triangles")}
    for name, shelf in shelves.items():
        assert {puzzle.variant for puzzle in shelf.values()} == {name}
    every = library_puzzles() | shelves["blots"] | shelves["triangles"]
    assert library_puzzles(variant="any") == every
    assert list(library_puzzles(variant="blots", color=True, size=7)) == ["magnet-7"]


def test_a_size_that_it_lacks_gives_nothing():
    assert library_puzzles(size=7) == {}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grade": "search"}, "grades are easy, medium, hard, expert, lookahead, not 'search'"),
        ({"variant": "triddler"}, "variants are blots, triangles, any, not 'triddler'"),
        ({"size": "big"}, "size"),
        ({"size": 0}, "size"),
        ({"size": (5, 5, 5)}, "size"),
    ],
)
def test_a_bad_filter_is_refused(options, message):
    with pytest.raises(PuzzleError, match=message):
        library_puzzles(**options)


def test_it_loads_from_a_zip(tmp_path):
    package, archive = Path(nonokit.__file__).parent, tmp_path / "nonokit.zip"
    with zipfile.ZipFile(archive, "w") as zipped:
        for path in [*package.rglob("*.py"), *package.rglob("*.txt")]:
            zipped.write(path, path.relative_to(package.parent))
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); import nonokit;"
        "print(nonokit.__file__.startswith(sys.argv[1]), *nonokit.library_puzzles())"
    )
    command = [sys.executable, "-I", "-S", "-c", script, archive]
    printed = subprocess.check_output(command, text=True, timeout=GUARD)
    assert printed.split() == ["True", *library_puzzles()]
