"""Puts a booklet's pages in order, and gives each its heading and its number."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from nonokit.drawing.fonts import Fonts
from nonokit.drawing.pdf import PdfPage
from nonokit.drawing.shapes import Drawing, Shape
from nonokit.printing.captions import count_of_puzzles
from nonokit.printing.hints.facts import PuzzleHints
from nonokit.printing.hints.pages import HintPages
from nonokit.printing.items import Item, Section, note_on_times
from nonokit.printing.pages.frames import Footnote, book_frame, loose_frame
from nonokit.printing.pages.paging import paginate
from nonokit.printing.pages.rows import Page
from nonokit.printing.pages.styles import answer_style, puzzle_style
from nonokit.printing.papers import Paper
from nonokit.printing.text_pages.contents import Entry, contents_pages
from nonokit.printing.text_pages.copyright import Imprint, copyright_page
from nonokit.printing.text_pages.lesson import how_to_solve
from nonokit.printing.text_pages.titles import section_page, title_and_subtitle, title_page
from nonokit.printing.text_pages.typesetting import Typesetter
from nonokit.printing.variant_rules import rules_for
from nonokit.printing.words import Words
from nonokit.puzzle import Puzzle


class Contents(NamedTuple):
    """What goes into a booklet. The fonts are known to have all of its text."""

    sections: Sequence[Section]
    title: str
    author: str
    titles: bool
    answers: bool
    per_page: int | None
    words: Words
    fonts: Fonts
    imprint: Imprint
    large_print: bool
    hints: Mapping[int, PuzzleHints]

    @property
    def items(self) -> list[Item]:
        return [item for section in self.sections for item in section.items]

    @property
    def book_title(self) -> str:
        """A book needs a title even if none was given, as loose pages do not."""
        return self.title or self.words.say("book.title")


class Side(NamedTuple):
    """One side of a sheet of paper. Its cards are drawn only when it is printed."""

    body: Page | Drawing | None = None
    heading: str = ""
    footnote: Footnote | None = None
    has_number: bool = True


class Binding:
    def __init__(self, contents: Contents, paper: Paper, pages_for_contents: int) -> None:
        """The contents come before the pages that they list, so their length must be guessed.

        If `pages_for_contents` then differs from the guess, the page numbers are wrong.
        """
        self.paper, self.sides = paper, list[Side]()
        self._items = contents.items
        self._words = contents.words
        self._note = note_on_times(self._items, self._words)
        self.puzzle_style = puzzle_style(paper, contents.fonts, contents.large_print)
        self.puzzle_pages: list[Page] = []
        self.entries: list[Entry] = []
        self.pages_for_contents = pages_for_contents
        self._contents = contents
        self._has_sections = any(section.name for section in contents.sections)
        self._setter = Typesetter(contents.fonts, paper.room, self.puzzle_style.least_font_size)
        self._turned = paper.room[::-1] if paper.is_bound else paper.turned().room
        self._puzzles = [item.puzzle for item in self._items]
        # In large print, a variant's rule would take too much of every page that it stood on.
        has_variants = any(puzzle.variant for puzzle in self._puzzles)
        self._has_lesson = paper.is_bound or (contents.large_print and has_variants)
        rise = self._footnote(self._puzzles).rise
        upright, turned = ((width, height - rise) for width, height in (paper.room, self._turned))
        self.puzzle_rooms = upright, turned
        self._add_every_page()

    def _add_every_page(self) -> None:
        contents, paper = self._contents, self.paper
        if paper.is_bound:
            self._add_title_and_copyright()
            place_of_contents = slice(len(self.sides), len(self.sides) + self.pages_for_contents)
            self.sides += [Side()] * self.pages_for_contents
        if self._has_lesson:
            self._add_lesson()
        places = self._add_puzzles()
        if contents.hints:
            self._add_hints()
        if contents.answers:
            self._add_answers(places)
        if paper.is_bound:
            pages = contents_pages(self.entries, self._words, self._setter)
            self.sides[place_of_contents] = map(Side, pages)
            self.pages_for_contents = len(pages)
            self._end_on_a_left_page()

    def pdf_pages(self) -> Iterator[PdfPage]:
        for number, side in enumerate(self.sides, 1):
            body, paper = side.body or Drawing(0, 0, []), self.paper
            is_turned = isinstance(body, Page) and body.is_turned
            drawing = body.drawn() if isinstance(body, Page) else body
            if is_turned and not paper.is_bound:
                paper = paper.turned()
            left, top, _, bottom = paper.margins(number)
            frame = self._frame(side, paper, number)
            if is_turned and paper.is_bound:
                turned = Drawing(paper.height, paper.width, [*drawing.placed(bottom, left)])
                yield PdfPage(Drawing(paper.width, paper.height, frame), turned)
            else:
                shapes = [*frame, *drawing.placed(left, top)]
                yield PdfPage(Drawing(paper.width, paper.height, shapes))

    def _frame(self, side: Side, paper: Paper, number: int) -> list[Shape]:
        if paper.is_bound:
            return book_frame(paper, side.heading, number, self._setter) if side.has_number else []
        rise = side.footnote.rise if side.footnote else 0
        frame = loose_frame(paper, side.heading, number, self._setter, rise)
        return frame + side.footnote.drawn(paper) if side.footnote else frame

    def _footnote(self, puzzles: Iterable[Puzzle]) -> Footnote:
        """Loose pages have no front pages to hold notes, and may be handed out one by one."""
        rules = {} if self._has_lesson else rules_for(puzzles, self._words)
        return Footnote([] if self.paper.is_bound else [*rules.values(), self._note], self._setter)

    def _add_title_and_copyright(self) -> None:
        contents, words, items = self._contents, self._words, self._items
        title, author = contents.book_title, contents.author
        imprint, setter = contents.imprint, self._setter
        pages = title_page(title, count_of_puzzles(len(items), words), author, setter)
        pages += copyright_page(title, author, imprint, items, self._note, words, setter)
        self.sides += [Side(page, has_number=False) for page in pages]
        self._end_on_a_left_page()

    def _add_lesson(self) -> None:
        self._list_next_page(self._words.say("how_to_solve.heading"))
        pages = how_to_solve(self._puzzles, self.puzzle_style, self._words, self._setter)
        self.sides += map(Side, pages)

    def _add_puzzles(self) -> dict[int, int]:
        """Adds the puzzles' pages, and returns the page number for each puzzle's number."""
        contents, words = self._contents, self._words
        sections, per_page = contents.sections, contents.per_page
        runs = [
            [item.card(True, contents.titles) for item in section.items] for section in sections
        ]
        paged = paginate(runs, *self.puzzle_rooms, self.puzzle_style, per_page)
        places: dict[int, int] = {}
        for (name, description, items), pages in zip(sections, paged, strict=True):
            numbers = _puzzle_numbers(items, words)
            self._open(name or words.say("section.all_puzzles"), numbers, description, numbers)
            for page in pages:
                footnote = self._footnote(card.puzzle for card in page.cards)
                self.sides.append(Side(page, self._heading(name), footnote))
                places |= {card.number: len(self.sides) for card in page.cards}
            self.puzzle_pages += pages
        return places

    def _heading(self, section: str) -> str:
        """In a book, the title page has the whole title, so a heading has only what fits a line."""
        title, setter = self._contents.title, self._setter
        if not self.paper.is_bound:
            return self._words.joined(title, section)
        title, _ = title_and_subtitle(title)
        both = self._words.joined(title, section)
        fits = setter.width_of(both, setter.least_size) <= setter.room[0]
        return both if fits else section or title

    def _add_hints(self) -> None:
        words = self._words
        pages = HintPages(self._items, self._contents.hints, words, self._setter)
        heading = words.say("hints.heading")
        self._open(heading, words.say("hints.description"))
        starts = pages.starts()
        self.sides += [Side(page, heading) for page in starts]
        # A hint must face neither the same puzzle's next hint nor a page of answers.
        if len(starts) == 1:
            self._go_overleaf()
        self.sides += [Side(page, heading) for page in pages.hardest_moments()]
        if self._contents.answers and not self._has_sections:
            self._go_overleaf()

    def _add_answers(self, places: dict[int, int]) -> None:
        style = answer_style(self.puzzle_style)
        cards = [item.answer_card(places[item.number]) for item in self._items]
        (pages,) = paginate([cards], self.paper.room, self._turned, style, None)
        heading = self._words.say("answers.heading")
        self._open(heading, self._words.say("answers.description"))
        self.sides += [Side(page, heading) for page in pages]

    def _open(self, name: str, summary: str, description: str = "", detail: str = "") -> None:
        """Starts a part, and lists it in the contents with its `detail`.

        If the puzzles are in sections, each part has a page to open it, on the right in a book.
        """
        if self._has_sections and self.paper.is_bound:
            self._end_on_a_left_page()
        self._list_next_page(name, detail)
        if self._has_sections:
            self.sides += map(Side, section_page(name, summary, description, self._setter))

    def _list_next_page(self, name: str, detail: str = "") -> None:
        self.entries.append(Entry(name, detail, len(self.sides) + 1))

    def _go_overleaf(self) -> None:
        if self.paper.is_bound and not len(self.sides) % 2:
            self.sides.append(Side())

    def _end_on_a_left_page(self) -> None:
        if len(self.sides) % 2:
            self.sides.append(Side())


def bind(contents: Contents, paper: Paper) -> Binding:
    """Binds until the gutter and the contents' length settle, as each can change the page count."""
    pages, pages_for_contents = 0, 1
    while True:
        binding = Binding(contents, paper.for_pages(pages), pages_for_contents)
        pages = max(pages, len(binding.sides))
        has_right_gutter = paper.for_pages(pages) == binding.paper
        if has_right_gutter and binding.pages_for_contents == pages_for_contents:
            return binding
        pages_for_contents = binding.pages_for_contents


def _puzzle_numbers(items: Sequence[Item], words: Words) -> str:
    first, last = items[0].number, items[-1].number
    if last > first:
        return words.say("section.puzzles", first=first, last=last)
    return words.say("section.one_puzzle", number=first)
