"""Lists of clues in JSON text, packed without making a Python list for each clue and block.

That is most of the cost of reading a large collection. Only the plainest spelling is taken here.
Any other, and every fault, is left to the JSON parser.
"""

import re
from array import array

from nonokit.clues import MAX_SIDE
from nonokit.grid import FILLED
from nonokit.packed import COLOR_SHIFT, END, Packed

_LENGTH = r"[1-9][0-9]{0,2}+"
_BLOCK = rf'(?:\[{_LENGTH}, ?+"[a-zA-Z]"\]|{_LENGTH})'
_CLUE = rf"\[(?:{_BLOCK}(?:, ?+{_BLOCK})*+)?+\]"
# In valid JSON a quote after a letter closes a string, so this is never the inside of one.
_LIST = re.compile(rf'("(?:rows|columns)": ?+)\[({_CLUE}(?:, ?+{_CLUE})*+)\]')
_ASCII = bytes(range(128)).decode()

PLACEHOLDER = "NaN"


def extract_clue_lists(text: str) -> tuple[str, list[Packed]]:
    """Returns the text with a placeholder for each plain list of clues, and those lists."""
    parts = _LIST.split(text)
    lists = [_packed(clues) for clues in parts[2::3]]
    parts[2::3] = [PLACEHOLDER] * len(lists)
    rest = "".join(parts)
    if rest.count(PLACEHOLDER) > len(lists) or any(found.lines > MAX_SIDE for found in lists):
        return text, []
    return rest, lists


def _packed(clues: str) -> Packed:
    # `[[3, "r"], 2], []` becomes the words `3r"]`, `2]` and `]`.
    words = clues.encode().translate(None, b"[ ").replace(b',"', b"").split(b",")
    return Packed.of_codes(b"".join(map(_CODES.__getitem__, words)), _ASCII)


class _Codes(dict[bytes, bytes]):
    """What each word adds to a Packed: a block, the end of a line, or both."""

    def __missing__(self, word: bytes) -> bytes:
        block = word.replace(b'"]', b"").decode()
        codes = [ord(END) << COLOR_SHIFT] if block.endswith("]") else []
        if block := block.rstrip("]"):
            length, color = (block, FILLED) if block.isdigit() else (block[:-1], block[-1])
            codes.insert(0, int(length) + (ord(color) << COLOR_SHIFT))
        return self.setdefault(word, array("I", codes).tobytes())


_CODES = _Codes()
