"""What one line of text is, and the blocks in a line of numbers."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from nonokit.caps import CAPS, OPENING, read_spelled
from nonokit.clues import BLOT, Block, Clue, shared_block
from nonokit.errors import ParseError, quoted
from nonokit.formats.base import MAX_TYPED, TextLine
from nonokit.formats.spelling.numbers import whole_number
from nonokit.formats.spelling.variant_blocks import as_numbers
from nonokit.formats.spelling.words import date_in, is_comment
from nonokit.grid import FILLED, UNKNOWN

PADDING = ' \t,;"'
# Word processors turn a hyphen into a dash, and East Asian keyboards type wide characters.
_PLAIN = (
    dict.fromkeys([*range(0x2010, 0x2016), 0x2212], ord("-"))
    | {code: code - 0xFEE0 for code in range(0xFF0C, 0xFF1C)}
    | {0x3001: ord(","), 0xFF1F: ord("?")}
)
_SEPARATORS = ",;.\"'/|[](){}"


class Kind(Enum):
    NUMBERS = auto()
    BLANK = auto()
    DASH = auto()
    """An empty clue, a ruler or the divider."""
    RULE = auto()
    """Any other line of signs alone, such as `#`, `&` or `-----`."""
    DIVIDER = auto()
    """Where the second list is known to start."""
    COMMENT = auto()
    PROSE = auto()


CLUES = (Kind.NUMBERS, Kind.DASH)


class Item(NamedTuple):
    line: int
    kind: Kind
    text: str = ""
    """The line without a spreadsheet's padding."""
    raw: str = ""


def item_of(line: TextLine) -> Item:
    number, raw = line
    if len(raw) > MAX_TYPED:
        raise ParseError(f"this line is over the limit of {MAX_TYPED:,} characters", number)
    kind, text, raw = _classified(raw)
    return Item(number, kind, text, raw)


# The same few clues come again and again.
@lru_cache(maxsize=2048)
def _classified(raw: str) -> tuple[Kind, str, str]:
    raw = raw if raw.isascii() else raw.translate(_PLAIN)
    text = raw.strip().strip(PADDING)
    if not text or text.startswith(("sep=", "```")):
        return Kind.BLANK, "", ""
    if text.strip("0123456789 \t,;.") and (text[0].isdigit() or text[0] in "[({?" + CAPS):
        text = re.sub(r"\s+(?:#|//|%|--)\s.*", "", text).strip(PADDING)
    return _kind(as_numbers(text)), text, raw


def _kind(text: str) -> Kind:
    if not text.strip("0123456789 \t,;."):
        if len(text) > 1 and not text.strip(" \t,;."):
            return Kind.RULE
        return Kind.PROSE if len(text) > 7 and date_in(text) else Kind.NUMBERS
    if text == "-":
        return Kind.DASH
    if re.fullmatch(r"(?i)\?\??|(?:- )?[\[({]\s*[\])}]|none|empty|blank|nil", text):
        return Kind.NUMBERS
    if not re.search(r"[^\W_]", text) or re.fullmatch(r"</\w+>", text):
        return Kind.RULE
    if is_comment(text):
        return Kind.COMMENT
    # A slip such as `1 l` must not pass for a title.
    wordy = re.search(r"(?i)[^\W\d]{2}|^\D+$|^\d+ ?[x×*] ?\d+$|^#|^\W*[rchvwn]\b|^\W*[rc]\d", text)
    return (
        Kind.PROSE if wordy or date_in(text) or re.search("[\u3040-\ud7ff]", text) else Kind.NUMBERS
    )


def fault_in(item: Item) -> ParseError:
    """Returns why a line that stands among clues is not one."""
    if date := date_in(item.text):
        cause = f"{quoted(date)} is a date: a spreadsheet has changed this clue, so retype it"
        return ParseError(f"{cause} with spaces between its numbers", item.line)
    try:
        blocks_in(item.text, item.line, "")
    except ParseError as error:
        return error
    return ParseError(f"{quoted(item.text)} is not a clue", item.line)


def blocks_in(text: str, line: int, letters: str) -> Clue | None:
    """Returns the numbers as they are written, zeros too. `letters` are the declared colours."""
    try:
        return _blocks(text, letters)
    except ParseError as error:
        raise ParseError(error.cause, line) from None


# Each candidate reading of a text asks for the same lines again.
@lru_cache(maxsize=2048)
def _blocks(text: str, letters: str) -> Clue | None:
    if text == "-" or text.lower() in ("none", "empty", "blank", "nil"):
        return ()
    # A spreadsheet's 1.0 is one number, but 1.1 in the golf format is two.
    if "." in text:
        text = re.sub(r"(?<![\d.])(\d+)\.0+(?![\d.])", r"\1", text)
    if ",0" in text and (";" in text or "\t" in text):
        text = re.sub(r"(?<![\d,])(\d+),0+(?![\d,])", r"\1", text)
    if "-" in text or "*" in text:
        text = re.sub(rf"^[-*•] |(?<=[\d?{CAPS}])-(?=[\d?{CAPS}])", " ", text)
    spaces = {ord(sign): " " for sign in _SEPARATORS if sign not in letters}
    words = text.translate(spaces).split()
    if UNKNOWN in words and words.count("0") == len(words) - 1:
        return None
    return tuple(_block(word, letters) for word in words)


def _block(word: str, letters: str) -> Block:
    digits, color = word[:-1], word[-1]
    has_length = digits.isdigit() or digits == UNKNOWN
    if not (has_length and (color.isalpha() or color in letters + FILLED)):
        digits, color = word, FILLED
    if not digits.isascii() and not set(CAPS).isdisjoint(digits):
        return _capped_block(word)
    return shared_block(BLOT if digits == UNKNOWN else whole_number(digits, 0), color)


def _capped_block(word: str) -> Block:
    """Its line may be a row or a column, so whoever learns which must check the caps again."""
    for axis in OPENING:
        if capped := read_spelled(word, axis):
            return shared_block(*capped)
    if any(map(str.isalpha, word)):
        raise ParseError(f"{quoted(word)} has a letter, but glued triangles cannot be in colour")
    raise ParseError(f"{quoted(word)} is not a block with glued triangles, such as '◢2◣'")


def count_numbers(text: str) -> int:
    return len(re.findall(r"\d+", as_numbers(text)))
