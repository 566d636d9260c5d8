"""From a picture to a fair puzzle."""

from typing import Unpack

from nonokit.author.aim import Aim
from nonokit.author.making.drawings import drawings
from nonokit.author.making.job import Job, MakeOptions
from nonokit.author.making.loading import Picture, loaded
from nonokit.author.making.result import Made
from nonokit.author.making.texts import Text, check_options_for_text
from nonokit.author.options import MAX_SIDE, Size, Style, TracingOptions, level_of, sides_of
from nonokit.author.repairing import repair_within
from nonokit.engine.limits import Limits
from nonokit.engine.options import limits_from
from nonokit.errors import PuzzleError
from nonokit.formats.base import Reading
from nonokit.formats.contents import ReadOptions
from nonokit.logic.levels import Grade
from nonokit.puzzle import Puzzle


def make(
    picture: "Picture | None" = None,
    size: Size | None = None,
    *,
    text: str | None = None,
    **options: Unpack[MakeOptions],
) -> Made:
    """Does all that `nonokit make` does for one picture, which is given as for `from_picture`.

    The result has the puzzle, its grade, the cells that were changed, and the command's warnings.
    `timeout` covers the whole job. It raises the same errors as `repair`.

    `blots=True` then blots as many numbers as `grade` allows, and `blots=n` at most n. A drawing
    with half cells gives a puzzle with glued triangles. It is never repaired, so it raises
    PuzzleError unless it is fair as it stands.

    With `text` in place of a picture, those words are drawn in a pixel font, and made fair without
    a change to any letter. `invert` gives light letters on a filled ground. If the text needs a
    larger size, or cannot have an exact grade, it raises LimitError.
    """
    subject: Picture | Text
    if text is not None:
        check_options_for_text(options, has_picture=picture is not None)
        subject = Text.checked(text)
    elif picture is not None:
        subject = picture
    else:
        raise PuzzleError("make needs a picture, or words as text=")
    made, _ = Job.checked(size, options, is_for_text=text is not None).run(subject, Limits())
    return made


def from_picture(
    picture: Picture,
    size: Size | None = None,
    *,
    colors: int | None = None,
    grade: Grade = "expert",
    threshold: int | None = None,
    invert: bool = False,
    crop: bool = True,
    stretch: bool = False,
    style: Style | None = None,
    as_drawn: bool = False,
    timeout: float | None = None,
    encoding: str | None = None,
) -> Puzzle:
    """Makes a fair puzzle, no harder than `grade`, from a file, its bytes, an image or a grid.

    `size` is the longer side, or a width and a height that the picture is centred in or, with
    `stretch`, fills. With `colors`, the puzzle has up to that many. The `style` is shaded,
    silhouette, outline, negative or threshold, and by default whichever keeps most of the picture.
    The last fills the dark pixels: those below `threshold` (1 to 255), or the others with `invert`.

    `as_drawn` skips the repair, so that you can call `repair` yourself and see what it changes.
    `timeout` covers the whole job, and `encoding` is as for `read`. `make` gives the same puzzle
    together with its grade, its changes and warnings of what was lost.
    """
    level, limits = level_of(grade), limits_from(timeout)
    sides = () if size is None else sides_of(size, MAX_SIDE)
    options = TracingOptions(sides, colors, threshold, invert, crop, stretch, style).checked()
    found = loaded(picture, ReadOptions(encoding=encoding), limits)
    source = found.puzzle if isinstance(found, Reading) else found
    (drawing,) = drawings(source, options, level, limits)
    if as_drawn:
        return drawing.puzzle
    return repair_within(drawing.puzzle, Aim(level), limits, gentle=drawing.is_resampled).puzzle
