"""Score the scanner on pictures, and time it against RapidOCR on the same ones.

The pictures are rendered, or come from --truth: a JSON object a line, with a picture's `file`, its
`rows` and `columns`, and if it has them its `palette` and `marks`. Both readers are timed in this
process, on a file's bytes, after one picture to warm them. Memory is that of a whole `nonokit scan`
on a rendered photo of 12 megapixels. "All right" also wants the red, green and blue of each colour
within 25 of 255.
"""

import io
import json
import statistics
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

import nonokit
from bench.errors import BenchError
from bench.processes import measure, nonokit_command
from bench.tables import figure, table
from nonokit import Grid, Puzzle, Scan

if TYPE_CHECKING:
    from training.pages import Families


_COLOR_TOLERANCE = 25


class Case(NamedTuple):
    name: str
    kind: str
    data: bytes
    puzzle: Puzzle
    marks: Grid | None


class Score(NamedTuple):
    right: bool
    sure: bool
    marks_right: bool | None
    """This is None for a board that is not being played."""
    colors_right: bool
    seconds: float
    peer_seconds: float


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--truth", type=Path, metavar="FILE", help="score these pictures, which lie beside it")
    add("--count", type=int, default=200, metavar="N", help="how many to render otherwise (200)")
    add("--seed", type=int, default=0, metavar="N", help="for the rendered pictures (0)")
    add("--fonts", action="store_true", help="render with the fonts of training/fonts.txt")
    add("--no-peer", action="store_true", help="leave out RapidOCR and the memory")
    add("--keep", type=Path, metavar="FOLDER", help="save the pictures that were not read rightly")


def run(arguments: Namespace) -> int:
    from training.glyphs import installed_families

    families = installed_families() if arguments.fonts else []
    cases = _listed(arguments.truth) if arguments.truth else _rendered(arguments, families)
    peer = None if arguments.no_peer else _rapid_ocr()
    scores = defaultdict[str, list[Score]](list)
    for case in cases:
        if not scores:
            _scored(case, peer)
        score = _scored(case, peer)
        scores[case.kind].append(score)
        if fault := _fault(score):
            print(f"{case.name}: {fault}", flush=True)
            if arguments.keep:
                (arguments.keep / case.name).write_bytes(case.data)
    if not scores:
        raise BenchError("there are no pictures with clues to score")
    every = scores["all"] = [score for some in scores.values() for score in some]
    headings = [
        "Pictures",
        "Count",
        "Every clue right",
        "Sure",
        "Sure and wrong",
        "Every mark right",
        "All right",
        "Median s",
    ]
    print(table(headings, (_row(kind, some) for kind, some in scores.items())))
    if peer:
        ratios = [score.seconds / score.peer_seconds for score in every]
        total = sum(score.seconds for score in every) / sum(score.peer_seconds for score in every)
        shares = map(figure, (total, statistics.median(ratios), max(ratios)))
        print("Time over RapidOCR's: {} in all, {} at the median, {} at worst.".format(*shares))
        print(f"Peak memory for 12 megapixels: {_megabytes(families):.0f} MB.")
    return int(any(score.sure and not score.right for score in every))


def _fault(score: Score) -> str | None:
    if not score.right:
        return "SURE AND WRONG" if score.sure else "clues"
    if score.marks_right is False:
        return "marks"
    return None if score.colors_right else "palette"


def _row(kind: str, scores: list[Score]) -> list[str]:
    marks = [score.marks_right for score in scores if score.marks_right is not None]
    counts = [
        len(scores),
        sum(one.right for one in scores),
        sum(one.sure for one in scores),
        sum(one.sure and not one.right for one in scores),
    ]
    return [
        kind,
        *map(str, counts),
        f"{sum(marks)} of {len(marks)}",
        str(sum(not _fault(one) for one in scores)),
        figure(statistics.median(one.seconds for one in scores)),
    ]


def _listed(truth: Path) -> Iterator[Case]:
    for fields in map(json.loads, truth.read_text(encoding="utf-8").splitlines()):
        if fields.get("rows"):
            puzzle = Puzzle(fields["rows"], fields["columns"], palette=fields.get("palette"))
            marks = Grid(fields["marks"]) if fields.get("marks") else None
            data = (truth.parent / fields["file"]).read_bytes()
            yield Case(
                Path(fields["file"]).name, fields.get("kind", "picture"), data, puzzle, marks
            )


def _rendered(arguments: Namespace, families: "Families") -> Iterator[Case]:
    from training.pictures import any_picture

    for number in range(arguments.count):
        image, puzzle, marks, kind = any_picture(Random(f"{arguments.seed} {number}"), families)
        image.save(file := io.BytesIO(), "PNG", compress_level=1)
        yield Case(f"{number}.png", kind, file.getvalue(), puzzle, marks)


def _scored(case: Case, peer: Callable[[bytes], object] | None) -> Score:
    start = perf_counter()
    try:
        scans = nonokit.scan(case.data)
    except nonokit.ParseError:
        scans = []
    middle = perf_counter()
    if peer:
        peer(case.data)
    times = middle - start, perf_counter() - middle
    letters = letters_matching(scans[0], case.puzzle) if len(scans) == 1 else None
    marks = scans[0].marks if letters else None
    same = [row.translate(str.maketrans(letters or {})) for row in marks or ()] == list(
        case.marks or ()
    )
    colors_right = all(
        _is_near(scans[0].puzzle.palette.get(ours), case.puzzle.palette.get(theirs))
        for ours, theirs in (letters or {}).items()
    )
    is_sure = any(one.sure for one in scans)
    return Score(bool(letters), is_sure, same if case.marks else None, colors_right, *times)


def _is_near(ours: str | None, theirs: str | None) -> bool:
    if not (ours and theirs):
        return ours == theirs
    pairs = zip(bytes.fromhex(ours[1:]), bytes.fromhex(theirs[1:]), strict=True)
    return all(abs(one - other) <= _COLOR_TOLERANCE for one, other in pairs)


def letters_matching(scan: Scan, truth: Puzzle) -> dict[str, str] | None:
    """Returns the truth's letter for each of the scan's, if the two have the same clues."""
    ours, theirs = ([clue or () for clue in one.rows + one.columns] for one in (scan.puzzle, truth))
    lengths = [[[block.length for block in clue] for clue in clues] for clues in (ours, theirs)]
    if scan.puzzle.height != truth.height or lengths[0] != lengths[1]:
        return None
    pairs = {
        (a.color, b.color)
        for one, other in zip(ours, theirs, strict=True)
        for a, b in zip(one, other, strict=True)
    }
    return dict(pairs) if len(pairs) == len(dict(pairs)) == len({b for _, b in pairs}) else None


def _rapid_ocr() -> Callable[[bytes], object]:
    try:
        engine: Callable[[bytes], object] = import_module("rapidocr").RapidOCR(
            params={"Global.log_level": "error"}
        )
    except ImportError:
        raise BenchError("RapidOCR is missing: pip install rapidocr, or add --no-peer") from None
    return engine


def _megabytes(families: "Families") -> float:
    from training.pictures import large_puzzle, photo_of, scene_of

    puzzle = large_puzzle(random := Random(0), 65, 45)
    photo = photo_of(random, scene_of(random, puzzle, None, 40, True, families))
    with TemporaryDirectory() as folder:
        photo.resize((4000, 3000)).save(path := Path(folder, "photo.jpg"))
        done = measure([*nonokit_command(), "scan", str(path)])
    if done.status not in (0, 3):
        raise BenchError(f"the photo was not read: {done.complaint}")
    return done.usage.megabytes
