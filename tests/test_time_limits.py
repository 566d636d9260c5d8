"""Every job, cut off at every look at the clock. `python -m bench limits` has the real times."""

import io
import itertools
from random import Random

import pytest
from PIL import Image, PngImagePlugin

from nonokit import Grid, LimitError, Puzzle, diagnose, explain, from_picture, hint, repair, solve
from nonokit.author import repairing
from nonokit.author.gate import is_fair
from nonokit.author.making import job
from nonokit.author.pictures import make
from nonokit.author.tracing import pixels, selection, tracer
from nonokit.batch.checking import check
from nonokit.engine import limits
from tests.support.command import run
from tests.support.oracles import all_solutions
from tests.support.puzzles import EASY, IMPOSSIBLE, NEEDS_SEARCH, NEEDS_SEARCH_ROWS, puzzle_of

COLORED = puzzle_of(["ab.", ".ab", "b.a"], "ab")
DIAGONAL = ["." * i + "#" + "." * (5 - i) for i in range(6)]


@pytest.fixture
def cut_off(monkeypatch):
    """Runs a job with ever longer limits, on a clock that gains a second whenever it is read."""

    def each(job, timeouts):
        for timeout in timeouts:
            clock = itertools.count()
            monkeypatch.setattr(limits, "perf_counter", clock.__next__)
            try:
                yield job(timeout)
            except LimitError as error:
                yield error
            assert next(clock) < timeout + 30, "it went on past its limit"

    return each


@pytest.mark.parametrize("puzzle", [EASY, NEEDS_SEARCH, IMPOSSIBLE, COLORED])
def test_explain_claims_only_what_it_has_shown(cut_off, puzzle):
    whole = explain(puzzle)
    found = list(cut_off(lambda t: explain(puzzle, timeout=t), [*range(150), 10_000]))
    for part in found:
        assert part.steps == whole.steps[: len(part.steps)]
        assert part.verdict in (whole.verdict, "solved", "unknown")
        assert not part.complete or part.end == whole.end
    assert not found[0].complete and found[-1] == whole


@pytest.mark.parametrize(
    "marks", [["????"] * 3, ["?#??", "????", "????"], ["#???", "????", "???."]]
)
def test_a_hint_is_never_wrong_for_want_of_time(cut_off, marks):
    whole, picture = hint(NEEDS_SEARCH, marks), Grid(NEEDS_SEARCH_ROWS)
    found = list(cut_off(lambda t: hint(NEEDS_SEARCH, marks, timeout=t), [*range(100), 10_000]))
    for part in found:
        assert not part.complete or part == whole
        if part.kind == "mistake":
            assert all(picture[r, c] != value for r, c, value in part.cells)
    assert not found[0].complete and found[-1] == whole


def test_diagnose_lists_only_fixes_that_work(cut_off):
    typo = EASY.replace(rows=[[1, 1], [2], [1]])
    found = list(cut_off(lambda t: diagnose(typo, timeout=t), [*range(0, 400, 3), 10_000]))
    assert all(all_solutions(fix.apply(typo)) for part in found for fix in part.fixes)
    assert not found[0].complete and found[-1] == diagnose(typo)


@pytest.mark.parametrize("grade", ["easy", "lookahead"])
def test_a_hurried_repair_is_fair_or_says_that_it_gave_up(cut_off, monkeypatch, grade):
    monkeypatch.setattr(repairing, "_WORK", 10**12)  # so that only the time can end it
    puzzle, timeouts = Puzzle.from_goal(DIAGONAL), [0, 3, 10, 30, 100, 300, 1000, 3000]
    found = list(cut_off(lambda t: repair(puzzle, grade=grade, timeout=t), timeouts))
    assert isinstance(found[0], LimitError) and not isinstance(found[-1], LimitError)
    for mended in found:
        assert isinstance(mended, LimitError) or is_fair(mended.puzzle, lookahead=grade != "easy")


def test_making_takes_a_timeout(tmp_path):
    with pytest.raises(LimitError):
        from_picture(DIAGONAL, timeout=0)
    assert solve(from_picture(DIAGONAL, timeout=1000)).line_solvable
    done = run("make", "-", "--timeout", 0, "-o", tmp_path / "out.non", text="\n".join(DIAGONAL))
    assert (done.returncode, list(tmp_path.iterdir())) == (3, [])
    assert "no fair puzzle was found in 0 s" in done.stderr
    assert "--timeout must be" in run("make", "-", "--timeout", -1, text="#").stderr


# The stages of making a puzzle in their order, each as a function that only that stage calls.
STAGES = {
    "decoding": (PngImagePlugin.PngImageFile, "load_read"),
    "converting": (pixels, "pixels_of"),
    "finding the subject": (tracer, "subject_of"),
    "placing the grid": (tracer, "placement_of"),
    "finding features": (tracer, "features_of"),
    "drawing sprites": (tracer, "sprites"),
    "styling": (tracer, "versions"),
    "trying a version": (selection.Draft, "stuck"),
    "grading": (job, "solve_for_difficulty"),
}


def noisy_disc():
    """A PNG that Pillow reads in several blocks."""
    image = Image.frombytes("L", (400, 400), Random(1).randbytes(160_000)).point(lambda v: v // 4)
    image.putalpha(Image.radial_gradient("L").resize((400, 400)).point(lambda v: 255 * (v < 170)))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize("slow", STAGES)
def test_making_ends_in_whichever_stage_uses_up_the_time(monkeypatch, slow):
    picture, calls = noisy_disc(), []
    monkeypatch.setattr(limits, "perf_counter", lambda: 100 if slow in calls else 0)
    for stage, (owner, name) in STAGES.items():
        original = getattr(owner, name)

        def recorded(*arguments, stage=stage, function=original, **options):
            calls.append(stage)
            return function(*arguments, **options)

        monkeypatch.setattr(owner, name, recorded)
    with pytest.raises(LimitError, match="in 10 s; try a smaller size or a longer timeout"):
        make(picture, 12, timeout=10)
    assert calls[calls.index(slow) :] == [slow]


def test_a_puzzle_is_kept_if_only_the_search_for_a_better_style_runs_out_of_time(monkeypatch):
    lace = Image.frombytes("L", (40, 40), Random(1).randbytes(1600)).resize((400, 400))
    whole, traces, subject_of = make(lace, 12, style="outline"), [], tracer.subject_of
    monkeypatch.setattr(tracer, "subject_of", lambda *given: traces.append(1) or subject_of(*given))
    monkeypatch.setattr(limits, "perf_counter", lambda: 100 if len(traces) > 1 else 0)
    hurried = make(lace, 12, style="outline", timeout=10)
    assert hurried.puzzle == whole.puzzle
    assert len(traces) == 2 and hurried.warnings[0].kind == "lost_detail"


def test_undecided_cells_are_found_within_a_checks_time_or_not_at_all(cut_off):
    def undecided(timeout):
        (report,) = check(NEEDS_SEARCH, timeout=timeout, undecided=True, jobs=1)
        return bool(report.result.solutions), report.undecided

    stalled = solve(NEEDS_SEARCH, logic=True, engine="python").partial
    cells = tuple((r, c) for r in range(3) for c in range(4) if stalled[r, c] == "?")
    assert {*cut_off(undecided, range(40))} == {(False, None), (True, None), (True, cells)}
