"""What sets one site apart from another: its title, its puzzles and its calendar."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from nonokit.engine.reasons import plural
from nonokit.errors import OptionError, quoted
from nonokit.library.catalog import pictures
from nonokit.web.builder.cache import Say, digest
from nonokit.web.builder.collection.calendars import Calendar, Era
from nonokit.web.builder.collection.gate import Member
from nonokit.web.builder.collection.library_files import PAGE, public_library
from nonokit.web.builder.collection.pictures import Picture
from nonokit.web.builder.collection.records import Records, site_record

_DAILY_PICTURES = 169
"""Only the first of nonokit's pictures take turns, since adding one would change every day's."""
_DAILY_SIDES = range(10, 21)
_STRIDE = 7919
"""A prime stride visits them all, and mixes the sizes."""


class Edition(NamedTuple):
    title: str
    members: Sequence[Member]
    calendar: Calendar
    is_own: bool
    """Whether the puzzles are a user's own, and not nonokit's."""

    @property
    def description(self) -> str:
        if self.is_own:
            return f"{self.title}: nonograms to play in your browser, with a daily puzzle."
        return "Solve, play and make nonograms in your browser."

    @property
    def mark(self) -> str | None:
        """A backup is known by this when a site with its own puzzles has moved to another host."""
        start, turns = self.calendar.eras[0]
        return digest({f"{start} {turns[0]}": self.title.encode()}) if self.is_own else None

    @property
    def page(self) -> int:
        """The library shows so many tiles at a time. Pages would reorder nonokit's own."""
        return PAGE if self.is_own else len(self.members)

    def root_files(self) -> dict[str, bytes]:
        """No page reads these."""
        if self.is_own:
            return public_library(self.members) | site_record(self.calendar)
        # As in `library_puzzles`, a program gets no variant that it did not ask for.
        return public_library([member for member in self.members if not member.puzzle.variant])


def check_title(title: object) -> None:
    if title is None:
        return
    if not isinstance(title, str) or not title.strip():
        raise OptionError(f"{{}} must be some text, not {quoted(title)}", "title")
    # A lone surrogate stands for a byte that the terminal's encoding could not read.
    if any(sign < " " or "\ud800" <= sign <= "\udfff" for sign in title):
        raise OptionError(f"{{}} must be one line of readable text, not {quoted(title)}", "title")


def stock_edition(title: str | None = None) -> Edition:
    every = pictures(challenges=True, variant="any")
    members = [
        Member(one.puzzle.replace(goal=None), Picture.of(one.puzzle, one.grade, one.minutes()))
        for one in sorted(every, key=lambda picture: picture.number)
    ]
    daily = [
        picture
        for puzzle, picture in members[:_DAILY_PICTURES]
        if max(puzzle.width, puzzle.height) in _DAILY_SIDES
    ]
    turns = [daily[day * _STRIDE % len(daily)].id for day in range(len(daily))]
    calendar = Calendar([Era(0, turns)], {picture.id: picture for picture in daily})
    return Edition(title or "nonokit", members, calendar, is_own=False)


def own_edition(
    title: str | None, members: Sequence[Member], records: Records, say: Say
) -> Edition:
    current = [picture for _, picture in members]
    ids, now = {picture.id for picture in current}, datetime.now(UTC)
    earlier = records.calendar_of(ids)
    calendar = earlier.continued(current, now) if earlier else Calendar.begun(current, now)
    if not earlier:
        say("These puzzles have no record of an earlier build, so their daily turns begin now.")
    elif retired := (set(earlier.eras[-1].turns) - ids) & calendar.pictures.keys():
        say(
            f"The site keeps {plural(len(retired), 'removed puzzle')} outside its library,"
            " as the daily puzzle of days that have begun."
        )
    return Edition(title or "Nonograms", members, calendar, is_own=True)
