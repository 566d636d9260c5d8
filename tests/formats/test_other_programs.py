"""The formats that nonokit reads and does not write, and those that it only knows by sight."""

import json
import zlib
from base64 import b64encode

import pytest

from nonokit import ParseError, PuzzleError, parse, to_text
from nonokit.formats.reading import entries_of
from tests.formats.test_layouts import BOAT
from tests.formats.test_slips import PLAIN, lengths, numbers_of


def signs(picture, filled, blank, joint=""):
    return [joint.join(filled if cell == "#" else blank for cell in row) for row in picture]


def xml_lines(picture):
    lines = "".join(f"<line> {row} </line>\n" for row in signs(picture, "x", "_", " "))
    size = f'height="{len(picture)}" width="{len(picture[0])}"'
    return f'<?xml version="1.0"?>\n<All>\n<Nonogram name="A" {size}>\n{lines}</Nonogram>\n</All>'


def xml_rows(picture):
    rows = "".join(f"  <row>{row}</row>\n" for row in signs(picture, "1", "-"))
    return f'<?xml version="1.0"?>\n<pack name="P">\n <board name="A">\n{rows} </board>\n</pack>'


def xpm(picture):
    strings = [f"{len(picture[0])} {len(picture)} 2 1", "  c None", ". c #000000"]
    body = ",\n".join(f'"{text}"' for text in strings + signs(picture, ".", " "))
    return f"/* XPM */\nstatic char * level[] = {{\n{body}}};\n"


def facts(picture, start=1):
    lines = ["% a puzzle", f"#const w={len(picture[0])}.", f"#const h={len(picture)}."]
    for name, clues in zip(["row_hint", "col_hint"], numbers_of(picture), strict=True):
        for line, clue in enumerate(clues, start):
            lines += [f"{name}({line}, {at}, {n})." for at, n in enumerate(clue, start)]
    return "\n".join(lines)


def facts_from_zero(picture):
    return facts(picture, start=0)


def penpa(picture):
    return penpa_link(*numbers_of(picture))


def penpa_link(rows, columns):
    left, top = (max(map(len, clues)) for clues in (rows, columns))
    across, down = left + len(columns), top + len(rows)
    cells = {}
    for y, clue in enumerate(rows, top):
        cells |= {(y, x): n for x, n in enumerate(clue, left - len(clue))}
    for x, clue in enumerate(columns, left):
        cells |= {(y, x): n for y, n in enumerate(clue, top - len(clue))}
    numbers = {(y + 2) * (across + 4) + x + 2: [str(n), 1, "1"] for (y, x), n in cells.items()}
    lines = [f"square,{across},{down},38,0", f"[{top},0,{left},0]", "[]"]
    text = "\n".join([*lines, f"{{zS:{{}},zN:{json.dumps(numbers)}}}"])
    data = zlib.compress(text.encode(), wbits=-zlib.MAX_WBITS)
    return f"https://example.org/penpa-edit/#m=solve&p={b64encode(data).decode()}"


def clues_text(clue):
    return " ".join(map(str, clue))


def beside_an_answer(picture):
    rows, columns = numbers_of(picture)
    drawn = [f"{cells}  {clues_text(clue)}" for cells, clue in zip(picture, rows, strict=True)]
    return "\n".join([*drawn, "", "Columns", *(clues_text(clue) or "0" for clue in columns)])


def id_and_answer(picture):
    rows, columns = numbers_of(picture)
    clues = "/".join(".".join(map(str, clue)) for clue in columns + rows)
    return f"task,solution\n{clues},{''.join(signs(picture, '1', '0'))}\n"


@pytest.mark.parametrize(
    "write",
    [xml_lines, xml_rows, xpm, facts, facts_from_zero, penpa, beside_an_answer, id_and_answer],
)
def test_real_pictures_in_each(write):
    for picture in PLAIN[:12]:
        assert lengths(parse(write(picture))) == numbers_of(picture), write(picture)


def test_clues_to_the_right_of_an_empty_grid_and_below_it():
    text = "|_|_|_|_|_| 1\n|_|_|_|_|_| 2\n|_|_|_|_|_| 5\n|_|_|_|_|_| 3\n 1 3 4 2 1\n"
    assert lengths(parse(text)) == numbers_of(BOAT)


def test_each_board_of_a_pack_keeps_its_name():
    boards = "".join(
        f'<board name="{name}"><row>1-1</row><row>111</row></board>' for name in ("Cup", "Mug")
    )
    titles = [entry.puzzle.title for entry in entries_of(f'<pack name="P">{boards}</pack>')]
    assert titles == ["Cup", "Mug"]


def test_colours_in_facts_and_in_an_xpm():
    text = "row(0,0,red,2). row(0,1,blue,1).\ncol(0,0,red,1). col(1,0,red,1). col(2,0,blue,1)."
    pixmap = '/* XPM */\n"3 1 2 1",\n"a c #ff0000",\n"b c #0000ff",\n"aab"'
    for puzzle in parse(text), parse(pixmap):
        blocks = [(n, puzzle.palette[letter]) for n, letter in puzzle.rows[0]]
        assert [n for n, _ in blocks] == [2, 1]
        assert blocks[0][1] != blocks[1][1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (penpa(BOAT)[:-12], "cut short"),
        (xpm(BOAT).replace('"5 4', '"5 5'), "4 rows follow"),
        (xpm(BOAT).replace('"....."', '"..?.."'), "no colour's sign"),
        (facts(BOAT) + "\nrow_hint(1, 1, 2).", "where 2 should be"),
        (facts(BOAT) + "\nrow_hint(9, 1, 2).", "only 4 rows"),
        (facts(BOAT) + "\nhint(2, 2, 2).", "is not a block"),
        ("<!DOCTYPE html><html><title>A cat - nonograms.org</title></html>", "screenshot"),
        ("<script>var d=[[12,7,300,41],[5,5,6,7]];</script>", "nonograms.org.*screenshot"),
        ("WOVEN-G2MAYBwHbgwT-", "number-loom"),
        ("A cat\n2\n2\n1FF00001FF000000000001FF0000\n", "PiCrest"),
    ],
)
def test_the_cause_is_named(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


@pytest.mark.parametrize("format", ["xpm", "penpa", "facts"])
def test_they_are_not_written(format):
    with pytest.raises(PuzzleError, match=format):
        to_text(parse(xpm(BOAT)), format)


@pytest.mark.parametrize(
    "table",
    [
        "{answer},{task}\n",
        "A set of tasks\n\nid;task;answer;level\n7;{task};{answer};easy\n;;;\n",
        '"{task}","{answer}",\n',
    ],
)
def test_a_table_of_ids_and_answers_may_have_any_columns(table):
    task, answer = id_and_answer(BOAT).split()[1].split(",")
    assert lengths(parse(table.format(task=task, answer=answer))) == numbers_of(BOAT)
