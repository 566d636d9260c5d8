"""The whole of making one puzzle, under one time limit: load, trace, repair, grade and warn."""

import os
from collections.abc import Iterator
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple, Self, TypedDict

from nonokit.arguments import one_or_many
from nonokit.author.aim import Aim, Unmet
from nonokit.author.locks import read_locks
from nonokit.author.making.blots import made_with_blots, most_blots
from nonokit.author.making.drawings import Drawing, drawings
from nonokit.author.making.loading import Picture, loaded, path_of
from nonokit.author.making.result import AS_DRAWN, Made, MakeWarning
from nonokit.author.making.texts import Text, made_from_text
from nonokit.author.making.titles import title_from
from nonokit.author.options import MAX_SIDE, Size, Style, TracingOptions, sides_of
from nonokit.author.repairing import Repair, repair_within
from nonokit.author.symmetry import keeps_symmetry
from nonokit.chosen_cells import Cells
from nonokit.drawing.colors import confusions
from nonokit.engine.limits import Limits
from nonokit.engine.options import check_timeout, check_whole
from nonokit.errors import LimitError
from nonokit.formats.base import Reading
from nonokit.formats.contents import ReadOptions
from nonokit.grid import BLANK, is_meant_as_grid
from nonokit.logic.grading import solve_for_difficulty
from nonokit.logic.levels import Grade
from nonokit.puzzle import CREDITS, Puzzle
from nonokit.remedies import Action, Remedy
from nonokit.variants import Variant, refuse_variant

if TYPE_CHECKING:
    from PIL.Image import Image

# A repair is large if it changes more cells than this, and more than a fifth of those drawn.
_FEW_CHANGES = 8


class MakeOptions(TypedDict, total=False):
    """The keyword arguments of `make` and `make_many`. The first six are as for `from_picture`."""

    colors: int | None
    threshold: int | None
    invert: bool
    crop: bool
    stretch: bool
    style: Style | None
    candidates: int
    """Trace the picture in up to this many styles."""
    grade: Grade
    """The hardest grade allowed, which by default is expert."""
    exact_grade: bool
    """Refuse any easier grade too."""
    blots: bool | int | None
    """Blot as many numbers as the grade allows, or at most this many."""
    locked: Cells | os.PathLike[str] | None
    """The cells that must not change, or a grid or its file in which they are `#`."""
    effort: int
    """Search this many times as long for a smaller repair, and for more blots."""
    seed: int
    """Another seed gives other blots, and other changes where any are needed."""
    timeout: float | None
    """Give up on a picture after this many seconds."""
    title: str | None
    author: str | None
    copyright: str | None
    license: str | None
    columns_first: bool
    encoding: str | None


class Job(NamedTuple):
    """What is asked for each picture. It pickles, so that another process can do it."""

    tracing: TracingOptions
    aim: Aim
    timeout: float | None
    candidates: int
    credits: dict[str, str]
    read_options: ReadOptions
    locked: Cells
    """The cells, or the name of their file."""
    most_blots: int | None = 0
    """None is as many as the grade allows."""
    is_one_of_several: bool = False
    """Among several, even a grid or a puzzle takes its title from its file's name."""
    wants_tile: bool = False
    """Whether to draw the picture's part of a contact sheet."""

    @classmethod
    def checked(cls, size: Size | None, options: MakeOptions, is_for_text: bool = False) -> Self:
        if strange := options.keys() - MakeOptions.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {min(strange)!r}")
        aim = Aim.checked(
            options.get("grade", "expert"),
            options.get("exact_grade", False),
            options.get("effort", 1),
            options.get("seed", 0),
        )
        candidates = check_whole("candidates", options.get("candidates", 1), 1)
        tracing = TracingOptions(
            () if size is None else sides_of(size, MAX_SIDE),
            options.get("colors"),
            options.get("threshold"),
            options.get("invert", False),
            options.get("crop", True),
            options.get("stretch", False),
            options.get("style"),
        )
        if is_for_text:  # Unlike a traced picture, a text can be both inverted and coloured.
            tracing = tracing._replace(invert=False).checked()._replace(invert=tracing.invert)
        else:
            tracing = tracing.checked()
        read_options = ReadOptions(
            None, options.get("columns_first", False), options.get("encoding")
        )
        read_options.check()
        return cls(
            tracing,
            aim,
            check_timeout(options.get("timeout")),
            candidates,
            {name: str(text) for name in CREDITS if (text := options.get(name)) is not None},
            read_options,
            _kept(options.get("locked")),
            most_blots(options.get("blots")),
        )

    def run(self, picture: "Picture | Text", limits: Limits) -> tuple[Made, bytes]:
        """Returns the result, and its tile of a contact sheet, which is empty unless wanted."""
        limits = limits.within(self.timeout)
        try:
            if isinstance(picture, Text):
                return self._from_text(picture, limits), b""
            return self._run(picture, limits)
        except LimitError as error:
            if self.timeout is None or isinstance(error, Unmet):
                raise
            late = LimitError(f"no fair puzzle was found in {self.timeout:g} s")
            raise late.remedied_by(Remedy(Action.ALLOW_MORE_TIME)) from None

    def _from_text(self, text: Text, limits: Limits) -> Made:
        def made_for(aim: Aim) -> Made:
            return made_from_text(text, self.tracing, aim, self.credits, limits)

        return made_with_blots(made_for, self.aim, self.most_blots, limits)

    def _run(self, picture: Picture, limits: Limits) -> tuple[Made, bytes]:
        # All that takes longer for a larger image comes before the repair. The repair can then plan
        # by the time that is really left, and no finished puzzle is lost to the clock.
        found, source = loaded(picture, self.read_options, limits), path_of(picture)
        original = found.puzzle if isinstance(found, Reading) else found
        thumbnail = _thumbnail(original, limits) if self.wants_tile else None
        styled = drawings(original, self.tracing, self.aim.level, limits, self.candidates)
        drawing = styled[0]
        drawn = self._credited(drawing.puzzle, source, is_image=not isinstance(found, Reading))
        warnings = self._drawing_warnings(found, drawing)
        locked = self._locked_cells(drawn)
        if self.most_blots != 0:
            refuse_variant(drawn.variant, "blotting", Variant.BLOTS)

        def made_for(aim: Aim) -> Made:
            mended = repair_within(drawn, aim, limits, locked, drawing.is_resampled)
            difficulty = solve_for_difficulty(mended.puzzle, limits)
            return Made(
                puzzle=mended.puzzle,
                before=mended.before,
                after=mended.after,
                recolored=mended.recolored,
                source=source,
                grade=difficulty.level,
                minutes=difficulty.minutes,
                style=drawing.traced.style if drawing.traced else None,
                candidates={each.style: each.puzzle for each in styled},
                warnings=(*warnings, *self._repair_warnings(original, drawing, mended, limits)),
            )

        made = made_with_blots(made_for, self.aim, self.most_blots, limits)
        return made, _tile(thumbnail, made) if thumbnail else b""

    def _credited(self, puzzle: Puzzle, source: str | None, is_image: bool) -> Puzzle:
        if source and not puzzle.title and (is_image or self.is_one_of_several):
            puzzle = puzzle.replace(title=title_from(source))
        return puzzle.replace(**self.credits)

    def _locked_cells(self, puzzle: Puzzle) -> Cells:
        if isinstance(self.locked, str) and not is_meant_as_grid(self.locked):
            return read_locks(self.locked, puzzle, self.read_options.encoding)
        return self.locked

    def _drawing_warnings(self, found: "Image | Reading", drawing: Drawing) -> list[MakeWarning]:
        warnings = [
            MakeWarning("reading", text, (remedy,) if remedy else ())
            for text, remedy in (found.all_notes() if isinstance(found, Reading) else ())
        ]
        if drawing.traced:
            from nonokit.author.making.tracing_warnings import tracing_warnings

            warnings += tracing_warnings(drawing.traced, self.tracing)
        return sorted(warnings, key=lambda warning: warning.kind != "lost_colors")

    def _repair_warnings(
        self, original: "Image | Puzzle", drawing: Drawing, mended: Repair, limits: Limits
    ) -> Iterator[MakeWarning]:
        cells, changes = "".join(mended.before), len(mended.changes)
        drawn = len(cells) - cells.count(BLANK)
        palette = mended.puzzle.palette
        for letter, old in mended.recolored.items():
            problem = f"A player could not tell {letter} ({old}) from another colour or the paper"
            yield MakeWarning("similar_colors", f"{problem}, so it is now {palette[letter]}")
        if drawing.traced:
            from nonokit.author.making.tracing_warnings import lost_detail

            for sentence in confusions(palette):
                yield MakeWarning("similar_colors", sentence.removesuffix("."))
            if warning := lost_detail(
                drawing.traced,
                mended.puzzle,
                lambda: self._best(original, drawing, limits).traced,
            ):
                yield warning
        if changes > max(_FEW_CHANGES, drawn / 5):
            advice = "bolder lines, a smaller size or a harder grade would need fewer"
            yield MakeWarning("many_changes", f"The repair changed many cells; {advice}")
        if not keeps_symmetry(mended.before, mended.after):
            yield MakeWarning(
                "lost_symmetry", "No repair was found that keeps the picture symmetric"
            )

    def _best(self, original: "Image | Puzzle", drawing: Drawing, limits: Limits) -> Drawing:
        """Returns the picture in the style that would be chosen if none were asked for."""
        if self.tracing.style is None:
            return drawing
        try:
            return drawings(original, self.tracing._replace(style=None), self.aim.level, limits)[0]
        except LimitError:
            return drawing  # It only improves a warning, which is no reason to lose the puzzle.


def _kept(locked: Cells | os.PathLike[str] | None) -> Cells:
    """Returns the locks in a form that pickles, and can be read again for each picture."""
    if isinstance(locked, str | os.PathLike):
        return os.fspath(locked) or ()
    return () if locked is None else tuple(one_or_many(locked))


def _thumbnail(original: "Image | Puzzle", limits: Limits) -> "Image":
    from nonokit.author.making.contact_sheet import thumbnail

    limits.check()
    return thumbnail(original)


def _tile(thumbnail: "Image", made: Made) -> bytes:
    from nonokit.author.making.contact_sheet import tile

    _, *others = made.candidates.items()
    puzzles = {f"{made.style or AS_DRAWN}, {made.grade}": made.puzzle, **dict(others)}
    is_poor = any(warning.kind == "lost_detail" for warning in made.warnings)
    name = PurePath(made.source or "-").name
    return tile(thumbnail, puzzles, name, "Much was lost" if is_poor else "")
