"""The library as app/js/library.js reads it.

A page must start as quickly with thousands of puzzles as with few. So each long list is cut into
parts, and `library.json` has only what the first screen needs, with the parts that it shows.
"""

import json
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import Any

from nonokit.logic.levels import Level
from nonokit.web.builder.collection.calendars import Calendar
from nonokit.web.builder.collection.gate import Member

PAGE = 210
"""The library of a user's own site shows so many tiles at a time."""
_PICTURES_IN_PART, _TURNS_IN_PART = 70, 200
_DAYS_BEFORE, _DAYS_AFTER = 7, 200
"""The turns of these days, either side of the last change, need no request of their own."""


def library_files(members: Sequence[Member], calendar: Calendar, page: int) -> dict[str, bytes]:
    shelved = _in_shelf_order(members, page)
    numbers = {picture.id: number for number, (_, picture) in enumerate(members, 1)}
    # A puzzle that has left the collection comes last, with no number and no tile.
    retired = [picture for id, picture in sorted(calendar.pictures.items()) if id not in numbers]
    pictures = [picture for _, picture in shelved] + retired
    places = {picture.id: place for place, picture in enumerate(pictures)}
    turns = [places[id] for era in calendar.eras for id in era.turns]
    entries = [[numbers.get(one.id), one.grade, one.minutes, one.fragment] for one in pictures]

    parts: dict[str, Any] = {"checksums": "".join(picture.checksum for picture in pictures)}
    parts |= _cut("pictures", entries, _PICTURES_IN_PART) | _cut("turns", turns, _TURNS_IN_PART)
    change = len(turns) - len(calendar.eras[-1].turns)
    near = range(max(change - _DAYS_BEFORE, 0), change + _DAYS_AFTER)
    at_once = {f"turns-{turn // _TURNS_IN_PART}" for turn in near}
    at_once |= {f"pictures-{place // _PICTURES_IN_PART}" for place in range(page)}
    if len(members) <= page:
        at_once.add("checksums")
    head = {
        "page": page,
        "partSizes": {"pictures": _PICTURES_IN_PART, "turns": _TURNS_IN_PART},
        "runs": [[*kind, len(list(run))] for kind, run in groupby(map(_kind_of, shelved))],
        "eras": [[era.start, len(era.turns)] for era in calendar.eras],
        "parts": {name: part for name, part in parts.items() if name in at_once},
    }
    later = {f"library-{name}.json": part for name, part in parts.items() if name not in at_once}
    return {name: _json(value) for name, value in ({"library.json": head} | later).items()}


def public_library(members: Sequence[Member]) -> dict[str, bytes]:
    """Programs read this from the site's root. It has the puzzles in order of number."""
    listed = [
        {"grade": picture.grade, "minutes": picture.minutes, "puzzle": puzzle.to_fields()}
        for puzzle, picture in members
    ]
    return {"library.json": _json(listed)}


def _kind_of(member: Member) -> tuple[int, str, str | None]:
    """Returns the longer side, rounded up to fives, the grade and the variant."""
    puzzle, picture = member
    return 5 * ceil(max(puzzle.width, puzzle.height) / 5), picture.grade, puzzle.variant


def _in_shelf_order(members: Sequence[Member], page: int) -> list[Member]:
    """The pictures are shelved by size. After them come the challenges, and then each variant."""

    def shelf_of(member: Member) -> tuple[str | int, ...]:
        side, grade, variant = _kind_of(member)
        is_challenge = Level(grade) >= Level.LOOKAHEAD
        if len(members) > page:
            # Whatever a filter picks then lies together, in few parts.
            return variant or "", is_challenge, side, Level(grade).rank
        return variant or "", is_challenge, 0 if is_challenge or variant else side

    return sorted(members, key=shelf_of)


def _cut(name: str, items: Sequence[Any], size: int) -> dict[str, Sequence[Any]]:
    return {f"{name}-{at // size}": items[at : at + size] for at in range(0, len(items), size)}


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
