"""Saves the overlays of a scan, one for each page that has a puzzle."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from nonokit.errors import ParseError, PuzzleError
from nonokit.formats.files.saving import move_beside, whole_file
from nonokit.scanning.scans import Scan

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def check_overlay_name(name: str | os.PathLike[str]) -> None:
    if Path(name).suffix.lower() not in _FORMATS:
        raise PuzzleError(f"the overlay's name must end in one of {', '.join(_FORMATS)}")


class OverlayFiles:
    """The first picture gets the name that was given, and later ones get free numbered names."""

    def __init__(self, name: str | os.PathLike[str]) -> None:
        self._path, self._is_first = Path(name), True

    def save(self, picture: "Image", found: list[Scan | ParseError]) -> Path:
        """Returns the file that it wrote."""
        from nonokit.scanning.overlays import overlay

        written = self._path

        def settle(temporary: Path) -> None:
            nonlocal written
            if not self._is_first:
                written = move_beside(temporary, self._path)

        with whole_file(self._path, settle) as file:
            overlay(picture, found).save(file, _FORMATS[self._path.suffix.lower()])
        self._is_first = False
        return written
