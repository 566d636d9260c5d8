"""Arrays pasted from source code: JSON with bare keys, comments and trailing commas.

Nothing is evaluated. Only literals are read, and an expression is an error.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP, TextLine, whole_number

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|“[^”\n]{0,999}”"""
# What a language puts before a literal's bracket, as in `new int[] {1, 2}` and `vec![1, 2]`.
_MAKER = (
    r"\b(?:new(?:\s+[\w<>]+)?\s*(?:\[,?\]\s*)*+(?=\{)"
    r"|(?:vec!|c|list|tuple|array|List(?:\.of)?|Arrays\.asList|(?:list|array|intArray)Of)(?=[\[(]))"
)
_TOKEN = re.compile(
    rf"(?P<skip>\s+|(?://|#).*|/\*(?s:.*?)(?:\*/|\Z)|{_MAKER})|{_STRING}|-?\d[\w.]*|[\w$]+|\S"
)
_WORDS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}
_KEY = re.compile(rf"\}}|(?:{_STRING}|[\w$]+)\s*(?:[:=]|\Z)|{_STRING}")
_MOST_WASTED = 1_000_000  # characters that are read again, after what held them proved spoilt
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class _Token(NamedTuple):
    text: str
    line: int
    start: int = 0


class _Parser:
    def __init__(self, lines: list[TextLine]) -> None:
        self.text = "\n".join(text for _, text in lines).rstrip()
        self.go_to(_Token("", lines[0][0]))

    def go_to(self, token: _Token) -> None:
        self._tokens = self._scan(token.start, token.line)
        self.ahead = self.last = next(self._tokens)

    def _scan(self, start: int, line: int) -> Iterator[_Token]:
        for match in _TOKEN.finditer(self.text, start):
            if match["skip"]:
                line += match[0].count("\n")
            else:
                yield _Token(match[0], line, match.start())
        while True:
            yield _Token("", line, len(self.text))

    def take(self) -> _Token:
        self.last, self.ahead = self.ahead, next(self._tokens)
        return self.last

    def skip(self, *texts: str) -> bool:
        return self.ahead.text in texts and bool(self.take())

    def value(self, depth: int = 1, braced: bool = False) -> Any:
        token = self.take()
        if token.text not in _CLOSERS:
            return _scalar(token)
        if depth > MAX_DEPTH:
            raise ParseError(TOO_DEEP, token.line)
        closer = _CLOSERS[token.text]
        # Braces are arrays too, as in C and Java, unless a key follows.
        braced = braced or (token.text == "{" and not _KEY.match(self.text, self.ahead.start))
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


def literals(lines: list[TextLine]) -> Iterator[tuple[str, Any]]:
    """Each literal in some code, with the words that name it. A spoilt one is a ParseError."""
    parser, since, wasted = _Parser(lines), 0, 0
    while (token := parser.ahead).text:
        before = parser.last
        # A bracket that touches a name or another bracket is an index, or part of a type.
        touches = token.start == before.start + len(before.text) and re.match(
            r"[\w\]]", before.text
        )
        is_array = token.text in _CLOSERS and not (touches and token.text == "[")
        is_named = before.text in ("=", ":") or (before.text.isalpha() and token.text.isdigit())
        is_scalar = is_named and re.match(r"""["'“]|\d+$""", token.text)
        if not (is_array or is_scalar):
            parser.take()
            continue
        name = _named_by(parser.text[max(since, token.start - 400) : token.start], bool(since))
        try:
            value = parser.value()
            if parser.ahead.text in ("*", "+") and parser.ahead.line == parser.last.line:
                raise _unexpected(parser.ahead, "the end of the list")
        except ParseError as error:
            wasted += parser.last.start - token.start
            if error.cause == TOO_DEEP or wasted > _MOST_WASTED:
                raise
            yield name, error
            parser.go_to(token)  # what is inside it may be whole
            parser.take()
            since = since if token.text == "(" else token.start + 1
        else:
            yield name, value
            since = parser.last.start + len(parser.last.text)


def _named_by(text: str, follows: bool) -> str:
    """The variable or the key before a value or, with none, the line above."""
    *above, own = text.split("\n")
    own = re.split("[;,]", own)[-1] if re.search(r"[;,].*[^\W\d]", own) else own
    if re.search(r"[^\W\d]", own):
        own = re.sub(r"\b(?:const|let|var|val|int|static|final|auto|local|self|this)\b", "", own)
        return own.partition("=")[0].strip().partition(":")[0].strip(" \t\"'“”$-") or own
    # What ends the line of the last value is said of that one.
    return next(
        (line.strip(" \t:=#/") for line in above[follows:][::-1] if re.search(r"[^\W\d]", line)), ""
    )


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
