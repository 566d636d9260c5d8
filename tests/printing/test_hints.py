"""Each hint is read back from its words, and checked by brute force and against the solution."""

import re
from collections import Counter
from functools import cache
from random import Random
from statistics import fmean

import pypdfium2
import pytest

import nonokit
from nonokit import Puzzle, booklet
from nonokit.engine.limits import Limits
from nonokit.logic.colors import color_names
from nonokit.logic.technique_names import TECHNIQUES
from nonokit.printing.hints.facts import LineHint, LookaheadHint, NoHint, Opening, Reveal
from nonokit.printing.hints.finding import hints_for
from nonokit.printing.hints.sentences import Sentences, key_entry, technique_of
from nonokit.printing.words import english
from tests.logic.rules import LEVELS, known_at, lines_of, once
from tests.printing.test_books import ink_of, operands, texts
from tests.printing.translating import translated
from tests.support.command import run
from tests.support.oracles import arrangements, line_logic, settle_long_line
from tests.support.puzzles import (
    AMBIGUOUS,
    EASY,
    IMPOSSIBLE,
    NEEDS_SEARCH,
    as_json,
    random_picture,
    some_cells,
)

PALETTE = {"r": "#dd2222", "b": "#2244dd"}
BEYOND_LOOKAHEAD = Puzzle.from_goal(random_picture(4065, 11, 11, 0.3))
NO_OPENING = Puzzle.from_goal(random_picture(458, 6, 6, 0.3))
LINE, PLACE = r"(row|column) (\d+)", r"row (\d+), column (\d+) is (\w+)"


@cache
def unique_puzzles():
    """Some are in colour, some have given cells, and some withhold a clue."""
    found = []
    for seed in range(200):
        random, letters = Random(seed), "rb" if seed % 3 == 0 else "#"
        sides = [random.randint(3, 6) if letters == "rb" else random.randint(4, 9) for _ in "wh"]
        rows = random_picture(seed, *sides, random.uniform(0.3, 0.6), letters)
        puzzle = Puzzle.from_goal(rows, palette=PALETTE if letters == "rb" else {})
        if seed % 5 == 0:
            puzzle = puzzle.replace(givens=some_cells(random, rows, 0.15, puzzle.symbols))
        if seed % 7 == 0:
            puzzle = puzzle.replace(rows=[None, *puzzle.rows[1:]])
        if nonokit.solve(puzzle).verdict == "unique":
            found.append(puzzle)
    return [*found, *nonokit.generate(8, count=2, grade="expert"), NO_OPENING, BEYOND_LOOKAHEAD]


def line_of(puzzle, cells, axis, number):
    """Returns the clue and the cells of a line, which is named as it is printed."""
    index = int(number) - 1
    if axis == "row":
        return puzzle.rows[index], cells[index]
    return puzzle.columns[index], [row[index] for row in cells]


def symbols_by_name(puzzle):
    return {"blank": ".", "filled": "#"} | {v: k for k, v in color_names(puzzle).items()}


def claims_in(words, puzzle):
    """Yields a position, and the symbols that the words allow there."""
    names = symbols_by_name(puzzle)
    for clause in words.split("; "):
        pattern = r"(fill |paint |cross out )?cells? ([\d\u2013, ]*\d)( cannot be)? ?(\w*)"
        verb, numbers, denial, name = re.fullmatch(pattern, clause).groups()
        symbol = names[name] if name else {"fill ": "#", "cross out ": "."}[verb]
        for stretch in numbers.split(", "):
            ends = [*map(int, stretch.split("\u2013"))]
            for position in range(ends[0] - 1, ends[-1]):
                yield position, set(puzzle.symbols) - {symbol} if denial else {symbol}


def check_line(puzzle, text, marks):
    """The claims must follow from the clue, the marks, and what the text says is known."""
    axis, number, moves = re.search(rf"In {LINE}, ([^.(]+)(?:\.| \()", text).groups()
    clue, answer = line_of(puzzle, list(puzzle.goal), axis, number)
    options = [set(puzzle.symbols if mark == "?" else mark) for mark in marks or "?" * len(answer)]
    for known in re.findall(r"show that, in \w+ \d+, ([^.]+)\.", text):
        for position, allowed in claims_in(known, puzzle):
            options[position] &= allowed
    ways = arrangements(clue, options, puzzle.symbols)
    assert "".join(answer) in ways
    for position, allowed in claims_in(moves, puzzle):
        assert {way[position] for way in ways} <= allowed
        assert options[position] - allowed, "the hint must tell something new"


def check_trial(puzzle, text):
    names, (options, _) = symbols_by_name(puzzle), line_logic(puzzle)
    row, column, supposed = re.search(PLACE, text).groups()
    cell, answer = (
        options[int(row) - 1][int(column) - 1],
        puzzle.goal[int(row) - 1, int(column) - 1],
    )
    denial, outcome = re.search(r"that cell is (not )?(\w+)", text).groups()
    assert names[supposed] in cell - {answer}
    assert outcome == supposed if denial else cell - {names[supposed]} == {names[outcome]}
    cell &= {names[supposed]}
    *followed, broken = re.findall(LINE, text.partition("Work through")[2])
    for line in followed:
        clue, cells = line_of(puzzle, options, *line)
        for own, used in zip(cells, settle_long_line(clue, cells), strict=True):
            own &= used
    assert settle_long_line(*line_of(puzzle, options, *broken)) is None


def check(puzzle, hint):
    text = Sentences(puzzle, english()).text(hint, says_when=True)
    if isinstance(hint, Opening | LineHint):
        check_line(puzzle, text, getattr(hint, "marks", None))
    elif isinstance(hint, LookaheadHint):
        check_trial(puzzle, text)
    elif isinstance(hint, Reveal):
        row, column, name = re.search(PLACE, text).groups()
        assert puzzle.goal[int(row) - 1, int(column) - 1] == symbols_by_name(puzzle)[name]
        assert len(line_logic(puzzle)[0][int(row) - 1][int(column) - 1]) > 1
    else:
        assert hint is NoHint.NOT_NEEDED


def test_every_hint_is_true_and_stands_by_itself():
    seen = Counter()
    for puzzle in unique_puzzles():
        hints, grade = hints_for(puzzle, Limits()), nonokit.grade(puzzle).level
        for hint in hints:
            check(puzzle, hint)
            seen["told of colours"] += bool(getattr(hint, "excluded", None))
            if technique := technique_of(hint):
                assert key_entry(technique, english())
        wanted = {"lookahead": LookaheadHint, "search": Reveal}.get(grade, LineHint)
        assert isinstance(hints.hardest, wanted) or grade == "easy"
        assert hints.start is not NoHint.NOT_NEEDED
        seen.update([grade, type(hints.start)])
    assert (+seen).keys() >= {*nonokit.Level, Opening, LineHint, LookaheadHint, "told of colours"}


def test_the_hardest_moment_needs_the_puzzle_s_grade_and_is_the_narrowest_that_does():
    narrow_at_first = 0
    for puzzle in unique_puzzles():
        grade = nonokit.grade(puzzle).level
        if grade not in LEVELS[1:] or puzzle.palette:
            continue
        hint, lower = hints_for(puzzle, Limits()).hardest, LEVELS[LEVELS.index(grade) - 1]
        shown = [set(".#" if mark == "?" else mark) for mark in hint.marks]
        assert once(hint.clue, shown, lower, ".#") == shown != once(hint.clue, shown, grade, ".#")
        # No later stall can be narrower than a first one that has a single move.
        stall = known_at(puzzle, lower)
        moving = [each for each in lines_of(puzzle, stall) if once(*each, grade, ".#") != each[1]]
        done = fmean(len(cell) == 1 for row in stall for cell in row)
        if len(moving) == 1 and done < 0.9:
            assert (moving, hint.done) == ([(hint.clue, shown)], pytest.approx(done))
            narrow_at_first += 1
    assert narrow_at_first


def test_a_hint_for_a_thin_puzzle_does_not_show_a_long_line():
    hints = hints_for(Puzzle.from_goal(["##.###.#", "#..#.###"]), Limits())
    assert hints.start.line.axis == "column"


def hint_pages(data):
    return [" ".join(page.split()) for page in texts(data) if "Hints" in page]


def test_the_pages_have_every_hint_and_a_key_but_no_title():
    puzzles = [puzzle.replace(title="Secret") for puzzle in unique_puzzles()[-8:]]
    starts, hardest = hint_pages(booklet(puzzles, hints=True, answers=False))
    used = set()
    for number, puzzle in enumerate(puzzles, 1):
        sentences, hints = Sentences(puzzle, english()), hints_for(puzzle, Limits())
        for page, hint in zip((starts, hardest), hints, strict=True):
            assert f"No. {number} {sentences.text(hint, page is hardest)}" in page
            used.add(technique_of(hint))
    assert {name for name in TECHNIQUES if f". {name}: " in hardest} == used - {None}
    assert "Secret" not in starts + hardest


@pytest.mark.parametrize(
    ("options", "least_size"),
    [({"trim": "4x6in"}, 7), ({"trim": "6x9in", "large_print": True}, 16)],
)
def test_hints_keep_to_the_printer_s_rules_and_face_no_spoiler(options, least_size):
    rows = ["##.#" * 15, ".###" * 15, "r" * 60]
    wide = Puzzle.from_goal([row.replace("#", "b") for row in rows], palette=PALETTE)
    data = booklet([wide, NEEDS_SEARCH], hints=True, warn=[].append, **options)
    pages, document = texts(data), pypdfium2.PdfDocument(data)
    first = int(re.search(r"Hints[ .]+(\d+)", "".join(pages))[1])
    numbers = [n for n, page in enumerate(pages, 1) if "Hints" in page and n >= first]
    assert "Where to start" in pages[first - 1]
    for spoiler in "The hardest moment", "Puzzle on page":
        number = next(n for n, page in enumerate(pages, 1) if spoiler in page)
        assert number % 2 == 0
    sizes, weights = [*operands(data, b"Tf")], [*operands(data, b"w")]
    for number in numbers:
        left, _, right, _ = ink_of(document[number - 1])
        assert 18 <= left < right <= document[0].get_width() - 18
        assert min(size for _, size in sizes[number - 1]) >= least_size
        assert all(weight >= 0.75 for (weight,) in weights[number - 1])


def test_a_puzzle_without_hints_is_named_and_its_page_says_why():
    said = []
    pages = hint_pages(booklet([EASY, AMBIGUOUS, IMPOSSIBLE], hints=True, warn=said.append))
    assert said == [
        "Puzzle 2 has no hints, as it has several solutions.",
        "Puzzle 3 has no hints, as it has no solution.",
    ]
    assert all("No. 3 There is no hint, as this puzzle has no solution." in page for page in pages)


def test_the_command_s_timeout_covers_the_hints(tmp_path):
    book = tmp_path / "book.pdf"
    done = run("print", "-", "--hints", "--timeout", "0", "-o", book, text=as_json(NEEDS_SEARCH))
    assert "Puzzle 1 has no hints, as the time ran out" in done.stderr
    assert "No hint was found" in hint_pages(book.read_bytes())[0]


def test_every_word_of_the_hints_and_sections_comes_from_the_words_file(tmp_path):
    words = translated(tmp_path / "words.toml", lambda key: "¤")
    puzzles = [*unique_puzzles()[-12:], AMBIGUOUS]
    data = booklet(puzzles, hints=True, sections=True, words=words, warn=[].append)
    assert re.findall("[A-Za-z]+", "".join(texts(data))) == []
