"""Windows' rules for open and locked files, on any system. Wine keeps only some of them."""

import builtins
import errno
import io
import os
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

import filelock
import pytest


def symbolic_link(name, target):
    """Makes one, or skips the test. Windows may refuse, and Wine only pretends to make it."""
    with suppress(OSError):
        Path(name).symlink_to(target)
    if not Path(name).is_symlink():
        pytest.skip("symbolic links cannot be made here")


def _identity(file):
    status = os.stat(file)  # noqa: PTH116
    return status.st_dev, status.st_ino


class _Unreadable(io.RawIOBase):
    def readable(self):
        return True

    def seekable(self):
        return True

    def seek(self, *_):
        return 0

    def readinto(self, _):
        raise PermissionError(errno.EACCES, "Permission denied")


class WindowsFiles:
    """A file that this process has open cannot be removed, renamed or replaced.

    Renaming never replaces a file. A locked file can be opened again, but it can be read only
    through the lock's own descriptor.
    """

    def __init__(self, monkeypatch):
        self._streams, self._locked = WeakSet(), WeakSet()
        self._real_open, self._real_lock = io.open, filelock.lock_descriptor
        monkeypatch.setattr(io, "open", self._open)
        monkeypatch.setattr(builtins, "open", self._open)
        monkeypatch.setattr(filelock, "lock_descriptor", self._lock)
        monkeypatch.setattr(os, "rename", self._rename)
        for name in "unlink", "remove", "replace":
            monkeypatch.setattr(os, name, self._refusing_open_files(getattr(os, name)))

    def _open(self, file, mode="r", *options, **named):
        if isinstance(file, int) or "opener" in named:
            return self._real_open(file, mode, *options, **named)
        if mode == "rb" and self._is_among(file, self._locked):
            return io.BufferedReader(_Unreadable())
        self._streams.add(stream := self._real_open(file, mode, *options, **named))
        return stream

    def _lock(self, descriptor, **options):
        is_locked = self._real_lock(descriptor, **options)
        if is_locked:
            streams = [stream for stream in self._streams if not stream.closed]
            self._locked.update(stream for stream in streams if stream.fileno() == descriptor)
        return is_locked

    @staticmethod
    def _rename(source, target):
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "File exists", os.fspath(target))
        os.replace(source, target)  # noqa: PTH105

    def _refusing_open_files(self, function):
        def refusing(*paths, **options):
            if any(self._is_among(path, self._streams) for path in paths):
                raise PermissionError(errno.EACCES, "The file is in use", os.fspath(paths[0]))
            return function(*paths, **options)

        return refusing

    @staticmethod
    def _is_among(path, streams):
        identities = [_identity(stream.fileno()) for stream in list(streams) if not stream.closed]
        return os.path.exists(path) and _identity(path) in identities  # noqa: PTH110
