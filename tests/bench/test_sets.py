import pytest

from bench.cases import Case, four_forms, from_picture
from bench.checker import fits
from bench.errors import BenchError
from bench.sets import load


def filled(case: Case) -> int:
    return sum(length for clue in case.rows for length, _ in clue)


@pytest.mark.parametrize("spec", ["tournament:3", "random:9:0.4:2", "color:9:0.3:3:2"])
def test_a_seed_fixes_a_set(spec: str) -> None:
    assert load(spec, 1) == load(spec, 1) != load(spec, 2)


def test_tournament_sets_follow_the_recipe() -> None:
    expected = [int((0.5 - 0.15 * i / 999) * 625) for i in range(1000)]
    assert [filled(case) for case in load("tournament:1000", 1)] == expected


def test_color_sets_have_their_density_and_colors() -> None:
    [case] = load("color:20:0.25:3:1", 1)
    assert filled(case) == 100
    assert {color for clue in case.rows for _, color in clue} == {1, 2, 3}


def test_dom() -> None:
    assert [len(case.rows) for case in load("dom:9-11", 1)] == [19, 21, 23]
    assert fits(load("dom:2", 1)[0], "".join(["00111", "00001", "11101", "00100", "00100"]))


def test_forms_are_of_the_same_picture() -> None:
    forms = four_forms(from_picture("", "120001", 3, 2))
    assert all(map(fits, forms, ["120001", "102001", "021100", "012010"]))


@pytest.mark.parametrize("spec", ["tournament:0", "dom:x", "random:5:2:1", "other:1"])
def test_bad_recipes_are_refused(spec: str) -> None:
    with pytest.raises(BenchError):
        load(spec, 1)
