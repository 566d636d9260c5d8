"""Ordinary files with one ordinary slip in them, and the clues that each then has.

Like `layouts`, it shares nothing with the reader. A size is always that of the puzzle as it was.
"""

import json


def _clue(rng, lists, least=0):
    clues = rng.choice(lists)
    return clues, rng.choice([at for at, c in enumerate(clues) if len(c) >= least] or [0])


def number_dropped(rng, lists):
    clues, at = _clue(rng, lists, 1)
    if clues[at]:
        del clues[at][rng.randrange(len(clues[at]))]


def number_changed(rng, lists):
    clues, at = _clue(rng, lists, 1)
    if clues[at]:
        place = rng.randrange(len(clues[at]))
        clues[at][place] = max(1, clues[at][place] + rng.choice([-2, -1, 1, 2, 10]))


def number_added(rng, lists):
    clues, at = _clue(rng, lists)
    clues[at].insert(rng.randint(0, len(clues[at])), rng.randint(1, 3))


def numbers_run_together(rng, lists):
    clues, at = _clue(rng, lists, 2)
    if len(clues[at]) > 1:
        clues[at][:2] = [int(f"{clues[at][0]}{clues[at][1]}")]


def clue_reversed(rng, lists):
    clues, at = _clue(rng, lists, 2)
    clues[at].reverse()


def line_dropped(rng, lists):
    clues, at = _clue(rng, lists)
    del clues[at]


def line_typed_twice(rng, lists):
    clues, at = _clue(rng, lists)
    at = rng.choice([at, at, 0, len(clues) - 1])
    clues.insert(at, list(clues[at]))


def lines_exchanged(rng, lists):
    clues, at = _clue(rng, lists)
    clues[at - 1], clues[at] = clues[at], clues[at - 1]


def lines_joined(rng, lists):
    clues = rng.choice(lists)
    at = rng.randrange(len(clues) - 1)
    clues[at : at + 2] = [clues[at] + clues[at + 1]]


def line_split(rng, lists):
    clues, at = _clue(rng, lists, 2)
    if len(clues[at]) > 1:
        clues[at : at + 1] = [clues[at][:1], clues[at][1:]]


SLIPS = [
    number_dropped,
    number_changed,
    number_added,
    numbers_run_together,
    clue_reversed,
    line_dropped,
    line_typed_twice,
    lines_exchanged,
    lines_joined,
    line_split,
]

# Each is a text, and what goes between the numbers of a clue.
FORMS = {
    "golf": ("{rows}\n-\n{columns}\n", "."),
    "dash": ("{rows}\n-\n{columns}\n", " "),
    "blank": ("{rows}\n\n{columns}\n", " "),
    "titled": ("A boat\n{rows}\n\n{columns}\n", ","),
    "headed": ("Rows\n{rows}\n\nColumns\n{columns}\n", " "),
    "counted headings": ("rows: {height}\n{rows}\ncolumns: {width}\n{columns}\n", " "),
    "clues on headings": ("Rows: {rows}\nColumns: {columns}\n", " "),
    "sized": ("{width}x{height}\n{rows}\n\n{columns}\n", " "),
    "nin": ("{width} {height}\n{rows}\n{columns}\n", " "),
    "mk": ("{height} {width}\n{rows}\n#\n{columns}\n", " "),
    "cwd": ("{height}\n{width}\n{rows}\n\n{columns}\n", " "),
    "non": ("width {width}\nheight {height}\n\nrows\n{rows}\n\ncolumns\n{columns}\n", ","),
    "olsak": ("A boat\n: rows\n{rows}\n: columns\n{columns}\n: end\n", " "),
    "gno": (
        "[Dimensions]\n{height}\n{width}\n[Row clues]\n{rows}\n[Column clues]\n{columns}\n",
        ",",
    ),
    "json": ('{{"rows": {row_list}, "columns": {column_list}}}', ""),
    "keys": (
        '{{"left": {row_list}, "top": {column_list}, "width": {width}, "height": {height}}}',
        "",
    ),
    "code": ("row_clues = {row_list}\ncol_clues = {column_list}\n", ""),
    "bare lists": ("{row_list}\n{column_list}\n", ""),
}


def with_a_slip(rng, lists, form):
    """The text, and the clues as it has them."""
    height, width = map(len, lists)
    slipped = [[list(clue) for clue in clues] for clues in lists]
    rng.choice(SLIPS)(rng, slipped)
    text, joint = FORMS[form]
    rows, columns = (
        "\n".join(joint.join(map(str, clue)) or "0" for clue in clues) for clues in slipped
    )
    row_list, column_list = map(json.dumps, slipped)
    sides = {"height": height, "width": width}
    filled = text.format(
        rows=rows, columns=columns, row_list=row_list, column_list=column_list, **sides
    )
    return filled, slipped
