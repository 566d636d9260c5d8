"""A colour block is a length and a colour, in either order and any spelling."""

import json
import random
from itertools import groupby

import pytest

from nonokit import ParseError, parse

NAMES = ["red", "blue", "green"]
SHADES = ["#ff0000", "#0000ff", "#008000"]


def blocks_in(cells):
    """As pairs of a length and a colour's number, which counts from 0."""
    return [(len(list(run)), color) for color, run in groupby(cells) if color is not None]


def random_lists(seed):
    rng = random.Random(seed)
    width, height = rng.sample(range(6, 11), 2)
    runs = (rng.choice([None, 0, 1, 2]) for _ in range(width * height))
    cells = [color for color in runs for _ in range(rng.randint(1, 3))]
    rows = [cells[y * width : (y + 1) * width] for y in range(height)]
    return [list(map(blocks_in, lines)) for lines in (rows, zip(*rows, strict=True))]


def renumbered(lists):
    """Colours are numbered as they first come, since their letters are the reader's choice."""
    numbers = {}
    return [
        [[(n, numbers.setdefault(color, len(numbers))) for n, color in clue] for clue in clues]
        for clues in lists
    ]


def check(spell):
    for seed in range(10):
        lists = random_lists(seed)
        puzzle = parse(spell(lists))
        assert renumbered([puzzle.rows, puzzle.columns]) == renumbered(lists), spell(lists)


def typed(lists, block, joint):
    def spelt(n, color):
        names = {"name": NAMES[color], "shade": SHADES[color], "number": color + 1}
        return block.format(n=n, letter="bce"[color], capital="BLK"[color], **names)

    return [
        "\n".join(joint.join(spelt(*one) for one in clue) or "0" for clue in clues)
        for clues in lists
    ]


@pytest.mark.parametrize(
    ("block", "joint"),
    [
        ("{letter} {n}", " "),
        ("{letter}{n}", ","),
        ("{n} {name}", ", "),
        ("{name} {n}", " "),
        ("{n}{capital}", ""),
        ("{n}:{capital}", ","),
        ("{capital}:{n}", " "),
        ("{n}:{number}", " "),
        ("({n},{letter})", " "),
        ("{n}({letter})", " "),
        ("{n}{shade}", " "),
    ],
)
def test_in_typed_clues(block, joint):
    check(lambda lists: "Rows\n{}\n\nColumns\n{}\n".format(*typed(lists, block, joint)))


def document(lists, block, keys=("rows", "cols"), **more):
    spelt = ([[block(*one) for one in clue] for clue in clues] for clues in lists)
    return json.dumps(more | dict(zip(keys, spelt, strict=True)))


@pytest.mark.parametrize(
    "block",
    [
        lambda n, color: [n, NAMES[color]],
        lambda n, color: [NAMES[color], n],
        lambda n, color: [n, color + 1],
        lambda n, color: [color + 2, n],
        lambda n, color: {"v": n, "c": NAMES[color].title()},
        lambda n, color: {"ColorId": color + 2, "Count": n},
        lambda n, color: {"length": n, "color": SHADES[color]},
        lambda n, color: {"count": n, "color": [0, 100 * color, 255]},
        lambda n, color: {NAMES[color]: n},
        lambda n, color: f"{n}:{NAMES[color]}",
        lambda n, color: n + color / 10,
    ],
)
def test_in_documents(block):
    check(lambda lists: document(lists, block))


def test_a_palette_may_point_into_a_list_of_shades():
    more = {
        "palette": [{"c": -1}, {"c": 0}, {"c": 3}, {"c": 1}, {"c": 2}],
        "colors": ["ffffff", "0000ff", "008000", "ff0000"],
    }
    lists = random_lists(1)
    text = document(lists, lambda n, color: [color + 2, n], ("leftHeader", "topHeader"), **more)
    puzzle = parse(f"var puzzle = {text};")
    shaded = [[(n, puzzle.palette[letter]) for n, letter in clue] for clue in puzzle.rows]
    assert shaded == [[(n, SHADES[color]) for n, color in clue] for clue in lists[0]]


def test_in_a_non_file_whose_first_colour_is_the_background():
    def spell(lists):
        size = f"width {len(lists[1])}\nheight {len(lists[0])}\n"
        colors = "color a ffffff\ncolor b ff0000\ncolor c 0000ff\ncolor e 008000\n"
        return (
            size + colors + "rows\n{}\n\ncolumns\n{}\n".format(*typed(lists, "{letter} {n}", " "))
        )

    check(spell)
    assert sorted(parse(spell(random_lists(1))).palette.values()) == sorted(SHADES)


def test_a_field_that_may_be_a_colour_is_never_dropped():
    # In one colour these have no solution, and with no name for it the field proves nothing.
    rows = [[{"n": 1, "farbe": 1}, {"n": 1, "farbe": 2}]]
    with pytest.raises(ParseError, match="farbe"):
        parse(json.dumps({"rows": rows, "cols": [[{"n": 1, "farbe": 1}], [{"n": 1, "farbe": 1}]]}))
