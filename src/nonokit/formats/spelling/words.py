"""What the words in a text say: which list follows, what size the grid is, or nothing at all."""

import re
from functools import lru_cache
from typing import NamedTuple

from nonokit.clues import Axis

_NAMES: dict[Axis, str] = {
    "row": "rows? zeilen? reihen? filas? lignes? rig(?:a|he) linhas? wiersze? rij(?:en)? rader"
    " [řr][áa]d(?:ek|ky) строк. ряд(?:ок|ки|ы)? 行.* 행",
    "column": "col(?:umn)?s? spalten? columnas? colonn(?:a|es?) colunas? kolumn. kolom(?:men)?"
    " kolumner sloup(?:ec|ce) столб(?:ец|цы) стовпці 列.* 열",
}
# These words say where the clues stand, or which way their lines run.
_SIDES: dict[Axis, str] = {
    "row": r"across horiz\w* orizzont\w* горизонт\w* waagerecht left side lines? [横橫].* 가로 r h",
    "column": r"down vert(?:i[ck]al\w*)? вертикал\w* senkrecht top up upper [縦纵縱].* 세로 c v",
}
_CONTENTS = (
    "clues?|hints?|constraints?|rules?|numbers?|nums?|data|values?|vals?|lists?|blocks?|runs?"
    "|groups?|counts?|headers?|labels?|specs?|keys?|info|descriptions?|sequences?|definitions?"
)
_FILLERS = f"{_CONTENTS}|the|of|for|each|first|then|are|and|by|per|one|line|lines"
_DIRECTION = r"\b(?:from )?(?:left (?:to )?right|top (?:to )?(?:bottom|down))\b"
_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_YEAR = r"(?:19|20)\d\d"
_DATE = (
    rf"(?i)\b(?:\d\d?([-/.])\d\d?\1{_YEAR}|{_YEAR}([-/.])\d\d?\2\d\d?|\d\d?:\d\d:\d\d"
    rf"|\d\d?[-./ ]{{1,2}}(?:{_MONTH})[a-z]*(?:-\d\d)?|(?:{_MONTH})[a-z]*[-./ ]\d\d?)\b"
)
_ANSWER = r"solutions?|solved|answers?|goals?|expected|results?|sol|lösung|решение"


class Heading(NamedTuple):
    axis: Axis
    named: bool
    """Whether it says "row" or "column", and not just a side or a direction."""
    bare: bool
    """Whether it says nothing else, as a title or a remark would."""


def words_of(text: str) -> list[str]:
    """Splits a text into lower-case words, and takes `camelCase` and `snake_case` apart."""
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", text[:200]).casefold())


@lru_cache(maxsize=256)
def heading(text: str) -> Heading | None:
    """Returns which list a heading, a key or a variable's name stands for, if it names one."""
    words = re.sub(_DIRECTION, "", " ".join(words_of(text))).split()
    named = [axis for word in words if (axis := _axis(word, _NAMES))]
    sided = [axis for word in words if (axis := _axis(word, _SIDES))]
    if not named and not sided:
        return None
    others = [word for word in words if not (_axis(word, _NAMES) or _axis(word, _SIDES))]
    bare = all(re.fullmatch(_FILLERS, word) for word in others)
    if not named and len(set(sided)) > 1 and re.search(r"\blines?\b", " ".join(words)):
        # "Lines" alone would mean the rows, but "vertical lines" are the columns.
        sided = ["column"]
    return Heading((named or sided)[0], bool(named), bare)


@lru_cache(maxsize=256)
def without_axis(name: str) -> tuple[str, ...]:
    """Returns what the names of a puzzle's two lists share, as `hints` and `2` in `rowHints2`."""
    words = [word for word in words_of(name) if not (_axis(word, _NAMES) or _axis(word, _SIDES))]
    return (*words[-2:], *re.findall(r"\d+$", name))


def _axis(word: str, spellings: dict[Axis, str]) -> Axis | None:
    for axis, patterns in spellings.items():
        if re.fullmatch(f"(?:{patterns.replace(' ', '|')})(?:{_CONTENTS})?", word):
            return axis
    return None


class Size(NamedTuple):
    """What a text says of its grid. It may say nothing, or only a part."""

    height: int | None = None
    width: int | None = None
    sides: tuple[int, int] | None = None
    """Two sides that are not named, with the one that is likelier to be the height first."""

    @property
    def orients(self) -> bool:
        """Whether it tells the rows from the columns, by how many there are of each."""
        return bool(self.height and self.width and self.height != self.width)

    def merged(self, other: "Size") -> "Size":
        return Size(
            self.height or other.height, self.width or other.width, self.sides or other.sides
        )


@lru_cache(maxsize=256)
def size_in(text: str) -> Size | None:
    """Returns the size that a line states, as in `4x6`, `width = 6` or `4 rows, 6 columns`."""
    numbers = [int(digits) for digits in re.findall(r"[0-9]{1,7}", text[:200])]
    words = [
        word
        for word in words_of(text)
        if not re.fullmatch("number|num|no|nb|n|of|count|the|and|grid|board|puzzle|x|by", word)
    ]
    if not 1 <= len(numbers) <= 2:
        return None
    sides = [_side(word) for word in words if not re.fullmatch("size|dim(?:ensions?)?", word)]
    if len(sides) == len(numbers) and None not in sides and len(set(sides)) == len(sides):
        stated = dict(zip(sides, numbers, strict=True))
        return Size(stated.get("row"), stated.get("column"))
    if not sides and (words or re.search(r"(?i)\d *(?:[x×*]|by) *\d|^n\b", text)):
        return Size(sides=(numbers[-1], numbers[0]))
    return None


def _side(word: str) -> Axis | None:
    if word in ("height", "h", "höhe", "hauteur", "alto", "высота"):
        return "row"
    if word in ("width", "w", "breite", "largeur", "ancho", "ширина"):
        return "column"
    return _axis(word, _NAMES) or _axis(word.removeprefix("n").removeprefix("um"), _NAMES)


@lru_cache(maxsize=256)
def says_answer(text: str) -> bool:
    return any(re.fullmatch(_ANSWER, word) for word in words_of(text))


def is_comment(text: str) -> bool:
    return bool(re.match(r"#\s|//|/\*|[%*!]\s*[^\W\d]|--\s|;;", text))


def date_in(text: str) -> str | None:
    """Finds a date, which a spreadsheet may have made of a clue such as `1-2` or `1/2`."""
    found = re.search(_DATE, text) if re.search(r"[^\d\s,;.]|\d{4}", text) else None
    return found[0] if found else None


def without_dates(text: str) -> str:
    return re.sub(_DATE, "", text) if date_in(text) else text
