"""Lays out known clues as people do, with choices made at random. It shares nothing with the
reader, whose oracle it is."""

import json
from itertools import groupby, zip_longest

HEADINGS = [
    ("Rows", "Columns"),
    ("ROWS:", "COLS:"),
    ("Across", "Down"),
    ("# row clues, top to bottom", "# column clues, left to right"),
    ("[left]", "[top]"),
    ("Horizontal hints", "Vertical hints"),
    ("Zeilen", "Spalten"),
    ("// RowConstraints", "// ColumnConstraints"),
    ("rows: {height}", "columns: {width}"),
    ("rows {height}", "columns {width}"),
    ("Rows ({height})", "Columns ({width})"),
]
KEYS = [
    ("rows", "columns"),
    ("RowConstraints", "ColumnConstraints"),
    ("left", "top"),
    ("row_rules", "col_rules"),
    ("across", "down"),
    ("horizontalClues", "verticalClues"),
]
SIZES = [
    "{width} {height}",
    "{height} {width}",
    "{height}\n{width}",
    "{width}\n{height}",
    "{width}x{height}",
    "{height} x {width}",
    "width {width}\nheight {height}",
    "rows: {height}\ncols: {width}",
    "Size: {height}, {width}",
]
TITLES = ["A lighthouse", "Top hat", "Puzzle 12", "# a draft", "Ducks in a row", "--Cat--"]
NOTES = ["Drawn in 2015", "\nFrom page 12", "(good luck)", "\nSolution:\n#.#\n.#.", "\n2019"]


def clues_of(picture):
    """The rows' and the columns', with a block as `3` or `3r`."""
    return [
        [
            [f"{len(list(run))}{sign.strip('#')}" for sign, run in groupby(line) if sign != "."]
            for line in lines
        ]
        for lines in (picture, zip(*picture, strict=True))
    ]


def _spelt(rng, lists, choices=("plain", "counted", "padded", "floats", "ended", "numbered")):
    way = rng.choice(["plain", *choices])
    for clues in lists:
        most = max(1, *map(len, clues))
        yield {
            "plain": [clue or ["0"] for clue in clues],
            "counted": [[str(len(clue)), *clue] for clue in clues],
            "padded": [["0"] * (most - len(clue)) + clue for clue in clues],
            "floats": [[n + ".0" * n.isdigit() for n in clue or ["0"]] for clue in clues],
            "ended": [[*clue, "0"] for clue in clues],
            "numbered": [[f"{at}:", *clue] for at, clue in enumerate(clues, 1)],
        }[way]


def _lines(rng, lists, rulers):
    joint, ruler = rng.choice([" ", ",", ", ", "\t", ";"]), rng.choice([None, None, *rulers])
    for clues in _spelt(rng, lists):
        lines = []
        for at, clue in enumerate(clues):
            if ruler is not None and at and not at % 5:
                lines.append(ruler)
            lines.append(joint.join(clue))
        yield lines


def _sometimes(rng, chance, lines):
    return lines if rng.random() < chance else []


def _framed(rng, lines, lists):
    above = _sometimes(rng, 0.3, [rng.choice(TITLES), *rng.choice([[], [""]])])
    below = _sometimes(rng, 0.3, [rng.choice(NOTES)])
    text = "\n".join([*above, *lines, *below]) + "\n"
    return text.replace("{height}", str(len(lists[0]))).replace("{width}", str(len(lists[1])))


def headed(rng, lists):
    parts = [
        [heading, *lines, *[""] * rng.randrange(2)]
        for heading, lines in zip(
            rng.choice(HEADINGS), _lines(rng, lists, ["", "-", "-----"]), strict=True
        )
    ]
    rng.shuffle(parts)
    return _framed(rng, [*_sometimes(rng, 0.3, [rng.choice(SIZES)]), *parts[0], *parts[1]], lists)


def divided(rng, lists):
    divider = rng.choice(["", "-", "#", "&", "---", "%"])
    rows, columns = _lines(rng, lists, [""] if divider else [])
    size = _sometimes(rng, 0.5, [rng.choice(SIZES), *[""] * rng.randrange(2)])
    return _framed(rng, [*size, *rows, divider, *columns], lists)


def undivided(rng, lists):
    rows, columns = _lines(rng, lists, [])
    return _framed(rng, [*_sometimes(rng, 0.8, [rng.choice(SIZES)]), *rows, *columns], lists)


def a_line_each(rng, lists):
    outer, inner = rng.choice(
        [(",", " "), (", ", " "), (";", ","), ("/", "."), (" | ", " "), (" ", ",")]
    )
    lines = [outer.join(map(inner.join, clues)) for clues in _spelt(rng, lists, ["counted"])]
    if rng.random() < 0.5:
        lines = [f"{key}: {line}" for key, line in zip(rng.choice(KEYS), lines, strict=True)]
    return _framed(rng, [*_sometimes(rng, 0.3, [rng.choice(SIZES[:6])]), *lines], lists)


def labelled(rng, lists):
    names = rng.choice([("Row {}: ", "Column {}: "), ("R{}: ", "C{}: "), ("row ", "col ")])
    lines = [
        name.format(at) + " ".join(clue or ["0"])
        for name, clues in zip(names, lists, strict=True)
        for at, clue in enumerate(clues, 1)
    ]
    return _framed(rng, lines, lists)


def _values(rng, lists):
    def block(text):
        if text.isdigit():
            return int(text)
        return [int(text[:-1]), text[-1]] if text[0].isdigit() and text[-1].isalpha() else text

    spell = rng.choice([block, block, str, lambda n: float(n) if n.isdigit() else n])
    return [
        [list(map(spell, c)) for c in clues] for clues in _spelt(rng, lists, ["counted", "padded"])
    ]


def nested(rng, lists):
    fields = list(zip(rng.choice(KEYS), _values(rng, lists), strict=True))
    rng.shuffle(fields)
    value = rng.choice([dict(fields), {"id": 7, "puzzle": {"clues": dict(fields)}}])
    return json.dumps(value | {"width": len(lists[1])}, indent=rng.choice([None, 2]))


def coded(rng, lists):
    form = rng.choice(["{} = {}", "const {} = {};", "int[][] {} = {};", "{}: {}", "# {}\n{}"])
    texts = [json.dumps(value) for value in _values(rng, lists)]
    if form.startswith("int"):
        texts = [text.replace("[", "{").replace("]", "}") for text in texts]
    lines = [form.format(key, text) for key, text in zip(rng.choice(KEYS), texts, strict=True)]
    return "\n".join(rng.choice([lines, lines[::-1], texts]))


def printed_cells(rng, lists):
    """A spreadsheet's rows of cells."""
    rows, columns = ([clue or ["0"] for clue in clues] for clues in lists)
    if rng.random() < 0.2:
        rows, columns = ([[" ".join(clue)] for clue in clues] for clues in (rows, columns))
    left, top = (max(map(len, clues)) + rng.randrange(2) for clues in (rows, columns))
    above = zip(*([""] * (top - len(clue)) + clue for clue in columns), strict=True)
    table = [[""] * left + list(cells) for cells in above]
    table += [[""] * (left - len(clue)) + clue + [""] * len(columns) for clue in rows]
    return _sometimes(rng, 0.3, [[rng.choice(TITLES[:3])]]) + table


def printed(rng, lists):
    joint = rng.choice(",;\t")
    return "".join(joint.join(cells) + "\n" for cells in printed_cells(rng, lists))


def running_down(rng, lists):
    rows, columns = ([clue or ["0"] for clue in clues] for clues in lists)
    table = [["Rows"], *rows, ["Columns"], *zip_longest(*columns, fillvalue="")]
    joint = rng.choice(",;\t")
    return "".join(joint.join(cells) + "\n" for cells in table)


def side_by_side(rng, lists):
    cells = ([" ".join(clue or ["0"]) for clue in clues] for clues in lists)
    table = [rng.choice(KEYS), *zip_longest(*cells, fillvalue="")]
    joint = rng.choice(",;\t")
    return "".join(joint.join(cells) + "\n" for cells in table)


LAYOUTS = [
    headed,
    divided,
    undivided,
    a_line_each,
    labelled,
    nested,
    coded,
    printed,
    running_down,
    side_by_side,
]
