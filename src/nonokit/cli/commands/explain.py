"""`nonokit explain`."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from typing import TextIO

from nonokit.cli.console import Exit, say
from nonokit.cli.output import Output
from nonokit.cli.reasoning import add_reasoning, answer_each, write_text
from nonokit.engine.reasons import plural
from nonokit.engine.result import Verdict
from nonokit.logic.explaining import TIMEOUT, Explanation, explain
from nonokit.puzzle import Puzzle


def add_arguments(parser: ArgumentParser) -> None:
    add_reasoning(parser, f"{TIMEOUT:g}", TIMEOUT)
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="a file; steps.html gets a page that replays them"
    )


def run(arguments: Namespace) -> int:
    output = Output(arguments)
    is_page = bool(output.name and output.name.lower().endswith((".html", ".htm")))
    with output.text(is_markup=is_page) as out:

        def answer(puzzle: Puzzle) -> list[Explanation]:
            explanation = explain(puzzle, timeout=arguments.timeout)
            output.has_results = True
            if is_page:
                _write_page(out, explanation, output.name)
            return [explanation]

        if is_page:
            status, output.failed = answer_each(
                arguments, sys.stdout, answer, _ending, _exit, only_one="a page"
            )
        else:
            status, output.failed = answer_each(arguments, out, answer, partial(_list, out), _exit)
    return status


def _write_page(out: TextIO, explanation: Explanation, name: str | None) -> None:
    from nonokit.web.builder.steps_page import replay_page

    out.write(replay_page(explanation))
    say(f"Wrote {plural(len(explanation.steps), 'step')} to {name}.")


def _list(out: TextIO, explanation: Explanation) -> None:
    width = len(str(len(explanation.steps)))
    for number, step in enumerate(explanation.steps, 1):
        level = "" if step.argument else f" ({step.level})"
        lead = f"{number:>{width}}. "
        write_text(out, f"{step.technique.capitalize()}{level}: {step.text}", lead)
    write_text(out, explanation.text)


def _ending(explanation: Explanation) -> None:
    write_text(sys.stdout, explanation.text)


def _exit(explanation: Explanation) -> Exit:
    if explanation.verdict is Verdict.NONE:
        return Exit.FAILED
    return Exit.DONE if explanation.complete else Exit.GAVE_UP
