"""Puts a booklet's pages in order, and gives each its heading and its number."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nonokit.drawing.lettering import first_line, text_width
from nonokit.drawing.pdf import PdfPage
from nonokit.drawing.shapes import GREY, Drawing, Shape, Text
from nonokit.printing.cards import Style
from nonokit.printing.items import Section, note_on_times
from nonokit.printing.paging import Page, paginate
from nonokit.printing.papers import Paper
from nonokit.printing.styles import PUZZLES, answer_style, puzzle_style
from nonokit.printing.text_pages import how_to_solve, section_page, title_page
from nonokit.printing.words import Words

_NOTE_DROP = 23  # A footnote lies this far into the bottom margin, under the page's number.


class Contents(NamedTuple):
    sections: Sequence[Section]
    title: str
    author: str
    titles: bool
    answers: bool
    per_page: int | None
    words: Words


class Side(NamedTuple):
    """One side of a sheet of paper. Its cards are drawn only when it is printed."""

    body: Page | Drawing | None = None
    heading: str = ""
    style: Style = PUZZLES
    footnote: str = ""


class Binding:
    def __init__(self, contents: Contents, paper: Paper) -> None:
        self.paper, self.sides = paper, list[Side]()
        self._items = [item for section in contents.sections for item in section.items]
        self._words = contents.words
        self._note = note_on_times(self._items, self._words)
        self.puzzle_style = puzzle_style(paper, has_times=bool(self._note))
        self.puzzle_pages: list[Page] = []
        self._contents, self._starts = contents, list[tuple[str, int]]()
        self._turned = paper.room[::-1] if paper.is_bound else paper.turned().room
        if paper.is_bound:
            puzzles = [item.puzzle for item in self._items]
            lesson = how_to_solve(puzzles, paper.room, self.puzzle_style, self._words)
            self.sides += [Side(), *map(Side, lesson)]
        places = self._add_puzzles()
        if contents.answers:
            self._add_answers(places)
        if paper.is_bound:
            self.sides[0] = Side(self._title_page())
            self._end_on_a_left_page()

    def pdf_pages(self) -> Iterator[PdfPage]:
        for number, (body, heading, style, footnote) in enumerate(self.sides, 1):
            is_turned = isinstance(body, Page) and body.is_turned
            drawing = body.drawn(style) if isinstance(body, Page) else body or Drawing(0, 0, [])
            paper = self.paper.turned() if is_turned and not self.paper.is_bound else self.paper
            left, top, _, bottom = paper.margins(number)
            frame = (_book_header_and_footer if paper.is_bound else loose_header_and_footer)(
                paper, heading, number
            )
            if footnote:
                y = paper.height - bottom + _NOTE_DROP
                frame.append(Text(paper.width / 2, y, style.credit_size, footnote, GREY, "middle"))
            if is_turned and paper.is_bound:
                turned = Drawing(paper.height, paper.width, [*drawing.placed(bottom, left)])
                yield PdfPage(Drawing(paper.width, paper.height, frame), turned)
            else:
                yield PdfPage(
                    Drawing(paper.width, paper.height, [*frame, *drawing.placed(left, top)])
                )

    def _add_puzzles(self) -> dict[int, int]:
        """Adds the puzzles' pages, and returns the page number for each puzzle's number."""
        contents, words = self._contents, self._words
        sections, per_page = contents.sections, contents.per_page
        runs = [
            [item.card(True, contents.titles) for item in section.items] for section in sections
        ]
        paged = paginate(runs, self.paper.room, self._turned, self.puzzle_style, per_page)
        places: dict[int, int] = {}
        # Loose pages have no title page to hold the note, and may be handed out one by one.
        footnote = "" if self.paper.is_bound else self._note
        for (name, description, items), pages in zip(sections, paged, strict=True):
            first, last = items[0].number, items[-1].number
            numbers = words.say("section.one_puzzle", number=first)
            if last > first:
                numbers = words.say("section.puzzles", first=first, last=last)
            self._open_section(name, numbers, description)
            for page in pages:
                heading = words.joined(contents.title, name)
                self.sides.append(Side(page, heading, self.puzzle_style, footnote))
                places |= {card.number: len(self.sides) for card in page.cards}
            self.puzzle_pages += pages
        return places

    def _add_answers(self, places: dict[int, int]) -> None:
        style = answer_style(self.puzzle_style)
        cards = [item.answer_card(places[item.number]) for item in self._items]
        (pages,) = paginate([cards], self.paper.room, self._turned, style, None)
        heading = self._words.say("answers.heading")
        if self._starts:
            self._open_section(heading, self._words.say("answers.description"))
        else:
            self._starts.append((heading, len(self.sides) + 1))
        self.sides += [Side(page, heading, style) for page in pages]

    def _open_section(self, name: str, summary: str, description: str = "") -> None:
        """Adds the page that opens a named section. In a book that is a right-hand page."""
        if name:
            if self.paper.is_bound:
                self._end_on_a_left_page()
            self.sides.append(Side(section_page(name, summary, description, self.paper.room)))
            self._starts.append((name, len(self.sides)))

    def _end_on_a_left_page(self) -> None:
        if len(self.sides) % 2:
            self.sides.append(Side())

    def _title_page(self) -> Drawing:
        words, count = self._words, len(self._items)
        title, author = self._contents.title or words.say("book.title"), self._contents.author
        summary = words.say("book.puzzles" if count > 1 else "book.one_puzzle", count=count)
        entries = [words.say("contents.entry", name=name, page=page) for name, page in self._starts]
        return title_page(title, author, summary, entries, self._note, self.paper.room)


def loose_header_and_footer(paper: Paper, heading: str, number: int) -> list[Shape]:
    left, top, _, bottom = paper.margins(number)
    size = min(15, paper.room[0] / max(text_width(heading, 1), 1))
    return [
        Text(left, top - 16, size, heading),
        Text(paper.width / 2, paper.height - bottom + 14, 9, str(number), GREY, "middle"),
    ]


def _book_header_and_footer(paper: Paper, heading: str, number: int) -> list[Shape]:
    """Draws the heading, and the page number in the outer corner unless it is the title page."""
    left, top, right, bottom = paper.margins(number)
    line = first_line(heading, 9, paper.room[0])
    shown_number = str(number) if number > 1 else ""
    inset = text_width(str(number), 9) / 2
    x = paper.width - right - inset if number % 2 else left + inset
    return [
        Text(left + paper.room[0] / 2, top - 16, 9, line, GREY, "middle"),
        Text(x, paper.height - bottom + 15, 9, shown_number, GREY, "middle"),
    ]
