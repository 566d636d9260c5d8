"""`nonokit explain`."""

import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import TextIO

from nonokit.cli.console import Exit, say, screen_of
from nonokit.cli.inputs import input_error
from nonokit.cli.output import Output
from nonokit.cli.reasoning import add_reasoning, answer_each, write_text
from nonokit.engine.reasons import plural
from nonokit.engine.result import Verdict
from nonokit.errors import PuzzleError
from nonokit.formats import registry
from nonokit.logic.explaining import TIMEOUT, Explanation, explain
from nonokit.logic.steps import Step
from nonokit.logic.telling import technique_note
from nonokit.printing.papers import PAPERS, PaperName
from nonokit.puzzle import Puzzle
from nonokit.variants import Variant, refuse_variant

_DOCUMENTS = {".pdf": "a PDF", ".html": "a page", ".htm": "a page"}


def add_arguments(parser: ArgumentParser) -> None:
    add_reasoning(parser, f"{TIMEOUT:g}", TIMEOUT)
    add = parser.add_argument
    kinds = "a file: steps.pdf is a worked solution, steps.html replays them, or .txt or .json"
    add("-o", "--output", metavar="PATH", help=kinds)
    add("--paper", choices=list(PAPERS), type=str.lower, help="for a PDF (a4)")
    add("--font", metavar="FILE", help="for a PDF: a TrueType font that has its title's letters")


def run(arguments: Namespace) -> int:
    output = Output(arguments)
    suffix = registry.suffix_in(output.name or "")
    _check_output(arguments, output, suffix)
    if suffix in _DOCUMENTS:
        return _write_document(arguments, output, suffix)
    arguments.json |= registry.by_suffix(output.name or "") == "json"

    def answer(puzzle: Puzzle) -> list[Explanation]:
        output.has_results = True
        return [explain(puzzle, timeout=arguments.timeout)]

    with output.text() as out:
        status, output.failed = answer_each(arguments, out, answer, partial(_list, out), _exit)
    return status


def _check_output(arguments: Namespace, output: Output, suffix: str) -> None:
    name = output.name or ""
    if output.is_input:
        raise input_error(name)
    is_text = registry.may_hold_plain_text(name) and suffix != ".csv"
    if suffix not in _DOCUMENTS and not (
        is_text and registry.by_suffix(name) in (None, "text", "json")
    ):
        raise PuzzleError(
            f"{name}: steps cannot be written as {suffix};"
            " end the name with .pdf, .html, .json or .txt"
        )
    for option in "paper", "font":
        if suffix != ".pdf" and getattr(arguments, option) is not None:
            raise PuzzleError(f"--{option} is for a worked solution; name a .pdf with -o")


def _write_document(arguments: Namespace, output: Output, suffix: str) -> Exit:
    """Writes one puzzle's steps to the file, and their closing words or JSON to the console."""
    written: list[Explanation] = []
    with output.binary() as file:
        make = _pdf_maker(arguments) if suffix == ".pdf" else partial(_page, arguments)

        def answer(puzzle: Puzzle) -> list[Explanation]:
            explanation, data = make(puzzle)
            file.write(data)
            output.has_results = True
            written.append(explanation)
            return written

        status, output.failed = answer_each(
            arguments, sys.stdout, answer, _ending, _exit, only_one=_DOCUMENTS[suffix]
        )
    for explanation in written:
        say(f"Wrote {plural(len(explanation.steps), 'step')} to {output.name}.")
    return status


def _pdf_maker(arguments: Namespace) -> Callable[[Puzzle], tuple[Explanation, bytes]]:
    """A missing extra or a bad font is refused here, before any input is read."""
    from nonokit.drawing.fonts import Fonts
    from nonokit.extras import require
    from nonokit.printing.worked_solutions import check_printable, worked_solution

    require("reportlab.pdfgen.canvas", "print")
    fonts = Fonts(arguments.font)
    paper: PaperName = arguments.paper or "a4"

    def make(puzzle: Puzzle) -> tuple[Explanation, bytes]:
        check_printable(puzzle, paper, fonts)
        explanation = explain(puzzle, timeout=arguments.timeout)
        return explanation, worked_solution(explanation, paper=paper, font=arguments.font, warn=say)

    return make


def _page(arguments: Namespace, puzzle: Puzzle) -> tuple[Explanation, bytes]:
    from nonokit.web.builder.steps_page import replay_page

    refuse_variant(puzzle.variant, "a page of steps", Variant.BLOTS, Variant.TRIANGLES)
    explanation = explain(puzzle, timeout=arguments.timeout)
    return explanation, replay_page(explanation).encode(errors="backslashreplace")


def _list(out: TextIO, explanation: Explanation, _: int) -> None:
    width = len(str(len(explanation.steps)))
    for number, step in enumerate(explanation.steps, 1):
        lead = f"{number:>{width}}. "
        write_text(out, f"{step.text} {technique_note(step)}", lead)
        if out is sys.stdout:
            _show_figure(step, len(lead))
    write_text(out, explanation.text)


def _show_figure(step: Step, indent: int) -> None:
    if screen := screen_of(sys.stdout):
        from nonokit.drawing.figure_text import figure_text
        from nonokit.logic.figures import figure_of

        if step.facts:
            figure = figure_text(figure_of(step), screen._replace(columns=screen.columns - indent))
            sys.stdout.write(textwrap.indent(figure, " " * indent))
        print()


def _ending(explanation: Explanation, _: int) -> None:
    write_text(sys.stdout, explanation.text)


def _exit(explanation: Explanation) -> Exit:
    if explanation.verdict is Verdict.NONE:
        return Exit.FAILED
    return Exit.DONE if explanation.complete else Exit.GAVE_UP
