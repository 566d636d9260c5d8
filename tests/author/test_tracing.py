"""What a pixel artist would keep. The pictures are drawn here, with their edges smoothed."""

from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageDraw

import nonokit
from nonokit import from_picture
from nonokit.author.making.titles import title_from
from nonokit.drawing.colors import color_of, confusions, difference

CLEAR = (0, 0, 0, 0)


def drawn(*parts, ground=CLEAR):
    """Each part is a method of ImageDraw, its points in a square of 100, and its options."""
    image = Image.new("RGBA", (800, 800), ground)
    for name, points, options in parts:
        getattr(ImageDraw.Draw(image), name)([8 * point for point in points], **options)
    return image.resize((200, 200), Image.Resampling.LANCZOS)


def disc(x, y, radius, color):
    return "ellipse", (x - radius, y - radius, x + radius, y + radius), {"fill": color}


def face(skin, eye=1.5, ground=CLEAR):
    eyes = [disc(x, 42, eye, "#302010") for x in (33, 67)]
    return drawn(disc(50, 50, 45, skin), *eyes, ground=ground)


def patches(rows):
    """The cells of each patch of one symbol. Filled ones join at corners, and blank ones do not."""
    rows = [f".{row}." for row in ("." * len(rows[0]), *rows, "." * len(rows[0]))]
    left = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    while left:
        place, symbol = left.popitem()
        patch = [place]
        for r, c in patch:
            near = [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
            for cell in near[1::2] if symbol == "." else near:
                if left.get(cell) == symbol:
                    patch.append(cell)
                    del left[cell]
        yield symbol, patch


def specks(rows):
    return [patch for _, patch in patches(rows) if len(patch) <= 6]


@pytest.mark.parametrize("size", [15, 20, 25])
@pytest.mark.parametrize("colors", [None, 4])
@pytest.mark.parametrize("skin", ["#ff9900", "#77bb22", "#ffe9a8"])
def test_a_face_keeps_two_small_eyes_and_its_symmetry(skin, colors, size):
    puzzle = from_picture(face(skin), size, colors=colors)
    assert nonokit.solve(puzzle).line_solvable
    assert len(specks(puzzle.goal.rows)) == 2
    assert all(row == row[::-1] for row in puzzle.goal.rows)


def test_symmetry_gives_no_second_eye():
    fish = drawn(disc(50, 50, 45, "#ff9900"), disc(28, 42, 3, "black"))
    assert len(specks(from_picture(fish, 25).goal.rows)) == 1


def test_a_free_hand_s_symmetry_is_made_exact():
    ears = [disc(22, 20, 14, "#ff9900"), disc(79, 21, 14, "#ff9900")]
    eyes = [disc(36, 50, 4, "black"), disc(65, 51, 4, "black")]
    rows = from_picture(drawn(disc(50, 56, 38, "#ff9900"), *ears, *eyes), 25).goal.rows
    assert all(row == row[::-1] for row in rows)


def test_a_feature_is_kept_by_its_colour_though_it_is_no_darker():
    spotted = drawn(disc(50, 50, 45, "#00a000"), disc(50, 50, 12, "#ff3030"))
    row = from_picture(spotted, 21).goal.rows[10]
    assert row[10] != row[5]


@pytest.mark.parametrize("ground", [CLEAR, "white", "#4080d0"])
@pytest.mark.parametrize("colors", [None, 4])
def test_a_pale_subject_keeps_its_body_on_any_ground(ground, colors):
    ghost = drawn(disc(50, 50, 45, "#ebebeb"), disc(40, 40, 6, "#555555"), ground=ground)
    rows = from_picture(ghost, 20, colors=colors).goal.rows
    outside = max((patch for _, patch in patches(rows) if (0, 0) in patch), key=len)
    assert 22 * 22 - len(outside) == pytest.approx(314, abs=16)  # the area of the disc
    assert len([*patches(rows)]) >= 3


@pytest.mark.parametrize("end", [(50, 98), (53, 98), (70, 98), (98, 85), (2, 70)])
def test_a_thin_line_stays_joined(end):
    string = "line", (50, 30, *end), {"fill": "black", "width": 8}
    rows = from_picture(drawn(disc(50, 28, 26, "#cc0000"), string), 25, as_drawn=True).goal.rows
    assert [symbol for symbol, _ in patches(rows)].count("#") == 1
    assert all("#" in row for row in rows)


def test_a_slanting_stick_is_not_cut_up_to_make_it_fair():
    stick = drawn(("line", (5, 95, 95, 5), {"fill": "#804020", "width": 50}))
    puzzle = from_picture(stick, 25)
    assert nonokit.solve(puzzle).line_solvable
    assert len({puzzle.goal[24 - i, i] for i in range(2, 23)}) == 1
    assert puzzle.goal[12, 12] != puzzle.goal[4, 4] == puzzle.goal[20, 20]


def test_a_far_speck_of_dirt_is_cut_off_with_the_margin():
    ball = disc(30, 70, 20, "#cc0000")
    assert from_picture(drawn(ball, disc(90, 5, 1, "black")), 15) == from_picture(drawn(ball), 15)


def test_a_picture_that_is_all_ink_has_no_subject_and_is_still_a_puzzle():
    assert from_picture(Image.new("L", (300, 200)), 3).goal.rows == ("###", "###")


def test_a_palette_is_distinct_from_itself_and_from_the_paper():
    greys = ["#f8f8f8", "#e0e0e0", "#9a9a9a", "#3f3e3e", "#1a1a18"]
    sheep = drawn(*(disc(50, 50, 45 - 8 * i, grey) for i, grey in enumerate(greys)))
    colors = [color_of(code) for code in from_picture(sheep, 25, colors=5).palette.values()]
    assert 2 <= len(colors) <= 3
    assert all(abs(one[0] - other[0]) > 50 for one, other in combinations(colors, 2))
    assert max(color[0] for color in colors) < 220


def test_only_black_is_black_and_white():
    blot = drawn(disc(50, 50, 45, "#101010"), disc(40, 40, 15, "#242424"))
    assert from_picture(blot, 15, colors=4).palette == {}


def test_differences_and_confusions():
    assert difference((0, 0, 0), (255, 255, 255)) == pytest.approx(100, abs=0.1)
    (red_green,) = confusions({"r": "#c0392b", "g": "#4f7f1f", "b": "#2244dd", "k": "#000000"})
    assert red_green == "Red-green colour-blind players may confuse r (#c0392b) and g (#4f7f1f)."
    assert next(confusions({"a": "#1a1a18", "b": "#3f3e3e"})).startswith("Players may confuse")


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("art/03_red-fox (1).PNG", "Red fox"),
        ("snowMan_512x512_v2 copy.jpeg", "Snow man"),
        ("TEAPOT_01.gif", "Teapot"),
        ("3 little pigs@2x.png", "3 little pigs"),
        ("Apollo 11.png", "Apollo 11"),
        ("école.png", "École"),
        ("0042.png", "0042"),
        ("___.png", "___"),
    ],
)
def test_titles_are_tidy(name, title):
    assert title_from(name) == title


def test_a_highlight_in_a_scene_is_not_mirrored():
    blotches = Image.frombytes("RGB", (5, 5), bytes(Random(1).choices(range(180), k=75)))
    scene = blotches.resize((200, 200))
    ImageDraw.Draw(scene).rectangle((42, 32, 47, 57), "white")
    rows = from_picture(scene, 20, colors=4, as_drawn=True).goal.rows
    blanks = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."]
    assert blanks and all(r < 10 and c < 10 for r, c in blanks)
