"""Whatever could be clues or a puzzle ends as a result or an error. None is passed over."""

import json
import random

import pytest

from nonokit import ParseError, parse, read_all
from nonokit.formats.reading import entries_of
from tests.formats.test_slips import PLAIN, lengths, numbers_of

PARTS = {
    "ROWS": "[[1, 1], [3], [1]]",
    "COLUMNS": "[[2], [1], [3]]",
    "ONES": "[[1], [1]]",
    "ANSWER": "[[1, 0, 1], [1, 1, 1], [0, 0, 1]]",
    "PICTURE": "[[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0]]",
    "ACROSS": "1 1\n3\n1\n",
    "DOWN": "2\n1\n3\n",
}
THREE, TWO = '{"rows": ROWS, "columns": COLUMNS}', '{"rows": ONES, "columns": ONES}'


def filled(text):
    for name, part in PARTS.items():
        text = text.replace(name, part)
    return text


def outcomes(text):
    """Each puzzle's size, or the word `error`."""
    found = [entry.puzzle for entry in entries_of(filled(text))]
    return " ".join(
        "error" if isinstance(one, ParseError) else f"{one.width}x{one.height}" for one in found
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'{{"levels": [{THREE}, null, {TWO}]}}', "3x3 error 2x2"),
        (f'{{"levels": [{THREE}, {{"name": "x"}}, {TWO}]}}', "3x3 error 2x2"),
        (f"[{THREE}, 7, {TWO}]", "3x3 error 2x2"),
        (f"[PICTURE, {THREE}]", "4x3 3x3"),
        ("[ANSWER, [[1, 2], [3]], PICTURE]", "3x3 error 4x3"),
        (f'{{"a": {THREE}, "b": {{"rows": ONES}}}}', "3x3 error"),
        (f'{{"a": {THREE}, "b": ANSWER}}', "3x3 3x3"),
        (f'{{"rows": ROWS, "columns": COLUMNS, "next": {TWO}}}', "3x3 2x2"),
        ('{"rows": ROWS, "columns": COLUMNS, "rows2": ONES, "columns2": ONES}', "3x3 2x2"),
        ('{"rows": ROWS, "columns": COLUMNS, "extra": [[1, 2], [3], [1]]}', "3x3 error"),
        ('{"easy": [ANSWER, PICTURE], "hard": [ANSWER]}', "3x3 4x3 3x3"),
        ('{"heart": ANSWER, "short": [[1, 0, 1], [1, 1]]}', "3x3 error"),
        ('{"levels": [{"grid": ["#.#", "###"]}, {"grid": ["#.", "##."]}]}', "3x2 error"),
        ('{"levels": ["3x3:2/1/3/1.1/3/1", "2x2:1/1/1", "2x2:1/1/1/1"]}', "3x3 error 2x2"),
        ("rows = ROWS\ncols = COLUMNS\nrows = ONES\ncols = ONES", "3x3 2x2"),
        ("rows = ROWS\ncols = COLUMNS\nrows = ONES", "3x3 error"),
        ("rows = ROWS\ncols = COLUMNS\nstar = PICTURE", "3x3 4x3"),
        ("rows = ROWS\ncols = COLUMNS\n\n1\n1\n\n1\n1\n", "3x3 error"),
        ('levels = [("a", ROWS, COLUMNS), ("b", ONES, ONES), ("c", ONES)]', "3x3 2x2 error"),
        ("solve(ROWS, COLUMNS)\nsolve(ONES, ONES)", "3x3 2x2"),
        ("- rows: ROWS\n  cols: COLUMNS\n- rows: ONES\n  cols: ONES", "3x3 2x2"),
        ("Rows\nACROSSColumns\nDOWN\nPuzzle 2\n1\n1\n\n1\n1", "3x3 2x2"),
        ("3 3\nACROSSDOWN3 3\nACROSS2\n1\n3 3\nACROSSDOWN", "3x3 error 3x3"),
        (f'{{"intro": {THREE}, "steps": [{THREE}]}}', "3x3 3x3"),
        ('{"steps": [{"grid": ANSWER}, {"grid": ANSWER}]}', "3x3 3x3"),
        ("id,clues,answer\n1,2/1/3/1.1/3/1,101111001\n2,1/1/1/1,1001", "3x3 2x2"),
        ("<all><level><row>101</row><row>111</row></level><level name='b'/></all>", "3x2 error"),
    ],
)
def test_each_member_gives_a_result_or_an_error(text, expected):
    assert outcomes(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        '{"rows": ROWS, "columns": COLUMNS, "solution": ANSWER}',
        '{"id": 7, "rows": ROWS, "columns": COLUMNS, "tags": ["a"], "stats": {"times": [1, 2]}}',
        '{"rows": ROWS, "columns": COLUMNS, "steps": [{"cells": [[0, 1, "."], [1, 0, "#"]]}, {}]}',
        '{"rows": ROWS, "columns": COLUMNS, "log": [{"runs": [{"start": "0", "end": "2"}]}]}',
        f'{{"puzzle": {THREE}, "solution_trace": [{{"grid": ANSWER}}, {{"grid": ANSWER}}]}}',
        f'{{"level": {THREE}, "settings": {{"sound": 1}}}}',
        "rows = ROWS\ncols = COLUMNS\ngrid = [[0] * 3 for _ in range(3)]\ndirs = [(0, 1), (1, 0)]",
        "Rows\nACROSSColumns\nDOWN\nSolution\n1 0 1\n1 1 1\n0 0 1",
        "Rows\nACROSSColumns\nDOWN\n#.#\n###\n..#",
        "Rows\nACROSSColumns\nDOWN\nPage 12 of 40, 2020-01-02",
    ],
)
def test_a_note_an_id_and_a_stored_answer_are_passed_over(text):
    assert lengths(parse(filled(text))) == [[[1, 1], [3], [1]], [[2], [1], [3]]]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("rows = [[1]] * 2\ncols = ONES", 1, "'*'"),
        ("cols = ONES\nrows = 2 * [[1]]", 2, "'*'"),
        ("rows = ROWS[::-1]\ncols = COLUMNS", 1, "'['"),
        ("rows = list(reversed(ROWS))\ncols = COLUMNS", 1, "'reversed'"),
        ("rows = [[1, 1], [3]]\nrows += [[1]]\ncols = COLUMNS", 2, "changes 'rows'"),
        ("rows = [[1, 1], [3]]\nrows.append([1])\ncols = COLUMNS", 2, "changes 'rows'"),
        ('{"rows": [[1, "!"], [1]], "columns": [[1], [1], [1]]}', 1, "row 1"),
        ("width 3\nheight 3\nrows\nACROSScolumns\nDOWNmore\n1\n2\n", 12, "could be a clue"),
        ("Rows\nACROSSColumns\nDOWN\n#.\n.#", 10, "another picture"),
        ("<all><row>101</row><row>111</row>\n<rw>001</rw></all>", 1, "'rw' could be a row"),
        ('<a width="3" height="3"><line>x _ x</line><line>x x x</line></a>', 1, "this is 3×2"),
    ],
)
def test_what_is_left_over_is_named(text, line, cause):
    with pytest.raises(ParseError) as caught:
        parse(filled(text))
    assert cause in caught.value.cause
    assert caught.value.line == line


@pytest.mark.parametrize(
    "form",
    [
        "Row hints: 1 1\n3\n1\nColumn hints: 2\n1\n3",
        "rows 1 1\n3\n1\ncolumns 2\n1\n3",
        "letting rowRules be [[1,1]\n,[3,0]\n,[1,0]]\nletting colRules be [[2,0]\n,[1,0]\n,[3,0]]",
    ],
)
def test_a_clue_on_its_headings_line_is_the_first(form):
    assert lengths(parse(form)) == [[[1, 1], [3], [1]], [[2], [1], [3]]]


def as_clues(picture):
    rows, columns = numbers_of(picture)
    return {"rows": rows, "cols": columns}


def as_bits(picture):
    return [[int(cell != ".") for cell in row] for row in picture]


def as_rows(picture):
    return {"name": "A level", "grid": list(picture)}


def as_list(levels):
    return json.dumps({"version": 2, "levels": levels}, indent=1)


def as_object(levels):
    return json.dumps({f"level_{at}": level for at, level in enumerate(levels)})


def as_code(levels):
    return "".join(f"LEVEL_{at} = {level!r}\n\n" for at, level in enumerate(levels))


def spoilt(level):
    """With a list missing, or a row cut short."""
    if isinstance(level, list):
        return [level[0][:-1], *level[1:]]
    if "grid" in level:
        return level | {"grid": spoilt(level["grid"])}
    return {"rows": level["rows"]}


@pytest.mark.parametrize("collection", [as_list, as_object, as_code])
def test_any_mix_of_levels_with_any_one_spoilt(collection):
    for seed in range(40):
        rng = random.Random(seed)
        pictures = rng.sample(PLAIN, rng.randint(2, 5))
        levels = [rng.choice([as_clues, as_bits, as_rows])(picture) for picture in pictures]
        expected = list(map(numbers_of, pictures))
        at = rng.randrange(len(levels))
        levels[at], expected[at] = spoilt(levels[at]), None
        text = collection(levels)
        found = [entry.puzzle for entry in entries_of(text)]
        assert [None if isinstance(one, ParseError) else lengths(one) for one in found] == expected


def test_the_library_raises_at_a_faulty_member(tmp_path):
    path = tmp_path / "levels.json"
    path.write_text(filled(f'{{"a": {THREE}, "b": {{"rows": ONES}}}}'), encoding="utf-8")
    with pytest.raises(ParseError, match=r"no 'columns' key.*'b'"):
        list(read_all(path))
