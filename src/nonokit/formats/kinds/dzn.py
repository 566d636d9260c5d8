"""MiniZinc data: the benchmark suite's unary clues, and Kjellerstrand's padded lengths."""

import re
from collections.abc import Iterator
from itertools import groupby

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import Format, Found, TextLine
from nonokit.formats.spelling.numbers import checked_side, lengths, whole_number
from nonokit.formats.spelling.words import heading
from nonokit.puzzle import Puzzle

Data = dict[str, TextLine]

_TABLES = ("rows", "cols", "row_rules", "col_rules")


def _read(lines: Iterator[TextLine]) -> Found:
    data = _assignments(lines)
    for name, (line, value) in data.items():
        if name not in _TABLES and heading(name) and "[" in value and re.search("[1-9]", value):
            raise ParseError(f"{quoted(name)} could be clues, but has no place in the puzzle", line)
    if "row_rules" in data:
        yield Puzzle(_padded(data, "row", "height"), _padded(data, "col", "width"))
    else:
        yield Puzzle(_unary(data, "rows", "Y", "height"), _unary(data, "cols", "X", "width"))


def _assignments(lines: Iterator[TextLine]) -> Data:
    code = "\n".join(text.partition("%")[0] for _, text in lines)
    code = re.sub(r"(?s)/\*.*?(?:\*/|\Z)", lambda comment: "\n" * comment[0].count("\n"), code)
    data: Data = {}
    line = 1
    for statement in code.split(";"):
        before, equals, value = statement.partition("=")
        if equals and before.split():
            name, at = before.split()[-1].lower(), line + before.count("\n")
            if name in data:
                raise ParseError(f"{quoted(name)} is given a second time", at)
            data[name] = at, value.strip()
        line += statement.count("\n")
    return data


def _value(data: Data, name: str) -> TextLine:
    if name.lower() not in data:
        raise ParseError(f"there is no value for '{name}'", 1)
    return data[name.lower()]


def _table(data: Data, name: str, size: str, what: str, length: str) -> list[list[str]]:
    count = checked_side(_value(data, size)[1], what, _value(data, size)[0])
    across = whole_number(_value(data, length)[1], _value(data, length)[0])
    line, text = _value(data, name)
    words = re.findall(r"[^\s,|]+", text.partition("[")[2].rpartition("]")[0])
    if len(words) != count * across:
        raise ParseError(f"'{name}' has {len(words)} numbers, not {count} times {across}", line)
    return [words[i * across : (i + 1) * across] for i in range(count)]


def _padded(data: Data, axis: str, what: str) -> list[list[int]]:
    table = _table(data, f"{axis}_rules", f"{axis}s", what, f"{axis}_rule_len")
    line = data[f"{axis}_rules"][0]
    return [[length for word in row if (length := whole_number(word, line))] for row in table]


def _unary(data: Data, name: str, size: str, what: str) -> list[list[int]]:
    table = _table(data, name, size, what, "maxlen")
    if strange := {word for row in table for word in row} - {"1", "0", "-1"}:
        raise ParseError(f"'{name}' has {quoted(min(strange))}, not 1, 0 or -1", data[name][0])
    return [
        [len(list(run)) for word, run in groupby(row) if word == "1"] if row[:1] == ["1"] else []
        for row in table
    ]


def _write(puzzle: Puzzle) -> str:
    text = ""
    for axis, clues in ("row", lengths(puzzle.rows)), ("col", lengths(puzzle.columns)):
        most = max(1, *map(len, clues))
        table = ",\n".join("  " + ", ".join(map(str, [0] * (most - len(c)) + c)) for c in clues)
        text += f"{axis}s = {len(clues)};\n{axis}_rule_len = {most};\n"
        text += f"{axis}_rules = array2d(1..{axis}s, 1..{axis}_rule_len, [\n{table}\n]);\n"
    return text


FORMAT = Format(_read, _write)
