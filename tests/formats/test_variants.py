"""Blots, glued triangles and triddlers, in each format that holds them and each that cannot."""

import json
import random
import re

import pytest

from nonokit import Grid, ParseError, Puzzle, PuzzleError, parse, read_all, to_text
from nonokit.clues import clue_text
from nonokit.formats.marks import lines_of_marks, parse_marks
from nonokit.formats.overwriting import keeps_all
from nonokit.formats.reading import entries_of
from nonokit.formats.registry import WRITTEN
from nonokit.formats.writing import whole_text
from nonokit.hexagon import Hexagon, Sides
from nonokit.triddler import Triddler
from tests.formats.layouts import LAYOUTS, clues_of, printed, undivided
from tests.formats.test_layouts import PICTURES, remarks
from tests.formats.test_other_programs import penpa_link
from tests.formats.test_readers import xml
from tests.formats.test_workbooks import xlsx

BLOT = ["?", "#"]
RED = {"r": "#ff0000"}
BLOTTED = Puzzle([[BLOT, 1], [BLOT], []], [[2], [1], [BLOT]], goal=["#.#", "##.", "..."])
TENT = Puzzle.from_goal([".◢◣.", "◢##◣", "◥◥◤#"])

# No turn or reflection takes this to itself, and several of its clues read differently backwards.
KITE = Triddler.from_goal([" #.##.", "##.#.#", "#..#. "])
KITE_SIDES = {
    "topleft": [[1, 2], [2, 1, 1]],
    "bottomleft": [[1, 1]],
    "top": [[4], [3]],
    "topright": [[1, 1]],
    "bottom": [[2], [2, 1]],
    "bottomright": [[2], [1, 1]],
}
KITE_G = "#t\n:A\n1 2\n2 1 1\n:B\n1 1\n:C\n2\n1 2\n:D\n2\n1 1\n:E\n1 1\n:F\n3\n4\n"
TRIDDLER = 'type="triddler"'


def clue_lists(**lists):
    def line(clue):
        return f"<line>{''.join(f'<count>{length}</count>' for length in clue)}</line>"

    return "".join(
        f'<clues type="{name}">{"".join(map(line, clues))}</clues>' for name, clues in lists.items()
    )


def image(text, kind="goal"):
    return f'<solution type="{kind}"><image>{text}</image></solution>'


def words_of(puzzle):
    return [
        [clue_text(clue).split() if clue != () else [] for clue in clues]
        for clues in (puzzle.rows, puzzle.columns)
    ]


def blotted_lists(rng):
    lists = clues_of(rng.choice(PICTURES))
    for clue in rng.sample([clue for clues in lists for clue in clues if clue], 3):
        at = rng.randrange(len(clue))
        clue[at] = "?" + (clue[at].lstrip("0123456789") or "#" * (len(clue) == 1))
    return lists


def capped_lists(rng):
    picture = rng.choice([rows for rows in PICTURES if set("".join(rows)) == set(".#")])
    rows = [re.sub("#", lambda _: rng.choice("############◢◣◤◥"), row) for row in picture]
    return words_of(Puzzle.from_goal(rows))


def random_triddler(rng):
    topleft, bottomleft, top = rng.randint(0, 3), rng.randint(1, 3), rng.randint(1, 3)
    bottomright = rng.randint(0, topleft + min(bottomleft, top))
    topright, bottom = topleft + bottomleft - bottomright, topleft + top - bottomright
    hexagon = Hexagon(Sides(topleft, bottomleft, top, topright, bottom, bottomright))
    rows = ["".join(rng.choices(".#r/", k=hexagon.size(row))) for row in hexagon.rows]
    return Triddler.of_picture(hexagon, rows, palette={"#": "#000000", "/": "#0000ff"} | RED)


@pytest.mark.parametrize(
    ("puzzle", "name", "holders"),
    [
        (BLOTTED, "blots", "json text xml puzzlink link"),
        (TENT, "glued triangles", "json text grid olsak link"),
        (KITE, "triddler", "json xml olsak"),
    ],
)
def test_each_format_keeps_a_variant_or_refuses_it_by_name(puzzle, name, holders):
    for format in set(WRITTEN) - {"cnf"}:
        if format in holders.split():
            again = parse(to_text(puzzle, format))
            assert again.replace(goal=puzzle.goal) == puzzle, format
        else:
            with pytest.raises(PuzzleError, match=f"{format} cannot hold .*{name}; use") as caught:
                whole_text(puzzle, format)
            suggested = re.split(", | or ", str(caught.value).split("; use ")[1])
            assert suggested == holders.replace(" grid", "").split()


def test_the_suggested_formats_hold_all_that_the_clues_need():
    puzzle = Puzzle([[("?", "r")]], [[(1, "r")]], palette={"r": "#ff0000"})
    with pytest.raises(PuzzleError, match=r"text cannot hold colour; use json, xml or link$"):
        whole_text(puzzle, "text")


@pytest.mark.parametrize("lists_from", [blotted_lists, capped_lists])
@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout is not undivided])
def test_blots_and_caps_in_every_layout(layout, lists_from):
    for seed in range(6):
        rng = random.Random(seed)
        lists = lists_from(rng)
        text = layout(rng, lists)
        assert words_of(parse(text)) == lists, text


def test_a_sheet_may_have_a_hash_for_a_blot():
    for seed in range(8):
        rng = random.Random(seed)
        lists = blotted_lists(rng)
        text = re.sub(r"(?<![^,;\t\n])\?#?(?=[,;\t\n])", "#", printed(rng, lists))
        assert words_of(parse(text)) == lists, text


@pytest.mark.parametrize(
    "text",
    [
        '{"rows": [["?", 1], [["?", "#"]], []], "columns": [[2], [1], [["?", "#"]]]}',
        '{"left": [[{"n": "?"}, {"n": 1}], [{"n": "?"}], []], "top": [[2], [1], ["?#"]]}',
        "rows = [[?, 1], [?#], []]\ncolumns = [[2], [1], [?#]]",
        "Rows: \uff1f 1\n?#\n0\nColumns: 2\n1\n?#",
        "     2 1 ?#\n? 1  _ _ _\n ?#  _ _ _\n  0  _ _ _",
        "#.#  ? 1\n##.  ?#\n...  0\n\nColumns\n2\n1\n?#",
        xlsx(Rows=[["?", 1], ["?#"], [0]], Columns=[[2], [1], ["?#"]]),
        xml(clue_lists(rows=[[0, 1], [0], []], columns=[[2], [1], [0]])),
        "https://puzz.link/p?nonogram/3/3/2g1g.g1..",
        "pzprv3/nonogram/3/3/. . . . ./. . 2 1 -2/-2 1 . . ./. c-2 . . ./. . . . ./",
        penpa_link([["?", 1], ["?"], []], [[2], [1], ["?"]]),
    ],
    ids=range(11),
)
def test_spellings_of_a_blot(text):
    assert parse(text).clues == BLOTTED.clues


@pytest.mark.parametrize("line", ["?", "[?]", "0 0 ?", "\uff1f"])
def test_a_lone_question_mark_is_a_withheld_clue(line):
    assert parse(f"Rows\n{line}\n1\nColumns\n1\n1").rows[0] is None


def test_a_blot_keeps_its_colour():
    puzzle = Puzzle([[["?", "r"], BLOT]], [[[1, "r"]], [["?", "r"]], [1]], palette=RED)
    for format in "json", "xml", "link":
        assert parse(to_text(puzzle, format)) == puzzle
    for text in "?r ?\nColumns\n1r\n?r\n1", "red ? black ?\nColumns\nred 1\nred ?\nblack 1":
        assert parse(f"Rows\n{text}").clues == puzzle.clues


@pytest.mark.parametrize(
    ("columns", "goal", "row", "remark"),
    [
        ([[1], [1]], "", "?#", None),
        ([[1]], "", "0", "whose only count is 0 is empty"),
        ([[1], [0]], "", "?#", "a count of 0 is a blot"),
        ([[1], [0]], image("|X.||..|"), "0", "whose only count is 0 is empty"),
        ([[1], [0]], image("|X.||.X|"), "?#", None),
        ([[1], []], "", "?#", None),
    ],
)
def test_a_lone_0_in_xml_is_an_empty_line_only_if_it_cannot_be_a_blot(columns, goal, row, remark):
    text = xml(clue_lists(rows=[[1], [0]], columns=columns) + goal)
    assert clue_text(parse(text).rows[1]) == row
    assert [remark in said for said in remarks(text)] == ([True] if remark else [])


CAPS = (
    "#d\n 1:* black\n /:a white/black <<\n /:b black/white >>\n"
    " \\:c white\\black <>\n \\:d black\\white ><\n"
)


@pytest.mark.parametrize(
    "text",
    [
        '{"goal": [".◢◣.", "◢##◣", "◥◥◤#"]}',
        " ◢◣\n◢██◣\n◥◥◤█",
        "0,◢,◣,0\n◢,1,1,◣\n◥,◥,◤,1",
        "◢◥\n◢1◥\n◣1◤\n◣1\n\n◢◣\n◢2◣\n◥ ◥◤ 1",
        CAPS + ":\n/2\\\n/4\\\n\\1 \\2/ 1\n:\n/2\\\n/3\\\n\\3/\n\\2\n",
    ],
)
def test_spellings_of_caps(text):
    assert parse(text).clues == TENT.clues


def test_half_cells_that_a_palette_names_or_that_have_no_glue_are_colours():
    named = parse('{"goal": ["◢#", "#."], "palette": {"◢": "#ff0000"}}')
    assert (named.variant, named.palette["◢"]) == (None, "#ff0000")
    assert parse(to_text(named, "grid")).variant is None
    assert parse("#d\n 1:* black\n t:/ white/black\n:\n1t 1\n:\n1t\n1\n").variant is None


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(KITE_SIDES),
        json.dumps({"level": {"clues": KITE_SIDES, "solution": KITE.goal.rows}}),
        "\n".join(f"{side} = {clues}" for side, clues in KITE_SIDES.items()),
        xml(clue_lists(**KITE_SIDES), TRIDDLER),
        xml(image("/X.XX.\\ /XX.X.X/ \\X..X./"), TRIDDLER),
        KITE_G,
    ],
    ids=range(6),
)
def test_spellings_of_a_triddler(text):
    assert parse(text).sides == KITE.sides


def test_triddlers_of_any_shape_come_back_whole():
    for seed in range(40):
        puzzle = random_triddler(random.Random(seed))
        rows = [re.sub("[.r]", "?", row) for row in puzzle.goal.rows]
        open_cells = [(r, row.index("?")) for r, row in enumerate(rows) if "?" in row]
        saved = Grid(rows, dict.fromkeys(open_cells, ".r"))
        marked = puzzle.replace(saved=saved, givens=rows, title="Kite")
        assert parse(to_text(marked)) == marked
        assert parse(to_text(puzzle, "olsak")).sides == puzzle.sides
        assert parse_marks("\n".join(lines_of_marks(saved)), puzzle) == saved
        # In XML a slash is a border, so that colour gets another letter.
        text = to_text(marked, "xml")
        again = parse(text)
        assert json.loads(to_text(again).replace('"a"', '"/"'))["top"] == marked.to_fields()["top"]
        assert again.saved.narrowed == saved.narrowed
        assert parse(re.sub("(?s)<clues.*</clues>", "", text)) == again


def test_a_triddler_hides_neither_a_neighbour_nor_its_given_cells(tmp_path):
    both = json.dumps(KITE_SIDES | {"next": TENT.to_fields()})
    assert [entry.puzzle.clues for entry in entries_of(both)] == [KITE.clues, TENT.clues]
    givens = ["#????", "??????", "?????"]
    assert parse(json.dumps({"clues": KITE_SIDES, "givens": givens})).givens[0, 1] == "#"
    puzzles = [KITE, BLOTTED, TENT, KITE]
    (tmp_path / "all.jsonl").write_text("".join(map(to_text, puzzles)))
    assert list(read_all(tmp_path / "all.jsonl")) == puzzles


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{"rows": [["?"]], "columns": [[1]]}', 1, "null for a withheld clue"),
        ("Rows\n1\n??\nColumns\n1", 3, "not a whole number"),
        ("Rows\n1\n\nColumns\n1\n\nThe end\n? ? ?", 8, "could be a clue"),
        (",,1,NaN,\n,,1,1,1\n,?#,,,\n,1,,,\n,?#,,,\n", 1, "mistyped clue"),
        ("1 ?\n2\n1\n2\n1\n1\n", 6, "divides the rows from the columns"),
        ("Rows\n◢◣\n? 1\nColumns\n◢\n◣\n1", 2, "blots cannot also be .* glued triangles"),
        ("Rows\n1\n◢1◥\nColumns\n1", 3, "in a row a block can only"),
        ("Rows\n◢1r\nColumns\n◢\n1r", 2, "cannot be in colour"),
        (".◢.\n.r.\n", 2, "cannot be in colour"),
        (CAPS.replace("white/black", "white/red") + ":\n/1\n:\n/1\n", 3, "cannot be in colour"),
        (CAPS + " r:r red\n:\n/2r\n:\n/1\n1r\n", 9, "cannot be in colour"),
        (CAPS + " r:r red\n:\n1r\n/1\n:\n1r /1\n", 10, "cannot be in colour"),
        (CAPS.replace("<<", "<>") + ":\n1\n:\n1\n", 3, "glued this way"),
        (CAPS + ":\n/1/\n:\n1\n", 8, "counts its caps"),
        (KITE_G.removeprefix("#t\n"), 6, "needs a line '#t'"),
        (KITE_G.partition(":F")[0], 2, "six lists"),
        (KITE_G + "1\n", 2, "do not make a hexagon"),
        (KITE_G.replace("3\n", "3 0\n"), 16, "has a 0 beside"),
        (json.dumps(KITE_SIDES | {"rows": [[1]]}), 1, "cannot also have 'rows'"),
        (xml(clue_lists(**KITE_SIDES | {"topright": [[0, 1]]}), TRIDDLER), 1, "cannot also be"),
        (xml(clue_lists(**KITE_SIDES) + "\n" + image("/X\\/X/\\X/"), TRIDDLER), 2, "row 1 of"),
        (xml(image("\\X/ /X\\"), TRIDDLER), 1, "do not make a hexagon"),
        (str(KITE.goal), 1, "a triddler's grid"),
        (" ##.\n##. \n", 1, "a triddler's grid"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_in_a_variant_is_named(text, line, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


def test_marks_with_half_cells_and_with_ragged_rows():
    assert parse_marks("?◢??\n◢#??\n???.", TENT).rows == ("?◢??", "◢#??", "???.")
    assert parse_marks("#????\n??????\n????.", KITE).rows == (" #????", "??????", "????. ")
    with pytest.raises(ParseError, match=r"line 3: .* 6 marks, but the puzzle is 5 wide there"):
        parse_marks("?????\n??????\n??????", KITE)


@pytest.mark.parametrize("puzzle", [BLOTTED, TENT, KITE])
def test_a_file_is_replaced_only_by_one_that_has_all_of_it(puzzle, tmp_path):
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    old.write_text(json.dumps(puzzle.to_fields(), ensure_ascii=False), encoding="utf-8")
    new.write_text(to_text(puzzle.replace(title="More")))
    assert keeps_all(str(old), str(new))
    new.write_text(to_text(puzzle.replace(goal=None)))
    assert not keeps_all(str(old), str(new))
