"""XML as a stream of elements. No DTD is loaded, and no declared entity is expanded.

ElementTree's own parser gives no line numbers, so its builder is fed from expat, which does.
"""

from collections.abc import Iterator
from html.entities import html5
from itertools import dropwhile
from typing import NoReturn, cast
from xml.etree import ElementTree
from xml.parsers import expat

from nonokit.errors import ParseError, quoted
from nonokit.formats.base import MAX_DEPTH, TOO_DEEP, TextLine
from nonokit.formats.nested.values import ObjectAtLine, says_colors

_PIECE = 1 << 16
MAX_ELEMENTS = 1_200_000


class Element(ElementTree.Element):
    line = 1

    @property
    def words(self) -> str:
        """Its own text, without that of its children."""
        return "".join([self.text or "", *(child.tail or "" for child in self)]).strip()

    def all(self, name: str) -> list["Element"]:
        return cast("list[Element]", self.findall(name))

    def as_value(self) -> object:
        """Converts it to a JSON value: an object of its attributes and children, or its text."""
        if not len(self) and self.words and not any(map(says_colors, self.attrib)):
            return self.words
        record, children = ObjectAtLine(self.line), dict[str, list[object]]()
        for child in self.all("*"):
            children.setdefault(child.tag, []).append(child.as_value())
        record.update(self.attrib, **{"value": self.words} if self.words else {})
        record.update({tag: some if len(some) > 1 else some[0] for tag, some in children.items()})
        return record or ""


class _Builder:
    def __init__(self, wanted: str, skipped: int) -> None:
        self.wanted, self.skipped = wanted, skipped
        self.count = 0
        self.tree = ElementTree.TreeBuilder(Element)
        self.open = [cast(Element, self.tree.start("", {}))]
        self.finished: list[tuple[Element, Element]] = []
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_NEVER)
        # Told that there is a DTD which it has not read, expat asks about `&copy;` and the like.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler, parser.EntityDeclHandler = self._entity, self._declared
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self.tree.data

    @property
    def line(self) -> int:
        return self.skipped + self.parser.CurrentLineNumber

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise ParseError(TOO_DEEP, self.line)
        self.count += 1
        if self.count > MAX_ELEMENTS:
            raise ParseError(
                f"this puzzle is over the limit of {MAX_ELEMENTS:,} elements", self.line
            )
        self.open.append(cast(Element, self.tree.start(name.lower(), attributes)))
        self.open[-1].line = self.line

    def _end(self, name: str) -> None:
        element = self.open.pop()
        self.tree.end(element.tag)
        if element.tag == self.wanted:
            self.finished.append((element, self.open[-1]))
            del self.open[-1][-1]
            self.count = 0

    def _entity(self, name: str, is_parameter: bool) -> None:
        if f"{name};" not in html5:
            raise ParseError(f"the entity {quoted(name)} is not known", self.line)
        self.tree.data(html5[f"{name};"])

    def _declared(self, *declaration: object) -> NoReturn:
        raise ParseError("the XML declares an entity, and those are never expanded", self.line)


def elements(lines: Iterator[TextLine], name: str) -> Iterator[tuple[Element, Element | None]]:
    """Yields each element of that name as it ends, with its parent so far, which does not keep it.

    Last comes the document that is left without them, which has no parent.
    """
    lines = dropwhile(lambda line: not line[1].strip(), lines)
    number, text = next(lines)
    builder, fault = _Builder(name, number - 1), None
    for piece, last in _pieces(text.lstrip(), lines):
        try:
            builder.parser.Parse(piece, last)
        except expat.ExpatError as error:
            cause = f"this is not well-formed XML ({expat.ErrorString(error.code)})"
            fault = ParseError(cause, builder.skipped + error.lineno)
        except ParseError as error:
            fault = error
        yield from builder.finished
        builder.finished.clear()
        if fault:
            raise fault
    yield builder.open[0], None


def _pieces(first: str, lines: Iterator[TextLine]) -> Iterator[tuple[str, bool]]:
    """Yields the text in pieces of a useful size, and whether each is the last."""
    waiting, size = [first], len(first)
    for _, text in lines:
        if size > _PIECE:
            yield from _cut("\n".join(waiting) + "\n")
            waiting, size = [], 0
        waiting.append(text)
        size += len(text) + 1
    yield from _cut("\n".join(waiting))
    yield "", True


def _cut(text: str) -> Iterator[tuple[str, bool]]:
    return ((text[i : i + _PIECE], False) for i in range(0, len(text), _PIECE))
