"""The contact sheet, and the page that shows it."""

import re
from pathlib import Path
from xml.etree import ElementTree

from nonokit.library.catalog import GRADES, pictures
from nonokit.library.contact_sheet import contact_sheet

DOCS = Path(__file__).parents[2] / "docs"


def test_the_sheet_paints_each_cell_in_its_colour():
    for picture in pictures(size=10):
        painted = {}
        for path in ElementTree.fromstring(contact_sheet([picture])).iterfind(".//{*}path"):
            for c, r, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d")):
                painted |= {(int(r), int(c) + i): path.get("fill") for i in range(int(length))}
        colors = picture.puzzle.palette or {"#": "#222222"}
        assert painted == {
            (r, c): colors[cell]
            for r, row in enumerate(picture.grid)
            for c, cell in enumerate(row)
            if cell != "."
        }


def corners(steps):
    """The points that a path of relative steps goes through, from its start."""
    x, y, points = 0, 0, [(0, 0)]
    for step, numbers in re.findall(r"([mlhv])([-\d]+(?: \d+)?)", steps):
        by = [*map(int, numbers.split())]
        across, down = {"h": (*by, 0), "v": (0, *by)}.get(step, by)
        x, y = x + across, y + down
        points = [(x, y)] if step == "m" else [*points, (x, y)]
    return set(points)


def test_each_half_cell_lacks_the_corner_that_its_sign_does():
    lacking = {"◢": (0, 0), "◣": (1, 0), "◤": (1, 1), "◥": (0, 1)}
    for picture in pictures(variant="triangles"):
        path = ElementTree.fromstring(contact_sheet([picture])).find(".//{*}path").get("d")
        shapes = {
            (int(r), int(c)): corners(steps)
            for c, r, steps in re.findall(r"M(\d+) (\d+)([^z]*)z", path)
        }
        assert {cell: shape for cell, shape in shapes.items() if len(shape) == 3} == {
            (r, c): set(lacking.values()) - {lacking[sign]}
            for r, row in enumerate(picture.grid)
            for c, sign in enumerate(row)
            if sign in lacking
        }


def test_a_title_stays_text():
    sheet = ElementTree.fromstring(contact_sheet([pictures()[0]._replace(title="Fish & <chips>")]))
    assert sheet.find(".//{*}text").text == "Fish & <chips>"


def test_the_manual_shows_the_current_pictures():
    # To renew it: nonokit library --challenges --variant any --sheet -o docs/pictures.svg
    current = contact_sheet(pictures(challenges=True, variant="any"))
    assert (DOCS / "pictures.svg").read_text(encoding="utf-8") == current


def test_the_manual_counts_them_correctly():
    plain = pictures(color=False)
    shelves = {f"{side}×{side}": pictures(size=side, color=False) for side in (5, 10, 15)}
    shelves["Larger"] = [p for p in plain if p.grid.width * p.grid.height > 15 * 15]
    shelves |= {"Colour": pictures(color=True), "Challenges": pictures(grade="lookahead")}
    shelves |= {"Blots": pictures(variant="blots"), "Triangles": pictures(variant="triangles")}
    shelves["All"] = pictures(challenges=True, variant="any")
    page = (DOCS / "making.md").read_text(encoding="utf-8")
    for name, shelf in shelves.items():
        counts = [sum(picture.grade == grade for picture in shelf) for grade in GRADES]
        assert f"| {' | '.join(map(str, [name, len(shelf), *counts]))} |" in page
