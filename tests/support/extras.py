"""Marks for tests that need an extra which does not install on every supported Python."""

import sys

import pytest

HAS_SCANNER = sys.version_info < (3, 15)
needs_scanner = pytest.mark.skipif(not HAS_SCANNER, reason="the scan extra needs an older Python")
