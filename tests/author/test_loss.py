"""`make` warns when a puzzle will not be known for its picture, and its advice helps."""

import math

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import nonokit
from nonokit.author.making.tracing_warnings import lost_detail
from nonokit.author.options import TracingOptions
from nonokit.author.tracing.pixels import painted, pixels_of
from nonokit.author.tracing.tracer import candidates
from nonokit.remedies import Action


def advice(picture, size=None, **options):
    """Returns the remedies of the warning, or None if there is no warning."""
    warnings = nonokit.make(picture, size, **options).warnings
    return next((dict(one.remedies) for one in warnings if one.kind == "lost_detail"), None)


def star(ink="black", ground="white"):
    image = Image.new("RGB", (200, 200), ground)
    points = [((80, 36)[i % 2], i * math.pi / 5) for i in range(10)]
    corners = [(100 + r * math.sin(turn), 100 - r * math.cos(turn)) for r, turn in points]
    ImageDraw.Draw(image).polygon(corners, ink)
    return image


def star_in_foliage():
    blotches = np.random.default_rng(1).integers(0, 256, (40, 40, 3), np.uint8)
    foliage = Image.fromarray(blotches).resize((200, 200))
    return Image.composite(foliage, Image.new("RGB", (200, 200), "olive"), star().convert("L"))


@pytest.mark.parametrize(
    ("size", "options"),
    [(25, {}), (20, {"colors": 4}), ("40x15", {}), (20, {"threshold": 120})],
)
def test_a_subject_in_a_busy_scene_is_to_be_cut_out(size, options):
    assert Action.CUT_OUT in advice(star_in_foliage(), size, **options)


def test_a_word_that_is_too_small_to_read_is_whole_at_the_advised_size():
    word = Image.new("L", (360, 120), "white")
    ImageDraw.Draw(word).text((10, 10), "sesame", "black", ImageFont.load_default(90))
    assert advice(word, int(advice(word, 18)[Action.USE_SIZE])) is None


def test_a_style_that_drops_the_subject_is_told_of_a_better_one():
    # The star differs from its tile in hue but hardly in brightness, so a threshold hides it.
    picture = Image.new("RGB", (240, 240), "white")
    picture.paste(star("red", "green"), (20, 20))
    style = advice(picture, 15, style="threshold")[Action.USE_STYLE]
    assert advice(picture, 15, style=style) is None


@pytest.mark.parametrize(
    ("picture", "size", "options"),
    [
        (star(), 8, {}),
        (star(), "30x12", {}),
        (star(), 15, {"style": "negative"}),
        (star("white", "black"), 12, {"threshold": 128}),
        (star("yellow", "navy"), 10, {"colors": 2}),
    ],
)
def test_a_plain_silhouette_gets_no_warning(picture, size, options):
    assert advice(picture, size, **options) is None


@pytest.mark.parametrize("name", ["umbrella-5", "fire-engine-33"])
def test_pixel_art_that_is_kept_whole_gets_no_warning(name):
    puzzle = nonokit.library_puzzles()[name]
    picture = Image.fromarray(painted(puzzle.goal, puzzle))
    assert advice(picture, colors=len(puzzle.palette) or None) is None


def test_it_is_the_repaired_puzzle_that_is_judged():
    (traced,) = candidates(pixels_of(star()), TracingOptions((15,)), 1)
    rows = traced.puzzle.goal.rows
    legs_only = nonokit.Puzzle.from_goal(["." * 15] * (len(rows) - 3) + [*rows[-3:]])
    assert lost_detail(traced, traced.puzzle) is None
    assert lost_detail(traced, legs_only).kind == "lost_detail"


@pytest.mark.parametrize("size", [8, 10, 12])
def test_a_point_is_not_lost_from_a_border_line(size):
    rows = nonokit.from_picture(star(), size, as_drawn=True).goal.rows
    columns = [*zip(*rows, strict=True)]
    assert all("#" in line for line in (rows[0], rows[-1], columns[0], columns[-1]))
