"""The short cut for plain lists of clues must read just as the JSON parser does."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nonokit import Puzzle, to_text
from nonokit.formats.contents import ReadOptions
from nonokit.formats.kinds import json as json_format
from nonokit.formats.nested.json_clues import extract_clue_lists
from nonokit.formats.reading import entries_of
from tests.support.puzzles import puzzle_of, random_picture


def reading(text):
    found = [entry.puzzle for entry in entries_of(text, "", ReadOptions("json"))]
    return [puzzle if isinstance(puzzle, Puzzle) else str(puzzle) for puzzle in found]


def plain_reading(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_format, "extract_clue_lists", lambda text: (text, []))
        return reading(text)


@given(st.integers(0, 2**32), st.sampled_from(["#", "ab", "#Z"]), st.sampled_from(["", " "]))
def test_written_and_damaged_puzzles(seed, letters, space):
    rng = random.Random(seed)
    puzzle = puzzle_of(random_picture(seed, 1 + seed % 14, 3, rng.random(), letters), letters)
    text = json.dumps(json.loads(to_text(puzzle)), separators=(f",{space}", f":{space}"))
    assert len(extract_clue_lists(text)[1]) == 2
    assert reading(text) == [puzzle]
    for _ in range(30):
        at = rng.randrange(1, len(text))
        damaged = (
            text[:at] + rng.choice(["", *'[],"0 a-.', "[]", "999"]) + text[at + rng.randrange(2) :]
        )
        assert reading(damaged) == plain_reading(damaged)


@pytest.mark.parametrize(
    "text",
    [
        '{"columns": [[1], [1]], "rows": [[2]]}',
        '{"old": {"rows": [[2]], "columns": [[1], [1]]}, "row": [[1]], "col": [[1]]}',
        '{"old": {"rows": [[2]]}, "rows": NaN, "columns": [[1]]}',
        '{"old": {"rows": [[2]]}, "r\\u006fws": [[1]], "columns": [[1]]}',
        '{"title": "\\"rows\\": [[2]]", "rows": [[1]], "columns": [[1]]}',
        '{"title": "NaN", "rows": [[1]], "columns": [[1]]}',
        '{"a\\"rows": [[2]], "rows": 5, "row": [[1]], "columns": [[1]]}',
        '{"rows": [[1]], "rows": [[2]]}',
        '{"rows": [[[1, "r"]]], "columns": [[1]]}',
        '{"rows": [' + "[1], " * 1000 + '[1]], "columns": [[1]]}',
    ],
)
def test_lists_in_odd_places(text):
    assert reading(text) == plain_reading(text)
