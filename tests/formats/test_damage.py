"""Damaged input is read or refused, and never crashes."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.fuzz import CHOICES, WRITTEN, check
from tests.formats.samples import COLORED, DIALECTS, GOOD

TEXTS = [t for t in [*GOOD.values(), *DIALECTS.values(), *COLORED.values()] if isinstance(t, str)]
PIECES = [*'\n\n -$019.,x"{}[]<>/:#?\0²', "rows", "columns 2", "goal", "width", "null", "====\n"]


@settings(max_examples=500)
@given(st.sampled_from(TEXTS), st.sampled_from(CHOICES), st.sampled_from(WRITTEN), st.data())
def test_damaged_text(text, reader, writer, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        kept = text[at + data.draw(st.integers(0, 8)) :]
        text = text[:at] + data.draw(st.sampled_from(PIECES)) + kept
    check(text, reader, writer)
