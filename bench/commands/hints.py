"""Follow hints to the end of each puzzle, and count their words, techniques and rules.

With --sample, write some of those hints as pages, each to be read cold. They are spread evenly
over the five levels in black and white, and colour as a sixth group. No page names its group:
sample.csv does.
"""

import csv
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from random import Random

import nonokit
from bench.errors import BenchError
from bench.playing import Player, hints_for, shuffled
from bench.tables import shares, table

_MOST_WORDS = 70
_PERCENTILES = 50, 90, 99, 100
_PAGE = '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Hint {}</title>\n{}\n'


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("puzzles", nargs="*", type=Path, metavar="PATH", help="files or folders (the library)")
    add("--largest", type=int, default=20, metavar="N", help="only puzzles up to N×N (20)")
    add("--count", type=int, default=200, metavar="N", help="at most N from each PATH (200)")
    text = "marks all that is hinted, avoids crosses, or has marked cells at random (careful)"
    add("--player", type=Player, choices=list(Player), default=Player.CAREFUL, help=text)
    add("--skip-obvious", action="store_true", help="take the obvious crosses as made")
    add("--seed", type=int, default=1, metavar="S", help="for every random choice (1)")
    add("--sample", type=int, metavar="N", help="write N of the hints as pages")
    add("-o", "--output", type=Path, default=Path("hints"), metavar="DIR", help="for them (hints)")


def run(arguments: Namespace) -> int:
    random = Random(arguments.seed)
    puzzles = list(_puzzles(arguments))
    groups: dict[str, list[nonokit.Hint]] = defaultdict(list)
    for puzzle in puzzles:
        for hint in hints_for(arguments.player, puzzle, arguments.skip_obvious, random):
            groups[_group(hint)].append(hint)
    if not groups:
        raise BenchError("no puzzle of that size has any steps")
    hints = [hint for group in groups.values() for hint in group]
    print(f"{len(puzzles):,} puzzles took {len(hints):,} hints.\n")
    _report_words({**groups, "all": hints})
    steps = [hint.step for hint in hints if hint.step]
    print(shares("Technique", "Hints", Counter(step.technique for step in steps)))
    print(shares("Rule", "Hints", Counter(step.facts.rule.value for step in steps if step.facts)))
    if arguments.sample:
        _write_pages(_sample(groups, arguments.sample, random), arguments.output)
    return 0


def _puzzles(arguments: Namespace) -> Iterator[nonokit.Puzzle]:
    for path in arguments.puzzles or [None]:
        puzzles = shuffled(path, arguments.seed)
        small = (each for each in puzzles if max(each.width, each.height) <= arguments.largest)
        yield from islice(small, arguments.count)


def _group(hint: nonokit.Hint) -> str:
    assert hint.step
    return "colour" if len(hint.puzzle.symbols) > 2 else hint.step.level.value


def _report_words(groups: dict[str, list[nonokit.Hint]]) -> None:
    rows = []
    for name, hints in groups.items():
        words = sorted(len(hint.text.split()) for hint in hints)
        short = sum(count <= _MOST_WORDS for count in words) / len(words)
        percentiles = [words[(len(words) - 1) * percent // 100] for percent in _PERCENTILES]
        rows.append([name, f"{len(words):,}", f"{short:.2%}", *map(str, percentiles)])
    headings = ["Group", "Hints", f"Within {_MOST_WORDS} words"]
    print(table([*headings, *[f"Words, {percent}%" for percent in _PERCENTILES]], rows))


def _sample(
    groups: dict[str, list[nonokit.Hint]], count: int, random: Random
) -> list[nonokit.Hint]:
    """Draws from each group in turn, so that the others make up for one that runs out."""
    mixed = [random.sample(hints, len(hints)) for hints in groups.values()]
    drawn = [hint for turn in zip_longest(*mixed) for hint in turn if hint][:count]
    random.shuffle(drawn)
    return drawn


def _write_pages(hints: Sequence[nonokit.Hint], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "sample.csv").open("w", encoding="utf-8", newline="") as file:
        index = csv.writer(file)
        index.writerow(["page", "group", "text"])
        for number, hint in enumerate(hints, 1):
            page = folder / f"{number:02}.html"
            page.write_text(_PAGE.format(number, hint._repr_html_()), encoding="utf-8")
            index.writerow([page.name, _group(hint), hint.text])
    print(f"Wrote {len(hints)} pages to {folder}.")
