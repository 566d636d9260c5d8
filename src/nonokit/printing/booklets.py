"""Makes a PDF of puzzles with their answers at the back, as loose pages or as a book."""

import warnings
from collections.abc import Iterable, Iterator

from nonokit.arguments import as_whole
from nonokit.chosen_cells import Cells
from nonokit.drawing.fonts import FontPath, Fonts
from nonokit.drawing.lettering import tidied
from nonokit.drawing.pdf import Metadata, to_pdf
from nonokit.drawing.rendering import Solved
from nonokit.engine.options import check_timeout, check_whole
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import GridLike
from nonokit.printing.binding import Binding, Contents, bind
from nonokit.printing.cover.design import Book
from nonokit.printing.cover.making import Cover, CoverFile
from nonokit.printing.cover.pictures import Picture
from nonokit.printing.hints.finding import hints_by_number
from nonokit.printing.items import (
    Item,
    Warn,
    items_of,
    nonempty_list,
    text_to_print,
    with_sources,
)
from nonokit.printing.kdp import StockName
from nonokit.printing.ordering import SORTS, TIMEOUT, Sort, order_of
from nonokit.printing.pages.legibility import (
    large_print_warnings,
    refuse_impossible,
    small_print_warnings,
)
from nonokit.printing.pages.rows import Page
from nonokit.printing.papers import Paper, PaperName
from nonokit.printing.sections import in_sections
from nonokit.printing.text_pages.copyright import Imprint
from nonokit.printing.words import Words, WordsPath, words_for
from nonokit.puzzle import Puzzle

_MOST_A_PAGE = 100


def booklet(
    puzzles: Iterable[Puzzle | Solved],
    *,
    grades: Iterable[str | None] | None = None,
    grids: Iterable[GridLike | None] | None = None,
    marked: Iterable[Cells] | None = None,
    title: str | None = None,
    paper: PaperName = "a4",
    answers: bool = True,
    titles: bool = False,
    font: FontPath | None = None,
    warn: Warn = warnings.warn,
    trim: str | None = None,
    gutter: str | None = None,
    per_page: int | None = None,
    sort: Sort | None = None,
    sections: bool = False,
    efforts: Iterable[float | None] | None = None,
    author: str | None = None,
    minutes: Iterable[float | None] | None = None,
    times: bool = True,
    timeout: float | None = TIMEOUT,
    words: Words | WordsPath | None = None,
    stock: StockName | None = None,
    year: int | None = None,
    isbn: str | None = None,
    cover: CoverFile | None = None,
    cover_picture: "Picture | None" = None,
    large_print: bool = False,
    sources: Iterable[str | None] | None = None,
    hints: bool = False,
) -> bytes:
    """A PDF with several puzzles to a page, and their answers and titles at the back.

    Pass results to have their solutions as the answers; a bare puzzle's answer is its goal.
    `grades`, `minutes`, `efforts`, `sources`, `grids` to fill in and the cells to outline as
    `marked` have an entry for each puzzle. `warn` is told of text that no font can show, which is
    left out, and of cells too small to use. `words` is a TOML file, or the `Words` read from one,
    that replaces every word of nonokit's own.

    `sort="minutes"` puts the quickest first, `"effort"` the least effort, and `"grade"` the easiest
    grade. `sections` divides the booklet by the same figure. Alone, it sorts by minutes, or by
    `grades` that come without `minutes`. Each grades the puzzles, unless the `minutes`, `efforts`
    or `grades` that it needs are given. A puzzle that takes over `timeout` seconds goes ungraded.

    A time is printed beside each grade that the booklet works out, and for any `minutes` that are
    given, which it takes for those of a `Grading`. `times=False` leaves the times off.

    `large_print` sets all type at 16 pt or more. `warn` is told of each puzzle that is too large
    for that, by its number, its title and its entry in `sources`, such as the name of its file.

    `hints` adds pages that say where to start each puzzle, and how to get past its hardest moment.
    Each puzzle has another `timeout` seconds for them, and `warn` is told of any that gets none.

    A `trim` such as "6x9in", or a `gutter` such as "13mm", makes it a book for a printer. That has
    a page for the `title` and `author`, and a copyright page with the `isbn` and the `year`, which
    is by default the present one. Its `stock` is KDP's ink and paper, by default "white", and sets
    its limits on pages. Its cover is written to `cover`, a path or a binary file, as the last step.
    The cover's front shows a half-solved puzzle, or else the `cover_picture`.
    """
    page_size, fonts = checked_paper(paper, trim, gutter, per_page, sort, stock), Fonts(font)
    words, imprint = words_for(words, fonts), Imprint.checked(year, isbn, page_size)
    wanted_cover = Cover.checked(cover, cover_picture, page_size)
    subjects, per_page = nonempty_list(puzzles), as_whole(per_page)
    timeout = check_timeout(timeout)
    order = order_of(subjects, grades, efforts, minutes, sort, sections, timeout)
    grades, shown_minutes = order.grades, order.minutes if times else None
    details = grades, shown_minutes, grids, marked
    items = items_of(subjects, *details, titles or answers, words, fonts, warn, order.numbers)
    parts = in_sections(with_sources(items, sources), order, sections, times, words)
    numbered = [item for part in parts for item in part.items]
    contents = Contents(
        sections=parts,
        title=text_to_print(title, "The booklet's title", fonts, warn),
        author=text_to_print(author, "The book's author", fonts, warn),
        titles=titles,
        answers=answers,
        per_page=per_page,
        words=words,
        fonts=fonts,
        imprint=imprint,
        large_print=large_print,
        hints=hints_by_number(numbered, timeout, warn) if hints else {},
    )
    binding = bind(contents, page_size)
    pages = [side.body for side in binding.sides if isinstance(side.body, Page)]
    refuse_impossible(pages, per_page)
    for fault in _warnings(binding, contents):
        warn(fault)
    interior = _pdf(binding, contents, title, author)
    if wanted_cover:
        book = Book.of(contents, binding, warn)
        wanted_cover.write(book, binding.paper, len(binding.sides), fonts, warn)
    return interior


def checked_paper(
    paper: str,
    trim: str | None,
    gutter: str | None,
    per_page: int | None,
    sort: str | None,
    stock: str | None,
) -> Paper:
    """Checks the options that can be checked before any puzzle is seen, and returns the paper."""
    if per_page is not None:
        check_whole("the number of puzzles to a page", per_page, 1)
        if per_page > _MOST_A_PAGE:
            raise PuzzleError(
                f"a page holds at most {_MOST_A_PAGE} puzzles, not {quoted(per_page)}"
            )
    if sort not in (None, *SORTS):
        raise PuzzleError(
            f"puzzles can be sorted only by 'minutes', 'effort' or 'grade', not by {quoted(sort)}"
        )
    return Paper.checked(paper, trim, gutter).of_stock(stock)


def _pdf(binding: Binding, contents: Contents, title: str | None, author: str | None) -> bytes:
    """The metadata needs no font, so it keeps a title or an author that the pages cannot show."""
    title = tidied(title or "") or contents.book_title
    author = tidied(author or "") or _common_author(contents.items)
    bookmarks = [(entry.name, entry.page) for entry in binding.entries]
    metadata = Metadata(author, contents.words.language, bookmarks)
    return to_pdf(binding.pdf_pages(), title, contents.fonts, metadata)


def _common_author(items: Iterable[Item]) -> str:
    first, *others = {tidied(item.puzzle.author or "") for item in items}
    return "" if others else first


def _warnings(binding: Binding, contents: Contents) -> Iterator[str]:
    pages, paper = binding.puzzle_pages, binding.paper
    if contents.large_print:
        names = {item.number: _name(item) for item in contents.items}
        book = paper._replace(is_bound=True).for_pages(len(binding.sides))
        yield from large_print_warnings(pages, book, binding.puzzle_rooms, names)
    yield from small_print_warnings(pages, paper, contents.per_page)
    if paper.is_bound:
        yield from paper.faults(len(binding.sides))
    yield from paper.ink_faults(item.puzzle for item in contents.items)


def _name(item: Item) -> str:
    title = tidied(item.puzzle.title or "")
    return f'"{title}", {item.source}' if title else item.source
