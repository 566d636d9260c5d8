"""Divides a booklet's puzzles into sections by whatever they are sorted by, and names each."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from nonokit.logic.minutes import rounded_estimate
from nonokit.printing.captions import OWN_GRADES
from nonokit.printing.items import Item, Section
from nonokit.printing.ordering import Order
from nonokit.printing.words import Words

_EDGES = (1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 360, 480, 600, 900, 1200)
"""A section by minutes begins and ends at one of these."""
_TOLD_IN_HOURS = 120
_MOST_SECTIONS = 6


def in_sections(
    items: Sequence[Item], order: Order, sections: bool, times: bool, words: Words
) -> list[Section]:
    """Puts the items in order, and groups them. Those with no figure come last."""
    placed = sorted(zip(items, order.figures, strict=True), key=lambda each: each[0].number)
    items = [item for item, _ in placed]
    if not sections:
        return [Section("", "", items)]
    figures = [figure for _, figure in placed if figure < math.inf]
    if order.sort == "minutes":
        # A band goes by the rounded time, so that its name agrees with every caption in it.
        figures = [bisect_left(_EDGES, rounded_estimate(each, None)[1]) for each in figures]
    ends = [*accumulate(len([*run]) for _, run in groupby(figures))]
    if order.sort != "grade":
        ends = _few_and_even(ends)
    found = []
    for number, (start, end) in enumerate(pairwise([0, *ends]), 1):
        name, description = _part(number, words)
        if order.sort == "grade" and items[start].grade:
            name, description = _grade(items[start].grade, words)
        elif order.sort == "minutes" and times:
            # The first and last sections are open at one end, unless they are one and the same.
            lowest = 0 if number == 1 < len(ends) else int(figures[start])
            highest = len(_EDGES) if number == len(ends) > 1 else int(figures[end - 1])
            name, description = _span_of_time(lowest, highest, words), ""
        found.append(Section(name, description, items[start:end]))
    if rest := items[len(figures) :]:
        has_grades = any(item.grade for item in rest)
        name = words.say("sections.others" if has_grades else "grade_headings.ungraded")
        found.append(Section(name, "", rest))
    return found


def _few_and_even(ends: list[int]) -> list[int]:
    """Chooses where sections end, among the places where they may. The last is the book's end."""
    if not ends:
        return []
    count = ends[-1]
    wanted = min(max(2, round(math.cbrt(count))), _MOST_SECTIONS)
    fewest = max(2, count / wanted / 4)
    # Each round joins the smallest section to its smaller neighbour.
    sizes = [end - start for start, end in pairwise([0, *_nearest_to_even(ends, wanted)])]
    while len(sizes) > 1 and min(sizes) < fewest:
        smallest = sizes.index(min(sizes))
        neighbours = [i for i in (smallest - 1, smallest + 1) if 0 <= i < len(sizes)]
        sizes[min(neighbours, key=sizes.__getitem__)] += sizes[smallest]
        del sizes[smallest]
    return [*accumulate(sizes)]


def _nearest_to_even(ends: list[int], wanted: int) -> list[int]:
    """Gives each section in turn its share of the puzzles that are left, as nearly as it can."""
    chosen, start = [], 0
    for left in range(wanted, 0, -1):
        even = start + (ends[-1] - start) / left
        if later := [(abs(end - even), end) for end in ends if end > start]:
            _, start = min(later)
            chosen.append(start)
    return chosen


def _part(number: int, words: Words) -> tuple[str, str]:
    """Names a section without its figures, which are hidden or would mean nothing to a reader."""
    description = words.say("sections.harder") if number > 1 else ""
    return words.say("sections.part", number=number), description


def _grade(grade: str, words: Words) -> tuple[str, str]:
    if grade in OWN_GRADES:
        return words.say(f"grade_headings.{grade}"), words.say(f"grade_descriptions.{grade}")
    return grade[0].upper() + grade[1:], ""


def _span_of_time(lowest: int, highest: int, words: Words) -> str:
    """Names a run of bands. Each has the index of its upper edge, and the last has no such edge."""
    if highest == len(_EDGES):
        return words.say("sections.over", time=_time(_EDGES[lowest - 1], words))
    most = _EDGES[highest]
    if not lowest:
        return words.say("sections.up_to", time=_time(most, words))
    least = _EDGES[lowest - 1]
    if least < _TOLD_IN_HOURS <= most:
        return words.say("sections.between", least=_time(least, words), time=_time(most, words))
    number = least // 60 if least >= _TOLD_IN_HOURS else least
    return words.say("sections.between", least=number, time=_time(most, words))


def _time(minutes: int, words: Words) -> str:
    if minutes == 1:
        return words.say("sections.one_minute")
    if minutes < _TOLD_IN_HOURS:
        return words.say("sections.minutes", count=minutes)
    return words.say("sections.hours", count=minutes // 60)
