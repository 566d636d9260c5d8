"""Whose turn it is to be the daily puzzle. A day is a number, counted from 1 January 1970.

A site is static, so its calendar must hold for every day to come. A later build has to agree with
it on the days that have begun, and should agree for as long after as it can, since visitors keep an
old build until they have fetched the new one. So the puzzles that are waiting keep their days, and
new ones join the end of the queue.
"""

from bisect import bisect, bisect_right
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple, Self

from nonokit.web.builder.collection.pictures import Picture

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LAST_ZONE, _FIRST_ZONE = timedelta(hours=-12), timedelta(hours=14)
_UPLOADING = timedelta(hours=6)
"""A day that begins this soon after a build counts as begun, since the old site may be up."""
_DAYS_AHEAD = 2
"""So many more days stay as they were, even as repeats, unless their puzzles have been removed."""
_DAYS_BEFORE = 366
"""Days before the first build have at most so many puzzles, as each of those is kept for good."""


class Era(NamedTuple):
    """From `start` until the next era, the puzzles with these ids take turns, round and round."""

    start: int
    turns: Sequence[str]


class Calendar(NamedTuple):
    eras: Sequence[Era]
    """The first also covers all earlier days. The second starts with the site."""
    pictures: dict[str, Picture]
    """Every puzzle that has a turn, by its id. Some may have left the collection since."""

    @classmethod
    def begun(cls, pictures: Sequence[Picture], now: datetime) -> Self:
        by_id = {picture.id: picture for picture in pictures}
        start = _day_at(now + _LAST_ZONE)
        turns = _round_about(start, by_id)
        before = turns[-_DAYS_BEFORE:]
        return cls([Era(start - len(before), before), Era(start, turns)], by_id)

    def turn_on(self, day: int) -> str:
        era = self.eras[max(bisect_right(self.eras, day, key=lambda era: era.start) - 1, 0)]
        return era.turns[(day - era.start) % len(era.turns)]

    def continued(self, pictures: Sequence[Picture], now: datetime) -> Self:
        """Returns the calendar for a collection as it is now."""
        current = {picture.id: picture for picture in pictures}
        eras = self.eras
        if current.keys() != set(eras[-1].turns):
            start = self._first_free_day(current, now)
            eras = _cut([*(era for era in eras if era.start < start), Era(start, [])])
            had_turn = {turn for era in eras[1:] for turn in era.turns}
            eras.append(Era(start, self._queue(start, current, had_turn)))
        used, known = {turn for era in eras for turn in era.turns}, self.pictures | current
        return self._replace(eras=eras, pictures={id: known[id] for id in sorted(used)})

    def _first_free_day(self, current: Collection[str], now: datetime) -> int:
        unbegun = max(_day_at(now + _FIRST_ZONE + _UPLOADING), self.eras[1].start) + 1
        ahead = range(unbegun, unbegun + _DAYS_AHEAD)
        return next((day for day in ahead if self.turn_on(day) not in current), ahead.stop)

    def _queue(self, start: int, current: Collection[str], had_turn: Collection[str]) -> list[str]:
        """Puts first the puzzles that have had no turn, and then those that have waited longest."""
        last = self.eras[-1]
        days = range(start, max(start, last.start) + len(last.turns))
        planned = dict.fromkeys(map(self.turn_on, days))
        waiting = [id for id in planned if id not in had_turn]
        waiting += sorted(id for id in current if id not in planned and id not in had_turn)
        # The last in the queue takes a removed puzzle's day, so that the others keep theirs.
        for place in reversed(range(len(waiting))):
            if waiting[place] not in current:
                waiting[place] = waiting[-1]
                waiting.pop()
        returned = sorted(id for id in current if id not in planned and id in had_turn)
        return waiting + [id for id in (*planned, *returned) if id in had_turn and id in current]


def _day_at(moment: datetime) -> int:
    return (moment - _EPOCH).days


def _cut(eras: Sequence[Era]) -> list[Era]:
    """Returns all but the last, each without the turns that the next one cut off."""
    return [Era(era.start, era.turns[: later.start - era.start]) for era, later in pairwise(eras)]


def _round_about(start: int, ids: Collection[str]) -> list[str]:
    """Returns one turn for each puzzle, to be repeated before and after the day `start`.

    Each day takes the free id that follows its own hash, and the days nearest `start` choose first.
    So a build that has lost its record still gives most days near it the same puzzles.
    """
    free, turns = sorted(ids), [""] * len(ids)
    for count in range(len(ids)):
        offset = (count + 1) // 2 if count % 2 else -count // 2
        wanted = blake2b(str(start + offset).encode(), digest_size=8).hexdigest()
        turns[offset] = free.pop(bisect(free, wanted) % len(free))
    return turns
