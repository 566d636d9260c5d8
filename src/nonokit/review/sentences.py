"""The verdict on each move, in words."""

from collections.abc import Collection, Iterable

from nonokit.clues import Line
from nonokit.course.syllabus import BY_NAME
from nonokit.engine.reasons import plural
from nonokit.grid import BLANK, UNKNOWN
from nonokit.logic.colors import state_names
from nonokit.logic.steps import LAST_RESORT, Step
from nonokit.review.attempts import Action
from nonokit.review.judging import Judge
from nonokit.review.moves import Kind, Move, Reasoning

_COURSE_ORDER = {name: place for place, name in enumerate(BY_NAME)}
_OF_ONE_KIND = {
    Kind.SLIP: "You took this back at once, so it does not count.",
    Kind.UNJUDGED: "There was not enough time to judge this move.",
}


_LABELS = {
    Kind.LOGIC: "Logic",
    Kind.GUESS: "Lucky guess",
    Kind.CHOICE: "Free choice",
    Kind.MISTAKE: "Mistake",
    Kind.MISLED: "Misled",
    Kind.SLIP: "Slip",
    Kind.CORRECTION: "Correction",
    Kind.HINT: "From a hint",
    Kind.LINK: "From a link",
    Kind.TRIAL: "Trial",
    Kind.UNDO: "Undo",
    Kind.REDO: "Redo",
    Kind.RUBBING_OUT: "Rubbed out",
    Kind.UNJUDGED: "Not judged",
}


def label_of(move: Move, is_solvable: bool) -> str:
    if move.kind is Kind.LOGIC and move.reasoning.looks_ahead:
        return "Logic across lines"
    return "Guess" if move.kind is Kind.GUESS and not is_solvable else _LABELS[move.kind]


def hardest(steps: Iterable[Step]) -> Step:
    return max(steps, key=lambda step: (step.level.rank, _COURSE_ORDER[step.technique]))


def way_of(step: Step) -> str:
    """Returns a phrase such as "glue in row 3"."""
    if step.technique == LAST_RESORT:
        return "lookahead"
    if step.argument and len(step.argument.lines) > 1:
        return step.technique
    name = "trying every arrangement" if step.technique == "every arrangement" else step.technique
    if name == "finished line":
        name = "counting a finished line"
    line = step.argument.lines[0] if step.argument else Line(step.axis, step.line)
    return f"{name} in {line}"


def duration(ms: float) -> str:
    minutes, seconds = divmod(max(1, round(ms / 1000)), 60)
    parts = [plural(minutes, "minute")] if minutes else []
    if seconds and minutes < 10:
        parts.append(plural(seconds, "second"))
    return " ".join(parts)


def origin(move: Move) -> str:
    return f"move {move.number:,}" if move.number else "the start of the record"


class Sentences:
    def __init__(self, judge: Judge, worst: Move | None) -> None:
        self._puzzle, self._worst = judge.puzzle, worst
        self._is_solvable = judge.solutions.witness is not None
        self._names = dict(zip(judge.puzzle.symbols, state_names(judge.puzzle), strict=True))
        self._mended: dict[Move, list[Move]] = {}
        for move in judge.moves:
            if move.mended_by and move.kind is not Kind.MISLED:
                self._mended.setdefault(move.mended_by, []).append(move)

    def verdict(self, move: Move) -> str:
        parts = [self._main(move)]
        if move.faults and move.kind in (Kind.LINK, Kind.HINT):
            parts += [self._fault(move), self._fate(move)]
        if move.slips and move.kind is not Kind.SLIP:
            parts.append("What you took back at once does not count.")
        if mended := self._mended.get(move):
            parts.append(f"This mends the mistake from {origin(mended[0])}.")
        elif move.bears_on and move.kind is not Kind.CORRECTION:
            parts.append(f"That brings back a wrong mark from {origin(move.bears_on)}.")
        return " ".join(filter(None, parts))

    def _main(self, move: Move) -> str:
        count = len(move.entry.changes)
        match move.kind:
            case Kind.LOGIC if move.reasoning.looks_ahead:
                # A guess may happen to follow in this way, and only the player knows which it was.
                follows = self._follows(move.reasoning)
                return f"No single line gave it. {follows} If you saw that, it was no guess."
            case Kind.LOGIC:
                return self._follows(move.reasoning)
            case Kind.GUESS:
                return self._guess(move)
            case Kind.CHOICE:
                cells = self._cells(move.reasoning.doubted)
                return f"The solutions differ at {cells}, so no logic could decide for you."
            case Kind.MISTAKE:
                return self._mistake(move)
            case Kind.MISLED:
                return self._misled(move)
            case Kind.CORRECTION:
                assert move.bears_on
                return f"You had the wrong mark here at {origin(move.bears_on)}, and put it right."
            case Kind.HINT:
                return self._hint(move)
            case Kind.TRIAL:
                return self._trial(move)
            case Kind.LINK:
                return f"{plural(count, 'cell')} changed through a link or a backup."
            case Kind.UNDO:
                return f"You undid a move, which changed {plural(count, 'cell')}."
            case Kind.REDO if move.entry.action is Action.MOVE:
                return "You put back what you had marked before."
            case Kind.REDO:
                return f"You made a move again, which changed {plural(count, 'cell')}."
            case Kind.RUBBING_OUT:
                return f"You rubbed out {plural(count, 'mark')}."
        return _OF_ONE_KIND[move.kind]

    def _follows(self, reasoning: Reasoning) -> str:
        finding, links = reasoning.finding, reasoning.links
        source = ""
        if finding and finding.move.entry.action is Action.DISCARD:
            source = f"the trial that you threw away at {origin(finding.move)}"
        elif finding:
            source = f"your argument at {origin(finding.move)}"
        if not links:
            return f"It follows from {source}." if source else ""
        main, worst = hardest(link.step for link in links), hardest(reasoning.steps)
        reasons = [reason for link in links for reason in link.reasons]
        words = f"It follows by {way_of(main)}"
        if len({link.step.technique for link in links}) > 1:
            words = f"{words} and plainer steps"
        if source:
            words += f", with what {source} showed"
        elif reasons and len(self._names) > 2:
            words += ", with what other lines rule out"
        elif reasons or _leans_on_undrawn_crosses(reasoning):
            words += ", with crosses that you had not drawn"
        if worst.level > main.level:
            return f"{words}. The hardest part is {way_of(worst)}."
        return f"{words}."

    def _guess(self, move: Move) -> str:
        doubted = move.reasoning.doubted
        what = "it"
        if move.reasoning.links or move.hinted_on:
            what = self._cells(doubted)
        words = f"no line gave {what}, even with any crosses left undrawn. {_instead(move)}"
        if what != "it":
            return f"Part of it follows. The rest was right, but {words}"
        return f"It was right, but {words}" if self._is_solvable else f"N{words[1:]}"

    def _mistake(self, move: Move) -> str:
        parts = []
        if move.entry.action is Action.KEEP:
            parts.append("You kept the trial.")
        if not move.before.spoiler:
            is_worst = move is self._worst
            parts.append("This is the mistake that spoilt the board." if is_worst else "")
        elif move.before.wrong - move.entry.changes.keys():
            parts.append("This is a new mistake.")
        parts += [self._fault(move), self._fate(move)]
        if move.broken_line:
            parts.append(f"The clue of {move.broken_line} already ruled it out.")
        elif move.reasoning.links:
            parts.append(f"The right mark followed by {way_of(hardest(move.reasoning.steps))}.")
        elif move.reasoning.doubted:
            parts.append(f"No single line could warn you. {_instead(move)}")
        return " ".join(filter(None, parts))

    def _fault(self, move: Move) -> str:
        place, *others = move.faults
        sign = move.entry.changes.get(place, move.before.position[place])
        if others:
            what = f"any of the {len(move.faults):,} outlined marks"
        else:
            what = f"{self._cells([place])} {self._names[sign]}"
        if move.is_in_no_solution:
            return f"No solution has {what}."
        return f"No solution has {what} together with your other marks."

    def _fate(self, move: Move) -> str:
        if not (mending := move.mended_by):
            return "It was never mended."
        later = duration(mending.entry.ms - move.entry.ms)
        return f"It was mended at {origin(mending)}, {later} later."

    def _misled(self, move: Move) -> str:
        spoiler, links = move.before.spoiler, move.reasoning.links
        since = f" The board had been wrong since {origin(spoiler)}." if spoiler else ""
        if move.entry.action is Action.KEEP:
            return f"You kept a trial that has wrong marks.{since}"
        by = f" by {way_of(hardest(link.step for link in links))}" if links else ""
        outcome = "so it is wrong too" if move.faults else "and it happens to be right"
        return f"It follows{by}, but only from a wrong mark, {outcome}.{since}"

    def _hint(self, move: Move) -> str:
        if set(move.entry.changes.values()) == {UNKNOWN}:
            return "You rubbed out what a hint said was wrong."
        if move.reasoning.links:
            return "A hint gave you part of this move, and the rest follows."
        return "A hint gave you this move."

    def _trial(self, move: Move) -> str:
        if move.entry.action is Action.TRY:
            return "You began a trial. Nothing in it counts as a guess or a mistake."
        if move.entry.action is Action.KEEP:
            return "You kept the trial."
        if move.entry.action is Action.DISCARD:
            outcome = " Its marks lead to a broken clue." if move.is_refuted else ""
            return f"You threw the trial away.{outcome}"
        if move.reasoning.doubted:
            return "You supposed this, to see where it would lead."
        return f"You made this in a trial. {self._follows(move.reasoning)}".rstrip()

    def _cells(self, places: Collection[int]) -> str:
        if len(places) > 1:
            return f"the {len(places):,} outlined cells"
        row, column = divmod(min(places), self._puzzle.width)
        return f"row {row + 1}, column {column + 1}"


def _instead(move: Move) -> str:
    if move.open_line:
        return f"There was a sure move in {move.open_line}."
    return "No line had a move left."


def _leans_on_undrawn_crosses(reasoning: Reasoning) -> bool:
    undrawn = {(row, column) for row, column, sign in reasoning.understood if sign == BLANK}
    return any(
        ((step.line, wall) if step.axis == "row" else (wall, step.line)) in undrawn
        for step in reasoning.steps
        for wall in (step.facts.walls if step.facts else ())
    )
