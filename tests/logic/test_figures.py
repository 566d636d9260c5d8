"""Whatever the figure of a step shows is true, by brute force, and it fits where it is shown."""

import random
import re
from functools import cache
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from nonokit import Puzzle, Rule, explain
from nonokit.drawing.figure_text import figure_text
from nonokit.drawing.figures import figure_drawing, figure_svg
from nonokit.drawing.figures.figure import Kind
from nonokit.drawing.figures.folding import Slots, key_cells
from nonokit.drawing.figures.ruler import WIDTH
from nonokit.drawing.scheme import Role
from nonokit.drawing.shapes import Box, Text
from nonokit.drawing.terminal import Screen, width_of
from nonokit.logic.figures import figure_of, scene_figure
from nonokit.logic.scenes import scenes_of
from tests.logic.arguments import arranged
from tests.logic.rules import placings
from tests.logic.test_facts import steps_on_lines
from tests.support.puzzles import puzzle_of, random_picture

SYMBOLS = [".#", ".ab", ".abc"]


@cache
def short_steps(symbols):
    """Returns a sample of the steps on short lines that has every rule, whole and cut down."""
    by_rule = {}
    for clue, line, step in steps_on_lines(symbols):
        by_rule.setdefault((step.facts.rule, step.facts.partial), []).append((clue, line, step))
    rng = random.Random(0)
    return [each for some in by_rule.values() for each in rng.sample(some, min(len(some), 40))]


@cache
def long_steps():
    """Returns steps on rows and columns of 30 and 60 cells, which have to be folded."""
    shapes = (30, 30, "#"), (60, 8, "#"), (8, 30, "ab")
    puzzles = [
        puzzle_of(random_picture(1, width, height, 0.75, letters), letters)
        for width, height, letters in shapes
    ]
    return [step for puzzle in puzzles for step in explain(puzzle).steps[::6] if step.facts]


def all_steps():
    return [*long_steps(), *(step for s in SYMBOLS for _, _, step in short_steps(s)[::5])]


def check(figure, clue, line, facts):
    ways = [starts for starts, _ in arranged(clue, line)]
    for track in figure.tracks:
        for one, other in pairwise(track.bars):
            assert one.cells.stop <= other.start, "bars overlap"
        for bar in track.bars:
            assert bar.start >= 0 and bar.cells.stop <= len(line), "a bar is off the line"
            assert bar.block is None or tuple(clue[bar.block]) == (bar.length, bar.color)
        CHECKS[track.claim](figure, track, clue, line, ways, facts)


def check_pushed(figure, track, clue, line, ways, facts):
    """No arrangement takes a block further, and it gets this far under the rules that it heeds."""
    furthest = min if track.claim == "first" else max
    for bar in track.bars:
        real = furthest(way[bar.block] for way in ways)
        # One block may stand for several, of which any could own the run.
        if facts.rule is Rule.GLUE and len(figure.lit) > 1 and track is figure.tracks[-1]:
            check_stands_for_owners(bar, track, clue, ways, facts.runs[0])
            continue
        assert furthest(real, bar.start) == bar.start, "a block can go further"
        if "at the very most" not in track.label:
            assert all(bar.color in line[i] for i in bar.cells), "a block lies on a wall"
        if facts.covers_filled and not facts.runs:
            assert bar.start == real, "a block cannot get so far"
        elif not facts.runs and facts.rule is not Rule.SLACK:
            clear = clear_of_walls(clue, line, {j: ways[0][j] for j in facts.done})
            past_walls = furthest(way[bar.block] for way in clear)
            is_lit = bar.kind is Kind.LIT
            assert bar.start == past_walls or (bar.start == real and not is_lit), "it stops short"


def check_stands_for_owners(bar, track, clue, ways, run):
    for way in ways:
        ((at, length),) = [
            (at, length)
            for at, (length, _) in zip(way, clue, strict=True)
            if at <= run.start < at + length
        ]
        assert at + length >= bar.cells.stop if track.claim == "first" else at <= bar.start


def clear_of_walls(clue, line, pins):
    return [
        way
        for way in placings(clue, len(line))
        if all(way[j] == at for j, at in pins.items())
        and all(
            color in cell
            for at, (length, color) in zip(way, clue, strict=True)
            for cell in line[at : at + length]
        )
    ]


def check_only(figure, track, clue, line, ways, facts):
    for bar in track.bars:
        if bar.kind is Kind.LIT:
            assert {way[bar.block] for way in ways} == {bar.start}, "a block can slide"


def check_way(figure, track, clue, line, ways, facts):
    assert any(all(way[bar.block] == bar.start for bar in track.bars) for way in ways), "no way"
    assert len({each.bars for each in figure.tracks}) == min(len(ways), 4), "a way is missing"


def check_fails(figure, track, clue, line, ways, facts):
    """No arrangement has the cells of a try, with those of its faults, all in the try's colour."""
    for bar in track.bars:
        tried = set(bar.cells)
        beside = [cell for cell in track.faults if cell not in tried]
        for _, text in arranged(clue, line):
            if facts.rule is Rule.FULL_LENGTH:
                assert beside and all(text[cell] != bar.color for cell in beside), "it can grow"
            elif facts.rule is Rule.PULL_AWAY:
                assert beside and all(line[cell] == {bar.color} for cell in beside), "no touch"
            else:
                assert any(text[cell] != bar.color for cell in tried), "a try works"
        assert all(bar.color not in line[cell] for cell in tried.intersection(track.faults))
    if grown := re.search(r"grow to (\d+)", track.label):
        assert int(grown[1]) == track.bars[0].length + len(track.faults)


def check_reach(figure, track, clue, line, ways, facts):
    color, is_lit = track.bars[0].color, track.bars[0].kind is Kind.LIT
    reach = {cell for bar in track.bars for cell in bar.cells}
    for j, (length, own) in enumerate(clue):
        if own == color and j not in figure.done and (j in figure.lit) == is_lit:
            covered = {way[j] + i for way in ways for i in range(length)}
            assert covered <= reach, "a block can leave its reach"


def check_none(figure, track, clue, line, ways, facts):
    assert not any(color in figure.ruled_out(cell) for cell in figure.targets for _, color in clue)


CHECKS = {
    "first": check_pushed,
    "last": check_pushed,
    "only": check_only,
    "way": check_way,
    "fails": check_fails,
    "reach": check_reach,
    "none": check_none,
}


@pytest.mark.parametrize("symbols", SYMBOLS)
def test_every_figure_is_true(symbols):
    for clue, line, step in short_steps(symbols):
        figure = figure_of(step)
        assert list(map(set, figure.cells)) == line
        assert figure.decided == {column: value for _, column, value in step.cells}
        assert set(figure.leaned_on) <= {*step.facts.filled, *step.facts.walls}
        assert all(set(colors).isdisjoint(line[cell]) for cell, colors in figure.barred.items())
        assert figure.tracks[-1].label
        check(figure, clue, line, step.facts)


def test_the_figures_cover_every_rule():
    assert {step.facts.rule for s in SYMBOLS for _, _, step in short_steps(s)} == set(Rule)


@pytest.mark.parametrize("rule", [Rule.OVERLAP, Rule.PULL_AWAY, Rule.EVERY_ARRANGEMENT])
def test_the_checker_notices_a_bar_that_is_moved(rule):
    clue, line, step = next(each for each in short_steps(".#") if each[2].facts.rule is rule)
    figure = figure_of(step)
    for shift in -1, 1:
        moved = [
            track._replace(bars=tuple(bar._replace(start=bar.start + shift) for bar in track.bars))
            for track in figure.tracks
        ]
        with pytest.raises(AssertionError):
            check(figure._replace(tracks=tuple(moved)), clue, line, step.facts)


def test_simple_boxes_shows_both_pushes_in_characters():
    step = explain(Puzzle([[4, 2]], [None] * 9)).steps[0]
    assert figure_text(figure_of(step), Screen(80, color=False, unicode=False)) == (
        "Row 1: [4] 2\n"
        "column        1  2  3  4  5  6  7  8  9\n"
        "now          __ __ __ __ __ __ __ __ __\n"
        "pushed left  =====4=====    --2--\n"
        "pushed right       =====4=====    --2--\n"
        "so                 ## ##\n"
    )


def test_a_column_is_pushed_up_and_down_and_says_which_end_is_its_top():
    step = explain(Puzzle([None] * 5, [[3]])).steps[0]
    words = set(ElementTree.fromstring(figure_svg(figure_of(step))).itertext())
    assert {"Column 1", "row", "top", "pushed up", "pushed down", *"12345"} <= words


def test_a_fold_hides_no_cell_at_which_something_begins_or_ends():
    folds = 0
    for figure in map(figure_of, long_steps()):
        for room in 8, 20:
            slots = Slots(figure, room, room)
            assert [cell for slot in slots.slots for cell in slot] == [*range(len(figure.cells))]
            assert key_cells(figure) <= slots.shown
            folds += len(slots.folds)
    assert folds


def test_a_figure_fits_a_phone_and_keeps_its_size_when_it_is_concluded():
    deciding = Role.DECIDED, Role.DECIDED_WASH, Role.DECIDED_BAND
    for step in all_steps():
        before, after = (figure_drawing(figure_of(step, concluded)) for concluded in (False, True))
        assert before[:2] == after[:2]
        assert after.height <= 160
        assert after.width == WIDTH or len(figure_of(step).cells) > 40
        assert not any(shape.color in deciding for shape in before.shapes)
        assert any(shape.color is Role.DECIDED for shape in after.shapes)
        for shape in after.shapes:
            assert 0 <= shape.x <= after.width and 0 <= shape.y <= after.height
            assert not isinstance(shape, Box) or (shape.width > 0 and shape.height > 0)
            assert not isinstance(shape, Text) or shape.size >= 9


@pytest.mark.parametrize("screen", [Screen(80, True), Screen(40, False), Screen(24, False, False)])
def test_the_characters_fit_the_screen(screen):
    for step in all_steps()[::3]:
        text = figure_text(figure_of(step), screen)
        assert max(map(width_of, text.splitlines())) <= screen.columns
        assert screen.unicode or text.isascii()
        assert ("\x1b" in text) == screen.color
        assert not re.search("^so ", figure_text(figure_of(step, False), screen), re.MULTILINE)


def test_an_argument_draws_the_line_that_fails_and_the_places_that_are_left():
    shown = set()
    for seed in range(60):
        puzzle = puzzle_of(random_picture(seed, 7, 7, 0.42, "#"), "#")
        for step in (step for step in explain(puzzle).steps if step.argument):
            for scene in (scene for scene in scenes_of(step) if scene.exhibit):
                figure = scene_figure(scene)
                ways = [starts for starts, _ in arranged(figure.clue, [*map(set, figure.cells)])]
                assert figure_drawing(figure).width == WIDTH
                shown.add(bool(scene.broken))
                if scene.broken:
                    assert figure.line == scene.broken and not ways
                    continue
                assert sorted(figure.decided.values()) == sorted(mark.value for mark in scene.cells)
                for track in figure.tracks:
                    assert [bar.start for bar in track.bars] in map(list, ways)
                    (lit,) = (bar for bar in track.bars if bar.kind is Kind.LIT)
                    for cell, value in figure.decided.items() if "edge" in step.technique else ():
                        assert (cell in lit.cells) == (value == "#")
    assert shown == {True, False}
