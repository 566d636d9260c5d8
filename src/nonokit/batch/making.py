"""Making puzzles from many pictures."""

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from nonokit.arguments import is_list
from nonokit.author.making.job import Job, MakeOptions
from nonokit.author.making.loading import Picture, path_of
from nonokit.author.making.result import Made
from nonokit.author.making.texts import Text, check_options_for_text
from nonokit.author.options import Size
from nonokit.batch.running import run_each
from nonokit.engine.limits import Limits
from nonokit.errors import NonogramError, PuzzleError, quoted
from nonokit.extras import require
from nonokit.formats.files.opening import files_in
from nonokit.formats.files.saving import whole_file


class MakeFailure(NamedTuple):
    """A picture of which no puzzle could be made."""

    source: str | None
    """The picture's file or the text, or None if it came from neither."""
    error: NonogramError

    def to_fields(self) -> dict[str, Any]:
        """The failure as `make --json` writes it."""
        return {"source": self.source, "index": 0, "error": str(self.error)}


Outcome = tuple[Made | MakeFailure, bytes]
"""What became of one picture, and its tile of the contact sheet, which may be empty."""


def make_many(
    pictures: str | os.PathLike[str] | Iterable[Picture] | None = None,
    size: Size | None = None,
    *,
    text: str | Iterable[str] | None = None,
    jobs: int | None = None,
    contact_sheet: str | os.PathLike[str] | None = None,
    **options: Unpack[MakeOptions],
) -> Generator[Made | MakeFailure, None, None]:
    """Does what `make` does for each picture, or each file of a folder, and yields them in order.

    A picture that fails is reported, and the others are still made. The work goes to `jobs`
    processes, by default one for each core, and `timeout` applies to each picture. After the last
    result, `contact_sheet` is written as a PNG that shows each picture beside its puzzle.

    `text` takes the place of the pictures, and each of its strings becomes one puzzle.
    """
    if text is not None:
        given_options = {**options, "contact_sheet": contact_sheet}
        check_options_for_text(given_options, has_picture=pictures is not None)
        texts = [Text.checked(words) for words in (text if is_list(text) else [text])]
        return _results(make_each(Job.checked(size, options, is_for_text=True), texts, jobs), None)
    job = Job.checked(size, options)
    job = job._replace(is_one_of_several=True, wants_tile=contact_sheet is not None)
    given = [pictures] if isinstance(pictures, str | os.PathLike) else pictures
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise PuzzleError(f"expected pictures or a folder, not {quoted(pictures)}")
    every = list(_with_folders_opened(given))
    if contact_sheet is not None:
        check_contact_sheet(contact_sheet)
        _refuse_to_replace(contact_sheet, every)
    return _results(make_each(job, every, jobs), contact_sheet)


def make_each(
    job: Job, pictures: Iterable["Picture | Text"], jobs: int | None
) -> Generator[Outcome, None, None]:
    return run_each(partial(_attempt, job), pictures, jobs, processes=True, lost=_failure)


def check_contact_sheet(path: str | os.PathLike[str]) -> None:
    require("numpy", "pictures")
    if Path(path).suffix.lower() != ".png":
        raise PuzzleError(f"the contact sheet's name must end in .png, unlike {path}")


@contextmanager
def contact_sheet_at(path: str | os.PathLike[str] | None) -> Iterator[list[bytes]]:
    """Gives a list to put tiles in. If it has any at the end, they are written to `path`."""
    tiles: list[bytes] = []
    if path is None:
        yield tiles
        return
    from nonokit.author.making.contact_sheet import write_contact_sheet

    with whole_file(path, lambda temporary: None if tiles else temporary.unlink()) as file:
        yield tiles
        if tiles:
            write_contact_sheet(tiles, file)


def _with_folders_opened(pictures: Iterable[Picture]) -> Iterator[Picture]:
    for picture in pictures:
        if (path := path_of(picture)) is None:
            yield picture
        else:
            yield from files_in(path)


def _refuse_to_replace(sheet: str | os.PathLike[str], pictures: Iterable[Picture]) -> None:
    paths = (Path(path) for path in map(path_of, pictures) if path)
    if Path(sheet).exists() and any(path.exists() and path.samefile(sheet) for path in paths):
        raise PuzzleError(f"{sheet} is one of the inputs, and would be lost; name another file")


def _results(
    outcomes: Generator[Outcome, None, None], contact_sheet: str | os.PathLike[str] | None
) -> Generator[Made | MakeFailure, None, None]:
    with contact_sheet_at(contact_sheet) as tiles, closing(outcomes):
        for result, tile in outcomes:
            if tile:
                tiles.append(tile)
            yield result


def _attempt(job: Job, picture: "Picture | Text", limits: Limits) -> Outcome:
    try:
        return job.run(picture, limits)
    except NonogramError as error:
        return _failure(picture, error)


def _failure(picture: "Picture | Text", error: NonogramError) -> Outcome:
    source = picture.words if isinstance(picture, Text) else path_of(picture)
    return MakeFailure(source, error), b""
