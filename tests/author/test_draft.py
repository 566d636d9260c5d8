from random import Random

import pytest

from nonokit import Level, LimitError
from nonokit.author.draft import Draft
from nonokit.bitsets import members
from nonokit.engine.limits import Limits


@pytest.mark.parametrize(
    ("width", "height", "symbols", "given"),
    [
        (6, 6, ".#", ()),
        (13, 8, ".#", ()),
        (4, 60, ".#", ()),
        (61, 4, ".#", ()),
        (6, 6, ".#", (7, 20)),
        (6, 6, ".rb", ()),
    ],
)
def test_the_stages_of_an_edited_draft_are_those_of_a_fresh_solver(width, height, symbols, given):
    random, outcomes = Random(width), set()
    colors = [0, *range(len(symbols)), 1]
    draft = Draft(random.choices(colors, k=width * height), width, symbols, given)
    for _ in range(60):
        for cell in random.sample(range(width * height), 3):
            if cell not in given:
                draft.paint(cell, random.choice(colors))
        highest = random.randint(Level.EASY.rank, Level.LOOKAHEAD.rank)
        sets = [draft.copy().stuck(level) for level in range(highest + 1)]
        counts, stuck = draft.stages(highest)
        assert list(counts) == [cells.bit_count() for cells in sets]
        assert list(stuck) == list(members(min(filter(None, sets), default=0)))
        outcomes.add(tuple(counts))
    assert len(outcomes) > 10


def test_trying_a_draft_spends_its_work_and_heeds_its_limits():
    draft = Draft([1, 0, 0, 1], 2, limits=Limits(budget=1000))
    with pytest.raises(LimitError):
        for _ in range(1000):
            draft.stages(Level.EXPERT.rank)
    assert draft.work >= 1000
