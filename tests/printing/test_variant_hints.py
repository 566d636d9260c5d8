"""Each hint for blots and half cells is read back from its words, and checked by brute force."""

import re
from collections import Counter

import pytest

from nonokit import PuzzleError, booklet, solve, worked_solution
from nonokit.drawing import fonts
from nonokit.engine.limits import Limits
from nonokit.printing.hints.facts import LineHint, LookaheadHint, NoHint, Opening, Reveal
from nonokit.printing.hints.finding import hints_for
from nonokit.printing.hints.sentences import Sentences, key_entry, technique_of
from nonokit.printing.text_pages.lesson import VARIANT_EXAMPLES
from nonokit.printing.words import english
from tests.printing.test_books import texts
from tests.printing.test_hints import LINE, PALETTE, claims_in, symbols_by_name
from tests.support.variants import blotted, fillings, lines_in, triangles

CORNERS = {"lower right": "◢", "lower left": "◣", "upper left": "◤", "upper right": "◥"}


def claims(words, puzzle):
    """As `claims_in`, but it also reads the words for half cells."""
    for clause in words.replace("wholly ", "").split("; "):
        if corner := re.search("|".join(CORNERS), clause):
            cap, cells = CORNERS[corner[0]], re.search(r"cells? [\d\u2013, ]*\d", clause)[0]
            allowed = set(puzzle.symbols) - {cap} if "cannot be" in clause else {cap}
            yield from ((position, allowed) for position, _ in claims_in(f"fill {cells}", puzzle))
        else:
            yield from claims_in(clause, puzzle)


def check(puzzle, hint):
    text = Sentences(puzzle, english()).text(hint, says_when=True)
    if isinstance(hint, Opening | LineHint):
        axis, number, moves = re.search(rf"In {LINE}, ([^.(]+)(?:\.| \()", text).groups()
        line = int(number) - 1 + (puzzle.height if axis == "column" else 0)
        shown = [(at, {mark}) for at, mark in enumerate(getattr(hint, "marks", "")) if mark != "?"]
        for known in re.findall(r"show that, in \w+ \d+, ([^.]+)\.", text):
            shown += claims(known, puzzle)
        ways = [way for way in fillings(puzzle, line) if all(way[at] in may for at, may in shown)]
        assert tuple(puzzle.goal[cell] for cell in lines_in(puzzle)[line]) in ways
        assert all(way[at] in may for at, may in claims(moves, puzzle) for way in ways), text
    elif isinstance(hint, LookaheadHint | Reveal):
        row, column = map(int, re.search(r"row (\d+), column (\d+) is", text).groups())
        denial, state = re.findall(r" is (not )?(?:wholly |half filled at the )?([a-z ]+)\.", text)[
            -1
        ]
        symbol = (CORNERS | symbols_by_name(puzzle))[state]
        assert (puzzle.goal[row - 1, column - 1] == symbol) != bool(denial), text
    else:
        assert hint is NoHint.NOT_NEEDED


def test_every_hint_is_true_and_stands_by_itself():
    seen = Counter()
    for seed in range(24):
        colored = blotted(seed, 4, 4, 0.5, "rb").replace(palette=PALETTE)
        for puzzle in blotted(seed, 6, 5), colored, triangles(seed, 5, 4):
            if solve(puzzle).verdict != "unique":
                continue
            for hint in hints_for(puzzle, Limits()):
                check(puzzle, hint)
                seen[puzzle.variant, type(hint)] += 1
                if technique := technique_of(hint):
                    assert key_entry(technique, english())
    for variant in "blots", "triangles":
        assert seen[variant, Opening] and seen[variant, LineHint]


def test_the_pages_say_how_to_start_a_variant_and_that_a_triddler_has_no_hint():
    warnings = []
    data = booklet(VARIANT_EXAMPLES.values(), hints=True, answers=False, warn=warnings.append)
    text = " ".join(" ".join(texts(data)).split())
    assert "Push a blot as if it were a block of 1." in text and "-1" not in text
    assert text.count("No. 3 There is no hint, as this puzzle is a triddler.") == 2
    assert warnings == ["Puzzle 3 has no hints, as printed hints do not apply to a triddler."]


def test_a_book_of_triddlers_has_no_pages_of_hints():
    puzzles = [VARIANT_EXAMPLES["triddler"]]
    assert booklet(puzzles, hints=True, warn=[].append) == booklet(puzzles)


@pytest.mark.parametrize("variant", VARIANT_EXAMPLES)
def test_a_worked_solution_states_the_rule_and_ends_in_the_solution(variant):
    if variant == "triangles" and fonts.Fonts().why_unprintable("◢◣◤◥"):
        pytest.skip("no installed font has the half cells")
    text = " ".join(" ".join(texts(worked_solution(VARIANT_EXAMPLES[variant]))).split())
    assert english().say(f"variants.{variant}_rule") in text and "The solution" in text
    assert ("column" in text) == ("×" in text) == (variant != "triddler")


def test_steps_with_half_cells_are_refused_if_no_font_has_them(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", lambda: [fonts._fallback_font()])
    with pytest.raises(PuzzleError, match="glued triangles cannot be printed: no installed"):
        worked_solution(VARIANT_EXAMPLES["triangles"])
