"""Makes a PDF of puzzles with their answers at the back, as loose pages or as a book."""

import warnings
from collections.abc import Collection, Iterable, Iterator

from nonokit.arguments import as_whole
from nonokit.chosen_cells import Cells
from nonokit.drawing.fonts import FontPath, Fonts
from nonokit.drawing.lettering import tidied
from nonokit.drawing.pdf import Metadata, to_pdf
from nonokit.drawing.rendering import Solved, puzzle_of
from nonokit.engine.options import check_timeout, check_whole
from nonokit.errors import PuzzleError, quoted
from nonokit.grid import GridLike
from nonokit.logic import wording
from nonokit.printing.binding import Binding, Contents
from nonokit.printing.cards import LEGIBLE_CELL
from nonokit.printing.cover.design import Book
from nonokit.printing.cover.making import Cover, CoverFile
from nonokit.printing.cover.pictures import Picture
from nonokit.printing.items import Warn, items_of, nonempty_list, text_to_print
from nonokit.printing.kdp import LEAST_FONT_SIZE, MILLIMETRE, StockName
from nonokit.printing.ordering import SORTS, TIMEOUT, Sort, order_of
from nonokit.printing.paging import Page
from nonokit.printing.papers import Paper, PaperName
from nonokit.printing.sections import in_sections
from nonokit.printing.text_pages.copyright import Imprint
from nonokit.printing.words import Words, WordsPath, words_for
from nonokit.puzzle import Puzzle

_MOST_A_PAGE, _MOST_NAMED = 100, 12
_TOO_SMALL, _UNUSABLE = 2.5 * MILLIMETRE, 1.8 * MILLIMETRE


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
) -> bytes:
    """A PDF with several puzzles to a page, and their answers and titles at the back.

    Pass results to have their solutions as the answers; a bare puzzle's answer is its goal.
    `grades`, `grids` to fill in and the cells to outline as `marked` have an entry for each puzzle.
    `warn` is told of text that no font can show, which is left out, and of cells too small to use.

    A `trim` such as "6x9in", or a `gutter` such as "13mm", makes it a book for a printer, with the
    `title` and `author` on its first page. `sort="minutes"` puts the quickest first,
    `"effort"` the least effort, and `"grade"` the easiest grade. `sections` divides the booklet by
    the same figure. Alone, it sorts by minutes, or by `grades` that come without `minutes`. Each
    grades the puzzles, unless the `minutes`, `efforts` or `grades` that it needs are given. A
    puzzle that takes over `timeout` seconds goes ungraded.

    Its copyright page has the `isbn`, and the `year`, which is by default the present one.
    A book's `stock` is KDP's ink and paper, by default "white", and sets its limits on pages.
    The book's cover is written to `cover`, a path or a binary file, as the last step. Its front
    shows a half-solved puzzle, or else the `cover_picture`.

    A time is printed beside each grade that the booklet works out, and for any `minutes` that are
    given, which it takes for those of a `Grading`. `times=False` leaves the times off.

    `words` is a TOML file that replaces every word of nonokit's own, as for another language.
    """
    page_size, fonts = checked_paper(paper, trim, gutter, per_page, sort, stock), Fonts(font)
    words, imprint = words_for(words, fonts), Imprint.checked(year, isbn, page_size)
    wanted_cover = Cover.checked(cover, cover_picture, page_size)
    subjects, per_page = nonempty_list(puzzles), as_whole(per_page)
    order = order_of(subjects, grades, efforts, minutes, sort, sections, check_timeout(timeout))
    grades, shown_minutes = order.grades, order.minutes if times else None
    items = items_of(
        subjects, grades, shown_minutes, grids, marked, titles or answers, words, fonts, warn
    )
    contents = Contents(
        in_sections(items, order, sections, times, words),
        text_to_print(title, "The booklet's title", fonts, warn),
        text_to_print(author, "The book's author", fonts, warn),
        titles,
        answers,
        per_page,
        words,
        fonts,
        imprint,
    )
    binding = _bind(contents, page_size)
    _refuse_impossible(binding, per_page)
    for fault in *_warnings(binding, per_page), *page_size.ink_faults(map(puzzle_of, subjects)):
        warn(fault)
    # The metadata needs no font, so it keeps a title or a name that the pages cannot show.
    name = tidied(author or _common_author(subjects))
    bookmarks = [(entry.name, entry.page) for entry in binding.entries]
    label = tidied(title or "") or words.say("book.title")
    interior = to_pdf(binding.pdf_pages(), label, fonts, Metadata(name, words.language, bookmarks))
    if wanted_cover:
        wanted_cover.write(Book.of(contents), binding.paper, len(binding.sides), fonts, warn)
    return interior


def _common_author(subjects: Iterable[Puzzle | Solved]) -> str:
    first, *others = {puzzle_of(subject).author or "" for subject in subjects}
    return "" if others else first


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


def _bind(contents: Contents, paper: Paper) -> Binding:
    """Binds until the gutter and the contents' length settle, as each can change the page count."""
    pages, pages_for_contents = 0, 1
    while True:
        binding = Binding(contents, paper.for_pages(pages), pages_for_contents)
        pages = max(pages, len(binding.sides))
        has_right_gutter = paper.for_pages(pages) == binding.paper
        if has_right_gutter and binding.pages_for_contents == pages_for_contents:
            return binding
        pages_for_contents = binding.pages_for_contents


def _refuse_impossible(binding: Binding, per_page: int | None) -> None:
    if per_page and per_page > 1 and (small := _cells_below(binding.puzzle_pages, _UNUSABLE)):
        raise PuzzleError(
            f"{per_page} puzzles do not fit a page: {_puzzle_names(small).lower()} would have cells"
            f" under {_UNUSABLE / MILLIMETRE:g} mm; ask for fewer, or for a larger page"
        )
    pages = [side.body for side in binding.sides if isinstance(side.body, Page)]
    if small := _cells_below(pages, 0.1):
        raise PuzzleError(
            f"there is no room for {_puzzle_names(small).lower()} between the captions; use a"
            " larger page, or shorter titles and credits"
        )


def _warnings(binding: Binding, per_page: int | None) -> Iterator[str]:
    pages, style = binding.puzzle_pages, binding.puzzle_style
    fewer = ", or fewer puzzles on each" if per_page and per_page > 1 else ""
    if not binding.paper.is_bound:
        for number, cell in _cells_below(pages, _TOO_SMALL).items():
            yield (
                f"Puzzle {number} fits a page only with cells of {cell / MILLIMETRE:.1f} mm."
                f" Print that page on larger paper{fewer}."
            )
        return
    if small := _cells_below(pages, LEGIBLE_CELL):
        verb = "are" if len(small) > 1 else "is"
        font_size = style.clue_font_size(min(small.values())) - 0.05  # This rounds it down.
        yield (
            f"{_puzzle_names(small)} {verb} too large for the page. The clues come down to"
            f" {font_size:.1f} pt, and KDP wants {LEAST_FONT_SIZE}. Use a larger trim{fewer}."
        )
    yield from binding.paper.faults(len(binding.sides))


def _cells_below(pages: Iterable[Page], least: float) -> dict[int, float]:
    """Finds the cards whose cells are smaller than `least`, and returns the size by card number."""
    return {
        card.number: cell
        for page in pages
        for card, cell in zip(page.cards, page.cells, strict=True)
        if cell < least
    }


def _puzzle_names(numbers: Collection[int]) -> str:
    names = [*map(str, numbers)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1:,} more"]
    noun = "Puzzles" if len(names) > 1 else "Puzzle"
    return f"{noun} {wording.listed(names)}"
