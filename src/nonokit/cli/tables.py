"""Tables for people."""

from collections.abc import Iterable, Sequence

from nonokit.drawing.terminal import Screen


def table(
    headings: Sequence[str], rows: Iterable[Sequence[str | int]], screen: Screen | None
) -> str:
    """Numbers are set to the right. Without a screen it is plain, and as wide as it needs."""
    from rich.console import Console
    from rich.table import Column, Table

    cells = list(rows)
    columns = (
        Column(heading, justify="right" if isinstance(cell, int) else "left", overflow="fold")
        for heading, cell in zip(headings, cells[0], strict=True)
    )
    drawn = Table(*columns, box=None, pad_edge=False)
    for row in cells:
        drawn.add_row(*[f"{cell:,}" if isinstance(cell, int) else cell for cell in row])
    console = Console(
        width=screen.columns if screen else 10_000,
        color_system="standard" if screen and screen.color else None,
        legacy_windows=False,  # The screen says what can be shown, so rich is not to guess.
        markup=False,
        emoji=False,
    )
    with console.capture() as captured:
        console.print(drawn)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
