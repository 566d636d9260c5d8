"""Arrays pasted from source code: JSON with bare keys, comments and trailing commas.

Nothing is evaluated. Only literals are read, and an expression is an error.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP, TextLine, whole_number

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|“[^”\n]{0,999}”"""
_TOKEN = re.compile(
    rf"(?P<skip>\s+|(?://|#).*|/\*(?s:.*?)(?:\*/|\Z))|{_STRING}|-?\d[\w.]*|[\w$]+|\S"
)
_WORDS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class _Token(NamedTuple):
    text: str
    line: int


class _Parser:
    def __init__(self, lines: list[TextLine]) -> None:
        self._tokens = self._scan("\n".join(text for _, text in lines).rstrip(), lines[0][0])
        self.ahead = next(self._tokens)

    @staticmethod
    def _scan(text: str, line: int) -> Iterator[_Token]:
        for match in _TOKEN.finditer(text):
            if match["skip"]:
                line += match[0].count("\n")
            else:
                yield _Token(match[0], line)
        while True:
            yield _Token("", line)

    def take(self) -> _Token:
        token, self.ahead = self.ahead, next(self._tokens)
        return token

    def skip(self, *texts: str) -> bool:
        return self.ahead.text in texts and bool(self.take())

    def value(self, depth: int = 1, braced: bool = False) -> Any:
        token = self.take()
        if token.text not in _CLOSERS:
            return _scalar(token)
        if depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP, token.line)
        closer = _CLOSERS[token.text]
        braced = braced or (token.text == self.ahead.text == "{")  # arrays, as in C and Java
        is_object = closer == "}" and not braced
        found: Any = {} if is_object else []
        while not self.skip(closer):
            if is_object:
                key = self.take()
                if not self.skip(":", "="):
                    raise _unexpected(self.ahead, "':'")
                _put(found, key, self.value(depth + 1))
            else:
                found.append(self.value(depth + 1, braced))
            if not self.skip(",") and self.ahead.text != closer:
                raise _unexpected(self.ahead, f"',' or '{closer}'")
        return found


def values(lines: list[TextLine]) -> list[Any]:
    """The values in a text, one after another."""
    parser, found = _Parser(lines), []
    while parser.ahead.text:
        found.append(parser.value())
        parser.skip(",", ";")
    return found


def assignments(lines: list[TextLine], wanted: Callable[[str], bool]) -> dict[str, Any]:
    """Each `name = value` or `name: value` of a wanted name, whatever code surrounds them."""
    parser = _Parser(lines)
    found: dict[str, Any] = {}
    while parser.ahead.text:
        name = parser.take()
        if not wanted(_name(name)):
            continue
        assigned = parser.skip(":")
        if not assigned or parser.ahead.text.isidentifier():  # pass over a type
            while parser.ahead.line == name.line and re.fullmatch(r"[][<>]|\w+", parser.ahead.text):
                if wanted(parser.ahead.text):
                    break
                parser.take()
            assigned = parser.skip("=")
        if not assigned:
            continue
        if parser.ahead.text in _CLOSERS or parser.ahead.text.startswith(("'", '"')):
            _put(found, name, parser.value())
            if parser.ahead.text in ("*", "+", ".", "["):
                raise _unexpected(parser.ahead, "the end of the list")
    return found


def items(lines: Iterator[TextLine]) -> Iterator[list[TextLine]]:
    """The text of each object in an array, found as the lines arrive."""
    depth, closed, number = 0, False, 1
    item: list[TextLine] = []
    for number, text in lines:
        start = 0
        for match in _TOKEN.finditer(text):
            if match[0] == "{":
                start, depth = start if depth else match.start(), depth + 1
            elif depth and match[0] == "}":
                depth -= 1
                if not depth:
                    yield [*item, (number, text[start : match.end()])]
                    item = []
            elif not depth and not match["skip"]:
                if match[0] not in ("[", ",", "]", ";"):
                    raise _unexpected(_Token(match[0], number), "an object with rows and columns")
                closed = match[0] in "];"
        if depth:
            item.append((number, text[start:]))
    if item:
        yield item
    elif not closed:
        raise _unexpected(_Token("", number), "']'")


def _name(token: _Token) -> str:
    return token.text.strip("\"'“”$")


def _put(found: dict[str, Any], key: _Token, value: Any) -> None:
    if _name(key) in found:
        raise ParseError(f"the key {quoted(_name(key))} comes twice", key.line)
    found[_name(key)] = value


def _scalar(token: _Token) -> Any:
    text = token.text
    if text in _WORDS:
        return _WORDS[text]
    if re.fullmatch(r"-?[0-9]{1,30}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", text):
        return float(text)
    if text.isdigit():
        return whole_number(text, token.line)
    if len(text) < 2 or text[0] + text[-1] not in ('""', "''", "“”"):
        raise _unexpected(token, "a value")
    escaped = re.sub(r'\\.|"', lambda m: {'"': '\\"', "\\'": "'"}.get(m[0], m[0]), text[1:-1])
    try:
        return json.loads(f'"{escaped}"', strict=False)
    except ValueError:
        return text[1:-1]


def _unexpected(token: _Token, wanted: str) -> ParseError:
    found = f"{quoted(token.text)} stands" if token.text else "it ends"
    return ParseError(f"this is not valid JSON: {found} where {wanted} should be", token.line)
