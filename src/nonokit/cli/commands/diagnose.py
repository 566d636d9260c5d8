"""`nonokit diagnose`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain, islice

from nonokit.cli.console import Exit, complain, error_exit, screen_of
from nonokit.cli.inputs import Remarks, add_inputs, add_timeout, entries, label
from nonokit.cli.remedies import message_of
from nonokit.cli.settings import settings_in
from nonokit.cli.verdicts import SOLUTIONS
from nonokit.drawing.plain import printable
from nonokit.drawing.terminal import draw
from nonokit.engine.options import check_whole
from nonokit.engine.result import Verdict
from nonokit.errors import NonogramError, OutOfMemoryError, ParseError, PuzzleError
from nonokit.formats.reading import Entry
from nonokit.typos.diagnosis import Diagnosis, diagnose
from nonokit.typos.fixes import Fix

_SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument
    add(
        "--top", type=int, metavar="N", help=f"list N fixes and N pairs ({_SHOWN}; all with --json)"
    )
    add_timeout(parser, "stop after S seconds on each puzzle")
    add("--budget", type=int, metavar="N", help="stop after N units of work (by the puzzle's size)")
    add("--json", action="store_true", help="one JSON object a line")


def run(arguments: Namespace) -> int:
    settings_in(arguments)
    if arguments.top is not None:
        check_whole("--top", arguments.top, 1)
    # Whoever asks for typos has one, so a picture's clues are not corrected to make them fit.
    source, remarks = map(Entry.as_seen, entries(arguments, remarks=False)), Remarks()
    ahead = list(islice(source, 2))
    status = Exit.DONE
    for entry in chain(ahead, source):
        remarks.on(entry)
        outcome = _diagnosed(entry, arguments)
        if arguments.json:
            _show_json(entry, outcome, arguments.top)
        if not isinstance(outcome, Diagnosis):
            complain(message_of(outcome))
        elif not arguments.json:
            _show(outcome, f"{label(entry)}: " if len(ahead) > 1 else "", arguments.top or _SHOWN)
        sys.stdout.flush()
        status = max(status, _exit(outcome))
    return status


def _diagnosed(entry: Entry, arguments: Namespace) -> Diagnosis | NonogramError:
    if isinstance(entry.puzzle, ParseError):
        return entry.puzzle
    try:
        return diagnose(entry.puzzle, budget=arguments.budget, timeout=arguments.timeout)
    except OutOfMemoryError as error:
        return OutOfMemoryError(f"{label(entry)}: {error}")
    except PuzzleError as error:
        return PuzzleError(f"{label(entry)}: {error}")


def _exit(outcome: Diagnosis | NonogramError) -> Exit:
    if not isinstance(outcome, Diagnosis):
        return error_exit(outcome)
    if not (outcome.complete or outcome.fixes or outcome.pairs):
        return Exit.GAVE_UP
    return Exit.FAILED if outcome.verdict is Verdict.NONE else Exit.DONE


def _show_json(entry: Entry, outcome: Diagnosis | NonogramError, top: int | None) -> None:
    if isinstance(outcome, Diagnosis):
        fields = outcome.to_fields()
        fields |= {name: fields[name][:top] for name in ("fixes", "pairs")}
    else:
        fields = {"error": message_of(outcome)}
    print(json.dumps({"source": entry.source, "index": entry.number, **fields}))


def _show(diagnosis: Diagnosis, heading: str, top: int) -> None:
    screen = screen_of(sys.stdout)
    for line in map(printable, [heading + diagnosis.text, *_offers(diagnosis, top)]):
        sys.stdout.write(screen.wrapped(line) if screen else line + "\n")
    first: tuple[Fix, ...] = diagnosis.fixes[:1] or next(iter(diagnosis.pairs), ())
    if screen and first:
        print(f"With the first {'fix' if diagnosis.fixes else 'pair'}:")
        mended = diagnosis.puzzle
        for fix in first:
            mended = fix.apply(mended)
        sys.stdout.write(draw(mended, first[0].solution, screen))


def _offers(diagnosis: Diagnosis, top: int) -> Iterator[str]:
    fixes, pairs = diagnosis.fixes, diagnosis.pairs
    for number, fix in enumerate(fixes[:top], 1):
        yield f"{number}. {fix.text} ({fix.slip}; gives {SOLUTIONS[fix.verdict]})"
    if len(fixes) > top:
        yield f"To see all {len(fixes):,} fixes, add --top {len(fixes)}."
    for number, pair in enumerate(pairs[:top], 1):
        yield f"Pair {number}, which gives {SOLUTIONS[pair[0].verdict]}:"
        yield from (f"- {fix.text} ({fix.slip})" for fix in pair)
    if len(pairs) > top:
        yield f"To see all {len(pairs):,} pairs, add --top {len(pairs)}."
    if fixes or pairs:
        yield "Check a fix against your paper before you trust it."
