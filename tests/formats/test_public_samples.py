"""Real files from other programs, against the sizes, verdicts and solutions listed with them."""

import os
import re
from pathlib import Path

import pytest

from nonokit import ParseError, read_all, solve

FOLDER = Path(os.environ.get("NONOKIT_PUZZLES", ""), "formats")

pytestmark = pytest.mark.skipif(
    not os.environ.get("NONOKIT_PUZZLES"),
    reason="set NONOKIT_PUZZLES to a folder of public puzzles that has formats/",
)

VERDICTS = {
    "unique, line logic": ("unique", True),
    "unique, beyond line logic": ("unique", False),
    "several solutions": ("multiple", False),
    "no solution": ("none", False),
}
REFUSALS = {"lp/dancer-converted.lp": "Bosch"}


def test_every_sample():
    listing = (FOLDER / "SOURCES.md").read_text(encoding="utf-8")
    samples = re.findall(r"(?m)^\| `(.*?)` \|.*?\|.*?\| (.*?) \| (.*?) \|", listing)
    assert samples
    for name, sizes, verdicts in samples:
        if name in REFUSALS:
            with pytest.raises(ParseError, match=REFUSALS[name]):
                list(read_all(FOLDER / name))
            continue
        puzzles = list(read_all(FOLDER / name))
        if sizes == "triddler":
            assert [(p.variant, solve(p).verdict) for p in puzzles] == [(sizes, "unique")]
            continue
        assert "; ".join(f"{p.width}x{p.height}" for p in puzzles) == sizes, name
        known = FOLDER / "solutions" / f"{name}.sol"
        pictures = known.read_text().split("\n\n") if known.exists() else [None] * len(puzzles)
        for puzzle, verdict, picture in zip(puzzles, verdicts.split("; "), pictures, strict=True):
            result = solve(puzzle)
            if verdict in VERDICTS:
                assert (result.verdict, result.line_solvable) == VERDICTS[verdict], name
            if picture and result.verdict == "unique":
                assert _pattern(str(result.solution)) == _pattern(picture.strip()), name


def _pattern(picture):
    """A picture apart from which letter names which colour."""
    order = list(dict.fromkeys(".\n" + picture))
    return [order.index(cell) for cell in picture]
