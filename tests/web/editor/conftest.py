import pytest


@pytest.fixture
def page(editor):
    """The page of a module's `editor`, which its tests share to spare Python's start."""
    visit, page = editor
    page.keyboard.press("Escape")
    yield page
    visit.check()
