"""The site colours every role that a drawing can have, and gives each its colour on paper."""

import re
from importlib.resources import files

from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import Box, Drawing
from nonokit.drawing.svg import to_svg

STYLES = files("nonokit.web") / "app" / "css"
SCHEME = (STYLES / "scheme.css").read_text("utf-8")


def test_the_style_sheet_has_a_rule_for_each_role():
    svg = to_svg(Drawing(1, 1, [Box(0, 0, 1, 1, role) for role in Role]), "")
    assert set(re.findall(r'class="(.*?)"', svg)) == set(re.findall(r"^\.(\S+) \{", SCHEME, re.M))


def test_the_light_theme_has_the_colours_that_paper_does():
    colors = dict(re.findall(r"--([\w-]+): (?:light-dark\()?(#\w+)", SCHEME))
    assert colors.pop("paper") == "#fff" and colors
    assert colors == {name: Role[name.upper().replace("-", "_")] for name in colors}


def test_every_page_with_a_board_has_the_scheme():
    sheets = [sheet.read_text("utf-8") for sheet in STYLES.iterdir()]
    with_boards = [sheet for sheet in sheets if '@import "board.css"' in sheet]
    assert with_boards and all('@import "scheme.css"' in sheet for sheet in with_boards)
