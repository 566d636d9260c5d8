"""`nonokit diagnose`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from itertools import chain, islice

from nonokit.cli.console import Exit, complain, screen_of
from nonokit.cli.inputs import Remarks, add_inputs, entries, label
from nonokit.cli.settings import settings_in
from nonokit.drawing.plain import printable
from nonokit.drawing.terminal import draw
from nonokit.engine.options import check_whole
from nonokit.engine.result import Verdict
from nonokit.errors import NonogramError, OutOfMemoryError, ParseError
from nonokit.formats.reading import Entry
from nonokit.typos.diagnosis import Diagnosis, diagnose

_SHOWN = 5
_OUTCOMES = {
    Verdict.UNIQUE: "one solution",
    Verdict.MULTIPLE: "several solutions",
    Verdict.SOLVED: "at least one solution",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    add = parser.add_argument
    add("--top", type=int, metavar="N", help=f"list N fixes at most ({_SHOWN}; all with --json)")
    add("--timeout", type=float, metavar="S", help="stop after S seconds on each puzzle")
    add("--budget", type=int, metavar="N", help="stop after N units of work (by the puzzle's size)")
    add("--json", action="store_true", help="one JSON object a line")


def run(arguments: Namespace) -> int:
    settings_in(arguments)
    if arguments.top is not None:
        check_whole("--top", arguments.top, 1)
    source, remarks = map(_as_typed, entries(arguments, remarks=False)), Remarks()
    ahead = list(islice(source, 2))
    status = Exit.DONE
    for entry in chain(ahead, source):
        remarks.on(entry)
        outcome = _diagnosed(entry, arguments)
        if arguments.json:
            _show_json(entry, outcome, arguments.top)
        if not isinstance(outcome, Diagnosis):
            complain(str(outcome))
        elif not arguments.json:
            _show(outcome, f"{label(entry)}: " if len(ahead) > 1 else "", arguments.top or _SHOWN)
        sys.stdout.flush()
        status = max(status, _exit(outcome))
    return status


def _as_typed(entry: Entry) -> Entry:
    """Whoever asks for typos has one, so no line is dropped to make the clues fit."""
    reading = entry.reading
    if isinstance(reading, ParseError) or not reading.as_typed:
        return entry
    return Entry(entry.source, entry.number, reading.as_typed)


def _diagnosed(entry: Entry, arguments: Namespace) -> Diagnosis | NonogramError:
    if isinstance(entry.puzzle, ParseError):
        return entry.puzzle
    try:
        return diagnose(entry.puzzle, budget=arguments.budget, timeout=arguments.timeout)
    except OutOfMemoryError as error:
        return OutOfMemoryError(f"{label(entry)}: {error}")


def _exit(outcome: Diagnosis | NonogramError) -> Exit:
    if not isinstance(outcome, Diagnosis):
        return Exit.GAVE_UP if isinstance(outcome, OutOfMemoryError) else Exit.BAD_INPUT
    if not outcome.complete and not outcome.fixes:
        return Exit.GAVE_UP
    return Exit.FAILED if outcome.verdict is Verdict.NONE else Exit.DONE


def _show_json(entry: Entry, outcome: Diagnosis | NonogramError, top: int | None) -> None:
    if isinstance(outcome, Diagnosis):
        fields = outcome.to_fields()
        fields["fixes"] = fields["fixes"][:top]
    else:
        fields = {"error": str(outcome)}
    print(json.dumps({"source": entry.source, "index": entry.number, **fields}))


def _show(diagnosis: Diagnosis, heading: str, top: int) -> None:
    fixes, screen = diagnosis.fixes, screen_of(sys.stdout)
    lines = [heading + diagnosis.text]
    for number, fix in enumerate(fixes[:top], 1):
        lines.append(f"{number}. {fix.text} ({fix.slip}; gives {_OUTCOMES[fix.verdict]})")
    if len(fixes) > top:
        lines.append(f"To see all {len(fixes):,} fixes, add --top {len(fixes)}.")
    for line in map(printable, lines):
        sys.stdout.write(screen.wrapped(line) if screen else line + "\n")
    if screen and fixes:
        print("With the first fix:")
        sys.stdout.write(draw(fixes[0].apply(diagnosis.puzzle), fixes[0].solution, screen))
