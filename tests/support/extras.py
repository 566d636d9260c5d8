"""Marks for tests that need an extra which does not install on every supported Python."""

import sys

import pytest

needs_scanner = pytest.mark.skipif(
    sys.version_info >= (3, 15), reason="the scan extra has no wheels for this Python"
)
