"""`nonokit explain`."""

import io
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TextIO

from nonokit.cli.console import Exit, say
from nonokit.cli.output import output_to
from nonokit.cli.reasoning import add_reasoning, answer_each, write_text
from nonokit.engine.reasons import plural
from nonokit.engine.result import Verdict
from nonokit.logic.explaining import TIMEOUT, Explanation, explain
from nonokit.puzzle import Puzzle


def add_arguments(parser: ArgumentParser) -> None:
    add_reasoning(parser, TIMEOUT)
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="a file; steps.html gets a page that replays them"
    )


def run(arguments: Namespace) -> int:
    name = None if arguments.output == "-" else arguments.output
    answer = partial(explain, timeout=arguments.timeout)
    if name and name.lower().endswith((".html", ".htm")):

        def with_page(puzzle: Puzzle) -> Explanation:
            return _write_page(answer(puzzle), name)

        return answer_each(arguments, sys.stdout, with_page, _ending, _exit, only_one="a page")
    # A file is replaced only once there is something to put in it.
    out = io.StringIO() if name else sys.stdout
    status = answer_each(arguments, out, answer, partial(_list, out), _exit)
    if name and isinstance(out, io.StringIO) and out.getvalue():
        with output_to(name) as file:
            file.write(out.getvalue())
    return status


def _write_page(explanation: Explanation, name: str) -> Explanation:
    from nonokit.web.replay import replay_page

    with output_to(name) as file:
        file.write(replay_page(explanation))
    say(f"Wrote {plural(len(explanation.steps), 'step')} to {name}.")
    return explanation


def _list(out: TextIO, explanation: Explanation) -> None:
    width = len(str(len(explanation.steps)))
    for number, step in enumerate(explanation.steps, 1):
        lead, indent = f"{number:>{width}}. ", " " * (width + 2)
        if step.chain:
            write_text(out, f"Lookahead: {step.reason}", lead)
            for link in step.chain:
                write_text(out, link.text, f"{indent}- ")
            write_text(out, step.conclusion, indent)
        else:
            write_text(out, f"{step.technique.capitalize()} ({step.level}): {step.text}", lead)
    write_text(out, explanation.text)


def _ending(explanation: Explanation) -> None:
    write_text(sys.stdout, explanation.text)


def _exit(explanation: Explanation) -> Exit:
    if explanation.verdict is Verdict.NONE:
        return Exit.FAILED
    return Exit.DONE if explanation.complete else Exit.GAVE_UP
