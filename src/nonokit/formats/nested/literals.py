"""The literals in source code: JSON, but with bare keys, comments, and commas spare or missing.

Nothing is evaluated. Only literals are read, and an expression is an error.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP, TextLine
from nonokit.formats.nested.values import BadLiteral, ObjectAtLine, Value
from nonokit.formats.spelling.numbers import whole_number

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|“[^”\n]{0,999}”"""
_LONG_STRING = r'`[^`]*+`|"""(?s:.*?)"""' + r"|\'\'\'(?s:.*?)\'\'\'"
_COMMENT = r"(?://|#(?![0-9a-fA-F]{6}\b)|;;|(?<!\S)%|--\s).*|/\*(?s:.*?)(?:\*/|\Z)"
# This matches what stands before a literal's bracket, as in `new int[] {1, 2}` and `vec![1, 2]`.
_MAKER = (
    r"\b(?:new(?:\s+[\w<>]+)?\s*(?:\[,?\]\s*)*+(?=\{)"
    r"|(?:vec!|c|list|tuple|array|List(?:\.of)?|Arrays\.asList|(?:list|array|intArray)Of)(?=[\[(]))"
)
_TOKEN = re.compile(
    rf"(?P<skip>\s+|{_COMMENT}|{_MAKER})|{_LONG_STRING}|{_STRING}"
    r"|-?\d[\w.]*|(?<![^\s{]):[^\W\d][\w-]*|[\w$]+|\S"
)
_WORDS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}
_KEY = re.compile(rf"\}}|:\w|(?:{_STRING}|[\w$]+)\s*(?:[:=]|\Z)|{_STRING}")
# After a bad literal its inside is read again. This limits how many characters are read twice.
_MOST_WASTED = 1_000_000
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TABLE = re.compile(r"""[\[({]\s*(?:[\[({][\s0,]*(?:[1-9]|[Tt]rue)|["'][#.X01 _-]{2,}["'])""")
# This matches what changes a literal: arithmetic, an index, or a method that is not just a copy.
_OPERATION = re.compile(r"\)*(?:[ \t]*[*+]|\[|\.(?!to|into|clone|copy|astype)[^\W\d])")
_MORE_CLUES = re.compile(r"(?:,\s*+\[[\d ,]*+\]\s*+)++,?\s*\]")
_TURNING = r"(?i)revers|sort|transpos|flip|rot\d|rotate|mirror|^zip$"
_CHANGE = r"(\w+)(?:\.(?:append|push|add|insert|extend)|\[\d+\]|\s*\+)"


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
                line += match[0].count("\n")
        while True:
            yield _Token("", line, len(self.text))

    def take(self) -> _Token:
        self.last, self.ahead = self.ahead, next(self._tokens)
        return self.last

    def skip(self, *texts: str) -> bool:
        return self.ahead.text in texts and bool(self.take())

    def skip_brackets(self) -> None:
        """Goes past the bracket that closes the one ahead, or to the next name if none does."""
        depth = 0
        while self.ahead.text and self.ahead.text != "=":
            text = self.take().text
            depth += (text in _CLOSERS) - (text in _CLOSERS.values())
            if not depth:
                return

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
        found: Any = ObjectAtLine(token.line) if is_object else []
        while not self.skip(closer):
            if is_object:
                key = self.take()
                if not (self.skip(":", "=") or key.text.startswith(":")):
                    raise _unexpected(self.ahead, "':'")
                _put(found, key, self.value(depth + 1))
            else:
                found.append(self.value(depth + 1, braced))
            # Lisps have only a space between their values.
            is_spaced = self.ahead.start > self.last.start + len(self.last.text)
            starts_value = re.match(r"[\[({\d]|:\w", self.ahead.text)
            if not (self.skip(",") or self.ahead.text == closer or (is_spaced and starts_value)):
                raise _unexpected(self.ahead, f"',' or '{closer}'")
        return found


def values(lines: list[TextLine]) -> list[Any]:
    """Returns the values in a text, one after another."""
    parser, found = _Parser(lines), []
    while parser.ahead.text:
        found.append(parser.value())
        parser.skip(",", ";")
    return found


class Code(NamedTuple):
    values: list[Value]
    unused: list[TextLine]
    """The lines that no literal reaches into."""
    changes_lists: bool
    """Whether a statement alters a list, which shows that the text is a program."""


def literals(lines: list[TextLine]) -> Code:
    """Returns each literal in some code, with the words that name it."""
    parser, since, wasted = _Parser(lines), 0, 0
    found, used = list[Value](), set[int]()
    while (token := parser.ahead).text:
        before = parser.last
        if not _starts_literal(before, token):
            parser.take()
            continue
        name = _named_by(parser.text[max(since, token.start - 400) : token.start], bool(since))
        try:
            value = _whole_value(parser)
        except ParseError as error:
            wasted += parser.last.start - token.start
            if error.cause == TOO_DEEP or wasted > _MOST_WASTED:
                raise
            is_table = _is_table(parser, before, token)
            found.append(Value(name, BadLiteral(error, is_table), token.line))
            parser.go_to(token)
            if not is_table:
                # Only the bracket is skipped, since there may be good literals inside it.
                parser.take()
                since = since if token.text == "(" else token.start + 1
                continue
            parser.skip_brackets()
        else:
            found.append(Value(name, value, token.line))
        since = parser.last.start + len(parser.last.text)
        used.update(range(token.line, parser.last.line + parser.last.text.count("\n") + 1))
    kept = _with_changes_refused(found)
    return Code(kept, [line for line in lines if line[0] not in used], len(kept) < len(found))


def _starts_literal(before: _Token, token: _Token) -> bool:
    if token.text in _CLOSERS:
        # A bracket that touches a name or another bracket is an index, or part of a type.
        return not (token.text == "[" and _is_call(before, token))
    is_named = before.text in ("=", ":") or (before.text.isalpha() and token.text.isdigit())
    return is_named and bool(re.match(r"""["'“`]|\d+$""", token.text))


def _is_table(parser: _Parser, before: _Token, token: _Token) -> bool:
    """Whether a spoilt literal starts as a list of clues or a picture does."""
    if _is_call(before, token):
        is_turned = re.search(_TURNING, before.text)
        return bool(is_turned and _TABLE.match(parser.text, token.start + 1))
    return bool(_TABLE.match(parser.text, token.start))


def _is_flat(value: object) -> bool:
    return isinstance(value, list) and all(type(item) is int for item in value)


def _with_changes_refused(values: list[Value]) -> list[Value]:
    """A list that a later statement adds to or alters is not what its literal says."""
    kept: list[Value] = []
    places: dict[str, int] = {}
    for value in values:
        changed = re.fullmatch(_CHANGE, value.name)
        if changed and changed[1] in places and isinstance(value.value, list):
            error = ParseError(f"this changes {quoted(changed[1])}, and no code is run", value.line)
            kept[places[changed[1]]] = kept[places[changed[1]]]._replace(
                value=BadLiteral(error, True)
            )
            continue
        if isinstance(value.value, list) and value.value and not _is_flat(value.value):
            places[value.name] = len(kept)
        kept.append(value)
    return kept


def _is_call(before: _Token, token: _Token) -> bool:
    touches = token.start == before.start + len(before.text)
    return touches and bool(re.match(r"[\w\]]", before.text))


def _whole_value(parser: _Parser) -> Any:
    """A literal that is only a part of an expression would be taken for less than it is."""
    before, first = parser.last, parser.ahead
    value = parser.value()
    if _OPERATION.match(parser.text, parser.last.start + len(parser.last.text)):
        while parser.skip(")"):
            pass
        raise _computed(parser.ahead)
    turns = first.text == "(" and _is_call(before, first) and re.search(_TURNING, before.text)
    if turns or (before.text in ("*", "+") and before.line == first.line):
        raise _computed(before)
    if before.text in ("=", ":") and _MORE_CLUES.match(parser.text, parser.ahead.start):
        raise ParseError("a bracket closes this list before its last clues", parser.last.line)
    return value


def _named_by(text: str, follows: bool) -> str:
    """Finds a value's name: the variable or key before it or, with none, the line above."""
    *above, own = text.split("\n")
    if keyword := re.search(r"\(\s*(\w+)\s*=\s*$", own):
        # A keyword argument has a name of its own.
        return keyword[1]
    own = re.split("[;,]", own)[-1] if re.search(r"[;,].*[^\W\d]", own) else own
    if re.search(r"[^\W\d]", own):
        own = re.sub(r"\b(?:const|let|var|val|int|static|final|auto|local|self|this)\b", "", own)
        return own.partition("=")[0].strip().partition(":")[0].strip(" \t\"'“”$-") or own
    # Words at the end of the previous value's line describe that value, and not this one.
    return next(
        (line.strip(" \t:=#/") for line in above[follows:][::-1] if re.search(r"[^\W\d]", line)), ""
    )


def items(lines: Iterator[TextLine]) -> Iterator[list[TextLine] | ParseError]:
    """Yields the text of each object in an array, as the lines arrive.

    Any other member is an error.
    """
    depth, number, is_closed, is_stray = 0, 1, False, False
    item: list[TextLine] = []
    for number, text in lines:
        start = 0
        for match in _TOKEN.finditer(text):
            if match[0] == "{":
                start, depth = start if depth else match.start(), depth + 1
                is_stray = False
            elif depth and match[0] == "}":
                depth -= 1
                if not depth:
                    yield [*item, (number, text[start : match.end()])]
                    item = []
            elif not depth and not match["skip"]:
                if match[0] not in ("[", ",", "]", ";") and not is_stray:
                    is_stray = True
                    yield _unexpected(_Token(match[0], number), "an object with rows and columns")
                is_closed = match[0] in "];"
        if depth:
            item.append((number, text[start:]))
    if item:
        yield item
    elif not is_closed:
        yield _unexpected(_Token("", number), "']'")


def _name(token: _Token) -> str:
    return token.text.strip("\"'“”$:")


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
    if re.fullmatch(_LONG_STRING, text):
        return text.strip(text[0])
    if len(text) < 2 or text[0] + text[-1] not in ('""', "''", "“”"):
        raise _unexpected(token, "a value")
    escaped = re.sub(r'\\.|"', lambda m: {'"': '\\"', "\\'": "'"}.get(m[0], m[0]), text[1:-1])
    try:
        return json.loads(f'"{escaped}"', strict=False)
    except ValueError:
        return text[1:-1]


def _computed(token: _Token) -> ParseError:
    cause = f"{quoted(token.text)} changes this list, and no code is run; write the list out"
    return ParseError(cause, token.line)


def _unexpected(token: _Token, wanted: str) -> ParseError:
    found = f"{quoted(token.text)} stands" if token.text else "it ends"
    return ParseError(f"this is not valid JSON: {found} where {wanted} should be", token.line)
