"""The files in which a site's calendar lasts from build to build. docs/storage.md has the format.

One is in the site. A copy is hidden beside the collection, for a build into an empty folder.
Several sites may be built from the files of one folder, so the copy has a calendar for each.
"""

import json
import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nonokit.formats.files.saving import whole_file
from nonokit.web.builder.cache import SiteError, digest
from nonokit.web.builder.collection.calendars import Calendar, Era
from nonokit.web.builder.collection.pictures import Picture

IN_SITE = "daily-calendar.json"
BESIDE_COLLECTION = ".nonokit-calendar.json"
_MEMBER = "nonokit_calendar"
# The second version is written only if a puzzle has no minutes, as a variant has none.
_VERSION, _WITH_VARIANTS = 1, 2


class _Kept(NamedTuple):
    """In the copy, a calendar has the paths of its site and its inputs, from the copy's folder."""

    calendar: Calendar
    site: str | None = None
    inputs: Sequence[str] = ()


class Records:
    """The records of one site. `site` is None for one that is only served."""

    def __init__(self, site: Path | None, inputs: Sequence[str]) -> None:
        # Standard input and links have no folder.
        paths = [Path(name) for name in inputs if os.path.isfile(name) or os.path.isdir(name)]  # noqa: PTH112, PTH113
        folders = dict.fromkeys(path if path.is_dir() else path.parent for path in paths)
        copies = [folder / BESIDE_COLLECTION for folder in folders]
        self.copy = next(filter(Path.exists, copies), copies[0] if copies else None)
        self._in_site = _read(site / IN_SITE) if site else []
        self._in_copy = _read(self.copy) if self.copy else []
        self._site = site and self._from_copy(site)
        self._inputs = sorted(map(self._from_copy, paths))

    def calendar_of(self, ids: Collection[str]) -> Calendar | None:
        """Returns the calendar that this collection has had so far, if any."""
        in_site = (kept for kept in self._in_site if _shares_puzzle(kept, ids))
        kept = next(in_site, None) or self._copied(ids)
        return kept.calendar if kept else None

    def keep_copy(self, calendar: Calendar) -> None:
        if not (self.copy and self._site):
            return
        earlier, others = self._copied(calendar.eras[-1].turns), list(self._in_copy)
        if earlier and (earlier.site == self._site or not self._exists(earlier.site)):
            others.remove(earlier)
        with whole_file(self.copy) as file:
            file.write(_written([_Kept(calendar, self._site, self._inputs), *others]))

    def _copied(self, ids: Collection[str]) -> _Kept | None:
        """Finds this site's own calendar, or else the latest of a collection that became this."""
        inputs = set(self._inputs)
        related = [
            kept
            for kept in self._in_copy
            if set(kept.inputs) == inputs or _shares_puzzle(kept, ids)
        ]
        own = [kept for kept in related if kept.site == self._site]
        # An input that is still there, and is not one of these, belongs to another collection.
        forebears = [
            kept for kept in related if not any(map(self._exists, set(kept.inputs) - inputs))
        ]
        return next(iter(own + forebears), None)

    def _exists(self, name: str | None) -> bool:
        return bool(self.copy and name and (self.copy.parent / name).exists())

    def _from_copy(self, path: Path) -> str:
        try:
            return Path(os.path.relpath(path, self.copy and self.copy.parent)).as_posix()
        except ValueError:  # On Windows, no relative path leads to another drive.
            return path.absolute().as_posix()


def site_record(calendar: Calendar) -> dict[str, bytes]:
    return {IN_SITE: _written([_Kept(calendar)])}


def _shares_puzzle(kept: _Kept, ids: Collection[str]) -> bool:
    return not set(kept.calendar.eras[-1].turns).isdisjoint(ids)


def _written(all_kept: Sequence[_Kept]) -> bytes:
    calendars = [
        {
            "site": site,
            "inputs": inputs,
            "eras": [{"start": start, "turns": " ".join(turns)} for start, turns in calendar.eras],
            "puzzles": sorted(map(_line_of, calendar.pictures.values())),
        }
        for calendar, site, inputs in all_kept
    ]
    pictures = [picture for kept in all_kept for picture in kept.calendar.pictures.values()]
    version = _WITH_VARIANTS if any(one.minutes is None for one in pictures) else _VERSION
    record = {_MEMBER: version, "calendars": calendars, "check": _check_of(calendars)}
    return json.dumps(record, indent=1).encode() + b"\n"


def _line_of(picture: Picture) -> str:
    return " ".join("null" if field is None else str(field) for field in picture)


def _read(path: Path) -> list[_Kept]:
    if not path.is_file():
        return []
    try:
        record = json.loads(path.read_bytes())
        if record[_MEMBER] > _WITH_VARIANTS:
            raise SiteError(f"{path} is from a later version of nonokit, so build with that")
        if record["check"] == _check_of(record["calendars"]):
            return list(map(_kept_in, record["calendars"]))
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise SiteError(
        f"{path} is damaged, and holds the daily puzzles so far;"
        " put back an earlier copy, or delete it to go on without"
    )


def _kept_in(fields: dict[str, Any]) -> _Kept:
    eras = [Era(era["start"], era["turns"].split()) for era in fields["eras"]]
    pictures = {
        id: Picture(id, checksum, grade, None if minutes == "null" else float(minutes), fragment)
        for id, checksum, grade, minutes, fragment in map(str.split, fields["puzzles"])
    }
    return _Kept(Calendar(eras, pictures), fields["site"], fields["inputs"])


def _check_of(calendars: object) -> str:
    return digest({"calendars": json.dumps(calendars, sort_keys=True).encode()})
