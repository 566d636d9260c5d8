"""One picture made into a puzzle, in a form that another process can do."""

from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from nonokit.author.locks import read_locks
from nonokit.author.pictures import Drawing, drawings, loaded
from nonokit.author.repairing import LockedOut, Repair, repair_within
from nonokit.author.requests import Tracing
from nonokit.author.titles import title_from
from nonokit.cli.console import Exit
from nonokit.cli.remedies import IN_COMMAND, message_of
from nonokit.drawing.colors import confusions
from nonokit.engine.limits import Limits
from nonokit.errors import LimitError, NonogramError, NoSolutionError, ParseError
from nonokit.formats.base import Reading
from nonokit.formats.contents import Told
from nonokit.logic.grading import grade
from nonokit.logic.steps import Level
from nonokit.puzzle import Puzzle

if TYPE_CHECKING:
    from PIL.Image import Image

    from nonokit.author.tracing.tracer import Candidate


class Made(NamedTuple):
    source: str
    mended: Repair
    level: Level | None
    styled: dict[str, Puzzle]
    """The candidates, before any repair. The puzzle is made from the first."""
    is_traced: bool
    colors: str | None = None
    """What became of the picture's colours, if some were dropped."""
    loss: str | None = None
    """What to try, if much of the picture was lost."""
    remarks: tuple[str, ...] = ()
    proof: bytes = b""
    """Its part of the contact sheet."""

    @property
    def style(self) -> str:
        return next(iter(self.styled))

    @property
    def warnings(self) -> list[str]:
        return [*filter(None, (self.colors, *self.remarks, self.loss))]


class Failure(NamedTuple):
    source: str
    message: str
    exit: Exit = Exit.BAD_INPUT


class Order(NamedTuple):
    """What is asked for each picture."""

    options: Tracing
    level: Level
    effort: int
    timeout: float | None
    candidates: int
    credits: dict[str, str]
    told: Told
    lock: str | None
    is_for_several: bool
    wants_proof: bool

    def filled(self, picture: str | bytes, limits: Limits) -> Made | Failure:
        """For a file, or the bytes of standard input."""
        source = picture if isinstance(picture, str) else "-"
        try:
            return self._made(source, picture, limits.within(self.timeout))
        except ParseError as error:
            return Failure(source, message_of(error))
        except NoSolutionError as error:
            return Failure(source, f"{source}: {error}", Exit.FAILED)
        except LimitError as error:
            cause = str(error)
            if self.timeout is not None and not isinstance(error, LockedOut):
                cause = f"no fair puzzle was found in {self.timeout:g} s"
                cause += "; try a smaller --size or a longer --timeout"
            return Failure(source, f"{source}: {cause}", Exit.GAVE_UP)
        except NonogramError as error:
            return Failure(source, f"{source}: {message_of(error)}")

    def _made(self, source: str, picture: str | bytes, limits: Limits) -> Made:
        found, remarks = loaded(picture, self.told), list[str | None]()
        if isinstance(found, Reading):
            remarks, found = [found.remark(IN_COMMAND)], found.puzzle
        styled = drawings(found, self.options, self.level, limits, self.candidates)
        drawing, credits = styled[0], self.credits
        is_nameless = not drawing.puzzle.title and isinstance(picture, str)
        if is_nameless and (self.is_for_several or not isinstance(found, Puzzle)):
            credits = {"title": title_from(source), **credits}
        drawn = drawing.puzzle.replace(**credits)
        locked = read_locks(self.lock, drawn, self.told.encoding) if self.lock else ()
        mended = repair_within(drawn, self.level, self.effort, limits, locked, drawing.is_loose)
        level = grade(mended.puzzle, timeout=limits.seconds_left).level
        puzzles = {each.style: each.puzzle for each in styled}
        made = Made(source, mended, level, puzzles, drawing.traced is not None)
        if drawing.traced:
            from nonokit.author.tracing.losses import dropped_colors, heavy_loss, resampling

            remarks += [resampling(drawing.traced), *confusions(drawn.palette)]
            made = made._replace(
                colors=dropped_colors(drawing.traced, self.options),
                loss=heavy_loss(drawing.traced, mended, partial(self._best, found, drawing)),
            )
        made = made._replace(remarks=tuple(filter(None, remarks)))
        return made._replace(proof=_proof(found, made)) if self.wants_proof else made

    def _best(self, found: "Image | Puzzle", drawing: Drawing) -> "Candidate | None":
        """The picture in the style that would have been chosen, if another was asked for."""
        if self.options.style is None:
            return drawing.traced
        return drawings(found, self.options._replace(style=None), self.level, Limits())[0].traced


def _proof(found: "Image | Puzzle", made: Made) -> bytes:
    from nonokit.author.tracing.proofs import proof

    _, *others = made.styled.items()
    puzzles = {f"{made.style}, {made.level}": made.mended.puzzle, **dict(others)}
    return proof(found, puzzles, PurePath(made.source).name, "Much was lost" * bool(made.loss))
