"""The solve page takes the clues that the command takes."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nonokit.formats.spelling.colors import typed_color
from tests.formats.layouts import clues_of, printed_cells
from tests.formats.test_layouts import BOAT, COLUMNS, ROWS
from tests.formats.test_workbooks import ods, xlsx
from tests.web.solve.solving import answered, choose_file
from tests.web.visiting import PHONE, cleared, in_node, press, shown


@pytest.fixture
def page(phone):
    yield from cleared(*phone)


def test_a_line_is_read_as_the_package_reads_it(app_source):
    cases = json.loads((Path(__file__).parents[2] / "formats/clue_lines.json").read_text())["lines"]
    letters = [*"rgbyopcmnkaZé猫"]
    script = """
    import { clueText } from "./js/puzzle.js";
    import { readBox, typedColor } from "./js/solve/clue-parser.js";
    const typed = input.lines.map((line) => readBox(line, ["#"], "row")[0]);
    output = [
      typed.map(({ fault, clue }) => (fault ? null : clueText(clue))),
      input.letters.map(typedColor),
    ];
    """
    given = {"lines": [line for line, _ in cases], "letters": letters}
    clues, colors = in_node(app_source, script, given)
    assert clues == [clue for _, clue in cases]
    assert colors == list(map(typed_color, letters))


def test_colours_need_no_palette(page):
    page.fill("#rows", "2r\n1b.1")
    page.fill("#columns", "1r 1b\n1r 1q")
    expect(page.locator("#faults")).to_contain_text("Column 2 has “1q”")
    page.fill("#columns", "1r 1b\n1r 1")
    press(page, "Solve")
    answered(page, "One solution")
    assert shown(page) == ("rr", "b#")


@pytest.mark.parametrize(
    ("rows", "columns", "assumed"),
    [
        ("1; 2; 5; 3", "1; 3; 4; 2; 1", "divide the clues"),
        ("1 1\n1 2\n1 5\n1 3", "1 1\n1 3\n1 4\n1 2\n1 1", "count of blocks"),
        ("0 1\n0 2\n0 5\n0 3", COLUMNS, "padding"),
    ],
)
def test_solve_reads_another_layout_and_says_so(page, rows, columns, assumed):
    page.fill("#rows", rows)
    page.fill("#columns", columns)
    press(page, "Solve")
    expect(page.locator("#remark")).to_contain_text(assumed)
    answered(page, "One solution")
    assert (shown(page), page.input_value("#rows")) == (tuple(BOAT), ROWS.strip())


def test_a_file_that_does_not_say_which_list_is_which_offers_a_swap(page):
    choose_file(page, "boat.txt", f"{COLUMNS}\n{ROWS}".encode())
    expect(page.locator("#remark")).to_contain_text("if the columns do, press Swap")
    press(page, "Swap")
    expect(page.locator("#remark")).to_be_hidden()
    press(page, "Solve")
    answered(page, "One solution")
    assert shown(page) == tuple(BOAT)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_swap_turns_the_given_cells_too(page):
    puzzle = {"rows": [[1], [1], []], "columns": [[1], [1]], "givens": ["?#", "??", "??"]}
    choose_file(page, "given.json", json.dumps(puzzle).encode())
    expect(page.locator("#details")).to_contain_text("some cells given")
    press(page, "Swap")
    press(page, "Solve")
    answered(page, "One solution")
    assert shown(page) == (".#.", "#..")


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook(page, save):
    choose_file(page, "boat", save(Sheet1=printed_cells(random.Random(0), clues_of(BOAT))))
    expect(page.locator("#remark")).to_contain_text("printed puzzle")
    assert page.input_value("#columns") == COLUMNS.strip()
