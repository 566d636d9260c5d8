"""The one way by which anything is written to a file: whole, or not at all."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, BinaryIO

from nonokit.errors import NonogramError, PuzzleError

if TYPE_CHECKING:
    from pathlib import Path

_NOT_IN_WINDOWS_NAMES = '<>:"|?*'


class ReadOnlyError(NonogramError, PermissionError):
    """A folder's permissions would let the file be replaced, but its own say not to."""

    @property
    def problem(self) -> str:
        return f"{self.filename} is read-only, so it is left as it was"


class InUseError(NonogramError, PermissionError):
    """A file could not be replaced, so the new one, `filename2`, was saved beside it."""

    @property
    def problem(self) -> str:
        return (
            f"{self.filename} cannot be replaced, perhaps because another program has it open."
            f" The results are in {self.filename2}."
        )


def is_read_only(name: str | os.PathLike[str]) -> bool:
    try:
        # An administrator has access to anything, so the mode is asked too.
        return not (os.stat(name).st_mode & 0o222 and os.access(name, os.W_OK))  # noqa: PTH116
    except OSError:
        return False


def refuse_unwritable(name: str | os.PathLike[str]) -> None:
    if sys.platform == "win32":
        # After a colon, Windows would write without complaint to a hidden part of another file.
        for letter in os.path.basename(name):  # noqa: PTH119
            if letter in _NOT_IN_WINDOWS_NAMES:
                raise PuzzleError(f"{name}: on Windows, a file's name cannot hold {letter}")
    # A device has no permissions on Windows, which would make NUL seem read-only.
    if os.path.isfile(name) and is_read_only(name):  # noqa: PTH113
        raise ReadOnlyError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(name))


@contextmanager
def whole_file(
    name: str | os.PathLike[str], settle: "Callable[[Path], None] | None" = None
) -> Iterator[BinaryIO]:
    """Opens a temporary file, which replaces the real one only if the block ends without an error.

    It has no name until then, so even a run that is killed in the block leaves nothing behind.
    `settle` is given the finished file, and may stop that by moving it away or by raising.
    """
    # These are slow to import, and most commands write no file.
    from pathlib import Path
    from tempfile import TemporaryFile

    path = Path(name)
    if path.exists() and not path.is_file():
        # A device or a pipe cannot be replaced, so it is written directly.
        with path.open("wb") as stream:
            yield stream
        return
    refuse_unwritable(name)
    path = path.resolve()
    temporary = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        # On Windows, TemporaryFile would try new names for hours in a folder that is forbidden.
        temporary.touch(exist_ok=False)
        temporary.unlink()
        with TemporaryFile(prefix=temporary.name, dir=path.parent) as stream:
            yield stream
            _copy_to_replace(path, stream, temporary)
        if settle:
            settle(temporary)
        if temporary.exists() and not move_over(temporary, path):
            beside = str(move_beside(temporary, path))
            raise InUseError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(name), None, beside)
    except OSError as error:
        if error.filename is not None and temporary.name not in str(error.filename):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(name)) from None
    finally:
        if temporary.exists():
            temporary.unlink()


def _copy_to_replace(path: "Path", contents: BinaryIO, temporary: "Path") -> None:
    from shutil import copyfileobj

    contents.seek(0)
    with temporary.open("xb") as stream:
        replaces = path.exists()
        # Samba and Wine call a name with a dot hidden, and setting its mode would make that last.
        if replaces and path.stat().st_mode != temporary.stat().st_mode:
            temporary.chmod(path.stat().st_mode)
        copyfileobj(contents, stream)
        if replaces and path.stat().st_size:
            # After a power cut, either the old file or the new one must be whole.
            stream.flush()
            os.fsync(stream.fileno())


def move_over(temporary: "Path", path: "Path") -> bool:
    """Replaces a file with a finished one, unless that is refused.

    Windows refuses while the file is open, as a book may be in a viewer.
    """
    try:
        temporary.replace(path)
    except PermissionError:
        return False
    return True


def move_beside(temporary: "Path", path: "Path") -> "Path":
    """Gives a finished file the first of name-2, name-3 and so on that is free."""
    if path.is_symlink():
        path = path.resolve()  # That is where the finished file is, and it may be another disk.
    names = (path.with_stem(f"{path.stem}-{n}") for n in count(2))
    return next(name for name in names if move_if_free(temporary, name))


def move_if_free(temporary: "Path", path: "Path") -> bool:
    """Gives a finished file a name, unless that is taken."""
    try:
        if is_free := claimed(path):
            temporary.replace(path)
    except BaseException:
        # A run that is stopped between the two steps must not leave its empty claim.
        if path.is_file() and not path.stat().st_size:
            path.unlink()
        raise
    return is_free


def claimed(path: "Path") -> bool:
    """Makes an empty file, unless the name is taken. Of two runs at once, only one can."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
