"""The peer protocol. Any solver can be timed once it is wrapped to run as

  COMMAND SOLUTIONS SECONDS < puzzles > answers

SOLUTIONS is 1 to stop at a solution, or 2 to look for a second. SECONDS limits each puzzle.

Each puzzle is one line of words: the height, the width, then the clue of every row from the
top and of every column from the left. A clue is its number of blocks, then their lengths.
A colour puzzle starts with `colors K`, and follows each length with its colour, 1 to K.

  2 3  2 1 1  1 3  1 2  1 1  1 2        black and white, 2 rows of 3
  colors 2  1 2  2 1 1 1 2  1 1 1  1 1 2    two colours, 1 row of 2

Each answer is one line, in the same order: the verdict, the seconds spent solving (without
reading the puzzle), then each solution as one word, row after row. A blank cell is 0, and
the colours are 1-9, a-z, A-Z, + and /. The verdict is `unique` or `solved` (one solution,
with or without proof that it is the only one), `multiple` (two), `none`, or `unknown`.

  unique 0.000012 101111

The command exits with 0 whatever the verdicts.
"""

from bench.cases import Answer, Case


def question(case: Case) -> str:
    colored = case.colors > 1
    words: list[object] = ["colors", case.colors] if colored else []
    words += len(case.rows), len(case.columns)
    for clue in case.rows + case.columns:
        words.append(len(clue))
        for block in clue:
            words += block if colored else block[:1]
    return " ".join(map(str, words))


def case(line: str) -> Case:
    """Returns the puzzle that `question` wrote."""
    colored = line.startswith("colors")
    numbers = map(int, line.removeprefix("colors").split())
    colors, height, width = next(numbers) if colored else 1, next(numbers), next(numbers)
    clues = tuple(
        tuple((next(numbers), next(numbers) if colored else 1) for _ in range(next(numbers)))
        for _ in range(height + width)
    )
    return Case("", clues[:height], clues[height:], colors)


def answer(line: str) -> Answer:
    """Raises ValueError if the line is not an answer."""
    verdict, seconds, *solutions = line.split()
    return Answer(verdict, float(seconds), tuple(solutions))
